#include "roc/rewrite/scheduler.h"

#include <algorithm>

#include "core/lower.h"
#include "core/rewrite.h"

namespace codex::roc::scheduler {
namespace {

struct Chapter {
  std::vector<core::DefinitionPtr> definitions;
  std::vector<check::TypeDeclaration> types;
};

const Chapter& chapter() {
  static const Chapter lowered = [] {
    const db::Database database;
    const FileId file = FileId::of(std::string(FileId::kBuiltinPrefix) + "roc/rewrite/Scheduler.codex");
    const core::Program program = core::program(*units::unit_for(database.snapshot(), file), file);
    Chapter own{program.files.back()->definitions, program.types->all};
    std::erase_if(own.types, [&](const check::TypeDeclaration& type) { return type.item.file() != file; });
    return own;
  }();
  return lowered;
}

std::vector<Name> names_in(const std::vector<check::TypeDeclaration>& types) {
  std::vector<Name> names;
  for (const check::TypeDeclaration& type : types) {
    names.push_back(type.name);
    for (const check::Constructor& constructor : type.constructors) names.push_back(constructor.name);
  }
  return names;
}

}  // namespace

bool add_to(core::Program& program) {
  const std::vector<Name> ours = names_in(chapter().types);
  const std::vector<Name> theirs = names_in(program.types->all);
  if (std::find_first_of(theirs.begin(), theirs.end(), ours.begin(), ours.end()) != theirs.end())
    return false;
  core::Program::Types types = *program.types;
  for (const check::TypeDeclaration& type : chapter().types) core::add_type(types, type);
  program.types = std::make_shared<core::Program::Types>(std::move(types));
  core::add_file(program, chapter().definitions);
  return true;
}

const core::Definition& definition(std::string_view name) {
  const auto& all = chapter().definitions;
  return **std::find_if(all.begin(), all.end(), [&](const auto& each) { return each->name().is(name); });
}

core::Expr call(const core::Builder& build, std::string_view name, std::vector<core::Expr> arguments) {
  const core::Definition& callee = definition(name);
  const check::Type type = callee.arity == 0 ? check::signature_of(callee.type, 0).result : callee.type;
  return build.call(build.global(callee.id, type), std::move(arguments));
}

}  // namespace codex::roc::scheduler
