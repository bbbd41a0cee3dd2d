// Operands that are well typed and still wrong, and calls that lack some.
#include <algorithm>
#include <optional>

#include "builtins/builtins.h"
#include "check/rules/inspection.h"

namespace codex::check::rules {
namespace {

/// A literal, `-n` or `0 - n`.
std::optional<int64_t> written_integer(Node node) {
  if (node.is(Kind::Integer)) return node.integer();
  const bool from_zero =
      is_operator(node, Op::Subtract) && node[0].is(Kind::Integer) && node[0].integer() == 0;
  const Node magnitude = without_parentheses(node.last());
  if (!(from_zero || node.is(Kind::Negate)) || !magnitude.is(Kind::Integer)) return std::nullopt;
  return static_cast<int64_t>(0 - static_cast<uint64_t>(magnitude.integer()));
}

void check_second_argument(Inspection& inspection, const Call& call) {
  const std::string& name = call.name().text();
  const Node argument = call.arguments[1];
  if (name == "bit-shl" || name == "bit-shr" || name == "bit-shru") {
    if (written_integer(argument).value_or(0) >= 0 || argument.source().starts_with('#')) return;
    inspection.report(Code::NegativeShiftCount, argument,
                      fmt::format("`{}` cannot shift by the negative count `{}`", name, argument.source()));
  } else if (name.starts_with("vec") && name.ends_with("-extract")) {
    const Type vector = signature_of(inspection.declared_type(call.head), 1).parameters.at(0);
    const std::optional<int64_t> lane = written_integer(argument);
    if (!vector.is(TypeKind::Vector) || vector->low < 0 || !lane || (*lane >= 0 && *lane < vector->low))
      return;
    inspection.report(
        Code::VecLaneOutOfRange, argument,
        fmt::format("There is no lane {}: `{}` takes lanes 0 to {}", *lane, name, vector->low - 1));
  } else if (update_by(call) && !argument.is(Kind::Text)) {
    inspection.report(
        Code::RecordSetFieldNotLiteral, argument,
        fmt::format("`__record-set` needs its field as a text literal, not `{}`", argument.source()));
  }
}

void check_unfinished_call(Inspection& inspection, Node binding) {
  const Node local = binding[0];
  if (!local.is(Kind::Binder) || !inspection.type_of(local).is(TypeKind::Function)) return;
  const Call call(binding[1]);
  if (call.arguments.empty() || !call.name() || call.name() == local.name()) return;
  const std::vector<Reference>& references = inspection.body.references;
  if (std::any_of(references.begin(), references.end(),
                  [&](const Reference& use) { return use.binder == local.id() && use.node != local.id(); })) {
    return;
  }
  inspection.report(
      Code::PartialApplicationUnused, local,
      fmt::format("`{}` is never used, and its call of `{}` never runs: it still waits for `{}`",
                  local.name(), call.name(), to_text(inspection.type_of(local)->arguments[0])));
}

void check_builtin_value(Inspection& inspection, Node name) {
  const Node outer = inspection.parent(name);
  if ((outer.is(Kind::Apply) && outer[0] == name) || outer.is(Kind::Paren) || is_operator(outer, Op::Pipe))
    return;
  if (!inspection.type_of(name).is(TypeKind::Function) || !inspection.is_builtin(name)) return;
  const Signature signature = signature_of(inspection.declared_type(name));
  if (signature.row.labels.empty() || !builtins::is_inline(name.name())) return;
  // In a mistyped body it is more likely a call whose arguments are not written yet.
  if (has_errors(inspection.body.diagnostics)) return;
  std::string parameters;
  for (size_t index = 1; index <= signature.parameters.size(); ++index)
    parameters += fmt::format(" x{}", index);
  inspection
      .report(Code::UnresolvedFuncOffset, name,
              fmt::format("The builtin `{}` can be called, but not passed on as a value", name.name()))
      .fixes.push_back(
          {"Wrap it in a lambda",
           {{inspection.site(name), fmt::format("(\\{0} -> {1} {0})", parameters.substr(1), name.name())}}});
}

}  // namespace

void check_arguments(Inspection& inspection) {
  for (const Call& call : inspection.calls()) {
    if (call.arguments.size() >= 2 && inspection.is_builtin(call.head))
      check_second_argument(inspection, call);
  }
  for (const Node node : inspection.nodes()) {
    if (node.is(Kind::Binding)) {
      check_unfinished_call(inspection, node);
    } else if (node.is(Kind::Variable)) {
      check_builtin_value(inspection, node);
    } else if (is_operator(node, Op::Power) && representation(inspection.type_of(node)).is(TypeKind::Real)) {
      inspection.report(Code::PowOnFloat, node, "`^` works on Integers only, and these operands are Reals");
    }
  }
}

}  // namespace codex::check::rules
