#include "roc/emit/refusals.h"

#include "base/format.h"
#include "roc/idioms.h"

namespace codex::roc {

using check::TypeKind;
using threading::State;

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
                "a process cannot exit under an `opening` that gives a sum; print the result instead");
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
          ? fmt::format("the type `{}` has no Roc form{}", check::to_text(part),
                        page.calling().types().is_recursive(part->name) ? " inside its own declaration" : "")
          : fmt::format(
                "a dictionary here holds a method of type `{}`, which Roc cannot keep generic; call the "
                "method at a known instance",
                check::to_text(part)));
  return false;
}

}  // namespace codex::roc
