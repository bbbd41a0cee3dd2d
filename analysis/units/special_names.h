#pragma once

#include <string>
#include <string_view>

#include "base/ids.h"

/// Names of the user's that Cobblestone gives a meaning.
namespace codex::units {

constexpr std::string_view kConversionJoint = "-to-";

/// Of the function that converts one unit to another.
inline Name conversion_name(Name from, Name to) {
  return Name::of(from.text() + std::string(kConversionJoint) + to.text());
}

/// Where one chapter defines both, the first evaluates its argument on the deck.
constexpr std::string_view kDeckRecord = "deck-record";
constexpr std::string_view kDeckAllocator = "init-phase-allocator";

/// They serve `read-text` and `write-file` where nothing handles those.
constexpr std::string_view kReadServicer = "fat16-servicer-read";
constexpr std::string_view kWriteServicer = "fat16-servicer-write";

}  // namespace codex::units
