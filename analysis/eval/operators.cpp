#include "eval/operators.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "eval/stop.h"

namespace codex::eval {
namespace {

using core::Op;

constexpr uint64_t kApproxUlps = 4;

std::string_view symbol(Op op) {
  return op == Op::Add ? "+" : op == Op::Subtract ? "-" : op == Op::Multiply ? "*" : "/";
}

int64_t power(int64_t base, int64_t exponent) {
  if (exponent < 0) return 0;
  uint64_t result = 1;
  for (uint64_t square = bits_of(base); exponent != 0; exponent >>= 1, square *= square) {
    if ((exponent & 1) != 0) result *= square;
  }
  return wrapped(result);
}

/// Counts the representable numbers from zero.
int64_t ordinal(Value value) {
  const double size = std::fabs(value.real);
  const int64_t count = value.tag == Tag::Single ? std::bit_cast<int32_t>(static_cast<float>(size))
                                                 : std::bit_cast<int64_t>(size);
  return std::signbit(value.real) ? -count : count;
}

template <class Number>
bool holds(Op op, Number left, Number right) {
  switch (op) {
    case Op::Less: return left < right;
    case Op::Greater: return left > right;
    case Op::LessEqual: return left <= right;
    case Op::GreaterEqual: return left >= right;
    case Op::NotEqual: return left != right;
    default: return left == right;
  }
}

bool is_comparison(Op op) { return op >= Op::Equal && op <= Op::ApproxExact; }

/// Objects lie between the two marks in Cobblestone, so the answer must not depend on how large they are.
void refuse_heap_measure(Op op, Value left, Value right) {
  if (left.mark == 0 || right.mark == 0) return;
  const bool depends = is_comparison(op)
                           ? holds(op, left.number, right.number) != holds(op, left.mark, right.mark)
                           : op == Op::Subtract;
  if (depends) refuse("this measures Cobblestone's heap, and lists, records and texts take up no Mem here");
}

Value real_operator(Op op, Arithmetic rules, Value left, Value right) {
  if (op == Op::ApproxEqual || op == Op::ApproxExact) {
    const int64_t first = ordinal(left);
    const int64_t second = ordinal(right);
    const uint64_t distance = bits_of(std::max(first, second)) - bits_of(std::min(first, second));
    return Value::boolean(distance <= (op == Op::ApproxEqual ? kApproxUlps : 0));
  }
  if (is_comparison(op)) return Value::boolean(holds(op, left.real, right.real));
  if (op == Op::Power) refuse("`^` has no meaning on Reals");

  // A double is wide enough that rounding twice gives what a 32-bit operation would.
  const double exact = op == Op::Add        ? left.real + right.real
                       : op == Op::Subtract ? left.real - right.real
                       : op == Op::Multiply ? left.real * right.real
                                            : left.real / right.real;
  const Value result = Value::floating(exact, left.tag);
  if (std::isfinite(result.real)) return result;
  if (rules == Arithmetic::Trapping) {
    trap("{} {} {} is not a finite Real", left.real, symbol(op), right.real);
  }
  if (rules != Arithmetic::Saturating) return result;
  const double largest =
      left.tag == Tag::Single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  return Value::floating(std::isnan(exact) ? 0 : std::copysign(largest, exact), left.tag);
}

Value lane_operator(Heap& heap, Op op, Arithmetic rules, Value left, Value right) {
  std::vector<Value> lanes = left.tuple().values;
  for (size_t i = 0; i < lanes.size(); ++i) {
    const Arithmetic lane_rules = lanes[i].is_real() ? rules : Arithmetic::Wrapping;
    lanes[i] = apply_operator(heap, op, lane_rules, lanes[i], right.tuple().values[i]);
  }
  return heap.tuple(Tag::Vector, std::move(lanes));
}

Value joined(Heap& heap, std::span<const Value> front, std::span<const Value> back) {
  std::vector<Value> elements;
  elements.reserve(front.size() + back.size());
  elements.insert(elements.end(), front.begin(), front.end());
  elements.insert(elements.end(), back.begin(), back.end());
  return heap.list(std::move(elements));
}

Value appended(Heap& heap, Value left, Value right) {
  if (left.tag == Tag::Text) return heap.append_text(left, right);
  if (left.tag != Tag::List) return Value::scalar(left.tag, left.number & right.number);
  // Sharing the left store keeps `acc & [x]` linear.
  const Value result = heap.copy_list(left);
  for (size_t i = 0; i < right.list().length; ++i) heap.push(result.list(), right.list().elements()[i]);
  return result;
}

template <class Number>
int order(Number left, Number right) {
  return left < right ? -1 : left == right ? 0 : 1;
}

/// The parts of two values that are still to be compared.
using Remaining = std::pair<std::span<const Value>, std::span<const Value>>;

/// Compares what it can without looking inside, and leaves the rest in `remaining`.
int compare_surface(Value left, Value right, std::vector<Remaining>& remaining) {
  switch (left.tag) {
    case Tag::Real:
    case Tag::Single: return order(left.real, right.real);
    case Tag::Text: return order(left.units().compare(right.units()), 0);
    case Tag::List: remaining.emplace_back(left.list().elements(), right.list().elements()); return 0;
    case Tag::Record:
    case Tag::Variant:
    case Tag::Vector:
      if (left.object != right.object) remaining.emplace_back(left.tuple().values, right.tuple().values);
      return order(left.tuple().constructor, right.tuple().constructor);
    case Tag::Closure: refuse("functions cannot be compared");
    default: return order(left.number, right.number);
  }
}

}  // namespace

int64_t integer_operator(Op op, Arithmetic rules, int64_t left, int64_t right) {
  int64_t result = 0;
  bool overflows = false;
  switch (op) {
    case Op::Add: overflows = __builtin_add_overflow(left, right, &result); break;
    case Op::Subtract: overflows = __builtin_sub_overflow(left, right, &result); break;
    case Op::Multiply: overflows = __builtin_mul_overflow(left, right, &result); break;
    case Op::Power: result = power(left, right); break;
    case Op::Divide:
      if (right == 0 && rules == Arithmetic::Kernel) return left;
      if (right == 0) trap("division by zero");
      if (right == -1 && left == std::numeric_limits<int64_t>::min()) trap("{} / -1 overflows", left);
      result = left / right;
      break;
    case Op::Xor: return left ^ right;
    case Op::Or: return left | right;
    default: return left & right;
  }
  if (rules == Arithmetic::Kernel) return static_cast<int32_t>(result);
  if (overflows && rules != Arithmetic::Wrapping) trap("{} {} {} overflows", left, symbol(op), right);
  return result;
}

Value apply_operator(Heap& heap, Op op, Arithmetic rules, Value left, Value right) {
  if (op == Op::Cons) return joined(heap, {&left, 1}, right.list().elements());
  if (op == Op::Append) return appended(heap, left, right);
  if (left.is_real()) return real_operator(op, rules, left, right);
  if (left.tag == Tag::Integer) {
    if (left.mark != right.mark) refuse_heap_measure(op, left, right);
    if (is_comparison(op)) return Value::boolean(holds(op, left.number, right.number));
  }
  if (left.tag == Tag::Vector) return lane_operator(heap, op, rules, left, right);
  if (is_comparison(op)) return Value::boolean(holds(op, compare(heap, left, right), 0));
  return Value::scalar(left.tag, integer_operator(op, rules, left.number, right.number));
}

Value negated(Heap& heap, Value value) {
  if (value.is_real()) return Value::floating(-value.real, value.tag);
  if (value.tag == Tag::Integer) return Value::integer(wrapped(0 - bits_of(value.number)));
  if (value.tag != Tag::Vector) refuse("only a number can be negated");
  std::vector<Value> lanes = value.tuple().values;
  for (Value& lane : lanes) lane = negated(heap, lane);
  return heap.tuple(Tag::Vector, std::move(lanes));
}

Value narrowed(Value value) {
  if (value.tag == Tag::Integer) return Value::integer(static_cast<int32_t>(value.number));
  return value.tag == Tag::Real ? Value::single(value.real) : value;
}

int64_t fit(check::Type band, int64_t number) {
  const check::TypeData& type = *band;
  if (number >= type.low && number <= type.high) return number;
  if (type.mode == check::Mode::Clamping) return std::clamp(number, type.low, type.high);
  if (type.mode != check::Mode::Wrapping) trap("{} is not between {} and {}", number, type.low, type.high);
  // A wrapping band is as wide as a machine word, so its size is a power of two.
  const uint64_t mask = bits_of(type.high) - bits_of(type.low);
  return wrapped(bits_of(type.low) + ((bits_of(number) - bits_of(type.low)) & mask));
}

int compare(Heap& heap, Value left, Value right) {
  constexpr size_t kStepsAtOnce = 256;
  std::vector<Remaining> remaining;
  int result = compare_surface(left, right, remaining);
  for (size_t visited = 1; result == 0 && !remaining.empty(); ++visited) {
    if (visited % kStepsAtOnce == 0) {
      heap.spend(kStepsAtOnce);
      heap.expect(remaining.size(), sizeof(Remaining));
    }
    const auto [lefts, rights] = remaining.back();
    remaining.pop_back();
    if (lefts.empty() || rights.empty()) {
      result = order(lefts.size(), rights.size());
    } else {
      remaining.emplace_back(lefts.subspan(1), rights.subspan(1));
      result = compare_surface(lefts[0], rights[0], remaining);
    }
  }
  return result;
}

}  // namespace codex::eval
