#include <unordered_map>

#include "base/embedded.h"

namespace codex {
namespace {

std::unordered_map<std::string_view, FileMaker>& makers() {
  static std::unordered_map<std::string_view, FileMaker> all;
  return all;
}

}  // namespace

bool offer_generated_file(std::string_view path, FileMaker make) {
  return makers().emplace(path, make).second;
}

const std::string* find_generated(std::string_view path) {
  const auto found = makers().find(path);
  return found == makers().end() ? nullptr : &found->second();
}

}  // namespace codex
