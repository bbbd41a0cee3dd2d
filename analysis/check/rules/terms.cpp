#include "check/rules/terms.h"

#include <algorithm>
#include <utility>

namespace codex::check::rules {

Term Terms::add(Cell cell) {
  // Also keeps the recursion over one term within the stack.
  constexpr size_t kMostCells = 100'000;
  fuel_.spend();
  if (cells_.size() > kMostCells) throw OutOfFuel{};
  cells_.push_back(cell);
  return static_cast<Term>(cells_.size() - 1);
}

Term Terms::truth(bool value) { return add({Form::Stuck, Name::of(value ? "True" : "False"), false}); }

Term Terms::apply(Term function, const std::vector<Term>& arguments) {
  for (const Term argument : arguments) {
    function = add({Form::Apply, {}, is_normal(function) && is_normal(argument), function, argument});
  }
  return function;
}

Term Terms::filled(Term term) const {
  while (cells_[term].form == Form::Hole && cells_[term].function != kStuck) term = cells_[term].function;
  return term;
}

Terms::Spine Terms::spine(Term term) const {
  Spine spine;
  for (term = filled(term); cells_[term].form == Form::Apply; term = filled(cells_[term].function)) {
    spine.arguments.push_back(cells_[term].argument);
  }
  std::reverse(spine.arguments.begin(), spine.arguments.end());
  spine.head = term;
  spine.name = cells_[term].name;
  return spine;
}

bool Terms::occurs(Term hole, Term in) {
  fuel_.spend();
  const Cell& cell = cells_[filled(in)];
  return filled(in) == hole ||
         (cell.form == Form::Apply && (occurs(hole, cell.function) || occurs(hole, cell.argument)));
}

bool Terms::unify(Term a, Term b) {
  fuel_.spend();
  a = filled(a);
  b = filled(b);
  // What is stuck is either reported already or beyond this checker, and so refutes nothing.
  if (a == b || a == kStuck || b == kStuck) return true;
  if (cells_[b].form == Form::Hole) std::swap(a, b);
  const Cell left = cells_[a];
  const Cell right = cells_[b];
  if (left.form == Form::Hole) {
    if (occurs(a, b)) return false;
    cells_[a].function = b;
    return true;
  }
  if (left.form != Form::Apply || right.form != Form::Apply) return left.name == right.name;
  return unify(left.function, right.function) && unify(left.argument, right.argument);
}

void Terms::write(Term term, std::string& out) const {
  constexpr size_t kLongest = 200;
  const Spine parts = spine(term);
  out += parts.name ? parts.name.text() : "_";
  for (const Term argument : parts.arguments) {
    if (out.size() > kLongest) {
      out += " ...";
      return;
    }
    const bool nested = cells_[filled(argument)].form == Form::Apply;
    out += nested ? " (" : " ";
    write(argument, out);
    if (nested) out += ')';
  }
}

std::string Terms::text(Term term) const {
  std::string out;
  write(term, out);
  return out;
}

}  // namespace codex::check::rules
