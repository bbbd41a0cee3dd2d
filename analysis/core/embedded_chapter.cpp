#include "core/embedded_chapter.h"

#include <algorithm>

#include "core/lower.h"

namespace codex::core {

EmbeddedChapter::EmbeddedChapter(std::string_view path) {
  const db::Database database;
  const FileId file = FileId::of(std::string(FileId::kBuiltinPrefix).append(path));
  const Program lowered = program(*units::unit_for(database.snapshot(), file), file);
  definitions = lowered.files.back()->definitions;
  types = lowered.types->all;
  std::erase_if(types, [&](const check::TypeDeclaration& type) { return type.item.file() != file; });
}

const Definition& EmbeddedChapter::definition(std::string_view name) const {
  return **std::find_if(definitions.begin(), definitions.end(),
                        [&](const auto& each) { return each->name().is(name); });
}

Expr EmbeddedChapter::call(const Builder& build, std::string_view name, std::vector<Expr> arguments) const {
  const Definition& callee = definition(name);
  const check::Type type = callee.arity == 0 ? check::signature_of(callee.type, 0).result : callee.type;
  return build.call(build.global(callee.id, type), std::move(arguments));
}

}  // namespace codex::core
