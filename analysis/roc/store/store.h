#pragma once

#include <memory>
#include <string>
#include <vector>

#include "roc/refusal.h"
#include "roc/store/plan.h"

namespace codex::roc {

/// How a program's writes in place are kept faithful: by plain values where the old one is not read again,
/// and otherwise by a store that is threaded through.
class Writes {
 public:
  Writes(const core::Program& program, bool whole);

  bool is_any_shared() const { return plan_ != nullptr; }
  /// The program with the store in it, or as it is if it needs none. Unreached definitions are left out.
  core::Program with_store() const;
  /// For a hover: which of the two the definition uses, and why.
  std::vector<std::string> notes(DefId id) const;
  /// Of the shared writes that the store cannot keep faithful.
  std::vector<Refusal> refusals() const;

 private:
  Calling calling() const { return {program_, *closure_, *types_, closure_->state()}; }

  core::File stored_file(const core::File& file, uint64_t key, StoreTypes& types) const;
  const SharedWrite& write_of(const StorePlan::Cause& cause) const {
    return sharing_->of(cause.definition)->shared[cause.write];
  }

  core::Program program_;
  std::shared_ptr<const threading::Closure> closure_;
  std::shared_ptr<const TypeFacts> types_;
  std::shared_ptr<const Sharing> sharing_;
  std::shared_ptr<const StorePlan> plan_;
};

}  // namespace codex::roc
