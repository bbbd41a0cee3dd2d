# file: main.roc
import CceText
import Console

Tree := [Leaf, Node(Tree, I64)].{
	is_eq : _
}

height : Tree -> I64
height = |tree| match tree {
	Leaf => 0
	Node(rest, _n) => 1 + height(rest)
}

## A subject that is built on the spot has a bare tag, which Roc's compiler needs.
grown : I64 -> I64
grown = |n| match Node(Tree.Node(Tree.Leaf, 1), n) {
	Node(Leaf, _) => 0
	Node(_, 5) => 5
	whole => height(whole)
}

opening : () -> I64
opening = || grown(2)

main! = |_args| {
	result = opening()
	Console.line!(CceText.printed(CceText.show_int(result)))
	Ok({})
}
