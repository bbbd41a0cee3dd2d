#include "ide/semantic_tokens.h"

#include <algorithm>

#include "base/fuel.h"
#include "ide/occurrences.h"
#include "ide/ranges.h"
#include "ide/unit_view.h"

namespace codex::ide {
namespace {

using threading::State;
using units::Symbol;

NameKind kind_in(const units::Unit& unit, const syntax::Item& item, const Entity& entity) {
  switch (entity.kind) {
    case Entity::Kind::Symbol: return kind_of(entity.symbol, unit.find(entity.symbol.item));
    case Entity::Kind::TypeVariable: return NameKind::TypeVariable;
    case Entity::Kind::Field: return NameKind::Field;
    case Entity::Kind::BuiltinType: return NameKind::Type;
    case Entity::Kind::Local: break;
  }
  const syntax::Node parameters = item.root().is(syntax::Kind::Definition)
                                      ? syntax::DefinitionParts(item.root()).parameters
                                      : syntax::Node{};
  for (const syntax::Node parameter : parameters.children()) {
    if (parameter.id() == entity.symbol.member) return NameKind::Parameter;
  }
  return NameKind::Local;
}

/// Device's doors are operations and the others are builtins. A heap mark is one only where there is memory.
bool is_door(const Entity& entity, State state) {
  const threading::Door* door = threading::find_door(entity.name());
  if (door == nullptr ||
      !entity.is(door->state == State::Device ? Symbol::Kind::Operation : Symbol::Kind::Builtin))
    return false;
  return !door->is_mark || door->serves(state);
}

}  // namespace

std::vector<SemanticToken> semantic_tokens(const db::Snapshot& snapshot, FileId file, Span within) {
  const UnitView view(snapshot, file);
  const syntax::ParsedFile& parsed = *view.unit->file(file);
  std::vector<SemanticToken> tokens;
  for (const syntax::PlacedItem& placed : parsed.items) {
    if (placed.span().end < within.begin || placed.offset > within.end) continue;
    throw_if_cancelled();
    for (const Occurrence& one : occurrences_in(*view.unit, placed)) {
      const Entity& entity = one.entity;
      const DefId home = entity.symbol.item;
      tokens.push_back({one.span.shifted(placed.offset), kind_in(*view.unit, *placed.item, entity),
                        one.is_declaration, !home || (home.file().is_builtin() && !entity.is_in_one_item()),
                        is_door(entity, view.closure->state()),
                        entity.is(Symbol::Kind::Definition) && view.closure->threaded(home)});
    }
  }
  const auto names = static_cast<ptrdiff_t>(tokens.size());
  for (const Span line : prose_lines(*parsed.source, within)) tokens.push_back({line, NameKind::Prose});
  std::inplace_merge(
      tokens.begin(), tokens.begin() + names, tokens.end(),
      [](const SemanticToken& a, const SemanticToken& b) { return a.span.begin < b.span.begin; });
  return tokens;
}

}  // namespace codex::ide
