#include "core/derived.h"

#include "core/dictionaries.h"
#include "units/special_names.h"

namespace codex::core {
namespace {

using check::Type;
using check::TypeDeclaration;

/// Writes `show` or `compare` for one record or sum.
class Deriver {
 public:
  Deriver(const check::Declarations& declarations, const TypeDeclaration& type, Name type_class, Span span)
      : type_(type),
        class_(type_class),
        span_(span),
        definition_{.id = deriver_id(type, type_class), .item = type.item, .name_span = span},
        build_(definition_, span),
        dictionaries_(declarations, definition_) {}

  DefinitionPtr run() {
    std::vector<Type> variables;
    std::vector<check::Constraint> constraints;
    for (const Name parameter : type_.parameters) {
      variables.push_back(Type::variable(parameter));
      constraints.push_back({class_, variables.back()});
    }
    dictionaries_.take(constraints);
    self_ = Type::named(type_.name, variables);
    const bool is_record = type_.form == TypeDeclaration::Form::Record;
    if (class_.is("Show")) {
      const LocalId value = build_.new_parameter(Name::of("value"), self_);
      definition_.type = dictionaries_.with_parameters(Type::function({self_}, Type::text()));
      definition_.body = is_record ? show_record(value) : show_sum(value);
    } else {
      const LocalId left = build_.new_parameter(Name::of("left"), self_);
      const LocalId right = build_.new_parameter(Name::of("right"), self_);
      definition_.type = dictionaries_.with_parameters(Type::function({self_, self_}, Type::integer()));
      definition_.body =
          is_record ? first_difference(fields_of(left), fields_of(right), 0) : compare_sum(left, right);
    }
    return seal(std::move(definition_));
  }

 private:
  std::vector<Expr> fields_of(LocalId record) const {
    std::vector<Expr> fields;
    for (const check::Member& field : type_.fields) {
      fields.push_back(
          build_.named(Kind::Field, field.type, field.name, std::ssize(fields), {build_.local(record)}));
    }
    return fields;
  }

  /// With `fields`, binds each field and gives its value there.
  Expr pattern_of(size_t index, std::vector<Expr>* fields) const {
    const check::Constructor& constructor = type_.constructors[index];
    Expr pattern =
        build_.named(Kind::ConstructorPattern, self_, constructor.name, static_cast<int64_t>(index));
    for (const Type field : constructor.fields) {
      if (fields == nullptr) {
        pattern.parts.push_back(build_.node(Kind::Wildcard, field));
        continue;
      }
      const LocalId local = build_.new_local(Name::of("field"), field);
      pattern.parts.push_back(build_.bind(local));
      fields->push_back(build_.local(local));
    }
    return pattern;
  }

  Expr apply(std::vector<Expr> values) const {
    Expr function = dictionaries_.function_or_builtin(class_, values[0].type, span_);
    return build_.call(std::move(function), std::move(values));
  }

  Expr append(Expr left, Expr right) const {
    return build_.binary(Op::Append, Type::text(), std::move(left), std::move(right));
  }

  Expr show_record(LocalId value) const {
    Expr text = build_.text("{");
    for (const Expr& field : fields_of(value)) {
      Expr label = build_.text((field.number == 0 ? " " : ", ") + field.name.text() + " = ");
      text = append(append(std::move(text), std::move(label)), apply({field}));
    }
    return append(std::move(text), build_.text(" }"));
  }

  Expr show_sum(LocalId value) const {
    Expr match = build_.node(Kind::Match, Type::text(), {build_.local(value)});
    for (size_t index = 0; index < type_.constructors.size(); ++index) {
      std::vector<Expr> fields;
      Expr pattern = pattern_of(index, &fields);
      Expr text = build_.text(pattern.name.text());
      for (const Expr& field : fields)
        text = append(append(std::move(text), build_.text(" ")), apply({field}));
      match.parts.push_back(build_.arm(std::move(pattern), std::move(text)));
    }
    return match;
  }

  Expr first_difference(const std::vector<Expr>& left, const std::vector<Expr>& right, size_t from) const {
    if (from == left.size()) return build_.integer(0);
    if (from + 1 == left.size()) return apply({left[from], right[from]});
    const LocalId order = build_.new_local(Name::of("order"), Type::integer());
    Expr same = build_.binary(Op::Equal, Type::boolean(), build_.local(order), build_.integer(0));
    Expr rest = first_difference(left, right, from + 1);
    return build_.block(parts_of(build_.let(order, apply({left[from], right[from]})),
                                 build_.conditional(std::move(same), std::move(rest), build_.local(order))));
  }

  Expr compare_sum(LocalId left, LocalId right) const {
    Expr outer = build_.node(Kind::Match, Type::integer(), {build_.local(left)});
    for (size_t index = 0; index < type_.constructors.size(); ++index) {
      Expr inner = build_.node(Kind::Match, Type::integer(), {build_.local(right)});
      for (size_t earlier = 0; earlier < index; ++earlier) {
        inner.parts.push_back(build_.arm(pattern_of(earlier, nullptr), build_.integer(1)));
      }
      std::vector<Expr> left_fields;
      std::vector<Expr> right_fields;
      Expr left_pattern = pattern_of(index, &left_fields);
      Expr right_pattern = pattern_of(index, &right_fields);
      inner.parts.push_back(
          build_.arm(std::move(right_pattern), first_difference(left_fields, right_fields, 0)));
      if (index + 1 < type_.constructors.size()) {
        inner.parts.push_back(build_.arm(build_.node(Kind::Wildcard, self_), build_.integer(-1)));
      }
      outer.parts.push_back(build_.arm(std::move(left_pattern), std::move(inner)));
    }
    return outer;
  }

  const TypeDeclaration& type_;
  Name class_;
  Span span_;
  Definition definition_;
  Builder build_;
  Dictionaries dictionaries_;
  Type self_;
};

Type unit_type(const check::Declarations& declarations, Name name) {
  const TypeDeclaration* declared = declarations.type(name);
  if (declared == nullptr) return {};
  return Type::of({.kind = check::TypeKind::Unit, .name = declared->name, .arguments = {declared->base}});
}

/// `name (amount) = amount op factor`, from one type to another of the same representation.
DefinitionPtr scaling(DefId item, Name name, Type from, Type to, Op op, syntax::Node factor) {
  Definition definition{.id = derived_id(item, name),
                        .item = item,
                        .name_span = factor.span(),
                        .type = Type::function({from}, to)};
  const Builder build(definition, factor.span());
  const Type base = check::representation(from);
  Expr amount = build.node(Kind::Retype, base, {build.local(build.new_parameter(Name::of("amount"), from))});
  definition.broken = !factor.is(syntax::Kind::Integer) || !base.is(check::TypeKind::Integer) || !to;
  if (!definition.broken && factor.integer() != 1) {
    amount = build.binary(op, base, std::move(amount), build.integer(factor.integer()));
  }
  if (!definition.broken) definition.body = build.node(Kind::Retype, to, parts_of(std::move(amount)));
  return seal(std::move(definition));
}

DefinitionPtr dictionary(const check::Declarations& declarations, const check::InstanceDeclaration& instance,
                         const check::ClassDeclaration& type_class, const TypeDeclaration& record,
                         Span span) {
  Definition definition{.id = dictionary_id(instance), .item = instance.item, .name_span = span};
  const Builder build(definition, span);
  Dictionaries dictionaries(declarations, definition);
  dictionaries.take(instance.constraints);
  Expr value = build.named(Kind::Record, Type::named(record.name, {instance.head}), record.name);
  const size_t supers = type_class.superclasses.size();
  for (size_t at = 0; at < record.fields.size(); ++at) {
    const Type type = check::substitute(record.fields[at].type, {{type_class.parameter, instance.head}});
    Expr field = at < supers
                     ? dictionaries.evidence({type_class.superclasses[at], instance.head}, span)
                     : dictionaries.method(type_class, static_cast<uint32_t>(at - supers), type, span);
    value.parts.push_back(build.named(Kind::FieldValue, type, record.fields[at].name,
                                      static_cast<int64_t>(at), parts_of(std::move(field))));
  }
  definition.type = dictionaries.with_parameters(value.type);
  definition.body = std::move(value);
  return seal(std::move(definition));
}

}  // namespace

const check::InstanceDeclaration* instance_of_item(const check::Declarations& declarations, DefId item) {
  for (const check::InstanceDeclaration& instance : declarations.instances()) {
    if (instance.item == item) return &instance;
  }
  return nullptr;
}

std::vector<DefinitionPtr> derived_definitions(const check::Declarations& declarations, DefId item,
                                               syntax::Node root) {
  std::vector<DefinitionPtr> derived;
  if (root.is(syntax::Kind::RecordType) || root.is(syntax::Kind::SumType)) {
    const TypeDeclaration* type = declarations.type(root.name());
    if (type == nullptr || type->item != item) return {};
    for (const Name type_class : type->derived) {
      if (type_class.is("Show") || type_class.is("Ord")) {
        derived.push_back(Deriver(declarations, *type, type_class, root.name_span()).run());
      }
    }
  } else if (root.is(syntax::Kind::UnitFamily)) {
    const Type family = unit_type(declarations, root.name());
    for (const syntax::Node member : root.children(1)) {
      const Name extractor = units::conversion_name(root.name(), member.name());
      derived.push_back(scaling(item, member.name(), Type::integer(), family, Op::Multiply, member[0]));
      derived.push_back(scaling(item, extractor, family, Type::integer(), Op::Divide, member[0]));
    }
  } else if (root.is(syntax::Kind::Conversion)) {
    derived.push_back(scaling(item, units::conversion_name(root[1].name(), root[3].name()),
                              unit_type(declarations, root[1].name()),
                              unit_type(declarations, root[3].name()), Op::Multiply, root[2]));
  } else if (root.is(syntax::Kind::Instance)) {
    const check::InstanceDeclaration* instance = instance_of_item(declarations, item);
    const check::ClassDeclaration* type_class = declarations.type_class(root.name());
    const TypeDeclaration* record = declarations.type(units::dictionary_name(root.name()));
    if (instance != nullptr && type_class != nullptr && record != nullptr &&
        record->item == type_class->item) {
      derived.push_back(dictionary(declarations, *instance, *type_class, *record, root.name_span()));
    }
  }
  return derived;
}

}  // namespace codex::core
