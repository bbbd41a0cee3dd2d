#include "roc/read/modules.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

#include "base/checksum.h"
#include "base/embedded.h"
#include "base/format.h"
#include "roc/read/lexer.h"

namespace codex::roc::read {
namespace {

/// The checksums of the `words_of` modules as earlier releases wrote them, which users still have.
constexpr std::pair<std::string_view, uint32_t> kEarlierModules[] = {
    {"CceText", 0xB45A5B06}, {"Prelude", 0x6EDC9C1A}, {"Mem", 0xAC83558C}, {"Machine", 0xAF249502}};

const EmbeddedFile* runtime_file(std::string_view name) {
  return find_embedded(fmt::format("roc/runtime/{}.roc", name));
}

bool is_namespace(const Node& item, std::string_view name) {
  return item.is(Syntax::Declaration) && name_of(item) == name && item.parts[1].is(Syntax::List) &&
         item.parts[1].parts.empty();
}

/// A formatter adds and removes commas and brackets.
std::string words_of(std::string_view text, uint32_t file) {
  std::string words;
  for (const Token& token : tokenize(text, file)) {
    if (token.kind != Token::Kind::Symbol || token.text.find_first_of(",(){}") != 0)
      words += token.text + '\n';
  }
  return words;
}

}  // namespace

std::string_view name_of(const Node& item) {
  if (item.is(Syntax::Annotation)) return item.text;
  const bool names = item.is(Syntax::Declaration) || (item.is(Syntax::Let) && item.parts[0].is(Syntax::Name));
  return names ? item.parts[0].text : std::string_view();
}

const Node* ParsedModule::find(Syntax kind, std::string_view item_name) const {
  for (const Node& item : items) {
    if (item.is(kind) && name_of(item) == item_name) return &item;
  }
  return nullptr;
}

ParsedModule parse_file(std::string name, std::string_view text, uint32_t file) {
  ParsedModule module{std::move(name), {}};
  std::vector<Node> outside;
  for (Node& item : parse_module(text, file)) {
    module.is_whole =
        module.is_whole ||
        name_of(item) == (item.is(Syntax::Declaration) ? std::string_view(module.name) : "main!") ||
        item.is(Syntax::Other);
    if (is_namespace(item, module.name)) {
      std::move(item.parts.begin() + 2, item.parts.end(), std::back_inserter(module.items));
    } else {
      outside.push_back(std::move(item));
    }
  }
  module.exposed = module.items.size();
  std::move(outside.begin(), outside.end(), std::back_inserter(module.items));
  return module;
}

const ParsedModule* runtime_module(std::string_view name) {
  static std::mutex mutex;
  static std::map<const EmbeddedFile*, ParsedModule> parsed;
  const EmbeddedFile* file = runtime_file(name);
  if (file == nullptr) return nullptr;
  const std::lock_guard lock(mutex);
  if (!parsed.contains(file)) parsed.emplace(file, parse_file(std::string(name), file->text, 0));
  return &parsed.at(file);
}

bool is_runtime_text(std::string_view name, std::string_view text, uint32_t file) {
  const std::string_view ours = runtime_file(name)->text;
  if (text.ends_with(ours)) return true;
  const std::string words = words_of(text, file);
  return words == words_of(ours, file) ||
         std::ranges::count(kEarlierModules, std::pair(name, checksum_of(words))) > 0;
}

}  // namespace codex::roc::read
