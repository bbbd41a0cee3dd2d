#include <map>

#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

bool is_parameter(const Term& term, int64_t index) { return term.is(Form::Local) && term.number == index; }

size_t add_helper(Program& program, const Term& use) {
  const TypeId integer = use.type;
  const std::string verb = use.text == "+" ? "add" : use.text == "-" ? "subtract" : "multiply";
  Definition helper{"Wrap", "wrapping_" + verb, use.place,
                    program.types.function({integer, integer, integer})};
  helper.arity = 2;
  helper.is_function = true;
  Term left = helper.new_local("a", integer, use.place);
  Term right = helper.new_local("b", integer, use.place);
  helper.body = {Form::Wrapping, integer, use.place, terms(std::move(left), std::move(right)), use.text};
  program.definitions.push_back(std::move(helper));
  return program.definitions.size() - 1;
}

}  // namespace

void name_wrapping(Program& program) {
  std::map<std::string, size_t> helpers;
  program.for_each_body([&](Definition& definition, Term& body) {
    if (body.is(Form::Wrapping) && definition.arity == 2 && is_parameter(body.parts[0], 0) &&
        is_parameter(body.parts[1], 1)) {
      definition.wraps = true;
      body.form = Form::Builtin;
    }
    walk(body, [&](Term& term) {
      if (!term.is(Form::Wrapping)) return;
      if (!helpers.contains(term.text)) helpers[term.text] = add_helper(program, term);
      const size_t helper = helpers.at(term.text);
      term.form = Form::Call;
      term.parts.insert(term.parts.begin(), {.form = Form::Global,
                                             .type = program.definitions[helper].type,
                                             .place = term.place,
                                             .number = static_cast<int64_t>(helper)});
    });
  });
}

}  // namespace codex::roc::read
