#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "roc/calling.h"
#include "roc/emit/emit.h"
#include "roc/emit/names.h"
#include "roc/refusal_kinds.h"

namespace codex::roc {

/// Whether a module defined a name that a local wanted.
struct NameCheck {
  std::string name;
  bool is_defined = false;
};

/// The Roc of one definition or type, as it would stand at the left margin, and what it needs.
struct Written {
  std::string signature = {};
  std::string text = {};
  std::vector<Mapping> mappings = {};
  /// In source order. None is yet marked as blocking.
  std::vector<Refusal> refusals = {};
  std::set<std::string> modules = {};
  std::vector<Name> types = {};
  std::vector<NameCheck> name_checks = {};
};

/// Collects a Written.
class Page {
 public:
  /// `owner` is the definition or type, and `item` is what spans are relative to.
  Page(const Calling& calling, const Names& names, DefId owner, DefId item)
      : Page(calling, names, owner, item, names.module_of(owner)) {}
  Page(const Calling& calling, const Names& names, DefId owner, DefId item, std::string module)
      : calling_(calling), names_(names), owner_(owner), item_(item), module_(std::move(module)) {}

  const Calling& calling() const { return calling_; }
  const Names& names() const { return names_; }

  void write(std::string_view text) { written_.text += text; }
  /// Text that may name modules of the runtime, which are then imported.
  void write_runtime(std::string_view text);
  void new_line();
  /// Writes the bracket and starts an indented line; `close` undoes that.
  void open(std::string_view bracket);
  void close(std::string_view bracket);
  /// Runs `write` on a new line, one step further in.
  template <class Write>
  void indented(const Write& write) {
    open("");
    write();
    --depth_;
  }
  uint32_t offset() const { return static_cast<uint32_t>(written_.text.size()); }
  /// A tab counts as four.
  size_t column() const { return written_.text.size() - written_.text.rfind('\n') - 1 + 3 * depth_; }

  /// Ties the text since `begin` to that Codex.
  void map(uint32_t begin, Span codex);
  void refuse(const RefusalKind& kind, Span span, std::string message, std::vector<Fix> fixes = {});
  Site site(Span span) const { return Site::in(item_, span); }

  /// Whether a local of that name would shadow a definition.
  bool is_defined(const std::string& name);
  /// `Module.`, or nothing in that module itself.
  std::string qualifier(const std::string& module);
  /// Its name as this module spells it.
  std::string use_type(const check::TypeDeclaration& type);
  void use_module(std::string module) { written_.modules.insert(std::move(module)); }

  Written finish(std::string signature);

 private:
  const Calling& calling_;
  const Names& names_;
  DefId owner_;
  DefId item_;
  std::string module_;
  size_t depth_ = 0;
  Written written_;
};

bool is_runtime_module(std::string_view name);

}  // namespace codex::roc
