#include <algorithm>
#include <bit>
#include <vector>

#include "eval/operators.h"
#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

using core::Op;

constexpr int kLaneBytes = 8;

const std::vector<Value>& lanes_of(Value vector) { return vector.tuple().values; }

template <size_t kLanes>
Value splat(Vm& vm, Arguments a) {
  return vm.heap.tuple(Tag::Vector, std::vector<Value>(kLanes, a[0]));
}

template <Op kOp>
Value by_lane(Vm& vm, Arguments a) {
  return apply_operator(vm.heap, kOp, Arithmetic::Plain, a[0], a[1]);
}

Value extract(Vm& /*vm*/, Arguments a) {
  return lanes_of(a[0])[checked_index(a[1].number, lanes_of(a[0]).size())];
}

Value sum(Vm& vm, Arguments a) {
  Value total = lanes_of(a[0]).front();
  for (const Value& lane : std::span(lanes_of(a[0])).subspan(1)) {
    total = apply_operator(vm.heap, Op::Add, Arithmetic::Wrapping, total, lane);
  }
  return total;
}

Value choose(Vm& vm, Arguments a) {
  std::vector<Value> lanes = lanes_of(a[2]);
  for (size_t i = 0; i < lanes.size(); ++i) {
    if (lanes_of(a[0])[i].number != 0) lanes[i] = lanes_of(a[1])[i];
  }
  return vm.heap.tuple(Tag::Vector, std::move(lanes));
}

Value count(Vm& /*vm*/, Arguments a) {
  const std::vector<Value>& lanes = lanes_of(a[0]);
  return Value::integer(
      std::count_if(lanes.begin(), lanes.end(), [](Value lane) { return lane.number != 0; }));
}

Value any(Vm& vm, Arguments a) { return Value::boolean(count(vm, a).number > 0); }
Value none(Vm& vm, Arguments a) { return Value::boolean(count(vm, a).number == 0); }
Value all(Vm& vm, Arguments a) { return Value::boolean(count(vm, a).number == std::ssize(lanes_of(a[0]))); }

template <Tag kLane>
Value load(Vm& vm, Arguments a) {
  if (kLane == Tag::Single) refuse("`vec-load-at` has no meaning for two 32-bit lanes");
  const auto lane = [&](int offset) {
    const int64_t bits = vm.memory.read(address_of(a[0].number, offset), kLaneBytes);
    return kLane == Tag::Real ? Value::floating(std::bit_cast<double>(bits)) : Value::integer(bits);
  };
  return vm.heap.tuple(Tag::Vector, {lane(0), lane(kLaneBytes)});
}

Value store(Vm& vm, Arguments a) {
  int64_t address = a[0].number;
  for (const Value& lane : lanes_of(a[1])) {
    if (lane.tag != Tag::Real && lane.tag != Tag::Integer) refuse("`vec-store-at` needs 64-bit lanes");
    vm.memory.write(address, lane.is_real() ? std::bit_cast<int64_t>(lane.real) : lane.number, kLaneBytes);
    address = address_of(address, kLaneBytes);
  }
  return Value::integer(0);
}

constexpr Primitive kTable[] = {
    {"suggested-vector-width", 1, always<2>},
    {"suggested-vector-width/single", 1, always<4>},
    {"vec-load-at", 1, load<Tag::Real>},
    {"vec-load-at/integer", 1, load<Tag::Integer>},
    {"vec-load-at/single", 1, load<Tag::Single>},
    {"vec-store-at", 2, store},

    {"vec-add", 2, by_lane<Op::Add>},
    {"vec-sub", 2, by_lane<Op::Subtract>},
    {"vec-mul", 2, by_lane<Op::Multiply>},
    {"vec-div", 2, by_lane<Op::Divide>},
    {"vec-eq", 2, by_lane<Op::Equal>},
    {"vec-ne", 2, by_lane<Op::NotEqual>},
    {"vec-approx-eq", 2, by_lane<Op::ApproxEqual>},
    {"vec-approx-exact", 2, by_lane<Op::ApproxExact>},
    {"vec4-approx-eq", 2, by_lane<Op::ApproxEqual>},
    {"vec4-approx-exact", 2, by_lane<Op::ApproxExact>},

    // clang-format off
    {"vec-splat", 1, splat<2>},   {"vec-extract", 2, extract},   {"vec-reduce-add", 1, sum},   {"vec-select", 3, choose},
    {"vec4-splat", 1, splat<4>},  {"vec4-extract", 2, extract},  {"vec4-reduce-add", 1, sum},  {"vec4-select", 3, choose},
    {"vec4d-splat", 1, splat<4>}, {"vec4d-extract", 2, extract}, {"vec4d-reduce-add", 1, sum}, {"vec4d-select", 3, choose},
    {"vec8-splat", 1, splat<8>},  {"vec8-extract", 2, extract},  {"vec8-reduce-add", 1, sum},  {"vec8-select", 3, choose},

    {"mask-any", 1, any},   {"mask-all", 1, all},   {"mask-none", 1, none},   {"mask-count", 1, count},
    {"mask4-any", 1, any},  {"mask4-all", 1, all},  {"mask4-none", 1, none},  {"mask4-count", 1, count},
    {"mask4d-any", 1, any}, {"mask4d-all", 1, all}, {"mask4d-none", 1, none}, {"mask4d-count", 1, count},
    {"mask8-any", 1, any},  {"mask8-all", 1, all},  {"mask8-none", 1, none},  {"mask8-count", 1, count},
    // clang-format on
};

}  // namespace

std::span<const Primitive> vector_primitives() { return kTable; }

}  // namespace codex::eval
