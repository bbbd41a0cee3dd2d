#include "roc/spelling.h"

#include <utf8/unchecked.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/format.h"

namespace codex::roc {
namespace {

constexpr std::string_view kKeywords =
    " and app as break crash dbg else expect exposes exposing for generates has hosted if implements import "
    "imports in interface match module or package packages platform provides requires return targets var "
    "where while with ";
constexpr std::string_view kRocTypes =
    " Bool Box Dec Dict F32 F64 Frac Hasher Int Iter List Num Numeral Range Result Set Str Stream Try "
    "U8 U16 U32 U64 U128 I8 I16 I32 I64 I128 ";
constexpr std::string_view kRocModules =
    " BLAKE3 Builtin Crypto Digest Echo Encoding HttpHeader Json Main SHA256 ";

bool lists(std::string_view words, const std::string& word) {
  return words.find(' ' + word + ' ') != std::string_view::npos;
}

bool is_upper(char32_t letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char32_t letter) { return letter >= 'a' && letter <= 'z'; }
bool is_digit(char32_t letter) { return letter >= '0' && letter <= '9'; }
bool is_plain(char32_t letter) { return is_upper(letter) || is_lower(letter) || is_digit(letter); }

template <class Visit>
void for_each_letter(std::string_view text, const Visit& visit) {
  for (auto at = text.begin(); at < text.end();) visit(static_cast<char32_t>(utf8::unchecked::next(at)));
}

/// Roc's names are ASCII, so any other letter is written as its code point.
std::string ascii_name(std::string_view name) {
  std::string spelled;
  for_each_letter(name, [&](char32_t letter) {
    if (is_plain(letter)) {
      spelled += static_cast<char>(letter);
    } else if (letter == '[') {
      spelled += "_of_";
    } else if (letter == ',') {
      spelled += "_and_";
    } else if (letter == ']') {
      spelled += "_end";
    } else if (letter < 0x80) {
      spelled += '_';
    } else {
      spelled += fmt::format("_u{:04x}", static_cast<uint32_t>(letter));
    }
  });
  spelled.erase(0, spelled.find_first_not_of('_'));
  return spelled;
}

std::string capitalised(std::string name) {
  if (name.empty() || is_digit(name[0])) return 'N' + name;
  if (is_lower(name[0])) name[0] += 'A' - 'a';
  return name;
}

bool is_taken(const std::string& name) {
  return lists(kRocTypes, name) || find_embedded("roc/runtime/" + name + ".roc") != nullptr;
}

/// Two names that are spelled alike cannot both be ordinary.
bool is_ordinary(const std::string& name, const std::string& spelled) {
  return name.find('_') == std::string::npos && name[0] == spelled[0];
}

template <class Member>
std::string member_name(const std::vector<Member>& members, Name name,
                        std::string (*spell)(std::string_view)) {
  std::string spelled = spell(name.text());
  if (is_ordinary(name.text(), spelled)) return spelled;
  const bool clashes = std::any_of(members.begin(), members.end(), [&](const Member& other) {
    return other.name != name && spell(other.name.text()) == spelled;
  });
  const auto own =
      std::find_if(members.begin(), members.end(), [&](const Member& each) { return each.name == name; });
  return clashes ? fmt::format("{}_{}", spelled, own - members.begin() + 1) : spelled;
}

}  // namespace

std::string value_name(std::string_view codex_name) {
  std::string name = ascii_name(codex_name);
  if (name.empty() || is_digit(name[0])) name.insert(0, "n");
  if (is_upper(name[0])) name[0] += 'a' - 'A';
  return lists(kKeywords, name) || name == kBoxedTypes ? name + '_' : name;
}

std::string tag_name(std::string_view codex_name) { return capitalised(ascii_name(codex_name)); }

std::string field_name(const check::TypeDeclaration* owner, Name field) {
  return owner != nullptr ? member_name(owner->fields, field, value_name) : value_name(field.text());
}

std::string constructor_name(const check::TypeDeclaration* owner, Name constructor) {
  return owner != nullptr ? member_name(owner->constructors, constructor, tag_name)
                          : tag_name(constructor.text());
}

std::string type_name(std::string_view codex_name) {
  const std::string name = tag_name(codex_name);
  return is_taken(name) ? name + '_' : name;
}

std::string module_name(std::string_view chapter) {
  if (const size_t quire = chapter.find("--"); quire != std::string_view::npos)
    chapter.remove_prefix(quire + 2);
  std::string name;
  bool starts_word = true;
  for (const char letter : ascii_name(chapter)) {
    if (letter != '_')
      name += starts_word && is_lower(letter) ? static_cast<char>(letter + 'A' - 'a') : letter;
    starts_word = letter == '_';
  }
  name = capitalised(name);
  return is_taken(name) || lists(kRocModules, name) ? name + '_' : name;
}

std::string string_literal(std::string_view utf8_text) {
  std::string literal = "\"";
  for (size_t at = 0; at < utf8_text.size(); ++at) {
    const char unit = utf8_text[at];
    if (unit == '\n') {
      literal += "\\n";
    } else if (unit == '"' || unit == '\\' || utf8_text.substr(at).starts_with("${")) {
      literal += {'\\', unit};
    } else if (static_cast<unsigned char>(unit) < ' ' || unit == 0x7F) {
      literal += fmt::format("\\u({:x})", static_cast<int>(unit));
    } else {
      literal += unit;
    }
  }
  return literal + '"';
}

std::string doc_comment(std::string_view prose, std::string_view indent) {
  std::string comment;
  while (!prose.empty()) {
    std::string line(prose.substr(0, prose.find_first_of("\r\n")));
    prose.remove_prefix(std::min(prose.size(), line.size() + 1));
    std::replace_if(line.begin(), line.end(), [](unsigned char unit) { return unit < ' '; }, ' ');
    line.erase(line.find_last_not_of(' ') + 1);
    comment += fmt::format("{}##{}{}\n", indent, line.empty() ? "" : " ", line);
  }
  return comment;
}

}  // namespace codex::roc
