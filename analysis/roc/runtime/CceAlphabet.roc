## Between Unicode and CCE. A character has a code, and a text frames each code as one to four units, in the
## bit patterns of UTF-8.
CceAlphabet :: [].{
	## A character that the alphabet lacks becomes `?`.
	encode : Str -> List(U8)
	encode = |str| encode_from(Str.to_utf8(str), 0, [])

	## A frame that is cut short or names no character becomes U+FFFD.
	decode : List(U8) -> Str
	decode = |units| Str.from_utf8_lossy(decode_from(units, 0, List.with_capacity(List.len(units))))

	frame : I64 -> List(U8)
	frame = |code| {
		count = if code < 128 0 else if code < 2176 1 else if code < 67712 2 else 3
		spread(code - first_code(count), count)
	}
}

encode_from : List(U8), U64, List(U8) -> List(U8)
encode_from = |bytes, at, units|
	match List.get(bytes, at) {
		Ok(byte) if byte < 128 => encode_from(bytes, at + 1, List.append(units, List.get(ascii_codes, U8.to_u64(byte)) ?? 68))
		Ok(lead) => {
			(point, next, _) = gather(bytes, at + 1, following(lead), U8.to_i64(lead) - lead_mark(following(lead)))
			encode_from(bytes, next, List.concat(units, CceAlphabet.frame(code_of(point))))
		}
		Err(_) => units
	}

decode_from : List(U8), U64, List(U8) -> List(U8)
decode_from = |units, at, bytes|
	match List.get(units, at) {
		Ok(unit) if unit <= 96 => decode_from(units, at + 1, List.append(bytes, I64.to_u8_wrap(List.get(singles, U8.to_u64(unit)) ?? 0)))
		Ok(lead) => {
			wanted = following(lead)
			(bits, next, missing) = gather(units, at + 1, wanted, U8.to_i64(lead) - lead_mark(wanted))
			whole = missing == 0 and (wanted > 0 or lead < 128)
			decode_from(units, next, List.concat(bytes, utf8(if whole point_of(first_code(wanted) + bits) else 0xFFFD)))
		}
		Err(_) => bytes
	}

## Adds six bits from each of up to `count` units. Also gives where it stopped, and how many it lacked.
gather : List(U8), U64, I64, I64 -> (I64, U64, I64)
gather = |units, at, count, bits| {
	unit = U8.to_i64(List.get(units, at) ?? 0)
	if count > 0 and unit // 64 == 2 gather(units, at + 1, count - 1, bits * 64 + unit % 64) else (bits, at, count)
}

utf8 : I64 -> List(U8)
utf8 = |point| spread(point, if point < 0x80 0 else if point < 0x800 1 else if point < 0x10000 2 else 3)

## A lead unit, then `count` units of six bits each.
spread : I64, I64 -> List(U8)
spread = |bits, count| {
	var $rest = bits
	var $units = []
	while U64.to_i64_wrap(List.len($units)) < count {
		$units = List.prepend($units, I64.to_u8_wrap(128 + $rest % 64))
		$rest = $rest // 64
	}
	List.prepend($units, I64.to_u8_wrap(I64.bitwise_or(lead_mark(count), $rest)))
}

following : U8 -> I64
following = |lead| if lead >= 0xF0 3 else if lead >= 0xE0 2 else if lead >= 0xC0 1 else 0

lead_mark : I64 -> I64
lead_mark = |count| List.get([0, 0xC0, 0xE0, 0xF0], I64.to_u64_wrap(count)) ?? 0

first_code : I64 -> I64
first_code = |count| List.get([0, 128, 2176, 67712], I64.to_u64_wrap(count)) ?? 0

code_of : I64 -> I64
code_of = |point|
	match List.find_first_index(singles, |single| single == point) {
		Ok(code) => U64.to_i64_wrap(code)
		Err(_) =>
			match List.find_first(blocks, |block| point >= block.point and point < block.point + block.size) {
				Ok(found) => found.code + point - found.point
				Err(_) => 68
			}
	}

point_of : I64 -> I64
point_of = |code|
	match List.find_first(blocks, |block| code >= block.code and code < block.code + block.size) {
		Ok(found) => found.point + code - found.code
		Err(_) => List.get(singles, I64.to_u64_wrap(code)) ?? 0xFFFD
	}

## The code points of the codes 0 to 127.
singles : List(I64)
singles = [
	0, 10, 32, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 101, 116, 97,
	111, 105, 110, 115, 104, 114, 100, 108, 99, 117, 109, 119, 102, 103, 121, 112,
	98, 118, 107, 106, 120, 113, 122, 69, 84, 65, 79, 73, 78, 83, 72, 82,
	68, 76, 67, 85, 77, 87, 70, 71, 89, 80, 66, 86, 75, 74, 88, 81,
	90, 46, 44, 33, 63, 58, 59, 39, 34, 45, 40, 41, 43, 61, 42, 60,
	62, 47, 64, 35, 38, 95, 92, 124, 91, 93, 123, 125, 126, 96, 94, 36,
	37, 233, 232, 234, 235, 225, 224, 226, 228, 243, 244, 246, 250, 252, 241, 231,
	237, 1072, 1086, 1077, 1080, 1085, 1090, 1089, 1088, 1074, 1083, 1082, 1084, 1076, 1087, 1091,
]

## The codes of the code points 0 to 127.
ascii_codes : List(U8)
ascii_codes = [
	0, 68, 68, 68, 68, 68, 68, 68, 68, 68, 1, 68, 68, 68, 68, 68,
	68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68, 68,
	2, 67, 72, 83, 95, 96, 84, 71, 74, 75, 78, 76, 66, 73, 65, 81,
	3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 69, 70, 79, 77, 80, 68,
	82, 41, 58, 50, 48, 39, 54, 55, 46, 43, 61, 60, 49, 52, 44, 42,
	57, 63, 47, 45, 40, 51, 59, 53, 62, 56, 64, 88, 86, 89, 94, 85,
	93, 15, 32, 24, 22, 13, 28, 29, 20, 17, 35, 34, 23, 26, 18, 16,
	31, 37, 21, 19, 14, 25, 33, 27, 36, 30, 38, 90, 87, 91, 92, 68,
]

## Some overlap in code points; the first that holds a character gives its code.
blocks : List({ code : I64, point : I64, size : I64 })
blocks = [
	{ code: 128, point: 0x0080, size: 256 },
	{ code: 384, point: 0x0400, size: 128 },
	{ code: 512, point: 0x0370, size: 128 },
	{ code: 640, point: 0x0600, size: 128 },
	{ code: 768, point: 0x0590, size: 128 },
	{ code: 896, point: 0x0900, size: 128 },
	{ code: 1024, point: 0x0E00, size: 128 },
	{ code: 1152, point: 0x1100, size: 128 },
	{ code: 1280, point: 0x4E00, size: 512 },
	{ code: 1792, point: 0x3040, size: 256 },
	{ code: 2048, point: 0x2200, size: 128 },
	{ code: 2176, point: 0x3000, size: 64 },
	{ code: 2240, point: 0x3040, size: 96 },
	{ code: 2336, point: 0x30A0, size: 96 },
	{ code: 2432, point: 0x4E00, size: 20992 },
	{ code: 23424, point: 0x3400, size: 6592 },
	{ code: 30016, point: 0xAC00, size: 11172 },
	{ code: 41188, point: 0x0E00, size: 256 },
	{ code: 41444, point: 0x2000, size: 512 },
	{ code: 41956, point: 0x1F300, size: 1024 },
	{ code: 42980, point: 0x2600, size: 256 },
	{ code: 43236, point: 0x2700, size: 192 },
]
