#include "ide/rename.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"
#include "ide/known_names.h"
#include "ide/matching.h"
#include "ide/references.h"
#include "ide/tree.h"
#include "units/layout.h"
#include "units/special_names.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;
using units::Symbol;

std::string why_fixed(const Cursor& cursor) {
  if (!cursor.occurrence) return "There is no name here to rename.";
  const Entity& entity = cursor.occurrence->entity;
  const Name name = entity.name();
  const DefId item = entity.symbol.item;
  if (!item || item.file().is_builtin()) return fmt::format("`{}` is built in.", name);
  if (entity.is(Symbol::Kind::Operation) && builtins::find(name) != nullptr) {
    return fmt::format("The builtin `{}` performs this operation.", name);
  }
  if (entity.is(Symbol::Kind::Definition) && name.is("opening"))
    return "A program starts at the name `opening`.";
  if (is_known_to_the_language(*cursor.unit, entity))
    return fmt::format("Codex itself refers to `{}` by name.", name);
  if (cursor.unit->file(item.file())->quoted_works.contains(cursor.unit->find(item)->span())) {
    return fmt::format("`{}` belongs to a quoted work, which its digest fixes.", name);
  }
  return {};
}

bool is_value(const Entity& entity) { return entity.kind == Entity::Kind::Local || entity.symbol.is_value(); }

std::string clash_in_unit(const units::Unit& unit, const Entity& entity, Name name) {
  if (entity.kind != Entity::Kind::Symbol) return {};
  const units::Scope& scope = *unit.scope;
  const std::vector<Symbol> values = scope.candidates(name);
  const Symbol value = values.empty() ? Symbol{} : values[0];
  const bool names_value =
      entity.symbol.is_value() || scope.value(entity.name(), entity.symbol.item).item == entity.symbol.item;
  Symbol taken = names_value ? value : Symbol{};
  if (!taken && entity.is(Symbol::Kind::Type)) taken = scope.type(name);
  if (entity.is(Symbol::Kind::Effect)) taken = scope.effect(name);
  if (entity.is(Symbol::Kind::Class))
    taken = scope.type_class(name) ? scope.type_class(name) : scope.type(units::dictionary_name(name));
  if (taken) return fmt::format("Chapter `{}` already declares `{}`.", taken.item.chapter(), name);
  const bool is_builtin =
      names_value && (builtins::find(name) != nullptr || builtins::is_list_constructor(name));
  const bool is_class =
      entity.is(Symbol::Kind::Class) && (name.is("Eq") || name.is("Ord") || name.is("Show"));
  if (is_builtin || is_class || (entity.is(Symbol::Kind::Type) && builtins::find_type(name) != nullptr)) {
    return fmt::format("`{}` is built in.", name);
  }
  return names_value && name.is("opening") ? "A program starts at the name `opening`." : "";
}

std::string clash_in_item(const Mentions& mentions, const Entity& entity, Name name) {
  const Tree tree(*mentions.placed->item);
  const auto sees = [&](Node node, const auto& is_wanted) {
    const std::vector<Node> locals = tree.locals_at(node);
    return std::any_of(locals.begin(), locals.end(), is_wanted);
  };
  const Name item = mentions.placed->id.name();
  for (const Occurrence& one : mentions.occurrences) {
    if (is_value(entity) && sees(one.node, [&](Node binder) { return binder.name() == name; })) {
      return fmt::format("In `{}`, a local `{}` is already in scope.", item, name);
    }
    const bool is_called = tree.parent(one.node).is(Kind::Apply) && tree.position(one.node) == 0;
    if (entity.kind == Entity::Kind::Local && is_called && builtins::find(name) != nullptr) {
      return fmt::format("A local that is called may not have the name of the builtin `{}`.", name);
    }
  }
  if (entity.kind == Entity::Kind::Symbol || entity.symbol.item != mentions.placed->id) return {};
  for (const Occurrence& other : occurrences_in(*mentions.unit, *mentions.placed)) {
    if (other.entity.name() != name) continue;
    const bool clashes =
        entity.kind == Entity::Kind::Local
            ? is_value(other.entity) &&
                  sees(other.node, [&](Node binder) { return binder.id() == entity.symbol.member; })
            : other.entity.kind == entity.kind;
    if (clashes) return fmt::format("In `{}`, `{}` already means something else.", item, name);
  }
  return {};
}

/// The parser is the judge of what a name is, and of whether a longer one upsets the layout.
bool parses_alike(const Mentions& mentions, std::string_view name) {
  const syntax::Item& before = *mentions.placed->item;
  std::string text = before.text;
  for (size_t index = mentions.occurrences.size(); index-- > 0;) {
    const Span span = mentions.occurrences[index].span;
    text.replace(span.begin, span.size(), name);
  }
  const auto after = syntax::parse_item(std::move(text));
  const auto same_shape = [](const syntax::NodeData& a, const syntax::NodeData& b) {
    return a.kind == b.kind && a.child_count == b.child_count &&
           static_cast<bool>(a.name) == static_cast<bool>(b.name);
  };
  return after->diagnostics.size() <= before.diagnostics.size() &&
         std::equal(before.nodes.begin(), before.nodes.end(), after->nodes.begin(), after->nodes.end(),
                    same_shape) &&
         std::all_of(mentions.occurrences.begin(), mentions.occurrences.end(), [&](const Occurrence& one) {
           return one.node.is(Kind::Text) ||
                  after->node(one.node.id()).name().text().find(name) != std::string::npos;
         });
}

std::string misspelling(const Entity& entity, Name name) {
  const auto is_capital = [](Name word) { return word.text()[0] >= 'A' && word.text()[0] <= 'Z'; };
  if (!name || name.text().find_first_of(" .\n") != std::string::npos)
    return fmt::format("`{}` is not a name.", name);
  if (is_capital(name) == is_capital(entity.name())) return {};
  return fmt::format("`{}` must {}start with a capital letter, like `{}`.", name,
                     is_capital(name) ? "not " : "", entity.name());
}

/// An item that does not parse may mention the entity where no one can see.
std::string hidden_mention(const Cursor& cursor) {
  const Entity& entity = cursor.occurrence->entity;
  for (const auto& [unit, file] : files_holding(cursor, entity.name().text())) {
    for (const syntax::PlacedItem& placed : file->items) {
      if (entity.is_in_one_item() && placed.id != entity.symbol.item) continue;
      if (!has_errors(placed.item->diagnostics) || !spells(placed.item->text, entity.name().text())) continue;
      return fmt::format("`{}` in `{}.codex` has a syntax error and may mention `{}`; correct it first.",
                         placed.id.name(), units::stem_of(file->file), entity.name());
    }
  }
  return {};
}

std::string objection(const Cursor& cursor, const std::vector<Mentions>& all, Name name) {
  const Entity& entity = cursor.occurrence->entity;
  if (std::string why = hidden_mention(cursor); !why.empty()) return why;
  if (std::string why = misspelling(entity, name); !why.empty()) return why;
  // A program that never mentions the entity still has it, and may already have the name.
  std::vector<FileInUnit> rivals = files_holding(cursor, name.text());
  rivals.insert(rivals.begin(), {cursor.unit});
  for (const FileInUnit& rival : rivals) {
    if (std::string why = clash_in_unit(*rival.unit, entity, name); !why.empty()) return why;
  }
  for (const Mentions& mentions : all) {
    if (std::string why = clash_in_item(mentions, entity, name); !why.empty()) return why;
    if (!parses_alike(mentions, name.text())) {
      return fmt::format("`{}` would not parse as it does now with the name `{}`.",
                         mentions.placed->id.name(), name);
    }
  }
  return {};
}

}  // namespace

Renaming prepare_rename(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Cursor cursor(snapshot, file, offset);
  std::string refusal = why_fixed(cursor);
  return refusal.empty() ? Renaming{{cursor.location()}} : Renaming{{}, std::move(refusal)};
}

Renaming rename(const db::Snapshot& snapshot, FileId file, uint32_t offset, std::string_view new_name) {
  const Cursor cursor(snapshot, file, offset);
  Renaming renaming{{}, why_fixed(cursor)};
  if (!renaming.refusal.empty() || cursor.occurrence->entity.name().is(new_name)) return renaming;
  const std::vector<Mentions> all = mentions_of(cursor);
  renaming.refusal = objection(cursor, all, Name::of(new_name));
  if (!renaming.refusal.empty()) return renaming;
  for (const Mentions& mentions : all) {
    for (const Occurrence& one : mentions.occurrences) renaming.places.push_back(mentions.location(one));
  }
  return renaming;
}

}  // namespace codex::ide
