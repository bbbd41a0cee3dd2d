#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/fuel.h"
#include "check/type.h"

namespace codex::check {

/// A type while it is inferred: an interned Type, whose variables are the signature's and so are fixed, or a
/// cell of one `Terms`. The default is Error.
class Term {
 public:
  Term() = default;
  /// The type must have no qualifiers; `Terms::instantiate` takes any.
  Term(Type type) : bits_(type.index) {}  // NOLINT(google-explicit-constructor)
  static Term cell(size_t index) { return Type{{static_cast<uint32_t>(index) | kCell}}; }

  bool is_cell() const { return (bits_ & kCell) != 0; }
  uint32_t index() const { return bits_ & ~kCell; }
  Type type() const { return {{bits_}}; }
  explicit operator bool() const { return bits_ != 0; }
  bool operator==(const Term&) const = default;

 private:
  static constexpr uint32_t kCell = 1U << 31;

  uint32_t bits_ = 0;
};

/// A row while it is inferred. 0 is the closed, empty one.
using RowId = uint32_t;

/// A row with its solved tails followed.
struct FlatRow {
  std::vector<Label> labels;
  RowId tail = 0;
};

/// What the variables of one declared type stand for at one use.
struct Instantiation {
  std::vector<std::pair<Name, Term>> types;
  std::vector<std::pair<Name, RowId>> rows;
  /// In a definition's own signature the caller chooses the types.
  bool is_own = false;
};

/// Thrown when a type passes kMaxTypeSize, or nests deeper than any written one could.
struct TypeTooLarge {};

enum class Outcome : uint8_t { Agrees, Differs, Infinite, EffectsDiffer };

struct Agreement {
  Outcome outcome = Outcome::Agrees;
  /// The innermost parts that differ.
  std::pair<Term, Term> clash;

  explicit operator bool() const { return outcome == Outcome::Agrees; }
};

/// The arena of one item's inference, and its unifier.
class Terms {
 public:
  explicit Terms(Fuel& fuel);

  Term unknown();
  /// The same type, but not `is_evident`.
  Term veiled(Term term);
  Term shape(TypeKind kind, Name name, std::span<const Term> arguments, int64_t length = TypeData{}.low);
  Term list(Term element) { return shape(TypeKind::List, {}, {&element, 1}); }
  Term function(Term parameter, RowId row, Term result);
  /// Drops each Linear, and makes the variables unknowns.
  Term instantiate(Type type, Instantiation& instantiation);
  /// Lets each arrow of a function stand where more effects are allowed.
  Term opened(Term term);

  /// Follows what is solved at the top.
  Term resolve(Term term);
  /// Whether the term was made as a known type, rather than solved to one. Cobblestone refuses some operands
  /// only then.
  bool is_evident(Term term) const { return !term.is_cell() || cells_[term.index()].form == Form::Shape; }

  // These take a resolved term. The kind of an unknown is Variable.
  bool is_unknown(Term term) const { return !is_evident(term); }
  TypeKind kind(Term term) const { return term.is_cell() ? cells_[term.index()].kind : term.type()->kind; }
  Name name(Term term) const { return term.is_cell() ? cells_[term.index()].name : term.type()->name; }
  int64_t length(Term term) const { return term.is_cell() ? cells_[term.index()].length : term.type()->low; }
  uint32_t arity(Term term) const;
  Term argument(Term term, uint32_t index) const;
  RowId row(Term term);

  RowId open_row(Name name = {});
  RowId make_row(const std::vector<Label>& labels, RowId tail);
  FlatRow flatten(RowId row) const;

  /// The order matters where Cobblestone's does: a unit over Text accepts Text, but not the reverse.
  Agreement unify(Term first, Term second);
  /// Ignores bounds, units and effects.
  bool unify_loosely(Term first, Term second);
  bool unify_rows(RowId first, RowId second);

  /// What is known of it so far. Unknowns are `Type::undecided`, and unnamed tails are closed.
  Type solved(Term term);
  Row solved_row(RowId row) const;
  /// Makes each unknown in the term a variable, and gives the rows of its parameters variables too.
  void generalize(Term term);

 private:
  /// Applied is `f a` with a solvable `f`, which stands for a type whose last argument is to be replaced.
  enum class Form : uint8_t { Unknown, Link, Shape, Applied };
  enum class Strictness : uint8_t { Overlapping, Exact, Loose };

  struct Cell {
    Form form = Form::Unknown;
    TypeKind kind = TypeKind::Variable;
    Name name;
    Term link;
    RowId row = 0;
    uint32_t first_argument = 0;
    uint32_t arity = 0;
    int64_t length = TypeData{}.low;
    /// The last walk that saw it, and the `version_` for which `solution` holds.
    uint32_t walk = 0;
    uint32_t version = 0;
    Type solution;
  };
  struct RowCell {
    /// Without a name this is a tail, and `next` is what it was solved to.
    Label label;
    RowId next = 0;
    bool is_solved = false;
    Name variable;
  };

  Term add(Cell cell, std::span<const Term> arguments);
  Term with_last_argument(Term term, Term argument);
  Outcome unify(Term first, Term second, Strictness strictness, uint32_t depth);
  Outcome unify_shapes(Term first, Term second, Strictness strictness, uint32_t depth);
  Outcome unify_applied(Term applied, Term other, Strictness strictness, uint32_t depth);
  Outcome solve(Term unknown, Term solution);
  bool occurs(Term unknown, Term term, uint32_t depth);
  void solve_tail(RowId tail, RowId solution);
  Type solved(Term term, uint32_t depth);
  void generalize(Term term, bool is_parameter, uint32_t depth);
  void descend(uint32_t depth);

  Fuel& fuel_;
  std::vector<Cell> cells_;
  std::vector<Term> arguments_;
  std::vector<RowCell> rows_;
  std::pair<Term, Term> clash_;
  uint32_t steps_ = 0;
  uint32_t walk_ = 0;
  /// Changes whenever something is solved.
  uint32_t version_ = 1;
  uint32_t variables_named_ = 0;
  uint32_t tails_named_ = 0;
  TypeData scratch_;
};

}  // namespace codex::check
