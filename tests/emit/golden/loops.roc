# file: Loops.roc
Loops :: [].{
	IsEvenTurn : [IsEvenNext(I64), IsOddNext(I64), IsEvenDone(Bool)]

	upto : I64, I64 -> List(I64)
	upto = |i, n| upto_acc([], i, n)

	upto_acc : List(I64), I64, I64 -> List(I64)
	upto_acc = |acc, i, n| if i > n { acc } else { upto_acc(List.concat(acc, [i]), i + 1, n) }

	scan : I64, I64 -> I64
	scan = |i, sum| if i == 0 { sum } else { scan(i - 1, sum + i) }

	scan_next : I64, I64 -> I64
	scan_next = |i, sum| scan(i - 1, sum + i)

	is_even : I64 -> Bool
	is_even = |n| is_even_turns(IsEvenNext(n))

	is_even_turn : I64 -> Loops.IsEvenTurn
	is_even_turn = |n| if n == 0 { IsEvenDone(True) } else { IsOddNext(n - 1) }

	is_even_turns : Loops.IsEvenTurn -> Bool
	is_even_turns = |turn| match turn {
		IsEvenNext(n) => is_even_turns(is_even_turn(n))
		IsOddNext(n) => is_even_turns(is_odd_turn(n))
		IsEvenDone(result) => result
	}

	is_odd : I64 -> Bool
	is_odd = |n| is_even_turns(IsOddNext(n))

	is_odd_turn : I64 -> Loops.IsEvenTurn
	is_odd_turn = |n| if n == 0 { IsEvenDone(False) } else { IsEvenNext(n - 1) }
}
