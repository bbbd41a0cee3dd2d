#include "threading/supervisor.h"

#include <algorithm>
#include <utility>

#include "core/embedded_chapter.h"
#include "core/rewrite.h"
#include "core/uses.h"

namespace codex::threading {
namespace {

constexpr db::Query kUsesSupervisor{"uses-supervisor"};
constexpr db::Query kSupervise{"supervise"};

constexpr std::pair<std::string_view, std::string_view> kStandIns[] = {
    {"process-status", "state-of"},
    {"process-count", "count-processes"},
    {"process-kill", "kill-process"},
    {"chan-kern-create", "open-channel"},
    {"chan-kern-close", "close-channel"},
    {"chan-kern-send", "send-now"},
    {"chan-kern-recv", "receive-now"},
    {"chan-kern-send-block", "send-waiting"},
    {"chan-kern-recv-block", "receive-waiting"},
};

/// Empty if there is none.
std::string_view stand_in(Name builtin) {
  const auto* found = std::find_if(std::begin(kStandIns), std::end(kStandIns),
                                   [&](const auto& row) { return builtin.is(row.first); });
  return found != std::end(kStandIns) ? found->second : std::string_view();
}

bool has_stand_in(Name builtin) { return !stand_in(builtin).empty(); }

}  // namespace

core::Program with_supervisor(const core::Program& program) {
  if (!core::mentions_builtin(program, kUsesSupervisor, has_stand_in)) return program;
  static const core::EmbeddedChapter supervisor("threading/Supervisor.codex");
  core::Program result = core::rewrite_each(program, kSupervise, 0, [&](const core::DefinitionPtr& original) {
    core::Definition definition = *original;
    core::walk(definition.body, [&](core::Expr& expr) {
      if (expr.is(core::Kind::Builtin) && has_stand_in(expr.name))
        expr = supervisor.call(core::Builder(definition, expr.span), stand_in(expr.name));
    });
    return core::seal(std::move(definition));
  });
  core::add_file(result, supervisor.definitions);
  return result;
}

}  // namespace codex::threading
