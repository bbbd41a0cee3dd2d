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

/// A class declares the record type of its dictionaries, with a field for each method and each superclass.
inline Name dictionary_name(Name type_class) { return Name::of(type_class.text() + "Dict"); }
inline Name method_field(Name method) { return Name::of(method.text() + "-impl"); }
constexpr std::string_view kSuperPrefix = "__super-";
inline Name superclass_field(Name super) { return Name::of(std::string(kSuperPrefix) + super.text()); }

/// Where one chapter defines both, the first evaluates its argument on the deck.
constexpr std::string_view kDeckRecord = "deck-record";
constexpr std::string_view kDeckAllocator = "init-phase-allocator";

/// They serve `read-text` and `write-file` where nothing handles those.
constexpr std::string_view kReadServicer = "fat16-servicer-read";
constexpr std::string_view kWriteServicer = "fat16-servicer-write";

}  // namespace codex::units
