#include "check/rules/allocation.h"

#include <algorithm>

#include "builtins/builtins.h"
#include "check/rules/primitives.h"

namespace codex::check::rules {
namespace {

constexpr db::Query kAllocation{"allocation"};

enum CostClass : uint8_t { None, Fixed, Budgeted, Linear };

class Summarizer {
 public:
  explicit Summarizer(const Inspection& inspection) : inspection_(inspection) {}

  AllocationSummary run() {
    for (const Call& call : inspection_.calls()) {
      if (inspection_.definition_named(call.head) == inspection_.id) self_calls_.push_back(&call);
      callee(call);
    }
    for (const Node node : inspection_.nodes()) construct(node);
    for (const Call* call : self_calls_) accumulators(*call);
    return summary_;
  }

 private:
  /// Exceeds that class and the stricter ones.
  void exceed(CostClass highest, Node node, const std::string& what) {
    for (size_t rank = 0; rank <= highest; ++rank) {
      if (!summary_[rank] || summary_[rank]->span.begin > node.span().begin)
        summary_[rank] = {node.span(), what};
    }
  }

  void callee(const Call& call) {
    const bool is_unknown = call.name() && !inspection_.symbol(call.head) && !inspection_.binder(call.head);
    if (is_unknown || inspection_.definition_named(call.head) || takes_fixed_time(call.name())) return;
    const builtins::Builtin* builtin = builtins::find(call.name());
    const auto allocation = builtin != nullptr ? builtin->allocation : builtins::Allocation::Unknown;
    const auto calls = [&](std::string_view which) {
      return fmt::format("calls `{}`, which {}", call.head.source(), which);
    };
    if (allocation == builtins::Allocation::None) return;
    if (allocation == builtins::Allocation::Fixed) return exceed(None, call.head, calls("allocates"));
    if (allocation != builtins::Allocation::Budgeted) {
      return exceed(Budgeted, call.head, calls("may allocate any amount"));
    }
    const size_t bound = builtin->budget_argument;
    if (bound == 0) return exceed(Fixed, call.head, calls("allocates a varying amount"));
    if (bound <= call.arguments.size() && is_literal(call.arguments[bound - 1])) {
      return exceed(None, call.head, calls("allocates"));
    }
    exceed(Budgeted, call.head, calls(fmt::format("is bounded only if argument {} is a literal", bound)));
  }

  void construct(Node node) {
    if (is_append(inspection_.body, node)) return exceed(Budgeted, node, "joins with `&`");
    switch (node.kind()) {
      case Kind::Variable:
        if (always_allocates(node.name())) exceed(Budgeted, node, fmt::format("uses `{}`", node.name()));
        return;
      case Kind::List:
      case Kind::For: return exceed(Budgeted, node, "builds a list");
      case Kind::Record:
      case Kind::Tuple: return exceed(Budgeted, node, "builds a record");
      case Kind::Lambda:
      case Kind::Lazy: return exceed(Budgeted, node, "makes a closure");
      case Kind::Act:
      case Kind::Try:
      case Kind::Handle:
      case Kind::Timeout:
      case Kind::FieldStore:
        return exceed(Budgeted, node, "runs statements, whose cost Cobblestone does not bound");
      default: return;
    }
  }

  /// `loop (acc & more)` copies all of `acc` on each turn.
  void accumulators(const Call& call) {
    for (uint32_t index = 0; index < call.arguments.size(); ++index) {
      const Node argument = call.arguments[index];
      if (!is_append(inspection_.body, argument) || parameter_index(argument[0]) != index) continue;
      if (!copies(argument) || has_constant_trips(call.node)) continue;
      summary_[Linear] = {argument.span(),
                          fmt::format("copies `{}` on every turn of its loop", argument[0].source())};
      return;
    }
  }

  /// A Text grows in place unless making the addition has allocated behind it.
  bool copies(Node append) const {
    Node addition = without_parentheses(append[1]);
    if (!inspection_.type_of(append).is(TypeKind::Text))
      return !addition.is(Kind::List) || addition.size() > 0;
    while (addition.is(Kind::Field)) addition = without_parentheses(addition[0]);
    return !is_literal(addition) && !addition.is(Kind::Variable);
  }

  std::optional<uint32_t> parameter_index(Node expression) const {
    const Node local = inspection_.binder(without_parentheses(expression));
    for (uint32_t index = 0; local && index < inspection_.parts.parameters.size(); ++index) {
      if (inspection_.parts.parameters[index] == local) return index;
    }
    return std::nullopt;
  }

  /// Whether the call runs only while a counter is below a literal.
  bool has_constant_trips(Node call) const {
    for (Node inner = call; inspection_.parent(inner); inner = inspection_.parent(inner)) {
      const Node outer = inspection_.parent(inner);
      const Node test = without_parentheses(outer[0]);
      if (!outer.is(Kind::If) || !test.is(Kind::Binary) || !without_parentheses(test[1]).is(Kind::Integer))
        continue;
      const bool below = test.op() == Op::Less || test.op() == Op::LessEqual;
      const bool above = test.op() == Op::Greater || test.op() == Op::GreaterEqual;
      if (!((below && inner == outer[1]) || (above && inner == outer[2]))) continue;
      if (const std::optional<uint32_t> counter = parameter_index(test[0]); counter && always_rises(*counter))
        return true;
    }
    return false;
  }

  bool always_rises(uint32_t counter) const {
    return std::all_of(self_calls_.begin(), self_calls_.end(), [&](const Call* call) {
      if (counter >= call->arguments.size()) return false;
      const Node next = call->arguments[counter];
      return is_operator(next, Op::Add) && parameter_index(next[0]) == counter && next[1].is(Kind::Integer) &&
             next[1].integer() > 0;
    });
  }

  const Inspection& inspection_;
  std::vector<const Call*> self_calls_;
  AllocationSummary summary_;
};

}  // namespace

std::shared_ptr<const AllocationSummary> allocation_of(const units::Unit& unit,
                                                       const Declarations& declarations, DefId id) {
  const auto checked = body(unit, id);
  return unit.snapshot.memos().get<AllocationSummary>(kAllocation, id.index, checked->fingerprint, [&] {
    Verdict unused;
    const Inspection inspection(unit, declarations, id, *checked, checked->item->root(), unused);
    return Summarizer(inspection).run();
  });
}

}  // namespace codex::check::rules
