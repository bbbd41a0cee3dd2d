#include "roc/emit/heap_measures.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::TypeKind;
using core::Expr;
using core::Kind;
using core::Op;

template <class Named>
bool is_mark(const Named& named) {
  return named.kind == Kind::Builtin && named.name.is("__heap-save");
}

/// Whether Cobblestone may put something of its own on the heap to evaluate this node.
bool may_allocate(const Expr& expr) {
  const TypeKind made = check::representation(expr.type)->kind;
  const bool is_object =
      made == TypeKind::List || made == TypeKind::Named || made == TypeKind::Text || made == TypeKind::Vector;
  if (expr.is(Kind::Call)) return is_object || !expr.parts[0].is(Kind::Builtin);
  return expr.is(Kind::Global) || expr.is(Kind::Lambda) || expr.is(Kind::List) || expr.is(Kind::Record) ||
         (expr.is(Kind::Binary) && is_object);
}

class MarkFollower {
 public:
  explicit MarkFollower(Page& page) : page_(page) {}

  /// The time at which the value was taken, if it is a mark. Time moves on with each allocation.
  std::optional<size_t> visit(const Expr& expr) {
    if (is_mark(expr)) return now_;
    if (expr.is(Kind::Local)) return marks_[expr.local()];
    const size_t before = now_;
    std::vector<std::optional<size_t>> parts;
    for (const Expr& part : expr.parts) parts.push_back(visit(part));

    if (expr.is(Kind::Let) && expr.parts[0].is(Kind::Bind)) marks_[expr.parts[0].local()] = parts[1];
    if (expr.is(Kind::Binary) && parts[0] && parts[1]) compare(expr, *parts[0], *parts[1]);
    const bool branches = expr.is(Kind::If) || expr.is(Kind::Match);
    if (calls_builtin(expr, "__heap-restore") && parts[1]) {
      now_ = *parts[1];
      is_rewound_ = true;
    } else if (may_allocate(expr) || (branches && (now_ != before || is_rewound_))) {
      now_ = ++latest_;
    }
    return expr.is(Kind::Block) && !parts.empty() ? parts.back() : std::nullopt;
  }

 private:
  void compare(const Expr& expr, size_t left, size_t right) {
    if (left == right || (expr.op != Op::Subtract && !expr.type.is(TypeKind::Boolean))) return;
    // However much lies between them, the later mark is not below the earlier.
    const bool asks_order = left > right ? expr.op == Op::GreaterEqual || expr.op == Op::Less
                                         : expr.op == Op::LessEqual || expr.op == Op::Greater;
    if (asks_order && !is_rewound_) return;
    page_.refuse(refusal::kHeapMeasure, expr.span,
                 "this measures Cobblestone's heap, and Roc keeps its lists, records and texts elsewhere");
  }

  Page& page_;
  std::unordered_map<core::LocalId, std::optional<size_t>> marks_;
  size_t now_ = 0;
  size_t latest_ = 0;
  bool is_rewound_ = false;
};

}  // namespace

void refuse_heap_measures(Page& page, const core::Definition& definition) {
  if (std::any_of(definition.mentions.begin(), definition.mentions.end(), is_mark<core::Mention>))
    MarkFollower(page).visit(definition.body);
}

}  // namespace codex::roc
