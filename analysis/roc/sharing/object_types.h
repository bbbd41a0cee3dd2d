#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "roc/plain_types.h"
#include "roc/type_facts.h"

namespace codex::roc {

/// Whether some instances of the two erased types are equal.
bool may_equal(check::Type one, check::Type other);

/// What the values of each type can hold, where an *object* is a list or a record. It caches, so it belongs
/// to one thread.
class ObjectTypes {
 public:
  explicit ObjectTypes(const core::Program& program) : program_(program), facts_(type_facts(program)) {}

  bool is_object(check::Type type) const;
  bool is_recursive_sum(check::Type type) const;
  bool holds_objects(check::Type type);
  /// Whether a value of `type` can be, or lead to, an object of the erased type `object`.
  bool can_hold(check::Type type, check::Type object);
  /// The erased types of the value and of all that it leads to, short of a function's captures.
  const std::vector<check::Type>& parts_of(check::Type type);

 private:
  const core::Program& program_;
  std::shared_ptr<const TypeFacts> facts_;
  std::unordered_map<check::Type, std::vector<check::Type>> parts_;
  std::unordered_map<check::Type, bool> holds_objects_;
};

}  // namespace codex::roc
