#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

/// Whether Codex prints an opening's result of this type.
bool is_printed(const Program& program, TypeId id) {
  const Type& type = program.types[id];
  if (type.is(Type::Kind::Declared)) return !program.declaration(id).is_record;
  return type.is("Integer") || type.is("Text") || type.is("Boolean") || type.is("Real") ||
         type.is("Real approximate");
}

bool prints(const Term& statement, const Term& result) {
  if (!statement.is("print-line-uni")) return false;
  const Term& text = statement.parts[0];
  const Term& value = text.is("show") ? text.parts[0] : text;
  return value.is(Form::Local) && result.is(Form::Local) && value.number == result.number;
}

/// The definition that `main!` calls, if it does nothing else but print the result as Codex would.
std::optional<size_t> only_callee(const Program& program, const Term& body) {
  if (!body.is(Form::Block) || body.parts.size() < 2 || !body.parts.back().is(Form::Nothing))
    return std::nullopt;
  const Term& call = body.parts[0].parts[1];
  if (!call.is(Form::Call) || call.parts.size() != 1 || !call.parts[0].is(Form::Global)) return std::nullopt;
  const bool is_plain = is_printed(program, call.type)
                            ? body.parts.size() == 3 && prints(body.parts[1].parts[1], body.parts[0].parts[0])
                            : body.parts.size() == 2;
  const bool is_own = program.definitions[call.parts[0].index()].module == program.root;
  return is_plain && is_own ? std::optional(call.parts[0].index()) : std::nullopt;
}

}  // namespace

void find_opening(Program& program) {
  if (!program.entry) return;
  Definition& main = program.definitions[*program.entry];
  const std::optional<size_t> callee = only_callee(program, *main.body);
  if (!callee) return;
  main.body.reset();
  program.entry = callee;
}

}  // namespace codex::roc::read
