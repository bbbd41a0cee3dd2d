#include "ide/references.h"

#include <algorithm>

#include "base/fuel.h"
#include "base/threads.h"
#include "units/workspace.h"

namespace codex::ide {
namespace {

using UnitPointer = std::shared_ptr<const units::Unit>;

/// Without checking the item. A derived name or a text may hold the name as a part, but not a definition's.
bool may_mention(const syntax::PlacedItem& placed, const Entity& entity) {
  if (entity.is_in_one_item()) return placed.id == entity.symbol.item;
  const bool is_whole_word =
      entity.is(units::Symbol::Kind::Definition) || entity.is(units::Symbol::Kind::Builtin);
  if (!is_whole_word || !placed.item->diagnostics.empty())
    return placed.item->text.find(entity.name().text()) != std::string::npos;
  return std::ranges::count(placed.item->nodes, entity.name(), &syntax::NodeData::name) > 0;
}

void add_candidates(const FileInUnit& where, const Entity& entity, std::vector<Mentions>& found) {
  throw_if_cancelled();
  for (const syntax::PlacedItem& placed : where.file->items) {
    if (may_mention(placed, entity)) found.push_back({where.unit, &placed, {}});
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

std::vector<FileInUnit> files_holding(const Cursor& cursor, std::string_view word) {
  const Entity& entity = cursor.occurrence->entity;
  if (entity.is_in_one_item()) return {{cursor.unit, cursor.unit->file(cursor.file)}};
  const db::Snapshot& snapshot = cursor.unit->snapshot;
  const auto holds = [&](FileId file) { return snapshot.text(file)->text().find(word) != std::string::npos; };
  std::vector<FileInUnit> found;
  for (const auto& file : cursor.unit->files) {
    // A unit may see only part of a file, so such a file is searched in a unit of its own.
    if (cursor.unit->holds_whole(file->file) && holds(file->file)) found.push_back({cursor.unit, file.get()});
  }
  const FileId home = entity.symbol.item.file();
  if (!home) return found;

  const auto own = static_cast<ptrdiff_t>(found.size());
  std::vector<FileId> others = units::files_that_may_see(snapshot, home, cursor.file);
  std::erase_if(others, [&](FileId file) { return cursor.unit->holds_whole(file) || !holds(file); });
  parallel_for(others.size(), [&](size_t index) { syntax::parse_file(snapshot, others[index]); });
  // A program comes before its chapters, so its unit serves for all of them.
  std::unordered_map<FileId, UnitPointer> served;
  for (const FileId file : others) {
    throw_if_cancelled();
    const UnitPointer unit = served.contains(file) ? served[file] : units::unit_for(snapshot, file);
    found.push_back({unit, unit->file(file)});
    if (served.contains(file)) continue;
    for (const auto& member : unit->files) {
      if (unit->holds_whole(member->file)) served.emplace(member->file, unit);
    }
  }
  std::sort(found.begin() + own, found.end(), [](const FileInUnit& a, const FileInUnit& b) {
    return a.file->file.path() < b.file->file.path();
  });
  return found;
}

std::vector<Mentions> mentions_of(const Cursor& cursor) {
  if (!cursor.occurrence) return {};
  const Entity& entity = cursor.occurrence->entity;
  std::vector<Mentions> candidates;
  for (const FileInUnit& where : files_holding(cursor, entity.name().text()))
    add_candidates(where, entity, candidates);
  return resolved(std::move(candidates), entity);
}

std::vector<NameUse> references_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  return uses_of(mentions_of(Cursor(snapshot, file, offset)));
}

std::vector<NameUse> highlights_at(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  if (!cursor.occurrence) return {};
  std::vector<Mentions> candidates;
  add_candidates({cursor.unit, cursor.unit->file(file)}, cursor.occurrence->entity, candidates);
  return uses_of(resolved(std::move(candidates), cursor.occurrence->entity));
}

}  // namespace codex::ide
