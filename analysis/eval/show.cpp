#include "eval/show.h"

#include <cmath>
#include <vector>

#include "base/cce.h"
#include "eval/stop.h"

namespace codex::eval {
namespace {

constexpr int kDigits = 15;
constexpr double kExponentFormFrom = 0x1p63;

std::string without_last_zeros(std::string decimal) {
  while (decimal.ends_with('0') && !decimal.ends_with(".0")) decimal.pop_back();
  return decimal;
}

std::string show_size(double size) {
  if (std::isinf(size)) return "inf";
  if (size >= kExponentFormFrom) {
    const std::string rounded = fmt::format("{:.{}e}", size, kDigits - 1);
    const size_t exponent = rounded.find('e');
    return without_last_zeros(rounded.substr(0, exponent)) + rounded.substr(exponent);
  }
  double whole = 0;
  double fraction = std::modf(size, &whole);
  std::string decimal = fmt::format("{}.", static_cast<int64_t>(whole));
  for (int i = 0; i < kDigits; ++i) {
    fraction = std::modf(fraction * 10, &whole);
    decimal += static_cast<char>('0' + static_cast<int>(whole));
  }
  return without_last_zeros(decimal);
}

/// Without a constructor's fields.
std::string show_head(Value value) {
  switch (value.tag) {
    case Tag::Text: return std::string(value.units());
    case Tag::Integer:
    case Tag::Char:
    case Tag::Nothing: return cce::encode(std::to_string(value.number));
    case Tag::Boolean: return cce::encode(value.number != 0 ? "True" : "False");
    case Tag::Real:
    case Tag::Single: return cce::encode(show_real(value.real));
    case Tag::Variant: return cce::encode(value.tuple().constructor_name.text());
    default:
      refuse("`show` of a list, record, vector or function gives an address, and values have none here");
  }
}

}  // namespace

std::string show_real(double real) {
  if (std::isnan(real)) return "nan";
  return (std::signbit(real) ? "-" : "") + show_size(std::fabs(real));
}

std::string show(Value value) {
  std::string units = show_head(value);
  std::vector<Value> waiting;
  while (true) {
    if (value.tag == Tag::Variant) {
      waiting.insert(waiting.end(), value.tuple().values.rbegin(), value.tuple().values.rend());
    }
    if (waiting.empty()) return units;
    value = waiting.back();
    waiting.pop_back();
    units += static_cast<char>(cce::kSpace) + show_head(value);
  }
}

}  // namespace codex::eval
