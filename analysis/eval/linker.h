#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/program.h"
#include "eval/code.h"
#include "eval/heap.h"

namespace codex::eval {

/// Compiles a definition and all that it reaches, and numbers what the instructions refer to.
class Linker {
 public:
  Linker(const core::Program& program, bool is_kernel, Heap& heap, Code& code);

  const Function& link(DefId root);

  /// The definition's function, which will be compiled in its turn.
  uint32_t function_of(DefId id);
  uint32_t add_function(const core::Definition& owner, uint32_t arity);
  Function& function(uint32_t index) { return *code_.functions[index]; }
  uint32_t add_constant(Value value);
  uint32_t add_primitive(const Primitive& primitive);
  uint32_t add_message(std::string message);
  uint32_t slot_of(Name operation);

  const core::Program& program;
  const bool is_kernel;
  /// Whether the program mentions `__heap-save`.
  const bool takes_marks;
  Heap& heap;

 private:
  Code& code_;
  std::unordered_map<DefId, uint32_t> functions_;
  std::unordered_map<Name, uint32_t> slots_;
  std::vector<DefId> waiting_;
};

}  // namespace codex::eval
