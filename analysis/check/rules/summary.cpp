#include "check/rules/summary.h"

namespace codex::check::rules {
namespace {

constexpr db::Query kSummary{"rule-summary"};

Summary summarize(const syntax::Item& item) {
  const syntax::DefinitionParts parts(item.root());
  Summary summary;
  summary.punctual = static_cast<bool>(annotation(item.root(), Kind::Punctual));
  const Node value = without_parentheses(parts.body);
  if (parts.parameters.size() == 0 && value.is(Kind::Integer)) summary.literal = value.integer();
  summary.fingerprint = mix(summary.punctual, summary.literal.has_value(), summary.literal.value_or(0));

  if (item.text.find("__record-set") == std::string::npos) return summary;
  for (syntax::NodeId id = 1; id < item.nodes.size(); ++id) {
    if (!is_call(item.node(id))) continue;
    const std::optional<Update> update = update_by(Call(item.node(id)));
    if (!update || !update->record.is(Kind::Variable)) continue;
    for (uint32_t index = 0; index < parts.parameters.size(); ++index) {
      if (parts.parameters[index].name() != update->record.name()) continue;
      summary.updates.push_back({index, update->field});
      summary.fingerprint = mix(summary.fingerprint, index, update->field.index);
    }
  }
  return summary;
}

}  // namespace

std::optional<Update> update_by(const Call& call) {
  static const Name record_set = Name::of("__record-set");
  if (call.name() != record_set || call.arguments.size() < 3) return std::nullopt;
  const Node field = call.arguments[1];
  return Update{call.arguments[0], field.is(Kind::Text) ? Name::of(field.text()) : Name{}};
}

std::shared_ptr<const Summary> summary_of(const db::Snapshot& snapshot, const syntax::PlacedItem& placed) {
  return snapshot.memos().get<Summary>(kSummary, placed.id.index, placed.item->fingerprint,
                                       [&] { return summarize(*placed.item); });
}

Node annotation(Node definition, Kind kind) {
  for (const Node written : syntax::DefinitionParts(definition).annotations.children()) {
    if (written.is(kind)) return written;
  }
  return {};
}

}  // namespace codex::check::rules
