#include "units/scope.h"

#include "builtins/builtins.h"

namespace codex::units {

uint64_t letters_of(std::string_view name) {
  uint64_t letters = 0;
  for (const char letter : name) letters |= uint64_t{1} << (static_cast<unsigned char>(letter) % 64);
  return letters;
}

Symbol Scope::first(const Table& table, Name name) const {
  const auto found = table.find(name);
  return found == table.end() ? Symbol{} : symbols_[found->second];
}

/// Its own, else another built-in chapter's, else the builtin, else that of the chapter which stands in.
Symbol Scope::value_for_built_in(Name name, FileId from) const {
  const std::vector<Symbol> all = candidates(name);
  Symbol found;
  for (const Symbol& symbol : all) {
    if (symbol.item.file() == from || (!found && symbol.item.file().is_builtin())) found = symbol;
  }
  if (found && found.kind != Symbol::Kind::Operation) return found;
  const builtins::Builtin* builtin = builtins::find(name);
  if (builtin != nullptr && !builtin->type.empty()) return {Symbol::Kind::Builtin, name, {}};
  return found || all.empty() ? found : all[0];
}

Symbol Scope::value(Name name, DefId from) const {
  if (from.file().is_builtin()) {
    if (const Symbol found = value_for_built_in(name, from.file())) return found;
  }
  Symbol found = first(values_, name);
  if (const auto rivals = rivals_.find(name); rivals != rivals_.end()) {
    const Name chapter = chapter_of(from);
    for (const uint32_t index : rivals->second.all) {
      const Symbol& own = symbols_[index];
      if (own.kind == Symbol::Kind::Definition && chapter_of(own.item) == chapter) return own;
    }
    found = rivals->second.elsewhere;
  }
  if (found && found.kind != Symbol::Kind::Operation) return found;
  const builtins::Builtin* builtin = builtins::find(name);
  if (builtin == nullptr || (found && builtin->type.empty())) return found;
  return {Symbol::Kind::Builtin, name, {}};
}

std::vector<Symbol> Scope::candidates(Name name) const {
  std::vector<Symbol> all;
  if (const auto rivals = rivals_.find(name); rivals != rivals_.end()) {
    for (const uint32_t index : rivals->second.all) all.push_back(symbols_[index]);
  } else if (const Symbol only = first(values_, name)) {
    all.push_back(only);
  }
  return all;
}

Name Scope::chapter_of(DefId item) const {
  const auto found = prefixed_.find(item.file());
  const bool is_prefixed = found != prefixed_.end() && found->second.header == item.chapter();
  return is_prefixed ? found->second.chapter : item.chapter();
}

}  // namespace codex::units
