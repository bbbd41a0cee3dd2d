## Lists that see the writes to their tails, as Codex's do. Each is a stretch of a buffer, and is named by its index.
Views :: [].{
	## The buffers, and for each list its buffer, its start there and its length.
	Views(a) : (List(List(a)), List((I64, I64, I64)))

	get : Views.Views(a), I64 -> List(a)
	get = |(buffers, places), list| {
		(buffer, start, length) = entry(places, list)
		List.sublist(entry(buffers, buffer), { start: I64.to_u64_wrap(start), len: I64.to_u64_wrap(length) })
	}

	new : Views.Views(a), List(a) -> (Views.Views(a), I64)
	new = |(buffers, places), contents| {
		list = count(places)
		place = (count(buffers), 0, count(contents))
		((List.append(buffers, contents), List.append(places, place)), list)
	}

	tail : Views.Views(a), I64 -> (Views.Views(a), I64)
	tail = |(buffers, places), whole| {
		(buffer, start, length) = entry(places, whole)
		skipped = I64.min(length, 1)
		list = count(places)
		((buffers, List.append(places, (buffer, start + skipped, length - skipped))), list)
	}

	set : Views.Views(a), I64, I64, a -> (Views.Views(a), I64)
	set = |(buffers, places), list, at, element| {
		(buffer, start, length) = entry(places, list)
		if at < 0 or at >= length {
			crash("list-set-at: index out of range")
		}
		# Taken out, the buffer has one holder, and Roc writes it in place.
		contents = entry(buffers, buffer)
		others = replaced(buffers, buffer, [])
		((replaced(others, buffer, replaced(contents, start + at, element)), places), list)
	}

	## The list leaves its tails, for a buffer of its own.
	insert : Views.Views(a), I64, I64, a -> (Views.Views(a), I64)
	insert = |(buffers, places), list, at, element| {
		contents = List.insert(get((buffers, places), list), I64.to_u64_wrap(at), element) ?? crash("list-insert-at: index out of range")
		place = (count(buffers), 0, count(contents))
		((List.append(buffers, contents), replaced(places, list, place)), list)
	}

	## It stays in its buffer if it ends where that does.
	push : Views.Views(a), I64, a -> (Views.Views(a), I64)
	push = |(buffers, places), list, element| {
		(buffer, start, length) = entry(places, list)
		if start + length < count(entry(buffers, buffer)) {
			insert((buffers, places), list, length, element)
		} else {
			contents = entry(buffers, buffer)
			others = replaced(buffers, buffer, [])
			((replaced(others, buffer, List.append(contents, element)), replaced(places, list, (buffer, start, length + 1))), list)
		}
	}
}

count : List(a) -> I64
count = |items| U64.to_i64_wrap(List.len(items))

entry : List(a), I64 -> a
entry = |items, at| List.get(items, I64.to_u64_wrap(at)) ?? crash("Views: no such list")

replaced : List(a), I64, a -> List(a)
replaced = |items, at, item| List.set(items, I64.to_u64_wrap(at), item) ?? crash("Views: no such list")
