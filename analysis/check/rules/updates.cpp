// `__record-set` writes in place, so the record's old name no longer shows the old value.
#include <algorithm>

#include "check/rules/inspection.h"

namespace codex::check::rules {
namespace {

/// Walks in evaluation order. A callee's summary is read only once a field of what it was given is.
class StaleReads {
 public:
  explicit StaleReads(Inspection& inspection) : inspection_(inspection) {}

  void walk(Node node) {
    if (node.is(Kind::Field)) check_read(node);
    const size_t outside = loans_.size();
    for (const Node child : node.children()) {
      walk(child);
      if (child.is(Kind::Binding) || child.is(Kind::Bind)) lend(child[1]);
      if (node.is(Kind::Apply) && child != node[0] && child != node.last()) lend(child);
    }
    loans_.resize(outside);
  }

 private:
  /// A local that was an argument of a call that has finished.
  struct Loan {
    Node argument;
    uint32_t position = 0;
    Node call;
  };

  void lend(Node value) {
    const Node call = without_parentheses(value);
    if (!call.is(Kind::Apply)) return;
    for (uint32_t position = 1; position < call.size(); ++position) {
      const Node argument = without_parentheses(call[position]);
      if (argument.is(Kind::Variable)) loans_.push_back({argument, position - 1, call});
    }
  }

  bool writes(const Loan& loan, Name field) {
    const Call call(loan.call);
    if (const std::optional<Update> update = update_by(call))
      return loan.position == 0 && update->field == field;
    const DefId callee = inspection_.definition_named(loan.call[0]);
    if (!callee) return false;
    const auto summary = inspection_.summary(callee);
    return std::any_of(summary->updates.begin(), summary->updates.end(),
                       [&](const Summary::UpdatedField& updated) {
                         return updated.parameter == loan.position && updated.field == field;
                       });
  }

  void check_read(Node read) {
    const Node record = without_parentheses(read[0]);
    if (!record.is(Kind::Variable)) return;
    for (const Loan& loan : loans_) {
      inspection_.fuel.spend();
      if (loan.argument.name() != record.name()) continue;
      const Node local = inspection_.binder(record);
      if (!local || local != inspection_.binder(loan.argument) || !writes(loan, read.name())) continue;
      inspection_
          .report(Code::StaleReadAfterUpdate, read,
                  fmt::format("`{}` is read after `{}` changed it in place, so this is the new value",
                              read.source(), loan.call[0].source()))
          .related.push_back({inspection_.site(loan.call), "Changed here"});
      return;
    }
  }

  Inspection& inspection_;
  std::vector<Loan> loans_;
};

void check_record_literal(Inspection& inspection, Node record, const Call& call, const Update& update) {
  for (uint32_t index = 0; index < record.size(); ++index) {
    if (!record[index].span().contains(call.node.span())) continue;
    for (const Node later : record.children(index + 1)) {
      const Node local = inspection.binder(update.record);
      if (!local || !contains(later, [&](Node node) { return inspection.binder(node) == local; })) continue;
      inspection
          .report(Code::MutationInConstructor, call.node,
                  fmt::format("This changes `{}` in place, and the field `{}` reads it afterwards",
                              update.record.name(), later.name()))
          .related.push_back({inspection.site(later), "Read here"});
      return;
    }
  }
}

}  // namespace

void check_updates(Inspection& inspection) {
  const std::vector<Node>& nodes = inspection.nodes();
  if (std::any_of(nodes.begin(), nodes.end(), [](Node node) { return node.is(Kind::Field); })) {
    StaleReads(inspection).walk(inspection.parts.body);
  }
  for (const Call& call : inspection.calls()) {
    const std::optional<Update> update = update_by(call);
    if (!update) continue;
    Node outer = call.node;
    while (outer && !outer.is(Kind::Record) && !outer.is(Kind::Lambda)) outer = inspection.parent(outer);
    if (outer.is(Kind::Record)) check_record_literal(inspection, outer, call, *update);
  }
}

}  // namespace codex::check::rules
