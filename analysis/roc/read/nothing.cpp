#include <algorithm>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

bool is_named_nothing(const Definition& definition) {
  return !definition.is_function && definition.body && definition.body->is(Form::Nothing);
}

/// Giving back the mark that was just taken frees nothing.
Term idle(const Term& at) {
  Term mark{.form = Form::Builtin, .place = at.place, .text = "__heap-save"};
  return {Form::Builtin, at.type, at.place, terms(std::move(mark)), "__heap-restore"};
}

}  // namespace

void name_nothing(Program& program) {
  auto& definitions = program.definitions;
  const auto constant = static_cast<size_t>(
      std::find_if(definitions.begin(), definitions.end(), is_named_nothing) - definitions.begin());
  program.for_each_body([&](const Definition& definition, Term& body) {
    if (is_named_nothing(definition)) {
      body = idle(body);
      return;
    }
    walk(body, [&](Term& term) {
      if (!term.is(Form::Nothing)) return;
      if (constant == definitions.size())
        definitions.push_back(
            {.module = "Prelude", .name = "nothing", .place = term.place, .type = term.type, .body = term});
      term.form = Form::Global;
      term.number = static_cast<int64_t>(constant);
    });
  });
}

}  // namespace codex::roc::read
