#include "roc/emit/emit.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "base/threads.h"
#include "core/uses.h"
#include "roc/emit/heap_measures.h"
#include "roc/emit/modules.h"
#include "roc/emit/pipeline.h"
#include "roc/emit/type_writer.h"

namespace codex::roc {
namespace {

constexpr db::Query kJudged{"roc-judged"};
constexpr db::Query kFinished{"roc-finished"};

/// A library keeps the types of its own file, used or not.
bool keeps_type(const Emitter& emitter, const check::TypeDeclaration& type, bool whole) {
  const core::Program& program = emitter.program();
  const bool is_root =
      whole ? !type.item.file().is_builtin() : !program.opening && type.item.file() == program.library;
  return is_root && type.form != check::TypeDeclaration::Form::Unit &&
         !is_tuple(check::Type::named(type.name, std::vector<check::Type>(type.parameters.size()))) &&
         !emitter.calling({}).types().unwritable_part(check::Type::named(type.name));
}

ModuleSet gather(const Emitter& emitter, const EmitOptions& options, std::vector<Refusal>& refusals) {
  std::vector<const core::Definition*> reached;
  for (const auto& file : emitter.program().files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (emitter.closure().reached(definition->id)) reached.push_back(definition.get());
    }
  }
  std::vector<std::shared_ptr<const Written>> written(reached.size());
  parallel_for(reached.size(), [&](size_t at) { written[at] = emitter.definition(*reached[at]); });
  ModuleSet modules(emitter, options.prose);
  for (size_t at = 0; at < reached.size(); ++at) {
    emitter.append_refusals(*written[at], refusals);
    modules.add_definition(*reached[at], written[at]);
  }
  for (const check::TypeDeclaration& type : emitter.program().types->all) {
    if (keeps_type(emitter, type, options.whole)) modules.add_type(type.name);
  }
  modules.add_boxed_types(reached);
  modules.add_entry();
  modules.add_skeletons();
  return modules;
}

bool reaches_error(const core::Program& program, bool whole) {
  const auto closure = threading::closure(program, whole);
  const std::vector<const core::Definition*> all = by_ordinal(program);
  return std::any_of(all.begin(), all.end(), [&](const core::Definition* each) {
    return each->broken && closure->reached(each->id);
  });
}

/// A program on its way to Roc.
struct Stage {
  Emitter emitter;
  /// Null where only refusals are wanted and the writes can have none.
  std::shared_ptr<const Writes> writes;
  /// Those that no one definition shows.
  std::vector<Refusal> refusals;
};

Stage stage_of(const core::Program& program, bool whole, Emitter emitter,
               std::shared_ptr<const Writes> writes) {
  std::vector<Refusal> refusals = heap_measures(program, *threading::closure(program, whole));
  for (Refusal& refusal : writes ? writes->refusals() : std::vector<Refusal>{})
    refusals.push_back(std::move(refusal));
  return {std::move(emitter), std::move(writes), std::move(refusals)};
}

std::shared_ptr<const Stage> judged(const core::Program& program, bool whole) {
  return program.memos->get<Stage>(kJudged, mix(program.key, whole ? 1 : 0), program.fingerprint, [&] {
    const bool has_generic_roots = whole || !program.opening;
    return stage_of(
        program, whole,
        {ready_to_judge(with_control_passed(program, whole), whole), whole, Emitter::Purpose::Judge},
        has_generic_roots ? std::make_shared<const Writes>(writes_of(program, whole)) : nullptr);
  });
}

std::shared_ptr<const Stage> finished(const core::Program& program, bool whole) {
  return program.memos->get<Stage>(kFinished, mix(program.key, whole ? 1 : 0), program.fingerprint, [&] {
    const auto writes = std::make_shared<const Writes>(writes_of(program, whole));
    return stage_of(program, whole, {ready_to_write(*writes, whole), whole, Emitter::Purpose::Write}, writes);
  });
}

/// The definition, and those that rewrites made of it.
std::vector<const core::Definition*> versions_of(const core::Definition& source,
                                                 const core::Program& original, const Emitter& emitter) {
  std::vector<const core::Definition*> versions;
  const core::File* file = emitter.program().file(source.id.file());
  for (const core::DefinitionPtr& each :
       file != nullptr ? std::span(file->definitions) : std::span<const core::DefinitionPtr>{}) {
    const bool is_made = each->item == source.item && original.find(each->id) == nullptr &&
                         each->name().text().starts_with(source.name().text());
    if (each->id == source.id || is_made) versions.push_back(each.get());
  }
  return versions;
}

/// The stage that holds the definition: a program with a store has dropped what its roots do not reach.
const Emitter& holder_of(const core::Definition& source, const core::Program& original, const Stage& last,
                         const Stage& first) {
  return versions_of(source, original, last.emitter).empty() ? first.emitter : last.emitter;
}

/// Copies of one definition repeat its refusals. One blocks if it does in any copy.
void drop_repeats(std::vector<Refusal>& refusals) {
  std::vector<Refusal> kept;
  for (Refusal& refusal : refusals) {
    const auto of_others = std::find_if(kept.rbegin(), kept.rend(), [&](const Refusal& known) {
      return known.site.item != refusal.site.item;
    });
    const auto same = std::find_if(kept.rbegin(), of_others, [&](const Refusal& known) {
      return known.site == refusal.site && known.code == refusal.code;
    });
    if (same == of_others) {
      kept.push_back(std::move(refusal));
    } else {
      same->blocks |= refusal.blocks;
    }
  }
  refusals = std::move(kept);
}

template <class Test>
void add_stage_refusals(const Stage& stage, std::vector<Refusal>& refusals, const Test& is_wanted) {
  std::copy_if(stage.refusals.begin(), stage.refusals.end(), std::back_inserter(refusals), is_wanted);
  drop_repeats(refusals);
}

}  // namespace

EmittedDefinition emit_definition(const core::Program& program, DefId id, const EmitOptions& options) {
  const core::Definition* source = program.find(id);
  if (source == nullptr) return {};
  const auto last = finished(program, options.whole);
  const auto first = judged(program, options.whole);
  const Emitter& emitter = holder_of(*source, program, *last, *first);
  EmittedDefinition emitted{.notes = last->writes->notes(id)};
  std::string prose = options.prose && !source->is_derived() ? options.prose(id) : "";
  for (const core::Definition* version : versions_of(*source, program, emitter)) {
    const auto written = emitter.definition(*version);
    if (emitted.text.empty()) emitted.signature = written->signature;
    if (!emitted.text.empty()) emitted.text += '\n';
    emitted.versions.push_back({written->signature, emitter.program().find_shared(version->id),
                                emitter.closure().state_of(version->id)});
    emitter.append_refusals(*written, emitted.refusals);
    append_item(emitted.text, emitted.mappings, *written, std::exchange(prose, {}), "");
  }
  add_stage_refusals(*last, emitted.refusals,
                     [&](const Refusal& refusal) { return refusal.definition == id; });
  if (!emitted.refusals.empty() || source->broken) {
    emitted.text.clear();
    emitted.mappings.clear();
  }
  return emitted;
}

std::vector<Module> emit_excerpt(const core::Program& program, DefId id) {
  const core::Definition* source = program.find(id);
  if (source == nullptr || source->broken) return {};
  const auto last = finished(program, false);
  const auto first = judged(program, false);
  const Emitter& emitter = holder_of(*source, program, *last, *first);
  const std::vector<const core::Definition*> versions = versions_of(*source, program, emitter);
  ModuleSet modules(emitter, {});
  std::unordered_set<const core::Definition*> added(versions.begin(), versions.end());
  for (const core::Definition* version : versions) {
    const auto written = emitter.definition(*version);
    if (!written->refusals.empty()) return {};
    for (const core::Mention& mention : version->mentions) {
      const core::Definition* callee = emitter.program().find(mention.definition);
      if (callee != nullptr && added.insert(callee).second)
        modules.add_signature(*callee, *emitter.definition(*callee));
    }
    modules.add_definition(*version, written);
  }
  modules.add_skeletons();
  return modules.modules();
}

std::string operation_annotation(const core::Program& program, const check::EffectDeclaration& effect,
                                 const check::Member& operation) {
  const auto stage = judged(program, false);
  const Emitter& emitter = stage->emitter;
  const Written written =
      write_operation(effect, operation, emitter.calling(emitter.closure().state()), emitter.names());
  return written.refusals.empty() ? written.signature : "";
}

EmittedUnit emit_unit(const core::Program& program, const EmitOptions& options) {
  const auto last = finished(program, options.whole);
  Emitter emitter = last->emitter;
  EmittedUnit unit;
  const ModuleSet modules = gather(emitter, options, unit.refusals);
  add_stage_refusals(*last, unit.refusals, [](const Refusal& refusal) { return refusal.blocks; });
  if (!unit.refusals.empty() || reaches_error(program, options.whole)) return unit;
  if (const Merges merges = modules.cycles(); merges.empty()) {
    unit.modules = modules.modules();
  } else {
    emitter.merge_modules(merges);
    unit.modules = gather(emitter, options, unit.refusals).modules();
  }
  add_runtime(unit.modules);
  return unit;
}

std::vector<Refusal> file_refusals(const core::Program& program, FileId file, const EmitOptions& options) {
  const auto stage = judged(program, options.whole);
  const core::File* found = stage->emitter.program().file(file);
  std::vector<Refusal> refusals =
      found != nullptr ? stage->emitter.refusals_in(*found) : std::vector<Refusal>{};
  add_stage_refusals(*stage, refusals, [&](const Refusal& refusal) { return refusal.site.file == file; });
  return refusals;
}

}  // namespace codex::roc
