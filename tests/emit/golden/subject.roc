# file: main.roc
import CceText
import Console
import Prelude

Tree := [Leaf, Node(Tree, I64)].{
	is_eq : _
}

## A structural union's tag is bound first, so that the other tags' fields have types.
Shape : [Dot, Circle(I64)]

# Roc's compiler can crash on a recursive type unless it meets it here first.
recursive__types : List(Tree)
recursive__types = []

height : Tree -> I64
height = |tree| match tree {
	Leaf => 0
	Node(rest, _n) => 1 + height(rest)
}

## A value of a recursive type is built on the spot, so the module names that type first.
grown : I64 -> I64
grown = |n| match Tree.Node(Tree.Node(Tree.Leaf, 1), n) {
	Node(Leaf, _) => 0
	Node(_, 5) => 5
	whole => height(whole)
}

is_leaf : I64 -> Bool
is_leaf = |n| Tree.Leaf == Tree.Node(Tree.Leaf, n)

is_small : I64 -> Bool
is_small = |n| {
	tmp__1 : Shape
	tmp__1 = Dot
	match Prelude.at_run_time(tmp__1, |known| known) {
		Circle(r) if r < r => True
		_ => n < 9
	}
}

opening : () -> I64
opening = || if Prelude.at_run_time(is_leaf(1) and is_small(1), |known| known) { 0 } else { grown(2) }

main! = |_args| {
	result = opening()
	Console.line!(CceText.printed(CceText.show_int(result)))
	_ = recursive__types
	Ok({})
}
