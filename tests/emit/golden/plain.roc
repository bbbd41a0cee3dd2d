# file: main.roc
import CceText
import Console
import Stock

grade : I64 -> CceText
grade = |score|
	if score > 90 {
		"high"
	} else if score > 50 {
		"middle"
	} else {
		"low"
	}

sum_from : List(I64), I64, I64 -> I64
sum_from = |xs, i, total|
	if i == U64.to_i64_wrap(List.len(xs)) {
		total
	} else {
		next = total + (List.get(xs, I64.to_u64_wrap(i)) ?? crash("list-at: index out of range"))
		sum_from(xs, i + 1, next)
	}

add : I64, I64 -> I64
add = |a, b| a + b

twice : (a -> a), a -> a
twice = |f, x| f(f(x))

## The list has one holder, so the write needs no store.
bump : List(I64) -> List(I64)
bump = |xs| {
	written = List.set(xs, I64.to_u64_wrap(0), 1) ?? crash("list-set-at: index out of range")
	written
}

opening! : () => {}
opening! = || {
	Console.line!(CceText.printed(Stock.describe(Return(Stock.restock(
		Stock.Item.{ name: "tea", count: 1, price: 2.5 },
		5,
	)))))
	Console.line!(CceText.printed(grade(twice(|arg| add(10, arg), sum_from(bump([0, 40]), 0, 0)))))
}

main! = |_args| {
	opening!()
	Ok({})
}
# file: Stock.roc
import CceText
import Prelude

Stock :: [].{
	## What the shop holds of one thing.
	Item := { name : CceText, count : I64, price : F64 }.{
		is_eq : _
	}

	Order : [Buy(CceText, I64), Return(Stock.Item), Browse]

	## Prose may hold ${anything}, "quotes" and a \ backslash.
	## It stays a comment, line by line.
	restock : Stock.Item, I64 -> Stock.Item
	restock = |item, more| Stock.Item.{
		name: item.name,
		count: Prelude.clamped(item.count + more, 0, 999),
		price: item.price,
	}

	describe : Stock.Order -> CceText
	describe = |order| match order {
		Buy(name, 1) => CceText.concat("one ", name)
		Buy(name, count) if count > 100 => CceText.concat_list(["a crate of ", name, ", \"\${bulk}\""])
		Return(item) => item.name
		_ => "nothing"
	}
}
