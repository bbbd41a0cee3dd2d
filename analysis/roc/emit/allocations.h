#pragma once

#include <unordered_map>
#include <vector>

#include "core/program.h"

namespace codex::roc {

/// Where Cobblestone may put something of its own on the heap.
class Allocations {
 public:
  explicit Allocations(const core::Program& program) : program_(program) {}

  /// To evaluate this node, apart from its parts. A name that a call calls is judged with that call.
  bool may_allocate(const core::Expr& expr);

 private:
  /// As `may_allocate`, but it leaves out what a definition that the node runs does, and adds that to `runs`.
  bool allocates_itself(const core::Expr& expr, std::vector<DefId>& runs) const;
  bool body_allocates(const core::Expr& expr, std::vector<DefId>& runs) const;
  bool definition_allocates(DefId id);

  const core::Program& program_;
  std::unordered_map<DefId, bool> known_;
};

/// Whether that part is the name of the definition that `expr` calls.
inline bool names_callee(const core::Expr& expr, size_t part) {
  return part == 0 && expr.is(core::Kind::Call) && expr.parts[0].is(core::Kind::Global);
}

}  // namespace codex::roc
