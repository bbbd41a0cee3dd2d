#include "ide/quick_fixes.h"

#include "base/codes.h"
#include "base/format.h"
#include "check/body.h"
#include "check/diagnostics.h"
#include "ide/matching.h"
#include "ide/unit_view.h"
#include "units/missing_names.h"

namespace codex::ide {
namespace {

using syntax::Kind;

/// One for each chapter that defines the ambiguous name.
std::vector<Fix> selections(const units::Unit& unit, const Site& use) {
  const syntax::Item& item = *unit.find(use.item)->item;
  const Name name = Name::of(std::string_view(item.text).substr(use.span.begin, use.span.size()));
  std::vector<Fix> fixes;
  for (const units::Symbol& candidate : unit.scope->candidates(name)) {
    // A cite finds a chapter of the unit's own files under any quire's name.
    const std::string& chapter = unit.scope->chapter_of(candidate.item).text();
    const size_t dashes = chapter.find("--");
    const std::string what =
        fmt::format("{} chapter {} ({})", dashes == std::string::npos ? "Local" : chapter.substr(0, dashes),
                    chapter_title(candidate.item), name);
    fixes.push_back({fmt::format("Use the `{}` of `{}`", name, chapter_title(candidate.item)),
                     {units::add_cite(*unit.file(use.file), use.item, what)}});
  }
  return fixes;
}

std::optional<Fix> inferred_signature(const units::Unit& unit, const syntax::PlacedItem& placed) {
  const syntax::Node root = placed.item->root();
  if (!root.is(Kind::Definition) || syntax::DefinitionParts(root).signature ||
      has_errors(placed.item->diagnostics))
    return std::nullopt;
  const auto body = check::body(unit, placed.id);
  if (body->is_mistyped || has_errors(body->diagnostics)) return std::nullopt;
  const auto declarations = check::declarations(unit);
  const check::Scheme& scheme =
      declarations->scheme({units::Symbol::Kind::Definition, root.name(), placed.id});
  const std::string type = to_text(scheme);
  if (!scheme.type || spells(type, "_")) return std::nullopt;
  const uint32_t start = root.name_span().begin;
  const std::string indent(placed.item->text.find_first_not_of(' '), ' ');
  return Fix{fmt::format("Write the signature of `{}`", root.name()),
             {{Site::in(placed.id, {start, start}), fmt::format("{} : {}\n{}", root.name(), type, indent)}}};
}

}  // namespace

std::vector<QuickFix> quick_fixes(const db::Snapshot& snapshot, FileId file, Span span, bool with_refusals) {
  const auto unit = units::unit_for(snapshot, file);
  const SourceText& source = *unit->file(file)->source;
  const Span lines{source.line_span(source.line_of(span.begin)).begin,
                   source.line_span(source.line_of(span.end)).end};
  const auto is_near = [&](const Site& site) {
    const Span place = location_of(snapshot, site).span;
    return site.file == file && place.begin <= lines.end && lines.begin <= place.end;
  };
  std::vector<QuickFix> found;
  const auto add = [&](const std::vector<Fix>& fixes, const Finding& finding) {
    for (const Fix& fix : fixes) found.push_back({fix, finding, &fix == fixes.data()});
  };
  for (const Diagnostic& diagnostic : check::file_diagnostics(*unit, file)) {
    if (!is_near(diagnostic.site)) continue;
    const bool is_ambiguous = diagnostic.code == Code::AmbiguousChapterName;
    add(is_ambiguous ? selections(*unit, diagnostic.site) : diagnostic.fixes,
        finding_of(snapshot, diagnostic));
  }
  if (with_refusals) {
    const UnitView view(unit, file);
    for (const roc::Refusal& refusal : roc::file_refusals(view.program, file)) {
      if (is_near(refusal.site)) add(refusal.fixes, finding_of(snapshot, view.program, refusal));
    }
  }
  if (const syntax::PlacedItem* placed = unit->file(file)->item_at(span.begin)) {
    if (std::optional<Fix> fix = inferred_signature(*unit, *placed)) found.push_back({std::move(*fix)});
  }
  return found;
}

}  // namespace codex::ide
