#include "db/memos.h"

#include <bit>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace codex::db {
namespace {

constexpr size_t kShards = 64;
constexpr size_t kLeastSlots = 16;

Fingerprint key_of(const Query& query, uint64_t slot) { return mix(query.id, slot) | Fingerprint{1} << 63; }

size_t shard_index(Fingerprint key) { return (key >> 40) % kShards; }

}  // namespace

/// An open-addressed table, since a keystroke makes a few look-ups for each file and most miss the cache.
struct alignas(64) Memos::Shard {
  /// Vacant while its key is 0.
  struct Stored {
    Fingerprint key = 0;
    Entry<void> entry;
    uint32_t query = 0;
    bool used = true;
  };

  Stored& place_of(Fingerprint key) {
    size_t at = key & (results.size() - 1);
    while (results[at].key != 0 && results[at].key != key) at = (at + 1) & (results.size() - 1);
    return results[at];
  }

  /// Keeps the results that pass the test, in a table at most half full.
  template <class Test>
  void rebuild(const Test& keeps) {
    std::vector<Stored> kept = std::move(results);
    std::erase_if(kept, [&](const Stored& stored) { return stored.key == 0 || !keeps(stored); });
    count = kept.size();
    results = std::vector<Stored>(std::bit_ceil(2 * count + kLeastSlots));
    for (Stored& stored : kept) place_of(stored.key) = std::move(stored);
  }

  std::mutex mutex;
  std::vector<Stored> results = std::vector<Stored>(kLeastSlots);
  size_t count = 0;
  std::unordered_map<Fingerprint, uint64_t> runs;
};

Memos::Memos() : shards_(std::make_unique<Shard[]>(kShards)) {}

Memos::~Memos() = default;

Memos::Entry<void> Memos::find(const Query& query, uint64_t slot) {
  const Fingerprint key = key_of(query, slot);
  Shard& shard = shards_[shard_index(key)];
  const std::lock_guard lock(shard.mutex);
  Shard::Stored& stored = shard.place_of(key);
  stored.used = true;
  return stored.entry;
}

void Memos::put(const Query& query, uint64_t slot, Fingerprint stamp, std::shared_ptr<const void> value) {
  const Fingerprint key = key_of(query, slot);
  Shard& shard = shards_[shard_index(key)];
  // Swapped in, so that the old result is freed after the lock is released.
  Shard::Stored stored{key, {std::move(value), stamp}, static_cast<uint32_t>(query.id)};
  const std::lock_guard lock(shard.mutex);
  if (4 * shard.count >= 3 * shard.results.size()) shard.rebuild([](const Shard::Stored&) { return true; });
  std::swap(shard.place_of(key), stored);
  if (stored.key == 0) ++shard.count;
}

void Memos::count_run(const Query& query) {
  Shard& shard = shards_[shard_index(query.id)];
  const std::lock_guard lock(shard.mutex);
  ++shard.runs[query.id];
}

uint64_t Memos::runs(std::string_view query_name) const {
  const Query query(query_name);
  Shard& shard = shards_[shard_index(query.id)];
  const std::lock_guard lock(shard.mutex);
  return shard.runs[query.id];
}

void Memos::forget(std::string_view query_name) {
  const auto query = static_cast<uint32_t>(Query(query_name).id);
  for (Shard& shard : std::span(shards_.get(), kShards)) {
    const std::lock_guard lock(shard.mutex);
    shard.rebuild([&](const Shard::Stored& stored) { return stored.query != query; });
  }
}

void Memos::sweep() {
  for (Shard& shard : std::span(shards_.get(), kShards)) {
    const std::lock_guard lock(shard.mutex);
    shard.rebuild([](const Shard::Stored& stored) { return stored.used; });
    for (Shard::Stored& stored : shard.results) stored.used = false;
  }
}

size_t Memos::size() const {
  size_t total = 0;
  for (Shard& shard : std::span(shards_.get(), kShards)) {
    const std::lock_guard lock(shard.mutex);
    total += shard.count;
  }
  return total;
}

}  // namespace codex::db
