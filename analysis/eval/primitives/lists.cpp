#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

Value empty(Vm& vm, Arguments /*a*/) { return vm.heap.list({}); }
Value length(Vm& /*vm*/, Arguments a) { return count_of(a[0].list().length); }
Value head(Vm& /*vm*/, Arguments a) { return element_at(a[0], 0); }

Value set(Vm& vm, Arguments a) {
  List& list = a[0].list();
  vm.heap.set(list, checked_index(a[1].number, list.length), a[2]);
  return a[0];
}

Value insert(Vm& vm, Arguments a) {
  List& list = a[0].list();
  vm.heap.insert(list, checked_index(a[1].number, list.length + 1, list.length), a[2]);
  return a[0];
}

Value push(Vm& vm, Arguments a) {
  vm.heap.push(a[0].list(), a[1]);
  return a[0];
}

Value pushed_on_copy(Vm& vm, Value list, Value element) {
  const Value copy = vm.heap.copy_list(list);
  vm.heap.push(copy.list(), element);
  return copy;
}

constexpr Primitive kTable[] = {
    {"list-length", 1, length},
    {"list-at", 2, [](Vm&, Arguments a) { return element_at(a[0], a[1].number); }},
    {"list-set-at", 3, set},
    {"list-insert-at", 3, insert},
    {"list-push", 2, push},
    {"list-snoc", 2, push},
    {"__list-len", 1, length},
    {"__list-head", 1, head},
    {"__list-tail", 1, [](Vm& vm, Arguments a) { return vm.heap.tail(a[0].list()); }},
    {"__list-with-capacity", 1, empty},
    {"__self-type-defs", 0, empty},

    {"__linked-list-empty", 1, empty},
    {"__linked-list-push", 2, [](Vm& vm, Arguments a) { return pushed_on_copy(vm, a[0], a[1]); }},
    {"__linked-list-to-list", 1, [](Vm& vm, Arguments a) { return vm.heap.copy_list(a[0]); }},

    {"vec-empty", 0, empty},
    {"vec-singleton", 1, [](Vm& vm, Arguments a) { return vm.heap.list({a[0]}); }},
    {"vec-head", 1, head},
    {"vec-cons", 2, [](Vm& vm, Arguments a) { return pushed_on_copy(vm, a[1], a[0]); }},
    {"vec-length", 1, length},
};

}  // namespace

std::string low_bytes(Value list) {
  std::string bytes;
  for (const Value& element : list.list().elements()) bytes += static_cast<char>(element.number);
  return bytes;
}

std::span<const Primitive> list_primitives() { return kTable; }

}  // namespace codex::eval
