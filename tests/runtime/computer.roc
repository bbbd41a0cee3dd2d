import Check
import Machine

sector_start! : Machine.Machine, I64 => I64
sector_start! = |machine, sector| {
	(after, buffer) = Machine.block_read_sector!(machine, sector)
	Machine.load!(after, buffer, 0, 2).1
}

keys! : Machine.Machine, I64 => List(I64)
keys! = |machine, count|
	if count == 0 {
		[]
	} else {
		(after, key) = Machine.uefi_read_key!(machine)
		List.prepend(keys!(after, count - 1), key)
	}

main! = |args| {
	bare = Machine.boot!(args, ["Console", "FileSystem.Read"])
	able = Machine.boot!(args, ["Device.Block", "Capability", "Gpu.Memory"])
	Check.same!("grants", [Machine.process_get_cap(bare, 0).1, Machine.process_get_cap(able, 0).1], [0x71, 0x54400])
	Check.same!("guarded page", [Machine.load!(bare, 0xBE000000, 4, 4).1, Machine.load!(able, 0xBE000000, 4, 4).1], [-1, 0])
	Check.same!("ports", [Machine.port_in_32!(bare, 0x400).1, Machine.port_in_32!(bare, 0xCFC).1], [-1, 0xFFFFFFFF])
	Check.same!("empty MMIO", Machine.load!(Machine.store!(bare, 0xD0000000, 0, 5, 4).0, 0xD0000000, 0, 2).1, 0xFFFF)
	timed = Machine.port_in_byte!(Machine.store!(bare, 0xFED00000, 0x10, 1, 4).0, 128).0
	Check.same!("clock", [Machine.load!(bare, 0xFED000F0, 0, 4).1, Machine.load!(timed, 0xFED000F0, 0, 4).1], [0, 286])

	restricted = Machine.process_restrict_cap(able, 0, 10).0
	absent = Machine.block_select!(able, 1).0
	Check.same!("sizes", [Machine.block_sector_count!(able).1, Machine.block_sector_count!(absent).1, Machine.block_sector_count!(restricted).1], [4, 0, -1])
	Check.same!("sectors", [sector_start!(able, 1), sector_start!(able, 9), sector_start!(absent, 1), sector_start!(bare, 1)], [0xF30A, 0, 0xFFFF, 0])
	filled = Machine.store!(able, 4096, 0, 0x1234, 2).0
	Check.same!("write", sector_start!(Machine.block_write_sector!(filled, 1, 4096).0, 1), 0x1234)
	Check.same!("write outside", sector_start!(Machine.block_write_sector!(filled, 4, 4096).0, 4), 0)

	Check.same!("keys", keys!(bare, 5), [0, 30, 0, 48, 0])
	Check.same!("scope", Machine.process_get_scope(Machine.process_set_scope(able, 3, "/a").0, 3).1, "/a")
	Check.same!("scope denied", Machine.process_set_scope(bare, 3, "/a").1, -1)
	Ok({})
}
