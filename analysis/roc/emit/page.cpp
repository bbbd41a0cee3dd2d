#include "roc/emit/page.h"

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "base/embedded.h"

namespace codex::roc {

bool is_runtime_module(std::string_view name) {
  static const auto modules = [] {
    constexpr std::string_view kFolder = "roc/runtime/";
    std::unordered_set<std::string_view> found;
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.path.starts_with(kFolder))
        found.insert(file.path.substr(kFolder.size(), file.path.find('.') - kFolder.size()));
    }
    return found;
  }();
  return modules.contains(name);
}

void Page::write_runtime(std::string_view text) {
  write(text);
  for (size_t at = 0, word = 0; at <= text.size(); ++at) {
    if (at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0) continue;
    if (const auto name = text.substr(word, at - word); is_runtime_module(name))
      use_module(std::string(name));
    word = at + 1;
  }
}

void Page::new_line() {
  written_.text += '\n';
  written_.text.append(depth_, '\t');
}

void Page::open(std::string_view bracket) {
  write(bracket);
  ++depth_;
  new_line();
}

void Page::close(std::string_view bracket) {
  --depth_;
  new_line();
  write(bracket);
}

void Page::map(uint32_t begin, Span codex) {
  if (codex.size() > 0 && begin < offset()) written_.mappings.push_back({{begin, offset()}, site(codex)});
}

void Page::refuse(const RefusalKind& kind, Span span, std::string message, std::vector<Fix> fixes) {
  const auto is_same = [&](const Refusal& known) {
    return known.code == kind.code && known.site.span == span;
  };
  if (std::any_of(written_.refusals.begin(), written_.refusals.end(), is_same)) return;
  written_.refusals.push_back({kind.code, owner_, site(span), std::move(message), false, std::move(fixes)});
}

bool Page::is_defined(const std::string& name) {
  return written_.name_checks.emplace_back(NameCheck{name, names_.defines(module_, name)}).is_defined;
}

std::string Page::qualifier(const std::string& module) {
  if (module == module_) return {};
  use_module(module);
  return module == kMainModule ? std::string() : module + '.';
}

std::string Page::use_type(const check::TypeDeclaration& type) {
  if (std::find(written_.types.begin(), written_.types.end(), type.name) == written_.types.end()) {
    written_.types.push_back(type.name);
  }
  const std::string& module = names_.module_of_type(type.name);
  // Inside its module too, where a type may have the module's own name.
  const std::string prefix = module == module_ && module != kMainModule ? module + '.' : qualifier(module);
  return prefix + names_.of_type(type.name);
}

Written Page::finish(std::string signature) {
  written_.signature = std::move(signature);
  std::stable_sort(written_.refusals.begin(), written_.refusals.end(),
                   [](const Refusal& a, const Refusal& b) { return a.site.span.begin < b.site.span.begin; });
  written_.mappings.shrink_to_fit();
  return std::move(written_);
}

}  // namespace codex::roc
