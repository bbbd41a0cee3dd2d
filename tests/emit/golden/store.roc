# file: main.roc
import CceText
import Console

Counter := { hits : I64 }.{
	is_eq : _
}

Store := { counter : List(Counter) }.{
	is_eq : _
}

empty_store : Store
empty_store = Store.{ counter: [] }

new_counter : Store, Counter -> (Store, I64)
new_counter = |store, contents| {
	objects = store.counter
	emptied = { ..store, counter: [] }
	index = U64.to_i64_wrap(List.len(objects))
	({ ..emptied, counter: List.append(objects, contents) }, index)
}

get_counter : Store, I64 -> Counter
get_counter = |store, index| List.get(store.counter, I64.to_u64_wrap(index)) ?? crash("list-at: index out of range")

put_counter : Store, I64, Counter -> (Store, I64)
put_counter = |store, index, contents| {
	objects = store.counter
	emptied = { ..store, counter: [] }
	(
		{
			..emptied,
			counter: List.set(objects, I64.to_u64_wrap(index), contents) ?? crash("list-set-at: index out of range"),
		},
		index,
	)
}

hit : Store, I64 -> (Store, I64)
hit = |store, counter| {
	tmp__1 = get_counter(store, counter).hits + 1
	(store_1, _written) = put_counter(store, counter, { ..get_counter(store, counter), hits: tmp__1 })
	(store_1, 0)
}

double : I64 -> I64
double = |n| n * 2

opening : () -> I64
opening = || {
	store = empty_store
	(store_1, counter) = new_counter(store, Counter.{ hits: 0 })
	(store_2, _done) = hit(store_1, counter)
	double(get_counter(store_2, counter).hits)
}

main! = |_args| {
	result = opening()
	Console.line!(CceText.printed(CceText.show_int(result)))
	Ok({})
}
