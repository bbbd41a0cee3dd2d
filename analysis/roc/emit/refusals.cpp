#include "roc/emit/refusals.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "base/format.h"
#include "roc/idioms.h"

namespace codex::roc {

using check::TypeKind;
using core::Expr;
using core::Kind;
using threading::State;

namespace {

/// Whether Cobblestone may put something of its own on the heap to evaluate this node.
bool may_allocate(const Expr& expr) {
  const TypeKind made = check::representation(expr.type)->kind;
  const bool is_object =
      made == TypeKind::List || made == TypeKind::Named || made == TypeKind::Text || made == TypeKind::Vector;
  if (expr.is(Kind::Call)) return is_object || !expr.parts[0].is(Kind::Builtin);
  return expr.is(Kind::Global) || expr.is(Kind::Lambda) || expr.is(Kind::List) || expr.is(Kind::Record) ||
         (expr.is(Kind::Binary) && is_object);
}

}  // namespace

void refuse_heap_measures(Page& page, const core::Definition& definition) {
  const auto is_mark = [](const auto& mention) {
    return mention.kind == Kind::Builtin && mention.name.is("__heap-save");
  };
  if (std::none_of(definition.mentions.begin(), definition.mentions.end(), is_mark)) return;
  // For each local that holds a mark, how many allocations came before it.
  std::unordered_map<core::LocalId, size_t> marks;
  size_t allocations = 0;
  const auto taken_at = [&](const Expr& expr) -> std::optional<size_t> {
    if (is_mark(expr)) return allocations;
    if (expr.is(Kind::Local) && marks.contains(expr.local())) return marks[expr.local()];
    return std::nullopt;
  };
  core::walk(definition.body, [&](const Expr& expr) {
    allocations += may_allocate(expr) ? 1 : 0;
    if (expr.is(Kind::Let) && expr.parts[0].is(Kind::Bind) && taken_at(expr.parts[1]))
      marks[expr.parts[0].local()] = *taken_at(expr.parts[1]);
    if (!expr.is(Kind::Binary) || (expr.op != core::Op::Subtract && !expr.type.is(TypeKind::Boolean))) return;
    const std::optional<size_t> left = taken_at(expr.parts[0]);
    const std::optional<size_t> right = taken_at(expr.parts[1]);
    if (!left || !right || left == right) return;
    page.refuse(refusal::kHeapMeasure, expr.span,
                "this measures Cobblestone's heap, and Roc keeps its lists, records and texts elsewhere");
  });
}

void refuse_builtin(Page& page, const core::Expr& call) {
  const core::Expr& callee = call.parts[0];
  const Name name = callee.name;
  const threading::Door* door = threading::find_door(name);
  const bool is_generic = name.is("show") || name.is("compare") || name.is("negate") ||
                          name.is("tag-equal") || name.is("variant-tag");
  if (is_generic && call.parts.size() > 1) {
    if (!call.parts[1].type) return;
    page.refuse(refusal::kOperand, call.span,
                fmt::format("`{}` has no Roc form for `{}`; derive it, or write a function for that type",
                            name, check::to_text(call.parts[1].type)));
  } else if (name.is("__record-set")) {
    page.refuse(refusal::kOperand, call.span,
                "`__record-set` needs its field's name as a literal; write `revised` instead");
  } else if (page.calling().is_kernel() && (find_idiom(name.text(), On::Any, false) != nullptr ||
                                            (door != nullptr && door->state != State::Device))) {
    page.refuse(
        refusal::kNoDoor, callee.span,
        fmt::format("`{}` has no Roc form in a unit with a kernel; move its caller to another unit", name));
  } else if (door != nullptr && door->function.empty()) {
    page.refuse(refusal::kProcess, callee.span,
                "a process cannot pause inside `lazy`, or exit under an `opening` that gives a sum");
  } else if (door != nullptr) {
    page.refuse(refusal::kNoDoor, callee.span,
                fmt::format("`{}` is a door of {}, which this definition does not thread", name,
                            threading::name_of(door->state)));
  } else {
    page.refuse(refusal::kNoDoor, callee.span, fmt::format("`{}` has no door or idiom in Roc", name));
  }
}

bool require_writable(Page& page, check::Type type, Span span) {
  const check::Type part = page.calling().types().unwritable_part(type);
  if (!part) return true;
  page.refuse(
      refusal::kType, span,
      part.is(TypeKind::Named)
          ? fmt::format("the type `{}` has no Roc form", part->name)
          : fmt::format(
                "a dictionary here holds a method of type `{}`, which Roc cannot keep generic; call the "
                "method at a known instance",
                check::to_text(part)));
  return false;
}

}  // namespace codex::roc
