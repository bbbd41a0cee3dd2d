# file: Kernel.roc
import Device

Kernel :: [].{
	halve : Device.Device, I32, I32 -> (Device.Device, I32)
	halve = |dev, buffer, thread| {
		(dev1, value) = Device.load(dev, buffer, thread)
		Device.store(dev1, buffer, thread, I32.plus_wrap(Device.div(value, 2), 1))
	}
}
