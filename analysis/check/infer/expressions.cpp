#include "check/infer/checker.h"

namespace codex::check {

using syntax::Kind;
using Role = Demand::Role;

Term Checker::infer(Node node, Term hint) {
  if (!node) return {};
  fuel_.spend();
  const Term type = infer_kind(node, hint);
  // Some kinds record a more exact type than the one that inference goes on with.
  if (!types_[node.id()]) record_type(node, type);
  return type;
}

Term Checker::infer_kind(Node node, Term hint) {
  switch (node.kind()) {
    case Kind::Integer: return Type::integer();
    case Kind::Real: return Type::real();
    case Kind::Text: return Type::text();
    case Kind::Char: return Type::character();
    case Kind::Boolean: return Type::boolean();
    case Kind::Variable: return terms_.opened(infer_name(node));
    case Kind::Apply: return infer_call(node, node[0], node.children(1));
    case Kind::Binary: return infer_binary(node);
    case Kind::Negate: return infer_negation(node);
    case Kind::Not: {
      const Term operand = infer(node[0]);
      const Agreement agreement = terms_.unify(operand, Type::boolean());
      report_mismatch(agreement, Type::boolean(), node[0], operand, {Role::Operand, node});
      return Type::boolean();
    }
    case Kind::Paren: {
      const Term type = infer(node[0], hint);
      record_type(node, types_[node[0].id()]);
      return type;
    }
    case Kind::If: return infer_if(node, hint);
    case Kind::When: return infer_when(node, hint);
    case Kind::List: return infer_list(node, hint);
    case Kind::Tuple: return infer_tuple(node);
    case Kind::Let:
    case Kind::Sequence: {
      const size_t depth = locals_.depth();
      const Term type = infer_block(node, hint);
      locals_.unbind_to(depth);
      return type;
    }
    case Kind::Act: return infer_act(node, hint);
    case Kind::Record: return infer_record(node);
    case Kind::Field: return infer_field(node);
    case Kind::FieldStore: return infer_store(node);
    case Kind::Revised: return infer_revision(node, hint);
    case Kind::Lambda: return infer_lambda(node);
    case Kind::For: return infer_for(node);
    case Kind::Lazy: {
      const size_t mark = pending_.size();
      const Term result = infer(node[0]);
      return terms_.function(Type::integer(), capture_effects(mark), result);
    }
    case Kind::Handle: return infer_handler(node, hint);
    case Kind::Timeout:
      infer(node[0]);
      audit(node[1]);
      return infer(node[2], hint);
    case Kind::Try: return infer_try(node, hint);
    case Kind::Induction: return infer_induction(node);
    default: {
      // What was salvaged keeps its names and types.
      for (const Node child : node.children()) infer(child);
      return {};
    }
  }
}

void Checker::join(Siblings& siblings, Node node, Term type) {
  if (!siblings.first) {
    siblings.first = node;
    siblings.type = type;
    return;
  }
  const Agreement agreement =
      siblings.is_if ? terms_.unify(siblings.type, type) : terms_.unify(type, siblings.type);
  if (agreement) return;
  const Term hint = terms_.resolve(siblings.hint);
  if (hint && !terms_.is_unknown(hint) && !terms_.unify_loosely(hint, siblings.type) &&
      terms_.unify_loosely(hint, type)) {
    // The first is the odd one out.
    report_mismatch(agreement, type, siblings.first, siblings.type, {siblings.role, node});
    siblings.first = node;
    siblings.type = type;
  } else {
    report_mismatch(agreement, siblings.type, node, type, {siblings.role, siblings.first});
  }
}

Term Checker::infer_if(Node node, Term hint) {
  const Term condition = infer(node[0]);
  report_mismatch(terms_.unify(condition, Type::boolean()), Type::boolean(), node[0], condition,
                  {Role::Condition});
  Siblings branches{Role::Branch, hint, true};
  for (const Node branch : node.children(1)) join(branches, branch, infer(branch, hint));
  return branches.type;
}

Term Checker::infer_when(Node node, Term hint) {
  const Term subject = infer(node[0]);
  Siblings arms{Role::Branch, hint};
  for (const Node arm : node.children(1)) {
    if (!arm.is(Kind::Arm)) {
      infer(arm);
      continue;
    }
    const size_t depth = locals_.depth();
    bind_pattern(arm[0], subject, depth);
    const Term guard = infer(arm[1]);
    report_mismatch(terms_.unify(guard, Type::boolean()), Type::boolean(), arm[1], guard, {Role::Condition});
    join(arms, arm[2], infer(arm[2], hint));
    locals_.unbind_to(depth);
  }
  return terms_.veiled(arms.type);
}

Term Checker::infer_list(Node node, Term hint) {
  hint = terms_.resolve(hint);
  Siblings elements{Role::Element, terms_.kind(hint) == TypeKind::List ? terms_.argument(hint, 0) : Term{}};
  for (const Node element : node.children()) join(elements, element, infer(element, elements.hint));
  return terms_.list(node.size() == 0 ? terms_.unknown() : elements.type);
}

Term Checker::infer_tuple(Node node) {
  std::vector<Term> elements;
  for (const Node element : node.children()) elements.push_back(terms_.veiled(infer(element)));
  return terms_.veiled(terms_.shape(TypeKind::Named, tuple_name(node.size()), elements));
}

void Checker::infer_binding(Node binding, size_t depth) {
  const Node target = binding[0];
  if (!target.is(Kind::Binder)) return bind_pattern(target, infer(binding[1]), locals_.depth());
  const Term value = terms_.resolve(infer_pure(binding[1], target));
  bind(target, value, depth);
  // A function keeps the row that it was declared with.
  if (terms_.kind(value) == TypeKind::Function) record_type(target, types_[binding[1].id()]);
}

/// A Let or a Sequence. Its names stay bound, as do those of a block that ends it.
Term Checker::infer_block(Node node, Term hint) {
  fuel_.spend();
  const size_t depth = locals_.depth();
  for (const Node step : node.children(0, 1)) {
    if (step.is(Kind::Binding)) {
      infer_binding(step, depth);
    } else {
      infer_pure(step, {});
    }
  }
  return record_type(node, infer_statement(node.last(), hint));
}

Term Checker::infer_statement(Node node, Term hint) {
  if (node.is(Kind::Paren)) return record_type(node, infer_statement(node[0], hint));
  return node.is(Kind::Let) || node.is(Kind::Sequence) ? infer_block(node, hint) : infer(node, hint);
}

/// A `let` among the statements binds its names for the rest of the block.
Term Checker::infer_act(Node node, Term hint) {
  const size_t depth = locals_.depth();
  Term last = Type::nothing();
  for (const Node statement : node.children()) {
    if (!statement.is(Kind::Bind)) {
      last = infer_statement(statement, statement == node.last() ? hint : Term{});
      continue;
    }
    last = record_type(statement, terms_.resolve(infer(statement[1])));
    // Only another `<-` of the block makes the name a repeat.
    const Local* earlier = locals_.find(statement[0].name(), depth);
    while (earlier != nullptr && !earlier->is_statement) earlier = locals_.hidden_by(*earlier, depth);
    if (earlier != nullptr) report_repeat(statement[0], earlier->binder);
    bind(statement[0], last, locals_.depth());
    if (statement[0].is(Kind::Binder)) locals_.all().back().is_statement = true;
  }
  locals_.unbind_to(depth);
  return terms_.resolve(last);
}

Term Checker::infer_lambda(Node node) {
  const size_t depth = locals_.depth();
  const size_t mark = pending_.size();
  const Node parameters = node[0];
  for (const Node parameter : parameters.children()) bind(parameter, terms_.unknown(), depth);
  Term type = infer(node[1]);
  locals_.unbind_to(depth);
  for (uint32_t i = parameters.size(); i-- > 0;) {
    type = terms_.function(types_[parameters[i].id()], i + 1 == parameters.size() ? capture_effects(mark) : 0,
                           type);
  }
  return type;
}

/// It means `map-list (\name -> body) list`, so the body is inferred before the element's type is known.
Term Checker::infer_for(Node node) {
  const size_t depth = locals_.depth();
  const Term element = terms_.unknown();
  bind(node[0], element, depth);
  const Term result = infer(node[2]);
  locals_.unbind_to(depth);
  expect(terms_.list(element), node[1], infer(node[1]), {Role::Operand, node});
  return terms_.veiled(terms_.list(result));
}

Term Checker::infer_induction(Node node) {
  const size_t depth = locals_.depth();
  const Node subject = without_parentheses(node[0]);
  const bool is_free = subject.is(Kind::Variable) && locals_.find(subject.name()) == nullptr;
  if (is_free) locals_.bind(subject, terms_.unknown());
  const Term type = is_free ? Term{} : infer(node[0]);
  for (const Node arm : node.children(1)) {
    const size_t arm_depth = locals_.depth();
    bind_pattern(arm[0], type, arm_depth);
    infer(arm[2]);
    locals_.unbind_to(arm_depth);
  }
  locals_.unbind_to(depth);
  return Type::of({.kind = TypeKind::Proof});
}

}  // namespace codex::check
