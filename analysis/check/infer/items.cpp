#include <algorithm>

#include "base/format.h"
#include "check/infer/checker.h"

namespace codex::check {
namespace {

using syntax::DefinitionParts;
using syntax::Kind;

bool states_proposition(syntax::Node signature) {
  return signature.is(Kind::Equality) || signature.is(Kind::ForAll);
}

bool is_about_names(Code code) {
  return code == Code::UndefinedName || code == Code::UnknownName || code == Code::AmbiguousChapterName ||
         code == Code::DuplicateDefinition;
}

}  // namespace

Checker::Checker(Environment& environment, std::shared_ptr<const syntax::Item> item)
    : environment_(environment),
      body_{.item = std::move(item)},
      terms_(fuel_),
      locals_(*body_.item),
      types_(body_.item->nodes.size()) {}

Body Checker::run() {
  const Node root = body_.item->root();
  const auto give_up = [&](Code code, std::string_view reason) {
    body_.types.assign(types_.size(), {});
    body_.effects.clear();
    report(code, root.name() ? root.name_span() : root.span(), fmt::format("`{}` {}", root.name(), reason));
  };
  try {
    check_item(root);
    finish();
  } catch (const OutOfFuel&) {
    give_up(Code::OutOfFuel, "takes too many steps to check. Split it into smaller definitions");
  } catch (const TypeTooLarge&) {
    give_up(Code::LimitPassed,
            fmt::format("needs a type too large to check: the limit is {} parts", kMaxTypeSize));
  }
  // Whatever else seems wrong with a half-typed item most likely follows from that.
  if (has_errors(body_.item->diagnostics)) body_.diagnostics.clear();
  if (has_errors(body_.diagnostics))
    std::erase_if(body_.diagnostics, [](const Diagnostic& found) { return found.code == Code::Overlooked; });
  std::sort(body_.references.begin(), body_.references.end(),
            [](const Reference& a, const Reference& b) { return a.node < b.node; });
  body_.references.shrink_to_fit();
  std::stable_sort(
      body_.diagnostics.begin(), body_.diagnostics.end(),
      [](const Diagnostic& a, const Diagnostic& b) { return a.site.span.begin < b.site.span.begin; });
  return std::move(body_);
}

void Checker::check_item(Node root) {
  switch (root.kind()) {
    case Kind::Definition:
      own_scheme_ = DefinitionParts(root).signature ? &environment_.own_scheme() : nullptr;
      check_definition(root, own_scheme_);
      break;
    case Kind::Instance: check_instance(root); break;
    case Kind::Class: check_class(root); break;
    default: audit_type_declaration(root);
  }
}

void Checker::check_definition(Node definition, const Scheme* scheme) {
  const DefinitionParts parts(definition);
  const size_t reported = body_.diagnostics.size();
  audit(parts.signature);
  if (scheme == nullptr) {
    check_unsigned(definition);
  } else {
    check_signed(definition, scheme->type);
  }
  check_obligations(scheme != nullptr ? scheme->constraints : std::vector<Constraint>{});
  settle();
  if (scheme == nullptr) terms_.generalize(types_[definition.id()]);
  locals_.unbind_to(0);
  if (states_proposition(parts.signature)) {
    // check/rules proves it from its syntax; here its terms only need their names.
    auto& all = body_.diagnostics;
    all.erase(std::remove_if(all.begin() + static_cast<ptrdiff_t>(reported), all.end(),
                             [](const Diagnostic& diagnostic) { return !is_about_names(diagnostic.code); }),
              all.end());
  }
}

void Checker::check_signed(Node definition, Type declared) {
  const DefinitionParts parts(definition);
  if (declared.is(TypeKind::Effectful) && declared->arguments[0].is(TypeKind::Function)) {
    report(Code::EffectfulArrowValue, parts.signature.span(),
           fmt::format("The effects of `{}` wrap its whole function type. Write them on the result, as in "
                       "`A -> {} B`",
                       definition.name(), to_text(declared->row)));
    declared = {};
  }
  Instantiation own{.is_own = true};
  Term result = terms_.instantiate(declared, own);
  record_type(definition, result);
  Row allowed = declared->row;
  Type rest = declared;
  const size_t depth = locals_.depth();
  for (const Node parameter : parts.parameters.children()) {
    if (terms_.kind(result) != TypeKind::Function) {
      if (result)
        overlook(parameter.span(), fmt::format("The signature of `{}` has no parameter for `{}`",
                                               definition.name(), parameter.name()));
      bind(parameter, result ? terms_.unknown() : Term{}, depth);
      continue;
    }
    bind(parameter, terms_.argument(result, 0), depth);
    result = terms_.argument(result, 1);
    while (rest.is(TypeKind::Linear)) rest = rest->arguments[0];
    allowed = rest->row;
    rest = rest->arguments[1];
  }
  if (terms_.kind(result) == TypeKind::Effectful) result = terms_.argument(result, 0);
  expect(result, parts.body, infer(parts.body, result), {Demand::Role::Result, definition});
  if (declared) check_effects(definition, allowed);
  pending_.clear();
}

void Checker::check_unsigned(Node definition) {
  const DefinitionParts parts(definition);
  const Term result = terms_.unknown();
  const RowId row = terms_.open_row();
  Term type = result;
  for (const Node parameter : parts.parameters.children()) bind(parameter, terms_.unknown(), 0);
  for (uint32_t i = parts.parameters.size(); i-- > 0;) {
    type = terms_.function(types_[parts.parameters[i].id()], type == result ? row : 0, type);
  }
  own_type_ = record_type(definition, type);
  expect(result, parts.body, infer(parts.body), {Demand::Role::Result, definition});
  check_effects(definition, {});
  // It does whatever the functions that it is given do.
  terms_.unify_rows(row, terms_.flatten(capture_effects(0)).tail);
}

void Checker::check_class(Node root) {
  audit(root[1]);
  for (const Node method : root[2].children()) {
    audit(method[0]);
    record_type(method, read_type(method[0]));
  }
}

void Checker::check_instance(Node root) {
  audit(root[0]);
  audit(root[1]);
  const ClassDeclaration* declared = audit_class_name(root);
  Scheme head{read_type(root[0])};
  for (const Node constraint : root[1].children()) {
    head.constraints.push_back({constraint.name(), read_type(constraint[0])});
  }
  std::vector<Member> missing = declared != nullptr ? declared->methods : std::vector<Member>{};
  for (const Node method : root[2].children()) {
    if (!method.is(Kind::Definition)) continue;
    Scheme scheme{{}, head.constraints};
    for (uint32_t index = 0; declared != nullptr && index < declared->methods.size(); ++index) {
      if (declared->methods[index].name != method.name()) continue;
      scheme.type = substitute(declared->methods[index].type, {{declared->parameter, head.type}});
      refer(method, {units::Symbol::Kind::Method, method.name(), declared->item, index});
    }
    const auto is_this = [&](const Member& member) { return member.name == method.name(); };
    if (declared != nullptr && std::none_of(declared->methods.begin(), declared->methods.end(), is_this)) {
      NearName near(method.name().text());
      for (const Member& member : declared->methods) near.consider(member.name.text());
      suggest(report(Code::UnknownRecordField, method.name_span(),
                     fmt::format("The class `{}` has no method `{}`", declared->name, method.name())),
              method, near);
      std::erase_if(missing, [&](const Member& member) { return member.name.is(near.best()); });
    }
    std::erase_if(missing, is_this);
    check_definition(method, &scheme);
  }
  if (declared == nullptr) return;
  for (const uint32_t index : declared->instances) {
    const InstanceDeclaration& earlier = environment_.instance(index);
    if (earlier.item == environment_.item()) break;
    if (!head.type || earlier.head != head.type) continue;
    report(Code::DuplicateDefinition, root[0].span(),
           fmt::format("`{}` already has an instance for `{}`", declared->name, to_text(head.type)));
    break;
  }
  for (const Member& method : missing) {
    report(Code::MissingRecordField, root.name_span(),
           fmt::format("This instance of `{}` lacks the method `{}`", declared->name, method.name));
  }
  for (const Name super : declared->superclasses) {
    if (!head.type || environment_.type_class(super) == nullptr ||
        environment_.all_types().instance(super, head.type) != nullptr) {
      continue;
    }
    report(Code::UnknownName, root.name_span(),
           fmt::format("`{}` builds on `{}`, which has no instance for `{}`", declared->name, super,
                       to_text(head.type)));
  }
}

void Checker::settle() {
  for (const LateAgreement& late : late_agreements_) agree_late(late);
  late_agreements_.clear();
  settle_fields();
  for (const auto& [first, second] : late_hints_) terms_.unify_loosely(first, second);
  late_hints_.clear();
}

void Checker::finish() {
  body_.types.reserve(types_.size());
  for (const Term type : types_) body_.types.push_back(terms_.solved(type));
  for (const Performance& performance : performed_) {
    Row row = terms_.solved_row(performance.row);
    if (!row.empty()) body_.effects.push_back({performance.node.id(), performance.callee, std::move(row)});
  }
  const syntax::Item& item = *body_.item;
  std::stable_sort(body_.effects.begin(), body_.effects.end(), [&](const EffectUse& a, const EffectUse& b) {
    return item.nodes[a.node].span.begin < item.nodes[b.node].span.begin;
  });
}

}  // namespace codex::check
