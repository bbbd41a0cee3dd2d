#include "core/uses.h"

#include <algorithm>
#include <unordered_set>

namespace codex::core {

std::vector<LocalId> free_locals(const Expr& expr) {
  std::vector<LocalId> found;
  std::unordered_set<LocalId> seen;
  walk(expr, [&](const Expr& part) {
    if (part.is(Kind::Bind)) seen.insert(part.local());
  });
  walk(expr, [&](const Expr& part) {
    if (part.is(Kind::Local) && seen.insert(part.local()).second) found.push_back(part.local());
  });
  return found;
}

bool mentions_builtin(const Program& program, const db::Query& query, bool (*is_wanted)(Name)) {
  const auto mentions = [&](const DefinitionPtr& definition) {
    return std::any_of(definition->mentions.begin(), definition->mentions.end(), [&](const Mention& mention) {
      return mention.kind == Kind::Builtin && is_wanted(mention.name);
    });
  };
  return std::any_of(program.files.begin(), program.files.end(), [&](const auto& file) {
    return *program.memos->get<bool>(query, mix(program.key, file->id.index), file->summary, [&] {
      return std::any_of(file->definitions.begin(), file->definitions.end(), mentions);
    });
  });
}

}  // namespace codex::core
