#include "roc/emit/matches.h"

#include <algorithm>

#include "base/fuel.h"
#include "roc/rewrite/shapes.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;

/// Patterns still to be matched, the next one last. Null fits anything.
using Row = std::vector<const Expr*>;

bool fits_anything(const Expr* pattern) {
  return pattern == nullptr || pattern->is(Kind::Bind) || pattern->is(Kind::Wildcard) ||
         pattern->is(Kind::Nothing);
}

bool same_head(const Expr& one, const Expr& other) {
  return one.kind == other.kind && one.number == other.number && one.text == other.text;
}

/// Maranget's test: whether some value fits a row and none of the rows before it.
class Usefulness {
 public:
  explicit Usefulness(const core::Program& program) : program_(program) {}

  bool is_useful(const std::vector<Row>& before, const Row& row) {
    if (before.empty() || row.empty()) return before.empty();
    if (!fits_anything(row.back())) return is_useful_under(*row.back(), before, row);
    std::vector<const Expr*> heads;
    for (const Row& earlier : before) {
      const Expr* head = earlier.back();
      const auto is_known = [&](const Expr* known) { return same_head(*known, *head); };
      if (!fits_anything(head) && std::none_of(heads.begin(), heads.end(), is_known)) heads.push_back(head);
    }
    if (heads.empty() || heads.size() != case_count(*heads[0])) return is_useful_under({}, before, row);
    return std::any_of(heads.begin(), heads.end(),
                       [&](const Expr* head) { return is_useful_under(*head, before, row); });
  }

 private:
  /// Zero if there is no end to them.
  size_t case_count(const Expr& head) const {
    if (head.is(Kind::Boolean) || head.is(Kind::EmptyListPattern) || head.is(Kind::ConsPattern)) return 2;
    if (!head.is(Kind::ConstructorPattern)) return 0;
    const Type type = check::representation(head.type);
    const check::TypeDeclaration* sum = program_.type(type->name);
    return sum != nullptr && !is_tuple(type) ? sum->constructors.size() : 1;
  }

  bool is_useful_under(const Expr& head, const std::vector<Row>& before, const Row& row) {
    std::vector<Row> remaining;
    for (const Row& earlier : before) {
      fuel_.spend();
      if (fits_anything(earlier.back()) || same_head(*earlier.back(), head))
        remaining.push_back(opened(earlier, head));
    }
    return is_useful(remaining, opened(row, head));
  }

  static Row opened(Row row, const Expr& head) {
    const Expr* first = row.back();
    row.pop_back();
    for (size_t at = 0; at < head.parts.size(); ++at) {
      row.push_back(first != nullptr && at < first->parts.size() ? &first->parts[at] : nullptr);
    }
    return row;
  }

  const core::Program& program_;
  Fuel fuel_;
};

void move_literals_to_guard(core::Definition& definition, Expr& arm) {
  std::vector<Expr> tests;
  core::walk(arm.parts[0], [&](Expr& pattern) {
    if (!pattern.is(Kind::Char) && !pattern.is(Kind::Real)) return;
    const Builder build(definition, pattern.span);
    const core::LocalId local =
        build.new_local(Name::of(pattern.is(Kind::Char) ? "char" : "real"), pattern.type);
    tests.push_back(build.binary(core::Op::Equal, Type::boolean(), build.local(local), pattern));
    pattern = build.bind(local);
  });
  for (auto test = tests.rbegin(); test != tests.rend(); ++test) {
    if (arm.parts.size() == 2) {
      arm.parts.push_back(std::move(*test));
    } else {
      arm.parts[2] = Builder(definition, test->span)
                         .binary(core::Op::And, Type::boolean(), *test, std::move(arm.parts[2]));
    }
  }
}

void complete(Expr& match, core::Definition& definition, Usefulness& usefulness) {
  std::vector<Expr> kept;
  kept.reserve(match.parts.size() + 1);
  kept.push_back(std::move(match.parts[0]));
  std::vector<Row> covered;
  for (size_t at = 1; at < match.parts.size(); ++at) {
    if (!match.parts[at].is(Kind::Arm)) continue;
    move_literals_to_guard(definition, match.parts[at]);
    if (!usefulness.is_useful(covered, {match.parts[at].parts.data()})) continue;
    const Expr& arm = kept.emplace_back(std::move(match.parts[at]));
    if (arm.parts.size() == 2) covered.push_back({arm.parts.data()});
  }
  if (usefulness.is_useful(covered, {nullptr})) {
    const Builder build(definition, {});
    kept.push_back(
        build.arm(build.node(Kind::Wildcard, kept[0].type), builtin_call(build, match.type, "__no-arm", {})));
  }
  match.parts = std::move(kept);
  if (match.parts[1].parts[0].is(Kind::Wildcard) && match.parts.size() == 2 && is_atom(match.parts[0])) {
    match = Expr(std::move(match.parts[1].parts[1]));
    if (match.is(Kind::Match)) complete(match, definition, usefulness);
  }
}

}  // namespace

void complete_matches(core::Definition& definition, const core::Program& program) {
  Usefulness usefulness(program);
  core::walk(definition.body, [&](Expr& expr) {
    if (expr.is(Kind::Match)) complete(expr, definition, usefulness);
  });
}

}  // namespace codex::roc
