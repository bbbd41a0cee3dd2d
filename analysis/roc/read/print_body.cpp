#include <algorithm>

#include "base/cce.h"
#include "base/format.h"
#include "roc/read/idiom_patterns.h"
#include "roc/read/print.h"

namespace codex::roc::read {
namespace {

/// How tightly a Codex expression binds, loosest first.
enum Level : uint8_t { Open, Or, Xor, And, Not, Comparison, Cons, Sum, Product, Power, Application, Atom };

Level level_of_operator(std::string_view name) {
  if (name == "or") return Or;
  if (name == "xor") return Xor;
  if (name == "and" || name == "&") return And;
  if (name == "not") return Not;
  if (name == "::") return Cons;
  if (name == "+" || name == "-") return Sum;
  if (name == "*" || name == "/") return Product;
  return name == "^" ? Power : Comparison;
}

std::string literal_between(std::string_view text, char quote) {
  std::string literal(1, quote);
  for (const char unit : text) {
    if (unit == quote || unit == '\\' || unit == '\n') literal += '\\';
    literal += unit == '\n' ? 'n' : unit;
  }
  return literal + quote;
}

std::string new_line(size_t indent) { return '\n' + std::string(indent, ' '); }

bool is_act(const Term& term) {
  return term.is(Form::Block) && std::any_of(term.parts.begin(), term.parts.end() - 1,
                                             [](const Term& let) { return let.has_effect; });
}

class BodyPrinter {
 public:
  BodyPrinter(const Program& program, const Definition& definition)
      : program_(program), definition_(definition) {}

  /// After a `=`, `->`, `then` or the like, on a line that is indented by `indent`.
  std::string hanging(const Term& term, size_t indent) {
    return starts_line(term) ? new_line(indent + 2) + print(term, indent + 2) : ' ' + print(term, indent);
  }

 private:
  bool starts_line(const Term& term) const {
    return (term.is(Form::If) || (term.is(Form::Block) && !is_act(term))) && !is_short(term);
  }

  /// Roughly, whether it fits on the rest of a line.
  bool is_short(const Term& term) const {
    int room = 72;
    return fits(term, room);
  }

  bool fits(const Term& term, int& room) const {
    if (term.is(Form::Match) || term.is(Form::Block)) return false;
    size_t width = term.is(Form::If) ? 12 : term.is(Form::Entry) ? 8 : term.text.size();
    if (term.is(Form::Local)) width = definition_.locals[term.index()].name.size();
    if (term.is(Form::Global)) width = program_.definitions[term.index()].name.size();
    if (term.is(Form::Tag)) width = member_name(term.type, term).size();
    room -= static_cast<int>(width) + 2;
    return room >= 0 && std::all_of(term.parts.begin(), term.parts.end(),
                                    [&](const Term& part) { return fits(part, room); });
  }

  const std::string& member_name(TypeId type, const Term& term) const {
    return program_.declaration(type).members[term.index()].name;
  }

  std::string print(const Term& term, size_t indent, Level wanted = Open) {
    if (level_of(term) >= wanted) return bare(term, indent);
    ++parentheses_;
    const std::string text = '(' + bare(term, indent) + ')';
    --parentheses_;
    return text;
  }

  Level level_of(const Term& term) const {
    switch (term.form) {
      case Form::Integer: return term.number < 0 ? Open : Atom;
      case Form::Real:
        return !program_.types[term.type].is("Real") ? Application : term.text[0] == '-' ? Open : Atom;
      case Form::Char: return has_char_literal(term) ? Atom : Application;
      case Form::Builtin:
        if (is_operator(term.text)) return level_of_operator(term.text);
        return term.is("negate") ? Open : term.parts.empty() ? Atom : Application;
      case Form::Call: return is_for(term) ? Open : term.parts.size() == 1 ? Atom : Application;
      case Form::Tag: return term.parts.empty() ? Atom : Application;
      case Form::Crash:
      case Form::Record:
      case Form::Update: return Application;
      case Form::If:
      case Form::Match:
      case Form::Block:
      case Form::Lambda: return Open;
      default: return Atom;
    }
  }

  std::string bare(const Term& term, size_t indent) {
    switch (term.form) {
      case Form::Integer: return std::to_string(term.number);
      case Form::Real:
        if (program_.types[term.type].is("Real")) return term.text;
        return "to-real-approx " + (term.text[0] == '-' ? '(' + term.text + ')' : term.text);
      case Form::Text: return literal_between(term.text, '"');
      case Form::Char:
        if (has_char_literal(term))
          return literal_between(cce::decode(std::string(1, static_cast<char>(term.number))), '\'');
        return "code-to-char " + print({.form = Form::Integer, .number = term.number}, indent, Atom);
      case Form::Boolean: return term.number != 0 ? "True" : "False";
      case Form::Local: return definition_.locals[term.index()].name;
      case Form::Global:
        return program_.definitions[term.index()].name;
        // A kernel has no Roc for `fail`.
      case Form::Crash:
        return program_.is_kernel() ? "list-at [] 0" : "fail " + literal_between(term.text, '"');
      case Form::Builtin: return builtin(term, indent);
      case Form::Tag: return member_name(term.type, term) + arguments(term, 0, indent);
      case Form::Call:
        if (is_for(term)) return comprehension(term, indent);
        return print(term.parts[0], indent, Atom) + arguments(term, 1, indent);
      case Form::Field:
        return print(term.parts[0], indent, Atom) + '.' + member_name(term.parts[0].type, term);
      case Form::If: return conditional(term, indent);
      case Form::Match: return match(term, indent);
      case Form::Block: return is_act(term) ? act(term, 0, indent) : lets(term, 0, indent);
      case Form::Lambda: return lambda(term, indent);
      case Form::Tuple: return tuple(term, indent);
      case Form::List: return list(term, indent);
      case Form::Record:
      case Form::Update: return record(term, indent);
      default: return {};
    }
  }

  std::string arguments(const Term& term, size_t first, size_t indent) {
    std::string text;
    for (size_t index = first; index < term.parts.size(); ++index)
      text += ' ' + print(term.parts[index], indent, Atom);
    return text;
  }

  std::string builtin(const Term& term, size_t indent) {
    if (term.is("negate")) return '-' + print(term.parts[0], indent, Atom);
    if (!is_operator(term.text) || term.is("not")) return term.text + arguments(term, 0, indent);
    const Level level = level_of(term);
    const auto tighter = static_cast<Level>(level + 1);
    const bool groups_right = level == Cons || level == Power;
    const std::string left =
        print(term.parts[0], indent, groups_right || level == Comparison ? tighter : level);
    return fmt::format("{} {} {}", left, term.text,
                       print(term.parts[1], indent, groups_right ? level : tighter));
  }

  std::string conditional(const Term& term, size_t indent) {
    std::string text = "if " + print(term.parts[0], indent, Or) + " then";
    text += hanging(term.parts[1], indent) + (is_short(term) ? " " : new_line(indent)) + "else";
    return text +
           (term.parts[2].is(Form::If) ? ' ' + print(term.parts[2], indent) : hanging(term.parts[2], indent));
  }

  std::string match(const Term& term, size_t indent) {
    std::string text = "when " + print(term.parts[0], indent + 2, Or);
    for (size_t index = 1; index < term.parts.size(); ++index) {
      const Term& arm = term.parts[index];
      text += new_line(indent + 2) + "is " +
              (arm.parts[0].is(Form::Wildcard) ? "otherwise" : pattern(arm.parts[0]));
      if (arm.parts.size() == 3) text += " when " + print(arm.parts[2], indent + 4, Or);
      text += " ->" + hanging(arm.parts[1], indent + 2);
    }
    return text;
  }

  std::string pattern(const Term& term) {
    std::vector<std::string> parts;
    for (const Term& part : term.parts) parts.push_back(pattern(part));
    switch (term.form) {
      case Form::Wildcard: return "_";
      case Form::Real: return term.text;
      case Form::Either: return joined(parts, " | ");
      case Form::Tuple: return tuple_of(std::move(parts));
      case Form::Cons: return fmt::format("Cons ({}) ({})", parts[0], parts[1]);
      case Form::Tag:
        return member_name(term.type, term) + (parts.empty() ? "" : " (" + joined(parts, ") (") + ')');
      case Form::List: break;
      default: return bare(term, 0);
    }
    if (program_.types[term.type].is_vector()) return "Vector [" + joined(parts, ", ") + ']';
    std::string text;
    for (const std::string& head : parts) text += "Cons (" + head + ") (";
    return text + "Nil" + std::string(parts.size(), ')');
  }

  /// `let … in`, for each of the statements from `index` on that has no effect.
  std::string bindings(const Term& block, size_t& index, size_t indent) {
    std::string text;
    for (; index + 1 < block.parts.size() && !block.parts[index].has_effect; ++index) {
      const Term& let = block.parts[index];
      text += "let " + pattern(let.parts[0]) + " = " +
              print(let.parts[1], indent + (let.parts[1].is(Form::Match) ? 0 : 2)) + new_line(indent) + "in ";
    }
    return text;
  }

  std::string lets(const Term& block, size_t first, size_t indent) {
    const std::string text = bindings(block, first, indent);
    return text +
           (first + 1 < block.parts.size() ? act(block, first, indent) : print(block.parts.back(), indent));
  }

  std::string act(const Term& block, size_t first, size_t outer) {
    const size_t indent = outer + 2;
    std::string text = "act";
    for (size_t index = first; index < block.parts.size(); ++index) {
      text += new_line(indent);
      // What a `let` binds by name reaches the rest of its `act`, but only an expression can follow its `in`.
      size_t next = index;
      bool reaches = parentheses_ == 0;
      for (; next + 1 < block.parts.size() && !block.parts[next].has_effect; ++next)
        reaches = reaches && block.parts[next].parts[0].is(Form::Local);
      const bool is_last = next + 1 == block.parts.size();
      const Term& statement = block.parts[next];
      if (next > index && (is_last || !reaches || statement.parts[0].is(Form::Local))) {
        text += lets(block, index, indent);
        break;
      }
      text += bindings(block, index, indent);
      if (is_last) {
        text += print(statement, indent, starts_with_minus(statement) ? Atom : Open);
        break;
      }
      if (statement.parts[0].is(Form::Local)) text += pattern(statement.parts[0]) + " <- ";
      const Term& value = statement.parts[1];
      // Inside parentheses a line break does not end an application, so something else must.
      text += parentheses_ > 0 ? "act " + print(value, indent) + " end"
                               : print(value, indent, starts_with_minus(value) ? Atom : Open);
    }
    return text + new_line(outer) + "end";
  }

  /// At the start of a line, it would continue the line above.
  bool starts_with_minus(const Term& term) const {
    return level_of(term) == Open && (term.is_atom() || term.is("negate"));
  }

  std::string lambda(const Term& term, size_t indent) {
    std::string text = "\\";
    for (size_t index = 0; index + 1 < term.parts.size(); ++index) text += pattern(term.parts[index]) + ' ';
    return text + "->" + hanging(term.parts.back(), indent);
  }

  /// `for` stands for a call of ListUtils' `map-list`. Its body must start on its line.
  bool is_for(const Term& call) const {
    if (call.parts.size() != 3 || !call.parts[0].is(Form::Global) || !call.parts[1].is(Form::Lambda) ||
        call.has_effect)
      return false;
    const Definition& callee = program_.definitions[call.parts[0].index()];
    if (callee.name != "map-list" || callee.module != "ListUtils" || call.parts[1].parts.size() != 2 ||
        starts_line(call.parts[1].parts[1]))
      return false;
    const Type& result = program_.types[call.type];
    return result.is("List") && program_.types[call.parts[2].type].is("List") &&
           program_.types.fits(result.parts[0], call.parts[1].parts[1].type);
  }

  std::string comprehension(const Term& call, size_t indent) {
    const Term& change = call.parts[1];
    const std::string list = print(call.parts[2], indent, Application);
    return fmt::format("for {} in {} ->{}", pattern(change.parts[0]), list, hanging(change.parts[1], indent));
  }

  std::string tuple(const Term& term, size_t indent) {
    ++parentheses_;
    std::vector<std::string> elements;
    for (const Term& element : term.parts) elements.push_back(print(element, indent));
    --parentheses_;
    return tuple_of(std::move(elements));
  }

  std::string list(const Term& term, size_t indent) {
    if (program_.types[term.type].is_vector())
      refuse(term.place, "a vector that is written lane by lane has no Codex form");
    std::vector<std::string> elements;
    for (const Term& element : term.parts) elements.push_back(print(element, indent + 2));
    if (is_short(term) ||
        std::all_of(term.parts.begin(), term.parts.end(), [](const Term& part) { return part.is_atom(); }))
      return '[' + joined(elements, ", ") + ']';
    return '[' + new_line(indent + 2) + joined(elements, ',' + new_line(indent + 2)) + new_line(indent) + ']';
  }

  std::string record(const Term& term, size_t indent) {
    const std::string head = term.is(Form::Update) ? print(term.parts[0], indent, Atom) + " revised"
                                                   : program_.declaration(term.type).name;
    std::vector<std::string> entries;
    for (const Term& entry : term.parts) {
      if (entry.is(Form::Entry))
        entries.push_back(member_name(term.type, entry) + " = " + print(entry.parts[0], indent + 2));
    }
    if (is_short(term)) return head + " { " + joined(entries, ", ") + " }";
    return head + " {" + new_line(indent + 2) + joined(entries, ',' + new_line(indent + 2)) +
           new_line(indent) + '}';
  }

  const Program& program_;
  const Definition& definition_;
  int parentheses_ = 0;
};

}  // namespace

std::string print_body(const Program& program, const Definition& definition) {
  return BodyPrinter(program, definition).hanging(*definition.body, 2);
}

}  // namespace codex::roc::read
