#include "check/labels.h"

#include <algorithm>

namespace codex::check {
namespace {

bool is_under_path(std::string_view outer, std::string_view inner) {
  if (!inner.starts_with(outer)) return false;
  return inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/';
}

/// A host without a port stands for all of its ports.
bool is_under_authority(std::string_view outer, std::string_view inner) {
  return outer == inner || outer == inner.substr(0, inner.find(':'));
}

}  // namespace

std::string_view root_of(Name effect) {
  const std::string_view text = effect.text();
  return text.substr(0, text.find('.'));
}

bool is_capability(Name effect) {
  constexpr std::string_view kCapabilities[] = {
      "Adc",        "Audio", "Camera",  "Capability", "Concurrent", "Console",  "Device",   "Display",
      "FileSystem", "Flash", "Gpio",    "Gpu",        "I2c",        "Identity", "Location", "Microphone",
      "Network",    "Power", "Process", "Rng",        "Sensors",    "Spi",      "Uart"};
  return std::find(std::begin(kCapabilities), std::end(kCapabilities), root_of(effect)) !=
         std::end(kCapabilities);
}

bool covers(Name declared, Name performed) {
  return declared == performed || declared.is(root_of(performed));
}

bool subsumes(const Label& outer, const Label& inner) {
  if (!outer.scope) return covers(outer.name, inner.name);
  if (outer.name != inner.name || !inner.scope) return false;
  const std::string_view root = root_of(outer.name);
  if (root == "Console") return outer.scope == inner.scope;
  if (root == "Network") return is_under_authority(outer.scope.text(), inner.scope.text());
  return is_under_path(outer.scope.text(), inner.scope.text());
}

}  // namespace codex::check
