#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "roc/read/program.h"
#include "roc/read/scope.h"

namespace codex::roc::read {

/// What the emitter writes for lists and records that have several holders: a record with a list of objects
/// for each type, and functions that reach an object by its index.
struct Accessors {
  /// The store's declaration.
  size_t store = 0;
  /// By definition: one of the `stored::` names, or a marked builtin.
  std::map<size_t, std::string_view> operations;
};

/// Thrown where the Roc uses its store as Codex cannot use an object. It then comes back as plain data.
struct KeepsStore {};

namespace stored {
constexpr std::string_view kEmpty = "%empty";
constexpr std::string_view kNew = "%new";
constexpr std::string_view kGet = "%get";
constexpr std::string_view kPut = "%put";
constexpr std::string_view kTail = "%__list-tail";
/// Before the name of a builtin, which then works on the object itself.
constexpr char kMark = '%';
}  // namespace stored

/// They are known by their bodies, whatever their names, and those need no further reading. This adds the
/// store's types to the program's `objects`.
std::optional<Accessors> find_accessors(Program& program, const Scope& scope);

}  // namespace codex::roc::read
