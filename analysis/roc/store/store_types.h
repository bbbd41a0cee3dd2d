#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "roc/calling.h"
#include "roc/sharing/object_types.h"

namespace codex::roc {

/// What is kept in the store, and which function values take it.
struct StoreLayout {
  Name store_name;
  /// Erased. Each object of such a type is an index into a list of the store.
  std::vector<check::Type> shared;
  /// The shared lists whose tails may see a write. Views.roc keeps them.
  std::vector<check::Type> viewed;
  /// By `function_key`.
  std::unordered_set<check::Type> stored_functions;

  check::Type store() const { return check::Type::named(store_name); }
  bool is_shared(check::Type type) const;
  bool is_viewed(check::Type type) const;
};

/// The last arrow, erased: what a function has in common with its partial applications.
check::Type function_key(check::Type function);

/// Gives each type its form in the rewritten program. It caches, so it belongs to one thread.
class StoreTypes {
 public:
  StoreTypes(const StoreLayout& layout, const Calling& calling)
      : layout_(layout), calling_(calling), objects_(calling.program()) {}

  const StoreLayout& layout() const { return layout_; }
  const core::Program& program() const { return calling_.program(); }

  /// Whether comparing two values of the type reads the store.
  bool reaches_shared(check::Type type);
  /// The erased types of all that the value leads to, and of what its functions take and give.
  const std::vector<check::Type>& all_parts(check::Type type);
  bool changes(check::Type type);

  check::Type represent(check::Type type);
  /// What the store holds for a shared object; for any other type, as `represent`.
  check::Type contents(check::Type type);
  /// Of the store's field for a shared type.
  check::Type field_for(check::Type type);
  /// Of a definition of that type and arity.
  check::Type signature(check::Type type, size_t arity, bool threaded);

  /// Whether this instance of a generic record or sum needs a declaration of its own.
  bool is_specialised(check::Type type);
  check::TypeDeclaration specialised(check::Type type);
  Name constructor_name(Name constructor, check::Type type);

 private:
  const StoreLayout& layout_;
  const Calling& calling_;
  ObjectTypes objects_;
  std::unordered_map<check::Type, std::vector<check::Type>> all_parts_;
  std::unordered_map<check::Type, bool> changes_;
};

}  // namespace codex::roc
