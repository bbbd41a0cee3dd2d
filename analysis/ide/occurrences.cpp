#include "ide/occurrences.h"

#include <algorithm>

#include "base/codes.h"
#include "builtins/builtins.h"
#include "check/body.h"
#include "check/labels.h"
#include "check/type_reader.h"
#include "ide/builtins_page.h"
#include "ide/matching.h"
#include "ide/scan_code.h"
#include "units/file_summary.h"
#include "units/special_names.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;
using units::Symbol;
using Derivation = Symbol::Derivation;

bool names_field(Node node) {
  return node.is(Kind::Field) || node.is(Kind::FieldInit) || node.is(Kind::FieldStore);
}

class Collector {
 public:
  Collector(const units::Unit& unit, const syntax::PlacedItem& placed)
      : unit_(unit), placed_(placed), item_(*placed.item), body_(check::body(unit, placed.id)) {}

  std::vector<Occurrence> run() {
    add_declarations();
    for (syntax::NodeId id = 1; id < item_.nodes.size(); ++id) add_node(item_.node(id));
    add_repeats();
    if (has_errors(item_.diagnostics)) add_unparsed_words();
    // A declaration comes before a reference that the checker gives the same name.
    std::stable_sort(found_.begin(), found_.end(),
                     [](const auto& a, const auto& b) { return a.span.begin < b.span.begin; });
    found_.erase(std::unique(found_.begin(), found_.end(),
                             [](const auto& a, const auto& b) { return a.span == b.span; }),
                 found_.end());
    return std::move(found_);
  }

 private:
  /// Adds nothing unless the name is really spelled at `start`.
  void add(const Entity& entity, Node node, uint32_t start, bool is_declaration = false) {
    const std::string& name = entity.name().text();
    if (name.empty() || start > item_.text.size() || item_.text.compare(start, name.size(), name) != 0)
      return;
    found_.push_back({entity, {start, start + static_cast<uint32_t>(name.size())}, node, is_declaration});
  }
  void add_whole(const Entity& entity, Node node, bool is_declaration = false) {
    add(entity, node, node.name_span().begin, is_declaration);
  }
  void add_prefix(const Symbol& symbol, Node node) { add_whole({Entity::Kind::Symbol, symbol}, node); }
  void add_suffix(const Symbol& symbol, Node node) {
    add({Entity::Kind::Symbol, symbol}, node,
        node.name_span().end - static_cast<uint32_t>(symbol.name.text().size()));
  }

  Entity local(Node binder) const {
    return {Entity::Kind::Local, {{}, binder.name(), placed_.id, binder.id()}};
  }
  Entity type_variable(Node node) const {
    return {Entity::Kind::TypeVariable, {{}, node.name(), placed_.id}};
  }

  void add_declarations() {
    const Node root = item_.root();
    for (const Symbol& symbol : units::symbols_of(placed_)) {
      const bool is_written =
          symbol.kind != Symbol::Kind::Derived || symbol.derivation == Derivation::FromMember;
      const Node node = units::declaring_node(item_, symbol);
      if (is_written && node.name() == symbol.name) add_whole({Entity::Kind::Symbol, symbol}, node, true);
    }
    if (root.is(Kind::RecordType) || root.is(Kind::SumType) || root.is(Kind::Class)) {
      for (const Node parameter : root[0].children()) add_whole(type_variable(parameter), parameter, true);
    }
    for (uint32_t index = 0; root.is(Kind::RecordType) && index < root[1].size(); ++index) {
      const Node field = root[1][index];
      add_whole({Entity::Kind::Field, {{}, field.name(), placed_.id}}, field, true);
    }
    if (root.is(Kind::Cites)) {
      for (const Node word : root.children(1)) add_selected(word);
    }
  }

  void add_selected(Node word) {
    const FileId cited = unit_.cited_file(placed_.id);
    const std::vector<Symbol> values = unit_.scope->candidates(word.name());
    const auto own = std::find_if(values.begin(), values.end(), [&](const Symbol& value) {
      return value.item.file() == cited && units::is_chapter_named(value.item.chapter(), item_.root().name());
    });
    // A page of the chapter may be another file.
    const Symbol value = own != values.end() ? *own : unit_.scope->value(word.name(), placed_.id);
    for (const Symbol& symbol : {value, unit_.scope->type(word.name()), unit_.scope->effect(word.name())}) {
      if (symbol.item) return add_symbol(symbol, word);
    }
  }

  void add_node(Node node) {
    if (node.is(Kind::Apply)) add_stored_field(node);
    if (!node.name()) return;
    const check::Reference* reference = body_->reference(node);
    if (reference != nullptr && reference->binder != 0) {
      add_whole(local(item_.node(reference->binder)), node, node.is(Kind::Binder));
    } else if (reference != nullptr && names_field(node)) {
      add_field(reference->symbol, node);
    } else if (reference != nullptr) {
      add_symbol(reference->symbol, node);
    } else if (node.is(Kind::Binder)) {
      add_whole(local(node), node, true);
    } else if ((node.is(Kind::TypeName) && check::is_type_variable(node.name())) ||
               node.is(Kind::Effectful)) {
      add_whole(type_variable(node), node);
    } else if (node.is(Kind::TypeName) && builtins::find_type(node.name()) != nullptr) {
      add_whole({Entity::Kind::BuiltinType, {.name = node.name(), .item = {}}}, node);
    } else if (node.is(Kind::TypeName)) {
      // In a place that the checker passes over, as a family's base.
      add_symbol(unit_.scope->type(node.name()), node);
    } else if (node.is(Kind::Label)) {
      // The effects of the builtins need no declaration.
      const Name root = Name::of(check::root_of(node.name()));
      const Symbol declared = unit_.scope->effect(root);
      add_prefix(declared ? declared : Symbol{Symbol::Kind::Effect, root, {}}, node);
    } else if (builtins::is_list_constructor(node.name()) && !names_field(node)) {
      add_prefix({Symbol::Kind::Constructor, node.name(), {}}, node);
    }
  }

  /// A derived name is a mention of the names that it is made of.
  void add_symbol(const Symbol& symbol, Node node) {
    const units::Scope& scope = *unit_.scope;
    const syntax::PlacedItem* origin = unit_.find(symbol.item);
    const Node root = origin != nullptr ? origin->item->root() : Node{};
    if (symbol.derivation == Derivation::UnitConstructor) {
      add_prefix(scope.type(symbol.name), node);
    } else if (symbol.derivation == Derivation::ToMember && origin != nullptr) {
      add_prefix(scope.type(root.name()), node);
      add_suffix(scope.value(units::declaring_node(*origin->item, symbol).name(), placed_.id), node);
    } else if (symbol.derivation == Derivation::Conversion) {
      add_prefix(scope.type(root[1].name()), node);
      add_suffix(scope.type(root[3].name()), node);
    } else if (symbol.derivation == Derivation::Dictionary) {
      add_prefix(scope.type_class(root.name()), node);
      add_suffix(scope.type(root[0].name()), node);
    } else if (symbol.derivation == Derivation::InstanceMethod) {
      add_prefix(scope.value(root[2][symbol.member].name(), placed_.id), node);
      add_suffix(scope.type(root[0].name()), node);
    } else if (symbol.kind == Symbol::Kind::Type && root.is(Kind::Class)) {
      add_prefix(scope.type_class(root.name()), node);
    } else {
      add_prefix(symbol, node);
    }
  }

  /// A dictionary's fields are `method-impl` and `__super-Class`.
  void add_field(const Symbol& record, Node node) {
    const std::string_view name = node.name().text();
    if (record.item.kind() != DefKind::Class) {
      add_whole({Entity::Kind::Field, {{}, node.name(), record.item}}, node);
    } else if (name.starts_with(units::kSuperPrefix)) {
      add_suffix(unit_.scope->type_class(Name::of(name.substr(units::kSuperPrefix.size()))), node);
    } else {
      for (const Symbol& method : unit_.scope->candidates(Name::of(name.substr(0, name.rfind('-'))))) {
        if (method.item == record.item) add_prefix(method, node);
      }
    }
  }

  /// `__record-set` names its field in a text.
  void add_stored_field(Node call) {
    const Node text = call[2];
    if (!call[0].name().is("__record-set") || !text.is(Kind::Text)) return;
    const Symbol record = unit_.scope->type(check::representation(body_->type_of(call[1]))->name);
    if (record)
      add({Entity::Kind::Field, {{}, Name::of(text.text()), record.item}}, text, text.span().begin + 1);
  }

  void add_repeats() {
    const size_t count = found_.size();
    for (const Span span : item_.repeated_name) {
      const Name name = Name::of(std::string_view(item_.text).substr(span.begin, span.size()));
      for (size_t index = 0; index < count; ++index) {
        const Occurrence first = found_[index];
        if (!first.node.is(Kind::Definition) || first.entity.name() != name) continue;
        add(first.entity, first.node, span.begin, first.is_declaration);
        break;
      }
    }
  }

  /// Below a half-typed line there may be no tree. Parameters and top-level names still mean what they did,
  /// so they keep their colors and their links.
  void add_unparsed_words() {
    const std::string_view text = item_.text;
    size_t done = 0;
    for (const Occurrence& one : found_) done = std::max<size_t>(done, one.span.end);
    std::unordered_map<Name, Node> binders;
    for (syntax::NodeId id = 1; id < item_.nodes.size(); ++id) {
      const Node node = item_.node(id);
      if (node.name()) done = std::max<size_t>(done, node.name_span().end);
      if (node.is(Kind::Binder)) binders[node.name()] = {};
    }
    const Node root = item_.root();
    if (!root.is(Kind::Definition)) return;
    for (const Node parameter : syntax::DefinitionParts(root).parameters.children())
      binders[parameter.name()] = parameter;
    scan_code(text, [&](size_t at) {
      if (at < done || text[at] == '-' || !is_name_byte(text[at])) return;
      done = std::find_if_not(text.begin() + at, text.end(), is_name_byte) - text.begin();
      const bool is_label =
          text[at - 1] == '.' || text.substr(done).starts_with(" = ") || text.substr(done).starts_with(" <-");
      const Name name = Name::of(text.substr(at, done - at));
      const auto binder = binders.find(name);
      const Symbol value = unit_.scope->value(name, placed_.id);
      const Symbol symbol = value ? value : unit_.scope->type(name);
      if (is_label) return;
      if (binder != binders.end()) {
        if (binder->second) add(local(binder->second), item_.node(0), static_cast<uint32_t>(at));
      } else if (symbol && symbol.kind != Symbol::Kind::Ambiguous && symbol.kind != Symbol::Kind::Derived) {
        add({Entity::Kind::Symbol, symbol}, item_.node(0), static_cast<uint32_t>(at));
      }
    });
  }

  const units::Unit& unit_;
  const syntax::PlacedItem& placed_;
  const syntax::Item& item_;
  std::shared_ptr<const check::Body> body_;
  std::vector<Occurrence> found_;
};

}  // namespace

std::vector<Occurrence> occurrences_in(const units::Unit& unit, const syntax::PlacedItem& placed) {
  return Collector(unit, placed).run();
}

Cursor::Cursor(const db::Snapshot& snapshot, FileId open_file, uint32_t offset)
    : unit(units::unit_for(snapshot, open_file)), file(open_file), placed(unit->file(file)->item_at(offset)) {
  if (placed == nullptr) return;
  // Of two names that touch the cursor, the second holds it.
  for (const Occurrence& one : occurrences_in(*unit, *placed)) {
    if (one.span.touches(offset - placed->offset)) occurrence = one;
  }
}

std::optional<Location> declaration_of(const units::Unit& unit, const Entity& entity) {
  if (entity.kind == Entity::Kind::BuiltinType || entity.is(Symbol::Kind::Builtin)) {
    return place_among_builtins(entity.name(), entity.kind == Entity::Kind::BuiltinType);
  }
  const syntax::PlacedItem* placed = unit.find(entity.symbol.item);
  if (placed == nullptr) return std::nullopt;
  std::optional<Location> found;
  for (const Occurrence& one : occurrences_in(unit, *placed)) {
    if (one.entity != entity || (found && !one.is_declaration)) continue;
    found = {placed->id.file(), one.span.shifted(placed->offset)};
    if (one.is_declaration) break;
  }
  return found;
}

}  // namespace codex::ide
