#include <algorithm>

#include "base/format.h"
#include "builtins/builtins.h"
#include "check/infer/checker.h"
#include "check/labels.h"

namespace codex::check {

using syntax::Kind;

Term Checker::infer_call(Node node, Node callee, syntax::Nodes arguments) {
  const Node head = without_parentheses(callee);
  const bool is_named = head.is(Kind::Variable);
  Term type = is_named ? infer_name(head) : infer(callee);
  for (Node paren = callee; is_named && paren != head; paren = paren[0]) record_type(paren, type);
  const bool is_local = is_named && locals_.find(head.name()) != nullptr;
  const bool is_builtin =
      is_named && !is_local &&
      locals_.global(head.name(), environment_).symbol.kind == units::Symbol::Kind::Builtin;
  if (is_local) check_callee(head);

  for (uint32_t index = 0; index < arguments.size(); ++index) {
    const Node argument = arguments[index];
    Term arrow = terms_.resolve(type);
    if (terms_.kind(arrow) == TypeKind::Unit) arrow = terms_.argument(arrow, 0);
    if (terms_.kind(arrow) == TypeKind::Function) {
      const Term parameter = terms_.argument(arrow, 0);
      const Term given = infer(argument, parameter);
      const bool fits =
          expect(parameter, argument, widened(parameter, given), {Demand::Role::Argument, head, index + 1});
      perform(node, head.name(), terms_.row(arrow));
      type = terms_.argument(arrow, 1);
      if (fits && is_builtin) check_builtin_argument(head, arguments, index, given, type);
      // A result that depends on the wrong argument would only be wrong again.
      if (!fits && index + 1 == arguments.size() && type.is_cell()) type = {};
    } else if (terms_.is_unknown(arrow)) {
      const Term given = infer(argument);
      const RowId row = terms_.open_row();
      type = terms_.unknown();
      expect(terms_.function(given, row, type), callee, arrow, {Demand::Role::Operand, node});
      perform(node, head.name(), row);
    } else {
      infer(argument);
      if (arrow) report_excess(callee, argument, index, arguments.size());
      type = {};
    }
  }
  record_type(node, type);
  return terms_.veiled(is_named ? terms_.opened(type) : type);
}

void Checker::check_callee(Node callee) {
  if (builtins::find(callee.name()) == nullptr) return;
  relate(report(Code::AppliedLocalIsBuiltin, callee.span(),
                fmt::format(
                    "`{}` is both a local and a builtin, so this call could mean either. Rename the local",
                    callee.name())),
         here(locals_.find(callee.name())->binder.name_span()), "The local is bound here");
}

void Checker::report_excess(Node callee, Node argument, uint32_t taken, uint32_t given) {
  const Term type = types_[callee.id()];
  const bool is_variable = terms_.kind(terms_.resolve(type)) == TypeKind::Variable;
  Diagnostic& diagnostic =
      taken == 0 ? report(is_variable ? Code::BodyFixesDeclaredVar : Code::TypeMismatch, callee.span(),
                          fmt::format("Expected a function before {}, but {} is `{}`", quoted(argument),
                                      quoted(callee), text_of(type)))
                 : report(Code::TypeMismatch, argument.span(),
                          fmt::format("{} takes {} argument{}, but is given {}. Its type is `{}`",
                                      quoted(callee), taken, taken == 1 ? "" : "s", given, text_of(type)));
  relate_demand(diagnostic, {Demand::Role::Argument, without_parentheses(callee)});
}

/// A function that is passed may do less than the parameter allows: `Console.Write` for `Console`.
Term Checker::widened(Term wanted, Term found) {
  const Term arrow = terms_.resolve(found);
  if (terms_.kind(arrow) != TypeKind::Function) return found;
  wanted = terms_.resolve(wanted);
  if (terms_.kind(wanted) != TypeKind::Function) return found;
  const std::vector<Label> allowed = terms_.flatten(terms_.row(wanted)).labels;
  FlatRow row = terms_.flatten(terms_.row(arrow));
  for (Label& label : row.labels) {
    if (std::count(allowed.begin(), allowed.end(), label) != 0) continue;
    const auto wider = std::find_if(allowed.begin(), allowed.end(),
                                    [&](const Label& outer) { return subsumes(outer, label); });
    if (wider != allowed.end()) label = *wider;
  }
  const Term result = widened(terms_.argument(wanted, 1), terms_.argument(arrow, 1));
  return terms_.function(terms_.argument(arrow, 0), terms_.make_row(row.labels, row.tail), result);
}

/// The builtins whose types do not say everything.
void Checker::check_builtin_argument(Node callee, syntax::Nodes arguments, uint32_t index, Term given,
                                     Term& result) {
  static const Name kShow = Name::of("show");
  static const Name kCompare = Name::of("compare");
  static const Name kRecordSet = Name::of("__record-set");
  static const Name kVecCons = Name::of("vec-cons");
  const Name name = callee.name();
  if (index == 0 && (name == kShow || name == kCompare)) {
    const TypeKind kind = terms_.kind(terms_.resolve(given));
    if (kind == TypeKind::Function || kind == TypeKind::Named) {
      require_derived(arguments[0], Name::of(name == kShow ? "Show" : "Ord"), terms_.solved(given));
    }
  } else if (index == 2 && name == kRecordSet && without_parentheses(arguments[1]).is(Kind::Text)) {
    update_field(without_parentheses(arguments[1]), result, arguments[2], given);
  } else if (index == 1 && name == kVecCons) {
    const Term tail = terms_.resolve(given);
    if (terms_.kind(tail) != TypeKind::SizedVec || terms_.length(tail) < 0) return;
    const Term element = terms_.argument(tail, 0);
    result = terms_.shape(TypeKind::SizedVec, {}, {&element, 1}, terms_.length(tail) + 1);
  }
}

}  // namespace codex::check
