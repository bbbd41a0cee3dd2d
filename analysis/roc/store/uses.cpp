#include "roc/store/uses.h"

#include <algorithm>

#include "core/list_growth.h"
#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/shapes.h"
#include "roc/sharing/object_types.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Expr;
using core::Kind;

constexpr db::Query kUses{"store-uses"};

bool is_list(Type type) { return erased(type).is(check::TypeKind::List); }

bool is_primitive_call(const Expr& expr) {
  if (!expr.is(Kind::Call)) return false;
  const Expr& callee = expr.parts[0];
  return callee.is(Kind::Operation) || (callee.is(Kind::Builtin) && !callee.name.text().starts_with("vec"));
}

class Collector {
 public:
  Collector(const core::Definition& definition, const core::Program& program)
      : definition_(definition), program_(program) {}

  Uses run() {
    collect_variables(definition_.type, own_variables_);
    add(uses_.types, definition_.type);
    visit(definition_.body, open({}));
    return std::move(uses_);
  }

 private:
  size_t open(Type function) {
    uses_.bodies.push_back({function});
    uses_.fingerprint = mix(uses_.fingerprint, function.index);
    return uses_.bodies.size() - 1;
  }

  void add(std::vector<Type>& types, Type type) {
    if (type->arguments.empty() && !type->name) return;
    if (std::find(types.begin(), types.end(), type) == types.end()) types.push_back(type);
  }

  void visit(const Expr& expr, size_t body) {
    add(uses_.types, expr.type);
    if (expr.is(Kind::Lambda)) body = open(expr.type);
    if (expr.is(Kind::Global)) {
      const core::Definition* named = program_.find(expr.definition);
      uses_.bodies[named != nullptr && named->arity > 0 ? open(expr.type) : body].called.emplace_back(
          expr.definition, expr.type);
    }
    if (expr.is(Kind::Local)) note_instance(expr);
    note_objects(expr, uses_.bodies[body]);
    size_t first = 0;
    if (expr.is(Kind::Call)) {
      const Expr& callee = expr.parts[0];
      if (callee.is(Kind::Global)) uses_.bodies[body].called.emplace_back(callee.definition, callee.type);
      if (!is_named(callee)) add(uses_.bodies[body].called_values, callee.type);
      first = is_named(callee) ? 1 : 0;
    }
    for (size_t at = first; at < expr.parts.size(); ++at) visit(expr.parts[at], body);
  }

  void note_objects(const Expr& expr, Uses::Body& body) {
    const bool is_object = expr.is(Kind::List) || expr.is(Kind::Record) || expr.is(Kind::EmptyListPattern) ||
                           expr.is(Kind::ConsPattern);
    if (is_object || makes_list(expr)) add(body.touched, expr.type);
    if (expr.is(Kind::Field) || expr.is(Kind::FieldStore)) add(body.touched, expr.parts[0].type);
    if (expr.op == core::Op::Equal || expr.op == core::Op::NotEqual) add(body.compared, expr.parts[0].type);
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      if (opens_list(expr, at)) add(body.touched, expr.parts[at].type);
    }
  }

  void note_instance(const Expr& local) {
    const Type declared = definition_.locals[local.local()].type;
    if (declared == local.type) return;
    for (const auto& [variable, type] : check::match(declared, local.type)) {
      if (std::find(own_variables_.begin(), own_variables_.end(), variable) != own_variables_.end()) continue;
      own_variables_.push_back(variable);
      uses_.local_instances.emplace_back(variable, type);
    }
  }

  const core::Definition& definition_;
  const core::Program& program_;
  std::vector<Name> own_variables_;
  Uses uses_;
};

Fingerprint digest(Fingerprint seed, const std::vector<Type>& types) {
  for (const Type type : types) seed = mix(seed, type.index);
  return mix(seed, types.size());
}

FileUses::Entry entry_for(const core::Definition& definition, const Sharing::Entry& shared,
                          const Calling& calling) {
  if (!shared.body) return {definition.id};
  auto uses = std::make_shared<const Uses>(uses_of(in_exact_calls(definition, calling), calling.program()));
  Fingerprint all = digest(digest(uses->fingerprint, shared.body->written), shared.body->kept_tails);
  all = digest(all, shared.body->element_writes);
  for (const SharedWrite& write : shared.body->shared) all = mix(all, write.type.index);
  return {definition.id, shared.stamp, std::move(uses), all};
}

}  // namespace

bool opens_list(const Expr& expr, size_t at) {
  if (expr.is(Kind::Binary))
    return (expr.op == core::Op::Append || (expr.op == core::Op::Cons && at == 1)) && is_list(expr.type);
  if (at == 0 || !is_primitive_call(expr) || !is_list(expr.parts[at].type)) return false;
  const Name name = expr.parts[0].name;
  return at == 1 || !(core::grows_list(name) || name.is("list-set-at") || name.is("__linked-list-push"));
}

bool makes_list(const Expr& expr) {
  if (expr.is(Kind::Binary)) return is_list(expr.type);
  return is_primitive_call(expr) && is_list(expr.type) && !is_write(expr) && !expr.parts[0].name.is("fail") &&
         !expr.parts[0].name.is("list-at") && !expr.parts[0].name.is("__list-head");
}

Uses uses_of(const core::Definition& definition, const core::Program& program) {
  Uses uses = Collector(definition, program).run();
  Fingerprint all = digest(mix(uses.fingerprint, definition.id.index, definition.arity), uses.types);
  for (const Uses::Body& body : uses.bodies) {
    all = digest(digest(digest(all, body.touched), body.compared), body.called_values);
    for (const auto& [callee, type] : body.called) all = mix(all, callee.index, type.index);
  }
  uses.fingerprint = all;
  return uses;
}

std::shared_ptr<const FileUses> file_uses(const core::File& file, const Calling& calling,
                                          const Sharing& sharing, uint64_t slot) {
  db::Memos& memos = *calling.program().memos;
  slot = mix(slot, file.id.index);
  return memos.get<FileUses>(kUses, slot, sharing.stamp_of(file), [&] {
    const auto before = memos.latest<FileUses>(kUses, slot).value;
    FileUses now;
    for (size_t at = 0; at < file.definitions.size(); ++at) {
      const core::Definition& definition = *file.definitions[at];
      const Sharing::Entry& shared = sharing.entry(definition.id);
      const FileUses::Entry* known = before && at < before->entries.size() ? &before->entries[at] : nullptr;
      const bool holds =
          known != nullptr && known->definition == definition.id && known->stamp == shared.stamp;
      now.entries.push_back(holds ? *known : entry_for(definition, shared, calling));
      now.fingerprint = mix(now.fingerprint, now.entries.back().fingerprint);
    }
    return now;
  });
}

}  // namespace codex::roc
