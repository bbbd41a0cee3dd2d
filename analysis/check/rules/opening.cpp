// Whatever `opening` leaves unhandled, the platform must be able to supply.
#include <algorithm>
#include <unordered_set>

#include "builtins/builtins.h"
#include "check/labels.h"
#include "check/rules/reach.h"

namespace codex::check::rules {
namespace {

Span span_of_label(const Inspection& inspection, Name label) {
  Span span = inspection.definition.name_span();
  contains(inspection.parts.signature, [&](Node node) {
    const bool found = node.is(Kind::Label) && node.name() == label;
    if (found) span = node.span();
    return found;
  });
  return span;
}

/// The platform supplies builtins, so any other operation that is a plain value needs a handler.
void check_handled(Inspection& inspection, Name label) {
  const EffectDeclaration* effect = inspection.declarations.effect(label);
  if (effect == nullptr) return;
  std::unordered_set<Name> unhandled;
  for (const Member& operation : effect->operations) {
    if (operation.type.is(TypeKind::Effectful) && builtins::find(operation.name) == nullptr) {
      unhandled.insert(operation.name);
    }
  }
  if (unhandled.empty()) return;

  std::vector<Related> reads;
  const auto visit = [&](DefId id) {
    for (const syntax::NodeData& node : inspection.unit.find(id)->item->nodes) {
      if (node.kind == Kind::Clause) unhandled.erase(node.name);
    }
    const auto mentions = mentions_of(inspection.unit, id);
    for (const Mention& mention : *mentions) {
      if (mention.symbol.item == effect->item)
        reads.push_back({Site::in(id, mention.span), mention.symbol.name.text()});
    }
    return false;
  };
  visit(inspection.id);
  chain_to(inspection, [](DefId) { return true; }, visit);
  for (const Related& read : reads) {
    if (unhandled.erase(Name::of(read.message)) == 0) continue;
    inspection
        .report(Code::UnhandledEffectOp, span_of_label(inspection, label),
                fmt::format("The program reads `{}`, and no handler of `{}` gives it a value", read.message,
                            label))
        .related.push_back({read.site, "Read here"});
  }
}

}  // namespace

void check_opening(Inspection& inspection) {
  if (inspection.id.kind() != DefKind::Value || !inspection.id.name().is("opening")) return;
  for (const Label& label : labels_of(inspection.type())) {
    if (is_capability(label.name)) {
      check_handled(inspection, label.name);
    } else {
      inspection.report(Code::CapabilityNotGranted, span_of_label(inspection, label.name),
                        fmt::format("`{}` is no capability that a program can be granted; handle it before "
                                    "it reaches `opening`",
                                    label.name));
    }
  }
}

}  // namespace codex::check::rules
