#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"

namespace codex::eval {

struct Function;
struct Value;

/// Anything on the Heap.
struct Object {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  virtual size_t bytes() const = 0;
  /// Appends the objects that this one holds.
  virtual void trace(std::vector<Object*>& reached) const = 0;

  Object* next = nullptr;
  bool marked = false;
};

enum class Tag : uint8_t {
  Unset,  ///< No value of the language: an empty handler slot, or a `lazy` that has not run.
  Nothing,
  Integer,
  Boolean,
  Char,
  Real,
  Single,  ///< A 32-bit Real, held as the double of the same value.
  // The rest are objects.
  Text,
  List,
  Record,   ///< A Tuple.
  Variant,  ///< A Tuple.
  Vector,   ///< A Tuple of lanes; a mask's are Booleans.
  Closure,
};

struct Text;
struct List;
struct Tuple;
struct Closure;

/// Copies freely: the Heap finds the live objects by tracing.
struct Value {
  Tag tag = Tag::Unset;
  /// For an Integer that is a heap mark, `Heap::objects_made` when it was taken; otherwise 0.
  uint32_t mark = 0;
  union {
    int64_t number = 0;
    double real;
    Object* object;
  };

  static Value scalar(Tag tag, int64_t number) {
    Value value;
    value.tag = tag;
    value.number = number;
    return value;
  }
  static Value nothing() { return scalar(Tag::Nothing, 0); }
  static Value integer(int64_t number) { return scalar(Tag::Integer, number); }
  static Value boolean(bool truth) { return scalar(Tag::Boolean, truth ? 1 : 0); }
  static Value floating(double real, Tag tag = Tag::Real) {
    Value value;
    value.tag = tag;
    value.real = tag == Tag::Single ? static_cast<float>(real) : real;
    return value;
  }
  static Value single(double real) { return floating(real, Tag::Single); }
  static Value of(Tag tag, Object* object) {
    Value value;
    value.tag = tag;
    value.object = object;
    return value;
  }

  bool is_object() const { return tag >= Tag::Text; }
  bool is_real() const { return tag == Tag::Real || tag == Tag::Single; }
  /// Valid until the next append to any Text.
  std::string_view units() const;
  List& list() const;
  Tuple& tuple() const;
  const Closure& closure() const;
};

void trace_values(std::span<const Value> values, std::vector<Object*>& reached);

/// The first `length` units of its owner's `store`. Appending to the longest text of a store extends the
/// store, which makes a chain of `&` linear.
struct Text final : Object {
  Text* owner = this;
  size_t length = 0;
  std::string store;

  size_t bytes() const override { return sizeof(Text) + store.capacity(); }
  void trace(std::vector<Object*>& reached) const override { reached.push_back(owner); }
};

/// The fields of a record or constructor, the lanes of a vector, or the store of some lists.
struct Tuple final : Object {
  std::vector<Value> values;
  Name constructor_name;
  uint32_t constructor = 0;
  /// More than one list reads it, so each copies it before changing an element.
  bool shared = false;
  /// A list and its tails read it, and see each other's writes.
  bool viewed = false;

  size_t bytes() const override { return sizeof(Tuple) + values.capacity() * sizeof(Value); }
  void trace(std::vector<Object*>& reached) const override { trace_values(values, reached); }
};

/// A range of a store, so that a copy or a tail costs nothing until it is written.
struct List final : Object {
  Tuple* store = nullptr;
  size_t first = 0;
  size_t length = 0;

  std::span<const Value> elements() const { return {store->values.data() + first, length}; }
  size_t bytes() const override { return sizeof(List); }
  void trace(std::vector<Object*>& reached) const override { reached.push_back(store); }
};

struct Closure final : Object {
  const Function* function = nullptr;
  std::vector<Value> captured;
  /// The arguments that it has been given, fewer than it takes.
  std::vector<Value> applied;

  size_t bytes() const override {
    return sizeof(Closure) + (captured.size() + applied.size()) * sizeof(Value);
  }
  void trace(std::vector<Object*>& reached) const override {
    trace_values(captured, reached);
    trace_values(applied, reached);
  }
};

inline std::string_view Value::units() const {
  const auto* text = static_cast<const Text*>(object);
  return {text->owner->store.data(), text->length};
}
inline List& Value::list() const { return *static_cast<List*>(object); }
inline Tuple& Value::tuple() const { return *static_cast<Tuple*>(object); }
inline const Closure& Value::closure() const { return *static_cast<const Closure*>(object); }

}  // namespace codex::eval
