## Codex's raw memory as a value: 2^32 bytes, zero until written, and a bump allocator.
Mem :: [].{
	## Four levels of 64 branches over leaves of 32 words, so that a write to a shared memory copies little.
	Tree := [Blank, Branch(List(Tree)), Leaf(List(I64))]

	## While `depth` is above 0, allocation is on the deck and `outside` keeps the heap's top.
	Deck : { top : I64, depth : I64, outside : I64 }

	Mem : { tree : Tree, top : I64, deck : Mem.Deck }

	## The heap's start depends on the command line, which keeps Roc from running the program while compiling it.
	new : I64 -> Mem.Mem
	new = |argument_count| { tree: Tree.Blank, top: 6291456 + argument_count, deck: { top: 0, depth: 0, outside: 0 } }

	## Little-endian. Fewer than 8 bytes are zero-extended.
	read : Mem.Mem, I64, I64 -> I64
	read = |mem, address, width| {
		skip = I64.bitwise_and(address, 7)
		low = I64.shr_zf_wrap(word_at(mem.tree, address, 26), bits_of(skip))
		high = if skip + width > 8 I64.shl_wrap(word_at(mem.tree, I64.plus_wrap(address, 8), 26), bits_of(8 - skip)) else 0
		I64.bitwise_and(I64.bitwise_or(low, high), mask_of(width))
	}

	write : Mem.Mem, I64, I64, I64 -> Mem.Mem
	write = |{ tree, top, deck }, address, value, width| {
		skip = I64.bitwise_and(address, 7)
		low = with_bits(tree, address, 26, I64.shl_wrap(mask_of(width), bits_of(skip)), I64.shl_wrap(value, bits_of(skip)))
		if skip + width > 8 {
			rest = I64.shr_zf_wrap(value, bits_of(8 - skip))
			{ tree: with_bits(low, I64.plus_wrap(address, 8), 26, mask_of(skip + width - 8), rest), top, deck }
		} else {
			{ tree: low, top, deck }
		}
	}

	load! : Mem.Mem, I64, I64, I64 => (Mem.Mem, I64)
	load! = |mem, base, offset, width| {
		address = I64.plus_wrap(base, offset)
		now = if I64.bitwise_and(address, 0xFFFFFF00) == 0xFED00000 run_timer(mem) else mem
		(now, read(now, address, width))
	}

	## A program can reach the HPET by `peek-32` alone, so its registers are kept here, and each read of one takes time.
	run_timer : Mem.Mem -> Mem.Mem
	run_timer = |mem| {
		named = write(write(mem, 0xFED00000, 0x8086A201, 4), 0xFED00004, 69841279, 4)
		if I64.is_odd(read(named, 0xFED00010, 1)) {
			count = read(named, 0xFED000F0, 8)
			write(named, 0xFED000F0, I64.plus_wrap(count, 143), 8)
		} else {
			named
		}
	}

	store! : Mem.Mem, I64, I64, I64, I64 => (Mem.Mem, I64)
	store! = |mem, base, offset, value, width| (write(mem, I64.plus_wrap(base, offset), value, width), 0)

	exchange! : Mem.Mem, I64, I64 => (Mem.Mem, I64)
	exchange! = |mem, address, value| {
		old = read(mem, address, 8)
		(write(mem, address, value, 8), old)
	}

	fetch_add! : Mem.Mem, I64, I64 => (Mem.Mem, I64)
	fetch_add! = |mem, address, amount| exchange!(mem, address, I64.plus_wrap(read(mem, address, 8), amount))

	compare_and_swap! : Mem.Mem, I64, I64, I64 => (Mem.Mem, Bool)
	compare_and_swap! = |mem, address, expected, value| if read(mem, address, 8) == expected (write(mem, address, value, 8), True) else (mem, False)

	fill! : Mem.Mem, I64, I64, I64 => (Mem.Mem, {})
	fill! = |mem, address, byte, count| {
		(filled, _) = write_bytes!(mem, address, 0, List.repeat(byte, I64.to_u64_wrap(I64.max(count, 0))))
		(filled, {})
	}

	load_vector! : Mem.Mem, I64 => (Mem.Mem, List(F64))
	load_vector! = |mem, address| (mem, List.map([0, 8], |offset| F64.from_bits(I64.to_u64_wrap(read(mem, I64.plus_wrap(address, offset), 8)))))

	store_vector! : Mem.Mem, I64, List(F64) => (Mem.Mem, I64)
	store_vector! = |mem, address, lanes| {
		bits = |lane| U64.to_i64_wrap(F64.to_bits(List.get(lanes, lane) ?? 0.0))
		(write(write(mem, address, bits(0), 8), I64.plus_wrap(address, 8), bits(1), 8), 0)
	}

	write_byte! : Mem.Mem, I64, I64, I64 => (Mem.Mem, I64)
	write_byte! = |mem, base, offset, value| write_bytes!(mem, base, offset, [value])

	## Answers with the offset after the last byte.
	write_bytes! : Mem.Mem, I64, I64, List(I64) => (Mem.Mem, I64)
	write_bytes! = |mem, base, offset, bytes| {
		var $mem = mem
		var $next = offset
		for byte in bytes {
			$mem = write($mem, I64.plus_wrap(base, $next), byte, 1)
			$next = I64.plus_wrap($next, 1)
		}
		($mem, $next)
	}

	read_bytes! : Mem.Mem, I64, I64, I64 => (Mem.Mem, List(I64))
	read_bytes! = |mem, base, offset, count| {
		start = I64.plus_wrap(base, offset)
		var $bytes = []
		var $index = 0.I64
		while $index < count {
			$bytes = List.append($bytes, read(mem, I64.plus_wrap(start, $index), 1))
			$index = $index + 1
		}
		(mem, $bytes)
	}

	alloc : Mem.Mem, I64 -> (Mem.Mem, I64)
	alloc = |{ tree, top, deck }, size| ({ tree, top: I64.plus_wrap(top, size), deck }, top)

	advance : Mem.Mem, I64 -> (Mem.Mem, {})
	advance = |mem, size| (alloc(mem, I64.bitwise_and(I64.plus_wrap(size, 7), -8)).0, {})

	mark : Mem.Mem -> (Mem.Mem, I64)
	mark = |mem| (mem, mem.top)

	## Clears nothing.
	release : Mem.Mem, I64 -> (Mem.Mem, {})
	release = |mem, top| ({ ..mem, top }, {})

	deck_pos : Mem.Mem -> (Mem.Mem, I64)
	deck_pos = |mem| (mem, mem.deck.top)

	deck_set : Mem.Mem, I64 -> (Mem.Mem, {})
	deck_set = |mem, top| ({ ..mem, deck: { ..mem.deck, top } }, {})

	deck_alloc : Mem.Mem, I64 -> (Mem.Mem, I64)
	deck_alloc = |mem, size| (deck_set(mem, I64.plus_wrap(mem.deck.top, size)).0, mem.deck.top)

	deck_enter : Mem.Mem -> (Mem.Mem, {})
	deck_enter = |{ tree, top, deck }|
		if deck.depth == 0 {
			({ tree, top: deck.top, deck: { ..deck, depth: 1, outside: top } }, {})
		} else {
			({ tree, top, deck: { ..deck, depth: deck.depth + 1 } }, {})
		}

	deck_exit : Mem.Mem -> (Mem.Mem, {})
	deck_exit = |{ tree, top, deck }|
		if deck.depth == 1 {
			({ tree, top: deck.outside, deck: { ..deck, depth: 0, top } }, {})
		} else {
			({ tree, top, deck: { ..deck, depth: deck.depth - 1 } }, {})
		}

	word_at : Tree, I64, U8 -> I64
	word_at = |tree, address, shift|
		match tree {
			Blank => 0
			Branch(children) => word_at(List.get(children, branch_index(address, shift)) ?? Tree.Blank, address, shift - 6)
			Leaf(words) => List.get(words, word_index(address)) ?? 0
		}

	## Sets the bits of `mask`, in the word that holds `address`, to those of `bits`.
	with_bits : Tree, I64, U8, I64, I64 -> Tree
	with_bits = |tree, address, shift, mask, bits|
		match tree {
			Blank => {
				fresh = if shift < 8 Tree.Leaf(List.repeat(0, 32)) else Tree.Branch(List.repeat(Tree.Blank, 64))
				with_bits(fresh, address, shift, mask, bits)
			}
			Branch(children) => {
				index = branch_index(address, shift)
				# Taken out, the child has one holder, and Roc writes it in place.
				{ list, prev } = List.replace(children, index, Tree.Blank) ?? crash("Mem: a branch is too short")
				Tree.Branch(List.set(list, index, with_bits(prev, address, shift - 6, mask, bits)) ?? [])
			}
			Leaf(words) => {
				old = List.get(words, word_index(address)) ?? 0
				Tree.Leaf(List.set(words, word_index(address), I64.bitwise_xor(old, I64.bitwise_and(I64.bitwise_xor(old, bits), mask))) ?? [])
			}
		}
}

branch_index : I64, U8 -> U64
branch_index = |address, shift| I64.to_u64_wrap(I64.bitwise_and(I64.shr_wrap(address, shift), 63))

word_index : I64 -> U64
word_index = |address| I64.to_u64_wrap(I64.bitwise_and(I64.shr_wrap(address, 3), 31))

bits_of : I64 -> U8
bits_of = |bytes| I64.to_u8_wrap(bytes * 8)

mask_of : I64 -> I64
mask_of = |bytes| I64.shr_zf_wrap(-1, bits_of(8 - bytes))
