#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

namespace codex::roc {

/// The way from a value to one inside it.
struct Path {
  using Step = uint16_t;
  static constexpr uint8_t kLongest = 4;
  /// Any element of a list.
  static constexpr Step kElement = UINT16_MAX;
  static constexpr Step kFieldsPerConstructor = 128;

  /// A record's field is that of constructor 0.
  static Step member(int64_t constructor, int64_t field) {
    return static_cast<Step>((constructor * kFieldsPerConstructor + field) % kElement);
  }

  std::array<Step, kLongest> steps = {};
  uint8_t size = 0;

  bool starts_with(const Path& prefix) const;
  Path first(uint8_t count) const;
  Path after(uint8_t count) const;
  /// False, and as much as fits, if the two are too long.
  bool append(const Path& more);
  auto operator<=>(const Path&) const = default;
};

/// How much of a value a Holding speaks for.
enum class Extent : uint8_t {
  Object,   ///< The object at `at` is the one at `from`.
  Tree,     ///< So is each object under it, by the same path.
  Blurred,  ///< Any object at or under `at` may be any at or under `from`.
  Inside,   ///< The same, but only for those under `at`.
};

/// Says that part of a value may be part of a *root*: a parameter, or something that the definition made.
struct Holding {
  Path at;
  Extent extent = Extent::Tree;
  uint64_t root = 0;
  Path from = {};
  /// The holder has seen every write up to this one.
  uint32_t seen = 0;

  bool is_exact() const { return extent == Extent::Object || extent == Extent::Tree; }
  auto operator<=>(const Holding&) const = default;
};

/// All that one value may hold.
using Holdings = std::vector<Holding>;

/// Of the value at `path` inside this one.
Holdings part_of(const Holdings& whole, const Path& path);
Holdings part_of(const Holdings& whole, Path::Step step);
/// Adds `part` to `whole`, at `path`.
void place(Holdings& whole, const Path& path, const Holdings& part);
void place(Holdings& whole, Path::Step step, const Holdings& part);
/// The same objects, at no known place.
Holdings blurred(Holdings value);
/// Sorts, drops what is said twice, and blurs a member that has too many holdings.
void tidy(Holdings& value);

}  // namespace codex::roc
