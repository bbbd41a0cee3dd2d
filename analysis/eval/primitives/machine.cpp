#include "eval/primitives.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

using Capability = Machine::Capability;
using Cell = Machine::Cell;

constexpr int64_t kDenied = Machine::kDenied;
constexpr int64_t kAddressBytes = 6;

Value status(bool allowed) { return Value::integer(allowed ? 0 : kDenied); }

template <int kWidth>
Value port_in(Vm& vm, Arguments a) {
  return Value::integer(vm.machine.port(a[0].number, kWidth, -1));
}

template <int kWidth>
Value port_out(Vm& vm, Arguments a) {
  return Value::integer(vm.machine.port(a[0].number, kWidth, 0));
}

template <bool kReads>
Value port_block(Vm& vm, Arguments a) {
  return Value::integer(vm.machine.port_block(a[0].number, a[1].number, kReads));
}

Value write_sector(Vm& vm, Arguments a) {
  vm.machine.write_sector(a[0].number, a[1].number);
  return Value::integer(0);
}

Value park(Vm& vm, Arguments /*a*/) {
  vm.machine.wait_for_interrupt();
  return Value::integer(0);
}

bool may_govern(const Vm& vm, Value pid) {
  return vm.machine.holds(Capability::Admin) && Machine::is_pid(pid.number);
}

Value capabilities(Vm& vm, Arguments a) {
  return Value::integer(Machine::is_pid(a[0].number) ? vm.machine.cell(a[0].number, Cell::Capabilities)
                                                     : kDenied);
}

Value restrict_capability(Vm& vm, Arguments a) {
  if (!may_govern(vm, a[0])) return status(false);
  const auto bit = static_cast<int64_t>(uint64_t{1} << (a[1].number & 63));
  vm.machine.set_cell(a[0].number, Cell::Capabilities,
                      vm.machine.cell(a[0].number, Cell::Capabilities) & ~bit);
  return status(true);
}

using Scope = std::string Machine::Scopes::*;

template <Scope kScope>
Value set_scope(Vm& vm, Arguments a) {
  if (!may_govern(vm, a[0])) return status(false);
  vm.machine.scopes[static_cast<size_t>(a[0].number)].*kScope = a[1].units();
  return status(true);
}

template <Scope kScope>
Value scope(Vm& vm, Arguments a) {
  if (!Machine::is_pid(a[0].number)) return vm.heap.text("");
  return vm.heap.text(vm.machine.scopes[static_cast<size_t>(a[0].number)].*kScope);
}

template <bool kLoaded>
Value set_key(Vm& vm, Arguments /*a*/) {
  if (!vm.machine.holds(Capability::Identity)) return status(false);
  vm.machine.has_key = kLoaded;
  return status(true);
}

Value key_status(Vm& vm, Arguments /*a*/) {
  return vm.machine.holds(Capability::Identity) ? Value::integer(vm.machine.has_key ? 1 : 0) : status(false);
}

constexpr Primitive kTable[] = {
    {"port-in-byte", 1, port_in<1>},
    {"port-in-16", 1, port_in<2>},
    {"port-in-32", 1, port_in<4>},
    {"gpu-in", 1, port_in<4>},
    {"port-out-byte", 2, port_out<1>},
    {"port-out-16", 2, port_out<2>},
    {"port-out-32", 2, port_out<4>},
    {"gpu-out", 2, port_out<4>},
    {"port-in-16-block", 3, port_block<true>},
    {"port-out-16-block", 3, port_block<false>},

    {"block-select", 1,
     [](Vm& vm, Arguments a) { return Value::integer(vm.machine.select_drive(a[0].number)); }},
    {"block-sector-count", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.sector_count()); }},
    {"block-read-sector", 1,
     [](Vm& vm, Arguments a) { return Value::integer(vm.machine.read_sector(a[0].number)); }},
    {"block-write-sector", 2, write_sector},

    {"net-status", 0, [](Vm& vm, Arguments) { return status(vm.machine.holds(Capability::NetworkRead)); }},
    {"net-get-hwaddr", 1,
     [](Vm& vm, Arguments a) {
       return status(vm.machine.holds(Capability::NetworkRead) && a[0].number < kAddressBytes);
     }},
    {"net-recv-raw", 1, always<kDenied>},
    {"net-send-raw", 2, always<kDenied>},

    {"uefi-read-key", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.read_key()); }},
    {"uefi-read-key-ex", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.read_firmware_key()); }},
    {"cpu-park", 0, park},
    {"get-ticks", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.read_interrupt_count()); }},
    {"__hardware-random-word", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.draw_word()); }},
    {"pit-input-hz", 0, always<1193182>},
    {"pit-count", 0, always<11932>},

    {"process-get-pid", 0, [](Vm& vm, Arguments) { return Value::integer(vm.machine.running()); }},
    {"process-get-cap", 1, capabilities},
    {"process-restrict-cap", 2, restrict_capability},
    {"process-set-scope", 2, set_scope<&Machine::Scopes::files>},
    {"process-get-scope", 1, scope<&Machine::Scopes::files>},
    {"process-set-network-scope", 2, set_scope<&Machine::Scopes::network>},
    {"process-get-network-scope", 1, scope<&Machine::Scopes::network>},

    {"key-load", 1, set_key<true>},
    {"key-zero", 0, set_key<false>},
    {"key-status", 0, key_status},
};

}  // namespace

std::span<const Primitive> machine_primitives() { return kTable; }

}  // namespace codex::eval
