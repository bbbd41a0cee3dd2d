#include <algorithm>
#include <functional>
#include <map>

#include "core/dictionaries.h"
#include "core/rewrite.h"
#include "threading/needs.h"

namespace codex::threading {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using Instance = NeedGraph::Instance;

constexpr db::Query kMark{"mark-needs"};
constexpr db::Query kMarkSolved{"mark-solved-needs"};

/// Reads consecutive slots into types, in the order that Flow gave them out.
class Marker {
 public:
  Marker(const std::vector<Needs>& needs, const NeedRules& rules, Slot first)
      : needs_(needs), rules_(rules), next_(first) {}

  /// The first `direct` arrows of its spine get none of the needs that the closure finds by itself.
  Type mark(Type type, size_t direct = 0) {
    if (count_arrows(type) == 0) return type;
    check::TypeData data = *type;
    const bool is_arrow = data.kind == TypeKind::Function;
    if (is_arrow) add(data.row, needs_[next_++] & (direct > 0 ? ~rules_.by_mention : kAllNeeds));
    for (size_t at = 0; at < data.arguments.size(); ++at) {
      data.arguments[at] = mark(data.arguments[at], is_arrow && at == 1 && direct > 0 ? direct - 1 : 0);
    }
    return Type::of(data);
  }

  /// The definition of one of the instances. `id_of` names the version of each.
  core::DefinitionPtr marked(const std::vector<Instance>& instances, uint32_t index, bool is_threaded,
                             const std::function<DefId(uint32_t)>& id_of) {
    const core::DefinitionPtr& original = instances[index].definition;
    core::Definition definition = *original;
    definition.id = id_of(index);
    definition.type = signature(definition, is_threaded);
    for (core::Local& local : definition.locals) local.type = mark(local.type);
    auto next_callee = instances[index].callees.begin();
    mark_body(definition.body, 0, [&](Expr& mention) -> size_t {
      const uint32_t callee = *next_callee++;
      if (callee == NeedGraph::kNone) return 0;
      mention.definition = id_of(callee);
      mention.name = mention.definition.name();
      return instances[callee].definition->arity;
    });
    core::DefinitionPtr sealed = core::seal(std::move(definition));
    return sealed->fingerprint == original->fingerprint ? original : sealed;
  }

  Type signature(const core::Definition& definition, bool is_threaded) {
    const Needs own = needs_[next_++] & (is_threaded ? ~rules_.by_mention : kAllNeeds);
    const Type type = mark(definition.type, is_threaded ? definition.arity : 0);
    if (definition.arity > 0 || own == 0) return type;
    check::Signature constant = check::signature_of(type, 0);
    add(constant.row, own);
    return Type::of({.kind = TypeKind::Effectful, .arguments = {constant.result}, .row = constant.row});
  }

 private:
  /// `redirect` is given each mention of a definition, in pre-order, and gives its arity.
  void mark_body(Expr& expr, size_t arguments, const std::function<size_t(Expr&)>& redirect) {
    size_t direct = expr.is(core::Kind::Global) ? redirect(expr) : 0;
    if (expr.is(core::Kind::Builtin) || expr.is(core::Kind::Operation)) direct = rules_.of_leaf(expr).arity;
    expr.type = mark(expr.type, arguments >= direct ? direct : 0);
    for (size_t at = 0; at < expr.parts.size(); ++at)
      mark_body(expr.parts[at], expr.is(core::Kind::Call) && at == 0 ? expr.parts.size() - 1 : 0, redirect);
  }

  void add(check::Row& row, Needs needs) const {
    if (const Needs unsaid = needs & (rules_.by_mention | ~rules_.of_row(row))) rules_.mark(row, unsaid);
  }

  const std::vector<Needs>& needs_;
  const NeedRules& rules_;
  Slot next_;
};

struct MarkedProgram {
  core::Program program;
  /// Of each version of a higher-order definition.
  std::unordered_map<Fingerprint, DefId> version_ids;
  /// Some copy's name depends on which version is mentioned first.
  bool has_numbered_copies = false;
};

class Marking {
 public:
  Marking(const NeedSolution& solution, const Closure& closure, const NeedRules& rules)
      : program_(solution.program), closure_(closure), rules_(rules), solution_(solution) {}

  MarkedProgram run() {
    choose_ids();
    core::Program result = program_;
    result.key = mix(program_.key, kMark.id);
    for (auto& file : result.files) {
      std::vector<core::DefinitionPtr> definitions;
      for (const core::DefinitionPtr& definition : file->definitions) {
        for (const uint32_t version : versions_[definition->id]) definitions.push_back(rewritten(version));
      }
      if (definitions != file->definitions)
        file = std::make_shared<core::File>(file->id, std::move(definitions));
    }
    result.types = marked_types();
    result.index();
    const bool has_numbered_copies = std::any_of(versions_.begin(), versions_.end(), [&](const auto& each) {
      if (each.second.size() != 2) return each.second.size() > 2;
      const Instance& first = solution_.instances[each.second[0]];
      return !first.reached || signature_of(first) != first.definition->type;
    });
    return {std::move(result), std::move(version_ids_), has_numbered_copies};
  }

 private:
  Type signature_of(const Instance& instance) const {
    return Marker(solution_.needs, rules_, instance.first)
        .signature(*instance.definition, closure_.threaded(instance.definition->id));
  }

  /// A reached version that gains nothing keeps the definition's id; failing that, the first does.
  void choose_ids() {
    const std::vector<Instance>& instances = solution_.instances;
    std::unordered_map<Fingerprint, uint32_t> by_version(instances.size());
    versions_.reserve(program_.places->size());
    std::vector<uint32_t> version_of(instances.size());
    for (uint32_t at = 0; at < instances.size(); ++at) {
      const auto [known, is_new] = by_version.try_emplace(instances[at].version(solution_.needs), at);
      version_of[at] = known->second;
      if (!is_new) continue;
      const core::Definition& definition = *instances[at].definition;
      std::vector<uint32_t>& versions = versions_[definition.id];
      const bool leads =
          !versions.empty() && instances[at].reached && signature_of(instances[at]) == definition.type;
      versions.insert(leads ? versions.begin() : versions.end(), at);
    }
    ids_.resize(instances.size());
    for (const auto& [id, versions] : versions_) {
      ids_[versions[0]] = id;
      for (size_t copy = 1; copy < versions.size(); ++copy) {
        const std::string number = copy > 1 ? std::to_string(copy) : "";
        ids_[versions[copy]] =
            core::derived_id(id, Name::of(id.name().text() + std::string(rules_.copy_suffix) + number));
      }
    }
    for (uint32_t at = 0; at < instances.size(); ++at) ids_[at] = ids_[version_of[at]];
    for (const auto& [version, at] : by_version) {
      if (instances[at].is_higher_order()) version_ids_[version] = ids_[at];
    }
  }

  core::DefinitionPtr rewritten(uint32_t index) const {
    const Instance& instance = solution_.instances[index];
    const bool is_threaded = closure_.threaded(instance.definition->id);
    Fingerprint stamp = mix(instance.digest(solution_.needs, instance.flow->size),
                            instance.definition->fingerprint, rules_.fingerprint, is_threaded ? 1 : 0);
    for (const uint32_t callee : instance.callees)
      stamp = mix(stamp, callee != NeedGraph::kNone ? ids_[callee].index : 0);
    return program_.memos->get<core::Definition>(kMark, mix(program_.key, ids_[index].index), stamp, [&] {
      return Marker(solution_.needs, rules_, instance.first)
          .marked(solution_.instances, index, is_threaded, [&](uint32_t at) { return ids_[at]; });
    });
  }

  std::shared_ptr<const core::Program::Types> marked_types() const {
    // The solution gave out its first slots to the fields, in this same order.
    Marker marker(solution_.needs, rules_, 0);
    bool changes = false;
    for (const check::TypeDeclaration& type : program_.types->all) {
      for (const Type field : core::all_field_types(type)) changes |= marker.mark(field) != field;
    }
    if (!changes) return program_.types;
    Marker again(solution_.needs, rules_, 0);
    return std::make_shared<core::Program::Types>(
        core::retyped(*program_.types, [&](Type field) { return again.mark(field); }));
  }

  const core::Program& program_;
  const Closure& closure_;
  const NeedRules& rules_;
  const NeedSolution& solution_;
  /// For each definition, one instance of each version.
  std::unordered_map<DefId, std::vector<uint32_t>> versions_;
  /// By instance.
  std::vector<DefId> ids_;
  std::unordered_map<Fingerprint, DefId> version_ids_;
};

core::Program with_edits(const MarkedProgram& solved, const CurrentNeeds& needs, const Closure& closure,
                         const NeedRules& rules) {
  core::Program marked = solved.program;
  std::map<uint32_t, std::vector<core::DefinitionPtr>> files;
  for (const auto& edited : needs.edited) {
    const DefId id = edited->instances[0].definition->id;
    const core::Program::Place place = marked.places->at(id);
    const auto file = files.try_emplace(place.file, marked.files[place.file]->definitions).first;
    file->second[place.position] =
        Marker(edited->needs, rules, 0).marked(edited->instances, 0, closure.threaded(id), [&](uint32_t at) {
          const Instance& instance = edited->instances[at];
          return instance.is_higher_order() ? solved.version_ids.at(instance.version(edited->needs))
                                            : instance.definition->id;
        });
  }
  for (auto& [at, definitions] : files)
    marked.files[at] = std::make_shared<core::File>(marked.files[at]->id, std::move(definitions));
  marked.index();
  return marked;
}

}  // namespace

core::Program with_needs_marked(const core::Program& program, const Closure& closure,
                                const NeedRules& rules) {
  const auto stamp = [&](const core::Program& of) {
    return mix(of.fingerprint, closure.fingerprint(), closure.roots().size(), rules.fingerprint);
  };
  return *program.memos->get<core::Program>(kMark, program.key, stamp(program), [&] {
    const auto marked = [&](const NeedSolution& solution) {
      return program.memos->get<MarkedProgram>(kMarkSolved, program.key, stamp(solution.program),
                                               [&] { return Marking(solution, closure, rules).run(); });
    };
    CurrentNeeds needs(program, closure, rules);
    if (!needs.keeps_order && marked(*needs.solution)->has_numbered_copies)
      needs.solve(program, closure, rules);
    return with_edits(*marked(*needs.solution), needs, closure, rules);
  });
}

}  // namespace codex::threading
