#include "base/format.h"
#include "syntax/lowering.h"

namespace codex::syntax {

NodeId Lowering::type_declaration(Concrete node) {
  const bool is_mutable = take_token(node, "mutable");
  const Spelled declared = name(node.take(), "the name of a type");
  const NodeId binders = parameters(node);
  expect(node, "`=`");
  Concrete body = node.take();
  const size_t start = mark();
  Kind kind = Kind::Error;
  if (body.is(Rule::UnitBody)) {
    kind = Kind::UnitType;
    body.take();
    push(type(body.take()));
  } else if (body.is(Rule::FamilyBody)) {
    kind = Kind::UnitFamily;
    push_family(body);
  } else if (body.is_absent()) {
    expected(body, "`record`, `unit` or constructors");
  } else {
    kind = body.is(Rule::RecordBody) ? Kind::RecordType : Kind::SumType;
    push(binders);
    push(kind == Kind::RecordType ? field_declarations(body) : constructors(body));
    push(derived(node.take()));
  }
  const NodeId id = finish(start, declared.name ? kind : Kind::Error, node.span(), declared);
  if (is_mutable && kind == Kind::RecordType) item_.nodes[id].flags = kMutable;
  return id;
}

NodeId Lowering::field_declarations(Concrete node) {
  const size_t start = mark();
  node.take();
  expect(node, "`{`");
  while (node.more_written()) {
    Concrete field = node.take();
    const Spelled named = field_name(field.take());
    expect(field, "`:` and the field's type");
    push(make(Kind::FieldDecl, field.span(), {type(field.take())}, named));
  }
  expect_closer(node, "another field or `}`");
  return group(start, node.span());
}

NodeId Lowering::constructors(Concrete node) {
  const size_t start = mark();
  while (node.more()) {
    if (const NodeId id = constructor(node.take()); id != 0) push(id);
  }
  return group(start, node.span());
}

NodeId Lowering::constructor(Concrete node) {
  const Spelled named = name(node.take(), "the name of a constructor");
  const size_t start = mark();
  while (node.next_rule() == Rule::ParenthesizedType) {
    Concrete field = node.take();
    field.take();
    const size_t first = mark();
    const Concrete inner = field.take();
    if (push_type_chain(inner)) {
      push(finish(first, Kind::Function, inner.span()));
    } else if (mark() > first + 1) {
      std::string apart;
      for (size_t at = first; at < mark(); ++at)
        apart += fmt::format(" ({})", item_.node(pending_[at]).source());
      apart.erase(0, 1);
      report(Code::CtorFieldComma, field.span(),
             fmt::format("Each field has its own parentheses: write `{}`, or `({})` for one tuple", apart,
                         source(field)),
             {replace("Separate the fields", field.span(), apart)});
    }
    expect(field, "`)`");
  }
  const NodeId fields = group(start, {named.span.end, named.span.end});
  if (const Span colon = node.peek().span(); take_token(node, ":")) {
    report(Code::CtorReturnAnnotationUnsupported, {colon.begin, node.span().end},
           "A constructor cannot name its result type");
  }
  return named.name ? make(Kind::ConstructorDecl, node.span(), {fields}, named) : 0;
}

NodeId Lowering::derived(Concrete node) {
  const size_t start = mark();
  while (node.more()) push(leaf(Kind::Word, name(node.take(), "the name of a class")));
  return group(start, node.span());
}

void Lowering::push_family(Concrete node) {
  node.more();
  push(leaf(Kind::TypeName, name(node.take(), "the family's base unit")));
  while (node.more()) {
    Concrete member = node.take();
    const Spelled named = name(member.take(), "the name of a unit");
    expect(member, "`=`");
    push(make(Kind::UnitMember, member.span(), {literal(member.take())}, named));
  }
}

void Lowering::push_signatures(Concrete& node) {
  while (node.more()) {
    Concrete member = node.take();
    const Spelled named = new_name(member.take(), "an operation's name");
    expect(member, "`:` and a type");
    push(make(Kind::Signature, member.span(), {type(member.take())}, named));
  }
}

NodeId Lowering::effect(Concrete node) {
  const size_t start = mark();
  node.take();
  const Spelled declared = name(node.take(), "the name of an effect");
  push_signatures(node);
  return finish(start, declared.name ? Kind::Effect : Kind::Error, node.span(), declared);
}

NodeId Lowering::class_declaration(Concrete node) {
  const size_t start = mark();
  node.take();
  Concrete head = node.take();
  const NodeId superclasses = constraints(head);
  const Concrete named = head.is(Rule::TypeApplication) ? head.take() : head;
  if (!named.is(Rule::TypeIdentifier) && !named.is(Rule::Identifier)) {
    return expected(named, "the name of a class");
  }
  push(parameters(head));
  push(superclasses);
  const size_t methods = mark();
  push_signatures(node);
  push(group(methods, node.peek().span()));
  return finish(start, Kind::Class, node.span(), spelled(named.span()));
}

NodeId Lowering::instance(Concrete node) {
  const size_t start = mark();
  node.take();
  const Spelled named = name(node.take(), "the name of a class");
  Concrete head = node.take();
  const NodeId needs = constraints(head);
  push(type(head));
  push(needs);
  const size_t methods = mark();
  while (node.more()) push(definition(node.take(), nullptr));
  push(group(methods, node.peek().span()));
  return finish(start, named.name ? Kind::Instance : Kind::Error, node.span(), named);
}

}  // namespace codex::syntax
