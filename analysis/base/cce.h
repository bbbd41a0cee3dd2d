#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// CCE, the alphabet of Codex's Text. A character has a *code*; a Text is a sequence of *units*, bytes that
/// frame each code as UTF-8 frames a code point. Length, indexing and ordering are those of the units.
namespace codex::cce {

constexpr uint32_t kNewline = 1;
constexpr uint32_t kSpace = 2;
constexpr uint32_t kDigitZero = 3;
/// `?`, which stands for every character that the alphabet lacks.
constexpr uint32_t kUnknown = 68;

bool contains(char32_t code_point);
/// The lowest code of the character, or `kUnknown`.
uint32_t code_of(char32_t code_point);
std::optional<char32_t> code_point_of(int64_t code);

/// Appends the one to four units that frame `code`.
void append_code(std::string& units, uint32_t code);

/// Valid UTF-8 to units.
std::string encode(std::string_view utf8_text);
/// Units to valid UTF-8. A frame that names no character gives U+FFFD.
std::string decode(std::string_view units);

constexpr bool is_letter(int64_t code) { return (code >= 13 && code <= 64) || (code >= 97 && code <= 127); }
constexpr bool is_digit(int64_t code) { return code >= 3 && code <= 12; }
constexpr bool is_whitespace(int64_t code) { return code >= 1 && code <= 2; }

}  // namespace codex::cce
