#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "check/type.h"
#include "eval/stop.h"
#include "eval/value.h"

namespace codex::eval {

class Vm;
using Arguments = const Value*;

/// The meaning of a builtin, or of an operation that nothing handles.
struct Primitive {
  std::string_view name;
  uint8_t arity;
  Value (*run)(Vm& vm, Arguments arguments);
};

const Primitive* find_primitive(Name name);
/// The one for a mention of that type, where the lane type or a kernel's 32 bits make a difference.
const Primitive* choose_primitive(Name name, check::Type type, bool is_kernel);

// The tables, in primitives/. A row's name may end in a variant, as `bit-shl/kernel` does.
std::span<const Primitive> number_primitives();
std::span<const Primitive> text_primitives();
std::span<const Primitive> list_primitives();
std::span<const Primitive> vector_primitives();
std::span<const Primitive> console_primitives();
std::span<const Primitive> memory_primitives();
std::span<const Primitive> machine_primitives();
std::span<const Primitive> device_primitives();

/// Traps unless `index` is below `limit`.
inline size_t checked_index(int64_t index, size_t limit, size_t length) {
  if (static_cast<uint64_t>(index) >= limit)
    trap("index {} is out of range: the length is {}", index, length);
  return static_cast<size_t>(index);
}
inline size_t checked_index(int64_t index, size_t length) { return checked_index(index, length, length); }

inline Value element_at(Value list, int64_t index) {
  return list.list().elements()[checked_index(index, list.list().length)];
}

/// Of a list of Integers.
std::string low_bytes(Value list);

inline Value first_argument(Vm& /*vm*/, Arguments arguments) { return arguments[0]; }

template <int64_t kNumber>
Value always(Vm& /*vm*/, Arguments /*arguments*/) {
  return Value::integer(kNumber);
}

inline Value count_of(size_t count) { return Value::integer(static_cast<int64_t>(count)); }

}  // namespace codex::eval
