#include <string>
#include <string_view>

#include "base/format.h"
#include "check/type.h"

namespace codex::check {
namespace {

/// Longer types are cut short: nobody reads them, and shared parts make them exponentially long.
constexpr size_t kLongestText = 2000;

/// Where a type stands, from the place that needs the fewest parentheses to the one that needs most.
enum class Place : uint8_t { Alone, Parameter, Argument };

std::string_view spelling(Mode mode) {
  switch (mode) {
    case Mode::Plain: return "";
    case Mode::Wrapping: return " wrapping";
    case Mode::Clamping: return " clamping";
    case Mode::Trapping: return " trapping";
    case Mode::Saturating: return " saturating";
  }
  return "";
}

bool is_tuple(Type type) {
  return type.is(TypeKind::Named) && type->arguments.size() > 1 &&
         type->name == tuple_name(type->arguments.size());
}

bool needs_parentheses(Type type, Place place) {
  switch (type->kind) {
    case TypeKind::Function:
    case TypeKind::Effectful:
    case TypeKind::Equality: return place != Place::Alone;
    case TypeKind::Integer: return place == Place::Argument && type != Type::integer();
    case TypeKind::Real: return place == Place::Argument && type != Type::real();
    case TypeKind::Unit: return false;
    default: return place == Place::Argument && !type->arguments.empty() && !is_tuple(type);
  }
}

class Writer {
 public:
  std::string text;

  void write(Type type, Place place) {
    if (text.size() > kLongestText) {
      if (!text.ends_with("...")) text += "...";
      return;
    }
    const bool is_wrapped = needs_parentheses(type, place);
    if (is_wrapped) text += '(';
    write_bare(type);
    if (is_wrapped) text += ')';
  }

 private:
  void write_bare(Type type) {
    switch (type->kind) {
      case TypeKind::Error: text += '?'; break;
      case TypeKind::Integer: write_integer(*type); break;
      case TypeKind::Real:
        text += fmt::format("Real{}{}", type->approximate ? " approximate" : "", spelling(type->mode));
        break;
      case TypeKind::Text: text += "Text"; break;
      case TypeKind::Boolean: text += "Boolean"; break;
      case TypeKind::Char: text += "Char"; break;
      case TypeKind::Nothing: text += "Nothing"; break;
      case TypeKind::Proof: text += "Proof"; break;
      case TypeKind::List: write_applied("List", type); break;
      case TypeKind::LinkedList: write_applied("LinkedList", type); break;
      case TypeKind::Vector: write_applied("Vector " + lanes(type), type); break;
      case TypeKind::Mask: write_applied("VectorMask " + lanes(type), type); break;
      case TypeKind::SizedVec: write_applied("SizedVec " + lanes(type), type); break;
      case TypeKind::Function: write_function(type); break;
      case TypeKind::Effectful: write_result(type->row, type->arguments[0]); break;
      case TypeKind::Named: write_named(type); break;
      case TypeKind::Unit: text += type->name.text(); break;
      case TypeKind::Variable: write_applied(type->name.text(), type); break;
      case TypeKind::Linear:
        text += "linear ";
        write(type->arguments[0], Place::Parameter);
        break;
      case TypeKind::Equality:
        write(type->arguments[0], Place::Parameter);
        text += " === ";
        write(type->arguments[1], Place::Parameter);
        break;
    }
  }

  static std::string lanes(Type type) { return type->low < 0 ? "n" : std::to_string(type->low); }

  void write_integer(const TypeData& type) {
    text += "Integer";
    const TypeData& whole = *Type::integer();
    if (type.low != whole.low || type.high != whole.high)
      text += fmt::format(" between {} and {}", type.low, type.high);
    text += spelling(type.mode);
  }

  void write_applied(std::string_view head, Type type) {
    text += head;
    for (const Type argument : type->arguments) {
      text += ' ';
      write(argument, Place::Argument);
    }
  }

  void write_named(Type type) {
    if (!is_tuple(type)) return write_applied(type->name.text(), type);
    std::string_view separator = "(";
    for (const Type element : type->arguments) {
      text += separator;
      write(element, Place::Parameter);
      separator = ", ";
    }
    text += ')';
  }

  void write_function(Type type) {
    write(type->arguments[0], Place::Parameter);
    while (type->row.empty() && type->arguments[1].is(TypeKind::Function)) {
      type = type->arguments[1];
      text += ", ";
      write(type->arguments[0], Place::Parameter);
    }
    text += " -> ";
    write_result(type->row, type->arguments[1]);
  }

  void write_result(const Row& row, Type result) {
    if (!row.empty()) text += to_text(row) + ' ';
    write(result, Place::Parameter);
  }
};

}  // namespace

Name tuple_name(size_t size) { return Name::of(fmt::format("Tup{}", size)); }

std::string to_text(Type type) {
  Writer writer;
  writer.write(type, Place::Alone);
  return std::move(writer.text);
}

std::string to_text(const Label& label) {
  return label.scope ? fmt::format("{} \"{}\"", label.name, label.scope) : label.name.text();
}

std::string to_text(const Row& row) {
  std::string text;
  for (const Label& label : row.labels) text += (text.empty() ? "" : ", ") + to_text(label);
  if (row.tail) text += (text.empty() ? "" : ", ") + row.tail.text();
  return '[' + text + ']';
}

}  // namespace codex::check
