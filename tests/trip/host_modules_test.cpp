#include "ide/host_modules.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/format.h"
#include "ide/finding.h"
#include "trip/trip.h"

namespace codex::test {
namespace {

constexpr std::string_view kClock = R"(
  effect Clock where
    ticks : [Clock] Integer
    label : Integer, Text -> [Clock] Text

  stamp : Integer -> [Clock] Text
  stamp (start) = act
    later <- ticks
    label (later - start) "ms"
  end
)";
constexpr std::string_view kHandled = R"(
  opening : Text = with Clock stamp 2
    ticks (resume) = resume 5
    label (n) (suffix) (resume) = resume (show n & suffix)
)";
constexpr std::string_view kTicks = "ticks! : () => I64\nticks! = || 9\n";
constexpr std::string_view kLabel = "label! : I64, CceText => CceText\nlabel! = |n, _| CceText.show_int(n)\n";

std::string clock_module(std::string_view first, std::string_view second) {
  return fmt::format("import CceText\nClock :: [].{{\n{}{}}}\n", first, second);
}

std::string text_of(const Modules& modules, std::string_view file_name) {
  const auto found = std::find_if(modules.begin(), modules.end(),
                                  [&](const roc::Module& each) { return each.file_name == file_name; });
  return found != modules.end() ? found->text : "";
}

/// `name under the refusal: message`, a line for each.
std::string complaints(std::string_view definitions, std::string_view file_name, std::string module) {
  Source source(definitions);
  source.workspace.write(file_name, std::move(module));
  const ide::UnitView view = source.view();
  std::string lines;
  for (const roc::Refusal& refusal : ide::emit_with_host(view, view.program).refusals) {
    const Span span = ide::location_of(view.snapshot(), refusal.site).span;
    lines +=
        fmt::format("{}: {}\n", source.workspace.text().substr(span.begin, span.size()), refusal.message);
  }
  return lines;
}

std::string of_clock(std::string_view first, std::string_view second = kLabel) {
  return complaints(kClock, "Clock.roc", clock_module(first, second));
}

TEST_CASE("an effect that nothing handles gets a skeleton, which passes the check") {
  const std::string skeleton = text_of(Source(kClock).emitted(), "Clock.roc");
  CHECK(skeleton.find("label! : I64, CceText => CceText") != std::string::npos);
  CHECK(complaints(kClock, "Clock.roc", skeleton) == "");
}

TEST_CASE("the user's module takes the skeleton's place, with what it imports") {
  Source source(kClock);
  const std::string module = "import Ticker\n" + clock_module(kTicks, kLabel);
  source.workspace.write("Clock.roc", module);
  source.workspace.write("Ticker.roc", "Ticker :: [].{}\n");
  const Modules modules = ide::emit_with_host(source.view(), source.view().program).modules;
  CHECK(text_of(modules, "Clock.roc") == module);
  CHECK(text_of(modules, "Ticker.roc") == "Ticker :: [].{}\n");
}

TEST_CASE("each operation is checked for its name, arity and type, on the effect's declaration") {
  CHECK(of_clock(kTicks) == "");
  CHECK(of_clock("Count : I64\nticks! : () => Count\nticks! = || {\nvar $n = 0\n$n\n}\n") == "");
  CHECK(of_clock("") == "ticks: Clock.roc does not define `ticks! : () => I64`\n");
  CHECK(of_clock("ticks! = |start| start\n") ==
        "ticks: `ticks!`, on line 3 of Clock.roc, takes 1 argument, but must be `() => I64`\n");
  CHECK(of_clock(kTicks, "label! : I64, Str => CceText\nlabel! = |_, _| \"\"\n") ==
        "label: `label!`, on line 5 of Clock.roc, is `I64, Str => CceText`, but must be `I64, CceText => "
        "CceText`\n");
  CHECK(complaints(kClock, "Clock.roc", clock_module(kLabel, "") + std::string(kTicks)).find("is private") !=
        std::string::npos);
  CHECK(of_clock("ticks! = ||\n", "").starts_with("Clock: Clock.roc:4:1: error: expected an expression"));
}

TEST_CASE("a Machine of the user's needs each door that the unit uses, and no other") {
  const std::string unit = "  opening : [Device.Port] Integer = port-in-byte 96\n";
  const auto machine = [&](std::string_view old_text, std::string_view replacement) {
    const Modules ours = {{"Machine.roc", std::string(find_embedded("roc/runtime/Machine.roc")->text)}};
    return complaints(unit, "Machine.roc", edited(ours, old_text, replacement)[0].text);
  };
  CHECK(machine("port_in_16! =", "other! =") == "");
  CHECK(machine("port_in_byte! =", "other! =")
            .starts_with("port-in-byte: Machine.roc does not define `port_in_byte! : "));
  CHECK(machine("port_in_byte! : ", "port_in_byte! : I64, ").find("takes 3 arguments") != std::string::npos);
  CHECK(machine("halt! =", "other! =").starts_with("opening: Machine.roc does not define `halt!"));
}

TEST_CASE("the doors of the scheduler are asked of the user's Machine at the opening") {
  const Modules ours = {{"Machine.roc", std::string(find_embedded("roc/runtime/Machine.roc")->text)}};
  const std::string unit =
      "  opening : [Concurrent] Integer = act\n    child <- process-spawn (\\n -> 1)\n    process-wait "
      "child\n  end\n";
  CHECK(complaints(unit, "Machine.roc", ours[0].text) == "");
  CHECK(complaints(unit, "Machine.roc", edited(ours, "\tstore! =", "\tother! =")[0].text)
            .starts_with("opening: Machine.roc does not define `store!"));
}

TEST_CASE("a handler that a module replaces can be left out, so that both can run") {
  Source source(std::string(kClock) + std::string(kHandled));
  CHECK(!ide::without_replaced_handlers(source.view()));
  source.workspace.write("Clock.roc", clock_module(kTicks, kLabel));
  const ide::UnitView view = source.view();
  CHECK(output_of(codex_of(ide::emit_with_host(view, view.program).modules)) == "3ms\n");

  const std::optional<ide::Unhandled> unhandled = ide::without_replaced_handlers(view);
  REQUIRE(unhandled);
  CHECK(unhandled->file_names == "Clock.roc");
  CHECK(output_of(codex_of(ide::emit_with_host(view, unhandled->program).modules)) == "7\n");
}

}  // namespace
}  // namespace codex::test
