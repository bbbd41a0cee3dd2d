#include "ide/builtins_page.h"

#include "base/embedded.h"
#include "base/format.h"
#include "builtins/builtins.h"

namespace codex::ide {
namespace {

constexpr std::string_view kPath = "builtins/Builtins.codex";
constexpr std::string_view kValuesHeading = "\nSection: Values\n";

/// All prose, since a builtin has no body to make a definition of.
const std::string& page() {
  static const std::string text = [] {
    std::string written =
        "Chapter: Builtins\n\n What every Codex program has without a cite.\n\nSection: Types\n";
    for (const builtins::BuiltinType& type : builtins::all_types())
      written += fmt::format("\n {}\n {}\n", type.name, type.summary);
    written += kValuesHeading;
    for (const builtins::Builtin& builtin : builtins::all()) {
      written += fmt::format("\n {}{}{}\n {}\n", builtin.name, builtin.type.empty() ? "" : " : ",
                             builtin.type, builtin.summary);
    }
    return written;
  }();
  return text;
}

[[maybe_unused]] const bool kIsOffered = offer_generated_file(kPath, page);

}  // namespace

Location place_among_builtins(Name name, bool is_type) {
  const size_t section = is_type ? 0 : page().find(kValuesHeading);
  const size_t found = std::min(page().find(fmt::format("\n\n {}\n", name), section),
                                page().find(fmt::format("\n\n {} ", name), section));
  const auto begin = static_cast<uint32_t>(found + 3);
  return {FileId::of(fmt::format("{}{}", FileId::kBuiltinPrefix, kPath)),
          {begin, begin + static_cast<uint32_t>(name.text().size())}};
}

}  // namespace codex::ide
