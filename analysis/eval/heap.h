#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "eval/run.h"
#include "eval/value.h"

namespace codex::eval {

/// Owns every object of one run, and keeps its accounts of memory and steps. It collects only when told to,
/// between calls, so the code that makes values need not protect them.
class Heap {
 public:
  static constexpr size_t kBytesPerStep = 64;

  explicit Heap(const Limits& limits) : limits_(limits) {}
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  Value text(std::string units);
  Value append_text(Value left, Value right);
  Value tuple(Tag tag, std::vector<Value> values);
  Value variant(Name constructor_name, uint32_t constructor, std::vector<Value> fields);
  Value closure(const Function& function, std::vector<Value> captured, std::vector<Value> applied = {});

  Value list(std::vector<Value> elements);
  Value copy_list(Value source);
  /// A copy that is not among the `objects_made`, since Cobblestone keeps a literal list off the heap.
  Value literal_list(Value source);
  /// A view of all but the first element: a write to either list shows in the other.
  Value tail(List& list);
  void push(List& list, Value element);
  void insert(List& list, size_t index, Value element);
  void set(List& list, size_t index, Value element);

  /// Counts memory that is no object, such as a stack or a page of Mem.
  void reserve(size_t bytes);
  void release(size_t bytes) { reserved_ -= bytes; }
  /// Counts work against the budget, and looks for cancellation.
  void spend(uint64_t steps);
  /// Call it before making something whose size the program chose.
  void expect(size_t count, size_t bytes_each = 1) const;

  bool wants_collection() const { return held_ > next_collection_; }
  /// Frees all that `roots` do not reach.
  void collect(std::vector<Object*> roots);
  size_t peak_bytes() const { return peak_; }

  /// Stands for the bytes that Cobblestone's heap would hold besides Mem's: a mark notes it, and a rewind
  /// sets it back. Never 0.
  uint32_t objects_made = 1;

 private:
  static constexpr size_t kLeastGrowth = size_t{4} << 20;

  template <class Kind>
  Kind* adopt(std::unique_ptr<Kind> object);
  void count(size_t bytes);
  /// Gives the list a store that holds its elements alone.
  void own(List& list);
  Value range(Tuple* store, size_t first, size_t length);

  Limits limits_;
  Object* objects_ = nullptr;
  size_t held_ = 0;
  size_t reserved_ = 0;
  size_t peak_ = 0;
  size_t next_collection_ = kLeastGrowth;
  uint64_t steps_ = 0;
};

}  // namespace codex::eval
