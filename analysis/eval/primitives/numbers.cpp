#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

#include "eval/operators.h"
#include "eval/primitives.h"
#include "eval/stop.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

/// `Word` is int64_t, or a kernel's int32_t.
template <class Word>
constexpr bool kIsKernel = sizeof(Word) == sizeof(int32_t);

template <class Word>
Value truncating_remainder(Vm& /*vm*/, Arguments a) {
  if (kIsKernel<Word> && a[1].number == 0) return Value::integer(0);
  const int64_t quotient = integer_operator(core::Op::Divide, Arithmetic::Plain, a[0].number, a[1].number);
  return Value::integer(a[0].number - quotient * a[1].number);
}

template <class Word>
Value euclidean_remainder(Vm& vm, Arguments a) {
  const int64_t rest = truncating_remainder<Word>(vm, a).number;
  return Value::integer(rest >= 0 ? rest : a[1].number > 0 ? rest + a[1].number : rest - a[1].number);
}

/// A kernel counts modulo 32.
template <class Word>
int64_t shift_count(Value count) {
  if (kIsKernel<Word>) return count.number & 31;
  if (count.number < 0) trap("a shift's count is negative: {}", count.number);
  return count.number;
}

template <class Word>
Value shift_left(Vm& /*vm*/, Arguments a) {
  const int64_t count = shift_count<Word>(a[1]);
  return Value::integer(count > 63 ? 0 : wrapped(bits_of(a[0].number) << count));
}

/// Fills with the sign if `Word` has one.
template <class Word>
Value shift_right(Vm& /*vm*/, Arguments a) {
  const int64_t count = shift_count<Word>(a[1]);
  if (count > 63) return Value::integer(std::is_signed_v<Word> && a[0].number < 0 ? -1 : 0);
  return Value::integer(static_cast<int64_t>(static_cast<Word>(a[0].number) >> count));
}

/// As x86 converts: the lowest Word stands for whatever does not fit.
template <class Word>
Value whole_part(Vm& /*vm*/, Arguments a) {
  constexpr Word kLowest = std::numeric_limits<Word>::min();
  const bool fits = a[0].real >= static_cast<double>(kLowest) && a[0].real < -static_cast<double>(kLowest);
  return Value::integer(fits ? static_cast<Word>(a[0].real) : kLowest);
}

Value single_from_integer(Vm& /*vm*/, Arguments a) { return Value::single(static_cast<float>(a[0].number)); }

Value single_to_bits(Vm& /*vm*/, Arguments a) {
  return Value::integer(std::bit_cast<uint32_t>(static_cast<float>(a[0].real)));
}

Value single_from_bits(Vm& /*vm*/, Arguments a) {
  return Value::single(std::bit_cast<float>(static_cast<uint32_t>(a[0].number)));
}

int64_t tag_of(Value value) {
  if (value.tag == Tag::Variant) return value.tuple().constructor;
  if (value.is_object()) refuse("only a value of a sum has a tag");
  return value.number;
}

Value ordering(Vm& vm, Arguments a) { return Value::integer(compare(vm.heap, a[0], a[1])); }

constexpr Primitive kTable[] = {
    {"negate", 1, [](Vm& vm, Arguments a) { return negated(vm.heap, a[0]); }},
    {"abs", 1, [](Vm& vm, Arguments a) { return a[0].number < 0 ? negated(vm.heap, a[0]) : a[0]; }},
    {"min", 2, [](Vm&, Arguments a) { return Value::integer(std::min(a[0].number, a[1].number)); }},
    {"max", 2, [](Vm&, Arguments a) { return Value::integer(std::max(a[0].number, a[1].number)); }},
    {"int-rem", 2, truncating_remainder<int64_t>},
    {"int-rem/kernel", 2, truncating_remainder<int32_t>},
    {"int-mod", 2, euclidean_remainder<int64_t>},
    {"int-mod/kernel", 2, euclidean_remainder<int32_t>},
    {"__narrow", 1, first_argument},

    {"bit-and", 2, [](Vm&, Arguments a) { return Value::integer(a[0].number & a[1].number); }},
    {"bit-or", 2, [](Vm&, Arguments a) { return Value::integer(a[0].number | a[1].number); }},
    {"bit-xor", 2, [](Vm&, Arguments a) { return Value::integer(a[0].number ^ a[1].number); }},
    {"bit-not", 1, [](Vm&, Arguments a) { return Value::integer(~a[0].number); }},
    {"bit-shl", 2, shift_left<int64_t>},
    {"bit-shl/kernel", 2, shift_left<int32_t>},
    {"bit-shr", 2, shift_right<int64_t>},
    {"bit-shr/kernel", 2, shift_right<int32_t>},
    {"bit-shru", 2, shift_right<uint64_t>},
    {"bit-shru/kernel", 2, shift_right<uint32_t>},

    {"real-from-int", 1, [](Vm&, Arguments a) { return Value::floating(static_cast<double>(a[0].number)); }},
    {"real-approx-from-int", 1, single_from_integer},
    {"real-to-int", 1, whole_part<int64_t>},
    {"real-to-int/kernel", 1, whole_part<int32_t>},
    {"real-approx-to-int", 1, whole_part<int64_t>},
    {"real-approx-to-int/kernel", 1, whole_part<int32_t>},
    {"real-to-bits", 1, [](Vm&, Arguments a) { return Value::integer(std::bit_cast<int64_t>(a[0].real)); }},
    {"real-to-bits/kernel", 1, single_to_bits},
    {"real-approx-to-bits", 1, single_to_bits},
    {"bits-to-real", 1, [](Vm&, Arguments a) { return Value::floating(std::bit_cast<double>(a[0].number)); }},
    {"bits-to-real/kernel", 1, single_from_bits},
    {"bits-to-real-approx", 1, single_from_bits},
    {"to-real-approx", 1, [](Vm&, Arguments a) { return Value::single(a[0].real); }},
    {"from-real-approx", 1, [](Vm&, Arguments a) { return Value::floating(a[0].real); }},
    {"to-real-trapping", 1, first_argument},
    {"from-real-trapping", 1, first_argument},
    {"to-real-saturating", 1, first_argument},
    {"from-real-saturating", 1, first_argument},
    {"to-real-approx-trapping", 1, first_argument},
    {"from-real-approx-trapping", 1, first_argument},
    {"to-real-approx-saturating", 1, first_argument},
    {"from-real-approx-saturating", 1, first_argument},

    {"compare", 2, ordering},
    {"__dderiv-Ord", 2, ordering},
    {"__dderiv-Eq", 2, [](Vm& vm, Arguments a) { return Value::boolean(compare(vm.heap, a[0], a[1]) == 0); }},
    {"variant-tag", 1, [](Vm&, Arguments a) { return Value::integer(tag_of(a[0])); }},
    {"tag-equal", 2, [](Vm&, Arguments a) { return Value::boolean(tag_of(a[0]) == tag_of(a[1])); }},
    {"address-of/integer", 1, first_argument},
};

}  // namespace

std::span<const Primitive> number_primitives() { return kTable; }

}  // namespace codex::eval
