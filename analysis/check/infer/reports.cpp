#include <algorithm>

#include "base/format.h"
#include "check/infer/checker.h"
#include "units/special_names.h"

namespace codex::check {
namespace {

using syntax::Kind;
using syntax::Node;
using Role = Demand::Role;

constexpr size_t kLongestQuote = 40;

/// The innermost expression that gives this one its type.
Node source_of_type(Node node) {
  for (;;) {
    switch (node.kind()) {
      case Kind::Paren:
      case Kind::Handle: node = node[0]; break;
      case Kind::If:
      case Kind::Try: node = node[1]; break;
      case Kind::When:
      case Kind::Let:
      case Kind::Sequence:
      case Kind::Act:
      case Kind::Timeout: {
        const Node inner = node.is(Kind::When) ? node[1][2] : node.last();
        if (!inner) return node;
        node = inner;
        break;
      }
      default: return node;
    }
  }
}

std::string declared_here(Name name) { return fmt::format("`{}` is declared here", name); }

std::string describe_operation(Node node) {
  switch (node.kind()) {
    case Kind::Binary: return fmt::format("for `{}`", operator_text(node));
    case Kind::Not: return "after `not`";
    case Kind::Negate: return "after `-`";
    case Kind::For: return "after `in`";
    default: return "for this call";
  }
}

std::string describe(const Demand& demand) {
  const Node source = demand.source;
  switch (demand.role) {
    case Role::Result:
      return fmt::format("as the {} of `{}`", source[2].size() == 0 ? "value" : "result", source.name());
    case Role::Argument: return fmt::format("as argument {} of {}", demand.position, quoted(source));
    case Role::Field:
      return fmt::format("for the field `{}`", source.is(Kind::Text) ? source.text() : source.name().text());
    case Role::Condition: return "as the condition";
    case Role::Operand: return describe_operation(source);
    case Role::Branch: return "as in the other branch";
    case Role::Element: return "as in the rest of the list";
    case Role::Pattern: return "for what is matched";
  }
  return {};
}

}  // namespace

std::string quoted(Node node) {
  const std::string_view source = node.source();
  size_t size = std::min({source.size(), source.find_first_of("\r\n"), kLongestQuote});
  while (size < source.size() && (static_cast<unsigned char>(source[size]) & 0xC0) == 0x80) --size;
  while (size > 0 && source[size - 1] == ' ') --size;
  return fmt::format("`{}{}`", source.substr(0, size), size < source.size() ? " ..." : "");
}

Diagnostic& Checker::report(Code code, Span span, std::string message) {
  return body_.diagnostics.emplace_back(Diagnostic{code, here(span), std::move(message)});
}

void Checker::overlook(Span span, std::string message) {
  if (!std::exchange(body_.is_mistyped, true)) report(Code::Overlooked, span, std::move(message));
}

void Checker::agree_late(const LateAgreement& late) {
  if (terms_.unify_loosely(late.wanted, late.found)) return;
  const Node culprit = source_of_type(late.node);
  overlook(culprit.span(), fmt::format("Expected `{}` here, but {} is `{}`", text_of(late.wanted),
                                       quoted(culprit), text_of(late.found)));
}

void Checker::relate(Diagnostic& diagnostic, Site site, std::string message) {
  if (site.file) diagnostic.related.push_back({site, std::move(message)});
}

void Checker::relate_type(Diagnostic& diagnostic, Name type) {
  relate(diagnostic, environment_.type_site(type), declared_here(type));
}

void Checker::suggest(Diagnostic& diagnostic, Node node, const NearName& near) const {
  if (near.best().empty()) return;
  diagnostic.message += fmt::format(". Did you mean `{}`?", near.best());
  diagnostic.fixes.push_back(
      {fmt::format("Change to `{}`", near.best()), {{here(node.name_span()), std::string(near.best())}}});
}

bool Checker::expect(Term wanted, Node node, Term found, const Demand& demand) {
  const Agreement agreement = terms_.unify(wanted, found);
  report_mismatch(agreement, wanted, node, found, demand);
  return static_cast<bool>(agreement);
}

void Checker::report_mismatch(const Agreement& agreement, Term wanted, Node node, Term found,
                              const Demand& demand) {
  if (agreement) return check_units(wanted, node, found, demand);
  const Node culprit = source_of_type(node) ? source_of_type(node) : node;
  const Type expected = terms_.solved(wanted);
  const Type actual = terms_.solved(found);
  Type first = terms_.solved(agreement.clash.first);
  Type second = terms_.solved(agreement.clash.second);
  if (second.is(TypeKind::Variable)) std::swap(first, second);
  const bool is_rigid = first.is(TypeKind::Variable) && first != Type::undecided();

  Code code = Code::TypeMismatch;
  std::string message = fmt::format("Expected `{}` {}, but {} is `{}`", to_text(expected), describe(demand),
                                    quoted(culprit), to_text(actual));
  if (agreement.outcome == Outcome::Infinite || (is_rigid && mentions(second, first->name))) {
    code = Code::InfiniteType;
    message += ". A type cannot contain itself";
  } else if (agreement.outcome == Outcome::EffectsDiffer) {
    code = Code::RowMismatch;
    message += ". Their effects differ";
  } else if (is_rigid) {
    code = Code::BodyFixesDeclaredVar;
    message += fmt::format(". The caller chooses `{}`, so it need not be `{}`", first->name, to_text(second));
  } else if (actual.is(TypeKind::Function) && !expected.is(TypeKind::Function) && !culprit.is(Kind::Lambda) &&
             !culprit.is(Kind::Lazy)) {
    const size_t lacking = signature_of(actual).parameters.size();
    message += fmt::format(". It needs {} more argument{}", lacking, lacking == 1 ? "" : "s");
  } else if (first.is(TypeKind::Integer) && second.is(TypeKind::Integer)) {
    message += expected.is(TypeKind::Integer) ? ". The ranges share no value"
                                              : ". Inside a type, bounds must be equal";
  }
  Diagnostic& diagnostic = report(code, culprit.span(), std::move(message));
  relate_demand(diagnostic, demand);
  if (expected == Type::real() && culprit.is(Kind::Integer) &&
      culprit.source().find('#') == std::string_view::npos) {
    const uint32_t end = culprit.span().end;
    diagnostic.fixes.push_back({fmt::format("Write `{}.0`", culprit.source()), {{here({end, end}), ".0"}}});
  }
}

/// The language says that units do not mix, but Cobblestone's compiler compares only what they wrap.
void Checker::check_units(Term wanted, Node node, Term found, const Demand& demand) {
  wanted = terms_.resolve(wanted);
  found = terms_.resolve(found);
  if (terms_.kind(wanted) != TypeKind::Unit || terms_.kind(found) != TypeKind::Unit) return;
  const auto wraps = [&](Term outer, Term inner) {
    while (terms_.kind(outer) == TypeKind::Unit && terms_.name(outer) != terms_.name(inner))
      outer = terms_.argument(outer, 0);
    return terms_.kind(outer) == TypeKind::Unit;
  };
  const bool is_product =
      demand.source.is(Kind::Binary) && demand.role == Role::Operand &&
      (demand.source.op() == syntax::Op::Multiply || demand.source.op() == syntax::Op::Divide);
  if (is_product || wraps(wanted, found) || wraps(found, wanted)) return;
  // A call converts its argument, if the unit says how.
  const Name conversion = units::conversion_name(terms_.name(found), terms_.name(wanted));
  if (demand.role == Role::Argument && environment_.value(conversion).symbol) return;
  const Node culprit = source_of_type(node);
  report(Code::MixedUnits, culprit.span(),
         fmt::format("Expected `{}` {}, but {} is `{}`. Nothing converts it", text_of(wanted),
                     describe(demand), quoted(culprit), text_of(found)));
}

void Checker::relate_demand(Diagnostic& diagnostic, const Demand& demand) {
  const Node source = demand.source;
  switch (demand.role) {
    case Role::Result:
      if (const Node signature = syntax::DefinitionParts(source).signature) {
        relate(diagnostic, here(signature.span()),
               fmt::format("The type of `{}` is declared here", source.name()));
      }
      break;
    case Role::Argument:
      if (!source.is(Kind::Variable)) break;
      if (const Local* local = locals_.find(source.name())) {
        relate(diagnostic, here(local->binder.name_span()), fmt::format("`{}` is bound here", source.name()));
      } else {
        relate(diagnostic, environment_.value_site(source.name()), declared_here(source.name()));
      }
      break;
    case Role::Field: relate_type(diagnostic, demand.record); break;
    case Role::Branch:
    case Role::Element:
      if (const Node other = source_of_type(source))
        relate(diagnostic, here(other.span()), "This one has the expected type");
      break;
    default: break;
  }
}

}  // namespace codex::check
