## A GPU on the CPU: buffers of 32-bit words, and threads that run one after another, 64 to a workgroup.
Device :: [].{
	Device : { buffers : List(List(I32)), thread : I32, threads : I32 }

	## A buffer's handle is its index.
	new : List(List(I32)) -> Device.Device
	new = |buffers| { buffers, thread: 0, threads: 1 }

	## Runs `kernel` for each thread from 0 up, and passes it the thread's number.
	dispatch : Device.Device, I32, (Device.Device, I32 -> (Device.Device, answer)) -> Device.Device
	dispatch = |device, threads, kernel| {
		var $buffers = device.buffers
		var $thread = 0.I32
		while $thread < threads {
			(after, _) = kernel({ buffers: $buffers, thread: $thread, threads }, $thread)
			$buffers = after.buffers
			$thread = $thread + 1
		}
		new($buffers)
	}

	## 32-bit FNV-1a, a word at a step, over the buffers in order.
	checksum : Device.Device -> I64
	checksum = |device| {
		var $hash = 2166136261.U32
		for buffer in device.buffers {
			for word in buffer {
				$hash = U32.times_wrap(U32.bitwise_xor($hash, I32.to_u32_wrap(word)), 16777619)
			}
		}
		U32.to_i64($hash)
	}

	## 0 outside the buffer.
	load : Device.Device, I32, I32 -> (Device.Device, I32)
	load = |device, handle, index|
		(device, List.get(List.get(device.buffers, I32.to_u64_wrap(handle)) ?? [], I32.to_u64_wrap(index)) ?? 0)

	## Stores nothing outside the buffer. Answers with the value.
	store : Device.Device, I32, I32, I32 -> (Device.Device, I32)
	store = |{ buffers, thread, threads }, handle, index, value| {
		which = I32.to_u64_wrap(handle)
		place = I32.to_u64_wrap(index)
		if place < List.len(List.get(buffers, which) ?? []) {
			# Taken out, the buffer has one holder, and Roc writes it in place.
			{ list, prev } = List.replace(buffers, which, []) ?? crash("Device: no such buffer")
			({ buffers: List.set(list, which, List.set(prev, place, value) ?? []) ?? [], thread, threads }, value)
		} else {
			({ buffers, thread, threads }, value)
		}
	}

	## The word as a 32-bit Real.
	load_f32 : Device.Device, I32, I32 -> (Device.Device, F32)
	load_f32 = |device, handle, index| (device, F32.from_bits(I32.to_u32_wrap(load(device, handle, index).1)))

	## Answers with the bits.
	store_f32 : Device.Device, I32, I32, F32 -> (Device.Device, I32)
	store_f32 = |device, handle, index, value|
		store(device, handle, index, if F32.is_nan(value) 0x7FC00000 else U32.to_i32_wrap(F32.to_bits(value)))

	thread_idx_x : Device.Device -> (Device.Device, I32)
	thread_idx_x = |device| (device, device.thread % 64)

	block_idx_x : Device.Device -> (Device.Device, I32)
	block_idx_x = |device| (device, device.thread // 64)

	block_dim_x : Device.Device -> (Device.Device, I32)
	block_dim_x = |device| (device, 64)

	grid_dim_x : Device.Device -> (Device.Device, I32)
	grid_dim_x = |device| (device, (device.threads - 1) // 64 + 1)

	# A dispatch has one dimension.

	thread_idx_y : Device.Device -> (Device.Device, I32)
	thread_idx_y = |device| (device, 0)

	thread_idx_z : Device.Device -> (Device.Device, I32)
	thread_idx_z = |device| (device, 0)

	block_idx_y : Device.Device -> (Device.Device, I32)
	block_idx_y = |device| (device, 0)

	block_idx_z : Device.Device -> (Device.Device, I32)
	block_idx_z = |device| (device, 0)

	block_dim_y : Device.Device -> (Device.Device, I32)
	block_dim_y = |device| (device, 1)

	block_dim_z : Device.Device -> (Device.Device, I32)
	block_dim_z = |device| (device, 1)

	grid_dim_y : Device.Device -> (Device.Device, I32)
	grid_dim_y = |device| (device, 1)

	grid_dim_z : Device.Device -> (Device.Device, I32)
	grid_dim_z = |device| (device, 1)

	## Total, as on a GPU: a zero divisor or an overflow gives the dividend.
	div : I32, I32 -> I32
	div = |a, b| if b == 0 or (b == -1 and a == I32.lowest) a else I32.div_trunc_by(a, b)

	rem : I32, I32 -> I32
	rem = |a, b| if b == 0 or b == -1 0 else I32.rem_by(a, b)

	mod : I32, I32 -> I32
	mod = |a, b| if rem(a, b) >= 0 rem(a, b) else I32.plus_wrap(rem(a, b), abs(b))

	neg : I32 -> I32
	neg = |n| I32.minus_wrap(0, n)

	abs : I32 -> I32
	abs = |n| if n < 0 neg(n) else n

	pow : I32, I32 -> I32
	pow = |base, exponent|
		if exponent <= 0 {
			if exponent == 0 1 else 0
		} else {
			I32.times_wrap(pow(I32.times_wrap(base, base), exponent // 2), if exponent % 2 == 1 base else 1)
		}

	## NaN, or a Real outside the words, gives the lowest word.
	real_to_int : F32 -> I32
	real_to_int = |x| if F32.abs(x) < 2147483648.0 F32.to_i32_wrap(x) else I32.lowest
}
