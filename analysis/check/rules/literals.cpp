// Literals that Cobblestone cannot hold.
#include <cctype>

#include "check/rules/inspection.h"

namespace codex::check::rules {
namespace {

constexpr std::string_view kLargest = "9223372036854775807";
constexpr std::string_view kSmallestMagnitude = "9223372036854775808";
constexpr size_t kHexDigits = 16;
constexpr uint32_t kMaxListElements = 65504;

std::string significant_digits(std::string_view literal) {
  std::string digits;
  for (const char c : literal) {
    if (std::isxdigit(static_cast<unsigned char>(c)) != 0 && (c != '0' || !digits.empty())) digits += c;
  }
  return digits;
}

bool exceeds(std::string_view digits, std::string_view limit) {
  return digits.size() != limit.size() ? digits.size() > limit.size() : digits > limit;
}

bool is_negated(const Inspection& inspection, Node literal) {
  Node outer = inspection.parent(literal);
  while (outer.is(Kind::Paren)) outer = inspection.parent(outer);
  return literal.source().starts_with('-') || outer.is(Kind::Negate);
}

void check_number(Inspection& inspection, Node literal) {
  const std::string_view written = literal.source();
  if (written.size() <= kHexDigits) return;
  const std::string digits = significant_digits(written);
  if (literal.is(Kind::Real)) {
    if (!exceeds(digits, kLargest)) return;
    inspection.report(Code::RealLiteralOverflow, literal,
                      fmt::format("`{}` has {} significant digits, which Cobblestone reads into one 64-bit "
                                  "integer; at most 18 always fit",
                                  written, digits.size()));
  } else if (written.find('#') != std::string_view::npos) {
    if (digits.size() <= kHexDigits) return;
    inspection.report(Code::IntLiteralOverflow, literal,
                      fmt::format("`{}` has {} hex digits, and an Integer holds 16", written, digits.size()));
  } else if (exceeds(digits, is_negated(inspection, literal) ? kSmallestMagnitude : kLargest)) {
    inspection.report(Code::IntLiteralOverflow, literal,
                      fmt::format("`{}` does not fit in an Integer, which ends at {}", written, kLargest));
  }
}

}  // namespace

void check_literals(Inspection& inspection) {
  for (const Node node : inspection.nodes()) {
    if (node.is(Kind::Integer) || node.is(Kind::Real)) {
      check_number(inspection, node);
    } else if (node.is(Kind::List) && node.size() > kMaxListElements) {
      inspection.report(
          Code::ListLiteralTooLarge, Span{node.span().begin, node.span().begin + 1},
          fmt::format("This list has {} elements, and a literal may have {}", node.size(), kMaxListElements));
    }
  }
}

}  // namespace codex::check::rules
