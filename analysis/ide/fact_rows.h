#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The aligned rows of a hover. Each line ends in a newline.
namespace codex::ide {

/// `label` and the first value on one line, and the other values under that one.
std::string fact_rows(std::string_view label, const std::vector<std::string>& values);

/// The same for sentences, which are wrapped to fit a hover.
std::string sentence_rows(std::string_view label, const std::vector<std::string>& sentences);

}  // namespace codex::ide
