#include <algorithm>

#include "base/format.h"
#include "ide/closure_graph.h"
#include "ide/words.h"
#include "lsp/cli/console.h"
#include "lsp/cli/load.h"
#include "lsp/cli/report.h"
#include "lsp/diagnostics.h"

namespace codex::cli {
namespace {

using lsp::Json;

std::vector<const core::Definition*> listed_definitions(const ide::UnitView& view) {
  std::vector<const core::Definition*> listed;
  for (const auto& file : view.program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (view.concerns_user(definition->id)) listed.push_back(definition.get());
    }
  }
  return listed;
}

Json definition_json(const threading::Closure& closure, const core::Definition& definition) {
  Json effects = Json::array();
  const check::Row row = check::signature_of(definition.type).row;
  for (const check::Label& label : row.labels) effects.push_back(label.name.text());
  Json via = Json::array();
  for (const Name name : closure.via(definition.id)) via.push_back(name.text());
  return {{"name", definition.name().text()},
          {"chapter", ide::chapter_title(definition.id)},
          {"effects", std::move(effects)},
          {"threaded", closure.threaded(definition.id)},
          {"reached", closure.reached(definition.id)},
          {"via", std::move(via)}};
}

Json refusal_json(const db::Snapshot& snapshot, const roc::Refusal& refusal) {
  const Location location = ide::location_of(snapshot, refusal.site);
  const Position start =
      snapshot.text(location.file)->position_of(location.span.begin, ColumnUnit::CodePoint);
  return {{"code", refusal.code},
          {"blocks", refusal.blocks},
          {"definition", refusal.definition.name().text()},
          {"file", display_path(location.file)},
          {"line", start.line + 1},
          {"column", start.column + 1},
          {"message", refusal.message}};
}

void print_json(const ide::UnitView& view) {
  Json definitions = Json::array();
  for (const core::Definition* definition : listed_definitions(view)) {
    definitions.push_back(definition_json(*view.closure, *definition));
  }
  Json refusals = Json::array();
  for (const roc::Refusal& refusal : view.refusals())
    refusals.push_back(refusal_json(view.snapshot(), refusal));
  fmt::print("{}\n", lsp::to_text({{"unit", view.program.name},
                                   {"state", lsp::state_json(view.closure->state())},
                                   {"definitions", std::move(definitions)},
                                   {"refusals", std::move(refusals)}}));
}

void print_for_people(const ide::UnitView& view) {
  const threading::Closure& closure = *view.closure;
  const std::string_view state =
      closure.state() == threading::State::None ? "no state" : name_of(closure.state());
  fmt::print("{}\n",
             painted(stdout, Color::Bold, printable(fmt::format("{} threads {}", view.program.name, state))));
  for (const core::Definition* definition : listed_definitions(view)) {
    const DefId id = definition->id;
    if (!closure.threaded(id)) continue;
    std::string line = ide::chain_text(closure, id);
    if (closure.via(id).size() == 1) line += ", by its type";
    if (!closure.reached(id)) line += fmt::format(" (unreached, {})", name_of(closure.state_of(id)));
    fmt::print("  {}\n", line);
  }

  const std::vector<roc::Refusal> refusals = view.refusals();
  const auto blocking = std::count_if(refusals.begin(), refusals.end(),
                                      [](const roc::Refusal& refusal) { return refusal.blocks; });
  if (refusals.empty()) {
    fmt::print("\nNo refusals\n");
    return;
  }
  fmt::print("\n{}, {} blocking\n", ide::counted(refusals.size(), "refusal"), blocking);
  for (const roc::Refusal& refusal : refusals) {
    print_finding(stdout, view.snapshot(), ide::finding_of(view.snapshot(), view.program, refusal));
  }
}

}  // namespace

Exit threading_command(const Options& options) {
  const ide::UnitView view = load_unit(options);
  const bool has_errors = report_errors(*view.unit);
  if (options.json) {
    print_json(view);
  } else if (options.dot) {
    fmt::print("{}", ide::to_dot(view, ide::closure_graph(view)));
  } else {
    print_for_people(view);
  }
  return has_errors ? Exit::Errors : Exit::Done;
}

}  // namespace codex::cli
