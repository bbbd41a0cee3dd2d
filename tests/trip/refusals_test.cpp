#include <doctest/doctest.h>

#include "base/format.h"
#include "base/size_limits.h"
#include "trip/trip.h"

namespace codex::test {
namespace {

/// The fault starts with `start`, after the file's name.
void check_fault(std::string_view items, const std::string& start) {
  const std::string fault = fault_of(app(items));
  CHECK_MESSAGE(fault.starts_with("main.roc:" + start), fault);
}

/// The body starts on line 3.
void check_threaded(const std::string& body, const std::string& start) {
  check_fault("f! : Mem.Mem => (Mem.Mem, I64)\nf! = |mem| {\n" + body + "\n}\nimport Mem", start);
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST_CASE("a state that is reused, dropped or stored is refused where that happens") {
  const std::string load = "(mem1, a) = Mem.load!(mem, 0, 0, 1)\n";
  check_threaded(load + "(mem2, b) = Mem.load!(mem, 0, 0, 1)\n(mem2, a + b)",
                 "4:23: refused: `mem` is reused");
  check_threaded(load + "(mem, a)", "4:2: refused: `mem` is reused");
  check_threaded(load + "if a > 0 { (mem1, a) } else { (mem, 0) }", "4:32: refused: `mem` is reused");
  check_threaded("(_, a) = Mem.load!(mem, 0, 0, 1)\n(mem, a)", "3:2: refused: this Mem is dropped");
  check_threaded("_ = Mem.store!(mem, 0, 0, 1, 1)\n(mem, 0)", "3:5: refused: this Mem is dropped");
  check_threaded("_all = [mem]\n(mem, 0)", "3:9: refused: `mem` is stored");
  check_threaded("_later = |n| (n + 1.I64, mem)\n(mem, 0)", "3:26: refused: `mem` is stored, captured");
  check_fault("Saved := { mem : Mem.Mem }\nimport Mem", "1:1: refused: `Saved` stores or drops the Mem");
  check_fault("f : Mem.Mem -> I64\nf = |_mem| 0\nimport Mem", "1:1: refused: `f` stores or drops the Mem");
  check_fault("import Mem\nimport Device", "2:1: refused: a Codex unit has one state");
}

TEST_CASE("Roc that could mean two things is refused with both") {
  check_fault("Byte : { value : I64 }\nWide : { value : I64 }\nf : I64 -> I64\nf = |n| { value: n }.value",
              "4:9: refused: this record could be a `main.Byte` or a `main.Wide`");
  check_fault("Door : [Open, Shut]\nFile : [Open, Gone]\nf : I64 -> Bool\nf = |_| Open == Open",
              "4:9: refused: `Open` could be a `main.Door` or a `main.File`");
  check_fault("f : I64 -> Bool\nf = |_| 1 / 2 == 0", "2:9: refused: `1` could be an Integer or a Real");
  check_fault("f : I64 -> Bool\nf = |_| 0.1 + 0.2 == 0.3", "2:9: refused: `0.1` could be a Dec or a Real");
  CHECK(output_of(codex_of(app("", "if -1.1 >= 2 { 1 } else { 0 }"))) == "0\n");
  CHECK(output_of(codex_of(app("first : a, b -> a\nfirst = |x, _| x", "first(3, 4 - 1)"))) == "3\n");
}

TEST_CASE("Roc outside the subset is refused by its construct") {
  const auto in_body = [](const std::string& body, const std::string& start) {
    check_fault("f : List(I64) -> I64\nf = |xs| " + body, start);
  };
  in_body("{\nfor x in xs { {} }\n0\n}", "3:1: refused: `for` has no Codex form");
  in_body("{\nvar $n = 0\n$n\n}", "3:1: refused: `var` has no Codex form");
  in_body("xs.len()", "2:13: refused: the method call `.len(…)`");
  in_body("List.sum(xs)", "2:10: refused: `List.sum`");
  in_body("CceText.len(\"${xs}\")", "2:22: refused: string interpolation");
  in_body("match xs {\n[.., last] => last\n_ => 0\n}", "3:2: refused: a pattern that matches the end");
  check_fault("f : Str -> I64\nf = |_| 0", "1:5: refused: the type `Str`");
  check_fault("f = |n| n", "1:1: refused: `f` has no annotation");
  check_fault("app [main!] { pf: platform \"p\" }\nf : { a : I64 } -> I64\nf = |_| 0",
              "1:1: refused: the `app` header");
  check_fault("import ../Shared/Hello", "1:1: refused: the import of `../Shared/Hello`");
  check_fault("expect 1 == 1", "1:1: refused: `expect`");
  CHECK(read_folder({{"Host.roc", "Host := [].{\n\tline! : I64 => {}\n}\n"}}, "Host.roc").fault->text() ==
        "Host.roc:2:2: refused: `line!`, which the platform defines, has no Codex form");
}

TEST_CASE("a changed runtime module is refused") {
  Modules modules = app("");
  modules.push_back({"Console.roc", "Console :: [].{\n\tline! : Str => {}\n\tline! = |_| {}\n}\n"});
  CHECK(fault_of(modules).starts_with("Console.roc:1:1: refused: this is not the runtime's `Console`"));
}

TEST_CASE("broken Roc gets an error that names the cause") {
  check_fault("f : I64\nf = (1 + ]", "2:10: error: this `]` closes no `[`");
  check_fault("f : I64\nf = g", "2:5: error: `g` is not defined");
  Modules modules = app("f : Shapes.Gone -> I64\nf = |_| 0\nimport Shapes");
  modules.push_back({"Shapes.roc", "Shapes :: []"});
  CHECK(fault_of(modules) == "main.roc:1:5: error: the type `Shapes.Gone` is not declared");
  check_fault("import Missing", "1:1: error: there is no file `Missing.roc`");
  check_fault("# \xFF", "1:1: error: the file ");
}

TEST_CASE("every prefix of an emitted module gets an error") {
  const Modules whole = Source(R"(
  Shape =
   | Dot
   | Circle (Real)

  Point = record { across : Integer, label : Text }

  sizes : List Shape -> List Integer
  sizes (shapes) = for shape in shapes -> when shape
   is Dot -> peek-byte 4096 0
   is Circle (r) -> real-to-int (r * 2.5)

  opening : Integer = list-at (sizes [Dot]) 0 + (Point { across = -1, label = "a \"b\"" }).across
)")
                            .emitted();
  size_t modules_cut = 0;
  for (size_t index = 0; index < whole.size(); ++index) {
    if (whole[index].file_name != "main.roc" && whole[index].file_name != "ListUtils.roc") continue;
    ++modules_cut;
    Modules modules = whole;
    for (size_t size = whole[index].text.rfind('}') + 1; size-- > 0;) {
      modules[index].text.resize(size);
      const roc::ReadBack back = read_folder(modules);
      REQUIRE_MESSAGE((back.fault && back.fault->is_error), modules[index].text, fault_of(modules));
    }
  }
  CHECK(modules_cut == 2);
}

TEST_CASE("depth is bounded") {
  constexpr size_t kDeep = 3 * kMaxNesting;
  const auto fault = [](const std::string& body) { return fault_of(app("f : I64 -> I64\nf = |n| " + body)); };
  for (const std::string& body :
       {repeated("(", kDeep) + "n" + repeated(")", kDeep), "n" + repeated(" + n", kDeep),
        repeated("!", kDeep) + "n", repeated("|n| ", kDeep) + "n",
        repeated("if n > 0 { 1 } else ", kDeep) + "n", "n" + repeated(".a", kDeep)}) {
    CHECK(fault(body).ends_with("nested too deeply to read"));
  }
  CHECK(fault(repeated("(", kDeep)).find("error") != std::string::npos);
  CHECK(fault("n" + repeated(" + n", kMaxNesting - 20)) == "");

  std::string doubling = "T0 : I64\n";
  for (int at = 1; at <= 60; ++at) doubling += fmt::format("T{0} : (T{1}, T{1})\n", at, at - 1);
  CHECK(fault_of(app(doubling + "f : T60 -> I64\nf = |_| 0")).ends_with("too large to read"));

  std::string aliases = "A0 : I64\n";
  for (size_t at = 1; at <= kDeep; ++at) aliases += fmt::format("A{} : List(A{})\n", at, at - 1);
  CHECK(fault_of(app(aliases + fmt::format("f : A{} -> I64\nf = |_| 0", kDeep))).find("refused") !=
        std::string::npos);

  std::string wraps = "{\nv0 = n\n";
  for (size_t at = 1; at <= kDeep; ++at) wraps += fmt::format("v{} = [v{}]\n", at, at - 1);
  CHECK(fault(wraps + "n\n}").ends_with("too large to read"));
}

}  // namespace
}  // namespace codex::test
