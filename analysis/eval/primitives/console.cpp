#include <optional>
#include <string>
#include <vector>

#include "base/cce.h"
#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

Value print(Vm& vm, std::string_view bytes) {
  vm.print(bytes);
  return Value::nothing();
}

Value print_line(Vm& vm, Arguments a) { return print(vm, cce::decode(a[0].units()) + '\n'); }

Value print_memory(Vm& vm, Arguments a) {
  const int64_t start = address_of(a[0].number, a[1].number);
  for (int64_t i = 0; i < a[2].number; ++i) {
    vm.print(std::string(1, static_cast<char>(vm.memory.read(address_of(start, i), 1))));
  }
  return Value::nothing();
}

std::optional<std::string> next_line(Vm& vm) {
  const auto line = vm.host.read_line ? vm.host.read_line() : std::nullopt;
  return line ? std::optional(cce::encode(*line)) : std::nullopt;
}

Value read_input(Vm& vm, Arguments a) {
  const std::string path = cce::decode(a[0].units());
  if (path != "/dev/stdin") refuse("`read-file-uni` can read /dev/stdin, and has no model of \"{}\"", path);
  std::string units;
  while (const auto line = next_line(vm)) {
    units += *line + static_cast<char>(cce::code_of('\n'));
    vm.heap.expect(units.size());
  }
  return vm.heap.text(std::move(units));
}

Value read_line(Vm& vm, Arguments /*a*/) {
  std::vector<Value> fields;
  if (const auto line = next_line(vm)) fields.push_back(vm.heap.text(*line));
  const check::TypeDeclaration* maybe = vm.program.type(Name::of("Maybe"));
  for (uint32_t i = 0; maybe != nullptr && i < maybe->constructors.size(); ++i) {
    const check::Constructor& constructor = maybe->constructors[i];
    if (constructor.fields.size() == fields.size()) return vm.heap.variant(constructor.name, i, fields);
  }
  // With no Maybe in the unit, nothing can look inside the answer.
  return Value::nothing();
}

constexpr Primitive kTable[] = {
    {"print-line", 1, print_line},
    {"print-line-uni", 1, print_line},
    {"print-error", 1, print_line},
    {"print-error-uni", 1, print_line},
    {"print-uni", 1, [](Vm& vm, Arguments a) { return print(vm, cce::decode(a[0].units())); }},
    {"print-text", 1, [](Vm& vm, Arguments a) { return print(vm, a[0].units()); }},
    {"print-line-raw", 1, [](Vm& vm, Arguments a) { return print(vm, std::string(a[0].units()) + '\n'); }},
    {"write-binary", 1, [](Vm& vm, Arguments a) { return print(vm, low_bytes(a[0])); }},
    {"write-binary-buf", 3, print_memory},
    {"read-line", 0, read_line},
    {"read-file-uni", 1, read_input},
    {"get-args", 0, [](Vm& vm, Arguments) { return vm.heap.list({}); }},
};

}  // namespace

std::span<const Primitive> console_primitives() { return kTable; }

}  // namespace codex::eval
