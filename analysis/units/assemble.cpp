#include "units/assemble.h"

#include <algorithm>

#include "units/layout.h"
#include "units/quotations.h"
#include "units/rows.h"
#include "units/scope_builder.h"

namespace codex::units {
namespace {

using syntax::Kind;
using syntax::ParsedFile;

constexpr db::Query kFileView("file-view");
constexpr db::Query kUnitScope("unit-scope");

/// The file as a unit sees it: without the sections that it drops, and with the quoted works that it admits.
ParsedFile view_of(const ParsedFile& file, const std::vector<std::string>& dropped,
                   const std::vector<Span>& works) {
  std::vector<syntax::PlacedItem> items;
  bool is_dropped = false;
  for (const syntax::PlacedItem& placed : file.items) {
    const syntax::Node root = placed.item->root();
    if (root.is(Kind::Section)) {
      is_dropped = std::any_of(dropped.begin(), dropped.end(), [&](const std::string& title) {
        return folded(title) == folded(root.name().text());
      });
    }
    if (!is_dropped) items.push_back(placed);
  }
  for (const syntax::PlacedItem& placed : file.quoted_items) {
    if (std::any_of(works.begin(), works.end(), [&](Span work) { return work.contains(placed.span()); })) {
      items.push_back(placed);
    }
  }
  return file.with_items(std::move(items));
}

/// Adds the member's file to the unit, and gives its summary.
std::shared_ptr<const FileSummary> add_file(Unit& unit, const Ingredient& ingredient) {
  const db::Snapshot& snapshot = unit.snapshot;
  auto& file = unit.files.emplace_back(syntax::parse_file(snapshot, ingredient.file));
  auto summary = summarize(snapshot, *file);
  if (ingredient.dropped.empty() && !summary->has_quotes) return summary;

  const Quotations quotations = admit_quotations(*file);
  unit.quotation_problems.insert(unit.quotation_problems.end(), quotations.problems.begin(),
                                 quotations.problems.end());
  Fingerprint view = 1;
  for (const std::string& title : ingredient.dropped) view = mix(view, fingerprint_of(title));
  file =
      snapshot.memos().get<ParsedFile>(kFileView, mix(view, ingredient.file.index), file->source->version(),
                                       [&] { return view_of(*file, ingredient.dropped, quotations.works); });
  return summarize(snapshot, *file, view);
}

std::string name_of(const FileSummary& summary, FileId root) {
  const auto opening = std::find_if(summary.symbols.begin(), summary.symbols.end(),
                                    [](const Symbol& symbol) { return symbol.name.is("opening"); });
  Name chapter = summary.chapters.empty() ? Name{} : summary.chapters.back().title;
  if (summary.has_opening) chapter = opening->item.chapter();
  return chapter ? chapter.text() : std::string(stem_of(root));
}

}  // namespace

std::shared_ptr<Unit> assemble(const db::Snapshot& snapshot, const Recipe& recipe, FileId subject) {
  auto unit = std::make_shared<Unit>();
  unit->snapshot = snapshot;
  unit->plan = plan_of(snapshot, recipe);
  unit->subject = subject;
  unit->root = recipe.origin == Recipe::Origin::File ? recipe.source
               : unit->plan->entry                   ? unit->plan->entry
                                                     : subject;
  unit->key = mix(recipe.key(), unit->root.index);
  unit->faults = recipe.faults;

  ScopeBuilder::Summaries summaries;
  unit->names = unit->plan->fingerprint;
  for (const Member& member : unit->plan->members) {
    summaries.push_back(add_file(*unit, member.ingredient));
    unit->names = mix(unit->names, summaries.back()->names, summaries.back()->headers);
    unit->interface = mix(unit->interface, unit->files.back()->interface);
  }
  unit->names = mix(unit->names, static_cast<uint64_t>(unit->plan->is_incomplete));
  unit->interface = mix(unit->interface, unit->names);
  unit->scope = snapshot.memos().get<Scope>(kUnitScope, recipe.key(), unit->names,
                                            [&] { return ScopeBuilder::build(*unit->plan, summaries); });

  unit->name = recipe.origin == Recipe::Origin::File ? name_of(*summarize(snapshot, unit->root), unit->root)
                                                     : recipe.name;
  const std::string& path = unit->root.path();
  const size_t dot = is_codex_name(path) ? path.rfind('.') : path.size();
  unit->has_vmargs = snapshot.exists(FileId::of(path.substr(0, dot) + ".vmargs"));
  return unit;
}

}  // namespace codex::units
