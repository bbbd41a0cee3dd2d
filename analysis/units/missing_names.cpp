#include "units/missing_names.h"

#include <algorithm>
#include <unordered_set>

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"
#include "syntax/lines.h"
#include "units/file_summary.h"
#include "units/recipe.h"

namespace codex::units {
namespace {

using syntax::Kind;

constexpr db::Query kMissingNames("missing-names");

struct FileNames {
  Fingerprint scope = 0;
  /// By item: its fingerprint, or 0 if it lacks a name.
  std::vector<Fingerprint> whole_items;
  std::vector<Name> names;
};

bool is_lacking(const Scope& scope, DefId id, const syntax::NodeData& node) {
  switch (node.kind) {
    case Kind::Variable:
    case Kind::ConstructorPattern:
      return !scope.value(node.name, id) && !builtins::is_list_constructor(node.name);
    case Kind::TypeName:
    case Kind::Record:
      return syntax::is_capital(node.name.text()[0]) && !scope.type(node.name) &&
             !scope.value(node.name, id) && builtins::find_type(node.name) == nullptr;
    default: return false;
  }
}

std::vector<Name> missing_in(const Scope& scope, const syntax::PlacedItem& placed) {
  std::unordered_set<Name> locals;
  for (const syntax::NodeData& node : placed.item->nodes) {
    if (node.kind == Kind::Binder) locals.insert(node.name);
  }
  std::vector<Name> missing;
  for (const syntax::NodeData& node : placed.item->nodes) {
    if (node.name && !locals.contains(node.name) && is_lacking(scope, placed.id, node))
      missing.push_back(node.name);
  }
  return missing;
}

std::shared_ptr<const FileNames> missing_in(const Unit& unit, const syntax::ParsedFile& file) {
  db::Memos& memos = unit.snapshot.memos();
  const uint64_t slot = mix(unit.key, file.file.index);
  return memos.get<FileNames>(kMissingNames, slot, mix(unit.names, file.code), [&] {
    const auto before = memos.latest<FileNames>(kMissingNames, slot).value;
    const bool is_alike =
        before && before->scope == unit.names && before->whole_items.size() == file.items.size();
    FileNames found{unit.names, {}, {}};
    for (const syntax::PlacedItem& placed : file.items) {
      const bool was_whole =
          is_alike && before->whole_items[found.whole_items.size()] == placed.item->fingerprint;
      const std::vector<Name> missing = was_whole ? std::vector<Name>{} : missing_in(*unit.scope, placed);
      found.whole_items.push_back(missing.empty() ? placed.item->fingerprint : 0);
      found.names.insert(found.names.end(), missing.begin(), missing.end());
    }
    return found;
  });
}

/// The name that an "undefined" error is about; none for another error.
Name undefined_name(const Unit& unit, const Diagnostic& diagnostic) {
  if (diagnostic.code != Code::UndefinedName && diagnostic.code != Code::UndefinedTypeName &&
      diagnostic.code != Code::UnknownName && diagnostic.code != Code::UnknownPatternCtor) {
    return {};
  }
  const syntax::PlacedItem* placed = unit.find(diagnostic.site.item);
  if (placed == nullptr) return {};
  const std::string_view text = syntax::slice(placed->item->text, diagnostic.site.span);
  return Name::of(text.substr(0, text.find_first_of(" \n({")));
}

void name_supplier(const Unit& unit, const Supplier& supplier, const std::vector<Name>& names,
                   Diagnostic& diagnostic) {
  constexpr size_t kNamesShown = 3;
  std::string list;
  for (size_t index = 0; index < std::min(names.size(), kNamesShown); ++index) {
    list += fmt::format("{}`{}`", index == 0 ? "" : index + 1 == names.size() ? " and " : ", ", names[index]);
  }
  if (names.size() > kNamesShown) list += fmt::format(" and {} more", names.size() - kNamesShown);
  diagnostic.message = fmt::format("{} {} defined in chapter `{}`, which ", list,
                                   names.size() == 1 ? "is" : "are", supplier.chapter);
  diagnostic.related.push_back({declaration_site(unit.snapshot, supplier.symbols[0]), "Defined here"});
  if (supplier.quire.empty()) {
    diagnostic.message += fmt::format("is in no quire; list both files as one unit in `{}`", kProjectFile);
    return;
  }
  const std::string what = fmt::format("{} chapter {}", supplier.quire, supplier.chapter);
  diagnostic.message += fmt::format("this unit does not cite; add `cites {}`", what);
  const Edit edit = add_cite(*unit.file(diagnostic.site.file), diagnostic.site.item, what);
  diagnostic.fixes.insert(diagnostic.fixes.begin(), {fmt::format("Cite {}", what), {edit}});
}

}  // namespace

std::vector<Name> missing_names(const Unit& unit) {
  std::vector<Name> names;
  std::unordered_set<Name> seen;
  for (const auto& file : unit.files) {
    if (file->file.is_builtin()) continue;
    const auto missing = missing_in(unit, *file);
    std::copy_if(missing->names.begin(), missing->names.end(), std::back_inserter(names),
                 [&](Name name) { return seen.insert(name).second; });
  }
  return names;
}

Edit add_cite(const syntax::ParsedFile& file, DefId item, std::string_view what) {
  const syntax::PlacedItem* after = nullptr;
  for (const syntax::PlacedItem& placed : file.items) {
    if (placed.id == item) break;
    if (placed.item->root().is(Kind::Chapter) || placed.item->root().is(Kind::Cites)) after = &placed;
  }
  if (after == nullptr) return {Site::at(file.file, {}), fmt::format("  cites {}\n", what)};
  const uint32_t end = after->span().size();
  return {Site::in(after->id, {end, end}), fmt::format("\n  cites {}", what)};
}

void explain_missing_names(const Unit& unit, FileId file, Diagnostics& diagnostics) {
  if (unit.is_incomplete()) {
    std::erase_if(diagnostics,
                  [&](const Diagnostic& one) { return static_cast<bool>(undefined_name(unit, one)); });
    return;
  }
  std::vector<Name> undefined;
  std::unordered_set<Name> seen;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Name name = undefined_name(unit, diagnostic);
    if (name && seen.insert(name).second) undefined.push_back(name);
  }
  if (undefined.empty()) return;
  for (const Supplier& supplier : suppliers_of(unit, file, undefined)) {
    std::unordered_set<Name> supplied;
    for (const Symbol& symbol : supplier.symbols) supplied.insert(symbol.name);
    std::vector<Name> names;
    std::copy_if(undefined.begin(), undefined.end(), std::back_inserter(names),
                 [&](Name name) { return supplied.contains(name); });
    const auto is_supplied = [&](const Diagnostic& one) {
      return supplied.contains(undefined_name(unit, one));
    };
    const auto first = std::find_if(diagnostics.begin(), diagnostics.end(), is_supplied);
    name_supplier(unit, supplier, names, *first);
    diagnostics.erase(std::remove_if(first + 1, diagnostics.end(), is_supplied), diagnostics.end());
  }
}

}  // namespace codex::units
