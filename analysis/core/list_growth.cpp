#include "core/list_growth.h"

#include <vector>

namespace codex::core {
namespace {

class PushFinder {
 public:
  explicit PushFinder(const Definition& definition)
      : is_read_(definition.locals.size()), is_member_(definition.locals.size()) {
    walk(definition.body, [&](const Expr& expr) {
      if (expr.is(Kind::Local)) is_read_[expr.local()] = true;
    });
    visit(definition.body, true);
  }

  std::unordered_set<const Expr*> found;

 private:
  bool is_member(const Expr& expr) const {
    if (expr.is(Kind::Retype)) return is_member(expr.parts[0]);
    if (expr.is(Kind::Call)) return expr.parts[0].is(Kind::Builtin) && expr.parts[0].name.is("__list-tail");
    return expr.is(Kind::Field) || (expr.is(Kind::Local) && is_member_[expr.local()]);
  }

  void visit(const Expr& expr, bool kept) {
    if (expr.is(Kind::Let) && expr.parts[0].is(Kind::Bind)) {
      const LocalId local = expr.parts[0].local();
      visit(expr.parts[1], is_read_[local]);
      is_member_[local] = is_member(expr.parts[1]);
      return;
    }
    if (kept && expr.is(Kind::Call) && expr.parts[0].is(Kind::Builtin) && grows_list(expr.parts[0].name) &&
        is_member(expr.parts[1])) {
      found.insert(&expr);
    }
    for (size_t i = 0; i < expr.parts.size(); ++i) {
      const Expr& part = expr.parts[i];
      const bool takes_apart = expr.is(Kind::ConstructorPattern) || (expr.is(Kind::ConsPattern) && i == 1);
      if (takes_apart && part.is(Kind::Bind)) is_member_[part.local()] = true;
      visit(part, keeps(expr, i, kept));
    }
  }

  /// Whether the value of `expr`'s part `index` is used, given whether `expr`'s is.
  static bool keeps(const Expr& expr, size_t index, bool kept) {
    switch (expr.kind) {
      case Kind::Block: return kept && index + 1 == expr.parts.size();
      case Kind::Let: return !expr.parts[0].is(Kind::Wildcard);
      case Kind::If:
      case Kind::Match: return kept || index == 0;
      case Kind::Arm: return kept || index != 1;
      default: return true;
    }
  }

  std::vector<bool> is_read_;
  std::vector<bool> is_member_;
};

}  // namespace

bool grows_list(Name builtin) {
  return builtin.is("list-push") || builtin.is("list-snoc") || builtin.is("list-insert-at");
}

std::unordered_set<const Expr*> copying_pushes(const Definition& definition) {
  return PushFinder(definition).found;
}

}  // namespace codex::core
