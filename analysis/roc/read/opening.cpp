#include <algorithm>
#include <span>

#include "roc/read/stages.h"
#include "roc/spelling.h"

namespace codex::roc::read {
namespace {

/// Whether Codex prints an opening's result of this type.
bool is_printed(const Program& program, TypeId id) {
  const Type& type = program.types[id];
  if (type.is(Type::Kind::Declared)) return !program.declaration(id).is_record;
  return type.is("Integer") || type.is("Text") || type.is("Boolean") || type.is("Real") ||
         type.is("Real approximate");
}

bool shows(const Term& text, const Term& binder) {
  return is_same_local(text.is("show") ? text.parts[0] : text, binder);
}

/// Whether the arm gives its constructor's name, and then each field after a space.
bool shows_constructor(const Program& program, const Term& arm) {
  const Term& pattern = arm.parts[0];
  if (!pattern.is(Form::Tag) || arm.parts.size() != 2) return false;
  const Term& text = arm.parts[1];
  const std::span<const Term> pieces = text.is("text-concat-list") && text.parts[0].is(Form::List)
                                           ? std::span(text.parts[0].parts)
                                           : std::span(&text, 1);
  const auto spells = [](const Term& piece, const std::string& letters) {
    return piece.is(Form::Text) && piece.text == letters;
  };
  if (pieces.size() != 2 * pattern.parts.size() + 1) return false;
  for (size_t index = 0; index < pattern.parts.size(); ++index) {
    if (!spells(pieces[2 * index + 1], " ") || !shows(pieces[2 * index + 2], pattern.parts[index]))
      return false;
  }
  return spells(pieces[0], program.declaration(pattern.type).members[pattern.index()].name);
}

bool prints(const Program& program, const Term& statement, const Term& result) {
  if (!statement.is("print-line-uni")) return false;
  const Term& text = statement.parts[0];
  if (!text.is(Form::Match)) return shows(text, result);
  return is_same_local(text.parts[0], result) &&
         std::all_of(text.parts.begin() + 1, text.parts.end(),
                     [&](const Term& arm) { return shows_constructor(program, arm); });
}

/// The emitter adds it for Roc's compiler.
bool only_names_types(const Definition& definition) {
  return definition.name == kBoxedTypes && definition.body && definition.body->is(Form::List) &&
         definition.body->parts.empty();
}

void drop_boxed_types(Program& program) {
  const auto is_mention = [&](const Term& term) {
    return term.is(Form::Global) && only_names_types(program.definitions[term.index()]);
  };
  if (Term* main = program.entry ? &*program.definitions[*program.entry].body : nullptr;
      main != nullptr && main->is(Form::Block)) {
    std::erase_if(main->parts, [&](const Term& step) {
      return step.is(Form::Let) && step.parts[0].is(Form::Wildcard) && is_mention(step.parts[1]);
    });
  }
  bool is_read = false;
  for (const Definition& definition : program.definitions) {
    if (definition.body) walk(*definition.body, [&](const Term& term) { is_read |= is_mention(term); });
  }
  for (Definition& definition : program.definitions) {
    if (!is_read && only_names_types(definition)) definition.body.reset();
  }
}

/// The definition that `main!` calls, if it does nothing else but print the result as Codex would.
std::optional<size_t> only_callee(const Program& program, const Term& body) {
  if (!body.is(Form::Block) || body.parts.size() < 2 || !body.parts.back().is(Form::Nothing))
    return std::nullopt;
  const Term& call = body.parts[0].parts[1];
  const std::optional<size_t> callee = callee_of(call);
  if (!callee || call.parts.size() != 1) return std::nullopt;
  const bool is_plain =
      is_printed(program, call.type)
          ? body.parts.size() == 3 && prints(program, body.parts[1].parts[1], body.parts[0].parts[0])
          : body.parts.size() == 2;
  return is_plain && program.definitions[*callee].module == program.root ? callee : std::nullopt;
}

}  // namespace

void find_opening(Program& program) {
  drop_boxed_types(program);
  if (!program.entry) return;
  Definition& main = program.definitions[*program.entry];
  const std::optional<size_t> callee = only_callee(program, *main.body);
  if (!callee) return;
  main.body.reset();
  program.entry = callee;
}

}  // namespace codex::roc::read
