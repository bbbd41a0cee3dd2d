#include "core/heap_marks.h"

#include <algorithm>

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

}  // namespace

bool is_heap_mark(const Expr& expr) {
  if (!expr.is(Kind::Call)) return expr.is(Kind::Builtin) && expr.name == saving();
  return expr.parts[0].is(Kind::Builtin) && expr.parts[0].name == allocating() &&
         expr.parts.back().is(Kind::Integer) && expr.parts.back().number == 0;
}

bool takes_heap_mark(const Definition& definition) {
  const auto may_mark = [](const Mention& mention) {
    return mention.name == saving() || mention.name == allocating();
  };
  bool found = false;
  if (std::any_of(definition.mentions.begin(), definition.mentions.end(), may_mark))
    walk(definition.body, [&](const Expr& expr) { found |= is_heap_mark(expr); });
  return found;
}

bool takes_heap_mark(const Program& program) {
  return std::any_of(program.files.begin(), program.files.end(), [&](const auto& file) {
    return *program.memos->get<bool>(kTakesMarks, mix(program.key, file->id.index), file->fingerprint, [&] {
      return std::any_of(file->definitions.begin(), file->definitions.end(),
                         [](const DefinitionPtr& each) { return takes_heap_mark(*each); });
    });
  });
}

}  // namespace codex::core
