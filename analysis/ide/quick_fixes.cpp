#include "ide/quick_fixes.h"

#include "base/codes.h"
#include "base/format.h"
#include "check/body.h"
#include "check/diagnostics.h"
#include "check/infer/near_name.h"
#include "check/labels.h"
#include "ide/cite_completion.h"
#include "ide/matching.h"
#include "ide/tree.h"
#include "ide/unit_view.h"
#include "roc/emit/rocemit_hints.h"
#include "units/missing_names.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;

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

/// The nearest quire if the cite's is unknown, else the nearest of its chapters.
std::vector<Fix> near_cite(const units::Unit& unit, const Site& site) {
  const syntax::PlacedItem* placed = unit.find(site.item);
  if (placed == nullptr || !placed->item->root().is(Kind::Cites) || unit.cited_file(site.item)) return {};
  const Node cite = placed->item->root();
  std::vector<std::string> names;
  for (CitableChapter& chapter : citable_chapters(unit.snapshot, site.file, cite[0].name().text()))
    names.push_back(std::move(chapter.name));
  const Node wrong = names.empty() ? cite[0] : cite;
  if (names.empty()) names = citable_quires(unit.snapshot, site.file);
  check::NearName near(wrong.name().text());
  for (const std::string& name : names) near.consider(name);
  if (near.best().empty() || wrong.name().is(near.best())) return {};
  return {{fmt::format("Change to `{}`", near.best()),
           {{Site::in(site.item, wrong.name_span()), std::string(near.best())}}}};
}

std::vector<Fix> fixes_for(const units::Unit& unit, const Diagnostic& diagnostic) {
  switch (diagnostic.code) {
    case Code::AmbiguousChapterName: return selections(unit, diagnostic.site);
    case Code::MissingCite:
    case Code::CiteNotInUnit: return near_cite(unit, diagnostic.site);
    default: return diagnostic.fixes;
  }
}

/// Of the calls that run when the definition does, without the effects that it handles itself.
check::Row performed_by(const check::Body& body) {
  const Tree tree(*body.item);
  check::Row row;
  for (const check::EffectUse& use : body.effects) {
    for (const check::Label& label : use.row.labels) {
      const Name root = Name::of(check::root_of(label.name));
      Node node = body.item->node(use.node);
      const auto is_contained = [&](Node outer) {
        return outer.is(Kind::Lambda) || outer.is(Kind::Lazy) ||
               (outer.is(Kind::Handle) && outer.name() == root && outer[0] == node);
      };
      while (node && !is_contained(tree.parent(node))) node = tree.parent(node);
      // Signatures say `Console`, and name the part of any other effect.
      if (!node) row.add(root.is("Console") ? check::Label{root} : label);
    }
  }
  return row;
}

check::Type with_effects(check::Type type, size_t arity, const check::Row& row) {
  if (row.empty()) return type;
  if (arity == 0)
    return check::Type::of({.kind = check::TypeKind::Effectful, .arguments = {type}, .row = row});
  const check::Signature signature = check::signature_of(type, arity);
  return check::Type::function(signature.parameters, signature.result, row);
}

/// An effect is the one error that a signature mends.
std::optional<Fix> inferred_signature(const units::Unit& unit, const syntax::PlacedItem& placed) {
  const Node root = placed.item->root();
  if (!root.is(Kind::Definition) || syntax::DefinitionParts(root).signature ||
      has_errors(placed.item->diagnostics))
    return std::nullopt;
  const auto body = check::body(unit, placed.id);
  Diagnostics others = body->diagnostics;
  const bool has_effects =
      std::erase_if(others, [](const Diagnostic& one) { return one.code == Code::EffectUndeclared; }) > 0;
  if (body->is_mistyped || has_errors(others)) return std::nullopt;
  check::Scheme scheme =
      check::declarations(unit)->scheme({units::Symbol::Kind::Definition, root.name(), placed.id});
  if (!scheme.type) return std::nullopt;
  if (has_effects)
    scheme.type =
        with_effects(scheme.type, syntax::DefinitionParts(root).parameters.size(), performed_by(*body));
  const std::string type = to_text(scheme);
  if (spells(type, "_")) return std::nullopt;
  const uint32_t start = root.name_span().begin;
  const std::string indent(placed.item->text.find_first_not_of(' '), ' ');
  return Fix{fmt::format("Write the signature of `{}`", root.name()),
             {{Site::in(placed.id, {start, start}), fmt::format("{} : {}\n{}", root.name(), type, indent)}}};
}

}  // namespace

std::vector<QuickFix> quick_fixes(const db::Snapshot& snapshot, FileId file, Span span, Refusals shown) {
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
    if (is_near(diagnostic.site)) add(fixes_for(*unit, diagnostic), finding_of(snapshot, diagnostic));
  }
  if (shown != Refusals::None) {
    const UnitView view(unit, file);
    const auto add_refusals = [&](const std::vector<roc::Refusal>& refusals) {
      for (const roc::Refusal& refusal : refusals) {
        if (is_near(refusal.site)) add(refusal.fixes, finding_of(snapshot, view.program, refusal));
      }
    };
    add_refusals(roc::file_refusals(view.program, file));
    if (shown == Refusals::AlsoRocemits) add_refusals(roc::rocemit_refusals(view.program, file));
  }
  if (const syntax::PlacedItem* placed = unit->file(file)->item_at(span.begin)) {
    if (std::optional<Fix> fix = inferred_signature(*unit, *placed)) found.push_back({std::move(*fix)});
  }
  return found;
}

}  // namespace codex::ide
