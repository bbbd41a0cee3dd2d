#include <algorithm>
#include <cctype>

#include "builtins/builtins.h"
#include "roc/read/idiom_patterns.h"

namespace codex::roc::read {
namespace {

/// Reads a type as the table of builtins writes it.
class SignatureReader {
 public:
  SignatureReader(std::string_view text, Program& program) : rest_(text), program_(program) {}

  std::vector<TypeId> signature() {
    std::vector<TypeId> parts;
    do {
      if (accept("[")) rest_.remove_prefix(rest_.find(']') + 1);
      parts.push_back(type());
    } while (accept(",") || accept("->"));
    return parts;
  }

 private:
  bool accept(std::string_view symbol) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  std::string word() {
    accept("");
    std::string letters;
    for (; !rest_.empty() && std::isalnum(static_cast<unsigned char>(rest_[0])) != 0; rest_.remove_prefix(1))
      letters += rest_[0];
    return letters;
  }

  TypeId type() {
    Types& types = program_.types;
    if (accept("(")) {
      std::vector<TypeId> parts = signature();
      accept(")");
      return parts.size() == 1 ? parts[0] : types.function(std::move(parts));
    }
    std::string name = word();
    if (name[0] >= 'a') return variables_.try_emplace(name, types.unknown()).first->second;
    if (name == "Real" && accept("approximate") && !program_.is_kernel()) name += " approximate";
    if (name == "Integer") return types.integer();
    if (name == "List" || name == "LinkedList") return types.primitive("List", {type()});
    if (name == "Vector" || name == "VectorMask") {
      const std::string length = word();
      const TypeId lane = type();

      return types.primitive("Vector " + length, {name == "Vector" ? lane : types.primitive("Boolean")});
    }
    if (name != "Maybe") return types.primitive(name);
    const TypeId held = type();
    const auto& declared = program_.declarations;
    const auto maybe = std::find_if(declared.begin(), declared.end(), [](const Declaration& one) {
      return one.name == "Maybe" && one.parameters.size() == 1;
    });
    if (maybe == declared.end()) return types.unknown();
    return types.add({Type::Kind::Declared, {}, {held}, static_cast<uint32_t>(maybe - declared.begin())});
  }

  std::string_view rest_;
  Program& program_;
  Substitution variables_;
};

std::string_view operand_text(On on) {
  switch (on) {
    case On::Integer:
    case On::ShiftedInteger:
    case On::WrappingInteger: return "Integer";
    case On::Real:
    case On::TrappingReal:
    case On::SaturatingReal: return "Real";
    case On::Approximate:
    case On::TrappingApproximate:
    case On::SaturatingApproximate: return "Real approximate";
    case On::Text: return "Text";
    case On::Char: return "Char";
    case On::Boolean: return "Boolean";
    case On::List: return "List a";
    default: return "a";
  }
}

std::string_view operator_text(std::string_view name) {
  if (name == "not") return "Boolean -> Boolean";
  if (name == "and" || name == "or" || name == "xor") return "Boolean, Boolean -> Boolean";
  if (name == "::") return "a, List a -> List a";
  return name.find_first_of("=<>~") != std::string_view::npos ? "a, a -> Boolean" : "a, a -> a";
}

}  // namespace

std::vector<TypeId> idiom_signature(const Idiom& row, Program& program) {
  const builtins::Builtin* builtin = builtins::find(Name::of(row.codex));
  const std::string_view text = builtin != nullptr        ? builtin->type
                                : row.codex == kAtRunTime ? "a -> a"
                                                          : operator_text(row.codex);
  std::vector<TypeId> parts = SignatureReader(text, program).signature();
  if (row.on != On::Any)
    program.types.unify(parts[0], SignatureReader(operand_text(row.on), program).signature()[0]);
  return parts;
}

Labels builtin_effects(const std::string& name) {
  const threading::Door* door = threading::find_door(Name::of(name));
  if (door != nullptr && door->state == threading::State::Device) return {"Device"};
  const builtins::Builtin* builtin = builtins::find(Name::of(name));
  const size_t open = builtin != nullptr ? builtin->type.rfind('[') : std::string_view::npos;
  Labels labels;
  for (size_t at = open; at != std::string_view::npos && builtin->type[at] != ']';) {
    const size_t start = builtin->type.find_first_not_of("[, ", at);
    at = builtin->type.find_first_of(",]", start);
    labels.emplace(builtin->type.substr(start, at - start));
  }
  return labels;
}

}  // namespace codex::roc::read
