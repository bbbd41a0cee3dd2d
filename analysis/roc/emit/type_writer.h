#pragma once

#include <string>
#include <vector>

#include "roc/emit/page.h"

namespace codex::roc {

/// Spells types for one page, and notes there what they use.
class TypeWriter {
 public:
  explicit TypeWriter(Page& page) : page_(page) {}

  /// Roc wants a variable that a signature mentions once to start with `_`.
  void declare_variables(const std::vector<Name>& occurrences);
  /// Whether an annotation in the body can name all the type's variables.
  bool can_annotate(check::Type type) const;

  std::string variable(Name name) const;
  /// A function's is in parentheses.
  std::string text(check::Type type);
  std::string function(const Convention& convention);
  std::string list(const std::vector<check::Type>& types);

 private:
  std::string applied(const std::string& head, const std::vector<check::Type>& arguments);
  std::string runtime(std::string module);
  std::string vector(check::Type type);

  Page& page_;
  std::vector<Name> lone_;
  std::vector<Name> shared_;
};

/// `I64`, `F32` and so on, for an Integer or a Real.
std::string_view number_type(check::Type type, bool kernel);

/// An operation in the skeleton of its effect's module: the annotation, and a body that crashes.
Written write_operation(const check::EffectDeclaration& effect, const check::Member& operation,
                        const Calling& calling, const Names& names);

/// The declaration of a record or a sum.
Written write_declaration(const check::TypeDeclaration& type, const Calling& calling, const Names& names);

}  // namespace codex::roc
