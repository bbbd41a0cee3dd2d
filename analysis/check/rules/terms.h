#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fuel.h"
#include "base/ids.h"

namespace codex::check::rules {

/// Indexes a Terms.
using Term = uint32_t;

/// The sides of equalities: names, applied one argument at a time, with holes for unification to fill.
class Terms {
 public:
  /// Stands for code that is no term, such as a `when` that cannot choose.
  static constexpr Term kStuck = 0;

  struct Spine {
    Term head = kStuck;
    Name name;  ///< Of the head, if it has one.
    std::vector<Term> arguments;
  };

  explicit Terms(Fuel& fuel) : fuel_(fuel) {}

  Term name(Name name) { return add({Form::Name, name}); }
  /// A quantified variable, which is never a definition of the same name.
  Term variable(Name name) { return add({Form::Variable, name}); }
  /// A Boolean in a definition's body. It can decide an `if`, but is no term.
  Term truth(bool value);
  Term hole() { return add({Form::Hole}); }
  Term apply(Term function, const std::vector<Term>& arguments);

  Spine spine(Term term) const;
  bool is_variable(Term term) const { return cells_[term].form == Form::Variable; }
  /// Whether no part of it is stuck.
  bool is_normal(Term term) const { return cells_[term].normal; }

  bool unify(Term a, Term b);
  std::string text(Term term) const;

 private:
  enum class Form : uint8_t { Stuck, Name, Variable, Hole, Apply };

  struct Cell {
    Form form = Form::Stuck;
    Name name = {};
    bool normal = true;
    Term function = kStuck;  ///< Or what fills a Hole.
    Term argument = kStuck;
  };

  Term add(Cell cell);
  Term filled(Term term) const;
  bool occurs(Term hole, Term in);
  void write(Term term, std::string& out) const;

  Fuel& fuel_;
  std::vector<Cell> cells_ = {{Form::Stuck, {}, false}};
};

}  // namespace codex::check::rules
