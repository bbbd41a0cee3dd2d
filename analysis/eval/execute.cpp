#include <utility>

#include "eval/operators.h"
#include "eval/primitives.h"
#include "eval/stop.h"
#include "eval/vm.h"

namespace codex::eval {
namespace {

using core::Op;

/// Traps, with the message of the general case.
void overflow(Op op, int64_t left, int64_t right) { integer_operator(op, Arithmetic::Plain, left, right); }

}  // namespace

void Vm::execute() {
  const Instruction* next = process_.running.next;
  Value* r = &process_.stack[process_.running.base];
  // Whatever may start a call or move the stack is followed by this.
  const auto reload = [&] {
    next = process_.running.next;
    r = &process_.stack[process_.running.base];
  };
  while (true) {
    const Instruction& i = *next++;
    process_.running.next = next;
    const auto jump_if = [&](bool taken) {
      if (taken) next = process_.running.function->code.data() + i.c;
    };
    const auto move_arguments_down = [&] {
      for (uint32_t n = 0; n < i.c; ++n) r[n] = r[i.a + n];
    };
    int64_t result = 0;
    switch (i.opcode) {
      case Opcode::Move: r[i.a] = r[i.b]; break;
      case Opcode::Constant: r[i.a] = code.constants[i.b]; break;

      case Opcode::Add:
      case Opcode::AddSmall: {
        const int64_t right = i.opcode == Opcode::Add ? r[i.c].number : static_cast<int32_t>(i.c);
        if (__builtin_add_overflow(r[i.b].number, right, &result)) overflow(Op::Add, r[i.b].number, right);
        r[i.a] = Value::integer(result);
        break;
      }
      case Opcode::Subtract:
        if (__builtin_sub_overflow(r[i.b].number, r[i.c].number, &result)) {
          overflow(Op::Subtract, r[i.b].number, r[i.c].number);
        }
        r[i.a] = Value::integer(result);
        break;
      case Opcode::Multiply:
        if (__builtin_mul_overflow(r[i.b].number, r[i.c].number, &result)) {
          overflow(Op::Multiply, r[i.b].number, r[i.c].number);
        }
        r[i.a] = Value::integer(result);
        break;
      case Opcode::Binary:
        r[i.a] = apply_operator(heap, static_cast<Op>(i.op), static_cast<Arithmetic>(i.mode), r[i.b], r[i.c]);
        break;

      case Opcode::Jump: jump_if(true); break;
      case Opcode::JumpIf: jump_if(r[i.a].number != 0); break;
      case Opcode::JumpUnless: jump_if(r[i.a].number == 0); break;
      case Opcode::JumpIfUnset: jump_if(r[i.a].tag == Tag::Unset); break;
      case Opcode::JumpIfLess: jump_if(r[i.a].number < r[i.b].number); break;
      case Opcode::JumpIfLessEqual: jump_if(r[i.a].number <= r[i.b].number); break;
      case Opcode::JumpIfEqual: jump_if(r[i.a].number == r[i.b].number); break;
      case Opcode::JumpIfNotEqual: jump_if(r[i.a].number != r[i.b].number); break;
      case Opcode::JumpUnlessConstructor: jump_if(r[i.a].tuple().constructor != i.b); break;
      case Opcode::JumpIfEmpty: jump_if(r[i.a].list().length == 0); break;

      case Opcode::Field: r[i.a] = r[i.b].tuple().values[i.c]; break;
      case Opcode::Element: r[i.a] = element_at(r[i.b], r[i.c].number); break;

      case Opcode::Primitive: r[i.a] = code.primitives[i.b]->run(*this, r + i.a); break;
      case Opcode::Call:
        push_frame(process_.running.base + i.a);
        enter(*code.functions[i.b]);
        reload();
        break;
      case Opcode::TailCall:
        move_arguments_down();
        enter(*code.functions[i.b]);
        reload();
        break;
      case Opcode::Apply:
        push_frame(process_.running.base + i.a);
        enter_closure(r[i.b], i.c);
        reload();
        break;
      case Opcode::TailApply: {
        const Value callee = r[i.b];
        move_arguments_down();
        enter_closure(callee, i.c);
        reload();
        break;
      }
      case Opcode::Return:
        r[0] = r[i.a];
        process_.running = process_.callers.back();
        process_.callers.pop_back();
        if (process_.callers.empty()) return;
        reload();
        break;

      default: execute_rare(i); reload();
    }
  }
}

void Vm::execute_rare(const Instruction& i) {
  Value* const r = &process_.stack[process_.running.base];
  const auto run_of_values = [&] { return std::vector<Value>(r + i.a, r + i.a + i.c); };
  switch (i.opcode) {
    case Opcode::FreshList: r[i.a] = heap.literal_list(code.constants[i.b]); break;
    case Opcode::Negate: r[i.a] = negated(heap, r[i.b]); break;
    case Opcode::Not: r[i.a] = Value::boolean(r[i.b].number == 0); break;
    case Opcode::Narrow: r[i.a] = narrowed(r[i.a]); break;
    case Opcode::Fit: r[i.a].number = fit(check::Type{{i.b}}, r[i.a].number); break;

    case Opcode::MakeList: r[i.a] = heap.list(run_of_values()); break;
    case Opcode::MakeRecord: r[i.a] = heap.tuple(Tag::Record, run_of_values()); break;
    case Opcode::MakeVariant: {
      const Tuple& bare = code.constants[i.b].tuple();
      r[i.a] = heap.variant(bare.constructor_name, bare.constructor, run_of_values());
      break;
    }
    case Opcode::MakeClosure: r[i.a] = heap.closure(*code.functions[i.b], run_of_values()); break;
    case Opcode::SetField: r[i.a].tuple().values[i.c] = r[i.b]; break;
    case Opcode::Rest: r[i.a] = heap.tail(r[i.b].list()); break;

    case Opcode::Slot: r[i.a] = process_.slots[i.b]; break;
    case Opcode::SetSlot: process_.slots[i.b] = r[i.a]; break;
    case Opcode::Bind: process_.bindings.push_back({i.b, std::exchange(process_.slots[i.b], r[i.a])}); break;
    case Opcode::Unbind: unbind(process_.bindings.size() - i.b); break;
    case Opcode::Guard: {
      const Frame landing{process_.running.function, process_.running.function->code.data() + i.c,
                          process_.running.base};
      process_.guards.push_back({landing, process_.callers.size(), process_.bindings.size(), i.a});
      break;
    }
    case Opcode::Unguard: process_.guards.pop_back(); break;
    case Opcode::Fail: fail(r[i.a]); break;
    case Opcode::Schedule: schedule(static_cast<Request>(i.op), r + i.a); break;
    default: throw Stop{static_cast<Ending>(i.a), code.messages[i.b]};
  }
}

}  // namespace codex::eval
