import Prelude

## Codex's vectors, a lane at a time. A mask is a vector of Bool.
Vector :: [].{
	Of2(lane) : List(lane)
	Of4(lane) : List(lane)
	Of8(lane) : List(lane)

	## How many such lanes fit in 128 bits.
	width : _lane -> I64
	width = |_lane| 2

	width32 : F32 -> I64
	width32 = |_lane| 4

	splat2 : a -> Vector.Of2(a)
	splat2 = |lane| List.repeat(lane, 2)

	splat4 : F32 -> Vector.Of4(F32)
	splat4 = |lane| List.repeat(lane, 4)

	splat8 : F32 -> Vector.Of8(F32)
	splat8 = |lane| List.repeat(lane, 8)

	splat4d : a -> Vector.Of4(a)
	splat4d = |lane| List.repeat(lane, 4)

	extract : List(a), I64 -> a
	extract = |lanes, index| List.get(lanes, I64.to_u64_wrap(index)) ?? crash("the vector has no such lane")

	add : List(a), List(a) -> List(a) where [a.plus : a, a -> a]
	add = |left, right| List.map2(left, right, |x, y| x + y)

	sub : List(a), List(a) -> List(a) where [a.minus : a, a -> a]
	sub = |left, right| List.map2(left, right, |x, y| x - y)

	mul : List(a), List(a) -> List(a) where [a.times : a, a -> a]
	mul = |left, right| List.map2(left, right, |x, y| x * y)

	div : List(a), List(a) -> List(a) where [a.div_by : a, a -> a]
	div = |left, right| List.map2(left, right, |x, y| x / y)

	int_add : List(I64), List(I64) -> List(I64)
	int_add = |left, right| List.map2(left, right, I64.plus_wrap)

	int_sub : List(I64), List(I64) -> List(I64)
	int_sub = |left, right| List.map2(left, right, I64.minus_wrap)

	int_mul : List(I64), List(I64) -> List(I64)
	int_mul = |left, right| List.map2(left, right, I64.times_wrap)

	int_div : List(I64), List(I64) -> List(I64)
	int_div = |left, right| List.map2(left, right, I64.div_trunc_by)

	eq : List(a), List(a) -> List(Bool) where [a.is_eq : a, a -> Bool]
	eq = |left, right| List.map2(left, right, |x, y| x == y)

	ne : List(a), List(a) -> List(Bool) where [a.is_eq : a, a -> Bool]
	ne = |left, right| List.map2(left, right, |x, y| x != y)

	lt : List(a), List(a) -> List(Bool) where [a.is_lt : a, a -> Bool]
	lt = |left, right| List.map2(left, right, |x, y| x < y)

	gt : List(a), List(a) -> List(Bool) where [a.is_gt : a, a -> Bool]
	gt = |left, right| List.map2(left, right, |x, y| x > y)

	lte : List(a), List(a) -> List(Bool) where [a.is_lte : a, a -> Bool]
	lte = |left, right| List.map2(left, right, |x, y| x <= y)

	gte : List(a), List(a) -> List(Bool) where [a.is_gte : a, a -> Bool]
	gte = |left, right| List.map2(left, right, |x, y| x >= y)

	approx_eq : List(F64), List(F64) -> List(Bool)
	approx_eq = |left, right| List.map2(left, right, Prelude.approx_eq)

	approx_exact : List(F64), List(F64) -> List(Bool)
	approx_exact = |left, right| List.map2(left, right, |x, y| Prelude.ordinal(x) == Prelude.ordinal(y))

	approx_eq32 : List(F32), List(F32) -> List(Bool)
	approx_eq32 = |left, right| List.map2(left, right, Prelude.approx_eq32)

	approx_exact32 : List(F32), List(F32) -> List(Bool)
	approx_exact32 = |left, right| List.map2(left, right, |x, y| Prelude.ordinal32(x) == Prelude.ordinal32(y))

	reduce_add : List(a) -> a where [a.plus : a, a -> a]
	reduce_add = |lanes| List.fold(List.drop_first(lanes, 1), extract(lanes, 0), |sum, lane| sum + lane)

	select : List(Bool), List(a), List(a) -> List(a)
	select = |mask, yes, no| List.map3(mask, yes, no, |chosen, x, y| if chosen x else y)

	any : List(Bool) -> Bool
	any = |mask| count(mask) > 0

	all : List(Bool) -> Bool
	all = |mask| List.all(mask, |lane| lane)

	none : List(Bool) -> Bool
	none = |mask| count(mask) == 0

	count : List(Bool) -> I64
	count = |mask| U64.to_i64_wrap(List.count_if(mask, |lane| lane))
}
