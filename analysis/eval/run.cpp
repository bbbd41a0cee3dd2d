#include "eval/run.h"

#include <new>
#include <utility>

#include "base/cce.h"
#include "eval/linker.h"
#include "eval/show.h"
#include "eval/stop.h"
#include "eval/vm.h"
#include "threading/closure.h"
#include "threading/system_rules.h"

namespace codex::eval {
namespace {

using threading::State;

/// A closure of the definition, which the Heap keeps for the whole run.
Value load(Vm& vm, DefId id) {
  Linker linker(vm.program, vm.state == State::Device, vm.heap, vm.code);
  const Value entry = vm.heap.closure(linker.link(id), {});
  linker.add_constant(entry);
  return entry;
}

template <class Work>
Outcome outcome_of(Vm& vm, const Work& work) {
  Outcome outcome;
  try {
    work();
  } catch (const ProgramExit&) {
    outcome.ending = Ending::Finished;
  } catch (const Stop& stop) {
    outcome = {stop.ending, stop.message};
  } catch (const std::bad_alloc&) {
    outcome = {Ending::Trapped, "out of memory"};
  }
  if (outcome.ending != Ending::Finished) vm.describe_stack(outcome);
  outcome.peak_bytes = vm.heap.peak_bytes();
  return outcome;
}

/// By its type, since a unit's last statement may give another value than the Nothing that it declares.
bool is_printed(const core::Program& program, check::Type result) {
  using enum check::TypeKind;
  const check::Type type = check::representation(result);
  if (!type.is(Named)) return type.is(Integer) || type.is(Text) || type.is(Boolean) || type.is(Real);
  const check::TypeDeclaration* declaration = program.type(type->name);
  return declaration != nullptr && declaration->form == check::TypeDeclaration::Form::Sum;
}

}  // namespace

Outcome run(const core::Program& written, const Host& host) {
  const core::Program program = threading::with_system_rules(written);
  Vm vm(program, host, threading::closure(program)->state());
  return outcome_of(vm, [&] {
    const core::Definition* opening = program.find(program.opening);
    if (opening == nullptr) refuse("{} has no `opening` to run", program.name);
    if (opening->arity > 0) refuse("`opening` takes arguments, and a run has none to give");
    const check::Signature signature = check::signature_of(opening->type, 0);
    if (vm.state == State::Machine) vm.machine.boot(signature.row);
    const Value result = vm.call(load(vm, opening->id), {});
    if (is_printed(program, signature.result)) vm.print(cce::decode(show(result)) + '\n');
  });
}

Outcome dispatch(const core::Program& program, Dispatch launch, const Host& host) {
  Vm vm(program, host, State::Device);
  vm.device.buffers = std::move(launch.buffers);
  vm.device.threads = launch.threads;
  return outcome_of(vm, [&] {
    const Value kernel = load(vm, launch.kernel);
    std::vector<Value> arguments;
    for (const int32_t argument : launch.arguments) arguments.push_back(Value::integer(argument));
    const bool takes_thread = kernel.closure().function->arity > arguments.size();
    if (takes_thread) arguments.emplace_back();
    for (; vm.device.thread < launch.threads; ++vm.device.thread) {
      if (takes_thread) arguments.back() = Value::integer(vm.device.thread);
      vm.call(kernel, arguments);
    }
    vm.print(fmt::format("{}\n", vm.device.checksum()));
  });
}

}  // namespace codex::eval
