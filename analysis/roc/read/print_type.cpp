#include "base/format.h"
#include "roc/read/names.h"
#include "roc/read/print.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;

class TypePrinter {
 public:
  explicit TypePrinter(const Program& program) : program_(program), types_(program.types) {}

  std::string whole(TypeId id) const {
    const Type& type = types_[id];
    if (type.is(Kind::Function)) {
      const Labels& labels = program_.effects[types_.effect_of(id)];
      return function(type, {labels.begin(), labels.end()});
    }
    if (type.is(Kind::Variable)) return codex_name(type.name);
    std::vector<std::string> parts;
    for (const TypeId part : type.parts)
      parts.push_back(type.is(Kind::Tuple) ? operand(part) : argument(part));
    if (type.is(Kind::Tuple)) return tuple_of(std::move(parts));
    if (type.is_vector() && parts[0] == "Boolean") {
      // Roc does not say what was compared, so this is what Codex's mask builtins of that width take.
      return fmt::format("VectorMask {} {}", type.name.back(),
                         type.name.back() == '2' ? "Real" : "(Real approximate)");
    }
    parts.insert(parts.begin(), type.is(Kind::Declared) ? program_.declaration(id).name
                                : type.is_linked        ? "LinkedList"
                                                        : type.name);
    return joined(parts, " ");
  }

  std::string function(const Type& type, const std::vector<std::string>& labels) const {
    std::vector<std::string> parameters;
    for (size_t index = 0; index + 1 < type.parts.size(); ++index)
      parameters.push_back(operand(type.parts[index]));
    const std::string row = labels.empty() ? "" : '[' + joined(labels, ", ") + "] ";
    return joined(parameters, ", ") + (parameters.empty() ? "" : " -> ") + row + operand(type.parts.back());
  }

  std::string operand(TypeId id) const {
    return types_[id].is(Kind::Function) ? '(' + whole(id) + ')' : whole(id);
  }

  std::string argument(TypeId id) const {
    const std::string text = whole(id);
    return text.find(' ') == std::string::npos || types_[id].is(Kind::Tuple) ? text : '(' + text + ')';
  }

 private:
  const Program& program_;
  const Types& types_;
};

}  // namespace

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
  std::string all;
  for (const std::string& text : texts) {
    if (&text != texts.data()) all += separator;
    all += text;
  }
  return all;
}

std::string tuple_of(std::vector<std::string> elements) {
  constexpr size_t kLongest = 5;
  if (elements.size() > kLongest) {
    elements[kLongest - 1] = tuple_of({elements.begin() + kLongest - 1, elements.end()});
    elements.resize(kLongest);
  }
  return '(' + joined(elements, ", ") + ')';
}

std::string print_signature(const Program& program, const Definition& definition) {
  if (definition.wraps) return "Integer wrapping, Integer wrapping -> Integer";
  std::vector<std::string> constraints;
  for (const std::string& variable : definition.compared) constraints.push_back("Eq " + codex_name(variable));
  const std::string context = constraints.empty() ? "" : joined(constraints, ", ") + " => ";
  const TypePrinter printer(program);
  const bool is_booted = program.boot_effects && &definition == &program.definitions[*program.entry];
  return context + (is_booted ? printer.function(program.types[definition.type], *program.boot_effects)
                              : printer.whole(definition.type));
}

std::string print_declaration(const Program& program, const Declaration& declared) {
  const TypePrinter printer(program);
  std::string text = "  " + declared.name;
  for (const std::string& parameter : declared.parameters)
    text += fmt::format(" ({})", codex_name(parameter));
  std::vector<std::string> lines;
  for (const Member& member : declared.members) {
    std::string& line = lines.emplace_back((declared.is_record ? "    " : "    | ") + member.name);
    for (const TypeId type : member.types)
      line += declared.is_record ? " : " + printer.operand(type) : " (" + printer.whole(type) + ')';
  }
  if (!declared.is_record) return text + " =\n" + joined(lines, "\n") + '\n';
  return text + (lines.empty() ? " = record {}\n" : " = record {\n" + joined(lines, ",\n") + "\n  }\n");
}

}  // namespace codex::roc::read
