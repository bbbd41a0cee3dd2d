#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/ids.h"

namespace codex::check {

struct Label {
  Name name;  ///< Dotted, as `Device.Port`.
  Name scope;

  bool operator==(const Label&) const = default;
};

/// An effect row. Labels are in the order of their text.
struct Row {
  std::vector<Label> labels;
  Name tail;  ///< The row variable, if the row is open.

  /// Keeps the order, and each label once.
  void add(Label label);
  bool empty() const { return labels.empty() && !tail; }
  bool operator==(const Row&) const = default;
};

enum class TypeKind : uint8_t {
  Error,    ///< Already reported; agrees with every type.
  Integer,  ///< `low`, `high`, `mode`
  Real,     ///< `approximate` (32 bits), `mode`
  Text,
  Boolean,
  Char,
  Nothing,
  List,        ///< arguments: element
  LinkedList,  ///< arguments: element
  Vector,      ///< arguments: element; `low` lanes
  Mask,        ///< arguments: element; `low` lanes
  SizedVec,    ///< arguments: element; `low` is the length, or negative for any
  Function,    ///< arguments: parameter, result. Curried; `row` is what applying it does.
  Effectful,   ///< arguments: result. Only the whole type of a constant, whose every mention does `row`.
  Named,       ///< `name`, arguments. A record or a sum; a tuple is the Foreword's `TupN`.
  Unit,        ///< `name`; arguments: base
  Variable,  ///< `name`; arguments: the `a` of `f a`. Implicitly quantified; `_` is one that nothing decides.
  Linear,    ///< arguments: inner. Only in declared types.
  Proof,
  Equality,  ///< arguments: the two sides
};

/// What arithmetic does at the edge of the range. A Plain Integer traps; a Plain Real follows IEEE 754.
enum class Mode : uint8_t { Plain, Wrapping, Clamping, Trapping, Saturating };

struct TypeData;

/// Interned for the whole process: equal types are the same handle. The default is Error.
struct Type : Handle<Type> {
  static Type of(const TypeData& data);
  const TypeData& operator*() const;
  const TypeData* operator->() const { return &**this; }
  bool is(TypeKind kind) const;
  /// These three take constant time.
  bool has_variables() const;
  /// Whether it holds a row variable or a Linear.
  bool has_qualifiers() const;
  /// Its nodes, written out; counting stops above kMaxTypeSize.
  uint32_t size() const;

  static Type integer();
  static Type real();
  static Type text();
  static Type boolean();
  static Type character();
  static Type nothing();
  /// The Variable `_`.
  static Type undecided();
  static Type list(Type element);
  static Type variable(Name name);
  static Type named(Name name, std::vector<Type> arguments = {});
  /// Curried, with `row` on the last arrow.
  static Type function(const std::vector<Type>& parameters, Type result, Row row = {});
};

struct TypeData {
  TypeKind kind = TypeKind::Error;
  Mode mode = Mode::Plain;
  bool approximate = false;
  Name name = {};
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();
  std::vector<Type> arguments = {};
  Row row = {};

  bool operator==(const TypeData&) const = default;
};

/// A type seen as a function of some number of arguments.
struct Signature {
  std::vector<Type> parameters;
  Row row;  ///< Of all the arrows taken, or of an Effectful constant.
  Type result;
};

/// Takes at most `arity` arrows.
Signature signature_of(Type type, size_t arity = std::numeric_limits<size_t>::max());

/// Without the Unit and Linear around it: what a value of the type is made of.
Type representation(Type type);

bool mentions(Type type, Name variable);

/// `Tup2` for a pair.
Name tuple_name(size_t size);

using Substitution = std::vector<std::pair<Name, Type>>;
Type substitute(Type type, const Substitution& substitution);
/// What each variable of `general` stands for in `instance`.
Substitution match(Type general, Type instance);

/// As Codex writes them: `Integer, Text -> [Console] Nothing`, and `[Console, e]`.
std::string to_text(Type type);
std::string to_text(const Label& label);
std::string to_text(const Row& row);

}  // namespace codex::check
