#include "roc/read/names.h"

#include <utf8/unchecked.h>

#include <charconv>
#include <iterator>

#include "base/cce.h"
#include "base/format.h"
#include "roc/read/stages.h"
#include "syntax/lines.h"

namespace codex::roc::read {
namespace {

using Taken = std::set<std::string>;

/// `for` and `such` are keywords in some places only.
bool is_reserved(std::string_view name) {
  return syntax::is_keyword(name) || name == "for" || name == "such";
}

/// `_u00e9` is how the emitter writes `é`, and `u00e9` at the start of a name.
std::string with_letters(std::string_view name) {
  constexpr size_t kDigits = 4;
  std::string spelled;
  while (!name.empty()) {
    const std::string_view mark = spelled.empty() && name[0] == 'u' ? "u" : "_u";
    const size_t size = mark.size() + kDigits;
    uint32_t point = 0;
    const bool is_escape =
        name.starts_with(mark) && name.size() >= size &&
        std::from_chars(name.data() + mark.size(), name.data() + size, point, 16).ptr == name.data() + size &&
        point > 0x7F && cce::is_letter(cce::code_of(point));
    utf8::unchecked::append(is_escape ? point : static_cast<uint32_t>(name[0]), std::back_inserter(spelled));
    name.remove_prefix(is_escape ? size : 1);
  }
  return spelled;
}

std::string capital_name(std::string_view roc_name) {
  std::string name = with_letters(roc_name.substr(0, roc_name.find_last_not_of('_') + 1));
  if (name[0] >= 'a' && name[0] <= 'z') name[0] += 'A' - 'a';
  return name;
}

std::string claim(Taken& taken, const std::string& wanted, std::string_view separator = "-") {
  std::string name = wanted;
  for (int count = 2; !taken.insert(name).second; ++count)
    name = fmt::format("{}{}{}", wanted, separator, count);
  return name;
}

/// No local hides another, or anything else that its definition mentions.
class LocalNamer {
 public:
  LocalNamer(const Program& program, Definition& definition) : definition_(definition) {
    walk(*definition.body, [&](const Term& term) {
      if (term.is(Form::Global)) taken_.insert(program.definitions[term.index()].name);
      if (term.is(Form::Builtin)) taken_.insert(term.text);
    });
    for (size_t index = 0; index < definition.arity; ++index) name(index);
    visit(*definition.body);
  }

 private:
  void name(size_t local) {
    Local& named = definition_.locals[local];
    named.name = claim(taken_, named.is_temporary() ? "value" : codex_name(named.name));
    in_scope_.push_back(named.name);
  }

  void bind(const Term& pattern) {
    walk(pattern, [&](const Term& part) {
      if (part.is(Form::Local)) name(part.index());
    });
  }

  /// Only a branch or a lambda frees its names, since the emitter may move the `let`s of any operand
  /// outwards.
  void release(size_t kept) {
    for (; in_scope_.size() > kept; in_scope_.pop_back()) taken_.erase(in_scope_.back());
  }

  void visit(Term& term) {
    if (term.is(Form::Let)) {
      // Only `act` has a statement that binds nothing.
      if (term.parts[0].is(Form::Wildcard) && !term.has_effect)
        term.parts[0] = definition_.new_local("unused", term.parts[1].type, term.place);
      bind(term.parts[0]);
      return visit(term.parts[1]);
    }
    const size_t outer = in_scope_.size();
    const size_t binders = term.is(Form::Arm) ? 1 : term.is(Form::Lambda) ? term.parts.size() - 1 : 0;
    for (size_t index = 0; index < term.parts.size(); ++index) {
      const size_t before = in_scope_.size();
      index < binders ? bind(term.parts[index]) : visit(term.parts[index]);
      if (term.is(Form::If) && index > 0) release(before);
    }
    if (binders > 0) release(outer);
  }

  Definition& definition_;
  /// The printer writes these of its own accord.
  Taken taken_ = {"fail", "list-at", "code-to-char", "to-real-approx"};
  std::vector<std::string> in_scope_;
};

void name_types(Program& program) {
  Taken types = {"Integer",    "Real",   "Text",       "Char",     "Boolean", "Nothing", "List",
                 "LinkedList", "Vector", "VectorMask", "SizedVec", "Proof",   "Task"};
  Taken constructors = {"True", "False", "Nothing"};
  for (Declaration& declared : program.declarations) {
    if (declared.is_gone) continue;
    declared.name = claim(types, capital_name(declared.name), "");
    declared.module = capital_name(declared.module);
    Taken fields;
    for (Member& member : declared.members) {
      member.name = declared.is_record ? claim(fields, codex_name(member.name))
                                       : claim(constructors, capital_name(member.name), "");
    }
  }
}

}  // namespace

std::string codex_name(std::string_view roc_name) {
  std::string name;
  for (const char unit : with_letters(roc_name)) {
    const bool is_joint = unit == '_' || unit == '!' || unit == '$';
    if (!is_joint || (!name.empty() && name.back() != '-')) name += is_joint ? '-' : unit;
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "unused";
  if (static_cast<unsigned char>(name[0]) < 'a') name.insert(0, "v");
  return is_reserved(name) ? name + "-value" : name;
}

void choose_names(Program& program) {
  name_types(program);
  program.root = capital_name(program.root);
  Taken values;
  if (program.entry) values.insert("opening");
  program.for_each_body([&](const Definition&, const Term& body) {
    walk(body, [&](const Term& term) {
      if (term.is(Form::Builtin)) values.insert(term.text);
      if (term.is(Form::Crash)) values.insert({"fail", "list-at"});
      if (term.is(Form::Char) && !has_char_literal(term)) values.insert("code-to-char");
      if (term.is(Form::Real) && !program.types[term.type].is("Real")) values.insert("to-real-approx");
    });
  });
  for (size_t index = 0; index < program.definitions.size(); ++index) {
    Definition& definition = program.definitions[index];
    if (!definition.body && !definition.is_operation && !program.is_excerpt) continue;
    const std::string name = codex_name(definition.name);
    definition.name = index == program.entry
                          ? "opening"
                          : claim(values, name == "opening" && program.entry ? "opening-result" : name);
    definition.module = capital_name(definition.module);
  }
  std::map<std::string, Labels> grounds;
  for (auto& [module, labels] : program.grounds) grounds[capital_name(module)].merge(labels);
  program.grounds = std::move(grounds);
  program.for_each_body([&](Definition& definition, const Term&) { LocalNamer(program, definition); });
}

}  // namespace codex::roc::read
