#include <bit>
#include <charconv>
#include <string>
#include <vector>

#include "base/cce.h"
#include "eval/operators.h"
#include "eval/primitives.h"
#include "eval/show.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

Value shown(Vm& vm, Arguments a) { return vm.heap.text(show(a[0])); }

int64_t unit_at(Arguments a) {
  const std::string_view units = a[0].units();
  return static_cast<uint8_t>(units[checked_index(a[1].number, units.size())]);
}

Value to_integer(Vm& /*vm*/, Arguments a) {
  const std::string_view units = a[0].units();
  const bool is_negative = units.starts_with(static_cast<char>(cce::code_of('-')));
  uint64_t size = 0;
  for (size_t i = is_negative ? 1 : 0; i < units.size() && cce::is_digit(units[i]); ++i) {
    size = size * 10 + (static_cast<uint64_t>(units[i]) - cce::kDigitZero);
  }
  return Value::integer(wrapped(is_negative ? 0 - size : size));
}

Value to_double_bits(Vm& /*vm*/, Arguments a) {
  const std::string decimal = cce::decode(a[0].units());
  const char* end = decimal.data() + decimal.size();
  double real = 0;
  const auto parsed = std::from_chars(decimal.data(), end, real, std::chars_format::fixed);
  if (!decimal.empty() && (parsed.ec != std::errc() || parsed.ptr != end)) {
    refuse("`text-to-double-bits` has no meaning for \"{}\"", decimal);
  }
  return Value::integer(std::bit_cast<int64_t>(real));
}

int64_t checked_code(Value letter) {
  if (letter.number < 0) trap("a negative Char has no text: {}", letter.number);
  return letter.number;
}

Value encode_char(Vm& vm, Arguments a) {
  std::string units;
  cce::append_code(units, static_cast<uint32_t>(checked_code(a[0])));
  return vm.heap.text(std::move(units));
}

Value substring(Vm& vm, Arguments a) {
  const std::string_view units = a[0].units();
  const uint64_t start = bits_of(a[1].number);
  const uint64_t count = bits_of(a[2].number);
  if (start > units.size() || count > units.size() - start) {
    trap("`substring` from {} for {} is out of range: the length is {}", a[1].number, a[2].number,
         units.size());
  }
  return vm.heap.text(std::string(units.substr(start, count)));
}

std::vector<std::string_view> pieces_of(std::string_view units, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (size_t at = 0; !separator.empty() && (at = units.find(separator)) != std::string_view::npos;) {
    pieces.push_back(units.substr(0, at));
    units.remove_prefix(at + separator.size());
  }
  pieces.push_back(units);
  return pieces;
}

Value join(Vm& vm, const std::vector<std::string_view>& pieces, std::string_view separator) {
  std::string units;
  for (const std::string_view& piece : pieces) {
    if (&piece != pieces.data()) units += separator;
    units += piece;
    vm.heap.expect(units.size());
  }
  return vm.heap.text(std::move(units));
}

Value split(Vm& vm, Arguments a) {
  std::vector<Value> texts;
  for (const std::string_view piece : pieces_of(a[0].units(), a[1].units())) {
    texts.push_back(vm.heap.text(std::string(piece)));
  }
  return vm.heap.list(std::move(texts));
}

Value concatenate(Vm& vm, Arguments a) {
  std::vector<std::string_view> pieces;
  for (const Value& text : a[0].list().elements()) pieces.push_back(text.units());
  return join(vm, pieces, "");
}

Value contains(Vm& vm, Arguments a) {
  vm.heap.spend(a[0].units().size() / Heap::kBytesPerStep);
  return Value::boolean(a[0].units().find(a[1].units()) != std::string_view::npos);
}

constexpr Primitive kTable[] = {
    {"show", 1, shown},
    {"__dderiv-Show", 1, shown},
    {"integer-to-text", 1, shown},
    {"text-to-integer", 1, to_integer},
    {"text-to-double-bits", 1, to_double_bits},

    {"char-code", 1, [](Vm&, Arguments a) { return Value::integer(a[0].number); }},
    {"code-to-char", 1, [](Vm&, Arguments a) { return Value::scalar(Tag::Char, a[0].number); }},
    {"is-letter", 1, [](Vm&, Arguments a) { return Value::boolean(cce::is_letter(a[0].number)); }},
    {"is-digit", 1, [](Vm&, Arguments a) { return Value::boolean(cce::is_digit(a[0].number)); }},
    {"is-whitespace", 1, [](Vm&, Arguments a) { return Value::boolean(cce::is_whitespace(a[0].number)); }},
    {"char-to-text", 1,
     [](Vm& vm, Arguments a) { return vm.heap.text({static_cast<char>(checked_code(a[0]))}); }},
    {"char-encode", 1, encode_char},

    {"text-length", 1, [](Vm&, Arguments a) { return count_of(a[0].units().size()); }},
    {"char-at", 2, [](Vm&, Arguments a) { return Value::scalar(Tag::Char, unit_at(a)); }},
    {"char-code-at", 2, [](Vm&, Arguments a) { return Value::integer(unit_at(a)); }},
    {"substring", 3, substring},
    {"text-split", 2, split},
    {"text-replace", 3,
     [](Vm& vm, Arguments a) { return join(vm, pieces_of(a[0].units(), a[1].units()), a[2].units()); }},
    {"text-concat-list", 1, concatenate},
    {"text-contains", 2, contains},
    {"text-starts-with", 2,
     [](Vm&, Arguments a) { return Value::boolean(a[0].units().starts_with(a[1].units())); }},
    {"text-compare", 2, [](Vm& vm, Arguments a) { return Value::integer(compare(vm.heap, a[0], a[1])); }},
    {"raw-bytes-to-text", 1, [](Vm& vm, Arguments a) { return vm.heap.text(low_bytes(a[0])); }},
};

}  // namespace

std::span<const Primitive> text_primitives() { return kTable; }

}  // namespace codex::eval
