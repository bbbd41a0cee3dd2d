#include "ide/hover.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"
#include "check/body.h"
#include "ide/definition_facts.h"
#include "ide/effect_facts.h"
#include "ide/fact_rows.h"
#include "ide/split_lines.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;
using SymbolKind = units::Symbol::Kind;

constexpr size_t kMostDeclarationLines = 40;

/// The smallest node at the offset. One that holds it wins over one that ends there.
Node node_at(const syntax::Item& item, uint32_t offset) {
  Node best;
  const auto rank = [&](Node node) { return std::pair(node.span().end == offset, node.span().size()); };
  for (syntax::NodeId id = 1; id < item.nodes.size(); ++id) {
    const Node node = item.node(id);
    if (node.is(Kind::Group) || node.is(Kind::Error) || !node.span().touches(offset)) continue;
    if (node.name() && node.name_span().touches(offset) && node.name_span().end > offset) return node;
    if (!best || rank(node) < rank(best)) best = node;
  }
  return best;
}

std::string first_lines(std::string_view text) {
  const size_t indent = std::min(text.size(), text.find_first_not_of(' '));
  std::string shown;
  size_t lines = 0;
  for (const std::string_view line : split_lines(text)) {
    if (lines == kMostDeclarationLines) return shown + "\n  ...";
    shown.append(lines++ == 0 ? "" : "\n")
        .append(line.substr(std::min({indent, line.size(), line.find_first_not_of(' ')})));
  }
  return shown;
}

/// A definition's type as its author wrote it. Empty unless that is one sound line.
std::string written_type(const syntax::PlacedItem* placed) {
  if (placed == nullptr || has_errors(placed->item->diagnostics)) return {};
  const Node signature = syntax::DefinitionParts(placed->item->root()).signature;
  if (!signature || signature.source().find('\n') != std::string_view::npos) return {};
  return std::string(signature.source());
}

class Hoverer {
 public:
  Hoverer(std::shared_ptr<const units::Unit> unit, const syntax::PlacedItem& placed)
      : unit_(std::move(unit)), placed_(placed), body_(check::body(*unit_, placed.id)) {}

  /// The offset and the answer's span are relative to the item.
  std::optional<Hover> at(uint32_t offset) const {
    const Node root = placed_.item->root();
    for (const Span span : placed_.item->repeated_name) {
      if (span.touches(offset)) return of_own_name(root, span);
    }
    const Node node = node_at(*placed_.item, offset);
    if (!node) return {};
    if (node.name() && node.name_span().touches(offset)) {
      if (node == root && !root.is(Kind::Instance)) return of_own_name(root, node.name_span());
      if (auto named = of_name(node)) return named;
    }
    const check::Type type = type_of(node);
    if (node.is(Kind::Definition) || type.is(check::TypeKind::Error)) return {};
    return Hover{node.span(), to_text(type), effects_of_call(node)};
  }

 private:
  check::Type type_of(Node node) const {
    return node.id() < body_->types.size() ? body_->type_of(node) : check::Type{};
  }

  std::optional<Hover> of_own_name(Node root, Span span) const {
    if (placed_.id.kind() == DefKind::Other) return {};
    if (!root.is(Kind::Definition)) return of_declaration(placed_.id, span);
    return of_value({SymbolKind::Definition, root.name(), placed_.id}, span, {});
  }

  std::optional<Hover> of_name(Node node) const {
    const Span span = node.name_span();
    if (node.is(Kind::Definition) && placed_.id.kind() == DefKind::Instance) return of_method(span);
    if (auto label = node.is(Kind::Label) ? of_own_label(node) : std::nullopt) return label;
    const check::Reference* reference = body_->reference(node);
    if (reference != nullptr && reference->binder == 0) {
      const units::Symbol& symbol = reference->symbol;
      if (node.is(Kind::Field) || node.is(Kind::FieldInit) || node.is(Kind::FieldStore))
        return of_field(node, symbol);
      if (symbol.kind == SymbolKind::Type || symbol.kind == SymbolKind::Effect ||
          symbol.kind == SymbolKind::Class) {
        return of_declaration(symbol.item, span);
      }
      if (symbol && symbol.kind != SymbolKind::Ambiguous) {
        return of_value(symbol, span, node.is(Kind::Variable) ? type_of(node) : check::Type{});
      }
    }
    if (node.is(Kind::ConstructorDecl) || node.is(Kind::Signature)) {
      const units::Symbol symbol = unit_->scope->value(node.name(), placed_.id);
      if (symbol.item == placed_.id) return of_value(symbol, span, {});
    }
    if (node.is(Kind::FieldDecl)) return Hover{span, std::string(node.source())};
    const check::Type type = type_of(node);
    if (type.is(check::TypeKind::Error)) return {};
    return Hover{span, fmt::format("{} : {}", node.name(), to_text(type))};
  }

  std::optional<Hover> of_method(Span name) const {
    const UnitView view(unit_, placed_.id.file());
    const core::Definition* method = view.definition_at(placed_.offset + name.begin);
    if (method == nullptr) return {};
    return Hover{name, fmt::format("{} : {}", method->name(), to_text(method->type)),
                 definition_facts(view, *method)};
  }

  /// A label of the row that the definition itself declares.
  std::optional<Hover> of_own_label(Node label) const {
    const UnitView view(unit_, placed_.id.file());
    const core::Definition* definition = view.program.find(placed_.id);
    if (definition == nullptr) return {};
    const std::vector<check::Label> labels = check::signature_of(definition->type).row.labels;
    const auto found = std::find_if(labels.begin(), labels.end(),
                                    [&](const auto& each) { return each.name == label.name(); });
    if (found == labels.end()) return {};
    const check::Reference* declared = body_->reference(label);
    Hover hover =
        (declared != nullptr ? of_declaration(declared->symbol.item, label.name_span()) : std::nullopt)
            .value_or(Hover{label.name_span(), "effect " + label.name().text()});
    hover.facts =
        fact_rows("Effects", {effect_lines(view, *definition)[static_cast<size_t>(found - labels.begin())]});
    return hover;
  }

  std::optional<Hover> of_field(Node node, const units::Symbol& record) const {
    const auto declarations = check::declarations(*unit_);
    const check::TypeDeclaration* declared = record.item ? declarations->type(record.item.name()) : nullptr;
    if (declared == nullptr || record.member >= declared->fields.size()) return {};
    const check::Type type = node.is(Kind::Field) ? type_of(node) : declared->fields[record.member].type;
    return Hover{node.name_span(), fmt::format("{} : {}", node.name(), to_text(type)),
                 fact_rows("Field", {fmt::format("of {}", declared->name)})};
  }

  std::optional<Hover> of_declaration(DefId item, Span span) const {
    const syntax::PlacedItem* declared = unit_->find(item);
    if (declared == nullptr) return {};
    return Hover{span, first_lines(declared->item->text), {}, prose_of(item)};
  }

  Hover of_value(const units::Symbol& symbol, Span span, check::Type here) const {
    const auto declarations = check::declarations(*unit_);
    const check::Scheme& scheme = declarations->scheme(symbol);
    Hover hover{span, fmt::format("{} : {}", symbol.name, to_text(scheme)), {}, prose_of(symbol.item)};
    if (symbol.kind == SymbolKind::Definition) {
      if (const std::string written = written_type(unit_->find(symbol.item)); !written.empty())
        hover.code = fmt::format("{} : {}", symbol.name, written);
      const UnitView view(unit_, placed_.id.file());
      if (const core::Definition* lowered = view.program.find(symbol.item))
        hover.facts = definition_facts(view, *lowered);
    } else if (symbol.kind == SymbolKind::Builtin || symbol.kind == SymbolKind::Operation) {
      const UnitView view(unit_, placed_.id.file());
      const core::Definition* user = view.definition_at(placed_.offset + span.begin);
      hover.facts =
          primitive_facts(view, symbol.name, scheme.type, user != nullptr ? user->id : DefId{}, span);
    }
    if (const builtins::Builtin* builtin =
            symbol.kind == SymbolKind::Builtin ? builtins::find(symbol.name) : nullptr) {
      hover.prose = builtin->summary;
    }
    if (here.is(check::TypeKind::Function) && here != scheme.type &&
        !check::match(scheme.type, here).empty()) {
      hover.facts += fact_rows("Here", {to_text(here)});
    }
    return hover;
  }

  std::string effects_of_call(Node node) const {
    for (const check::EffectUse& use : body_->effects) {
      if (use.node == node.id() && !use.row.empty()) return fact_rows("Effects", {to_text(use.row)});
    }
    return {};
  }

  std::string prose_of(DefId item) const {
    const syntax::PlacedItem* declared = item ? unit_->find(item) : nullptr;
    return declared != nullptr ? unit_->file(item.file())->prose_above(*declared) : std::string();
  }

  std::shared_ptr<const units::Unit> unit_;
  const syntax::PlacedItem& placed_;
  std::shared_ptr<const check::Body> body_;
};

}  // namespace

std::optional<Hover> hover(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const auto unit = units::unit_for(snapshot, file);
  const syntax::ParsedFile* parsed = unit->file(file);
  const syntax::PlacedItem* placed = parsed != nullptr ? parsed->item_at(offset) : nullptr;
  if (placed == nullptr || unit->find(placed->id) == nullptr) return {};
  std::optional<Hover> found = Hoverer(unit, *placed).at(offset - placed->offset);
  if (!found) return {};
  found->span = found->span.shifted(placed->offset);
  if (found->facts.ends_with('\n')) found->facts.pop_back();
  return found;
}

}  // namespace codex::ide
