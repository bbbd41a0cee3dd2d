#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "base/format.h"

namespace codex::test {

constexpr const char* kValidCorpus = "../shared/corpus/valid";

/// Without the public corpus, prints the line that scripts/test repeats, and fails the test in CI.
inline bool has_corpus(std::string_view task) {
  if (std::filesystem::exists(kValidCorpus)) return true;
  fmt::print("skipped: {} the corpus, since there is no ../shared\n", task);
  const char* ci = std::getenv("CI");
  CHECK_FALSE((ci != nullptr && std::string_view(ci) == "true"));
  return false;
}

}  // namespace codex::test
