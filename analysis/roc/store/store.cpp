#include "roc/store/store.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/fuel.h"
#include "core/rewrite.h"
#include "roc/refusal_kinds.h"
#include "roc/rewrite/lazies.h"
#include "roc/store/accessors.h"
#include "roc/store/stored_definition.h"

namespace codex::roc {
namespace {

using check::Type;
using Definitions = std::vector<core::DefinitionPtr>;

constexpr db::Query kStored{"stored-definition"};
constexpr db::Query kStoredFile{"stored-file"};
constexpr db::Query kAccessors{"store-accessors"};

std::string reason_text(const core::Program& program, const StorePlan::Cause& cause,
                        const SharedWrite& write) {
  if (is_lazy_cell(program, cause.written))
    return fmt::format("a `lazy` of `{}` must remember its result", cause.definition.name());
  std::string_view rest;
  switch (write.reason) {
    case SharedWrite::Reason::ReadAgain: rest = "that is read again through an older holder"; break;
    case SharedWrite::Reason::PassedTwice: rest = "that the writing call also gets another way"; break;
    case SharedWrite::Reason::InFunctionValue:
      rest = "inside a function value, whose callers may hold it";
      break;
    case SharedWrite::Reason::HoldersUnknown: rest = "whose holders could not be followed"; break;
    case SharedWrite::Reason::NotReturned: rest = "of its caller's, and does not give it back"; break;
  }
  return fmt::format("`{}` writes a `{}` {}", cause.definition.name(), check::to_text(cause.written), rest);
}

}  // namespace

Writes::Writes(const core::Program& program, bool whole)
    : program_(program),
      closure_(threading::closure(program, whole)),
      types_(type_facts(program)),
      sharing_(sharing(calling(), *closure_)),
      plan_(store_plan(calling(), *closure_, *sharing_)) {}

core::File Writes::stored_file(const core::File& file, uint64_t key, StoreTypes& types) const {
  Definitions definitions;
  for (const core::DefinitionPtr& definition : file.definitions) {
    const auto instances = plan_->instances_of.find(definition->id);
    if (instances == plan_->instances_of.end()) continue;
    const Fingerprint stamp = mix(plan_->fingerprint, sharing_->entry(definition->id).stamp);
    bool is_kept = false;
    for (const uint32_t at : instances->second) {
      const StorePlan::Instance& instance = plan_->instances[at];
      if (!instance.affected && !std::exchange(is_kept, true)) definitions.push_back(definition);
      if (!instance.affected) continue;
      definitions.push_back(
          program_.memos->get<core::Definition>(kStored, mix(key, instance.id.index), stamp, [&] {
            throw_if_cancelled();
            return with_store_passed(*definition, instance, *plan_, calling(), types);
          }));
    }
  }
  return {file.id, std::move(definitions)};
}

core::Program Writes::with_store() const {
  if (!plan_ || plan_->layout.shared.empty()) return program_;
  const Calling conventions = calling();
  StoreTypes types(plan_->layout, conventions);
  db::Memos& memos = *program_.memos;
  core::Program result = program_;
  result.key = mix(program_.key, kStored.id, closure_->roots().size() == program_.places->size() ? 1 : 0);
  result.types = plan_->types;
  for (auto& file : result.files) {
    file = memos.get<core::File>(kStoredFile, mix(result.key, file->id.index),
                                 mix(plan_->fingerprint, sharing_->stamp_of(*file)),
                                 [&] { return stored_file(*file, result.key, types); });
  }
  core::add_file(result, *memos.get<Definitions>(kAccessors, result.key, plan_->fingerprint,
                                                 [&] { return Accessors(types).definitions(*plan_); }));
  return result;
}

std::vector<std::string> Writes::notes(DefId id) const {
  std::vector<std::string> notes;
  const auto add = [&](std::string note) {
    if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(std::move(note));
  };
  bool is_threaded = false;
  if (plan_ && plan_->instances_of.contains(id)) {
    const std::vector<Type>& shared = plan_->layout.shared;
    for (const uint32_t at : plan_->instances_of.at(id)) {
      is_threaded |= plan_->instances[at].threaded;
      for (const Type type : plan_->instances[at].touched) {
        const StorePlan::Cause& cause =
            plan_
                ->causes[static_cast<size_t>(std::find(shared.begin(), shared.end(), type) - shared.begin())];
        add(fmt::format("Each `{}` is kept in a threaded store, because {}{}.", check::to_text(type),
                        cause.written == type ? "" : "it may be inside what is written where ",
                        reason_text(program_, cause, write_of(cause))));
        if (plan_->layout.is_viewed(type))
          add(fmt::format(
              "The tail of a `{}` is a view of it there, because a write to either may show in the other.",
              check::to_text(type)));
      }
    }
  }
  if (is_threaded && notes.empty())
    add("It threads the store of shared lists and records for the functions that it calls.");
  const BodySharing* body = sharing_->of(id);
  for (const Type type : body != nullptr ? body->written : std::vector<Type>{}) {
    if (is_threaded && (is_generic(type) || plan_->layout.is_shared(type))) continue;
    add(fmt::format(
        "Its writes to a `{}` are plain Roc values, because nothing reads the old one afterwards.",
        check::to_text(type)));
  }
  return notes;
}

std::vector<Refusal> Writes::refusals() const {
  std::vector<Refusal> refusals;
  for (const StorePlan::Cause& cause : plan_ ? plan_->unplaced : std::vector<StorePlan::Cause>{}) {
    const Site site = program_.find(cause.definition)->site(write_of(cause).span);
    if (std::any_of(refusals.begin(), refusals.end(),
                    [&](const Refusal& known) { return known.site == site; }))
      continue;
    const bool is_lazy = is_lazy_cell(program_, cause.written);
    refusals.push_back(
        {is_lazy ? refusal::kLazy.code : refusal::kSharedWrite.code, cause.definition, site,
         reason_text(program_, cause, write_of(cause)) +
             ", and a store cannot hold a generic type; emit a program that uses it, without `--whole`",
         true});
  }
  return refusals;
}

}  // namespace codex::roc
