#include "ide/host_modules.h"

#include <algorithm>
#include <set>

#include "base/embedded.h"
#include "base/format.h"
#include "base/paths.h"
#include "core/rewrite.h"
#include "ide/emitted_mark.h"
#include "roc/emit/modules.h"
#include "roc/emit/names.h"
#include "roc/emit/pipeline.h"
#include "roc/read/supplied_module.h"
#include "roc/refusal_kinds.h"
#include "threading/media.h"

namespace codex::ide {
namespace {

using threading::State;

constexpr db::Query kUnhandled{"without-handlers"};
const std::string kMachineFile = "Machine.roc";

bool exists(const roc::SiblingReader& files, const std::string& file_name) {
  return files(file_name)->fault() != SourceText::Fault::Missing;
}

roc::Refusal host_refusal(DefId at, Site site, std::string message) {
  return {roc::refusal::kHostModule.code, at, site, std::move(message), true};
}

void check_machine(const UnitView& view, const roc::SuppliedModule& machine,
                   std::vector<roc::Refusal>& refusals) {
  std::set<std::string_view> checked;
  const auto check = [&](const core::Definition& user, Span span, std::string_view function) {
    if (!checked.insert(machine.fault() ? "" : function).second) return;
    const std::string wrong = machine.fault()
                                  ? machine.fault()->text()
                                  : machine.mismatch(roc::runtime_annotation("Machine", function));
    if (!wrong.empty()) refusals.push_back(host_refusal(user.id, user.site(span), wrong));
  };
  const core::Definition* opening = view.program.find(view.program.opening);
  if (opening != nullptr) {
    for (const std::string_view function : {"boot!", "halt!"}) check(*opening, opening->name_span, function);
  }
  // Processes are by then a scheduler, which has doors of its own.
  const core::Program program = roc::with_control_passed(view.program, false);
  const auto closure = threading::closure(program, false);
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!closure->reached(definition->id) || !closure->threaded(definition->id)) continue;
      const bool is_hidden = file->id.is_builtin() && opening != nullptr;
      for (const core::Mention& mention : definition->mentions) {
        const threading::Door* door =
            mention.kind == core::Kind::Builtin ? threading::find_door(mention.name) : nullptr;
        if (door == nullptr || !door->serves(State::Machine) || door->function.empty()) continue;
        check(is_hidden ? *opening : *definition, is_hidden ? opening->name_span : mention.span,
              door->function_under(State::Machine));
      }
    }
  }
}

void check_effect(const UnitView& view, const check::EffectDeclaration& effect,
                  const roc::SuppliedModule& module, std::vector<roc::Refusal>& refusals) {
  const syntax::Node declaration = view.unit->find(effect.item)->item->root();
  if (module.fault())
    return refusals.push_back(
        host_refusal(effect.item, Site::in(effect.item, declaration.name_span()), module.fault()->text()));
  for (const check::Member& operation : effect.operations) {
    const std::string annotation = roc::operation_annotation(view.program, effect, operation);
    const std::string wrong = annotation.empty() ? "" : module.mismatch(annotation);
    for (const syntax::Node signature : declaration.children()) {
      if (!wrong.empty() && signature.name() == operation.name)
        refusals.push_back(host_refusal(effect.item, Site::in(effect.item, signature.name_span()), wrong));
    }
  }
}

std::string drive_of(std::string_view bytes) {
  std::string filled;
  for (size_t start = 0; start < bytes.size(); start += threading::kSectorBytes) {
    const std::string_view sector = bytes.substr(start, threading::kSectorBytes);
    if (sector.find_first_not_of('\0') == std::string_view::npos) continue;
    filled += fmt::format("\t\t\t({}, \"", start / threading::kSectorBytes);
    for (const unsigned char byte : sector) filled += fmt::format("{:02x}", byte);
    filled += "\"),\n";
  }
  return fmt::format("\t\t{{ size: {}, filled: [\n{}\t\t] }},\n", bytes.size() / threading::kSectorBytes,
                     filled);
}

/// Fills in the two empty lists of the runtime's `MachineMedia.roc`.
void attach(const threading::Media& media, std::string& module) {
  const auto fill = [&](const std::string& name, const std::string& items) {
    const std::string opening = name + " = [";
    if (!items.empty()) module.insert(module.find(opening) + opening.size(), '\n' + items + '\t');
  };
  if (!media.drives[0].empty() || !media.drives[1].empty())
    fill("drives", drive_of(media.drives[0]) + drive_of(media.drives[1]));
  std::string keys;
  for (const threading::Keystroke& key : media.keys)
    keys += fmt::format("\t\t({}, {}),\n", key.milliseconds, key.scancode);
  fill("keys", keys);
}

/// Puts the user's modules in place of the replaceable ones, and adds what those import.
void supply(std::vector<roc::Module>& modules, const roc::SiblingReader& files) {
  for (size_t index = 0; index < modules.size(); ++index) {
    const std::string file_name = modules[index].file_name;
    if (!modules[index].is_replaceable || !exists(files, file_name)) continue;
    modules[index].text = files(file_name)->text();
    modules[index].mappings.clear();
    for (const std::string& import : roc::SuppliedModule(file_name, files(file_name)).imports()) {
      const bool is_there = std::any_of(modules.begin(), modules.end(), [&](const roc::Module& module) {
        return module.file_name == import;
      });
      const EmbeddedFile* ours = find_embedded("roc/runtime/" + import);
      if (!is_there && (ours != nullptr || exists(files, import))) {
        modules.push_back({.file_name = import,
                           .text = std::string(ours != nullptr ? ours->text : ""),
                           .is_replaceable = true});
      }
    }
  }
  roc::add_runtime(modules);
}

}  // namespace

roc::SiblingReader files_in(const db::Snapshot& snapshot, const std::string& folder) {
  return [snapshot, folder](const std::string& file_name) {
    return snapshot.text(FileId::of(folder + '/' + file_name));
  };
}

roc::SiblingReader files_beside(const UnitView& view) {
  return written_by_user(
      files_in(view.snapshot(), from_native(to_native(view.unit->root.path()).parent_path())));
}

std::vector<roc::Refusal> host_refusals(const UnitView& view, const roc::SiblingReader& files) {
  std::vector<roc::Refusal> refusals;
  if (view.closure->state() == State::Machine && exists(files, kMachineFile))
    check_machine(view, {kMachineFile, files(kMachineFile)}, refusals);
  for (const check::EffectDeclaration& effect : view.program.types->effects) {
    if (effect.item.file().is_builtin()) continue;
    const std::string file_name = effect_file(view, effect);
    if (exists(files, file_name)) check_effect(view, effect, {file_name, files(file_name)}, refusals);
  }
  return refusals;
}

std::string effect_file(const UnitView& view, const check::EffectDeclaration& effect) {
  return roc::names(view.program)->module_of_effect(effect.name.text()) + ".roc";
}

roc::EmittedUnit emit_with_host(const UnitView& view, const core::Program& program, bool whole) {
  roc::EmittedUnit unit = roc::emit_unit(program, view.emit_options(whole));
  if (!unit.refusals.empty()) return unit;
  const roc::SiblingReader files = files_beside(view);
  unit.refusals = host_refusals(view, files);
  supply(unit.modules, files);
  for (roc::Module& module : unit.modules) {
    if (module.file_name != "MachineMedia.roc" || module.is_replaceable || !program.opening) continue;
    const threading::Media media = threading::read_media(view.unit->root);
    const core::Definition& opening = *program.find(program.opening);
    if (!media.fault.empty())
      unit.refusals.push_back(host_refusal(opening.id, opening.site(opening.name_span), media.fault));
    attach(media, module.text);
  }
  if (!unit.refusals.empty()) unit.modules.clear();
  return unit;
}

std::optional<Unhandled> without_replaced_handlers(const UnitView& view) {
  const roc::SiblingReader files = files_beside(view);
  std::vector<Name> replaced;
  std::string file_names;
  for (const check::EffectDeclaration& effect : view.program.types->effects) {
    const std::string file_name = effect_file(view, effect);
    if (effect.item.file().is_builtin() || !exists(files, file_name)) continue;
    replaced.push_back(effect.name);
    file_names += (file_names.empty() ? "" : ", ") + file_name;
  }
  const auto is_replaced = [&](const core::Expr& expr) {
    return expr.is(core::Kind::Handle) &&
           std::find(replaced.begin(), replaced.end(), expr.name) != replaced.end();
  };
  const auto unhandle = [&](const core::DefinitionPtr& original) {
    if (!original->holds(core::Kind::Handle)) return original;
    core::Definition definition = *original;
    core::walk(definition.body, [&](core::Expr& expr) {
      while (is_replaced(expr)) expr = core::Expr(std::move(expr.parts[0]));
    });
    return core::seal(std::move(definition));
  };
  core::Program program = core::rewrite_each(view.program, kUnhandled, fingerprint_of(file_names), unhandle);
  if (program.fingerprint == view.program.fingerprint) return std::nullopt;
  return Unhandled{std::move(program), std::move(file_names)};
}

}  // namespace codex::ide
