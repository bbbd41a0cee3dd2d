#pragma once

#include <vector>

#include "roc/sharing/sharing.h"

namespace codex::roc {

/// All that the store's plan reads of one definition, in the definition's own type variables.
struct Uses {
  /// Of the definition itself, of a lambda, or of a definition that is named as a value.
  struct Body {
    /// None for the definition itself.
    check::Type function;
    /// Of the objects that it makes, reads or writes.
    std::vector<check::Type> touched = {};
    std::vector<check::Type> compared = {};
    std::vector<std::pair<DefId, check::Type>> called = {};
    std::vector<check::Type> called_values = {};
  };

  std::vector<Body> bodies;
  std::vector<check::Type> types;
  /// What the variables of its generic locals stand for where they are first used.
  check::Substitution local_instances;
  Fingerprint fingerprint = 0;
};

/// Of a definition `in_exact_calls`.
Uses uses_of(const core::Definition& definition, const core::Program& program);

/// The Uses of one file's definitions.
struct FileUses {
  struct Entry {
    DefId definition;
    /// The definition's in the Sharing.
    Fingerprint stamp = 0;
    /// Null if the roots do not reach it.
    std::shared_ptr<const Uses> uses;
    /// Of `uses`, and of what the definition writes.
    Fingerprint fingerprint = 0;
  };
  std::vector<Entry> entries;
  Fingerprint fingerprint = 0;
};

/// Query `store-uses`. It reads again only the definitions that `sharing` did.
std::shared_ptr<const FileUses> file_uses(const core::File& file, const Calling& calling,
                                          const Sharing& sharing, uint64_t slot);

/// For a Binary, or the Call of a builtin or an operation: whether it works on the list that is its part
/// `at`, rather than passing it on as an element.
bool opens_list(const core::Expr& expr, size_t at);
/// The same, for whether its result is a new list.
bool makes_list(const core::Expr& expr);

}  // namespace codex::roc
