#include "roc/rewrite/follow_writes.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/build.h"
#include "core/list_growth.h"
#include "roc/rewrite/lift_writes.h"

namespace codex::roc {
namespace {

using core::Expr;
using core::Kind;
using core::LocalId;

/// The `number` of a push's Builtin. Later rewrites move operands about, so it is settled once.
enum Growth : int64_t { kUnsettled, kCopies, kInPlace };

bool writes_list(Name builtin) {
  static const Name set_at = Name::of("list-set-at");
  return builtin == set_at || core::grows_list(builtin);
}

void settle_pushes(core::Definition& definition) {
  const auto copying = core::copying_pushes(definition);
  core::walk(definition.body, [&](Expr& expr) {
    if (!expr.is(Kind::Call)) return;
    Expr& callee = expr.parts[0];
    if (callee.is(Kind::Builtin) && callee.number == kUnsettled && core::grows_list(callee.name)) {
      callee.number = copying.contains(&expr) ? kCopies : kInPlace;
    }
  });
}

/// The local whose object `value` writes and gives.
std::optional<LocalId> written_local(const Expr& value) {
  if (value.is(Kind::Block) && !value.parts.empty()) return written_local(value.parts.back());
  const bool is_whole_call = !value.is(Kind::Call) || !value.type.is(check::TypeKind::Function);
  return is_write(value) && is_whole_call ? local_given(written_operand(value)) : std::nullopt;
}

class Follower {
 public:
  explicit Follower(core::Definition& definition)
      : definition_(definition), object_(definition.locals.size()), newest_(definition.locals.size(), kNone) {
    std::iota(object_.begin(), object_.end(), 0);
  }

  void visit(Expr& expr) {
    if (expr.is(Kind::Local) && newest_[object_[expr.local()]] != kNone) {
      expr.number = newest_[object_[expr.local()]];
    }
    if (!expr.is(Kind::Block)) {
      for (Expr& part : expr.parts) visit(part);
      return;
    }
    std::vector<std::pair<LocalId, LocalId>> before;
    for (Expr& step : expr.parts) {
      visit(step);
      if (&step != &expr.parts.back()) follow(step, before);
    }
    for (; !before.empty(); before.pop_back()) newest_[before.back().first] = before.back().second;
  }

 private:
  static constexpr LocalId kNone = UINT32_MAX;

  void follow(Expr& step, std::vector<std::pair<LocalId, LocalId>>& before) {
    const bool is_named = step.is(Kind::Let) && step.parts[0].is(Kind::Bind);
    Expr& value = step.is(Kind::Let) ? step.parts[1] : step;
    if (is_named && value.is(Kind::Local)) object_[step.parts[0].local()] = object_[value.local()];
    const std::optional<LocalId> written = written_local(value);
    if (!written) return;
    if (!is_named) {
      const core::Builder build(definition_, step.span);
      const core::Local old = definition_.locals[*written];
      step = build.let(build.new_local(old.name, old.type), Expr(std::move(value)));
      object_.push_back(0);
      newest_.push_back(kNone);
    }
    const LocalId result = step.parts[0].local();
    const LocalId object = object_[result] = object_[*written];
    before.emplace_back(object, std::exchange(newest_[object], result));
  }

  core::Definition& definition_;
  /// For each local, the first that is sure to name the same object.
  std::vector<LocalId> object_;
  /// For each such first, the result of the latest write in scope.
  std::vector<LocalId> newest_;
};

}  // namespace

bool is_write(const Expr& expr) {
  if (!expr.is(Kind::Call)) return expr.is(Kind::FieldStore);
  const Expr& callee = expr.parts[0];
  return callee.is(Kind::Builtin) && callee.number != kCopies && expr.parts.size() > 2 &&
         writes_list(callee.name);
}

const Expr& written_operand(const Expr& write) { return write.parts[write.is(Kind::Call) ? 1 : 0]; }

std::optional<LocalId> local_given(const Expr& value) {
  return value.is(Kind::Local) ? value.local() : written_local(value);
}

bool mentions_write(const core::Definition& definition) {
  return definition.holds(Kind::FieldStore) ||
         std::any_of(definition.mentions.begin(), definition.mentions.end(),
                     [](const core::Mention& mention) {
                       return mention.kind == Kind::Builtin && writes_list(mention.name);
                     });
}

void follow_writes(core::Definition& definition) {
  if (!mentions_write(definition)) return;
  settle_pushes(definition);
  lift_writes(definition);
  Follower(definition).visit(definition.body);
}

}  // namespace codex::roc
