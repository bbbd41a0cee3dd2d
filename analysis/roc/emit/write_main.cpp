#include "base/format.h"
#include "roc/emit/body_writer.h"
#include "roc/emit/definition_writer.h"
#include "roc/rewrite/shapes.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;
using threading::State;

bool is_shown(Type type) {
  type = check::representation(type);
  return type.is(TypeKind::Integer) || type.is(TypeKind::Real) || type.is(TypeKind::Text) ||
         type.is(TypeKind::Boolean);
}

Expr shown(const Builder& build, Expr value) {
  return builtin_call(build, Type::text(), "show", parts_of(std::move(value)));
}

/// The constructor's name, then each field after a space.
Expr shown_sum(const Builder& build, Expr value, const check::TypeDeclaration& sum,
               const core::Program& program) {
  const Type type = value.type;
  Expr match = build.node(Kind::Match, Type::text(), parts_of(std::move(value)));
  for (size_t index = 0; index < sum.constructors.size(); ++index) {
    Expr pattern = build.named(Kind::ConstructorPattern, type, sum.constructors[index].name);
    Expr text = build.text(pattern.name.text());
    for (const Type field : program.field_types(type, index)) {
      const core::LocalId local = build.new_local(Name::of("field"), field);
      pattern.parts.push_back(build.bind(local));
      text = build.binary(core::Op::Append, Type::text(), std::move(text), build.text(" "));
      text = build.binary(core::Op::Append, Type::text(), std::move(text), shown(build, build.local(local)));
    }
    match.parts.push_back(build.arm(std::move(pattern), std::move(text)));
  }
  return match;
}

/// What prints the opening's result, or Nothing.
Expr printing(const Builder& build, Expr result, const core::Program& program) {
  const Type type = check::representation(result.type);
  const check::TypeDeclaration* sum = type.is(TypeKind::Named) ? program.type(type->name) : nullptr;
  if (!is_shown(type) && (sum == nullptr || sum->constructors.empty())) return build.nothing();
  Expr text =
      is_shown(type) ? shown(build, std::move(result)) : shown_sum(build, std::move(result), *sum, program);
  return builtin_call(build, Type::nothing(), "print-line-uni", parts_of(std::move(text)));
}

std::string first_state(const core::Definition& opening, State state, const std::string& arguments) {
  if (state == State::Device) return "Device.new([])";
  if (state == State::Mem) return fmt::format("Mem.new(U64.to_i64_wrap(List.len({})))", arguments);
  std::string effects;
  for (const check::Label& label : check::signature_of(opening.type, 0).row.labels) {
    effects += (effects.empty() ? "" : ", ") + string_literal(label.name.text());
  }
  return fmt::format("Machine.boot!({}, [{}])", arguments, effects);
}

}  // namespace

Written write_main(const core::Definition& opening, const Calling& calling, const Names& names,
                   bool has_boxed_types) {
  Page page(calling, names, opening.id, opening.item);
  const Convention convention = calling.of_definition(opening);
  if (opening.arity > 0)
    page.refuse(refusal::kOpening, opening.name_span,
                "an `opening` with parameters cannot be started; remove them");
  const State state = convention.threaded ? calling.state() : State::None;

  // These locals are named as the body's are, so that they shadow no definition.
  core::Definition main{.id = opening.id, .item = opening.item};
  const Builder build(main, opening.name_span);
  const core::LocalId arguments = build.new_local(Name::of("args"), {});
  const core::LocalId last_state = build.new_local(state_name(state), state_type());
  const core::LocalId result = build.new_local(Name::of("result"), convention.result);
  main.body = build.node(Kind::List, {}, parts_of(printing(build, build.local(result), calling.program())));
  if (!convention.effectful) {
    core::walk(main.body, [&](Expr& expr) {
      if (expr.is(Kind::Match))
        expr.parts[0] = builtin_call(build, convention.result, kAtRunTime, {build.local(result)});
    });
  }
  if (state == State::Mem || state == State::Machine) main.body.parts.push_back(build.local(arguments));
  if (state == State::Machine) main.body.parts.push_back(build.local(last_state));
  TypeWriter types(page);
  BodyWriter writer(main, page, types, {.effectful = true});
  LocalNames& locals = writer.locals();

  page.open(fmt::format("main! = |{}| {{", locals.bind(arguments)));
  if (state != State::None) {
    page.write(fmt::format("({}, ", locals.bind(last_state)));
    page.write(locals.bind(result) + ") = ");
  } else if (!convention.result.is(TypeKind::Nothing) || !convention.effectful) {
    page.write(locals.bind(result) + " = ");
  }
  page.write(names.of_definition(opening.id) + (convention.effectful ? "!(" : "("));
  if (state != State::None) {
    page.use_module(std::string(threading::name_of(state)));
    page.write(first_state(opening, state, locals.of(arguments)));
  }
  page.write(")");
  if (!main.body.parts[0].is(Kind::Nothing)) {
    page.new_line();
    writer.expression(main.body.parts[0], true);
  }
  if (state == State::Machine) {
    page.new_line();
    page.write(fmt::format("Machine.halt!({})", locals.of(last_state)));
  }
  if (has_boxed_types) {
    page.new_line();
    page.write(fmt::format("_ = {}", kBoxedTypes));
  }
  page.new_line();
  page.write("Ok({})");
  page.close("}");
  return page.finish({});
}

}  // namespace codex::roc
