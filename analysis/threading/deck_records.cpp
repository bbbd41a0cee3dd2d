#include "threading/deck_records.h"

#include <algorithm>
#include <utility>

#include "core/build.h"
#include "core/rewrite.h"
#include "core/uses.h"
#include "threading/closure.h"
#include "units/special_names.h"

namespace codex::threading {
namespace {

using core::Expr;
using core::Kind;

constexpr db::Query kSetsDeck{"sets-deck"};
constexpr db::Query kBracket{"bracket-deck-records"};

bool is_intrinsic(const core::Program& program, DefId id) {
  if (!id || !id.name().is(units::kDeckRecord)) return false;
  const auto& siblings = program.file(id.file())->definitions;
  return std::any_of(siblings.begin(), siblings.end(), [&](const core::DefinitionPtr& each) {
    return each->name().is(units::kDeckAllocator) && each->id.chapter() == id.chapter();
  });
}

void bracket(const core::Program& program, core::Definition& definition, Expr& expr) {
  for (Expr& part : expr.parts) bracket(program, definition, part);
  if (!expr.is(Kind::Call) || expr.parts.size() != 2 || !is_intrinsic(program, expr.parts[0].definition))
    return;
  const core::Builder build(definition, expr.span);
  const auto door = [&](std::string_view name) {
    return build.named(Kind::Builtin, check::Type::nothing(), Name::of(name));
  };
  const core::LocalId kept = build.new_local(Name::of("kept"), expr.type);
  expr = build.block(core::parts_of(door("__deck-enter"), build.let(kept, std::move(expr.parts[1])),
                                    door("__deck-exit"), build.local(kept)));
}

}  // namespace

core::Program with_deck_records_bracketed(const core::Program& program, bool whole) {
  if (!core::mentions_builtin(program, kSetsDeck, [](Name name) { return name.is("__deck-set"); }))
    return program;
  const auto threads = closure(program, whole);
  return core::rewrite_each(
      program, kBracket, mix(program.ids, threads->fingerprint()), [&](const core::DefinitionPtr& original) {
        const auto calls_it = [&](const core::Mention& mention) {
          return is_intrinsic(program, mention.definition);
        };
        if (!threads->threaded(original->id) ||
            std::none_of(original->mentions.begin(), original->mentions.end(), calls_it)) {
          return original;
        }
        core::Definition definition = *original;
        bracket(program, definition, definition.body);
        return core::seal(std::move(definition));
      });
}

}  // namespace codex::threading
