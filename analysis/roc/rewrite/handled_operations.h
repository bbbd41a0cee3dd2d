#pragma once

#include <optional>
#include <vector>

#include "threading/flow.h"

namespace codex::roc {

/// Marks the functions that may perform a handled operation.
Name handlers_marker();

/// The operations that some clause handles. Each has one bit of Needs and one field of the record,
/// and a generic one has those for each type at which the program performs it.
class HandledOperations final : public threading::NeedRules {
 public:
  struct Operation {
    Name name;
    Name field;
    const check::EffectDeclaration* effect = nullptr;
    check::Type type;
    check::Signature signature;
    /// The opening declares the effect, so the operation may also run with no handler.
    bool reaches_host = false;
  };

  explicit HandledOperations(const core::Program& program);

  Leaf of_leaf(const core::Expr& leaf) const override;
  threading::Needs supplied(const core::Expr& expr, size_t part) const override;
  void mark(check::Row& row, threading::Needs needs) const override;

  /// Whether a mention or a clause of that type can be this instance of its operation.
  bool fits(const Operation& operation, check::Type type) const;
  std::optional<size_t> index_of(const core::Expr& performed) const;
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
  size_t count(Name name) const;
  threading::Needs bits_of(Name name) const;

  const core::Program& program_;
};

}  // namespace codex::roc
