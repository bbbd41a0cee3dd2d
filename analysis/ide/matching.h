#pragma once

#include <cstdint>
#include <string_view>

namespace codex::ide {

/// Whether the byte can be part of a name.
bool is_name_byte(char byte);

/// Whether `text` holds `word` with no more of a name on either side.
bool spells(std::string_view text, std::string_view word);

/// Best first. All but Exact and Prefix ignore case.
enum class Match : uint8_t { Exact, Prefix, Inside, Scattered, None };

/// How well a name answers what the user typed. Scattered letters come in order, and the first starts a word.
Match match(std::string_view name, std::string_view typed);

}  // namespace codex::ide
