# file: main.roc
import CceText
import Console
import Mem

plot! : Mem.Mem, I64, I64 => (Mem.Mem, I64)
plot! = |mem, canvas, x| {
	(mem1, mem__1) = Mem.load!(mem, canvas, 0, 4)
	(mem2, mem__2) = Mem.load!(mem1, canvas, x, 1)
	Mem.store!(mem2, canvas, x * 4, mem__1 + mem__2, 4)
}

fill_row! : Mem.Mem, I64, I64 => (Mem.Mem, I64)
fill_row! = |mem, canvas, x|
	if x == 0 {
		(mem, 0)
	} else {
		(mem1, _drawn) = plot!(mem, canvas, x)
		fill_row!(mem1, canvas, x - 1)
	}

## The right side runs only if the left holds.
is_lit! : Mem.Mem, I64, I64 => (Mem.Mem, Bool)
is_lit! = |mem, canvas, x|
	if x < 8 {
		(mem1, mem__1) = Mem.load!(mem, canvas, x * 4, 4)
		(mem1, mem__1 > 0)
	} else {
		(mem, False)
	}

opening! : Mem.Mem => (Mem.Mem, Bool)
opening! = |mem| {
	(mem1, canvas) = Mem.alloc(mem, 32)
	(mem2, _drawn) = fill_row!(mem1, canvas, 7)
	is_lit!(mem2, canvas, 1)
}

main! = |args| {
	(_mem, result) = opening!(Mem.new(U64.to_i64_wrap(List.len(args))))
	Console.line!(CceText.printed(CceText.show_bool(result)))
	Ok({})
}
