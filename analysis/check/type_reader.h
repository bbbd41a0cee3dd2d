#pragma once

#include <functional>
#include <vector>

#include "check/declarations.h"
#include "syntax/ast.h"

namespace codex::check {

/// Turns written types into Types. It reports nothing: what is wrong becomes Error.
class TypeReader {
 public:
  /// Gives a declared type as `type_of` does, or Error.
  using Lookup = std::function<Type(Name)>;

  explicit TypeReader(Lookup lookup) : lookup_(std::move(lookup)) {}

  Type read(syntax::Node node) const;
  /// With the constraints before `=>`.
  Scheme read_scheme(syntax::Node signature) const;
  std::vector<Constraint> read_constraints(syntax::Node group) const;

 private:
  Type read_name(Name name) const;
  Type read_application(syntax::Node node) const;
  Type read_function(syntax::Node node) const;
  Type read_bounded(syntax::Node node) const;

  Lookup lookup_;
};

/// Of a Label node.
Label read_label(syntax::Node label);

bool is_type_variable(Name name);

/// Whether the language itself gives a type this name.
bool is_language_type(Name name);

/// The type of a row of the builtin table.
const Scheme& builtin_scheme(Name name);

}  // namespace codex::check
