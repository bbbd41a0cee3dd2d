#include "roc/rewrite/loops.h"

#include <algorithm>
#include <tuple>

#include "base/graph.h"
#include "core/rewrite.h"
#include "roc/rewrite/tail_calls.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using core::Definition;
using Definitions = std::vector<core::DefinitionPtr>;

constexpr db::Query kTails{"tail-calls"};
constexpr db::Query kCycles{"tail-cycles"};
constexpr db::Query kLoops{"loops"};
constexpr db::Query kFileLoops{"file-loops"};

/// How the definitions of one file end.
struct FileTails {
  struct Entry {
    Fingerprint source = 0;
    bool is_fold = false;
    /// Of other definitions: the callee, how many arguments it gets, and at what type.
    std::vector<std::tuple<DefId, size_t, check::Type>> calls = {};
  };
  std::vector<Entry> entries;
  bool has_fold = false;
  /// Of the calls.
  Fingerprint fingerprint = 0;
};

FileTails::Entry tails_of(const Definition& definition) {
  FileTails::Entry entry{definition.fingerprint};
  if (definition.broken || definition.arity == 0) return entry;
  entry.is_fold = is_fold(definition);
  for_each_tail(definition.body, [&](const core::Expr& tail) {
    if (!tail.is(core::Kind::Call) || !tail.parts[0].definition || tail.parts[0].definition == definition.id)
      return;
    entry.calls.emplace_back(tail.parts[0].definition, tail.parts.size() - 1, tail.parts[0].type);
  });
  return entry;
}

std::shared_ptr<const FileTails> file_tails(const core::Program& program, const core::File& file) {
  const uint64_t slot = mix(program.key, file.id.index);
  return program.memos->get<FileTails>(kTails, slot, file.fingerprint, [&] {
    const auto before = program.memos->latest<FileTails>(kTails, slot).value;
    FileTails now;
    for (size_t at = 0; at < file.definitions.size(); ++at) {
      const Definition& definition = *file.definitions[at];
      const bool is_same =
          before && at < before->entries.size() && before->entries[at].source == definition.fingerprint;
      const FileTails::Entry& entry =
          now.entries.emplace_back(is_same ? before->entries[at] : tails_of(definition));
      now.has_fold |= entry.is_fold;
      now.fingerprint = mix(now.fingerprint, definition.id.index, definition.type.index, definition.arity);
      for (const auto& [callee, count, type] : entry.calls)
        now.fingerprint = mix(now.fingerprint, callee.index, count, type.index);
    }
    return now;
  });
}

/// One step type can serve two generic definitions only if their variables are the same.
bool shares_variables(const Definition& caller, const Definition& callee, check::Type instance) {
  const check::Substitution passed = check::match(callee.type, instance);
  return passed.size() == check::match(caller.type, caller.type).size() &&
         std::all_of(passed.begin(), passed.end(),
                     [](const auto& each) { return each.second == check::Type::variable(each.first); });
}

std::vector<std::vector<DefId>> find_cycles(const core::Program& program,
                                            const std::vector<std::shared_ptr<const FileTails>>& tails) {
  Graph graph(program.places->size());
  std::vector<DefId> ids(graph.size());
  for (const auto& [id, place] : *program.places) {
    ids[place.ordinal] = id;
    for (const auto& [target, count, type] : tails[place.file]->entries[place.position].calls) {
      const Definition* callee = program.find(target);
      if (callee == nullptr || callee->arity != count || !shares_variables(*program.find(id), *callee, type))
        continue;
      graph[place.ordinal].push_back(program.places->at(target).ordinal);
    }
  }
  std::vector<std::vector<DefId>> cycles;
  for (const std::vector<uint32_t>& component : components(graph)) {
    if (component.size() == 1) continue;
    cycles.emplace_back();
    for (const uint32_t member : component) cycles.back().push_back(ids[member]);
  }
  return cycles;
}

/// Of a pair, the one that does nothing but call the other, or null.
const Definition* forwarder_in(const TailCycle& cycle) {
  for (size_t at = 0; cycle.members.size() == 2 && at < 2; ++at) {
    const core::Expr& body = cycle.members[at]->body;
    if (is_call_of(body.is(core::Kind::Block) ? body.parts.back() : body, *cycle.members[1 - at]))
      return cycle.members[at];
  }
  return nullptr;
}

Definitions in_cycle(const core::DefinitionPtr& definition, const TailCycle& cycle) {
  const Definition* forwarder = forwarder_in(cycle);
  if (forwarder == nullptr) return cycle.rewrite(*definition);
  return {forwarder == definition.get() ? definition : with_inlined(*definition, *forwarder)};
}

/// The cycles of a program, with its current definitions.
struct Cycles {
  Cycles(const core::Program& program, const std::vector<std::vector<DefId>>& ids)
      : of_file(program.files.size()), declared(program.types->fingerprint) {
    for (const std::vector<DefId>& members : ids) {
      TailCycle& cycle = all.emplace_back();
      Fingerprint stamp = 0;
      for (const DefId id : members) {
        const Definition& member = *cycle.members.emplace_back(program.find(id));
        stamp = mix(stamp, member.fingerprint);
        declared = mix(declared, id.index, member.type.index, member.arity);
      }
      for (const Definition* member : cycle.members) {
        of_member[member] = {all.size() - 1, stamp};
        Fingerprint& in_file = of_file[program.places->at(member->id).file];
        in_file = mix(in_file, stamp);
      }
      declared = mix(declared, forwarder_in(cycle) != nullptr ? 1 : 0);
    }
  }

  std::vector<TailCycle> all;
  /// An index into `all`, and a fingerprint of that cycle's members.
  std::unordered_map<const Definition*, std::pair<size_t, Fingerprint>> of_member;
  /// Of the cycles that run through each file; zero for none.
  std::vector<Fingerprint> of_file;
  /// Of the program's types and the step types.
  Fingerprint declared;
};

core::File file_with_loops(const core::Program& program, const core::File& file, const FileTails& tails,
                           const Cycles& cycles) {
  Definitions definitions;
  for (size_t at = 0; at < file.definitions.size(); ++at) {
    const core::DefinitionPtr& definition = file.definitions[at];
    const auto member = cycles.of_member.find(definition.get());
    const bool is_member = member != cycles.of_member.end();
    if (!is_member && !tails.entries[at].is_fold) {
      definitions.push_back(definition);
      continue;
    }
    const auto made = program.memos->get<Definitions>(
        kLoops, mix(program.key, definition->id.index),
        is_member ? member->second.second : definition->fingerprint, [&] {
          return is_member ? in_cycle(definition, cycles.all[member->second.first])
                           : with_accumulator(*definition);
        });
    definitions.insert(definitions.end(), made->begin(), made->end());
  }
  return {file.id, std::move(definitions)};
}

}  // namespace

core::Program with_loops(const core::Program& program) {
  db::Memos& memos = *program.memos;
  std::vector<std::shared_ptr<const FileTails>> tails;
  Fingerprint calls = 0;
  for (const auto& file : program.files)
    calls = mix(calls, tails.emplace_back(file_tails(program, *file))->fingerprint);
  const Cycles cycles(program, *memos.get<std::vector<std::vector<DefId>>>(
                                   kCycles, program.key, calls, [&] { return find_cycles(program, tails); }));

  core::Program result = program;
  result.key = mix(program.key, kLoops.id);
  for (size_t at = 0; at < program.files.size(); ++at) {
    if (cycles.of_file[at] == 0 && !tails[at]->has_fold) continue;
    const core::File& file = *program.files[at];
    result.files[at] = memos.get<core::File>(
        kFileLoops, mix(program.key, file.id.index), mix(file.fingerprint, cycles.of_file[at]),
        [&] { return file_with_loops(program, file, *tails[at], cycles); });
  }
  if (result.files == program.files) return program;
  result.types = memos.get<core::Program::Types>(kLoops, program.key, cycles.declared, [&] {
    core::Program::Types types = *program.types;
    for (const TailCycle& cycle : cycles.all) {
      if (forwarder_in(cycle) == nullptr) core::add_type(types, cycle.step_type());
    }
    return types;
  });
  result.index();
  return result;
}

}  // namespace codex::roc
