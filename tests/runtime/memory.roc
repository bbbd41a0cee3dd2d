import Check
import Mem

main! = |args| {
	blank = Mem.new(U64.to_i64_wrap(List.len(args)))
	mem = Mem.write(blank, 253, -2, 8)
	Check.same!("across leaves", List.map([1, 2, 4, 8], |width| Mem.read(mem, 253, width)), [254, 65534, 4294967294, -2])
	Check.same!("neighbours", [Mem.read(mem, 252, 1), Mem.read(mem, 260, 2)], [0, 255])
	Check.same!("narrow store", Mem.read(Mem.write(mem, 255, 0x123456, 2), 253, 8), -0xCBA90002)
	Check.same!("the old value stays", [Mem.read(blank, 253, 8), Mem.read(mem, 253, 8)], [0, -2])
	Check.same!("addresses wrap", [Mem.read(mem, 0x1000000FD, 1), Mem.read(mem, 0x800000FD, 1)], [254, 0])
	(written, next) = Mem.write_bytes!(mem, 1000, 2, [1, 258, -1])
	Check.same!("buffer", (next, Mem.read_bytes!(written, 1000, 1, 5).1), (5, [0, 1, 2, 255, 0]))
	Check.same!("exchange", Mem.exchange!(mem, 253, 9).1, -2)
	(grown, first) = Mem.alloc(mem, 3)
	Check.same!("heap", [first, Mem.mark(grown).1, Mem.mark(Mem.release(grown, first).0).1], [6291456, 6291459, 6291456])
	Ok({})
}
