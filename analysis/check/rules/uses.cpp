#include "check/rules/uses.h"

#include <algorithm>

namespace codex::check::rules {
namespace {

Node either(Node a, Node b) { return a ? a : b; }

Uses with_faults_of(Uses uses, const Uses& other) {
  uses.uneven = either(uses.uneven, other.uneven);
  uses.move = either(uses.move, other.move);
  uses.after_move = either(uses.after_move, other.after_move);
  uses.captured = either(uses.captured, other.captured);
  uses.escaped = either(uses.escaped, other.escaped);
  uses.returned = either(uses.returned, other.returned);
  return uses;
}

Uses then(Uses before, const Uses& after) {
  if (before.count == 0) before.first = after.first;
  if (before.count < 2) before.second = before.count == 0 ? after.second : after.first;
  before.count += after.count;
  return with_faults_of(before, after);
}

Uses one_use(Node name) {
  Uses uses;
  uses.count = 1;
  uses.first = name;
  return uses;
}

}  // namespace

bool takes_linear(Type function, size_t index) {
  const std::vector<Type> parameters = signature_of(function, index + 1).parameters;
  // A callee without a type is already reported.
  if (parameters.size() <= index) return function.is(TypeKind::Error);
  return parameters[index].is(TypeKind::Linear);
}

bool has_linear_component(Type type) {
  const std::vector<Type>& parts = type->arguments;
  return type.is(TypeKind::Named) &&
         std::any_of(parts.begin(), parts.end(), [](Type part) { return part.is(TypeKind::Linear); }) &&
         type->name == tuple_name(parts.size());
}

bool may_return_linear(const Inspection& inspection) {
  // The one way out of linearity.
  if (inspection.definition.name().is("freeze") && inspection.parts.body.is(Kind::Variable)) return true;
  const Type result = signature_of(inspection.type(), inspection.parts.parameters.size()).result;
  return result.is(TypeKind::Linear) || has_linear_component(result);
}

bool UseCounter::names(Node expression, Node owner) const {
  const Node node = without_parentheses(expression);
  return node.is(Kind::Variable) && node.name() == owner.name() && inspection_.binder(node) == owner;
}

Uses UseCounter::in(Node owner, Node expression, bool is_result) {
  inspection_.fuel.spend();
  const Node node = without_parentheses(expression);
  if (is_call(node)) return in_call(owner, Call(node));
  Uses uses;
  switch (node.kind()) {
    case Kind::Variable:
      if (!names(node, owner)) return uses;
      uses = one_use(node);
      if (is_result) uses.returned = node;
      return uses;
    case Kind::If:
    case Kind::When: return then(in(owner, node[0], false), in_branches(owner, node, is_result));
    case Kind::Let:
    case Kind::Sequence: return in(owner, Rest{node, 0, is_result});
    case Kind::Timeout: return in(owner, node.last(), is_result);
    case Kind::Lambda:
      uses = in(owner, node.last(), false);
      if (is_result) uses.returned = uses.first;
      return uses;
    case Kind::Clause: return in_closure(owner, node);
    case Kind::For: return then(in_closure(owner, node), in_argument(owner, node[1], false));
    case Kind::Tuple:
      for (const Node element : node.children()) {
        uses =
            then(uses, in_argument(owner, element, !record_ && is_result && may_return_linear(inspection_)));
      }
      return uses;
    case Kind::List:
      for (const Node element : node.children()) {
        const Node inner = without_parentheses(element);
        uses = then(uses, inner.is(Kind::Lambda) ? in_closure(owner, inner) : in(owner, inner, false));
      }
      return uses;
    default: return in_children(owner, node);
  }
}

Uses UseCounter::in_children(Node owner, Node node) {
  const bool lends = node.is(Kind::Field) || node.is(Kind::FieldStore) || node.is(Kind::Revised);
  Uses uses;
  for (const Node child : node.children(record_ && lends && names(node[0], owner) ? 1 : 0)) {
    uses = then(uses, in(owner, child, false));
  }
  return uses;
}

Uses UseCounter::in(Node owner, const Rest& rest) {
  Uses uses;
  for (uint32_t index = rest.first; index < rest.block.size(); ++index) {
    const Node step = rest.block[index];
    const Uses here = in(owner, step, rest.is_result && step == rest.block.last());
    const Node heir = step[0];
    if (!here.any() || !step.is(Kind::Binding) || !heir.is(Kind::Binder) || !keeps(step[1], owner)) {
      uses = then(uses, here);
      continue;
    }
    // The new name stands for one of the uses here, and the old one is dead.
    Uses moved = here;
    moved.count = here.count - std::min(here.count, 1U);
    moved.first = here.second;
    const Node late = UseCounter(inspection_).in(owner, Rest{rest.block, index + 1, false}).first;
    if (late && !moved.after_move) {
      moved.after_move = late;
      moved.move = heir;
    }
    return then(then(uses, moved), in(heir, Rest{rest.block, index + 1, rest.is_result}));
  }
  return uses;
}

/// Whether a value that uses the owner holds on to it.
bool UseCounter::keeps(Node value, Node owner) const {
  const Node node = without_parentheses(value);
  if (record_ || node.is(Kind::Variable)) return names(node, owner);
  if (node.is(Kind::Lambda)) return true;
  if (is_call(node)) {
    const Call call(node);
    return call.arguments.size() < signature_of(inspection_.declared_type(call.head)).parameters.size();
  }
  if (!node.is(Kind::List) && !node.is(Kind::Record)) return false;
  for (const Node part : node.children()) {
    const Node element = without_parentheses(part.is(Kind::FieldInit) ? part[0] : part);
    if (!is_call(element) && !element.is(Kind::Lambda) && keeps(element, owner)) return true;
  }
  return false;
}

Uses UseCounter::in_call(Node owner, const Call& call) {
  Uses uses = in(owner, call.head, false);
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    bool consumes = false;
    if (names(call.arguments[index], owner) && call.name()) {
      const Type callee = inspection_.declared_type(call.head);
      consumes = record_ ? !inspection_.binder(call.head) && gives_record(signature_of(callee).result)
                         : takes_linear(callee, index);
    }
    uses = then(uses, in_argument(owner, call.arguments[index], consumes));
  }
  return uses;
}

Uses UseCounter::in_argument(Node owner, Node argument, bool consumes) {
  const Node node = without_parentheses(argument);
  if (node.is(Kind::Lambda)) return in_closure(owner, node);
  if (!names(node, owner) || consumes) return in(owner, node, false);
  if (record_) return {};
  Uses uses = one_use(node);
  uses.escaped = node;
  return uses;
}

Uses UseCounter::in_closure(Node owner, Node closure) {
  Uses uses = in(owner, closure.last(), false);
  uses.captured = either(uses.captured, uses.first);
  return uses;
}

Uses UseCounter::in_branches(Node owner, Node choice, bool is_result) {
  Uses most;
  Node most_branch;
  for (const Node branch : choice.children(1)) {
    const Uses here = branch.is(Kind::Arm)
                          ? then(in(owner, branch[1], false), in(owner, branch[2], is_result))
                          : in(owner, branch, is_result);
    const bool more = !most_branch || here.count > most.count;
    const Node lesser = more ? most_branch : here.count < most.count ? branch : Node{};
    most = more ? with_faults_of(here, most) : with_faults_of(most, here);
    most.uneven = either(most.uneven, lesser);
    if (more) most_branch = branch;
  }
  return most;
}

/// A top-level callee takes a mutable record over if it can hand one back; any other only borrows it.
bool UseCounter::gives_record(Type result) const {
  while (result.is(TypeKind::List) || result.is(TypeKind::LinkedList) || result.is(TypeKind::Linear)) {
    result = result->arguments[0];
  }
  std::vector<Type> inside = {result};
  const auto add = [&](Type type) {
    if (type.is(TypeKind::Named) && std::find(inside.begin(), inside.end(), type) == inside.end()) {
      inside.push_back(type);
    }
  };
  for (size_t next = 0; next < inside.size(); ++next) {
    inspection_.fuel.spend();
    const Type type = inside[next];
    const TypeDeclaration* declared = inspection_.declaration_of(type);
    if (declared == nullptr) continue;
    if (declared->name == record_) return true;
    for (const Type argument : type->arguments) add(argument);
    for (const Member& field : declared->fields) add(field.type);
  }
  return false;
}

}  // namespace codex::check::rules
