#include <algorithm>

#include "base/format.h"
#include "base/size_limits.h"
#include "roc/read/body_reader.h"
#include "roc/read/literals.h"

namespace codex::roc::read {

using Kind = Type::Kind;

bool BodyReader::data(const Node& node, Term& term, Part part) {
  switch (node.kind) {
    case Syntax::Number: number(node, term); return true;
    case Syntax::String: text(node, term); return true;
    case Syntax::Tag: tag(node, term, part); return true;
    case Syntax::List: list(node, term, part); return true;
    case Syntax::Tuple: break;
    default: return false;
  }
  shape(term, Form::Tuple, node.parts.size());
  std::vector<TypeId> elements;
  for (const Term& element : term.parts) elements.push_back(element.type);
  require(term, types_.tuple(elements));
  for (size_t index = 0; index < elements.size(); ++index)
    (this->*part)(node.parts[index], term.parts[index], elements[index]);
  return true;
}

void BodyReader::number(const Node& node, Term& term) {
  term.form = Form::Integer;
  if (node.text.find('.') != std::string::npos) fractions_.push_back(term.type);
  if (!node.parts.empty()) require(term, scope_.read_type(node.parts[0], definition_.module, variables_));
  ask([this, &node, &term](bool decide) {
    if (types_[term.type].is(Kind::Unknown)) {
      if (!decide) return false;
      choose_number_type(node, term);
    }
    const Type& type = types_[term.type];
    if (type.is("Real") || type.is("Real approximate")) {
      term.form = Form::Real;
      term.text = real_digits(node, program_.is_kernel() || !type.is("Real"));
    } else {
      require(term, types_.integer());
      term.number = integer_value(node);
    }
    return true;
  });
}

/// Roc would make it a Dec, which Codex lacks. That shows only in sums of fractions, and in products and
/// quotients.
void BodyReader::choose_number_type(const Node& node, const Term& term) {
  const auto is_among = [&](const std::vector<TypeId>& all) {
    return std::any_of(all.begin(), all.end(),
                       [&](TypeId each) { return &types_[each] == &types_[term.type]; });
  };
  if (is_among(fractions_) && is_among(operated_))
    refuse(node.place, fmt::format("`{0}` could be a Dec or a Real; write `{0}.F64`", node.text));
  if (is_among(scaled_)) {
    refuse(node.place,
           fmt::format("`{0}` could be an Integer or a Real; write `{0}.I64` or `{0}.F64`", node.text));
  }
  require(term, types_.primitive(is_among(fractions_) ? "Real" : "Integer"));
}

void BodyReader::text(const Node& node, Term& term) {
  if (!node.parts.empty()) require(term, scope_.read_type(node.parts[0], definition_.module, variables_));
  require(term, types_.primitive("Text"));

  term.form = Form::Text;
  term.text = codex_text(node);
}

void BodyReader::tag(const Node& node, Term& term, Part part) {
  const size_t dot = node.text.rfind('.');
  const std::string tag_name = node.text.substr(dot + 1);
  const std::string owner = dot != std::string::npos ? node.text.substr(0, dot) : "";
  const std::vector<size_t> sums = scope_.sums_with(tag_name);
  if ((tag_name == "True" || tag_name == "False") && node.parts.empty() &&
      (owner == "Bool" || (owner.empty() && sums.empty()))) {
    term.form = Form::Boolean;
    term.number = tag_name == "True" ? 1 : 0;
    return require(term, types_.primitive("Boolean"));
  }
  if (is_main_ && node.text == "Ok" && types_[term.type].is("Nothing") && node.parts.size() == 1)
    return expression(node.parts[0], term);
  if (sums.empty())
    refuse(node.place, fmt::format("the tag `{}` belongs to no union that this program declares", node.text));
  if (!owner.empty()) {
    const auto type = scope_.find_type(definition_.module, owner, node.place);
    if (!type) reject(node.place, fmt::format("the type `{}` is not declared", owner));
    require(term, *type);
  }
  shape(term, Form::Tag, node.parts.size());
  ask([this, &term, tag_name, sums](bool decide) {
    if (types_[term.type].is(Kind::Unknown)) {
      if (sums.size() > 1 && !decide) return false;
      choose_declaration(term, sums, '`' + tag_name + '`');
    }
    term.number = static_cast<int64_t>(member_named(term, term.type, tag_name, false));
    const std::vector<TypeId> held = program_.member_types(term.type, term.index());
    if (held.size() != term.parts.size())
      reject(term.place,
             fmt::format("`{}` holds {} values, not {}", tag_name, held.size(), term.parts.size()));
    for (size_t index = 0; index < held.size(); ++index) require(term.parts[index], held[index]);
    return true;
  });
  for (size_t index = 0; index < node.parts.size(); ++index)
    (this->*part)(node.parts[index], term.parts[index], term.parts[index].type);
}

void BodyReader::list(const Node& node, Term& term, Part part) {
  const TypeId element = types_.unknown();
  // Roc writes a vector as it does a list.
  ask([this, &term, element](bool decide) {
    const Type& type = types_[term.type];
    if (type.is(Kind::Unknown) && !decide) return false;
    require(term, types_.primitive(type.is_vector() ? type.name : "List", {element}));
    return true;
  });
  const auto rest = std::find_if(node.parts.begin(), node.parts.end(),
                                 [](const Node& one) { return one.is(Syntax::Rest); });
  if (rest == node.parts.end()) {
    shape(term, Form::List, node.parts.size());
    for (size_t index = 0; index < node.parts.size(); ++index)
      (this->*part)(node.parts[index], term.parts[index], element);
    return;
  }
  if (rest + 1 != node.parts.end())
    refuse(rest->place, "a pattern that matches the end of a list has no Codex form");
  if (node.parts.size() > kMaxNesting) refuse(node.place, "this pattern is too long to read");
  Term* tail = &term;
  for (auto head = node.parts.begin(); head != rest; ++head, tail = &tail->parts[1]) {
    shape(*tail, Form::Cons, 2);
    tail->parts[1].type = term.type;
    (this->*part)(*head, tail->parts[0], element);
  }
  (this->*part)(*rest, *tail, term.type);
}

void BodyReader::record(const Node& node, Term& term) {
  if (node.parts.empty() && node.text.empty() && !types_[term.type].is(Kind::Declared))
    return require(term, types_.primitive("Nothing"));
  const size_t first = node.is(Syntax::Update) ? 1 : 0;
  shape(term, first == 1 ? Form::Update : Form::Record, node.parts.size());
  if (!node.text.empty()) {
    const auto type = scope_.find_type(definition_.module, node.text, node.place);
    if (!type) reject(node.place, fmt::format("the type `{}` is not declared", node.text));
    require(term, *type);
  }
  if (first == 1) expression(node.parts[0], term.parts[0], term.type);
  std::set<std::string> written;
  for (size_t index = first; index < node.parts.size(); ++index) {
    const Node& entry = node.parts[index];
    if (entry.is(Syntax::Other)) refuse(entry.place, entry.text + " has no Codex form");
    if (!written.insert(entry.text).second)
      reject(entry.place, fmt::format("the field `{}` is given twice", entry.text));
    shape(term.parts[index], Form::Entry, 1);
  }
  ask([this, &node, &term, first, written](bool decide) {
    if (types_[term.type].is(Kind::Unknown)) {
      if (!decide) return false;
      std::vector<size_t> candidates;
      for (size_t index = 0; index < program_.declarations.size(); ++index) {
        const std::vector<Member>& members = program_.declarations[index].members;
        const auto shared =
            static_cast<size_t>(std::count_if(members.begin(), members.end(), [&](const Member& member) {
              return written.contains(member.name);
            }));
        if (shared == written.size() && (first == 1 || shared == members.size())) candidates.push_back(index);
      }
      choose_declaration(term, candidates, "this record");
    }
    for (size_t index = first; index < node.parts.size(); ++index) {
      Term& entry = term.parts[index];
      entry.number = static_cast<int64_t>(member_named(term, term.type, node.parts[index].text, true));
      require(entry.parts[0], program_.member_types(term.type, entry.index())[0]);
    }
    if (!types_[term.type].is(Kind::Declared) ||
        (first == 0 && written.size() != program_.declaration(term.type).members.size())) {
      reject(node.place, fmt::format("these are not the fields of {}", scope_.describe(term.type)));
    }
    return true;
  });
  for (size_t index = first; index < node.parts.size(); ++index)
    expression(node.parts[index].parts[0], term.parts[index].parts[0]);
}

void BodyReader::field(const Node& node, Term& term) {
  const bool is_element = node.text[0] >= '0' && node.text[0] <= '9';
  shape(term, is_element ? Form::Element : Form::Field, 1);
  expression(node.parts[0], term.parts[0]);
  ask([this, &node, &term, is_element](bool decide) {
    const TypeId whole = term.parts[0].type;
    if (types_[whole].is(Kind::Unknown)) {
      if (!decide) return false;
      std::vector<size_t> candidates;
      for (size_t index = 0; index < program_.declarations.size(); ++index) {
        for (const Member& member : program_.declarations[index].members) {
          if (member.name == node.text) candidates.push_back(index);
        }
      }
      choose_declaration(term.parts[0], candidates, fmt::format("what holds `.{}`", node.text));
    }
    if (!is_element) {
      term.number = static_cast<int64_t>(member_named(term, whole, node.text, true));
      require(term, program_.member_types(whole, term.index())[0]);
      return true;
    }
    term.number = integer_value(node);
    if (!types_[whole].is(Kind::Tuple) || term.index() >= types_[whole].parts.size()) {
      reject(node.place, fmt::format("{} has no element {}", scope_.describe(whole), node.text));
    }
    require(term, types_[whole].parts[term.index()]);
    return true;
  });
}

size_t BodyReader::member_named(const Term& at, TypeId type, const std::string& member, bool of_record) {
  if (types_[type].is(Kind::Declared) && program_.declaration(type).is_record == of_record) {
    const std::vector<Member>& members = program_.declaration(type).members;
    for (size_t index = 0; index < members.size(); ++index) {
      if (members[index].name == member) return index;
    }
  }
  refuse(at.place, fmt::format("in Codex, {} has no {} `{}`", scope_.describe(type),
                               of_record ? "field" : "constructor", member));
}

void BodyReader::choose_declaration(const Term& term, const std::vector<size_t>& candidates,
                                    const std::string& what) {
  if (candidates.empty()) refuse(term.place, what + " is of no type that this program declares");
  if (candidates.size() > 1) {
    const Declaration& first = program_.declarations[candidates[0]];
    const Declaration& second = program_.declarations[candidates[1]];
    refuse(term.place, fmt::format("{} could be a `{}.{}` or a `{}.{}`; annotate it", what, first.module,
                                   first.name, second.module, second.name));
  }
  require(term, scope_.fresh_instance(candidates[0]));
}

}  // namespace codex::roc::read
