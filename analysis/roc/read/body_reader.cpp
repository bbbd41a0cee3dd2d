#include "roc/read/body_reader.h"

#include <algorithm>

#include "base/format.h"
#include "roc/read/literals.h"

namespace codex::roc::read {

using Kind = Type::Kind;

void BodyReader::read(const Node& source) {
  types_.any(definition_.type, [&](const Type& type) {
    if (type.is(Kind::Variable)) variables_[type.name] = types_.add(type);
    return false;
  });
  Term body;
  if (is_main_) {
    read_main(source, body);
  } else {
    expression(source, body, definition_.type);
  }
  settle();
  if (definition_.is_function && !is_main_) {
    definition_.arity = body.parts.size() - 1;
    hoist(body, body.parts.back());
  }
  definition_.body = std::move(body);
}

void BodyReader::read_main(const Node& source, Term& body) {
  if (!source.is(Syntax::Lambda) || source.parts.size() != 2)
    refuse(source.place, "`main!` must be written `|args| …`");
  definition_.is_function = true;
  arguments_name_ = source.parts[0].text;
  expression(source.parts[1], body, types_.primitive("Nothing"));
}

void BodyReader::shape(Term& term, Form form, size_t count) {
  term.form = form;
  term.parts.resize(count);
  for (Term& part : term.parts) {
    part.type = types_.unknown();
    part.place = term.place;
  }
}

void BodyReader::require(const Term& term, TypeId actual) {
  if (types_.unify(term.type, actual)) return;
  const bool is_state = types_[term.type].is(Kind::State) != types_[actual].is(Kind::State);
  refuse(term.place, fmt::format("in Codex this would be {}, where {} is needed{}", scope_.describe(actual),
                                 scope_.describe(term.type), is_state ? "; a state is only passed on" : ""));
}

void BodyReader::ask(Question question) {
  if (!question(false)) questions_.push_back(std::move(question));
}

void BodyReader::settle() {
  while (!questions_.empty()) {
    const size_t answered = std::erase_if(questions_, [&](const Question& question) {
      types_.spend();
      return question(false);
    });
    if (answered > 0) continue;
    questions_.front()(true);
    questions_.erase(questions_.begin());
  }
}

void BodyReader::expression(const Node& node, Term& term, TypeId wanted) {
  term.type = wanted;
  expression(node, term);
}

void BodyReader::expression(const Node& node, Term& term) {
  term.place = node.place;
  if (data(node, term, &BodyReader::expression)) return;
  switch (node.kind) {
    case Syntax::Name: return name(node, term, false);
    case Syntax::Call: return call(node, term);
    case Syntax::Field: return field(node, term);
    case Syntax::Record:
    case Syntax::Update: return record(node, term);
    case Syntax::Match: return match(node, term);
    case Syntax::Block: return block(node, term);
    case Syntax::Lambda: return lambda(node, term);
    case Syntax::Crash:
      if (idiom(node, term)) return;
      if (!node.parts[0].is(Syntax::String))
        refuse(node.place, "a `crash` with a computed message has no Codex form");
      term.form = Form::Crash;
      term.text = codex_text(node.parts[0]);
      return;
    case Syntax::If:
      shape(term, Form::If, 3);
      expression(node.parts[0], term.parts[0], types_.primitive("Boolean"));
      expression(node.parts[1], term.parts[1], term.type);
      return expression(node.parts[2], term.parts[2], term.type);
    case Syntax::Operator:
      if (!idiom(node, term))
        refuse(node.place, fmt::format("this use of `{}` has no Codex form", node.text));
      return;
    case Syntax::Other: refuse(node.place, node.text + " has no Codex form");
    case Syntax::Declaration:
    case Syntax::Import: refuse(node.place, "a type or import inside a function has no Codex form");
    default: reject(node.place, "expected an expression");
  }
}

void BodyReader::name(const Node& node, Term& term, bool is_callee) {
  if (const auto local = locals_.find(node.text); local != locals_.end() && !local->second.empty()) {
    term.form = Form::Local;
    term.number = static_cast<int64_t>(local->second.back());
    return require(term, definition_.locals[term.index()].type);
  }
  if (node.text == arguments_name_) refuse(node.place, "a Codex `opening` has no command-line arguments");
  if (std::find(recursive_names_.begin(), recursive_names_.end(), node.text) != recursive_names_.end()) {
    refuse(node.place, "a local function that calls itself has no Codex form; move it to the top level");
  }
  const auto found = scope_.find_value(definition_.module, node.text, node.place);
  if (!found) {
    if (scope_.is_own(node.text)) reject(node.place, fmt::format("`{}` is not defined", node.text));
    refuse(node.place, fmt::format("`{}`, used like this, has no Codex form", node.text));
  }
  term.form = Form::Global;
  term.number = static_cast<int64_t>(*found);
  const TypeId declared = program_.definitions[*found].type;
  const size_t parameters = types_[declared].parts.size() - (types_.is_threaded(declared) ? 2 : 1);
  if (!is_callee && types_[declared].is(Kind::Function) && parameters == 0) {
    refuse(node.place,
           fmt::format("`{}` comes back as a constant, so it cannot be passed as a function", node.text));
  }
  Substitution arguments;
  require(term, types_.instantiate(declared, arguments));
}

void BodyReader::call(const Node& node, Term& term) {
  const Node& callee = undeferred(node.parts[0]);
  if (callee.is(Syntax::Lambda) && callee.parts.size() == 1 && node.parts.size() == 1)
    return expression(callee.parts[0], term);
  if (state_boundary(node, term) || door(node, term) || literal_idiom(node, term) || idiom(node, term))
    return;
  shape(term, Form::Call, node.parts.size());
  callee.is(Syntax::Name) ? name(callee, term.parts[0], true) : expression(callee, term.parts[0]);
  std::vector<TypeId> parts;
  for (size_t index = 1; index < term.parts.size(); ++index) parts.push_back(term.parts[index].type);
  parts.push_back(types_.unknown());
  const Type& known = types_[term.parts[0].type];
  if (known.is(Kind::Function) && known.parts.size() != parts.size()) {
    reject(node.place,
           fmt::format("this function takes {} arguments, not {}", known.parts.size() - 1, parts.size() - 1));
  }
  require(term.parts[0], types_.function(parts));
  require(term, parts.back());
  for (size_t index = 1; index < node.parts.size(); ++index) expression(node.parts[index], term.parts[index]);
}

void BodyReader::lambda(const Node& node, Term& term) {
  const size_t outer = bound_.size();
  const size_t count = node.parts.size() - 1;
  if (count == 0 && &node != scope_.source_of(index_))
    refuse(node.place, "a function value with no parameters has no Codex form");
  shape(term, Form::Lambda, count + 1);
  std::vector<TypeId> parts;
  for (const Term& part : term.parts) parts.push_back(part.type);
  require(term, types_.function(parts));
  std::vector<size_t> destructured;
  for (size_t index = 0; index < count; ++index) {
    const Node& parameter = node.parts[index];
    if (parameter.is(Syntax::Name)) {
      pattern(parameter, term.parts[index]);
    } else {
      term.parts[index] = definition_.new_local(parameter.is(Syntax::Wildcard) ? "unused" : "tuple",
                                                parts[index], parameter.place);
      if (!parameter.is(Syntax::Wildcard)) destructured.push_back(index);
    }
  }
  Term* body = &term.parts.back();
  if (!destructured.empty()) {
    shape(*body, Form::Block, destructured.size() + 1);
    for (size_t at = 0; at < destructured.size(); ++at) {
      Term& let = body->parts[at];
      shape(let, Form::Let, 2);
      let.parts[1] = term.parts[destructured[at]];
      let.parts[0].type = let.parts[1].type;
      bind(node.parts[destructured[at]], let.parts[0]);
    }
    body = &body->parts.back();
  }
  expression(node.parts.back(), *body, parts.back());
  unbind_to(outer);
}

void BodyReader::match(const Node& node, Term& term) {
  shape(term, Form::Match, node.parts.size());
  expression(node.parts[0], term.parts[0]);
  for (size_t index = 1; index < node.parts.size(); ++index) {
    const size_t outer = bound_.size();
    const Node& source = node.parts[index];
    Term& arm = term.parts[index];
    shape(arm, Form::Arm, source.parts.size());
    if (source.parts[0].is(Syntax::Either)) {
      shape(arm.parts[0], Form::Either, source.parts[0].parts.size());
      for (size_t at = 0; at < arm.parts[0].parts.size(); ++at)
        pattern(source.parts[0].parts[at], arm.parts[0].parts[at], term.parts[0].type);
      if (bound_.size() != outer)
        refuse(source.place, "alternatives that bind names have no Codex form; give each an arm");
    } else {
      pattern(source.parts[0], arm.parts[0], term.parts[0].type);
    }
    if (source.parts.size() == 3) expression(source.parts[2], arm.parts[2], types_.primitive("Boolean"));
    expression(source.parts[1], arm.parts[1], term.type);
    unbind_to(outer);
  }
}

void BodyReader::block(const Node& node, Term& term) {
  const size_t outer = bound_.size();
  const auto is_annotation = [](const Node& statement) { return statement.is(Syntax::Annotation); };
  shape(term, Form::Block,
        node.parts.size() -
            static_cast<size_t>(std::count_if(node.parts.begin(), node.parts.end(), is_annotation)));
  Term* let = term.parts.data();
  for (size_t index = 0; index + 1 < node.parts.size(); ++index) {
    const Node& statement = node.parts[index];
    if (is_annotation(statement)) continue;
    let->place = statement.place;
    shape(*let, Form::Let, 2);
    Term& value = let->parts[1];
    if (index > 0 && is_annotation(node.parts[index - 1]) &&
        name_of(node.parts[index - 1]) == name_of(statement)) {
      value.type = scope_.read_type(node.parts[index - 1].parts[0], definition_.module, variables_, false);
    }
    const bool binds = statement.is(Syntax::Let);
    if (binds && statement.parts[1].is(Syntax::Lambda)) recursive_names_.emplace_back(name_of(statement));
    expression(binds ? statement.parts[1] : statement, value);
    if (binds && statement.parts[1].is(Syntax::Lambda)) recursive_names_.pop_back();
    let->parts[0].type = value.type;
    bind(binds ? statement.parts[0] : Node{Syntax::Wildcard, statement.place}, let->parts[0]);
    ++let;
  }
  expression(node.parts.back(), *let, term.type);
  unbind_to(outer);
}

void BodyReader::bind(const Node& node, Term& term) {
  pattern(node, term);
  walk(term, [](const Term& part) {
    if (part.is(Form::Local) || part.is(Form::Wildcard) || part.is(Form::Tuple)) return;
    refuse(part.place, "outside a `match`, only a tuple can be taken apart in Codex");
  });
}

void BodyReader::pattern(const Node& node, Term& term, TypeId wanted) {
  term.type = wanted;
  pattern(node, term);
}

void BodyReader::pattern(const Node& node, Term& term) {
  term.place = node.place;
  if (data(node, term, &BodyReader::pattern)) return;
  const bool is_unit = node.is(Syntax::Record) && node.parts.empty();
  if (is_unit) require(term, types_.primitive("Nothing"));
  if (is_unit || node.is(Syntax::Wildcard) || node.is(Syntax::Rest, "")) {
    term.form = Form::Wildcard;
  } else if (node.is(Syntax::Name) || node.is(Syntax::Rest)) {
    term = definition_.new_local(node.text, term.type, node.place);
    locals_[node.text].push_back(term.index());
    bound_.push_back(node.text);
  } else if (node.is(Syntax::Other) || node.is(Syntax::Record) || node.is(Syntax::Update)) {
    refuse(node.place, (node.is(Syntax::Other) ? node.text : "a record pattern") + " has no Codex form");
  } else {
    reject(node.place, "expected a pattern");
  }
}

void BodyReader::unbind_to(size_t count) {
  for (; bound_.size() > count; bound_.pop_back()) locals_[bound_.back()].pop_back();
}

}  // namespace codex::roc::read
