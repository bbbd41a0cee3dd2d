#include <algorithm>
#include <utility>
#include <vector>

#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

constexpr int kWord = 8;

int64_t address(Arguments a) { return address_of(a[0].number, a[1].number); }

template <int kWidth>
Value peek(Vm& vm, Arguments a) {
  return Value::integer(vm.machine.load(address(a), kWidth));
}

template <int kWidth>
Value poke(Vm& vm, Arguments a) {
  return Value::integer(vm.machine.store(address(a), a[2].number, kWidth));
}

Value exchange(Vm& vm, int64_t at, int64_t value) {
  const int64_t old = vm.memory.read(at, kWord);
  vm.memory.write(at, value, kWord);
  return Value::integer(old);
}

Value fetch_add(Vm& vm, Arguments a) {
  return exchange(vm, a[0].number, address_of(vm.memory.read(a[0].number, kWord), a[1].number));
}

Value compare_and_swap(Vm& vm, Arguments a) {
  const bool matches = vm.memory.read(a[0].number, kWord) == a[1].number;
  if (matches) vm.memory.write(a[0].number, a[2].number, kWord);
  return Value::boolean(matches);
}

Value write_bytes(Vm& vm, Arguments a, std::span<const Value> bytes) {
  int64_t offset = a[1].number;
  for (const Value& byte : bytes) {
    vm.memory.write(address_of(a[0].number, offset), byte.number, 1);
    offset = address_of(offset, 1);
  }
  return Value::integer(offset);
}

Value read_bytes(Vm& vm, Arguments a) {
  vm.heap.expect(static_cast<size_t>(std::max<int64_t>(a[2].number, 0)), sizeof(Value));
  std::vector<Value> bytes;
  for (int64_t i = 0; i < a[2].number; ++i) {
    bytes.push_back(Value::integer(vm.memory.read(address_of(address(a), i), 1)));
  }
  return vm.heap.list(std::move(bytes));
}

Value fill(Vm& vm, Arguments a) {
  vm.memory.fill(a[0].number, a[1].number, a[2].number);
  return Value::nothing();
}

Value advance(Vm& vm, Arguments a) {
  vm.memory.allocate(address_of(a[0].number, kWord - 1) & -kWord);
  return Value::nothing();
}

/// Heap marks mean something only in a unit that has memory.
bool has_memory(const Vm& vm) {
  return vm.state == threading::State::Mem || vm.state == threading::State::Machine;
}

Value mark(Vm& vm, Arguments /*a*/) {
  Value top = Value::integer(has_memory(vm) ? vm.memory.top : Memory::kHeapBase);
  top.mark = vm.heap.objects_made;
  return top;
}

Value release(Vm& vm, Arguments a) {
  if (has_memory(vm)) vm.memory.top = a[0].number;
  if (a[0].mark != 0) vm.heap.objects_made = a[0].mark;
  return Value::nothing();
}

Value set_deck(Vm& vm, Arguments a) {
  vm.memory.deck = a[0].number;
  return Value::nothing();
}

Value allocate_on_deck(Vm& vm, Arguments a) {
  return Value::integer(std::exchange(vm.memory.deck, address_of(vm.memory.deck, a[0].number)));
}

template <void (Memory::*kMove)()>
Value switch_region(Vm& vm, Arguments /*a*/) {
  (vm.memory.*kMove)();
  return Value::nothing();
}

constexpr Primitive kTable[] = {
    {"peek-byte", 2, peek<1>},
    {"peek-16", 2, peek<2>},
    {"peek-32", 2, peek<4>},
    {"peek-qword", 2, peek<8>},
    {"poke-byte", 3, poke<1>},
    {"poke-16", 3, poke<2>},
    {"poke-32", 3, poke<4>},
    {"poke-qword", 3, poke<8>},
    {"read-mmio", 2,
     [](Vm& vm, Arguments a) { return Value::integer(vm.machine.load_unguarded(address(a), 1)); }},
    {"poke-mmio", 3,
     [](Vm& vm, Arguments a) {
       return Value::integer(vm.machine.store_unguarded(address(a), a[2].number, 1));
     }},
    {"read-mmio-32", 2, peek<4>},
    {"poke-mmio-32", 3, poke<4>},
    {"gpu-mem-read", 2, peek<4>},
    {"gpu-mem-write", 3, poke<4>},

    {"atomic-load", 1,
     [](Vm& vm, Arguments a) { return Value::integer(vm.machine.load_unguarded(a[0].number, kWord)); }},
    {"atomic-store", 2,
     [](Vm& vm, Arguments a) {
       return Value::integer(vm.machine.store_unguarded(a[0].number, a[1].number, kWord));
     }},
    {"atomic-exchange", 2, [](Vm& vm, Arguments a) { return exchange(vm, a[0].number, a[1].number); }},
    {"atomic-add", 2, fetch_add},
    {"atomic-cas", 3, compare_and_swap},
    {"memory-fence", 1, always<0>},

    {"__buf-write-byte", 3, [](Vm& vm, Arguments a) { return write_bytes(vm, a, {a + 2, 1}); }},
    {"__buf-write-bytes", 3, [](Vm& vm, Arguments a) { return write_bytes(vm, a, a[2].list().elements()); }},
    {"__buf-read-bytes", 3, read_bytes},
    {"__memset", 3, fill},

    {"alloc-bytes", 1, [](Vm& vm, Arguments a) { return Value::integer(vm.memory.allocate(a[0].number)); }},
    {"__heap-advance", 1, advance},
    {"__heap-base", 0, always<Memory::kHeapBase>},
    {"__heap-save", 0, mark},
    {"__heap-restore", 1, release},
    {"__deck-pos", 0, [](Vm& vm, Arguments) { return Value::integer(vm.memory.deck); }},
    {"__deck-set", 1, set_deck},
    {"__deck-alloc", 1, allocate_on_deck},
    {"__deck-enter", 0, switch_region<&Memory::enter_deck>},
    {"__deck-exit", 0, switch_region<&Memory::leave_deck>},
};

}  // namespace

std::span<const Primitive> memory_primitives() { return kTable; }

}  // namespace codex::eval
