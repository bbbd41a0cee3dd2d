# file: main.roc
import CceText
import Console
import Prelude

Tree := [Leaf, Node(Tree, I64)].{
	is_eq : _
}

## A structural union's tag is named first, so that the other tags' fields have types.
Shape : [Dot, Circle(I64)]

height : Tree -> I64
height = |tree| match tree {
	Leaf => 0
	Node(rest, _n) => 1 + height(rest)
}

## A subject that is built on the spot has a bare tag, which Roc's compiler needs.
grown : I64 -> I64
grown = |n| match Node(Node(Leaf, 1.I64), n) {
	Node(Leaf, _) => 0
	Node(_, 5) => 5
	whole => height(whole)
}

## Two values that are built to be compared have bare tags, for the same reason.
is_leaf : I64 -> Bool
is_leaf = |n| Leaf == Node(Leaf, n)

is_small : I64 -> Bool
is_small = |n| {
	subject : Shape
	subject = Dot
	match Prelude.at_run_time(subject, |known| known) {
		Circle(r) if r < r => True
		_ => n < 9
	}
}

opening : () -> I64
opening = || if Prelude.at_run_time(is_leaf(1) and is_small(1), |known| known) { 0 } else { grown(2) }

main! = |_args| {
	result = opening()
	Console.line!(CceText.printed(CceText.show_int(result)))
	Ok({})
}
