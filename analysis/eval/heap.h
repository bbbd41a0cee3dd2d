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
  /// A new list of the elements from `skip` on.
  Value copy_list(Value source, size_t skip = 0);
  void push(List& list, Value element);
  void insert(List& list, size_t index, Value element);
  void set(List& list, size_t index, Value element);

  /// Counts memory that the run holds to its end, such as the stack or a page of Mem.
  void reserve(size_t bytes);
  /// Counts work against the budget, and looks for cancellation.
  void spend(uint64_t steps);
  /// Call it before making something whose size the program chose.
  void expect(size_t count, size_t bytes_each = 1) const;

  bool wants_collection() const { return held_ > next_collection_; }
  /// Frees all that `roots` do not reach.
  void collect(std::vector<Object*> roots);
  size_t peak_bytes() const { return peak_; }

 private:
  static constexpr size_t kLeastGrowth = size_t{4} << 20;

  template <class Kind>
  Kind* adopt(std::unique_ptr<Kind> object);
  void count(size_t bytes);
  /// Gives the list a store that holds its elements alone.
  void own(List& list);

  Limits limits_;
  Object* objects_ = nullptr;
  size_t held_ = 0;
  size_t reserved_ = 0;
  size_t peak_ = 0;
  size_t next_collection_ = kLeastGrowth;
  uint64_t steps_ = 0;
};

}  // namespace codex::eval
