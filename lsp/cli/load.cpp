#include "lsp/cli/load.h"

#include <unordered_set>

#include "base/codes.h"
#include "base/format.h"
#include "base/paths.h"
#include "check/diagnostics.h"
#include "lsp/cli/report.h"
#include "units/workspace.h"

namespace codex::cli {

db::Snapshot open_workspace() {
  // Never destroyed: freeing each memo just before the process ends would take a twentieth of a run.
  static db::Database& database = *new db::Database;
  database.set_folders({FileId::of(".")});
  return database.snapshot();
}

FileId readable_file(const db::Snapshot& snapshot, const std::string& path) {
  const FileId file = FileId::of(path);
  const auto text = snapshot.text(file);
  if (text->fault() != SourceText::Fault::None) throw Failure{Exit::Usage, path + " " + text->cause()};
  return file;
}

FileId root_of(const db::Snapshot& snapshot, const Options& options) {
  return options.root.empty() ? FileId{} : readable_file(snapshot, options.root);
}

void require_in_unit(const units::Unit& unit, FileId file) {
  if (unit.file(file) != nullptr) return;
  throw Failure{Exit::Usage,
                fmt::format("{} is not part of the program {}", display_path(file), display_path(unit.root))};
}

ide::UnitView load_unit(const Options& options) {
  const db::Snapshot snapshot = open_workspace();
  const FileId file = readable_file(snapshot, options.file);
  ide::UnitView view(snapshot, file, root_of(snapshot, options));
  require_in_unit(*view.unit, file);
  return view;
}

bool report_errors(const units::Unit& unit) {
  bool any = false;
  for (const Diagnostic& diagnostic : check::unit_diagnostics(unit)) {
    if (severity_of(diagnostic.code) != Severity::Error) continue;
    print_finding(stderr, unit.snapshot, ide::finding_of(unit.snapshot, diagnostic));
    any = true;
  }
  return any;
}

ide::UnitView load_valid_unit(const Options& options) {
  ide::UnitView view = load_unit(options);
  if (report_errors(*view.unit)) throw Failure{Exit::Errors};
  return view;
}

DefId find_definition(const core::Program& program, const std::string& name) {
  std::vector<DefId> found;
  std::string choices;
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      const DefId id = definition->id;
      if (!name.ends_with(id.name().text())) continue;
      const std::string qualified = fmt::format("{}.{}", ide::chapter_title(id), id.name());
      if (!id.name().is(name) && name != qualified && name != fmt::format("{}.{}", id.chapter(), id.name()))
        continue;
      choices += fmt::format("{}`{}`", found.empty() ? "" : " or ", qualified);
      found.push_back(id);
    }
  }
  if (found.empty()) throw Failure{Exit::Usage, fmt::format("{} has no definition `{}`", program.name, name)};
  if (found.size() > 1) {
    throw Failure{Exit::Usage, fmt::format("several chapters define `{}`; write {}", name, choices)};
  }
  return found.front();
}

std::vector<NamedFile> source_files(const db::Snapshot& snapshot, const std::vector<std::string>& paths) {
  std::vector<NamedFile> files;
  std::unordered_set<FileId> seen;
  for (const std::string& path : paths) {
    std::error_code error;
    const bool is_folder = std::filesystem::is_directory(to_native(path), error);
    const std::vector<FileId> named =
        is_folder ? units::codex_files_under(snapshot, FileId::of(path)) : std::vector{FileId::of(path)};
    if (named.empty()) throw Failure{Exit::Usage, path + " has no .codex files that can be read"};
    for (const FileId file : named) {
      if (seen.insert(file).second) files.push_back({file, is_folder});
    }
  }
  return files;
}

}  // namespace codex::cli
