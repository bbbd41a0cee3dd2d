#include "ide/references.h"

#include "base/fuel.h"
#include "base/threads.h"
#include "units/workspace.h"

namespace codex::ide {
namespace {

using UnitPointer = std::shared_ptr<const units::Unit>;

/// Only an item that spells the name needs to be checked.
void add_candidates(const UnitPointer& unit, const syntax::ParsedFile& file, const Entity& entity,
                    std::vector<Mentions>& found) {
  throw_if_cancelled();
  for (const syntax::PlacedItem& placed : file.items) {
    const bool may_hold = entity.is_in_one_item()
                              ? placed.id == entity.symbol.item
                              : placed.item->text.find(entity.name().text()) != std::string::npos;
    if (may_hold) found.push_back({unit, &placed, {}});
  }
}

std::vector<Mentions> resolved(std::vector<Mentions> candidates, const Entity& entity) {
  parallel_for(candidates.size(), [&](size_t index) {
    throw_if_cancelled();
    Mentions& mentions = candidates[index];
    for (const Occurrence& one : occurrences_in(*mentions.unit, *mentions.placed)) {
      if (one.entity == entity) mentions.occurrences.push_back(one);
    }
  });
  std::erase_if(candidates, [](const Mentions& mentions) { return mentions.occurrences.empty(); });
  return candidates;
}

std::vector<NameUse> uses_of(const std::vector<Mentions>& all) {
  std::vector<NameUse> uses;
  for (const Mentions& mentions : all) {
    for (const Occurrence& one : mentions.occurrences) {
      const bool stores = one.node.is(syntax::Kind::FieldStore) || one.node.is(syntax::Kind::Text);
      uses.push_back({mentions.location(one), one.is_declaration, one.is_declaration || stores});
    }
  }
  return uses;
}

}  // namespace

std::vector<Mentions> mentions_of(const Cursor& cursor) {
  if (!cursor.occurrence) return {};
  const Entity& entity = cursor.occurrence->entity;
  const db::Snapshot& snapshot = cursor.unit->snapshot;
  std::vector<Mentions> candidates;
  for (const auto& file : cursor.unit->files) {
    // A unit may see only part of a file, so such a file is searched in a unit of its own.
    if (cursor.unit->holds_whole(file->file)) add_candidates(cursor.unit, *file, entity, candidates);
  }
  const FileId home = entity.symbol.item.file();
  if (entity.is_in_one_item() || !home) return resolved(std::move(candidates), entity);
  for (const FileId file : units::files_that_may_see(snapshot, home, cursor.file)) {
    if (cursor.unit->holds_whole(file) ||
        snapshot.text(file)->text().find(entity.name().text()) == std::string::npos)
      continue;
    const UnitPointer unit = units::unit_for(snapshot, file);
    if (unit->file(home) != nullptr) add_candidates(unit, *unit->file(file), entity, candidates);
  }
  return resolved(std::move(candidates), entity);
}

std::vector<NameUse> references_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  return uses_of(mentions_of(Cursor(snapshot, file, offset)));
}

std::vector<NameUse> highlights_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  if (!cursor.occurrence) return {};
  std::vector<Mentions> candidates;
  add_candidates(cursor.unit, *cursor.unit->file(file), cursor.occurrence->entity, candidates);
  return uses_of(resolved(std::move(candidates), cursor.occurrence->entity));
}

}  // namespace codex::ide
