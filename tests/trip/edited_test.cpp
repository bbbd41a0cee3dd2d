// Roc that a person has changed or written.
#include <doctest/doctest.h>

#include <regex>

#include "trip/trip.h"

namespace codex::test {
namespace {

constexpr std::string_view kPainter = R"(
 The prose becomes a comment.

  plot : Integer, Integer -> Integer
  plot (base) (x) = poke-byte base x (peek-byte base x + x)

  opening : Integer =
    let base = alloc-bytes 8
    in plot base 3 + plot base 3 + peek-byte base 3
)";

constexpr std::string_view kSharer = R"(
  bump : List Integer -> Integer
  bump (xs) = list-length (list-set-at xs 0 (list-at xs 0 + 1))

  opening : Integer =
    let xs = [4]
    in let size = bump xs
    in size * 10 + list-at xs 0
)";

Modules with_all(Modules modules, const std::string& pattern, const std::string& replacement) {
  for (roc::Module& module : modules)
    module.text = std::regex_replace(module.text, std::regex(pattern), replacement);
  return modules;
}

/// A runtime module that is not there is taken to be ours.
Modules without_runtime(Modules modules) {
  std::erase_if(modules, [](const roc::Module& module) {
    return module.file_name != "main.roc" && module.file_name != "Store.roc";
  });
  return modules;
}

TEST_CASE("comments and layout change nothing") {
  const Modules modules = Source(kPainter).emitted();
  const std::string codex = codex_of(modules);
  CHECK(output_of(codex) == "6\n");
  CHECK(codex_of(with_all(modules, "##.*", "")) == codex);
  CHECK(codex_of(with_all(modules, "\n", " # a remark\r\n\r\n")) == codex);
  CHECK(codex_of(with_all(modules, "\t", "  ")) == codex);
  CHECK(codex_of(with_all(without_runtime(modules), ", ", ",\n")) == codex);
  CHECK(codex_of(edited(modules, "import", "\xEF\xBB\xBFimport")) == codex);
}

TEST_CASE("renamed functions, states and temporaries mean the same") {
  Modules modules = without_runtime(Source(kPainter).emitted());
  modules = with_all(with_all(with_all(modules, "mem__", "seen"), "\\bmem", "world"), "plot", "peek_byte");
  const std::string codex = codex_of(with_all(modules, "base", "when"));
  CHECK(codex.find("world") == std::string::npos);
  CHECK(output_of(codex) == "6\n");
}

TEST_CASE("a function added by hand comes back") {
  const Modules modules = edited(Source(kPainter).emitted(), "main! =", R"(
swap_bytes! : Mem.Mem, I64 => (Mem.Mem, Bool)
swap_bytes! = |before, at| {
	(read, low) = Mem.load!(before, at, 0, 1)
	if low == 0 {
		(read, False)
	} else {
		(after, _) = Mem.store!(read, at, 1, low, 1)
		(after, True)
	}
}
main! =)");
  CHECK_MESSAGE(codex_of(modules).find(R"(
  swap-bytes : Integer -> Boolean
  swap-bytes (at) =
    let low = peek-byte at 0
    in if low == 0 then False
    else
      let unused = poke-byte at 1 low
      in True
)") != std::string::npos,
                codex_of(modules));
}

TEST_CASE("a Roc value that is still needed is copied before Codex writes it") {
  const std::string lists = R"(
first : List(I64) -> I64
first = |xs| List.get(xs, 0) ?? crash("empty")
zeroed : List(I64) -> List(I64)
zeroed = |xs| List.set(xs, 0, 0) ?? crash("empty")
Box2 := { items : List(I64), size : I64 }
Held : [Full(List(I64)), Empty]
)";
  const auto result = [&](const std::string& body) {
    return output_of(codex_of(app(lists + "f : List(I64) -> I64\nf = |xs| " + body, "f([7])")));
  };
  CHECK(result("first(zeroed(xs)) + first(xs)") == "7\n");
  CHECK(result("{\nys = List.append(xs, 1)\nU64.to_i64_wrap(List.len(xs)) + first(ys)\n}") == "8\n");
  CHECK(
      result("{\nold = Box2.{ items: xs, size: 1 }\nnew = { ..old, size: 2 }\nold.size * 10 + new.size\n}") ==
      "12\n");
  CHECK(result("{\nbox = Box2.{ items: xs, size: 1 }\nfirst(zeroed(box.items)) + first(box.items)\n}") ==
        "7\n");
  CHECK(result("{\nlook = |n| first(xs) + n\nlook(first(zeroed(xs)))\n}") == "7\n");
  CHECK(result("{\nall = [xs, xs]\nfirst(zeroed(List.get(all, 0) ?? crash(\"\"))) + first(List.get(all, 1) "
               "?? crash(\"\"))\n}") == "7\n");
  CHECK(result("match Full(xs) {\nFull(ys) => first(zeroed(ys)) + first(xs)\nEmpty => 0\n}") == "7\n");
  CHECK(result("{\nheld = Full(xs)\none = match held {\nFull(ys) => first(zeroed(ys))\nEmpty => 0\n}\n"
               "match held {\nFull(zs) => one + first(zs)\nEmpty => 0\n}\n}") == "7\n");
}

TEST_CASE("a list with one holder is written in place, also after a constructor has held it") {
  const std::string codex = codex_of(app(R"(
Turn : [Next(List(I64), I64), Done(List(I64))]
turns : Turn -> List(I64)
turns = |turn| match turn {
	Next(xs, at) => turns(if at < 2 { Next(List.append(xs, at), at + 1) } else { Done(xs) })
	Done(xs) => xs
})",
                                         "U64.to_i64_wrap(List.len(turns(Next([], 0))))"));
  CHECK_MESSAGE(codex.find("list-push xs at") != std::string::npos, codex);
  CHECK(output_of(codex) == "2\n");
}

TEST_CASE("a store is known by what it does, and stays as data where objects would differ") {
  const Modules modules = without_runtime(Source(kSharer).emitted());
  const std::string in_place = codex_of(modules);
  CHECK(output_of(in_place) == "15\n");
  CHECK(codex_of(with_all(with_all(modules, "emptied", "rest"), "_list_integer", "_row")) == in_place);

  CHECK(output_of(codex_of(with_all(modules, "\\(at\\), element\\)", "(at), element + 1)"))) == "16\n");
  // The store from before the write, and the index as a number.
  CHECK(output_of(codex_of(with_all(modules, "store_2, xs", "store_1, xs"))) == "14\n");
  CHECK(output_of(codex_of(edited(modules, "size * 10", "xs + 20"))) == "25\n");
}

TEST_CASE("`{}` comes back though Codex has no literal for it, and a heap mark of 0 is never given back") {
  const std::string codex =
      codex_of(app("f : {}, {} -> I64\nf = |_, _| 1\nimport Prelude", "f({}, Prelude.no_heap(0))"));
  CHECK(codex.find("f nothing nothing") != std::string::npos);
  CHECK(output_of(codex) == "1\n");
}

TEST_CASE("a crash keeps its message") {
  const std::string codex =
      codex_of(app("f : I64 -> I64\nf = |n| if n > 0 { n } else { crash(\"not positive\") }", "f(0)"));
  CHECK(output_of(codex).ends_with("not positive"));
}

}  // namespace
}  // namespace codex::test
