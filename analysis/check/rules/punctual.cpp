// A `punctual` definition takes a bounded time: no allocation, closure, effect, recursion or unknown callee.
#include "check/rules/primitives.h"
#include "check/rules/reach.h"

namespace codex::check::rules {
namespace {

class PunctualCheck {
 public:
  explicit PunctualCheck(Inspection& inspection) : inspection_(inspection) {}

  void walk(Node node) {
    if (node.is(Kind::Lambda) || node.is(Kind::For)) {
      report(Code::RtClosure, node, "make a closure");
      if (node.is(Kind::For)) report(Code::RtCallsUnsafe, node, "loop over a list");
      return;
    }
    if (is_call(node)) {
      const Call call(node);
      callee(call.head);
      walk(call.head);
      for (const Node argument : call.arguments) walk(argument);
      return;
    }
    if (node.is(Kind::Tuple)) report(Code::RtCallsUnsafe, node, "call the constructor of a tuple");
    if (node.is(Kind::Revised)) report(Code::RtCallsUnsafe, node, "revise a record");
    if (node.is(Kind::List)) report(Code::RtHeapAlloc, node, "build a list");
    if (node.is(Kind::Record)) report(Code::RtHeapAlloc, node, fmt::format("build a `{}`", node.name()));
    if (is_append(inspection_.body, node)) report(Code::RtHeapAlloc, node, "join with `&`, which allocates");
    if (node.is(Kind::Variable) && always_allocates(node.name())) {
      report(Code::RtHeapAlloc, node, fmt::format("use `{}`, which allocates", node.name()));
    }
    for (const Node child : node.children()) walk(child);
  }

  void effects() {
    const Node where = inspection_.parts.signature ? inspection_.parts.signature : inspection_.parts.body;
    for (const Label& label : labels_of(inspection_.type())) {
      report(Code::RtBareIO, where, fmt::format("perform `{}`", label.name));
    }
  }

  void recursion() {
    const std::vector<Step> cycle = chain_to(
        inspection_, [&](DefId other) { return inspection_.summary(other)->punctual; },
        [&](DefId other) { return other == inspection_.id; });
    if (cycle.empty()) return;
    const std::string through = cycle.size() > 1 ? fmt::format(" through `{}`", cycle[0].to.name()) : "";
    inspection_.report(Code::RtUnboundedRecursion, cycle[0].site.span, cannot("call itself" + through))
        .related = describe(cycle);
  }

 private:
  void callee(Node head) {
    if (!head.is(Kind::Variable)) return report(Code::RtCallsUnsafe, head, "call a computed function");
    const bool is_unknown = !inspection_.symbol(head) && !inspection_.binder(head);
    if (is_unknown || takes_fixed_time(head.name())) return;
    const DefId called = inspection_.definition_named(head);
    if (called && inspection_.summary(called)->punctual) return;
    report(Code::RtCallsUnsafe, head, fmt::format("call `{}`, which is not", head.name()));
  }

  std::string cannot(const std::string& what) const {
    return fmt::format("`{}` is punctual, so it cannot {}", inspection_.definition.name(), what);
  }
  void report(Code code, Node node, const std::string& what) { inspection_.report(code, node, cannot(what)); }

  Inspection& inspection_;
};

}  // namespace

void check_punctual(Inspection& inspection) {
  if (!annotation(inspection.definition, Kind::Punctual)) return;
  PunctualCheck check(inspection);
  check.walk(inspection.parts.body);
  check.effects();
  check.recursion();
}

}  // namespace codex::check::rules
