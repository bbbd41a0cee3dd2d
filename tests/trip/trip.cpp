#include "trip/trip.h"

#include <doctest/doctest.h>

#include "base/format.h"
#include "eval/run.h"

namespace codex::test {

Source::Source(std::string_view definitions)
    : workspace("Chapter: Test\n\nSection: Body\n" + std::string(definitions)) {
  REQUIRE(workspace.report() == "");
}

Modules Source::emitted() const {
  roc::EmittedUnit unit = roc::emit_unit(view().program);
  REQUIRE_MESSAGE(unit.refusals.empty(), unit.refusals[0].message);
  return std::move(unit.modules);
}

roc::ReadBack read_folder(const Modules& modules, const std::string& root) {
  return roc::read_back(root, roc::among(modules));
}

Modules app(std::string_view items, std::string_view shown) {
  return {{"main.roc", fmt::format("{}\nimport CceText\nimport Console\nmain! = |_args| {{\n"
                                   "\tConsole.line!(CceText.printed(CceText.show_int({})))\n\tOk({{}})\n}}\n",
                                   items, shown)}};
}

Modules edited(Modules modules, std::string_view old_text, std::string_view replacement) {
  std::string& text = modules[0].text;
  REQUIRE_MESSAGE(text.find(old_text) != std::string::npos, text);
  text.replace(text.find(old_text), old_text.size(), replacement);
  return modules;
}

std::string codex_of(const Modules& modules) {
  REQUIRE(fault_of(modules) == "");
  return read_folder(modules).codex;
}

std::string output_of(const std::string& codex) {
  const Workspace workspace(codex);
  REQUIRE_MESSAGE(workspace.report() == "", codex);
  std::string output;
  const eval::Outcome outcome = eval::run(ide::UnitView(workspace.snapshot(), Workspace::file()).program,
                                          {.write = [&](std::string_view bytes) { output += bytes; }});
  return output + outcome.message;
}

std::string fault_of(const Modules& modules) {
  const roc::ReadBack back = read_folder(modules);
  return back.fault ? back.fault->text() : "";
}

}  // namespace codex::test
