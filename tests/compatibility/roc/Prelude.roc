# Written by codex-lsp emit, which overwrites this file unless you edit it. 53edda8f
## Codex's arithmetic and number printing, where Roc's differ.
Prelude :: [].{
	## Traps where the quotient would.
	int_rem : I64, I64 -> I64
	int_rem = |a, b| a - I64.div_trunc_by(a, b) * b

	## Euclidean: never negative.
	int_mod : I64, I64 -> I64
	int_mod = |a, b| {
		rest = int_rem(a, b)
		if rest >= 0 rest else if b > 0 rest + b else rest - b
	}

	## A negative exponent gives 0. Overflow wraps.
	int_pow : I64, I64 -> I64
	int_pow = |base, exponent| {
		var $result = if exponent < 0 0.I64 else 1
		var $square = base
		var $bits = exponent
		while $bits > 0 {
			if $bits % 2 == 1 {
				$result = I64.times_wrap($result, $square)
			}
			$square = I64.times_wrap($square, $square)
			$bits = $bits // 2
		}
		$result
	}

	## The lowest Integer is its own absolute value.
	int_abs : I64 -> I64
	int_abs = |n| if n < 0 I64.minus_wrap(0, n) else n

	## The lowest Integer is its own negation.
	int_neg : I64 -> I64
	int_neg = |n| I64.minus_wrap(0, n)

	## -1, 0 or 1.
	int_compare : I64, I64 -> I64
	int_compare = |a, b| if a < b { -1 } else if a > b { 1 } else { 0 }

	## What a field that is `wrapping` between `low` and `high` keeps of `n`.
	wrapped : I64, I64, I64 -> I64
	wrapped = |n, low, high| {
		size = I64.plus_wrap(I64.minus_wrap(high, low), 1)
		if low <= n and n <= high {
			n
		} else if size > 0 {
			low + Prelude.int_mod(Prelude.int_mod(n, size) - Prelude.int_mod(low, size), size)
		} else if n < low {
			I64.plus_wrap(n, size)
		} else {
			I64.minus_wrap(n, size)
		}
	}

	clamped : I64, I64, I64 -> I64
	clamped = |n, low, high| I64.max(low, I64.min(high, n))

	bounded : I64, I64, I64 -> I64
	bounded = |n, low, high| if low <= n and n <= high { n } else { crash("the Integer is outside its bounds") }

	## Roc warns of a condition that it can compute while compiling, and does not try one that holds a lambda.
	at_run_time : a, (a -> a) -> a
	at_run_time = |value, _same| value

	## A heap mark given back in a program that has no memory of its own.
	no_heap : I64 -> {}
	no_heap = |_mark| {}

	## One thread needs no fence.
	fence : I64 -> I64
	fence = |_order| 0

	## A sized vector grows at its end.
	vec_cons : a, List(a) -> List(a)
	vec_cons = |item, list| List.append(list, item)

	Linked(a) : List(a)

	linked_empty : I64 -> Prelude.Linked(_a)
	linked_empty = |_size| []

	linked_push : Prelude.Linked(a), a -> Prelude.Linked(a)
	linked_push = |list, item| List.append(list, item)

	linked_to_list : Prelude.Linked(a) -> List(a)
	linked_to_list = |list| list

	## NaN, or a Real outside the Integers, gives the lowest Integer.
	real_to_int : F64 -> I64
	real_to_int = |x| if F64.abs(x) < 9223372036854775808.0 F64.to_i64_wrap(x) else I64.lowest

	## A Real's place among all Reals: neighbours differ by one, and both zeros are 0.
	ordinal : F64 -> I64
	ordinal = |x| {
		bits = U64.to_i64_wrap(F64.to_bits(x))
		if bits < 0 I64.lowest - bits else bits
	}

	ordinal32 : F32 -> I64
	ordinal32 = |x| {
		bits = U32.to_i64(F32.to_bits(x))
		if bits >= 0x80000000 0x80000000 - bits else bits
	}

	approx_eq : F64, F64 -> Bool
	approx_eq = |x, y| I64.abs_diff(ordinal(x), ordinal(y)) <= 4

	approx_eq32 : F32, F32 -> Bool
	approx_eq32 = |x, y| I64.abs_diff(ordinal32(x), ordinal32(y)) <= 4

	sat_f64 : F64 -> F64
	sat_f64 = |x| if F64.is_nan(x) 0.0 else F64.max(F64.lowest, F64.min(F64.highest, x))

	sat_f32 : F32 -> F32
	sat_f32 = |x| if F32.is_nan(x) 0.0 else F32.max(F32.lowest, F32.min(F32.highest, x))

	trap_f64 : F64 -> F64
	trap_f64 = |x| if F64.is_finite(x) x else crash("a trapping Real is not finite")

	trap_f32 : F32 -> F32
	trap_f32 = |x| if F32.is_finite(x) x else crash("a trapping Real is not finite")

	## Up to 15 decimals, cut off rather than rounded; from 2^63, 15 rounded digits and an exponent.
	real_to_str : F64 -> Str
	real_to_str = |x| {
		sign = if F64.to_bits(x) >= 0x8000000000000000 "-" else ""
		size = F64.abs(x)
		if F64.is_nan(x) {
			"nan"
		} else if F64.is_infinite(x) {
			"${sign}inf"
		} else if size < 9223372036854775808.0 {
			"${sign}${plain_form(size)}"
		} else {
			"${sign}${exponent_form(size)}"
		}
	}
}

plain_form : F64 -> Str
plain_form = |size| {
	whole = F64.to_i64_wrap(size)
	var $fraction = size - I64.to_f64(whole)
	var $digits = 0.I64
	for _ in List.repeat({}, 15) {
		digit = F64.to_i64_wrap($fraction * 10.0)
		$fraction = $fraction * 10.0 - I64.to_f64(digit)
		$digits = $digits * 10 + digit
	}
	"${I64.to_str(whole)}.${decimals($digits, 15)}"
}

## Rounds the exact value, half to even.
exponent_form : F64 -> Str
exponent_form = |size| {
	digits = exact_digits(size)
	kept = List.fold(List.take_first(digits, 15), 0.I64, |number, digit| number * 10 + digit)
	next = List.get(digits, 15) ?? 0
	past_half = List.any(List.drop_first(digits, 16), |later| later != 0)
	rounded = if next > 5 or (next == 5 and (past_half or kept % 2 == 1)) kept + 1 else kept
	one = 100_000_000_000_000
	if rounded == 10 * one {
		"1.0e+${U64.to_str(List.len(digits))}"
	} else {
		"${I64.to_str(rounded // one)}.${decimals(rounded % one, 14)}e+${U64.to_str(List.len(digits) - 1)}"
	}
}

## The decimal digits of a Real of 2^53 or more, highest first.
exact_digits : F64 -> List(I64)
exact_digits = |size| {
	bits = U64.to_i64_wrap(F64.to_bits(size))
	var $digits = scaled([1], 0x10000000000000 + bits % 0x10000000000000)
	var $doublings = bits // 0x10000000000000 - 1075
	while $doublings > 0 {
		$digits = scaled($digits, I64.shl_wrap(1, I64.to_u8_wrap(I64.min($doublings, 50))))
		$doublings = $doublings - 50
	}
	List.rev($digits)
}

## Multiplies decimal digits, lowest first.
scaled : List(I64), I64 -> List(I64)
scaled = |digits, factor| {
	var $product = []
	var $carry = 0.I64
	while List.len($product) < List.len(digits) or $carry > 0 {
		sum = $carry + factor * (List.get(digits, List.len($product)) ?? 0)
		$product = List.append($product, sum % 10)
		$carry = sum // 10
	}
	$product
}

## `digits` as `places` decimals, without trailing zeros but never empty.
decimals : I64, U64 -> Str
decimals = |digits, places|
	if places > 1 and digits % 10 == 0 {
		decimals(digits // 10, places - 1)
	} else {
		shown = I64.to_str(digits)
		Str.concat(Str.repeat("0", places - Str.count_utf8_bytes(shown)), shown)
	}
