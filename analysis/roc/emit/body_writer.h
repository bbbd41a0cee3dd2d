#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/fuel.h"
#include "roc/emit/local_names.h"
#include "roc/emit/page.h"
#include "roc/emit/ruler.h"
#include "roc/emit/type_writer.h"
#include "roc/idioms.h"

namespace codex::roc {

/// Writes the body of a definition that is already in Roc's terms, and refuses what is not.
///
/// `typed` says that the context fixes the expression's type. Where it does not, a literal names its own,
/// since Roc would take `5` for a Dec and `"a"` for a Str.
class BodyWriter {
 public:
  BodyWriter(const core::Definition& definition, Page& page, TypeWriter& types, Convention allowed = {})
      : definition_(definition),
        page_(page),
        calling_(page.calling()),
        types_(types),
        locals_(definition, page),
        ruler_(definition, page),
        allowed_(std::move(allowed)) {}

  LocalNames& locals() { return locals_; }

  /// `|parameters| body`
  void function(const std::vector<core::LocalId>& parameters, const core::Expr& body,
                const Convention& convention, bool typed);
  void expression(const core::Expr& expr, bool typed, Precedence loosest = Precedence::Open);

 private:
  using Expr = core::Expr;
  using Operands = std::span<const Expr>;

  // body_writer.cpp
  void unmapped(const Expr& expr, bool typed, Precedence loosest);
  void lambda(const Expr& expr, bool typed);
  void braced(const Expr& expr, bool typed);
  void steps(const Expr& expr, bool typed);
  void statement(const Expr& step);
  void conditional(const Expr& expr, bool typed);
  void match(const Expr& expr, bool typed);
  void pattern(const Expr& expr);
  void unwritable(const Expr& expr);

  // write_data.cpp
  void literal(const Expr& expr, bool typed);
  void real(const Expr& expr, bool typed);
  void constructed(const Expr& constructor, check::Type type, Operands fields, bool typed);
  void record(const Expr& expr, bool typed);
  void update(const Expr& expr);
  /// Writes `count` items with commas between, on one line if `one_line`.
  void bracketed(std::string_view open, std::string_view close, size_t count, bool one_line,
                 const std::function<void(size_t)>& item);
  void elements(const Expr& list, bool typed);

  // write_call.cpp
  void global(const Expr& expr);
  void call(const Expr& expr, bool typed, Precedence loosest);
  void arguments(const Expr& expr, check::Type declared, bool typed);
  void door(const threading::Door& door, const Expr& expr);
  void builtin(const Expr& expr, bool typed, Precedence loosest);
  void operation(const Expr& expr, bool typed, Precedence loosest);
  void idiom(const Idiom& row, check::Type result, Operands operands, bool typed, Precedence loosest);
  void check_effects(const Expr& call);

  const core::Definition& definition_;
  Page& page_;
  const Calling& calling_;
  TypeWriter& types_;
  LocalNames locals_;
  Ruler ruler_;
  /// Of the innermost function.
  Convention allowed_;
  /// Its parameters have no annotation, so a local there may not tell Roc the type of a literal beside it.
  bool is_in_lambda_ = false;
  Fuel fuel_;
};

/// The `number` of a Let whose temporary needs an annotation. A named local gets one unasked.
constexpr int64_t kAnnotated = 1;

/// Whether Roc can tell its type with no help from the context or from a literal's suffix. `in_lambda`, an
/// operator's right side does not tell it the type of the left.
bool has_own_type(const core::Expr& expr, bool in_lambda = false);

}  // namespace codex::roc
