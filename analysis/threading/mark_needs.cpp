
#include "core/dictionaries.h"
#include "core/rewrite.h"
#include "threading/needs.h"

namespace codex::threading {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using Instance = NeedSolution::Instance;

constexpr db::Query kMark{"mark-needs"};

/// Reads consecutive slots into types, in the order that Flow gave them out.
class Marker {
 public:
  Marker(const NeedSolution& solution, const NeedRules& rules, Slot first)
      : needs_(solution.needs()), rules_(rules), next_(first) {}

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

  Type signature(const core::Definition& definition, bool is_threaded) {
    const Needs own = needs_[next_++] & (is_threaded ? ~rules_.by_mention : kAllNeeds);
    const Type type = mark(definition.type, is_threaded ? definition.arity : 0);
    if (definition.arity > 0 || own == 0) return type;
    check::Signature constant = check::signature_of(type, 0);
    add(constant.row, own);
    return Type::of({.kind = TypeKind::Effectful, .arguments = {constant.result}, .row = constant.row});
  }

 private:
  void add(check::Row& row, Needs needs) const {
    if (const Needs unsaid = needs & (rules_.by_mention | ~rules_.of_row(row))) rules_.mark(row, unsaid);
  }

  const std::vector<Needs>& needs_;
  const NeedRules& rules_;
  Slot next_;
};

class Marking {
 public:
  Marking(const core::Program& program, const Closure& closure, const NeedRules& rules)
      : program_(program),
        closure_(closure),
        rules_(rules),
        solved_(NeedSolution::of(program, closure, rules)) {}

  core::Program run() {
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
    return result;
  }

 private:
  Fingerprint needs_digest(const Instance& instance, uint32_t slots) const {
    Fingerprint digest = 0;
    for (Slot slot = 0; slot < slots; ++slot) {
      if (const Needs needs = solution_.needs()[instance.first + slot]) digest = mix(digest, slot, needs);
    }
    return digest;
  }

  Type signature_of(const Instance& instance) const {
    return Marker(solution_, rules_, instance.first)
        .signature(*instance.definition, closure_.threaded(instance.definition->id));
  }

  /// Instances whose signatures need the same are one version. A reached version that gains nothing keeps
  /// the definition's id; failing that, the first does.
  void choose_ids() {
    const std::vector<Instance>& instances = solution_.instances();
    std::unordered_map<Fingerprint, uint32_t> by_signature(instances.size());
    versions_.reserve(program_.places->size());
    std::vector<uint32_t> version_of(instances.size());
    for (uint32_t at = 0; at < instances.size(); ++at) {
      const core::Definition& definition = *instances[at].definition;
      const Fingerprint key =
          mix(definition.id.index, needs_digest(instances[at], 1 + instances[at].flow->arrows));
      const auto [known, is_new] = by_signature.try_emplace(key, at);
      version_of[at] = known->second;
      if (!is_new) continue;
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
  }

  core::DefinitionPtr rewritten(uint32_t index) const {
    const Instance& instance = solution_.instances()[index];
    const bool is_threaded = closure_.threaded(instance.definition->id);
    Fingerprint stamp = mix(needs_digest(instance, instance.flow->size), instance.definition->fingerprint,
                            rules_.fingerprint, is_threaded ? 1 : 0);
    for (const uint32_t callee : instance.callees)
      stamp = mix(stamp, callee != NeedSolution::kNone ? ids_[callee].index : 0);
    return program_.memos->get<core::Definition>(kMark, mix(program_.key, ids_[index].index), stamp, [&] {
      core::Definition definition = *instance.definition;
      Marker marker(solution_, rules_, instance.first);
      definition.id = ids_[index];
      definition.type = marker.signature(definition, is_threaded);
      for (core::Local& local : definition.locals) local.type = marker.mark(local.type);
      size_t next_use = 0;
      mark_body(definition.body, 0, marker, instance, next_use);
      core::DefinitionPtr sealed = core::seal(std::move(definition));
      return sealed->fingerprint == instance.definition->fingerprint ? instance.definition : sealed;
    });
  }

  void mark_body(Expr& expr, size_t arguments, Marker& marker, const Instance& instance,
                 size_t& next_use) const {
    size_t direct =
        expr.is(core::Kind::Builtin) || expr.is(core::Kind::Operation) ? rules_.of_leaf(expr).arity : 0;
    if (expr.is(core::Kind::Global)) {
      if (const uint32_t callee = instance.callees[next_use++]; callee != NeedSolution::kNone) {
        direct = solution_.instances()[callee].definition->arity;
        expr.definition = ids_[callee];
        expr.name = expr.definition.name();
      }
    }
    expr.type = marker.mark(expr.type, arguments >= direct ? direct : 0);
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      mark_body(expr.parts[at], expr.is(core::Kind::Call) && at == 0 ? expr.parts.size() - 1 : 0, marker,
                instance, next_use);
    }
  }

  std::shared_ptr<const core::Program::Types> marked_types() const {
    // The solution gave out its first slots to the fields, in this same order.
    Marker marker(solution_, rules_, 0);
    bool changes = false;
    for (const check::TypeDeclaration& type : program_.types->all) {
      for (const Type field : core::all_field_types(type)) changes |= marker.mark(field) != field;
    }
    if (!changes) return program_.types;
    Marker again(solution_, rules_, 0);
    return std::make_shared<core::Program::Types>(
        core::retyped(*program_.types, [&](Type field) { return again.mark(field); }));
  }

  const core::Program& program_;
  const Closure& closure_;
  const NeedRules& rules_;
  std::shared_ptr<const NeedSolution> solved_;
  const NeedSolution& solution_ = *solved_;
  /// For each definition, one instance of each version.
  std::unordered_map<DefId, std::vector<uint32_t>> versions_;
  /// By instance.
  std::vector<DefId> ids_;
};

}  // namespace

core::Program with_needs_marked(const core::Program& program, const Closure& closure,
                                const NeedRules& rules) {
  return *program.memos->get<core::Program>(
      kMark, program.key, mix(program.fingerprint, closure.fingerprint(), rules.fingerprint),
      [&] { return Marking(program, closure, rules).run(); });
}

}  // namespace codex::threading
