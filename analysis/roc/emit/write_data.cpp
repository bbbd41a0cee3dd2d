#include <algorithm>
#include <bit>

#include "base/cce.h"
#include "base/format.h"
#include "roc/emit/body_writer.h"
#include "roc/emit/refusals.h"
#include "roc/rewrite/shapes.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Kind;

constexpr size_t kFilledLineWidth = 90;

bool is_number(const core::Expr& expr) { return expr.is(Kind::Integer) || expr.is(Kind::Real); }

}  // namespace

void BodyWriter::literal(const Expr& expr, bool typed) {
  const bool kernel = calling_.is_kernel();
  switch (expr.kind) {
    case Kind::Integer:
      page_.write(std::to_string(kernel ? static_cast<int32_t>(expr.number) : expr.number));
      return page_.write(typed ? "" : kernel ? ".I32" : ".I64");
    case Kind::Real: return real(expr, typed);
    case Kind::Text:
      page_.write(string_literal(expr.text));
      return page_.write_runtime(typed ? "" : ".CceText");
    case Kind::Char:
      return page_.write_runtime(
          fmt::format("CceChar.of_code({})", cce::code_of(static_cast<char32_t>(expr.number))));
    case Kind::Boolean:
      return page_.write(fmt::format("{}{}", typed ? "" : "Bool.", expr.number != 0 ? "True" : "False"));
    default: return page_.write("{}");
  }
}

void BodyWriter::real(const Expr& expr, bool typed) {
  const std::string_view type = number_type(expr.type, calling_.is_kernel());
  const auto narrow = static_cast<float>(expr.real());
  std::string digits = type == "F32" ? fmt::format("{}", narrow) : fmt::format("{}", expr.real());
  if (digits.find_first_not_of("-.0123456789") != std::string::npos || digits == "-0") {
    const uint64_t bits =
        type == "F32" ? std::bit_cast<uint32_t>(narrow) : static_cast<uint64_t>(expr.number);
    return page_.write(fmt::format("{}.from_bits({})", type, bits));
  }
  if (digits.find('.') == std::string::npos) digits += ".0";
  page_.write(typed ? digits : fmt::format("{}.{}", digits, type));
}

void BodyWriter::bracketed(std::string_view open, std::string_view close, size_t count, bool one_line,
                           const std::function<void(size_t)>& item) {
  const std::string_view padding = close == "}" && count > 0 ? " " : "";
  if (one_line || count == 0) {
    page_.write(fmt::format("{}{}", open, padding));
    for (size_t at = 0; at < count; ++at) {
      if (at > 0) page_.write(", ");
      item(at);
    }
    return page_.write(fmt::format("{}{}", padding, close));
  }
  page_.open(open);
  for (size_t at = 0; at < count; ++at) {
    if (at > 0) page_.new_line();
    item(at);
    page_.write(",");
  }
  page_.close(close);
}

void BodyWriter::elements(const Expr& list, bool typed) {
  const auto element = [&](size_t at) {
    expression(list.parts[at], typed || (at > 0 && is_atom(list.parts[0])));
  };
  const bool one_line = ruler_.fits(list);
  if (one_line || !std::all_of(list.parts.begin(), list.parts.end(), is_number)) {
    return bracketed("[", "]", list.parts.size(), one_line, element);
  }
  page_.open("[");
  for (size_t at = 0; at < list.parts.size(); ++at) {
    if (page_.column() > kFilledLineWidth) {
      page_.new_line();
    } else if (at > 0) {
      page_.write(" ");
    }
    element(at);
    page_.write(",");
  }
  page_.close("]");
}

void BodyWriter::constructed(const Expr& constructor, Type type, Operands fields, bool typed) {
  type = check::representation(type);
  require_writable(page_, type, constructor.span);
  const check::TypeDeclaration* sum = calling_.declaration(type);
  // Even where only the tag is written, the reader needs its union declared.
  const std::string sum_name = sum != nullptr ? page_.use_type(*sum) : "";
  if (sum != nullptr && calling_.types().is_nominal(*sum)) {
    page_.write(sum_name + '.');
    typed |= type->arguments.empty();
  }
  if (!is_tuple(type)) page_.write(constructor_name(sum, constructor.name));
  if (fields.empty()) return;
  const bool one_line = ruler_.keeps_line(fields);
  bracketed("(", ")", fields.size(), one_line, [&](size_t at) { expression(fields[at], typed); });
}

void BodyWriter::record(const Expr& expr, bool typed) {
  const Type type = check::representation(expr.type);
  require_writable(page_, type, expr.span);
  const check::TypeDeclaration* declared = calling_.declaration(type);
  const std::string record_name = declared != nullptr ? page_.use_type(*declared) : "";
  if (declared != nullptr && calling_.types().is_nominal(*declared)) {
    page_.write(record_name + '.');
    typed |= type->arguments.empty();
  }
  bracketed("{", "}", expr.parts.size(), ruler_.fits(expr), [&](size_t at) {
    page_.write(field_name(declared, expr.parts[at].name) + ": ");
    expression(expr.parts[at].parts[0], typed);
  });
}

void BodyWriter::update(const Expr& expr) {
  std::vector<const Expr*> stores = {&expr};
  const auto can_join = [&](const Expr& inner) {
    return inner.is(Kind::FieldStore) && !calling_.has_effect(inner.parts[1]) &&
           std::none_of(stores.begin(), stores.end(),
                        [&](const Expr* store) { return store->name == inner.name; });
  };
  while (can_join(stores.back()->parts[0])) stores.push_back(stores.back()->parts.data());
  bracketed("{", "}", stores.size() + 1, ruler_.fits(expr), [&](size_t at) {
    if (at == 0) {
      page_.write("..");
      return expression(stores.back()->parts[0], false, Precedence::Atom);
    }
    const Expr& store = *stores[stores.size() - at];
    page_.write(field_name(calling_.declaration(store.parts[0].type), store.name) + ": ");
    expression(store.parts[1], true);
  });
}

}  // namespace codex::roc
