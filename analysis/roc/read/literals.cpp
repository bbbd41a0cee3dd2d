#include "roc/read/literals.h"

#include <array>
#include <charconv>

#include "base/cce.h"

namespace codex::roc::read {
namespace {

template <class Real>
std::string digits_of(Real value) {
  std::array<char, 400> buffer{};
  const std::string digits(
      buffer.data(),
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, std::chars_format::fixed).ptr);
  return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

template <class Real>
std::string digits_written(const Node& number) {
  Real value = 0;
  const char* end = number.text.data() + number.text.size();
  const auto read = std::from_chars(number.text.data(), end, value);
  if (read.ec != std::errc{} || read.ptr != end)
    refuse(number.place, "this number is no Real that Codex can write");
  return digits_of(value);
}

}  // namespace

int64_t integer_value(const Node& number) {
  std::string_view digits = number.text;
  const bool is_negative = digits.starts_with('-');
  if (is_negative) digits.remove_prefix(1);
  const int base = digits.starts_with("0x")   ? 16
                   : digits.starts_with("0o") ? 8
                   : digits.starts_with("0b") ? 2
                                              : 10;
  if (base != 10) digits.remove_prefix(2);
  uint64_t size = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  if (read.ec != std::errc{} || read.ptr != digits.data() + digits.size() ||
      (is_negative && size > uint64_t{1} << 63)) {
    reject(number.place, "this number is not a 64-bit integer");
  }
  return static_cast<int64_t>(is_negative ? 0 - size : size);
}

std::string codex_text(const Node& string) {
  if (string.text.find('\0') != std::string::npos)
    refuse(string.place, "a Codex literal cannot hold the character NUL");
  return cce::decode(cce::encode(string.text));
}

std::string real_digits(double value) { return digits_of(value); }
std::string real_digits(float value) { return digits_of(value); }

std::string real_digits(const Node& number, bool is_narrow) {
  return is_narrow ? digits_written<float>(number) : digits_written<double>(number);
}

}  // namespace codex::roc::read
