#include "ide/inlay_hints.h"

#include <algorithm>

#include "base/format.h"
#include "base/fuel.h"
#include "check/body.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;

/// A longer type is left to the hover.
constexpr size_t kLongestType = 60;

class ItemHints {
 public:
  ItemHints(const UnitView& view, const syntax::PlacedItem& placed, std::vector<InlayHint>& hints)
      : view_(view), placed_(placed), body_(check::body(*view.unit, placed.id)), hints_(hints) {}

  void add_all() {
    for (syntax::NodeId id = 1; id < body_->types.size(); ++id) {
      const Node node = body_->item->node(id);
      if (node.is(Kind::Binding) || node.is(Kind::Bind)) add_binder(node[0]);
    }
    for (const check::EffectUse& use : body_->effects) add_effects(use);
    if (const Node root = body_->item->root(); root.is(Kind::Definition)) add_definition(root);
  }

 private:
  void add(uint32_t offset, InlayHint::Kind kind, std::string label) {
    hints_.push_back({placed_.offset + offset, kind, std::move(label)});
  }

  void add_type(uint32_t offset, check::Type type) {
    if (type.is(check::TypeKind::Error)) return;
    const std::string text = to_text(type);
    if (text.size() <= kLongestType) add(offset, InlayHint::Kind::Type, ": " + text);
  }

  void add_binder(Node binder) {
    if (binder.is(Kind::Binder) && !binder[0]) add_type(binder.span().end, body_->type_of(binder));
    if (!binder.is(Kind::TuplePattern)) return;
    for (const Node part : binder.children()) add_binder(part);
  }

  void add_effects(const check::EffectUse& use) {
    if (use.row.labels.empty()) return;
    const Node node = body_->item->node(use.node);
    add((node.is(Kind::Apply) ? node[0] : node).span().end, InlayHint::Kind::Effects,
        to_text(check::Row{use.row.labels}));
  }

  void add_definition(Node root) {
    const syntax::DefinitionParts parts(root);
    if (!parts.signature && root.id() < body_->types.size())
      add_type(root.name_span().end, body_->type_of(root));
    if (!view_.closure->threaded(placed_.id)) return;
    add(parts.signature ? parts.signature.span().end : root.name_span().end, InlayHint::Kind::State,
        fmt::format("threads {}", name_of(view_.closure->state_of(placed_.id))));
  }

  const UnitView& view_;
  const syntax::PlacedItem& placed_;
  std::shared_ptr<const check::Body> body_;
  std::vector<InlayHint>& hints_;
};

}  // namespace

std::vector<InlayHint> inlay_hints(const UnitView& view, Span span) {
  std::vector<InlayHint> hints;
  const syntax::ParsedFile* parsed = view.unit->file(view.file);
  if (parsed == nullptr) return hints;
  for (const syntax::PlacedItem& placed : parsed->items) {
    if (placed.offset > span.end) break;
    if (placed.span().end < span.begin || placed.id.kind() == DefKind::Other ||
        view.unit->find(placed.id) == nullptr)
      continue;
    throw_if_cancelled();
    ItemHints(view, placed, hints).add_all();
  }
  std::erase_if(hints, [&](const InlayHint& hint) { return !span.touches(hint.offset); });
  std::stable_sort(hints.begin(), hints.end(),
                   [](const auto& a, const auto& b) { return a.offset < b.offset; });
  return hints;
}

}  // namespace codex::ide
