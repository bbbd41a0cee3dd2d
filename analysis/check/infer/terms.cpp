#include "check/infer/terms.h"

#include <array>
#include <string>

namespace codex::check {
namespace {

constexpr uint32_t kMaxTypeDepth = 4 * kMaxNesting;

template <class Value, class Make>
Value bound(std::vector<std::pair<Name, Value>>& bindings, Name name, const Make& make) {
  for (const auto& [known, value] : bindings) {
    if (known == name) return value;
  }
  return bindings.emplace_back(name, make()).second;
}

}  // namespace

Terms::Terms(Fuel& fuel) : fuel_(fuel), rows_(1) {
  cells_.reserve(64);
  arguments_.reserve(64);
}

void Terms::descend(uint32_t depth) {
  fuel_.spend();
  if (depth > kMaxTypeDepth) throw TypeTooLarge{};
}

Term Terms::add(Cell cell, std::span<const Term> arguments) {
  fuel_.spend();
  cell.first_argument = static_cast<uint32_t>(arguments_.size());
  cell.arity = static_cast<uint32_t>(arguments.size());
  for (const Term argument : arguments) arguments_.push_back(argument);
  cells_.push_back(cell);
  return Term::cell(cells_.size() - 1);
}

Term Terms::unknown() { return add({}, {}); }

Term Terms::veiled(Term term) {
  return is_evident(term) ? add({.form = Form::Link, .link = term}, {}) : term;
}

Term Terms::shape(TypeKind kind, Name name, std::span<const Term> arguments, int64_t length) {
  return add({.form = Form::Shape, .kind = kind, .name = name, .length = length}, arguments);
}

Term Terms::function(Term parameter, RowId row, Term result) {
  return add({.form = Form::Shape, .kind = TypeKind::Function, .row = row}, std::array{parameter, result});
}

Term Terms::instantiate(Type type, Instantiation& instantiation) {
  if (!type.has_qualifiers() && (instantiation.is_own || !type.has_variables())) return type;
  const TypeData& data = *type;
  if (data.kind == TypeKind::Linear) return instantiate(data.arguments[0], instantiation);
  Cell cell{.form = Form::Shape, .kind = data.kind, .name = data.name, .length = data.low};
  if (data.kind == TypeKind::Variable && !instantiation.is_own) {
    if (type == Type::undecided()) return unknown();
    cell.link = bound(instantiation.types, data.name, [&] { return unknown(); });
    if (data.arguments.empty()) return cell.link;
    cell.form = Form::Applied;
  }
  RowId tail = 0;
  if (data.row.tail) {
    tail = bound(instantiation.rows, data.row.tail,
                 [&] { return open_row(instantiation.is_own ? data.row.tail : Name{}); });
  }
  cell.row = make_row(data.row.labels, tail);
  const Term term = add(cell, {});
  const size_t first = arguments_.size();
  cells_.back().arity = static_cast<uint32_t>(data.arguments.size());
  arguments_.resize(first + data.arguments.size());
  for (size_t i = 0; i < data.arguments.size(); ++i) {
    const Term argument = instantiate(data.arguments[i], instantiation);
    arguments_[first + i] = argument;
  }
  return term;
}

Term Terms::opened(Term term) {
  const Term arrow = resolve(term);
  if (kind(arrow) != TypeKind::Function) return term;
  const FlatRow flat = flatten(row(arrow));
  const RowId open = make_row(flat.labels, flat.tail != 0 ? flat.tail : open_row());
  return function(argument(arrow, 0), open, opened(argument(arrow, 1)));
}

Term Terms::with_last_argument(Term term, Term last) {
  std::vector<Term> arguments;
  for (uint32_t i = 0; i + 1 < arity(term); ++i) arguments.push_back(argument(term, i));
  arguments.push_back(last);
  return shape(kind(term), name(term), arguments, length(term));
}

Term Terms::resolve(Term term) {
  const Term start = term;
  while (term.is_cell() && cells_[term.index()].form == Form::Link) term = cells_[term.index()].link;
  if (start != term) cells_[start.index()].link = term;
  if (!term.is_cell() || cells_[term.index()].form != Form::Applied) return term;
  const Term head = resolve(cells_[term.index()].link);
  if (is_unknown(head)) return term;
  // A variable that is applied in one place may be solved to a plain type in another.
  const Term applied = arity(head) > 0 ? with_last_argument(head, argument(term, 0)) : head;
  cells_[term.index()].form = Form::Link;
  cells_[term.index()].link = applied;
  return applied;
}

uint32_t Terms::arity(Term term) const {
  return term.is_cell() ? cells_[term.index()].arity : static_cast<uint32_t>(term.type()->arguments.size());
}

Term Terms::argument(Term term, uint32_t index) const {
  if (!term.is_cell()) return term.type()->arguments[index];
  return arguments_[cells_[term.index()].first_argument + index];
}

RowId Terms::row(Term term) {
  return term.is_cell() ? cells_[term.index()].row : make_row(term.type()->row.labels, 0);
}

RowId Terms::open_row(Name name) {
  rows_.push_back({.variable = name});
  return static_cast<RowId>(rows_.size() - 1);
}

RowId Terms::make_row(const std::vector<Label>& labels, RowId tail) {
  for (const Label& label : labels) {
    fuel_.spend();
    rows_.push_back({.label = label, .next = tail});
    tail = static_cast<RowId>(rows_.size() - 1);
  }
  return tail;
}

FlatRow Terms::flatten(RowId row) const {
  Row sorted;
  for (; row != 0 && (rows_[row].label.name || rows_[row].is_solved); row = rows_[row].next) {
    fuel_.spend();
    if (rows_[row].label.name) sorted.add(rows_[row].label);
  }
  return {std::move(sorted.labels), row};
}

Row Terms::solved_row(RowId row) const {
  FlatRow flat = flatten(row);
  return {std::move(flat.labels), rows_[flat.tail].variable};
}

Type Terms::solved(Term term) { return solved(term, 0); }

Type Terms::solved(Term term, uint32_t depth) {
  term = resolve(term);
  if (!term.is_cell()) return term.type();
  if (is_unknown(term)) return Type::undecided();
  if (cells_[term.index()].version == version_) return cells_[term.index()].solution;
  descend(depth);
  // The arguments come first, since they too use the scratch.
  for (uint32_t i = 0; i < arity(term); ++i) solved(argument(term, i), depth + 1);
  scratch_.arguments.clear();
  for (uint32_t i = 0; i < arity(term); ++i)
    scratch_.arguments.push_back(solved(argument(term, i), depth + 1));
  Cell& cell = cells_[term.index()];
  scratch_.kind = cell.kind;
  scratch_.name = cell.name;
  scratch_.low = cell.length;
  scratch_.row = solved_row(cell.row);
  cell.solution = Type::of(scratch_);
  cell.version = version_;
  if (cell.solution.size() > kMaxTypeSize) throw TypeTooLarge{};
  return cell.solution;
}

void Terms::generalize(Term term) {
  ++walk_;
  generalize(term, false, 0);
  ++version_;
}

void Terms::generalize(Term term, bool is_parameter, uint32_t depth) {
  term = resolve(term);
  if (!term.is_cell() || std::exchange(cells_[term.index()].walk, walk_) == walk_) return;
  descend(depth);
  const auto numbered = [](char letter, uint32_t number) {
    return Name::of(letter + (number == 0 ? "" : std::to_string(number)));
  };
  if (cells_[term.index()].form == Form::Unknown) {
    constexpr uint32_t kLetters = 4;  // From `a` to `d`, which leaves `e` to the rows.
    const uint32_t count = variables_named_++;
    solve(term, Type::variable(numbered(static_cast<char>('a' + count % kLetters), count / kLetters)));
    return;
  }
  const RowId tail = flatten(row(term)).tail;
  if (is_parameter && tail != 0 && !rows_[tail].variable)
    rows_[tail].variable = numbered('e', tails_named_++);
  for (uint32_t i = 0; i < arity(term); ++i) {
    generalize(argument(term, i), is_parameter || (i == 0 && kind(term) == TypeKind::Function), depth + 1);
  }
}

}  // namespace codex::check
