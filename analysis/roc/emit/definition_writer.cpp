#include "roc/emit/definition_writer.h"

#include <algorithm>
#include <numeric>

#include "base/format.h"
#include "roc/emit/body_writer.h"
#include "roc/emit/matches.h"
#include "roc/emit/refusals.h"
#include "roc/emit/run_time.h"
#include "roc/emit/simplify.h"
#include "roc/rewrite/adapt_calls.h"
#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/state_passing.h"

namespace codex::roc {
namespace {

using core::Expr;
using core::Kind;

/// Rewrites the definition into Roc's terms, and gives its parameters.
std::vector<core::LocalId> prepare(core::Definition& definition, const Calling& calling) {
  resolve_operations(definition);
  follow_writes(definition);
  adapt_calls(definition, calling);
  simplify(definition, calling);
  std::vector<core::LocalId> parameters(definition.arity);
  std::iota(parameters.begin(), parameters.end(), 0);
  if (calling.state() != threading::State::None) {
    const PassedState state{
        state_name(calling.state()), state_type(),
        [&](const Expr& expr) {
          return (expr.is(Kind::Lambda) ? calling.of_value(expr.type) : calling.of_callee(expr.parts[0]))
              .threaded;
        },
        [&](const Expr& operand) { return calling.has_effect(operand); }};
    const bool threaded = calling.of_definition(definition).threaded;
    const core::LocalId first = pass_state(definition, state, threaded);
    if (threaded) parameters.insert(parameters.begin(), first);
  }
  complete_matches(definition, calling.program());
  defer_to_run_time(definition, calling);
  return parameters;
}

/// The variables of the definition's type whose values it, or a callee, compares.
std::vector<Name> compared_variables(const core::Definition& definition, const std::vector<Name>& declared) {
  std::vector<Name> compared = definition.compared;
  core::walk(definition.body, [&](const Expr& expr) {
    if (expr.op == core::Op::Equal || expr.op == core::Op::NotEqual)
      collect_variables(expr.parts[0].type, compared);
  });
  std::vector<Name> ordered;
  for (const Name variable : declared) {
    if (std::count(compared.begin(), compared.end(), variable) > 0 &&
        std::count(ordered.begin(), ordered.end(), variable) == 0) {
      ordered.push_back(variable);
    }
  }
  return ordered;
}

std::string annotation(const core::Definition& definition, const Calling& calling, TypeWriter& types) {
  std::vector<Name> occurrences;
  collect_variables(definition.type, occurrences);
  const std::vector<Name> compared = compared_variables(definition, occurrences);
  occurrences.insert(occurrences.end(), compared.begin(), compared.end());
  types.declare_variables(occurrences);
  std::string text = calling.is_called(definition) ? types.function(calling.of_definition(definition))
                                                   : types.text(definition.type);
  for (const Name& variable : compared) {
    text += fmt::format("{1}{0}.is_eq : {0}, {0} -> Bool", types.variable(variable),
                        &variable == compared.data() ? " where [" : ", ");
  }
  return compared.empty() ? text : text + ']';
}

bool branches(const Expr& expr) {
  return expr.is(Kind::If) || expr.is(Kind::Match) ||
         std::any_of(expr.parts.begin(), expr.parts.end(), branches);
}

void write_body(core::Definition definition, Page& page, TypeWriter& types) {
  const Calling& calling = page.calling();
  const std::vector<core::LocalId> parameters = prepare(definition, calling);
  BodyWriter writer(definition, page, types);
  if (calling.is_called(definition))
    return writer.function(parameters, definition.body, calling.of_definition(definition), true);
  if (!branches(definition.body)) return writer.expression(definition.body, true);
  // Roc warns of each branch that a constant itself does not take, but not of those in a function.
  page.write("(");
  writer.function({}, definition.body, {}, true);
  page.write(")()");
}

}  // namespace

Written write_definition(const core::Definition& definition, const Calling& calling, const Names& names) {
  Page page(calling, names, definition.id, definition.item);
  TypeWriter types(page);
  const std::string name =
      names.of_definition(definition.id) + (calling.of_definition(definition).effectful ? "!" : "");
  const std::string signature = name + " : " + annotation(definition, calling, types);
  const bool has_type = require_writable(page, definition.type, definition.name_span);
  page.write(signature);
  page.map(0, definition.name_span);
  page.new_line();
  const uint32_t begin = page.offset();
  page.write(name);
  page.map(begin, definition.name_span);
  page.write(" = ");
  try {
    write_body(definition, page, types);
  } catch (const OutOfFuel&) {
    page.refuse(refusal::kTooLarge, definition.name_span,
                fmt::format("`{}` is too large to write as Roc; split it into smaller definitions",
                            definition.name()));
  }
  if (definition.id == calling.program().opening) {
    for (Refusal& found : write_main(definition, calling, names).refusals) {
      page.refuse(*find_refusal_kind(found.code), found.site.span, std::move(found.message));
    }
  }
  return page.finish(has_type ? signature : "");
}

}  // namespace codex::roc
