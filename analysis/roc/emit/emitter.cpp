#include "roc/emit/emitter.h"

#include <algorithm>

#include "base/threads.h"
#include "roc/emit/definition_writer.h"

namespace codex::roc {
namespace {

constexpr db::Query kEmitDefinition{"emit-definition"};
constexpr db::Query kFileRefusals{"file-refusals"};
constexpr db::Query kSignatures{"roc-signatures"};

/// What a file's definitions gave last time, so that the next edit looks only at those that changed.
struct FileRefusals {
  /// Of what `meaning` reads outside the definition.
  Fingerprint surroundings = 0;
  struct Entry {
    Fingerprint definition = 0;
    Fingerprint meaning = 0;
    bool is_dictionary = false;
    /// Null if nothing is refused.
    std::shared_ptr<const Written> written;
  };
  std::vector<Entry> entries;
};

}  // namespace

Emitter::Emitter(core::Program program, bool whole, Purpose purpose)
    : program_(std::move(program)),
      key_(mix(program_.key, whole ? 1 : 0, static_cast<uint64_t>(purpose))),
      closure_(threading::closure(program_, whole)),
      types_(type_facts(program_)),
      names_(roc::names(program_)),
      graph_(purpose == Purpose::Write ? call_graph(program_) : nullptr) {}

void Emitter::merge_modules(const Merges& merges) {
  names_ = std::make_shared<const Names>(program_, merges);
  for (const auto& [from, into] : merges) merges_ = mix(merges_, fingerprint_of(from), fingerprint_of(into));
  key_ = mix(key_, 1);
}

Fingerprint Emitter::meaning(const core::Definition& definition) const {
  Fingerprint stamp =
      mix(definition.fingerprint, program_.types->fingerprint, program_.opening.index,
          static_cast<uint64_t>(closure_->state()), static_cast<uint64_t>(closure_->state_of(definition.id)));
  for (const core::Mention& mention : definition.mentions) {
    const core::Definition* callee = program_.find(mention.definition);
    if (callee != nullptr)
      stamp = mix(stamp, callee->type.index, callee->arity, closure_->threaded(callee->id) ? 1 : 0);
  }
  return stamp;
}

Fingerprint Emitter::spelling(const core::Definition& definition) const {
  Fingerprint stamp = mix(merges_, names_->of_types(), fingerprint_of(names_->of_definition(definition.id)));
  for (const core::Mention& mention : definition.mentions) {
    stamp = mix(stamp, fingerprint_of(names_->of_definition(mention.definition)));
    if (!graph_ || !mention.definition) continue;
    stamp = mix(stamp, graph_->in_one_cycle(definition.id, mention.definition) ? 1 : 0,
                graph_->in_one_cycle(mention.definition, mention.definition) ? 1 : 0);
  }
  return stamp;
}

std::shared_ptr<const Written> Emitter::definition(const core::Definition& definition) const {
  db::Memos& memos = *program_.memos;
  const uint64_t slot = mix(key_, definition.id.index);
  const Fingerprint stamp = mix(meaning(definition), spelling(definition));
  const auto known = memos.latest<Written>(kEmitDefinition, slot);
  const auto still_holds = [&](const NameCheck& check) {
    return names_->defines(names_->module_of(definition.id), check.name) == check.is_defined;
  };
  if (known.value && known.stamp == stamp &&
      std::all_of(known.value->name_checks.begin(), known.value->name_checks.end(), still_holds)) {
    return known.value;
  }
  auto written = std::make_shared<const Written>(
      write_definition(definition, calling(state_for(*closure_, definition.id)), *names_));
  memos.count_run(kEmitDefinition);
  memos.put(kEmitDefinition, slot, stamp, written);
  return written;
}

void Emitter::append_refusals(const Written& written, std::vector<Refusal>& refusals) const {
  for (const Refusal& refusal : written.refusals)
    refusals.emplace_back(refusal).blocks = closure_->reached(refusal.definition);
}

Fingerprint Emitter::signatures() const {
  return *program_.memos->get<Fingerprint>(kSignatures, program_.key, program_.summary, [&] {
    Fingerprint all = 0;
    for (const auto& file : program_.files) {
      all = mix(all, *program_.memos->get<Fingerprint>(
                         kSignatures, mix(program_.key, file->id.index), file->summary, [&] {
                           Fingerprint own = 0;
                           for (const core::DefinitionPtr& each : file->definitions)
                             own = mix(own, each->type.index, each->arity);
                           return own;
                         }));
    }
    return all;
  });
}

std::vector<Refusal> Emitter::refusals_in(const core::File& file) const {
  db::Memos& memos = *program_.memos;
  const uint64_t slot = mix(key_, file.id.index);
  const Fingerprint surroundings = mix(closure_->fingerprint(), signatures(), program_.types->fingerprint);
  const auto found = memos.get<FileRefusals>(kFileRefusals, slot, mix(surroundings, file.fingerprint), [&] {
    const auto before = memos.latest<FileRefusals>(kFileRefusals, slot).value;
    FileRefusals now{surroundings, std::vector<FileRefusals::Entry>(file.definitions.size())};
    std::vector<size_t> changed;
    for (size_t at = 0; at < now.entries.size(); ++at) {
      const core::Definition& each = *file.definitions[at];
      FileRefusals::Entry& entry = now.entries[at];
      if (before && at < before->entries.size()) entry = before->entries[at];
      const bool is_same = entry.definition == each.fingerprint &&
                           (before->surroundings == surroundings || entry.meaning == meaning(each));
      if (!is_same) changed.push_back(at);
    }
    parallel_for(changed.size(), [&](size_t at) {
      const core::Definition& each = *file.definitions[changed[at]];
      auto written = definition(each);
      const bool is_dictionary = each.is_derived() && each.body.is(core::Kind::Record);
      now.entries[changed[at]] = {each.fingerprint, meaning(each), is_dictionary,
                                  written->refusals.empty() ? nullptr : std::move(written)};
    });
    return now;
  });
  std::vector<Refusal> refusals;
  for (const FileRefusals::Entry& entry : found->entries) {
    if (!entry.written) continue;
    // Every instance has a dictionary, which is no concern of the user's until something needs it.
    if (entry.is_dictionary && !closure_->reached(entry.written->refusals[0].definition)) continue;
    append_refusals(*entry.written, refusals);
  }
  return refusals;
}

}  // namespace codex::roc
