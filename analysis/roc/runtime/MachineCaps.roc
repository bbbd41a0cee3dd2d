## Which bits of a capability word each effect grants.
MachineCaps :: [].{
	grant : List(Str) -> I64
	grant = |effects| {
		var $word = 0.I64
		for effect in effects {
			for bit in bits_of(effect) {
				$word = I64.bitwise_or($word, I64.shl_wrap(1, bit))
			}
		}
		$word
	}
}

## A dotted effect with no row of its own has its family's.
bits_of : Str -> List(U8)
bits_of = |effect|
	match effect {
		"Console" => [0, 4, 5]
		"Console.Read" => [0, 4]
		"Console.Write" => [0, 5]
		"FileSystem" => [6, 7]
		"FileSystem.Read" => [6]
		"FileSystem.Write" => [7]
		"Network" => [8, 9]
		"Network.Read" => [8]
		"Network.Write" => [9]
		"Gpu" => [17, 18]
		"Gpu.Compute" => [17]
		"Gpu.Memory" => [18]
		"I2c" => [1]
		"Adc" => [2]
		"Concurrent" => [3, 11, 12]
		"Device" => [10, 16]
		"Power" => [13]
		"Capability" => [14]
		"Identity" => [15]
		"Camera" => [19]
		"Microphone" => [20]
		"Location" => [21]
		"Sensors" => [22]
		"Display" => [23]
		"Flash" => [24]
		"Audio" => [25]
		"Process" => [26]
		"Gpio" => [27]
		"Uart" => [28]
		"Spi" => [29]
		"Rng" => [30]
		_ =>
			match Str.split_on(effect, ".") {
				[family, _, ..] => bits_of(family)
				_ => []
			}
	}
