#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "roc/read/problem.h"

namespace codex::roc::read {

/// Expressions, patterns and types share their kinds. Each comment gives `text`, then `parts`.
enum class Syntax : uint8_t {
  Other,     ///< What it is, as in "a `for` loop": Roc that is parsed only to be refused by name.
  Name,      ///< A value or type variable, with its modules: `Mem.load!`.
  Tag,       ///< A tag or type, with its modules.  argument...
  Wildcard,  ///<
  Number,    ///< As written.  the type after a dot?
  String,    ///< Its characters.  the type after a dot?
  Call,      ///< callee, argument...
  Field,     ///< Its name or index.  record or tuple
  Operator,  ///< Its spelling.  one or two operands
  Lambda,    ///< pattern..., body
  If,        ///< condition, then, else
  Match,     ///< subject, Arm...
  Arm,       ///< pattern, body, guard?
  Either,    ///< pattern...
  Crash,     ///< message
  List,      ///< element...  As a type, a union of tags.
  Rest,      ///< `..`; its name, if it has one.
  Tuple,     ///< element...
  Record,    ///< Its nominal type, if it has one.  Entry...
  Update,    ///< record, Entry...
  Entry,     ///< A field's name.  value
  Function,  ///< Its arrow.  parameter..., result
  Block,     ///< statement..., result

  // Statements, besides expressions.
  Let,          ///< pattern, value
  Annotation,   ///< A name.  type, and an Entry such as `a.is_eq` for each constraint
  Declaration,  ///< `:`, `:=` or `::`.  Tag (the name and parameters), type, statement...
  Import,       ///< The module.  Other, for each clause
};

struct Node {
  Syntax kind = Syntax::Other;
  Place place;
  std::string text = {};
  std::vector<Node> parts = {};

  bool is(Syntax wanted) const { return kind == wanted; }
  bool is(Syntax wanted, std::string_view wanted_text) const { return kind == wanted && text == wanted_text; }
};

/// The file's top-level statements.
std::vector<Node> parse_module(std::string_view text, uint32_t file);
Node parse_expression(std::string_view text);

}  // namespace codex::roc::read
