#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "check/rules/call.h"
#include "syntax/parsed_file.h"

namespace codex::check::rules {

/// A field that `__record-set` writes.
struct Update {
  Node record;
  Name field;
};

std::optional<Update> update_by(const Call& call);

/// What the everyday rules need of a definition's body to check its callers.
struct Summary {
  struct UpdatedField {
    uint32_t parameter = 0;
    Name field;
  };

  /// The value of a constant that is one integer literal.
  std::optional<int64_t> literal;
  std::vector<UpdatedField> updates;
  bool punctual = false;
  Fingerprint fingerprint = 0;
};

/// Query `rule-summary`. It reads the item's text alone.
std::shared_ptr<const Summary> summary_of(const db::Snapshot& snapshot, const syntax::PlacedItem& placed);

/// A definition's annotation of that kind, if it has one.
Node annotation(Node definition, Kind kind);

}  // namespace codex::check::rules
