#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/program.h"
#include "eval/code.h"
#include "eval/linker.h"
#include "eval/run.h"

namespace codex::eval {

/// Writes the instructions of one function: a definition, or a lambda or clause inside it.
/// Registers are handed out as a stack. A local never changes, so it may share a register with another.
class Compiler {
 public:
  static void compile(Linker& linker, const core::Definition& definition, Function& function);

 private:
  using Expr = core::Expr;
  using Register = uint32_t;
  /// Jumps that still need their target.
  using Jumps = std::vector<size_t>;

  /// Where a value goes. In tail position it is returned, and `to` is only scratch.
  struct Place {
    Register to;
    bool tail = false;
  };

  Compiler(Linker& linker, const core::Definition& definition, Function& function,
           const std::unordered_set<const Expr*>& copying_pushes)
      : linker_(linker), definition_(definition), function_(function), copying_pushes_(copying_pushes) {}

  // compiler.cpp
  Register reserve(size_t count = 1);
  size_t emit(Opcode opcode, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0);
  void land(const Jumps& jumps);
  void load(Register to, Value constant);
  void stop(Ending ending, std::string message);
  void deliver(Register from, Place place);
  void expression(const Expr& expr, Place place);
  /// For the kinds that hold no tail position.
  void value(const Expr& expr, Register to);
  /// A register that holds the value, and must not be written.
  Register operand(const Expr& expr);
  /// Evaluates them into consecutive registers.
  Register operands(std::span<const Expr> exprs);
  std::optional<Value> literal(const Expr& expr);
  void binary(const Expr& expr, Register to);
  bool are_integers(const Expr& binary) const;
  /// Then it needs the general instruction, which looks for two heap marks.
  bool may_measure_heap(const Expr& binary) const;

  // compile_data.cpp
  void list(const Expr& expr, Register to);
  void record(const Expr& expr, Register to);
  void store_field(const Expr& record, size_t field, const Expr& stored, Register to);
  void record_set(const Expr& call, Register to);
  void construct(const Expr& constructor, Register first, size_t count);
  const std::vector<check::Type>& payload_of(const Expr& constructor) const;
  const check::TypeDeclaration* declaration_of(check::Type type) const;
  void fit(Register number, check::Type declared);
  void guard_band(Register number, check::Type declared);

  // compile_control.cpp
  void branch(const Expr& condition, bool wanted, Jumps& taken);
  void conditional(const Expr& expr, Place place);
  void block(const Expr& expr, Place place);
  void match(const Expr& expr, Place place);
  void pattern(const Expr& pattern, Register subject, Jumps& mismatches);
  void handle(const Expr& expr, Register to);
  void attempt(const Expr& expr, Register to);

  // compile_calls.cpp
  /// How many arguments a Global, Builtin, Constructor or Operation takes.
  std::optional<size_t> arity_of(const Expr& callee) const;
  void mention(const Expr& named, Place place);
  void call(const Expr& expr, Place place);
  bool special_form(const Expr& call, Place place);
  /// Calls it with all its arguments, which start at `first`.
  void invoke(const Expr& callee, Register first, Place place);
  void builtin(const Expr& callee, Register first);
  void use_primitive(std::string_view name, Register first);
  void perform(const Expr& operation, Register first);
  void apply(Register callee, Register first, size_t count, Place place);
  /// Of a Lambda, Clause or Lazy.
  void closure(const Expr& expr, Register to);
  void lazy_body(const Expr& body, Register cell);

  Linker& linker_;
  const core::Definition& definition_;
  Function& function_;
  const std::unordered_set<const Expr*>& copying_pushes_;
  std::unordered_map<core::LocalId, Register> locals_;
  Register next_ = 0;
  Span span_;
  /// The declared type of the result, which a `__narrow` in tail position must fit.
  check::Type result_;
};

}  // namespace codex::eval
