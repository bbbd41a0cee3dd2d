#include "lsp/cli/round_trip.h"

#include "base/format.h"
#include "base/paths.h"
#include "ide/host_modules.h"
#include "ide/round_trip.h"
#include "ide/round_trip_text.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/load.h"
#include "lsp/cli/report.h"

namespace codex::cli {
namespace {

std::string codex_of(roc::ReadBack back) {
  if (!back.fault) return std::move(back.codex);
  fmt::print(stderr, "{}\n", back.fault->text());
  throw Failure{back.fault->is_error ? Exit::Errors : Exit::Refused};
}

/// Fails unless it checks: whatever the reader cannot tell from the Roc is a refusal, never doubtful Codex.
ide::UnitView checked(FileId source, std::string codex) {
  ide::UnitView view = ide::view_of_returned(FileId::of(source.path() + ".codex"), std::move(codex));
  if (report_errors(*view.unit)) {
    throw Failure{Exit::Refused,
                  fmt::format("{} comes back as Codex that has the errors above", display_path(source))};
  }
  return view;
}

void print_unit(const ide::UnitView& view) { fmt::print("{}", view.snapshot().text(view.file)->text()); }

Exit round_trip_one(const ide::UnitView& view, DefId id) {
  const roc::EmittedDefinition emitted = roc::emit_definition(view.program, id);
  report_refusals(view, emitted.refusals, true);
  if (!emitted.refusals.empty()) return Exit::Refused;
  const ide::RoundTripText trip = ide::round_trip_text(view, *view.program.find(id));
  for (const std::string& remark : trip.remarks) fmt::print(stderr, "{}\n", remark);
  fmt::print("{}", trip.codex);
  return trip.codex.empty() ? Exit::Refused : Exit::Done;
}

}  // namespace

ide::UnitView load_roc(const std::string& path) {
  const db::Snapshot snapshot = open_workspace();
  const FileId file = readable_file(snapshot, path);
  const std::filesystem::path native = to_native(file.path());
  const std::string folder = from_native(native.parent_path());
  roc::ReadBack back = roc::read_back(from_native(native.filename()), ide::files_in(snapshot, folder));
  if (back.fault) back.fault->file_name = display_path(FileId::of(folder + '/' + back.fault->file_name));
  return checked(file, codex_of(std::move(back)));
}

Exit from_roc_command(const Options& options) {
  print_unit(load_roc(options.file));
  return Exit::Done;
}

Exit roundtrip_command(const Options& options) {
  const ide::UnitView view = load_valid_unit(options);
  if (!options.definition.empty())
    return round_trip_one(view, find_definition(view.program, options.definition));
  const roc::EmittedUnit unit = roc::emit_unit(view.program);
  report_refusals(view, unit.refusals);
  if (!unit.refusals.empty()) return Exit::Refused;
  print_unit(checked(view.file, codex_of(ide::read_unit_back(view, unit.modules))));
  return Exit::Done;
}

}  // namespace codex::cli
