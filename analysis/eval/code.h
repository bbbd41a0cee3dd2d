#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/span.h"
#include "eval/value.h"

namespace codex::eval {

struct Primitive;

/// Operands `a`, `b` and `c` are registers of the running call unless a comment says otherwise, and `a` gets
/// the result. A jump's target is in `c`. A run of registers is written `a..`, with its length in `c`.
enum class Opcode : uint8_t {
  Move,
  Constant,   ///< Constant `b`.
  FreshList,  ///< A copy of the list that is constant `b`.

  // On plain 64-bit Integers. A `Small` one has a signed number for `c`.
  Add,
  AddSmall,
  Subtract,
  Multiply,
  Binary,  ///< Any other operator: `Instruction::op`, under `Instruction::mode`.
  Negate,
  Not,
  Narrow,  ///< Cuts `a` to a kernel's 32 bits.
  Fit,     ///< Holds `a` to the band of the type whose handle is `b`.

  Jump,
  JumpIf,
  JumpUnless,
  JumpIfUnset,
  // On the Integers `a` and `b`.
  JumpIfLess,
  JumpIfLessEqual,
  JumpIfEqual,
  JumpIfNotEqual,
  JumpUnlessConstructor,  ///< Unless `a` has constructor number `b`.
  JumpIfEmpty,

  MakeList,     ///< Of `a..`, as are the next three.
  MakeRecord,   ///<
  MakeVariant,  ///< With the constructor of constant `b`.
  MakeClosure,  ///< Of function `b`.
  Field,        ///< Field number `c` of `b`.
  SetField,     ///< Stores `b` in field number `c` of `a`.
  Element,      ///< Of list `b`, at `c`.
  Rest,         ///< List `b` without its head.

  // The callee's registers begin at `a`, where its arguments are and its result will be.
  Primitive,  ///< Primitive `b`.
  Call,       ///< Function `b`.
  TailCall,   ///<
  Apply,      ///< The closure in `b`, to `a..`.
  TailApply,  ///<
  Return,

  Slot,     ///< What is in dynamic slot `b`: an operation's handler, or the state of `run-state`.
  SetSlot,  ///< Stores `a` there.
  Bind,     ///< The same, until an Unbind or a Fail undoes it.
  Unbind,   ///< Undoes the last `b` Binds.
  Guard,    ///< Until Unguard, a Fail comes to `c` with its message in `a`.
  Unguard,
  Fail,
  Schedule,  ///< The Request `Instruction::op`, with the arguments at `a`.
  Stop,      ///< With Ending `a`, and message `b`.
};

struct Instruction {
  Opcode opcode = Opcode::Return;
  uint8_t op = 0;
  uint8_t mode = 0;
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;
};

/// Its registers hold the arguments, then what it captured, then locals and temporaries.
struct Function {
  /// None for one that the Vm makes for itself.
  DefId definition;
  DefId item;
  uint32_t arity = 0;
  uint32_t registers = 1;
  std::vector<Instruction> code;
  /// One for each instruction.
  std::vector<Span> spans;
};

/// A compiled program: the tables that instructions index.
struct Code {
  std::vector<std::unique_ptr<Function>> functions;
  std::vector<Value> constants;
  std::vector<const Primitive*> primitives;
  std::vector<std::string> messages;
  uint32_t slot_count = 0;
};

}  // namespace codex::eval
