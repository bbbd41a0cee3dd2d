#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/fingerprint.h"

namespace codex::syntax {

/// Each comment gives a node's `name`, if it has one, and its children in order. `x?` is Absent when it was
/// not written, `x...` takes the rest, and `(x...)` is one Group.
enum class Kind : uint8_t {
  Absent,
  Error,  ///< Already reported; may stand for any child.            salvaged...
  Group,
  Word,  ///< name: a word that is no expression, as a quire or a derived class.

  // The root of an item.
  Chapter,     ///< name
  Section,     ///< name
  Page,        ///<       Integer, Integer? (`of n`)
  Cites,       ///< name: the chapter.  Word (the quire), Word... (selected names)
  Quotes,      ///< name: the alias.    Text (the digest)
  Trusting,    ///<       its Text and Integer literals...
  Grounds,     ///<       Label...
  Definition,  ///< name  (annotation...), type?, (Binder...), body?       A signature and its body are one.
  RecordType,  ///< name  (Binder...), (FieldDecl...), (Word...) derived.  Flag kMutable.
  SumType,     ///< name  (Binder...), (ConstructorDecl...), (Word...) derived
  UnitType,    ///< name  base type
  UnitFamily,  ///< name  base type?, UnitMember...
  Conversion,  ///<       literal, Word (from), literal, Word (to)
  Effect,      ///< name  Signature... (the operations)
  Class,       ///< name  (Binder...), (Constraint...) superclasses, (Signature...)
  Instance,    ///< name: the class.  head type, (Constraint...), (Definition...)

  // Parts of declarations.
  Binder,           ///< name  type?           A parameter, a type parameter, or any other new local.
  Signature,        ///< name  type
  FieldDecl,        ///< name  type
  ConstructorDecl,  ///< name  (type...)
  UnitMember,       ///< name  literal (the factor)
  Punctual,         ///<       Integer? (the budget).   An annotation, as are the next two.
  CostBound,        ///< name: the class in `bounded CLASS`
  Claim,            ///<       The Definition is a `claim` with its `proof`.

  // Types.
  TypeName,     ///< name                      Lower case for a variable.
  TypeApply,    ///<       head, argument...   An argument may be an Integer, as in `Vector 4 Real`.
  Function,     ///<       parameter..., result
  Effectful,    ///< name: the row variable, if any.  (Label...), result
  Label,        ///< name: dotted.  Text? (the scope)
  Bounded,      ///< name: the mode, if any.  base type, Integer? (low), Integer? (high)
  RealType,     ///<       Word... (`approximate`, `trapping`, `saturating`)
  Linear,       ///<       type.  Flag kMutable for `mutable T`.
  TupleType,    ///<       type...
  Constrained,  ///<       (Constraint...), type
  Constraint,   ///< name: the class.  type
  Equality,     ///<       left, right         A proposition.
  ForAll,       ///<       Binder, type

  // Literals, in expressions and patterns. A minus sign that belongs to a number is part of its value.
  Integer,
  Real,
  Text,
  Char,
  Boolean,

  // Expressions.
  Variable,    ///< name: a local, definition, constructor, operation, method or builtin
  Apply,       ///<       function, argument...
  Binary,      ///< op    left, right
  Negate,      ///<       operand
  Not,         ///<       operand
  Paren,       ///<       inner.  Types and patterns keep no node for their parentheses.
  If,          ///<       condition, then, else
  Let,         ///<       Binding..., body
  Binding,     ///<       Binder or TuplePattern, value
  When,        ///<       subject, Arm...
  Arm,         ///<       pattern, guard?, body
  List,        ///<       element...
  Tuple,       ///<       element...
  Record,      ///< name  FieldInit...
  FieldInit,   ///< name  value
  Field,       ///< name  record
  FieldStore,  ///< name  record, value
  Revised,     ///<       record, FieldInit...
  Sequence,    ///<       statement..., result
  Lambda,      ///<       (Binder...), body
  For,         ///<       Binder, list, body
  Lazy,        ///<       body
  Act,         ///<       statement...: a Bind or an expression
  Bind,        ///<       Binder, value
  Handle,      ///< name: the effect.  body, Clause...
  Clause,      ///< name: the operation.  (Binder...) with `resume` last if it is taken, body
  Timeout,     ///<       limit, (Label...), body
  Try,         ///<       count, Act, Act? (`falling back to`), Act? (`on failure`)
  Induction,   ///<       subject, Arm...

  // Patterns, besides Binder and the literals.
  Wildcard,
  ConstructorPattern,  ///< name  pattern...
  TuplePattern,        ///<       pattern...
  VectorPattern,       ///<       pattern...
  Alternatives,        ///<       pattern...
};

enum class Op : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Equal,
  NotEqual,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  ApproxEqual,   ///< `~`
  ApproxExact,   ///< `~0`
  DefinedEqual,  ///< `===`
  Ampersand,     ///< Append, or `and` on Booleans.
  Bar,           ///< `|`
  Cons,          ///< `::`
  Pipe,          ///< `|>`
  And,
  Or,
  Xor,
};

constexpr uint8_t kMutable = 1;

/// Indexes `Item::nodes`, and any table that a later pass keeps beside them. 0 is the one Absent node.
using NodeId = uint32_t;

struct NodeData {
  Kind kind = Kind::Absent;
  Op op = Op::None;
  uint8_t flags = 0;
  Name name;
  Span span;
  /// Where the name or the operator starts. For a literal, its index in `numbers` or `texts`.
  uint32_t detail = 0;
  uint32_t first_child = 0;
  uint32_t child_count = 0;
};

class Node;

/// One top-level item, parsed alone. Immutable, and shared by every file version with the same `text`, so its
/// spans count from the start of that text and its diagnostics' sites name no file.
struct Item {
  std::string text;
  Fingerprint fingerprint = 0;
  /// Of all that another item can depend on: it leaves out the body of a definition that has a signature.
  /// Of the spans, only that of the root's name is part of it.
  Fingerprint interface = 0;
  NodeId root_id = 0;
  std::vector<NodeData> nodes = {NodeData{}};
  std::vector<NodeId> children;
  std::vector<int64_t> numbers;    ///< Integers, Booleans, the bits of Reals, the code points of Chars.
  std::vector<std::string> texts;  ///< UTF-8, with escapes undone.
  /// Each name's other spellings in the item: a Definition names itself in its signature and its equation.
  std::vector<Span> repeated_name;
  Diagnostics diagnostics;

  Node root() const;
  Node node(NodeId id) const;
};

class Nodes;

/// A view of one node, valid while its Item lives. False when Absent, as is any child that it lacks.
class Node {
 public:
  Node() = default;
  Node(const Item* item, NodeId id) : item_(item), id_(id) {}

  explicit operator bool() const { return id_ != 0; }
  bool operator==(const Node&) const = default;

  NodeId id() const { return id_; }
  const Item& item() const { return *item_; }
  Kind kind() const { return id_ != 0 ? data().kind : Kind::Absent; }
  bool is(Kind wanted) const { return kind() == wanted; }
  Op op() const { return data().op; }
  bool has(uint8_t flag) const { return (data().flags & flag) != 0; }
  Name name() const { return id_ != 0 ? data().name : Name{}; }
  Span span() const { return data().span; }
  Span name_span() const {
    return {data().detail, data().detail + static_cast<uint32_t>(name().text().size())};
  }
  std::string_view source() const {
    return std::string_view(item_->text).substr(span().begin, span().size());
  }

  uint32_t size() const { return id_ != 0 ? data().child_count : 0; }
  Node operator[](uint32_t index) const {
    return {item_, index < size() ? item_->children[data().first_child + index] : 0};
  }
  Node last() const { return (*this)[size() - 1]; }
  /// Without the first `skip` and the last `drop`.
  Nodes children(uint32_t skip = 0, uint32_t drop = 0) const;

  int64_t integer() const { return item_->numbers[data().detail]; }
  double real() const { return __builtin_bit_cast(double, integer()); }
  char32_t character() const { return static_cast<char32_t>(integer()); }
  bool boolean() const { return integer() != 0; }
  const std::string& text() const { return item_->texts[data().detail]; }

 private:
  const NodeData& data() const { return item_->nodes[id_]; }

  const Item* item_ = nullptr;
  NodeId id_ = 0;
};

/// A run of sibling nodes, for range-for.
class Nodes {
 public:
  struct Iterator {
    Node parent;
    uint32_t index = 0;

    Node operator*() const { return parent[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator& other) const { return index == other.index; }
  };

  Nodes(Node parent, uint32_t first, uint32_t end) : parent_(parent), first_(first), end_(end) {}

  Iterator begin() const { return {parent_, first_}; }
  Iterator end() const { return {parent_, end_}; }
  uint32_t size() const { return end_ - first_; }
  bool empty() const { return end_ == first_; }
  Node operator[](uint32_t index) const { return parent_[first_ + index]; }

 private:
  Node parent_;
  uint32_t first_;
  uint32_t end_;
};

inline Nodes Node::children(uint32_t skip, uint32_t drop) const {
  return skip + drop < size() ? Nodes(*this, skip, size() - drop) : Nodes(*this, 0, 0);
}

inline Node Item::root() const { return {this, root_id}; }
inline Node Item::node(NodeId id) const { return {this, id}; }

inline bool is_literal(Node node) { return node.kind() >= Kind::Integer && node.kind() <= Kind::Boolean; }

/// The children of a Definition, by name.
struct DefinitionParts {
  explicit DefinitionParts(Node definition)
      : annotations(definition[0]),
        signature(definition[1]),
        parameters(definition[2]),
        body(definition[3]) {}

  Node annotations;
  Node signature;
  Node parameters;
  Node body;
};

}  // namespace codex::syntax
