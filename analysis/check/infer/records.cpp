#include <algorithm>

#include "base/format.h"
#include "check/infer/checker.h"

namespace codex::check {
namespace {

using syntax::Kind;

size_t index_of(const TypeDeclaration& record, Name field) {
  const auto found = std::find_if(record.fields.begin(), record.fields.end(),
                                  [&](const Member& member) { return member.name == field; });
  return static_cast<size_t>(found - record.fields.begin());
}

std::string no_record(Name field, std::string_view found) {
  return fmt::format("Expected a record with the field `{}`, but found `{}`", field, found);
}

/// Whether the literal gives the field under a near name, which has its own diagnostic.
bool is_misspelled(syntax::Node literal, const TypeDeclaration& record, Name field) {
  for (const syntax::Node init : literal.children()) {
    NearName near(init.name().text());
    near.consider(field.text());
    if (!near.best().empty() && index_of(record, init.name()) == record.fields.size()) return true;
  }
  return false;
}

/// Whether a field is generic in a variable that the record's own parameters do not give.
bool has_own_variables(const TypeDeclaration& record) {
  Substitution closed;
  for (const Name parameter : record.parameters) closed.emplace_back(parameter, Type::nothing());
  return std::any_of(record.fields.begin(), record.fields.end(),
                     [&](const Member& field) { return substitute(field.type, closed).has_variables(); });
}

}  // namespace

const TypeDeclaration* Checker::record_of(Term type) {
  if (terms_.kind(type) != TypeKind::Named) return nullptr;
  const TypeDeclaration* declared = environment_.type(terms_.name(type));
  return declared != nullptr && declared->form == TypeDeclaration::Form::Record ? declared : nullptr;
}

Term Checker::member_type(const TypeDeclaration& declared, Term record, Type member) {
  scratch_.types.clear();
  scratch_.rows.clear();
  for (uint32_t i = 0; i < declared.parameters.size() && i < terms_.arity(record); ++i) {
    scratch_.types.emplace_back(declared.parameters[i], terms_.argument(record, i));
  }
  return terms_.resolve(terms_.instantiate(member, scratch_));
}

Term Checker::field_type(Node node, Term record) {
  record = terms_.resolve(record);
  const Name field = node.name();
  const TypeDeclaration* declared = record_of(record);
  if (declared == nullptr) {
    if (terms_.kind(record) == TypeKind::Unit) {
      report(Code::FieldOnUnitType, node.name_span(),
             fmt::format("`{}` is a unit type, so it has no field `{}`", text_of(record), field));
    } else if (record) {
      report(Code::UnknownRecordField, node.name_span(), no_record(field, text_of(record)));
    }
    return {};
  }
  const size_t index = index_of(*declared, field);
  if (index < declared->fields.size()) {
    refer(node, {units::Symbol::Kind::Type, declared->name, declared->item, static_cast<uint32_t>(index)});
    return member_type(*declared, record, declared->fields[index].type);
  }
  body_.is_mistyped = true;
  if (declared->is_broken) return {};
  NearName near(field.text());
  for (const Member& member : declared->fields) near.consider(member.name.text());
  Diagnostic& diagnostic = report(Code::UnknownRecordField, node.name_span(),
                                  fmt::format("`{}` has no field `{}`", declared->name, field));
  relate_type(diagnostic, declared->name);
  suggest(diagnostic, node, near);
  return {};
}

Term Checker::infer_record(Node node) {
  const TypeDeclaration* declared = environment_.type(node.name());
  if (declared == nullptr) {
    report_unknown_type(node);
  } else if (declared->form != TypeDeclaration::Form::Record) {
    report(Code::TypeMismatch, node.name_span(),
           fmt::format("`{}` is not a record, so it has no fields", node.name()));
    declared = nullptr;
  } else {
    refer(node, {units::Symbol::Kind::Type, declared->name, declared->item});
  }
  const Term record = declared != nullptr ? fresh_instance(type_of(*declared)) : Term{};
  bool is_whole = true;
  for (const Node init : node.children()) {
    if (!init.is(Kind::FieldInit)) {
      infer(init);
      is_whole = false;
      continue;
    }
    const Term wanted = record_type(init, field_type(init, record));
    const Term found = infer(init[0], wanted);
    report_mismatch(terms_.unify(found, wanted), wanted, init[0], found,
                    {Demand::Role::Field, init, 0, node.name()});
  }
  if (declared == nullptr) return {};
  if (declared->item && declared->item.kind() == DefKind::Class && has_own_variables(*declared)) {
    report(
        Code::ClassDictByHand, node.name_span(),
        fmt::format(
            "Only an `instance` can build `{}`, since the methods of `{}` have type variables of their own",
            declared->name, declared->item.name()));
  }
  if (is_whole) check_complete(node, *declared);
  return record;
}

void Checker::check_complete(Node literal, const TypeDeclaration& declared) {
  std::string missing;
  for (uint32_t index = 0; index < declared.fields.size(); ++index) {
    const Name field = declared.fields[index].name;
    // Fields are mostly written in the order of their declaration.
    bool is_given = literal[index].name() == field;
    for (uint32_t i = 0; !is_given && i < literal.size(); ++i) {
      fuel_.spend();
      is_given = literal[i].name() == field;
    }
    if (!is_given && !is_misspelled(literal, declared, field))
      missing += fmt::format("{}`{}`", missing.empty() ? "" : ", ", field);
  }
  if (missing.empty()) return;
  relate_type(report(Code::MissingRecordField, literal.name_span(),
                     fmt::format("This `{}` has no value for {}", declared.name, missing)),
              declared.name);
}

Term Checker::infer_field(Node node) {
  const Term record = terms_.resolve(infer(node[0]));
  if (terms_.kind(record) != TypeKind::Variable) return field_type(node, record);
  late_fields_.push_back({node, record, terms_.unknown()});
  return late_fields_.back().field;
}

Term Checker::infer_store(Node node) {
  const Term given = infer(node[0]);
  const Term value = infer(node[1]);
  const Term record = terms_.resolve(given);
  if (!record) return {};
  const TypeDeclaration* declared = record_of(record);
  const Node receiver = without_parentheses(node[0]);
  if (terms_.kind(record) != TypeKind::Unit && (declared == nullptr || !declared->is_mutable)) {
    Diagnostic& diagnostic =
        report(Code::FieldAssignImmutable, node.name_span(),
               fmt::format("`{}` cannot be assigned: {} is `{}`, which is no `mutable` record", node.name(),
                           quoted(receiver), text_of(record)));
    if (declared == nullptr) return given;
    relate_type(diagnostic, declared->name);
  } else if (declared != nullptr && receiver.is(Kind::Variable) && locals_.find(receiver.name()) == nullptr) {
    report(Code::FieldAssignUnobservable, receiver.span(),
           fmt::format(
               "`{}` is a definition, so each mention builds a new `{}` and this write is lost. Bind it with "
               "`let` first",
               receiver.name(), declared->name));
  }
  const Term wanted = field_type(node, record);
  report_mismatch(terms_.unify(value, wanted), wanted, node[1], value,
                  {Demand::Role::Field, node, 0, terms_.name(record)});
  return given;
}

Term Checker::infer_revision(Node node, Term hint) {
  const Term record = infer_pure(node[0], {}, hint);
  for (const Node init : node.children(1)) {
    if (init.is(Kind::FieldInit)) {
      update_field(init, record, init[0], infer_pure(init[0], init));
    } else {
      infer(init);
    }
  }
  return terms_.veiled(record);
}

/// For `revised` and `__record-set`. Cobblestone compares the types only while the value's has an unknown.
void Checker::update_field(Node field, Term record, Node value, Term type) {
  record = terms_.resolve(record);
  const TypeDeclaration* declared = record_of(record);
  Term wanted;
  if (field.is(Kind::Text)) {
    const size_t index = declared != nullptr ? index_of(*declared, Name::of(field.text())) : 0;
    if (declared == nullptr || index == declared->fields.size()) return;
    wanted = member_type(*declared, record, declared->fields[index].type);
  } else if (terms_.kind(record) == TypeKind::Variable) {
    late_fields_.push_back({field, record, type});
    return;
  } else {
    wanted = record_type(field, field_type(field, record));
  }
  if (terms_.solved(type).has_variables()) {
    expect(wanted, value, type, {Demand::Role::Field, field, 0, terms_.name(record)});
  } else {
    late_agreements_.push_back({wanted, value, type});
  }
}

/// Without a signature nothing may say which record it is, unless just one has the field.
bool Checker::guess_record(const LateField& late) {
  if (!terms_.is_unknown(terms_.resolve(late.record))) return false;
  const TypeDeclaration* only = nullptr;
  for (const TypeDeclaration& type : environment_.all_types().types()) {
    fuel_.spend();
    if (index_of(type, late.node.name()) == type.fields.size()) continue;
    if (only != nullptr) return false;
    only = &type;
  }
  return only != nullptr && terms_.unify_loosely(late.record, fresh_instance(type_of(*only)));
}

void Checker::settle_fields() {
  const auto settle_one = [&](const LateField& late) {
    fuel_.spend();
    const Term record = terms_.resolve(late.record);
    if (terms_.is_unknown(record)) return false;
    if (record && record_of(record) == nullptr) {
      overlook(late.node.name_span(), no_record(late.node.name(), text_of(record)));
      return true;
    }
    const Term field = record_type(late.node, field_type(late.node, record));
    if (late.node.is(Kind::FieldInit)) {
      agree_late({field, late.node[0], late.field});
    } else {
      agree_late({late.field, late.node, field});
    }
    return true;
  };
  const auto guess_one = [&](const LateField& late) { return guess_record(late); };
  // One field's type may be the next one's record.
  while (std::erase_if(late_fields_, settle_one) != 0 ||
         std::any_of(late_fields_.begin(), late_fields_.end(), guess_one)) {
  }
  for (const LateField& late : late_fields_) {
    overlook(late.node.name_span(), fmt::format("Nothing says which record has this `{}`", late.node.name()));
  }
  late_fields_.clear();
}

}  // namespace codex::check
