# Written by codex-lsp emit, which overwrites this file unless you edit it. a97df5d0
import CceText
import Console
import Mem
import Prelude

## Writes one pixel.
plot! : Mem.Mem, I64, I64, I64 => (Mem.Mem, I64)
plot! = |mem, row, x, shade| Mem.store!(mem, row, x * 4, shade, 4)

shade_at : I64 -> I64
shade_at = |x| Prelude.int_mod(x * 37, 256)

## Shades the row from right to left.
fill_row! : Mem.Mem, I64, I64 => (Mem.Mem, I64)
fill_row! = |mem, row, width|
	if width == 0 {
		(mem, row)
	} else {
		(mem1, _done) = plot!(mem, row, width - 1, shade_at(width - 1))
		fill_row!(mem1, row, width - 1)
	}

opening! : Mem.Mem => (Mem.Mem, {})
opening! = |mem| {
	(mem1, mem__1) = Mem.alloc(mem, 32)
	(mem2, row) = fill_row!(mem1, mem__1, 8)
	(mem3, mem__2) = Mem.load!(mem2, row, 12, 4)
	(mem3, Console.line!(CceText.printed(CceText.concat("pixel 3 is ", CceText.show_int(mem__2)))))
}

main! = |args| {
	(_mem, _result) = opening!(Mem.new(U64.to_i64_wrap(List.len(args))))
	Ok({})
}
