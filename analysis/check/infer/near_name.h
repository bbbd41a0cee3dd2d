#pragma once

#include <cstddef>
#include <string_view>

#include "base/fuel.h"
#include "units/scope.h"

namespace codex::check {

/// Finds what a misspelled name was most likely meant to be. Of equally near ones, the first considered wins.
class NearName {
 public:
  explicit NearName(std::string_view written);

  /// The candidate's text must outlive this.
  void consider(std::string_view candidate);
  /// The same for each of the unit's values.
  void consider_values(const units::Scope& scope, Fuel& fuel);
  /// Empty if none is near.
  std::string_view best() const { return best_; }

 private:
  std::string_view written_;
  std::string_view best_;
  size_t limit_;
};

}  // namespace codex::check
