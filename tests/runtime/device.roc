import Check
import Device

kernel : Device.Device, I32 -> (Device.Device, I32)
kernel = |dev, thread| {
	(dev1, block) = Device.block_idx_x(dev)
	(dev2, index) = Device.thread_idx_x(dev1)
	Device.store(dev2, 1, thread - 63, 100 * block + index)
}

main! = |_args| {
	done = Device.dispatch(Device.new([[7], [0, 0, 0]]), 70, kernel)
	Check.same!("dispatch", done.buffers, [[7], [63, 100, 101]])
	Check.same!("outside", [Device.load(done, 1, 3).1, Device.load(done, -1, 0).1, Device.store(done, 2, 0, 5).1], [0, 0, 5])
	# FNV-1a's published value for "a".
	Check.same!("checksum", Device.checksum(Device.new([[97]])), 0xE40C292C)
	Check.same!("division", [Device.div(7, 0), Device.div(I32.lowest, -1), Device.div(-7, 2)], [7, I32.lowest, -3])
	Check.same!("remainder", [Device.rem(7, 0), Device.rem(I32.lowest, -1), Device.rem(-7, 2)], [0, 0, -1])
	Ok({})
}
