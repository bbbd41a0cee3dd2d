// A new task must land where its one `await` can be counted.
#include "check/rules/uses.h"

namespace codex::check::rules {
namespace {

bool is_task(Type type) {
  static const Name task = Name::of("Task");
  while (type.is(TypeKind::Linear) || type.is(TypeKind::List)) type = type->arguments[0];
  return type.is(TypeKind::Named) && type->name == task;
}

/// Under a name, in a linear parameter, or in a linear result.
bool is_tracked(const Inspection& inspection, Node value) {
  for (const Call& call : inspection.calls()) {
    for (size_t index = 0; index < call.arguments.size(); ++index) {
      if (call.arguments[index] == value) return takes_linear(inspection.declared_type(call.head), index);
    }
  }
  const Node outer = inspection.parent(value);
  switch (outer.kind()) {
    case Kind::Absent: return may_return_linear(inspection);
    case Kind::Binding:
    case Kind::Bind: return !without_parentheses(value).is(Kind::List);
    case Kind::If:
    case Kind::When: return value != outer[0] && is_tracked(inspection, outer);
    case Kind::Paren:
    case Kind::Arm:
    case Kind::Let:
    case Kind::Sequence:
    case Kind::List:
    case Kind::Handle:
    case Kind::Timeout: return is_tracked(inspection, outer);
    default: return false;
  }
}

}  // namespace

void check_tasks(Inspection& inspection) {
  if (!inspection.parts.signature) return;
  for (const Call& call : inspection.calls()) {
    if (!is_task(inspection.type_of(call.node))) continue;
    const Type result = signature_of(inspection.declared_type(call.head), call.arguments.size()).result;
    if (!result.is(TypeKind::Linear) || !is_task(result) || is_tracked(inspection, call.node)) continue;
    inspection.report(
        Code::LinearEscape, call.node,
        fmt::format("Nothing keeps track of the task that `{}` makes here; bind it with `let` and "
                    "await it, or pass it to a `linear` parameter",
                    call.name()));
  }
}

}  // namespace codex::check::rules
