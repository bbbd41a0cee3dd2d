# Written by codex-lsp emit, which overwrites this file unless you edit it. b99fa11f
import CceAlphabet
import CceChar

## A Codex Text: its CCE units. Length, indexing and ordering count units, not characters.
CceText :: List(U8).{
	## Lets a string literal stand for a text.
	from_quote : Str -> Try(CceText, [BadQuotedBytes(Str)])
	from_quote = |str| Ok(of_str(str))

	of_str : Str -> CceText
	of_str = |str| CceText.(CceAlphabet.encode(str))

	printed : CceText -> Str
	printed = |CceText.(units)| CceAlphabet.decode(units)

	## The units themselves, as the raw prints send them.
	raw : CceText -> Str
	raw = |CceText.(units)| Str.from_utf8_lossy(units)

	## For a door that answers with a Str.
	answer_units : (state, Str) -> (state, CceText)
	answer_units = |(state, str)| (state, of_str(str))

	## The low byte of each number is a unit.
	of_bytes : List(I64) -> CceText
	of_bytes = |numbers| CceText.(List.map(numbers, I64.to_u8_wrap))

	char_to_text : CceChar -> CceText
	char_to_text = |char| of_bytes([CceChar.code(char)])

	char_encode : CceChar -> CceText
	char_encode = |char| CceText.(CceAlphabet.frame(I64.bitwise_and(CceChar.code(char), 0xFFFFFFFF)))

	show_int : I64 -> CceText
	show_int = |n| of_str(I64.to_str(n))

	show_bool : Bool -> CceText
	show_bool = |truth| of_str(if truth "True" else "False")

	## An optional minus, then digits up to the first unit that is none. Overflow wraps.
	to_integer : CceText -> I64
	to_integer = |text| {
		negative = len(text) > 0 and char_code_at(text, 0) == 73
		var $at = if negative 1 else 0
		var $value = 0.I64
		while $at < len(text) and CceChar.is_digit(char_at(text, $at)) {
			$value = I64.plus_wrap(I64.times_wrap($value, 10), char_code_at(text, $at) - 3)
			$at = $at + 1
		}
		if negative I64.minus_wrap(0, $value) else $value
	}

	to_double_bits : CceText -> I64
	to_double_bits = |text|
		if len(text) == 0 0 else U64.to_i64_wrap(F64.to_bits(F64.from_str(printed(text)) ?? crash("the text is no number")))

	len : CceText -> I64
	len = |CceText.(units)| U64.to_i64_wrap(List.len(units))

	char_at : CceText, I64 -> CceChar
	char_at = |text, index| CceChar.of_code(char_code_at(text, index))

	char_code_at : CceText, I64 -> I64
	char_code_at = |CceText.(units), index|
		U8.to_i64(List.get(units, I64.to_u64_wrap(index)) ?? crash("the index is outside the text"))

	substring : CceText, I64, I64 -> CceText
	substring = |CceText.(units), start, count|
		if start < 0 or count < 0 or count > U64.to_i64_wrap(List.len(units)) - start {
			crash("the substring is outside the text")
		} else {
			CceText.(List.sublist(units, { start: I64.to_u64_wrap(start), len: I64.to_u64_wrap(count) }))
		}

	concat : CceText, CceText -> CceText
	concat = |CceText.(left), CceText.(right)| CceText.(List.concat(left, right))

	concat_list : List(CceText) -> CceText
	concat_list = |texts| List.fold(texts, CceText.([]), concat)

	is_eq : CceText, CceText -> Bool
	is_eq = |CceText.(left), CceText.(right)| left == right

	## -1, 0 or 1.
	compare : CceText, CceText -> I64
	compare = |left, right| {
		shared = I64.min(len(left), len(right))
		var $at = 0.I64
		while $at < shared and char_code_at(left, $at) == char_code_at(right, $at) {
			$at = $at + 1
		}
		gap = if $at < shared char_code_at(left, $at) - char_code_at(right, $at) else len(left) - len(right)
		I64.max(-1, I64.min(1, gap))
	}

	is_lt : CceText, CceText -> Bool
	is_lt = |left, right| compare(left, right) < 0

	is_lte : CceText, CceText -> Bool
	is_lte = |left, right| compare(left, right) <= 0

	is_gt : CceText, CceText -> Bool
	is_gt = |left, right| compare(left, right) > 0

	is_gte : CceText, CceText -> Bool
	is_gte = |left, right| compare(left, right) >= 0

	starts_with : CceText, CceText -> Bool
	starts_with = |CceText.(units), CceText.(prefix)| List.starts_with(units, prefix)

	ends_with : CceText, CceText -> Bool
	ends_with = |CceText.(units), CceText.(suffix)| List.ends_with(units, suffix)

	contains : CceText, CceText -> Bool
	contains = |text, part| len(part) == 0 or List.len(split(text, part)) > 1

	## An empty separator leaves the text whole.
	split : CceText, CceText -> List(CceText)
	split = |CceText.(units), CceText.(separator)| {
		width = List.len(separator)
		var $pieces = []
		var $start = 0.U64
		var $at = 0.U64
		while width > 0 and $at + width <= List.len(units) {
			if List.sublist(units, { start: $at, len: width }) == separator {
				$pieces = List.append($pieces, CceText.(List.sublist(units, { start: $start, len: $at - $start })))
				$at = $at + width
				$start = $at
			} else {
				$at = $at + 1
			}
		}
		List.append($pieces, CceText.(List.drop_first(units, $start)))
	}

	replace : CceText, CceText, CceText -> CceText
	replace = |text, old, new| concat_list(List.intersperse(split(text, old), new))
}
