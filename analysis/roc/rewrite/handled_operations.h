#pragma once

#include <optional>
#include <vector>

#include "threading/flow.h"

namespace codex::roc {

/// Marks the functions that may perform a handled operation.
Name handlers_marker();

/// The operations that some clause handles. Each has one bit of Needs and one field of the record.
class HandledOperations final : public threading::NeedRules {
 public:
  struct Operation {
    Name name;
    const check::EffectDeclaration* effect = nullptr;
    /// For a generic operation, the one type at which the program performs it.
    check::Type type;
    check::Signature signature;
    /// The opening declares the effect, so the operation may also run with no handler.
    bool reaches_host = false;
  };

  explicit HandledOperations(const core::Program& program);

  Leaf of_leaf(const core::Expr& leaf) const override;
  threading::Needs supplied(const core::Expr& expr, size_t part) const override;
  void mark(check::Row& row, threading::Needs needs) const override;

  std::optional<size_t> index_of(Name name) const;
  check::Type field_type(const Operation& operation) const;
  /// A marked function takes the record last, and an effect that is always handled is no longer one.
  check::Type passing_handlers(check::Type type) const;

  /// The record is declared with the last of the effects, since that chapter sees the types of the others.
  DefId home() const { return all.back().effect->item; }
  DefId defaults() const;

  std::vector<Operation> all;
  check::Type record;

 private:
  void add(const check::EffectDeclaration& effect, Name name, check::Type type);
  threading::Needs bit_of(Name name) const;

  const core::Program& program_;
};

}  // namespace codex::roc
