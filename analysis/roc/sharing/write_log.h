#pragma once

#include <vector>

#include "base/fuel.h"
#include "roc/sharing/body_sharing.h"

namespace codex::roc {

/// The writes made so far on one way through a body. Roc's copy of an object misses those made after its
/// holder got it, so reading such a copy is noted as a SharedWrite.
class WriteLog {
 public:
  /// In place of a record's field: all of a list, or only its elements, or only its length.
  static constexpr Path::Step kWhole = UINT16_MAX;
  static constexpr Path::Step kElements = kWhole - 1;
  static constexpr Path::Step kLength = kWhole - 2;

  struct Entry {
    /// Of the written object itself, so its `at` is empty.
    Holding object;
    Path::Step member = kWhole;
    check::Type type;
    Span span;
    uint32_t time = 0;
  };

  WriteLog(ObjectTypes& types, std::vector<SharedWrite>& shared) : types_(types), shared_(shared) {}

  void add(const Holding& object, Path::Step member, check::Type type, Span span);
  /// Reads one member of the value itself.
  void read(const Holdings& value, check::Type type, Path::Step member);
  /// Reads all that the value holds, which is then as new as the last write.
  void read_all(const Holdings& value, check::Type type);
  void refresh(Holdings& value) const;
  void share(check::Type type, Span span, SharedWrite::Reason reason);
  uint32_t now() const { return now_; }

  size_t size() const { return entries_.size(); }
  /// Takes out those of a branch, to be put back when the other branches have been read.
  void move_since(size_t size, std::vector<Entry>& aside);
  void restore(const std::vector<Entry>& aside);

 private:
  ObjectTypes& types_;
  std::vector<SharedWrite>& shared_;
  std::vector<Entry> entries_;
  uint32_t now_ = 0;
  Fuel fuel_;
};

/// Whether the object may be among those that `holding` speaks for.
bool may_include(const Holding& holding, const Holding& object);

}  // namespace codex::roc
