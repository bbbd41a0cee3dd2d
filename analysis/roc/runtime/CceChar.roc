## A Codex Char: a position in CCE, the alphabet in which `e` is 13 and `0` is 3.
CceChar :: I64.{
	of_code : I64 -> CceChar
	of_code = |n| CceChar.(n)

	code : CceChar -> I64
	code = |CceChar.(n)| n

	is_eq : CceChar, CceChar -> Bool
	is_eq = |CceChar.(a), CceChar.(b)| a == b

	is_lt : CceChar, CceChar -> Bool
	is_lt = |CceChar.(a), CceChar.(b)| a < b

	is_lte : CceChar, CceChar -> Bool
	is_lte = |CceChar.(a), CceChar.(b)| a <= b

	is_gt : CceChar, CceChar -> Bool
	is_gt = |CceChar.(a), CceChar.(b)| a > b

	is_gte : CceChar, CceChar -> Bool
	is_gte = |CceChar.(a), CceChar.(b)| a >= b

	is_letter : CceChar -> Bool
	is_letter = |CceChar.(n)| (n >= 13 and n <= 64) or (n >= 97 and n <= 127)

	is_digit : CceChar -> Bool
	is_digit = |CceChar.(n)| n >= 3 and n <= 12

	is_whitespace : CceChar -> Bool
	is_whitespace = |CceChar.(n)| n == 1 or n == 2
}
