import MachineCaps
import MachineDisk
import MachineMedia
import Mem

## A computer as a value: memory, a process table, drives, a keyboard and a clock. Nothing else is attached.
## Every door takes the machine first and gives it back beside its answer.
Machine :: [].{
	Machine : {
		mem : Mem.Mem,
		disk : MachineDisk.Disk,
		clock : I64,
		timer : { running : Bool, banked : I64, since : I64 },
		keys : List((I64, I64)),
		scopes : List(Str),
		network_scopes : List(Str),
		has_key : Bool,
		random : I64,
	}

	## `effects` are those that the opening declares.
	boot! : List(Str), List(Str) => Machine.Machine
	boot! = |args, effects| {
		blank = Mem.new(U64.to_i64_wrap(List.len(args)))
		{
			mem: Mem.write(Mem.write(blank, process_entry(0), 2, 8), capability_word(0), MachineCaps.grant(effects), 8),
			disk: MachineDisk.new({}),
			clock: 0,
			timer: { running: False, banked: 0, since: 0 },
			keys: List.map(MachineMedia.keys, |(milliseconds, code)| (milliseconds * 14318180 // 1000, code)),
			scopes: List.repeat("", 16),
			network_scopes: List.repeat("", 16),
			has_key: False,
			random: 88172645463325252,
		}
	}

	halt! : Machine.Machine => {}
	halt! = |_machine| {}

	# Memory and MMIO

	load! : Machine.Machine, I64, I64, I64 => (Machine.Machine, I64)
	load! = |machine, base, offset, width|
		if guards(machine, I64.plus_wrap(base, offset)) (machine, -1) else load_unguarded!(machine, base, offset, width)

	store! : Machine.Machine, I64, I64, I64, I64 => (Machine.Machine, I64)
	store! = |machine, base, offset, value, width|
		if guards(machine, I64.plus_wrap(base, offset)) (machine, -1) else store_unguarded!(machine, base, offset, value, width)

	load_unguarded! : Machine.Machine, I64, I64, I64 => (Machine.Machine, I64)
	load_unguarded! = |machine, base, offset, width| {
		address = I64.bitwise_and(I64.plus_wrap(base, offset), 0xFFFFFFFF)
		if address < ram_size {
			(machine, Mem.read(machine.mem, address, width))
		} else {
			later = tick(machine)
			(later, I64.bitwise_and(register(later, address), I64.shr_zf_wrap(-1, I64.to_u8_wrap(64 - 8 * width))))
		}
	}

	store_unguarded! : Machine.Machine, I64, I64, I64, I64 => (Machine.Machine, I64)
	store_unguarded! = |machine, base, offset, value, width| {
		address = I64.bitwise_and(I64.plus_wrap(base, offset), 0xFFFFFFFF)
		if address < ram_size {
			(poke(machine, address, value, width), 0)
		} else if address == timer_base + 0x10 {
			later = tick(machine)
			({ ..later, timer: { running: I64.is_odd(value), banked: timer_count(later), since: later.clock } }, 0)
		} else {
			(tick(machine), 0)
		}
	}

	exchange! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	exchange! = |machine, address, value| with_mem(machine, Mem.exchange!(machine.mem, address, value))

	fetch_add! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	fetch_add! = |machine, address, amount| with_mem(machine, Mem.fetch_add!(machine.mem, address, amount))

	compare_and_swap! : Machine.Machine, I64, I64, I64 => (Machine.Machine, Bool)
	compare_and_swap! = |machine, address, expected, value| with_mem(machine, Mem.compare_and_swap!(machine.mem, address, expected, value))

	fill! : Machine.Machine, I64, I64, I64 => (Machine.Machine, {})
	fill! = |machine, address, byte, count| with_mem(machine, Mem.fill!(machine.mem, address, byte, count))

	load_vector! : Machine.Machine, I64 => (Machine.Machine, List(F64))
	load_vector! = |machine, address| with_mem(machine, Mem.load_vector!(machine.mem, address))

	store_vector! : Machine.Machine, I64, List(F64) => (Machine.Machine, I64)
	store_vector! = |machine, address, lanes| with_mem(machine, Mem.store_vector!(machine.mem, address, lanes))

	write_byte! : Machine.Machine, I64, I64, I64 => (Machine.Machine, I64)
	write_byte! = |machine, base, offset, value| write_bytes!(machine, base, offset, [value])

	write_bytes! : Machine.Machine, I64, I64, List(I64) => (Machine.Machine, I64)
	write_bytes! = |machine, base, offset, bytes| with_mem(machine, Mem.write_bytes!(machine.mem, base, offset, bytes))

	read_bytes! : Machine.Machine, I64, I64, I64 => (Machine.Machine, List(I64))
	read_bytes! = |machine, base, offset, count| with_mem(machine, Mem.read_bytes!(machine.mem, base, offset, count))

	alloc : Machine.Machine, I64 -> (Machine.Machine, I64)
	alloc = |machine, size| with_mem(machine, Mem.alloc(machine.mem, size))

	advance : Machine.Machine, I64 -> (Machine.Machine, {})
	advance = |machine, size| with_mem(machine, Mem.advance(machine.mem, size))

	mark : Machine.Machine -> (Machine.Machine, I64)
	mark = |machine| with_mem(machine, Mem.mark(machine.mem))

	release : Machine.Machine, I64 -> (Machine.Machine, {})
	release = |machine, top| with_mem(machine, Mem.release(machine.mem, top))

	deck_pos : Machine.Machine -> (Machine.Machine, I64)
	deck_pos = |machine| with_mem(machine, Mem.deck_pos(machine.mem))

	deck_set : Machine.Machine, I64 -> (Machine.Machine, {})
	deck_set = |machine, top| with_mem(machine, Mem.deck_set(machine.mem, top))

	deck_alloc : Machine.Machine, I64 -> (Machine.Machine, I64)
	deck_alloc = |machine, size| with_mem(machine, Mem.deck_alloc(machine.mem, size))

	deck_enter : Machine.Machine -> (Machine.Machine, {})
	deck_enter = |machine| with_mem(machine, Mem.deck_enter(machine.mem))

	deck_exit : Machine.Machine -> (Machine.Machine, {})
	deck_exit = |machine| with_mem(machine, Mem.deck_exit(machine.mem))

	# Ports

	port_in_byte! : Machine.Machine, I64 => (Machine.Machine, I64)
	port_in_byte! = |machine, _port| (tick(machine), 0xFF)

	port_in_16! : Machine.Machine, I64 => (Machine.Machine, I64)
	port_in_16! = |machine, _port| (tick(machine), 0xFFFF)

	port_in_32! : Machine.Machine, I64 => (Machine.Machine, I64)
	port_in_32! = |machine, port| if guards_port(machine, port) (machine, -1) else (tick(machine), 0xFFFFFFFF)

	port_out_byte! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	port_out_byte! = |machine, _port, _value| (tick(machine), 0)

	port_out_16! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	port_out_16! = |machine, _port, _value| (tick(machine), 0)

	port_out_32! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	port_out_32! = |machine, port, _value| if guards_port(machine, port) (machine, -1) else (tick(machine), 0)

	port_in_16_block! : Machine.Machine, I64, I64, I64 => (Machine.Machine, I64)
	port_in_16_block! = |machine, address, count, port| {
		(later, status) = port_out_16_block!(machine, address, count, port)
		moved = if status == 0 I64.max(count, 0) else 0
		(write_bytes!(later, address, 0, List.repeat(0xFF, I64.to_u64_wrap(2 * moved))).0, status)
	}

	port_out_16_block! : Machine.Machine, I64, I64, I64 => (Machine.Machine, I64)
	port_out_16_block! = |machine, address, count, _port|
		if guards(machine, address) (machine, -1) else ({ ..machine, clock: machine.clock + access_time * I64.max(count, 0) }, 0)

	# The timer's interrupts

	cpu_park! : Machine.Machine => (Machine.Machine, I64)
	cpu_park! = |machine| ({ ..machine, clock: (machine.clock // interrupt_period + 1) * interrupt_period }, 0)

	get_ticks! : Machine.Machine => (Machine.Machine, I64)
	get_ticks! = |machine| (tick(machine), tick(machine).clock // interrupt_period)

	# Entropy

	## NOT RANDOM: every run gets the same words. Replace this before the program makes a key or a secret.
	random_word! : Machine.Machine => (Machine.Machine, I64)
	random_word! = |machine| {
		first = I64.bitwise_xor(machine.random, I64.shl_wrap(machine.random, 13))
		second = I64.bitwise_xor(first, I64.shr_zf_wrap(first, 7))
		random = I64.bitwise_xor(second, I64.shl_wrap(second, 17))
		({ ..machine, random }, random)
	}

	# Drives

	block_select! : Machine.Machine, I64 => (Machine.Machine, I64)
	block_select! = |machine, drive|
		if may_use_drives(machine) ({ ..machine, disk: { ..machine.disk, selected: drive } }, 0) else (machine, -1)

	block_sector_count! : Machine.Machine => (Machine.Machine, I64)
	block_sector_count! = |machine| (machine, if may_use_drives(machine) MachineDisk.size(machine.disk) else -1)

	## Answers with the address of a new buffer.
	block_read_sector! : Machine.Machine, I64 => (Machine.Machine, I64)
	block_read_sector! = |machine, sector| {
		bytes = if may_use_drives(machine) MachineDisk.read(machine.disk, sector) else []
		(grown, buffer) = alloc(machine, 512)
		(write_bytes!(grown, buffer, 0, bytes).0, buffer)
	}

	block_write_sector! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	block_write_sector! = |machine, sector, buffer| {
		(_, bytes) = Mem.read_bytes!(machine.mem, buffer, 0, 512)
		(if may_use_drives(machine) ({ ..machine, disk: MachineDisk.write(machine.disk, sector, bytes) }) else machine, 0)
	}

	# Network: there is no card.

	net_status : Machine.Machine -> (Machine.Machine, I64)
	net_status = |machine| (machine, if holds(machine, 8) 0 else -1)

	net_get_hwaddr : Machine.Machine, I64 -> (Machine.Machine, I64)
	net_get_hwaddr = |machine, index| (machine, if holds(machine, 8) and index < 6 0 else -1)

	net_recv_raw! : Machine.Machine, I64 => (Machine.Machine, I64)
	net_recv_raw! = |machine, _buffer| (machine, -1)

	net_send_raw! : Machine.Machine, I64, I64 => (Machine.Machine, I64)
	net_send_raw! = |machine, _buffer, _length| (machine, -1)

	# Keyboard

	## Finding no key moves the clock to the next one, or a program that polls would wait for ever.
	uefi_read_key! : Machine.Machine => (Machine.Machine, I64)
	uefi_read_key! = |machine|
		match machine.keys {
			[(time, code), .. as later] if time <= machine.clock => uefi_read_key!(poke({ ..machine, keys: later }, key_cell, code, 1))
			waiting => {
				pressed = Mem.read(machine.mem, key_cell, 1)
				(next, _) = List.first(waiting) ?? (machine.clock, 0)
				(poke({ ..machine, clock: if pressed == 0 next else machine.clock }, key_cell, 0, 8), pressed)
			}
		}

	uefi_read_key_ex! : Machine.Machine => (Machine.Machine, I64)
	uefi_read_key_ex! = |machine|
		if Mem.read(machine.mem, 30704, 8) == 0 (machine, -1) else crash("uefi-read-key-ex: the Machine has no model of UEFI")

	# Processes

	process_get_pid : Machine.Machine -> (Machine.Machine, I64)
	process_get_pid = |machine| (machine, running_pid(machine, 15))

	process_yield : Machine.Machine -> (Machine.Machine, I64)
	process_yield = |machine| (machine, 0)

	process_get_cap : Machine.Machine, I64 -> (Machine.Machine, I64)
	process_get_cap = |machine, pid| (machine, if is_pid(pid) Mem.read(machine.mem, capability_word(pid), 8) else -1)

	process_restrict_cap : Machine.Machine, I64, I64 -> (Machine.Machine, I64)
	process_restrict_cap = |machine, pid, bit|
		if holds(machine, 14) and is_pid(pid) {
			word = Mem.read(machine.mem, capability_word(pid), 8)
			(poke(machine, capability_word(pid), I64.bitwise_and(word, I64.bitwise_not(I64.shl_wrap(1, I64.to_u8_wrap(bit)))), 8), 0)
		} else {
			(machine, -1)
		}

	process_set_scope : Machine.Machine, I64, Str -> (Machine.Machine, I64)
	process_set_scope = |machine, pid, scope|
		match List.set(machine.scopes, I64.to_u64_wrap(pid), scope) {
			Ok(scopes) if holds(machine, 14) => ({ ..machine, scopes }, 0)
			_ => (machine, -1)
		}

	process_get_scope : Machine.Machine, I64 -> (Machine.Machine, Str)
	process_get_scope = |machine, pid| (machine, List.get(machine.scopes, I64.to_u64_wrap(pid)) ?? "")

	process_get_network_scope : Machine.Machine, I64 -> (Machine.Machine, Str)
	process_get_network_scope = |machine, pid| (machine, List.get(machine.network_scopes, I64.to_u64_wrap(pid)) ?? "")

	process_set_network_scope : Machine.Machine, I64, Str -> (Machine.Machine, I64)
	process_set_network_scope = |machine, pid, scope|
		match List.set(machine.network_scopes, I64.to_u64_wrap(pid), scope) {
			Ok(network_scopes) if holds(machine, 14) => ({ ..machine, network_scopes }, 0)
			_ => (machine, -1)
		}

	# The signing key: nothing signs, so only whether one is loaded is kept.

	key_load : Machine.Machine, I64 -> (Machine.Machine, I64)
	key_load = |machine, _address| if holds(machine, 15) ({ ..machine, has_key: True }, 0) else (machine, -1)

	key_zero : Machine.Machine -> (Machine.Machine, I64)
	key_zero = |machine| if holds(machine, 15) ({ ..machine, has_key: False }, 0) else (machine, -1)

	key_status : Machine.Machine -> (Machine.Machine, I64)
	key_status = |machine| (machine, if !holds(machine, 15) { -1 } else if machine.has_key { 1 } else { 0 })
}

ram_size : I64
ram_size = 0xC0000000

timer_base : I64
timer_base = 0xFED00000

key_cell : I64
key_cell = 28680

## Ten microseconds, in ticks of the clock.
access_time : I64
access_time = 143

## Ten milliseconds.
interrupt_period : I64
interrupt_period = 143182

process_entry : I64 -> I64
process_entry = |pid| 20480 + 256 * pid

capability_word : I64 -> I64
capability_word = |pid| process_entry(pid) + 56

## The process whose entry says that it runs, of those up to `pid`.
running_pid : Machine.Machine, I64 -> I64
running_pid = |machine, pid| if pid == 0 or Mem.read(machine.mem, process_entry(pid), 8) == 2 pid else running_pid(machine, pid - 1)

is_pid : I64 -> Bool
is_pid = |pid| pid >= 0 and pid < 16

holds : Machine.Machine, U8 -> Bool
holds = |machine, bit| I64.is_odd(I64.shr_wrap(Mem.read(machine.mem, capability_word(running_pid(machine, 15)), 8), bit))

guards : Machine.Machine, I64 -> Bool
guards = |machine, address| I64.shr_wrap(address, 24) == 0xBE and !holds(machine, 18)

guards_port : Machine.Machine, I64 -> Bool
guards_port = |machine, port| port >= 0x400 and port <= 0x417 and !holds(machine, 17)

## The file system's servicer sets the second cell while it works for a process that lacks the capability.
may_use_drives : Machine.Machine -> Bool
may_use_drives = |machine| holds(machine, 10) or Mem.read(machine.mem, 36232, 8) != 0

tick : Machine.Machine -> Machine.Machine
tick = |machine| { ..machine, clock: machine.clock + access_time }

poke : Machine.Machine, I64, I64, I64 -> Machine.Machine
poke = |machine, address, value, width| { ..machine, mem: Mem.write(machine.mem, address, value, width) }

with_mem : Machine.Machine, (Mem.Mem, answer) -> (Machine.Machine, answer)
with_mem = |machine, (mem, answer)| ({ ..machine, mem }, answer)

timer_count : Machine.Machine -> I64
timer_count = |machine| machine.timer.banked + (if machine.timer.running machine.clock - machine.timer.since else 0)

## Above RAM only the timer answers.
register : Machine.Machine, I64 -> I64
register = |machine, address|
	match address - timer_base {
		0x00 => 0x8086A201
		0x04 => 69841279
		0x10 => if machine.timer.running 1 else 0
		0xF0 => timer_count(machine)
		0xF4 => I64.shr_zf_wrap(timer_count(machine), 32)
		_ => -1
	}
