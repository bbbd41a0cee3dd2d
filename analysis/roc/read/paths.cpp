#include "roc/read/paths.h"

#include <algorithm>

namespace codex::roc::read {
namespace {

/// Deeper lists and records count as shared, as does whatever is inside a list or a recursive sum.
constexpr size_t kDeepestPath = 3;
/// Above every field's place. A constructor's steps start at a multiple of it.
constexpr size_t kConstructorStep = 1 << 16;

bool is_recursive(const Program& program, TypeId sum) {
  const auto is_itself = [&](const Type& part) {
    return part.is(Type::Kind::Declared) && part.index == program.types[sum].index;
  };
  for (const Member& member : program.declaration(sum).members) {
    for (const TypeId held : member.types) {
      if (program.types.any(held, is_itself)) return true;
    }
  }
  return false;
}

Paths paths_from(Program& program, TypeId id, size_t depth, bool is_in_record) {
  const Type& type = program.types[id];
  const bool is_declared = type.is(Type::Kind::Declared);
  const bool is_record = is_declared && program.declaration(id).is_record;
  Paths paths;
  if (is_record || type.is("List")) paths.emplace();
  if (depth == kDeepestPath) return paths;
  for (size_t step = 0; type.is(Type::Kind::Tuple) && step < type.parts.size(); ++step)
    put_under(paths, step, paths_from(program, type.parts[step], depth + 1, is_in_record));
  if (!is_record && (!is_declared || is_in_record || is_recursive(program, id))) return paths;
  for (size_t member = 0; member < program.declaration(id).members.size(); ++member) {
    const std::vector<TypeId> held = program.member_types(id, member);
    for (size_t at = 0; at < held.size(); ++at)
      put_under(paths, is_record ? member : step_into(member, at),
                paths_from(program, held[at], depth + 1, is_record));
  }
  return paths;
}

}  // namespace

size_t step_into(size_t constructor, size_t field) { return (constructor + 1) * kConstructorStep + field; }

Paths outside_constructors(Paths paths) {
  std::erase_if(paths, [](const Path& path) {
    return std::any_of(path.begin(), path.end(), [](char32_t step) { return step >= kConstructorStep; });
  });
  return paths;
}

Paths inside(const Paths& paths, const Path& prefix) {
  Paths found;
  for (auto at = paths.lower_bound(prefix); at != paths.end() && at->starts_with(prefix); ++at)
    found.insert(at->substr(prefix.size()));
  return found;
}

void put_under(Paths& into, size_t step, const Paths& paths) {
  for (const Path& path : paths) {
    if (path.size() < kDeepestPath) into.insert(static_cast<char32_t>(step) + path);
  }
}

bool keep_only(Paths& paths, const Paths& allowed) {
  return std::erase_if(paths, [&](const Path& path) { return !allowed.contains(path); }) > 0;
}

Paths all_paths(Program& program, TypeId type) { return paths_from(program, type, 0, false); }

Paths constructed(Program& program, const Term& tag, const std::vector<Paths>& parts) {
  if (is_recursive(program, tag.type)) return {};
  // Nobody else holds what the other constructors would, either.
  Paths paths = all_paths(program, tag.type);
  std::erase_if(paths, [&](const Path& path) { return path[0] / kConstructorStep == tag.index() + 1; });
  for (size_t index = 0; index < parts.size(); ++index)
    put_under(paths, step_into(tag.index(), index), parts[index]);
  return paths;
}

}  // namespace codex::roc::read
