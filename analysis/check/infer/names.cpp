#include <algorithm>

#include "base/format.h"
#include "builtins/builtins.h"
#include "check/infer/checker.h"
#include "check/type_reader.h"
#include "units/unit.h"

namespace codex::check {

using units::Symbol;

void Checker::bind(Node binder, Term type, size_t depth) {
  if (!binder) return;
  record_type(binder, type);
  if (!binder.is(syntax::Kind::Binder)) return;
  if (const Local* earlier = locals_.find(binder.name(), depth)) report_repeat(binder, earlier->binder);
  locals_.bind(binder, type);
}

void Checker::report_repeat(Node binder, Node earlier) {
  if (binder.name().is("_")) return;
  relate(report(Code::DuplicateDefinition, binder.name_span(),
                fmt::format("`{}` is bound twice here", binder.name())),
         here(earlier.name_span()), "It is first bound here");
}

Term Checker::infer_name(Node node) {
  const Local* innermost = locals_.find(node.name());
  const Local* local = innermost;
  while (local != nullptr && local->missing_from && locals_.hidden_by(*local) != nullptr)
    local = locals_.hidden_by(*local);
  if (innermost != nullptr && innermost->missing_from) {
    overlook(node.span(), fmt::format("`{}` means something else when the arm matches {}", node.name(),
                                      quoted(innermost->missing_from)));
  }
  Term type;
  if (local != nullptr && !local->missing_from) {
    body_.references.push_back({node.id(), local->binder.id()});
    type = local->type;
  } else if (const Environment::Value value = locals_.global(node.name(), environment_);
             value.symbol && value.symbol.kind != Symbol::Kind::Ambiguous) {
    refer(node, value.symbol);
    type = instantiate(node, value);
  } else if (local != nullptr) {
    body_.references.push_back({node.id(), local->binder.id()});
    if (is_news(node)) {
      relate(report(Code::UndefinedName, node.span(),
                    fmt::format("`{}` has no value when the arm matches {}. Bind it in every alternative",
                                node.name(), quoted(local->missing_from))),
             here(local->missing_from.span()),
             fmt::format("This alternative does not bind `{}`", node.name()));
    }
  } else {
    report_unknown_value(node, value.symbol);
  }
  if (terms_.is_evident(type) && terms_.kind(type) == TypeKind::Effectful) {
    perform(node, node.name(), terms_.row(type));
    type = terms_.argument(type, 0);
  }
  return record_type(node, type);
}

Term Checker::fresh_instance(Type type) {
  scratch_.types.clear();
  scratch_.rows.clear();
  return terms_.instantiate(type, scratch_);
}

Term Checker::instantiate(Node node, const Environment::Value& value) {
  const Symbol& symbol = value.symbol;
  const bool is_definition = symbol.kind == Symbol::Kind::Definition;
  if (is_definition && symbol.item == environment_.item() && own_scheme_ == nullptr)
    return terms_.veiled(own_type_);
  if (symbol.kind == Symbol::Kind::Builtin && !value.scheme->type) {
    report(Code::UnknownName, node.span(),
           fmt::format("`{}` is a reserved name with no definition. Cite a chapter that defines it",
                       node.name()));
  }
  const Term type = fresh_instance(value.scheme->type);
  for (const Constraint& constraint : value.scheme->constraints) {
    const Term subject = terms_.instantiate(constraint.type, scratch_);
    const ClassDeclaration* declared = environment_.type_class(constraint.type_class);
    if (declared != nullptr && declared->instances.size() == 1) {
      Instantiation of_head;
      terms_.unify(subject, terms_.instantiate(environment_.instance(declared->instances[0]).head, of_head));
    } else if (declared != nullptr || takes_dictionary(*value.scheme, constraint)) {
      obligations_.push_back({node, constraint.type_class, subject});
    }
  }
  return type;
}

bool Checker::is_news(Node unknown) {
  body_.is_mistyped = true;
  if (environment_.all_names() == nullptr) return false;
  return reported_unknown_.insert(unknown.name()).second;
}

void Checker::report_unknown_value(Node node, const Symbol& symbol) {
  if (!is_news(node)) return;
  const Name name = node.name();
  if (symbol.kind == Symbol::Kind::Ambiguous) {
    const units::Unit& unit = environment_.everything();
    Diagnostic& diagnostic = report(Code::AmbiguousChapterName, node.name_span(), {});
    std::string chapters;
    for (const Symbol& candidate : unit.scope->candidates(name)) {
      const syntax::PlacedItem* placed = candidate.item ? unit.find(candidate.item) : nullptr;
      if (placed == nullptr) continue;
      chapters += fmt::format("{}`{}`", chapters.empty() ? "" : " and ", candidate.item.chapter());
      relate(diagnostic, Site::in(candidate.item, placed->item->root().name_span()),
             fmt::format("`{}` defines it here", candidate.item.chapter()));
    }
    diagnostic.message = fmt::format(
        "`{0}` is defined in {1}. Choose one by ending its `cites` line with `({0})`", name, chapters);
    return;
  }
  const bool is_pattern = node.is(syntax::Kind::ConstructorPattern);
  if (!is_pattern && name.is("Nothing")) {
    report(Code::NothingAsValue, node.name_span(),
           "`Nothing` is a type, not a value. The empty `Maybe` is written `None`")
        .fixes.push_back({"Write `None`", {{here(node.name_span()), "None"}}});
    return;
  }
  if (!is_pattern && (environment_.type(name) != nullptr || is_language_type(name))) {
    relate_type(report(Code::UnknownName, node.name_span(), fmt::format("`{}` is a type, not a value", name)),
                name);
    return;
  }
  NearName near(name.text());
  for (size_t i = locals_.depth(); i-- > 0;) near.consider(locals_.all()[i].binder.name().text());
  near.consider_values(*environment_.all_names(), fuel_);
  for (const builtins::Builtin& builtin : builtins::all()) near.consider(builtin.name);
  const bool is_constructor = !is_type_variable(name);
  const Code code = is_pattern       ? Code::UnknownPatternCtor
                    : is_constructor ? Code::UnknownName
                                     : Code::UndefinedName;
  Diagnostic& diagnostic = report(code, node.name_span(),
                                  is_constructor ? fmt::format("No constructor is named `{}`", name)
                                                 : fmt::format("`{}` is not defined", name));
  if (name.is("do")) diagnostic.message += ". Codex writes a block as `act` ... `end`";
  suggest(diagnostic, node, near);
}

void Checker::report_unknown_type(Node node) {
  if (!is_news(node)) return;
  NearName near(node.name().text());
  for (const char* name : {"Integer", "Text", "Boolean", "Real", "Char", "List", "Nothing"})
    near.consider(name);
  for (const TypeDeclaration& type : environment_.all_types().types()) near.consider(type.name.text());
  // A literal's type is looked up among the values.
  const Code code = node.is(syntax::Kind::Record) ? Code::UnknownName : Code::UndefinedTypeName;
  suggest(report(code, node.name_span(), fmt::format("No type is named `{}`", node.name())), node, near);
}

}  // namespace codex::check
