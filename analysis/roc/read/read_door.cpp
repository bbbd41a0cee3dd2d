#include <algorithm>

#include "roc/read/body_reader.h"
#include "roc/read/doors.h"

namespace codex::roc::read {
namespace {

using threading::State;

bool is_call(const Node& node, std::string_view function, size_t arguments) {
  return node.is(Syntax::Call) && node.parts[0].is(Syntax::Name, function) &&
         node.parts.size() == arguments + 1;
}

/// Whether the heap starts where Codex's does, in a run with no arguments.
bool counts_arguments(const Node& node, const std::string& arguments) {
  return node.is(Syntax::Number, "0") ||
         (is_call(node, "U64.to_i64_wrap", 1) && is_call(node.parts[1], "List.len", 1) &&
          node.parts[1].parts[1].is(Syntax::Name, arguments));
}

bool lists_strings(const Node& node) {
  return node.is(Syntax::List) && std::all_of(node.parts.begin(), node.parts.end(),
                                              [](const Node& part) { return part.is(Syntax::String); });
}

}  // namespace

bool BodyReader::state_boundary(const Node& node, Term& term) {
  if (!is_main_ || program_.state == State::None) return false;
  const TypeId state = types_.add({Type::Kind::State, std::string(threading::name_of(program_.state))});
  if (is_call(node, "Machine.halt!", 1)) {
    shape(term, Form::Halt, 1);
    expression(node.parts[1], term.parts[0], state);
    require(term, types_.primitive("Nothing"));
    return true;
  }
  const bool boots = is_call(node, "Machine.boot!", 2) && node.parts[1].is(Syntax::Name, arguments_name_) &&
                     lists_strings(node.parts[2]);
  const bool starts_mem = is_call(node, "Mem.new", 1) && counts_arguments(node.parts[1], arguments_name_);
  const bool starts_device =
      is_call(node, "Device.new", 1) && node.parts[1].is(Syntax::List) && node.parts[1].parts.empty();
  if (!boots && !starts_mem && !starts_device) return false;
  if (boots) {
    program_.boot_effects.emplace();
    for (const Node& effect : node.parts[2].parts) {
      if (!is_label(effect.text)) refuse(effect.place, "this is not the name of a Codex effect");
      program_.boot_effects->push_back(effect.text);
    }
  }
  term.form = Form::Start;
  require(term, state);
  return true;
}

bool BodyReader::door(const Node& node, Term& term) {
  const bool answers_text = is_call(node, "CceText.answer_units", 1);
  const Node& call = answers_text ? node.parts[1] : node;
  const std::optional<DoorMatch> found = match_door(call, program_);
  if (!found) return false;

  // A Str is a Text that is converted on the way.
  const std::vector<Node>& written = found->type->parts;
  const Node& answer = written.back().parts[1];
  if (answer.is(Syntax::Tag, "Str") != answers_text) return false;
  shape(term, Form::Door, found->arguments.size());
  term.text = found->door->name;
  const auto type_of = [&](const Node& type) {
    return scope_.read_type(type, definition_.module, variables_);
  };
  std::vector<TypeId> parts;
  if (found->door->state == State::Device) {
    for (const size_t position : found->arguments) parts.push_back(type_of(written[position]));
    parts.push_back(type_of(answer));
  } else {
    parts = idiom_signature({found->door->name, On::Any, {}}, program_);
    parts.insert(parts.begin(), type_of(written[0]));
  }
  require(term, types_.tuple({parts[0], parts.back()}));
  for (size_t index = 0; index < term.parts.size(); ++index) {
    const size_t position = found->arguments[index];
    const Node* argument = &call.parts[position + 1];
    if (written[position].is(Syntax::Tag, "Str")) {
      if (!is_call(*argument, "CceText.printed", 1))
        refuse(argument->place, "a Str has no Codex form; pass `CceText.printed(…)`");
      argument = &argument->parts[1];
    }
    expression(*argument, term.parts[index], parts[index]);
  }
  return true;
}

}  // namespace codex::roc::read
