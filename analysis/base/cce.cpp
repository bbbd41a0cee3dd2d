#include "base/cce.h"

#include <utf8/unchecked.h>

#include <array>
#include <iterator>

namespace codex::cce {
namespace {

using namespace std::string_view_literals;

/// The characters of one unit, in the order of their codes.
constexpr std::u32string_view kSingles =
    U"\0\n 0123456789etaoinshrdlcumwfgypbvkjxqzETAOINSHRDLCUMWFGYPBVKJXQZ"
    U".,!?:;'\"-()+=*<>/@#&_\\|[]{}~`^$%éèêëáàâäóôöúüñçíаоеинтсрвлкмдпу"sv;
static_assert(kSingles.size() == 128);

struct Block {
  uint32_t code;
  char32_t code_point;
  uint32_t size;
};

/// Some overlap in code points; the first that holds a character gives its code.
constexpr Block kBlocks[] = {
    {128, 0x0080, 256},     {384, 0x0400, 128},   {512, 0x0370, 128},    {640, 0x0600, 128},
    {768, 0x0590, 128},     {896, 0x0900, 128},   {1024, 0x0E00, 128},   {1152, 0x1100, 128},
    {1280, 0x4E00, 512},    {1792, 0x3040, 256},  {2048, 0x2200, 128},   {2176, 0x3000, 64},
    {2240, 0x3040, 96},     {2336, 0x30A0, 96},   {2432, 0x4E00, 20992}, {23424, 0x3400, 6592},
    {30016, 0xAC00, 11172}, {41188, 0x0E00, 256}, {41444, 0x2000, 512},  {41956, 0x1F300, 1024},
    {42980, 0x2600, 256},   {43236, 0x2700, 192},
};

/// The first code of the frames of one, two, three and four units, and the bits that mark their first unit.
constexpr std::array<uint32_t, 4> kFirstCode = {0, 128, 2176, 67712};
constexpr std::array<uint32_t, 4> kLeadMark = {0x00, 0xC0, 0xE0, 0xF0};
constexpr char32_t kReplacement = 0xFFFD;

}  // namespace

bool contains(char32_t code_point) { return code_point == U'?' || code_of(code_point) != kUnknown; }

uint32_t code_of(char32_t code_point) {
  const size_t single = kSingles.find(code_point);
  if (single != std::u32string_view::npos) return static_cast<uint32_t>(single);
  for (const Block& block : kBlocks) {
    if (code_point - block.code_point < block.size) return block.code + (code_point - block.code_point);
  }
  return kUnknown;
}

std::optional<char32_t> code_point_of(int64_t code) {
  if (code >= 0 && code < 128) return kSingles[static_cast<size_t>(code)];
  for (const Block& block : kBlocks) {
    if (code >= block.code && code - block.code < block.size) {
      return static_cast<char32_t>(block.code_point + (code - block.code));
    }
  }
  return std::nullopt;
}

void append_code(std::string& units, uint32_t code) {
  size_t following = kFirstCode.size() - 1;
  while (code < kFirstCode[following]) --following;
  const uint32_t bits = code - kFirstCode[following];
  units += static_cast<char>(kLeadMark[following] | (bits >> (6 * following)));
  while (following-- > 0) units += static_cast<char>(0x80 | ((bits >> (6 * following)) & 0x3F));
}

std::string encode(std::string_view utf8_text) {
  std::string units;
  for (const char* next = utf8_text.data(); next != utf8_text.data() + utf8_text.size();) {
    append_code(units, code_of(utf8::unchecked::next(next)));
  }
  return units;
}

std::string decode(std::string_view units) {
  std::string text;
  for (size_t at = 0; at < units.size();) {
    const auto lead = static_cast<uint8_t>(units[at++]);
    size_t following = kLeadMark.size() - 1;
    while (lead < kLeadMark[following]) --following;
    uint32_t bits = lead - kLeadMark[following];
    size_t read = 0;
    for (; read < following && at < units.size() && (units[at] & 0xC0) == 0x80; ++read) {
      bits = bits << 6 | (units[at++] & 0x3F);
    }
    const bool whole = read == following && (following > 0 || lead < 128);
    const auto code_point = whole ? code_point_of(kFirstCode[following] + bits) : std::nullopt;
    utf8::unchecked::append(code_point.value_or(kReplacement), std::back_inserter(text));
  }
  return text;
}

}  // namespace codex::cce
