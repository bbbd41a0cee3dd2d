#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace codex {

/// The project holds paths as UTF-8 with forward slashes; these two cross to the platform's form.
std::filesystem::path to_native(std::string_view path);
std::string from_native(const std::filesystem::path& path);

/// Absolute and lexically normal, with no final slash and, on Windows, a capital drive letter.
std::string normal_path(std::string_view path);

}  // namespace codex
