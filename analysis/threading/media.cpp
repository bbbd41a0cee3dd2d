#include "threading/media.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <string_view>

#include "base/format.h"
#include "base/paths.h"
#include "base/source_text.h"
#include "check/labels.h"

namespace codex::threading {
namespace {

constexpr uintmax_t kMaxSidecarBytes = uintmax_t{1} << 30;
/// Leaves room to count them in ticks of the Machine's clock.
constexpr int64_t kMaxMilliseconds = int64_t{1} << 38;

/// Empty if there is no such file.
std::string read_sidecar(const std::filesystem::path& path, Media& media) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory) return {};
  std::string bytes(error || size > kMaxSidecarBytes ? 0 : size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (bytes.size() != size || !stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    media.fault = fmt::format("{} cannot be read, or is larger than 1 GB", from_native(path));
  }
  return bytes;
}

bool parse_number(std::string_view digits, int64_t& number) {
  const bool is_hex = digits.starts_with("0x");
  if (is_hex) digits.remove_prefix(2);
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, number, is_hex ? 16 : 10);
  return parsed.ec == std::errc() && parsed.ptr == end && number >= 0 && number < kMaxMilliseconds;
}

void parse_keys(const SourceText& script, const std::string& path, Media& media) {
  if (script.fault() != SourceText::Fault::None) media.fault = path + " " + script.cause();
  for (uint32_t number = 0; number < script.line_count(); ++number) {
    std::string line(script.slice(script.line_span(number)));
    line.resize(std::min(line.size(), line.find('#')));
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    for (size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
      end = std::min(line.find(';', begin), line.size());
      const std::string_view entry = std::string_view(line).substr(begin, end - begin);
      if (entry.empty()) continue;
      const size_t colon = entry.find(':');
      Keystroke& key = media.keys.emplace_back();
      if (colon == std::string_view::npos || !parse_number(entry.substr(0, colon), key.milliseconds) ||
          !parse_number(entry.substr(colon + 1), key.scancode)) {
        media.fault = fmt::format("{}:{}: `{}` is not `milliseconds:scancode`", path, number + 1, entry);
        return;
      }
    }
  }
}

std::string scope_of(const check::Row& effects, std::string_view family) {
  for (const check::Label& label : effects.labels) {
    if (label.scope && check::root_of(label.name) == family) return label.scope.text();
  }
  return {};
}

}  // namespace

BootScopes::BootScopes(const check::Row& effects)
    : files(scope_of(effects, "FileSystem")), network(scope_of(effects, "Network")) {}

Media read_media(FileId program) {
  Media media;
  const auto beside = [&](const char* extension) {
    return to_native(program.path()).replace_extension(extension);
  };
  media.drives = {read_sidecar(beside(".disk"), media), read_sidecar(beside(".disk2"), media)};
  for (std::string& drive : media.drives) drive.resize(drive.size() - drive.size() % kSectorBytes);
  parse_keys(*SourceText::from_bytes(read_sidecar(beside(".keys"), media)), from_native(beside(".keys")),
             media);
  return media;
}

}  // namespace codex::threading
