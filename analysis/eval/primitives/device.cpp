#include <bit>
#include <cmath>

#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

int32_t word_at(Vm& vm, Arguments a) {
  const int32_t* word = vm.device.word(a[0].number, a[1].number);
  return word != nullptr ? *word : 0;
}

Value store(Vm& vm, Arguments a, int32_t value) {
  if (int32_t* word = vm.device.word(a[0].number, a[1].number)) *word = value;
  return Value::integer(value);
}

Value load_real(Vm& vm, Arguments a) { return Value::single(std::bit_cast<float>(word_at(vm, a))); }

/// Every NaN is stored alike, since its bits depend on the processor.
Value store_real(Vm& vm, Arguments a) {
  constexpr int32_t kNan = 0x7FC00000;
  return store(vm, a, std::isnan(a[2].real) ? kNan : std::bit_cast<int32_t>(static_cast<float>(a[2].real)));
}

constexpr Primitive kTable[] = {
    {"device-load", 2, [](Vm& vm, Arguments a) { return Value::integer(word_at(vm, a)); }},
    {"device-store", 3, [](Vm& vm, Arguments a) { return store(vm, a, static_cast<int32_t>(a[2].number)); }},
    {"device-load-f32", 2, load_real},
    {"device-store-f32", 3, store_real},
    {"device-load-approx", 2, load_real},
    {"device-store-approx", 3, store_real},

    {"thread-idx-x", 0,
     [](Vm& vm, Arguments) { return Value::integer(vm.device.thread % Device::kBlockSize); }},
    {"block-idx-x", 0,
     [](Vm& vm, Arguments) { return Value::integer(vm.device.thread / Device::kBlockSize); }},
    {"block-dim-x", 0, always<Device::kBlockSize>},
    {"grid-dim-x", 0,
     [](Vm& vm, Arguments) { return Value::integer((vm.device.threads - 1) / Device::kBlockSize + 1); }},

    // A dispatch has one dimension.
    {"thread-idx-y", 0, always<0>},
    {"thread-idx-z", 0, always<0>},
    {"block-idx-y", 0, always<0>},
    {"block-idx-z", 0, always<0>},
    {"block-dim-y", 0, always<1>},
    {"block-dim-z", 0, always<1>},
    {"grid-dim-y", 0, always<1>},
    {"grid-dim-z", 0, always<1>},
};

}  // namespace

std::span<const Primitive> device_primitives() { return kTable; }

}  // namespace codex::eval
