#include "roc/sharing/sharing.h"

#include <algorithm>

#include "base/fuel.h"
#include "roc/call_graph.h"
#include "roc/rewrite/adapt_calls.h"
#include "roc/rewrite/follow_writes.h"
#include "roc/sharing/tails.h"

namespace codex::roc {
namespace {

constexpr db::Query kSharing{"sharing"};
constexpr db::Query kSharingBody{"sharing-body"};
constexpr int kMostRounds = 40;

class Solver {
 public:
  Solver(const Calling& calling, const CallGraph& graph,
         const std::vector<const core::Definition*>& definitions)
      : calling_(calling),
        program_(calling.program()),
        graph_(graph),
        definitions_(definitions),
        context_(
            mix(program_.types->fingerprint, program_.opening.index, static_cast<uint64_t>(calling.state()))),
        types_(program_) {
    now_.places = program_.places;
  }

  Sharing run(const threading::Closure& closure, const Sharing* before) {
    now_.files = program_.files;
    now_.surroundings = mix(context_, program_.summary, closure.fingerprint());
    if (before == nullptr || before->surroundings != now_.surroundings || !patch(*before)) {
      now_.entries.resize(definitions_.size());
      for (const std::vector<uint32_t>& members : graph_.groups) {
        if (!closure.reached(definitions_[members[0]]->id)) continue;
        const Fingerprint stamp = stamp_of(members);
        if (now_.entries[members[0]].stamp == stamp) continue;
        if (before == nullptr || !reuse(*before, members, stamp)) solve(members, stamp);
      }
    }
    now_.has_shared_write = std::any_of(now_.entries.begin(), now_.entries.end(),
                                        [](const Sharing::Entry& entry) { return entry.has_shared_write; });
    return std::move(now_);
  }

 private:
  Fingerprint stamp_of(const std::vector<uint32_t>& members) const {
    Fingerprint stamp = context_;
    for (const uint32_t member : members) {
      stamp = mix(stamp, definitions_[member]->fingerprint);
      for (const uint32_t callee : graph_.callees[member]) {
        if (graph_.group_of[callee] != graph_.group_of[member])
          stamp = mix(stamp, now_.entries[callee].summary);
      }
    }
    return stamp;
  }

  /// With the same calls as before, solves only what was edited. False if that changed a summary.
  bool patch(const Sharing& before) {
    now_.entries = before.entries;
    for (size_t file = 0; file < program_.files.size(); ++file) {
      const auto& edited = program_.files[file]->definitions;
      if (program_.files[file]->fingerprint == before.files[file]->fingerprint) continue;
      for (size_t at = 0; at < edited.size(); ++at) {
        if (edited[at] == before.files[file]->definitions[at] || !now_.entry(edited[at]->id).body) continue;
        const auto& members = graph_.groups[graph_.group_of[now_.places->at(edited[at]->id).ordinal]];
        if (const Fingerprint stamp = stamp_of(members); stamp != now_.entries[members[0]].stamp)
          solve(members, stamp);
        const auto is_same = [&](uint32_t each) {
          return now_.entries[each].summary == before.entries[each].summary;
        };
        if (!std::all_of(members.begin(), members.end(), is_same)) return false;
      }
    }
    return true;
  }

  bool reuse(const Sharing& before, const std::vector<uint32_t>& members, Fingerprint stamp) {
    if (before.entries.empty()) return false;
    for (const uint32_t member : members) {
      uint32_t ordinal = member;
      if (before.places != now_.places) {
        const auto place = before.places->find(definitions_[member]->id);
        if (place == before.places->end()) return false;
        ordinal = place->second.ordinal;
      }
      if (before.entries[ordinal].stamp != stamp) return false;
      now_.entries[member] = before.entries[ordinal];
    }
    return true;
  }

  void solve(const std::vector<uint32_t>& members, Fingerprint stamp) {
    std::vector<core::Definition> exact;
    for (const uint32_t member : members) {
      throw_if_cancelled();
      program_.memos->count_run(kSharingBody);
      exact.push_back(in_exact_calls(*definitions_[member], calling_));
      now_.entries[member] = {stamp, 0, std::make_shared<BodySharing>()};
    }
    const SummaryOf summary_of = [&](DefId id) -> const WriteSummary& {
      static const WriteSummary none;
      const BodySharing* body = now_.of(id);
      return body != nullptr ? body->summary : none;
    };
    std::vector<bool> is_due(members.size(), true);
    for (int round = 0; std::find(is_due.begin(), is_due.end(), true) != is_due.end(); ++round) {
      if (round == kMostRounds) is_due.assign(members.size(), true);
      for (size_t at = 0; at < members.size(); ++at) {
        if (!is_due[at]) continue;
        is_due[at] = false;
        std::shared_ptr<const BodySharing>& body = now_.entries[members[at]].body;
        BodySharing next = analyse_body(exact[at], program_, types_, summary_of, round >= kMostRounds);
        find_tails(exact[at], types_, summary_of, next);
        WriteSummary widened = body->summary;
        widened.widen(next.summary);
        if (round < kMostRounds && widened != body->summary) mark_callers(members, members[at], is_due);
        next.summary = std::move(widened);
        body = std::make_shared<BodySharing>(std::move(next));
      }
    }
    for (const uint32_t member : members) {
      Sharing::Entry& entry = now_.entries[member];
      finish(*definitions_[member], entry);
      entry.has_shared_write = !entry.body->shared.empty();
    }
  }

  void mark_callers(const std::vector<uint32_t>& members, uint32_t callee, std::vector<bool>& is_due) const {
    for (size_t at = 0; at < members.size(); ++at) {
      const std::vector<uint32_t>& callees = graph_.callees[members[at]];
      if (std::find(callees.begin(), callees.end(), callee) != callees.end()) is_due[at] = true;
    }
  }

  void finish(const core::Definition& definition, Sharing::Entry& entry) const {
    entry.summary = mix(entry.body->summary.fingerprint(), definition.type.index, definition.arity);
    if (program_.opening || definition.id.file() != program_.library) return;
    // A library's callers are unknown, and can see a write only if the written object comes back to them.
    BodySharing body = *entry.body;
    for (const WriteSummary::Write& write : body.summary.writes) {
      const bool comes_back =
          std::any_of(body.summary.result.begin(), body.summary.result.end(), [&](const Holding& holding) {
            return holding.root == write.parameter && write.path.starts_with(holding.from);
          });
      if (!comes_back)
        body.shared.push_back({write.type, definition.name_span, SharedWrite::Reason::NotReturned});
    }
    entry.body = std::make_shared<BodySharing>(std::move(body));
  }

  const Calling& calling_;
  const core::Program& program_;
  const CallGraph& graph_;
  const std::vector<const core::Definition*>& definitions_;
  /// Of all that a group's result depends on, beside its members and their callees.
  Fingerprint context_;
  ObjectTypes types_;
  Sharing now_;
};

}  // namespace

const BodySharing* Sharing::of(DefId id) const {
  if (entries.empty()) return nullptr;
  const auto place = places->find(id);
  return place != places->end() ? entries[place->second.ordinal].body.get() : nullptr;
}

Fingerprint Sharing::stamp_of(const core::File& file) const {
  Fingerprint all = file.fingerprint;
  if (file.definitions.empty()) return all;
  const size_t first = places->at(file.definitions[0]->id).ordinal;
  for (size_t at = first; at < std::min(first + file.definitions.size(), entries.size()); ++at)
    all = mix(all, entries[at].stamp);
  return all;
}

core::Definition in_exact_calls(core::Definition definition, const Calling& calling) {
  follow_writes(definition);
  try {
    adapt_calls(definition, calling);
  } catch (const OutOfFuel&) {
    // The emitter runs out too, and refuses it.
    definition.body = {};
  }
  return definition;
}

std::shared_ptr<const Sharing> sharing(const Calling& calling, const threading::Closure& closure) {
  const core::Program& program = calling.program();
  db::Memos& memos = *program.memos;
  const uint64_t slot = mix(program.key, closure.roots().size() == program.places->size() ? 1 : 0);
  return memos.get<Sharing>(kSharing, slot, program.fingerprint, [&] {
    const std::vector<const core::Definition*> definitions = by_ordinal(program);
    const auto writes = [&](const core::Definition* each) {
      return mentions_write(*each) && closure.reached(each->id);
    };
    const auto before = memos.latest<Sharing>(kSharing, slot).value;
    if (std::none_of(definitions.begin(), definitions.end(), writes)) return Sharing{};
    const auto graph = call_graph(program);
    return Solver(calling, *graph, definitions).run(closure, before.get());
  });
}

}  // namespace codex::roc
