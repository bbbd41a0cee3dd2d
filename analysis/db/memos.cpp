#include "db/memos.h"

#include <mutex>
#include <span>
#include <unordered_map>

namespace codex::db {
namespace {

constexpr size_t kShards = 64;

size_t shard_index(Fingerprint key) { return (key >> 40) % kShards; }

}  // namespace

struct alignas(64) Memos::Shard {
  struct Stored {
    Entry<void> entry;
    uint32_t query = 0;
    bool used = true;
  };

  std::mutex mutex;
  std::unordered_map<Fingerprint, Stored> results;
  std::unordered_map<Fingerprint, uint64_t> runs;
};

Memos::Memos() : shards_(std::make_unique<Shard[]>(kShards)) {}

Memos::~Memos() = default;

Memos::Entry<void> Memos::find(const Query& query, uint64_t slot) {
  const Fingerprint key = mix(query.id, slot);
  Shard& shard = shards_[shard_index(key)];
  const std::lock_guard lock(shard.mutex);
  const auto found = shard.results.find(key);
  if (found == shard.results.end()) return {};
  found->second.used = true;
  return found->second.entry;
}

void Memos::put(const Query& query, uint64_t slot, Fingerprint stamp, std::shared_ptr<const void> value) {
  const Fingerprint key = mix(query.id, slot);
  Shard& shard = shards_[shard_index(key)];
  // Swapped in, so that the old result is freed after the lock is released.
  Shard::Stored stored{{std::move(value), stamp}, static_cast<uint32_t>(query.id)};
  const std::lock_guard lock(shard.mutex);
  std::swap(shard.results[key], stored);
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
    std::erase_if(shard.results, [&](const auto& result) { return result.second.query == query; });
  }
}

void Memos::sweep() {
  for (Shard& shard : std::span(shards_.get(), kShards)) {
    const std::lock_guard lock(shard.mutex);
    std::erase_if(shard.results, [](const auto& result) { return !result.second.used; });
    for (auto& result : shard.results) result.second.used = false;
  }
}

size_t Memos::size() const {
  size_t total = 0;
  for (Shard& shard : std::span(shards_.get(), kShards)) {
    const std::lock_guard lock(shard.mutex);
    total += shard.results.size();
  }
  return total;
}

}  // namespace codex::db
