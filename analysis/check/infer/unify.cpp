#include <algorithm>

#include "check/infer/terms.h"

namespace codex::check {
namespace {

bool is_list(TypeKind kind) { return kind == TypeKind::List || kind == TypeKind::LinkedList; }

bool is_proof(TypeKind kind) { return kind == TypeKind::Proof || kind == TypeKind::Equality; }

/// The kinds that accept a unit declared over them.
bool accepts_unit(TypeKind kind) {
  return kind == TypeKind::Integer || kind == TypeKind::Real || kind == TypeKind::Char;
}

std::vector<Label> without(std::vector<Label> labels, const std::vector<Label>& others) {
  std::erase_if(labels,
                [&](const Label& label) { return std::count(others.begin(), others.end(), label) != 0; });
  return labels;
}

}  // namespace

Agreement Terms::unify(Term first, Term second) {
  steps_ = 0;
  const Outcome outcome = unify(first, second, Strictness::Overlapping, 0);
  return {outcome, clash_};
}

bool Terms::unify_loosely(Term first, Term second) {
  steps_ = 0;
  return unify(first, second, Strictness::Loose, 0) == Outcome::Agrees;
}

Outcome Terms::unify(Term first, Term second, Strictness strictness, uint32_t depth) {
  first = resolve(first);
  second = resolve(second);
  if (first == second) return Outcome::Agrees;
  descend(depth);
  if (++steps_ > kMaxTypeSize) throw TypeTooLarge{};
  clash_ = {first, second};
  const auto has_form = [&](Term term, Form form) {
    return term.is_cell() && cells_[term.index()].form == form;
  };
  if (has_form(first, Form::Unknown)) return solve(first, second);
  if (has_form(second, Form::Unknown)) return solve(second, first);
  if (!first || !second) return Outcome::Agrees;
  if (has_form(first, Form::Applied)) return unify_applied(first, second, strictness, depth);
  if (has_form(second, Form::Applied)) return unify_applied(second, first, strictness, depth);

  const TypeKind left = kind(first);
  const TypeKind right = kind(second);
  if (left == TypeKind::Effectful) return unify(argument(first, 0), second, strictness, depth + 1);
  if (right == TypeKind::Effectful) return unify(first, argument(second, 0), strictness, depth + 1);
  if (left == TypeKind::Unit) {
    return unify(argument(first, 0), right == left ? argument(second, 0) : second, strictness, depth + 1);
  }
  if (right == TypeKind::Unit && (accepts_unit(left) || strictness == Strictness::Loose)) {
    return unify(first, argument(second, 0), strictness, depth + 1);
  }
  if (is_proof(left) && is_proof(right)) return Outcome::Agrees;
  if (left != right && !(is_list(left) && is_list(right))) return Outcome::Differs;
  return unify_shapes(first, second, strictness, depth);
}

Outcome Terms::unify_shapes(Term first, Term second, Strictness strictness, uint32_t depth) {
  const TypeKind shared = kind(first);
  if (shared == TypeKind::Integer) {
    const TypeData& left = *first.type();
    const TypeData& right = *second.type();
    const bool agree = strictness == Strictness::Exact ? left.low == right.low && left.high == right.high
                                                       : left.low <= right.high && right.low <= left.high;
    return agree || strictness == Strictness::Loose ? Outcome::Agrees : Outcome::Differs;
  }
  const bool has_any_length = shared == TypeKind::SizedVec && (length(first) < 0 || length(second) < 0);
  if (shared == TypeKind::Real || name(first) != name(second) || arity(first) != arity(second) ||
      (length(first) != length(second) && !has_any_length)) {
    return Outcome::Differs;
  }
  // A container of narrow integers is no container of wide ones.
  if (shared != TypeKind::Function && strictness != Strictness::Loose) strictness = Strictness::Exact;
  for (uint32_t i = 0; i < arity(first); ++i) {
    if (shared == TypeKind::Function && i == 1 && !unify_rows(row(first), row(second)) &&
        strictness != Strictness::Loose) {
      clash_ = {first, second};
      return Outcome::EffectsDiffer;
    }
    const Outcome outcome = unify(argument(first, i), argument(second, i), strictness, depth + 1);
    if (outcome != Outcome::Agrees) return outcome;
  }
  return Outcome::Agrees;
}

Outcome Terms::unify_applied(Term applied, Term other, Strictness strictness, uint32_t depth) {
  if (arity(other) == 0 || kind(other) == TypeKind::Function || kind(other) == TypeKind::Unit)
    return Outcome::Differs;
  const Term head = is_unknown(other) ? cells_[other.index()].link : with_last_argument(other, {});
  const Outcome outcome = unify(cells_[applied.index()].link, head, strictness, depth + 1);
  if (outcome != Outcome::Agrees) return outcome;
  return unify(argument(applied, 0), argument(other, arity(other) - 1), strictness, depth + 1);
}

Outcome Terms::solve(Term unknown, Term solution) {
  ++walk_;
  if (occurs(unknown, solution, 0)) return Outcome::Infinite;
  cells_[unknown.index()].form = Form::Link;
  cells_[unknown.index()].link = solution;
  ++version_;
  return Outcome::Agrees;
}

bool Terms::occurs(Term unknown, Term term, uint32_t depth) {
  if (!term.is_cell()) return false;
  term = resolve(term);
  if (term == unknown) return true;
  if (!term.is_cell() || std::exchange(cells_[term.index()].walk, walk_) == walk_) return false;
  descend(depth);
  for (uint32_t i = 0; i < arity(term); ++i) {
    if (occurs(unknown, argument(term, i), depth + 1)) return true;
  }
  return occurs(unknown, cells_[term.index()].link, depth + 1);
}

void Terms::solve_tail(RowId tail, RowId solution) {
  rows_[tail].is_solved = true;
  rows_[tail].next = solution;
  ++version_;
}

bool Terms::unify_rows(RowId first, RowId second) {
  if (first == second) return true;
  const FlatRow left = flatten(first);
  const FlatRow right = flatten(second);
  const std::vector<Label> only_left = without(left.labels, right.labels);
  const std::vector<Label> only_right = without(right.labels, left.labels);
  if (left.tail == right.tail) return only_left.empty() && only_right.empty();
  if ((left.tail == 0 && !only_right.empty()) || (right.tail == 0 && !only_left.empty())) return false;
  RowId rest = 0;
  if (left.tail != 0 && right.tail != 0) {
    rest = open_row(rows_[left.tail].variable ? rows_[left.tail].variable : rows_[right.tail].variable);
  }
  if (left.tail != 0) solve_tail(left.tail, make_row(only_right, rest));
  if (right.tail != 0) solve_tail(right.tail, make_row(only_left, rest));
  return true;
}

}  // namespace codex::check
