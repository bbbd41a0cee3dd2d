#include "core/heap_marks.h"

#include <algorithm>
#include <vector>

namespace codex::core {
namespace {

constexpr db::Query kTakesMarks{"takes-heap-marks"};

Name saving() {
  static const Name name = Name::of("__heap-save");
  return name;
}

Name allocating() {
  static const Name name = Name::of("alloc-bytes");
  return name;
}

bool may_take_mark(const Definition& definition) {
  return std::any_of(definition.mentions.begin(), definition.mentions.end(), [](const Mention& mention) {
    return mention.name == saving() || mention.name == allocating();
  });
}

/// The positions of those that may. An edit that changes no mention looks at no others.
std::vector<size_t> candidates_in(const File& file) {
  std::vector<size_t> positions;
  for (size_t at = 0; at < file.definitions.size(); ++at) {
    if (may_take_mark(*file.definitions[at])) positions.push_back(at);
  }
  return positions;
}

}  // namespace

bool is_heap_mark(const Expr& expr) {
  if (!expr.is(Kind::Call)) return expr.is(Kind::Builtin) && expr.name == saving();
  return expr.parts[0].is(Kind::Builtin) && expr.parts[0].name == allocating() &&
         expr.parts.back().is(Kind::Integer) && expr.parts.back().number == 0;
}

bool takes_heap_mark(const Definition& definition) {
  bool found = false;
  if (may_take_mark(definition))
    walk(definition.body, [&](const Expr& expr) { found |= is_heap_mark(expr); });
  return found;
}

bool takes_heap_mark(const Program& program) {
  return std::any_of(program.files.begin(), program.files.end(), [&](const auto& file) {
    const auto positions = program.memos->get<std::vector<size_t>>(
        kTakesMarks, mix(program.key, file->id.index), file->summary, [&] { return candidates_in(*file); });
    return std::any_of(positions->begin(), positions->end(),
                       [&](size_t at) { return takes_heap_mark(*file->definitions[at]); });
  });
}

}  // namespace codex::core
