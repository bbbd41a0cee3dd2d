#include "roc/emit/emit.h"

#include "base/format.h"
#include "ide/emitted_mark.h"
#include "ide/host_modules.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/load.h"
#include "lsp/cli/module_folder.h"
#include "lsp/cli/report.h"

namespace codex::cli {
namespace {

Exit emit_one(const ide::UnitView& view, const Options& options) {
  const DefId id = find_definition(view.program, options.definition);
  const roc::EmittedDefinition emitted =
      roc::emit_definition(view.program, id, view.emit_options(options.whole));
  report_refusals(view, emitted.refusals, true);
  fmt::print("{}", emitted.text);
  return emitted.refusals.empty() ? Exit::Done : Exit::Refused;
}

}  // namespace

Exit emit_command(const Options& options) {
  const ide::UnitView view = load_valid_unit(options);
  if (!options.definition.empty()) return emit_one(view, options);
  roc::EmittedUnit unit = ide::emit_with_host(view, view.program, options.whole);
  if (unit.refusals.empty() && !options.out.empty())
    unit.refusals =
        ide::host_refusals(view, ide::written_by_user(ide::files_in(view.snapshot(), options.out)));
  report_refusals(view, unit.refusals);
  if (!unit.refusals.empty()) return Exit::Refused;
  if (!options.out.empty()) {
    write_module_folder(options.out, unit.modules);
    return Exit::Done;
  }
  for (const roc::Module& module : unit.modules) fmt::print("# file: {}\n{}", module.file_name, module.text);
  return Exit::Done;
}

}  // namespace codex::cli
