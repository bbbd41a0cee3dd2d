#include "roc/rewrite/scheduler.h"

#include <algorithm>

#include "core/rewrite.h"

namespace codex::roc::scheduler {
namespace {

std::vector<Name> names_in(const std::vector<check::TypeDeclaration>& types) {
  std::vector<Name> names;
  for (const check::TypeDeclaration& type : types) {
    names.push_back(type.name);
    for (const check::Constructor& constructor : type.constructors) names.push_back(constructor.name);
  }
  return names;
}

}  // namespace

const core::EmbeddedChapter& chapter() {
  static const core::EmbeddedChapter lowered("roc/rewrite/Scheduler.codex");
  return lowered;
}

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

}  // namespace codex::roc::scheduler
