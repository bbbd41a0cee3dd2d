import MachineMedia

## The drives, in memory: what `MachineMedia` holds, under what the program has written.
MachineDisk :: [].{
	Disk : { selected : I64, written : Dict((I64, I64), List(I64)) }

	new : {} -> MachineDisk.Disk
	new = |{}| { selected: 0, written: Dict.empty() }

	size : MachineDisk.Disk -> I64
	size = |disk| drive(disk.selected).size

	## With no drive there, every bit reads as 1.
	read : MachineDisk.Disk, I64 -> List(I64)
	read = |disk, sector|
		match Dict.get(disk.written, (disk.selected, sector)) {
			Ok(bytes) => bytes
			Err(_) =>
				match List.find_first(drive(disk.selected).filled, |(number, _)| number == sector) {
					Ok((_, digits)) => List.map(List.chunks_of(Str.to_utf8(digits), 2), byte_of)
					Err(_) => List.repeat(if size(disk) > 0 0 else 255, 512)
				}
		}

	write : MachineDisk.Disk, I64, List(I64) -> MachineDisk.Disk
	write = |disk, sector, bytes|
		if sector >= 0 and sector < size(disk) {
			{ ..disk, written: Dict.insert(disk.written, (disk.selected, sector), bytes) }
		} else {
			disk
		}
}

drive : I64 -> { size : I64, filled : List((I64, Str)) }
drive = |number| List.get(MachineMedia.drives, I64.to_u64_wrap(number)) ?? { size: 0, filled: [] }

byte_of : List(U8) -> I64
byte_of = |digits| List.fold(digits, 0, |byte, digit| byte * 16 + U8.to_i64(if digit >= 'a' digit - 'a' + 10 else digit - '0'))
