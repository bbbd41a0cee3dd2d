#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

#include "base/fingerprint.h"

namespace codex::db {

/// Names one memoized function. Declare each once, as a constant beside that function.
struct Query {
  constexpr explicit Query(std::string_view query_name) : name(query_name) {
    for (const char letter : name) id = mix(id, static_cast<uint64_t>(letter));
  }

  std::string_view name;
  Fingerprint id = 0;
};

/// The latest result of each query for each `slot`, such as a DefId's index. A result is reused while its
/// `stamp`, a fingerprint of all that it was computed from, is unchanged. So nothing is ever invalidated,
/// and snapshots of any age share one table.
///
/// Thread-safe. No lock is held while computing, so two threads may compute the same result.
class Memos {
 public:
  Memos();
  ~Memos();

  /// `compute` returns a Value or a `shared_ptr` to one.
  template <class Value, class Compute>
  std::shared_ptr<const Value> get(const Query& query, uint64_t slot, Fingerprint stamp, Compute&& compute) {
    Entry<Value> known = latest<Value>(query, slot);
    if (known.value && known.stamp == stamp) return std::move(known.value);
    std::shared_ptr<const Value> value;
    if constexpr (std::is_convertible_v<decltype(compute()), std::shared_ptr<const Value>>) {
      value = compute();
    } else {
      value = std::make_shared<Value>(compute());
    }
    count_run(query);
    put(query, slot, stamp, value);
    return value;
  }

  template <class Value>
  struct Entry {
    std::shared_ptr<const Value> value;
    Fingerprint stamp = 0;
  };

  /// With `put` and `count_run`, for a query that can revalidate or patch a stale result.
  template <class Value>
  Entry<Value> latest(const Query& query, uint64_t slot) {
    Entry<void> entry = find(query, slot);
    return {std::static_pointer_cast<const Value>(std::move(entry.value)), entry.stamp};
  }
  void put(const Query& query, uint64_t slot, Fingerprint stamp, std::shared_ptr<const void> value);
  void count_run(const Query& query);

  /// How often the query of that name has been computed.
  uint64_t runs(std::string_view query_name) const;

  /// Drops every result of the query of that name.
  void forget(std::string_view query_name);
  /// Drops the results that were not used since the sweep before.
  void sweep();
  size_t size() const;

 private:
  struct Shard;

  Entry<void> find(const Query& query, uint64_t slot);

  std::unique_ptr<Shard[]> shards_;
};

}  // namespace codex::db
