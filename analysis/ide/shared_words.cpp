#include "ide/shared_words.h"

#include <algorithm>

#include "ide/subsequence.h"

namespace codex::ide {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::string_view kBetween = " \r\n()[]{},";
  std::vector<std::string_view> words;
  for (size_t begin = text.find_first_not_of(kBetween); begin != std::string_view::npos;) {
    const size_t end = std::min(text.size(), text.find_first_of(kBetween, begin));
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(kBetween, end);
  }
  return words;
}

Span span_in(std::string_view text, std::string_view word) {
  const auto begin = static_cast<uint32_t>(word.data() - text.data());
  return {begin, begin + static_cast<uint32_t>(word.size())};
}

}  // namespace

std::vector<std::pair<Span, Span>> shared_words(std::string_view one, std::string_view other) {
  const std::vector<std::string_view> ones = words_of(one);
  const std::vector<std::string_view> others = words_of(other);
  std::vector<std::pair<Span, Span>> shared;
  for (const auto& [first, second] : common_subsequence(ones, others))
    shared.emplace_back(span_in(one, ones[first]), span_in(other, others[second]));
  return shared;
}

}  // namespace codex::ide
