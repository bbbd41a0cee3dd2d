#pragma once

#include <memory>

#include "roc/emit/page.h"

namespace codex::roc {

/// A program that needs no further rewrite, with the facts that writing its definitions reads.
class Emitter {
 public:
  /// One that only judges has the same refusals, and spares a keystroke the work on call cycles.
  enum class Purpose : uint8_t { Judge, Write };

  Emitter(core::Program program, bool whole, Purpose purpose);

  const core::Program& program() const { return program_; }
  const threading::Closure& closure() const { return *closure_; }
  const Names& names() const { return *names_; }
  Calling calling(threading::State state) const {
    return {program_, *closure_, *types_, state, graph_.get()};
  }
  void merge_modules(const Merges& merges);

  /// Query `emit-definition`.
  std::shared_ptr<const Written> definition(const core::Definition& definition) const;
  /// The definition's refusals, marked if they block.
  void append_refusals(const Written& written, std::vector<Refusal>& refusals) const;
  /// Query `file-refusals`.
  std::vector<Refusal> refusals_in(const core::File& file) const;

 private:
  /// Of all that a definition's refusals depend on; its text also depends on names.
  Fingerprint meaning(const core::Definition& definition) const;
  Fingerprint spelling(const core::Definition& definition) const;
  Fingerprint signatures() const;

  core::Program program_;
  uint64_t key_;
  std::shared_ptr<const threading::Closure> closure_;
  std::shared_ptr<const TypeFacts> types_;
  std::shared_ptr<const Names> names_;
  std::shared_ptr<const CallGraph> graph_;
  Fingerprint merges_ = 0;
};

}  // namespace codex::roc
