#include "roc/emit/type_writer.h"

#include <algorithm>

#include "base/format.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;

constexpr size_t kWidestOneLineType = 70;

bool contains(const std::vector<Name>& names, Name name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::vector<std::string> members_of(const check::TypeDeclaration& type, TypeWriter& types) {
  std::vector<std::string> members;
  for (const check::Member& field : type.fields) {
    members.push_back(field_name(&type, field.name) + " : " + types.text(field.type));
  }
  for (const check::Constructor& constructor : type.constructors) {
    members.push_back(constructor_name(&type, constructor.name));
    if (!constructor.fields.empty()) members.back() += '(' + types.list(constructor.fields) + ')';
  }
  return members;
}

void write_members(Page& page, const std::vector<std::string>& members, bool is_record) {
  std::string line;
  for (const std::string& member : members) line += (line.empty() ? "" : ", ") + member;
  if (line.size() <= kWidestOneLineType) {
    page.write(!is_record ? '[' + line + ']' : line.empty() ? "{}" : "{ " + line + " }");
    return;
  }
  page.open(is_record ? "{" : "[");
  for (const std::string& member : members) {
    if (&member != members.data()) page.new_line();
    page.write(member + ',');
  }
  page.close(is_record ? "}" : "]");
}

}  // namespace

std::string_view number_type(Type type, bool kernel) {
  type = check::representation(type);
  if (type.is(TypeKind::Real)) return kernel || type->approximate ? "F32" : "F64";
  return kernel ? "I32" : "I64";
}

void TypeWriter::declare_variables(const std::vector<Name>& occurrences) {
  for (const Name name : occurrences) {
    (std::count(occurrences.begin(), occurrences.end(), name) == 1 ? lone_ : shared_).push_back(name);
  }
}

bool TypeWriter::can_annotate(Type type) const {
  std::vector<Name> variables;
  collect_variables(type, variables);
  bool has_error = false;
  const auto look = [&](const auto& self, Type part) -> void {
    has_error |= !part;
    for (const Type argument : part->arguments) self(self, argument);
  };
  look(look, type);
  return !has_error && !page_.calling().types().unwritable_part(type) &&
         std::all_of(variables.begin(), variables.end(), [&](Name name) { return contains(shared_, name); });
}

std::string TypeWriter::variable(Name name) const {
  std::string spelled = value_name(name.text());
  if (spelled.ends_with('_')) spelled += "type";
  return contains(lone_, name) ? '_' + spelled : spelled;
}

std::string TypeWriter::list(const std::vector<Type>& types) {
  std::string joined;
  for (const Type type : types) joined += (joined.empty() ? "" : ", ") + text(type);
  return joined;
}

std::string TypeWriter::applied(const std::string& head, const std::vector<Type>& arguments) {
  return arguments.empty() ? head : head + '(' + list(arguments) + ')';
}

std::string TypeWriter::runtime(std::string module) {
  page_.use_module(module);
  return module;
}

std::string TypeWriter::vector(Type type) {
  const std::vector<Type> lane = {type.is(TypeKind::Mask) ? Type::boolean() : type->arguments[0]};
  const bool has_alias = type->low == 2 || type->low == 4 || type->low == 8;
  return applied(has_alias ? fmt::format("{}.Of{}", runtime("Vector"), type->low) : "List", lane);
}

std::string TypeWriter::function(const Convention& convention) {
  std::string parameters = list(convention.parameters);
  std::string result = text(convention.result);
  if (convention.threaded) {
    const std::string state =
        fmt::format("{0}.{0}", runtime(std::string(threading::name_of(page_.calling().state()))));
    parameters = parameters.empty() ? state : state + ", " + parameters;
    result = fmt::format("({}, {})", state, result);
  }
  return fmt::format("{} {} {}", parameters.empty() ? "()" : parameters, convention.effectful ? "=>" : "->",
                     result);
}

std::string TypeWriter::text(Type type) {
  switch (type->kind) {
    case TypeKind::Integer:
    case TypeKind::Real: return std::string(number_type(type, page_.calling().is_kernel()));
    case TypeKind::Text: return runtime("CceText");
    case TypeKind::Char: return runtime("CceChar");
    case TypeKind::Boolean: return "Bool";
    case TypeKind::Nothing:
    case TypeKind::Proof:
    case TypeKind::Equality: return "{}";
    case TypeKind::SizedVec:
    case TypeKind::List: return applied("List", type->arguments);
    case TypeKind::LinkedList: return applied(runtime("Prelude") + ".Linked", type->arguments);
    case TypeKind::Vector:
    case TypeKind::Mask: return vector(type);
    case TypeKind::Function: return '(' + function(page_.calling().of_value(type)) + ')';
    case TypeKind::Effectful:
    case TypeKind::Unit:
    case TypeKind::Linear: return text(type->arguments[0]);
    case TypeKind::Variable: return variable(type->name);
    case TypeKind::Named:
      if (is_tuple(type)) return applied("", type->arguments);
      if (const check::TypeDeclaration* declared = page_.calling().program().type(type->name)) {
        return applied(page_.use_type(*declared), type->arguments);
      }
      break;
    case TypeKind::Error: break;
  }
  return "_";
}

Written write_operation(const check::EffectDeclaration& effect, const check::Member& operation,
                        const Calling& calling, const Names& names) {
  Page page(calling, names, effect.item, effect.item, names.module_of_effect(effect.name.text()));
  TypeWriter types(page);
  std::vector<Name> occurrences;
  collect_variables(operation.type, occurrences);
  types.declare_variables(occurrences);
  const check::Signature parts = check::signature_of(operation.type);
  const std::string name = value_name(operation.name.text()) + '!';
  const std::string signature = name + " : " + types.function({parts.parameters, parts.result, true});
  std::string parameters;
  for (size_t at = 0; at < parts.parameters.size(); ++at) parameters += at == 0 ? "_" : ", _";
  page.write(signature);
  page.new_line();
  page.write(fmt::format("{} = |{}| crash({})", name, parameters,
                         string_literal(fmt::format("{}: nobody has written {} yet", effect.name, name))));
  return page.finish(signature);
}

Written write_declaration(const check::TypeDeclaration& type, const Calling& calling, const Names& names) {
  Page page(calling, names, type.item, type.item, names.module_of_type(type.name));
  TypeWriter types(page);
  std::vector<Type> parameters;
  for (const Name parameter : type.parameters) parameters.push_back(Type::variable(parameter));
  const bool is_nominal = calling.types().is_nominal(type);
  page.write(names.of_type(type.name));
  if (!parameters.empty()) page.write('(' + types.list(parameters) + ')');
  page.write(is_nominal ? " := " : " : ");
  write_members(page, members_of(type, types), type.form == check::TypeDeclaration::Form::Record);
  if (is_nominal && !calling.types().holds_function(Type::named(type.name))) {
    page.open(".{");
    page.write("is_eq : _");
    page.close("}");
  }
  return page.finish({});
}

}  // namespace codex::roc
