#include "base/format.h"
#include "check/infer/checker.h"

namespace codex::check {

using syntax::Kind;
using units::Symbol;

void Checker::bind_pattern(Node pattern, Term subject, size_t depth) {
  if (!pattern) return;
  fuel_.spend();
  record_type(pattern, subject);
  switch (pattern.kind()) {
    case Kind::Binder: return bind(pattern, subject, depth);
    case Kind::Wildcard: return;
    case Kind::ConstructorPattern: return bind_constructor(pattern, subject, depth);
    case Kind::Alternatives: return bind_alternatives(pattern, subject, depth);
    case Kind::TuplePattern: {
      std::vector<Term> elements(pattern.size());
      for (Term& element : elements) element = terms_.resolve(subject) ? terms_.unknown() : Term{};
      const Term tuple = terms_.shape(TypeKind::Named, tuple_name(pattern.size()), elements);
      const Agreement agreement = terms_.unify(tuple, subject);
      report_mismatch(agreement, subject, pattern, tuple, {Demand::Role::Pattern});
      for (uint32_t i = 0; i < pattern.size(); ++i)
        bind_pattern(pattern[i], agreement ? elements[i] : Term{}, depth);
      return;
    }
    case Kind::VectorPattern: {
      const Term lane = terms_.unknown();
      late_agreements_.push_back(
          {subject, pattern, terms_.shape(TypeKind::Vector, {}, {&lane, 1}, pattern.size())});
      const Term known = terms_.resolve(subject);
      if (terms_.kind(known) == TypeKind::Vector) terms_.unify(lane, terms_.argument(known, 0));
      for (const Node child : pattern.children()) bind_pattern(child, lane, depth);
      return;
    }
    case Kind::Integer:
    case Kind::Real:
    case Kind::Text:
    case Kind::Char:
    case Kind::Boolean: late_agreements_.push_back({subject, pattern, infer_kind(pattern, {})}); return;
    default:
      for (const Node child : pattern.children()) bind_pattern(child, {}, locals_.depth());
  }
}

void Checker::bind_constructor(Node pattern, Term subject, size_t depth) {
  static const Name kCons = Name::of("Cons");
  static const Name kNil = Name::of("Nil");
  const bool names_list = pattern.name() == kCons || pattern.name() == kNil;
  const Term known = terms_.resolve(subject);
  const bool is_list = terms_.kind(known) == TypeKind::List;
  const Environment::Value value =
      names_list && is_list ? Environment::Value{} : locals_.global(pattern.name(), environment_);
  Term constructor;
  if (names_list && !value.symbol) {
    const Term element = is_list ? terms_.resolve(terms_.argument(known, 0))
                         : known ? terms_.unknown()
                                 : Term{};
    constructor = terms_.list(element);
    if (pattern.name() == kCons)
      constructor = terms_.function(element, 0, terms_.function(constructor, 0, constructor));
  } else if (value.symbol && value.symbol.kind != Symbol::Kind::Ambiguous) {
    refer(pattern, value.symbol);
    constructor = fresh_instance(value.scheme->type);
  } else {
    report_unknown_value(pattern, value.symbol);
  }

  Term built = constructor;
  while (terms_.kind(built) == TypeKind::Function) built = terms_.argument(built, 1);
  const Agreement agreement = terms_.unify(built, subject);
  report_mismatch(agreement, subject, pattern, built, {Demand::Role::Pattern});
  // Later passes read the whole sum, to see which constructors a `when` leaves out.
  if (terms_.kind(built) == TypeKind::Named) environment_.type(terms_.name(built));
  for (const Node field : pattern.children()) {
    if (terms_.kind(constructor) == TypeKind::Function) {
      bind_pattern(field, agreement ? terms_.argument(constructor, 0) : Term{}, depth);
      constructor = terms_.argument(constructor, 1);
    } else {
      if (constructor)
        overlook(field.span(), fmt::format("`{}` has no field for {}", pattern.name(), quoted(field)));
      bind_pattern(field, constructor ? terms_.unknown() : Term{}, depth);
    }
  }
}

/// The arm sees each name as its first alternative binds it.
void Checker::bind_alternatives(Node pattern, Term subject, size_t depth) {
  const size_t first = locals_.depth();
  for (const Node alternative : pattern.children()) {
    const size_t start = locals_.depth();
    bind_pattern(alternative, subject, alternative == pattern[0] ? depth : start);
    if (alternative == pattern[0]) continue;
    for (size_t i = first; i < start; ++i) {
      fuel_.spend();
      Local& local = locals_.all()[i];
      if (!local.missing_from && locals_.find(local.binder.name(), start) == nullptr)
        local.missing_from = alternative;
    }
    const std::vector<Local> bound(locals_.all().begin() + static_cast<ptrdiff_t>(start),
                                   locals_.all().end());
    locals_.unbind_to(start);
    for (const Local& local : bound) {
      if (const Local* earlier = locals_.find(local.binder.name(), first)) {
        body_.references.push_back({local.binder.id(), earlier->binder.id()});
      } else {
        locals_.bind(local.binder, local.type);
        locals_.all().back().missing_from = pattern[0];
      }
    }
  }
}

}  // namespace codex::check
