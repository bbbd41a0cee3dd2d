#include "check/declarations.h"

#include "check/declarations_builder.h"
#include "check/type_reader.h"
#include "units/unit.h"

namespace codex::check {
namespace {

constexpr db::Query kDeclarations{"declarations"};

/// The record that `run-process-full` gives, which no chapter need declare.
const TypeDeclaration& process_result() {
  static const TypeDeclaration kRecord{.name = Name::of("ProcessResult"),
                                       .fields = {{Name::of("stdout"), Type::text()},
                                                  {Name::of("stderr"), Type::text()},
                                                  {Name::of("exit-code"), Type::integer()}}};
  return kRecord;
}

template <class Declaration>
const Declaration* find_named(const std::vector<Declaration>& all, Name name) {
  for (const Declaration& declaration : all) {
    if (declaration.name == name) return &declaration;
  }
  return nullptr;
}

/// Bounds and modes do not choose an instance.
bool head_matches(Type head, Type type) {
  if (head.is(TypeKind::Variable) || type == Type::undecided()) return true;
  if (head->kind != type->kind || head->name != type->name ||
      head->arguments.size() != type->arguments.size()) {
    return false;
  }
  for (size_t i = 0; i < head->arguments.size(); ++i) {
    if (!head_matches(head->arguments[i], type->arguments[i])) return false;
  }
  return true;
}

}  // namespace

Fingerprint Scheme::fingerprint() const {
  Fingerprint digest = type.index;
  for (const Constraint& constraint : constraints) {
    digest = mix(digest, constraint.type_class.index, constraint.type.index);
  }
  return digest;
}

Type type_of(const TypeDeclaration& declaration) {
  if (declaration.form == TypeDeclaration::Form::Unit) {
    return Type::of({.kind = TypeKind::Unit, .name = declaration.name, .arguments = {declaration.base}});
  }
  std::vector<Type> arguments;
  for (const Name parameter : declaration.parameters) arguments.push_back(Type::variable(parameter));
  return Type::named(declaration.name, std::move(arguments));
}

const TypeDeclaration* Declarations::type(Name name) const {
  const auto found = shapes_->type_index.find(name);
  if (found != shapes_->type_index.end()) return &shapes_->types[found->second];
  return name == process_result().name ? &process_result() : nullptr;
}

const EffectDeclaration* Declarations::effect(Name name) const { return find_named(shapes_->effects, name); }

const ClassDeclaration* Declarations::type_class(Name name) const {
  return find_named(shapes_->classes, name);
}

const InstanceDeclaration* Declarations::instance(Name type_class, Type type) const {
  const ClassDeclaration* declared = this->type_class(type_class);
  if (declared == nullptr) return nullptr;
  for (const uint32_t index : declared->instances) {
    if (head_matches(instances()[index].head, type)) return &instances()[index];
  }
  return type.is(TypeKind::Unit) ? instance(type_class, type->arguments[0]) : nullptr;
}

const Scheme& Declarations::scheme(const units::Symbol& symbol) const {
  static const Scheme kNone;
  if (symbol.kind == units::Symbol::Kind::Builtin) return builtin_scheme(symbol.name);
  if (symbol.kind == units::Symbol::Kind::Definition) {
    const auto found = definitions_.find(symbol.item);
    return found == definitions_.end() ? kNone : found->second.scheme;
  }
  const auto item = shapes_->members.find(symbol.item);
  if (item == shapes_->members.end()) return kNone;
  const auto member = item->second.find(symbol.name);
  return member == item->second.end() ? kNone : member->second;
}

const Row& Declarations::grounds(Name chapter) const {
  static const Row kNone;
  const auto found = shapes_->grounds.find(chapter);
  return found == shapes_->grounds.end() ? kNone : found->second;
}

std::shared_ptr<const Declarations> declarations(const units::Unit& unit) {
  db::Memos& memos = unit.snapshot.memos();
  return memos.get<Declarations>(kDeclarations, unit.key, unit.interface, [&] {
    const auto before = memos.latest<Declarations>(kDeclarations, unit.key).value;
    return DeclarationsBuilder(unit).build(before.get());
  });
}

std::string to_text(const Scheme& scheme) {
  std::string constraints;
  for (const Constraint& constraint : scheme.constraints) {
    constraints +=
        (constraints.empty() ? "" : ", ") + constraint.type_class.text() + ' ' + to_text(constraint.type);
  }
  if (scheme.constraints.size() > 1) constraints = "(" + constraints + ")";
  return constraints + (constraints.empty() ? "" : " => ") + to_text(scheme.type);
}

}  // namespace codex::check
