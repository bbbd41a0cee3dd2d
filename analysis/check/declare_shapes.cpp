#include <algorithm>
#include <utility>

#include "base/codes.h"
#include "base/fuel.h"
#include "check/declarations_builder.h"
#include "units/file_summary.h"
#include "units/special_names.h"

namespace codex::check {
namespace {

using syntax::Kind;
using syntax::Node;
using Form = TypeDeclaration::Form;

std::vector<Name> names_of(Node group) {
  std::vector<Name> names;
  for (const Node child : group.children()) {
    if (child.name()) names.push_back(child.name());
  }
  return names;
}

void collect_variables(Node node, std::vector<Name>& variables) {
  if (node.is(Kind::Equality) || node.is(Kind::ForAll)) return;
  if (node.is(Kind::TypeName) && is_type_variable(node.name()) &&
      std::find(variables.begin(), variables.end(), node.name()) == variables.end()) {
    variables.push_back(node.name());
  }
  for (const Node child : node.children()) collect_variables(child, variables);
}

Name class_parameter(Node root) { return root[0][0].name() ? root[0][0].name() : Name::of("a"); }

Fingerprint fingerprint_of(Fingerprint digest, const std::vector<Member>& members) {
  for (const Member& member : members) digest = mix(digest, member.name.index, member.type.index);
  return mix(digest, members.size());
}

Fingerprint fingerprint_of(const TypeDeclaration& type) {
  Fingerprint digest = mix(type.item.index, type_of(type).index, static_cast<uint64_t>(type.form),
                           type.is_mutable, type.is_broken);
  for (const Constructor& constructor : type.constructors) {
    digest = mix(digest, Type::named(constructor.name, constructor.fields).index);
  }
  for (const Name derived : type.derived) digest = mix(digest, derived.index);
  return fingerprint_of(digest, type.fields);
}

}  // namespace

void DeclarationsBuilder::declare_shapes(const Items& items, Fingerprint sources) {
  shapes_ = std::make_shared<Declarations::Shapes>();
  result_.shapes_ = shapes_;
  for (const syntax::PlacedItem* placed : items) announce(*placed);
  for (const syntax::PlacedItem* placed : items) declare(*placed);
  for (const syntax::PlacedItem* placed : items) {
    if (placed->item->root().is(Kind::Instance)) declare_instance(placed->id, placed->item->root());
    for (const units::Symbol& symbol : units::symbols_of(*placed)) {
      if (symbol.kind == units::Symbol::Kind::Derived)
        add_member(symbol.item, symbol.name, derived_scheme(symbol, placed->item->root()));
    }
  }
  shapes_->sources = sources;
  for (TypeDeclaration& type : shapes_->types) type.fingerprint = fingerprint_of(type);
  for (const syntax::PlacedItem* placed : items) {
    if (placed->id.kind() == DefKind::Other) continue;
    shapes_->fingerprint = mix(shapes_->fingerprint, placed->id.index, placed->item->interface);
  }
  shapes_ = nullptr;
}

/// Gives every type its name and parameters, which is all that the others need of it.
void DeclarationsBuilder::announce(const syntax::PlacedItem& placed) {
  const Node root = placed.item->root();
  TypeDeclaration type{
      .item = placed.id, .name = root.name(), .is_broken = has_errors(placed.item->diagnostics)};
  switch (root.kind()) {
    case Kind::RecordType:
    case Kind::SumType:
      type.form = root.is(Kind::SumType) ? Form::Sum : Form::Record;
      type.is_mutable = root.has(syntax::kMutable);
      type.parameters = names_of(root[0]);
      if (type.parameters.empty()) collect_variables(root[1], type.parameters);
      type.derived = names_of(root[2]);
      break;
    case Kind::UnitType:
    case Kind::UnitFamily:
      type.form = Form::Unit;
      if (root.is(Kind::UnitFamily)) type.base = Type::integer();
      break;
    case Kind::Class:
      type.name = units::dictionary_name(root.name());
      type.parameters = {class_parameter(root)};
      break;
    default: return;
  }
  if (!shapes_->type_index.try_emplace(type.name, shapes_->types.size()).second) return;
  if (root.is(Kind::UnitType)) unread_bases_.emplace(type.name, root[0]);
  shapes_->types.push_back(std::move(type));
}

Type DeclarationsBuilder::declared_type(Name name) {
  if (const auto unread = unread_bases_.extract(name)) {
    shapes_->types[shapes_->type_index.at(name)].base = reader_.read(unread.mapped());
  }
  const TypeDeclaration* declared = result_.type(name);
  return declared == nullptr ? Type{} : type_of(*declared);
}

void DeclarationsBuilder::add_member(DefId item, Name name, Scheme scheme) {
  shapes_->members[item].try_emplace(name, std::move(scheme));
}

void DeclarationsBuilder::declare(const syntax::PlacedItem& placed) {
  throw_if_cancelled();
  const Node root = placed.item->root();
  switch (root.kind()) {
    case Kind::RecordType:
    case Kind::SumType:
    case Kind::UnitType:
    case Kind::UnitFamily: {
      TypeDeclaration& type = shapes_->types[shapes_->type_index.at(root.name())];
      if (type.item == placed.id) declare_type(type, root);
      break;
    }
    case Kind::Effect: {
      EffectDeclaration effect{placed.id, root.name()};
      for (const Node operation : root.children()) {
        effect.operations.push_back({operation.name(), reader_.read(operation[0])});
        add_member(placed.id, operation.name(), {effect.operations.back().type});
      }
      shapes_->effects.push_back(std::move(effect));
      break;
    }
    case Kind::Class: declare_class(placed.id, root); break;
    case Kind::Grounds:
      for (const Node label : root.children()) {
        if (label.is(Kind::Label)) shapes_->grounds[placed.id.chapter()].add(read_label(label));
      }
      break;
    default: break;
  }
}

void DeclarationsBuilder::declare_type(TypeDeclaration& type, Node root) {
  const Type self = declared_type(type.name);
  if (type.form == Form::Sum) {
    for (const Node declared : root[1].children()) {
      Constructor constructor{declared.name()};
      for (const Node field : declared[0].children()) constructor.fields.push_back(reader_.read(field));
      add_member(type.item, constructor.name,
                 {type.is_broken ? Type{} : Type::function(constructor.fields, self)});
      type.constructors.push_back(std::move(constructor));
    }
  } else if (type.form == Form::Record) {
    for (const Node field : root[1].children()) {
      if (field.is(Kind::FieldDecl)) type.fields.push_back({field.name(), reader_.read(field[0])});
    }
  }
}

void DeclarationsBuilder::declare_class(DefId item, Node root) {
  ClassDeclaration declared{item, root.name(), class_parameter(root), names_of(root[1])};
  const Type parameter = Type::variable(declared.parameter);
  std::vector<Member> fields;
  for (const Name super : declared.superclasses) {
    fields.push_back(
        {units::superclass_field(super), Type::named(units::dictionary_name(super), {parameter})});
  }
  for (const Node method : root[2].children()) {
    const Type type = reader_.read(method[0]);
    declared.methods.push_back({method.name(), type});
    fields.push_back({units::method_field(method.name()), type});
    add_member(item, method.name(), {type, {{declared.name, parameter}}});
  }
  TypeDeclaration& dictionary = shapes_->types[shapes_->type_index.at(units::dictionary_name(declared.name))];
  if (dictionary.item == item) dictionary.fields = std::move(fields);
  shapes_->classes.push_back(std::move(declared));
}

void DeclarationsBuilder::declare_instance(DefId item, Node root) {
  for (ClassDeclaration& declared : shapes_->classes) {
    if (declared.name == root.name())
      declared.instances.push_back(static_cast<uint32_t>(shapes_->instances.size()));
  }
  shapes_->instances.push_back({item, root.name(), reader_.read(root[0]), reader_.read_constraints(root[1]),
                                units::instance_key(root[0])});
}

Scheme DeclarationsBuilder::derived_scheme(const units::Symbol& symbol, Node root) {
  using Derivation = units::Symbol::Derivation;
  if (symbol.derivation == Derivation::Conversion) {
    return {Type::function({declared_type(root[1].name())}, declared_type(root[3].name()))};
  }
  if (!root.is(Kind::Instance)) {
    const Type unit = declared_type(root.name());
    if (!unit.is(TypeKind::Unit)) return {};
    const Type base = unit->arguments[0];
    return {symbol.derivation == Derivation::ToMember ? Type::function({unit}, base)
                                                      : Type::function({base}, unit)};
  }
  const ClassDeclaration* declared = result_.type_class(root.name());
  if (declared == nullptr) return {};
  const Type head = reader_.read(root[0]);
  Scheme scheme{{}, reader_.read_constraints(root[1])};
  if (symbol.derivation == Derivation::Dictionary) {
    scheme.type = Type::named(units::dictionary_name(declared->name), {head});
    return scheme;
  }
  for (const Member& method : declared->methods) {
    if (method.name == root[2][symbol.member].name())
      scheme.type = substitute(method.type, {{declared->parameter, head}});
  }
  return scheme;
}

}  // namespace codex::check
