#include "threading/file_servicers.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/build.h"
#include "core/dictionaries.h"
#include "core/rewrite.h"
#include "threading/media.h"
#include "units/special_names.h"

namespace codex::threading {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;

constexpr db::Query kServiceReads{"service-reads"};
constexpr db::Query kServiceWrites{"service-writes"};

struct Service {
  std::string_view operation;
  std::string_view servicer;
  /// Of the capability word.
  int bit;
  const db::Query& query;
};

constexpr Service kServices[] = {{"read-text", units::kReadServicer, 6, kServiceReads},
                                 {"write-file", units::kWriteServicer, 7, kServiceWrites}};

Expr integer_builtin(const Builder& build, std::string_view name, std::vector<Expr> arguments) {
  const Type type = arguments.empty()
                        ? Type::integer()
                        : Type::function(std::vector(arguments.size(), Type::integer()), Type::integer());
  return build.call(build.named(Kind::Builtin, type, Name::of(name)), std::move(arguments));
}

/// Without the capability it answers the empty text, or False.
core::DefinitionPtr guarded(const Service& service, const core::Definition& servicer) {
  core::Definition definition{
      .id = core::derived_id(servicer.id, Name::of(std::string(service.operation) + "-on-drive")),
      .item = servicer.item,
      .type = servicer.type};
  const Builder build(definition, {});
  const check::Signature signature = check::signature_of(servicer.type);
  std::vector<Expr> arguments;
  for (const Type type : signature.parameters)
    arguments.push_back(
        build.local(build.new_parameter(Name::of(arguments.empty() ? "path" : "contents"), type)));
  const core::LocalId answer = build.new_local(Name::of("answer"), signature.result);
  const auto set_serving = [&](int64_t value) {
    return integer_builtin(build, "poke-qword",
                           {build.integer(kServicerCell), build.integer(0), build.integer(value)});
  };
  const Expr word =
      integer_builtin(build, "process-get-cap", {integer_builtin(build, "process-get-pid", {})});
  definition.body = build.conditional(
      build.binary(core::Op::Equal, Type::boolean(),
                   integer_builtin(build, "bit-and", {word, build.integer(int64_t{1} << service.bit)}),
                   build.integer(0)),
      signature.result.is(check::TypeKind::Text) ? build.text("") : build.boolean(false),
      build.block({set_serving(1),
                   build.let(answer, build.call(build.global(servicer.id, servicer.type), arguments)),
                   set_serving(0), build.local(answer)}));
  return core::seal(std::move(definition));
}

/// Null unless the unit performs the operation, and has a servicer of its shape, and no clause for it.
const core::Definition* servicer_for(const core::Program& program, const Service& service) {
  const auto& effects = program.types->effects;
  const auto effect = std::find_if(effects.begin(), effects.end(),
                                   [](const auto& each) { return each.name.is("FileSystem"); });
  if (effect == effects.end()) return nullptr;
  const auto operation =
      std::find_if(effect->operations.begin(), effect->operations.end(),
                   [&](const check::Member& each) { return each.name.is(service.operation); });
  if (operation == effect->operations.end()) return nullptr;
  const check::Signature wanted = check::signature_of(operation->type);
  const Name name = Name::of(service.servicer);
  const core::Definition* servicer = nullptr;
  bool is_handled = false;
  bool is_performed = false;
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& each : file->definitions) {
      if (each->name() == name) servicer = each.get();
      is_performed |=
          each->holds(Kind::Operation) &&
          std::any_of(each->mentions.begin(), each->mentions.end(), [&](const core::Mention& mention) {
            return mention.kind == Kind::Operation && mention.name == operation->name;
          });
      if (!each->holds(Kind::Clause)) continue;
      core::walk(each->body, [&](const Expr& expr) {
        is_handled |= expr.is(Kind::Clause) && expr.name == operation->name;
      });
    }
  }
  if (servicer == nullptr || is_handled || !is_performed) return nullptr;
  const check::Signature offered = check::signature_of(servicer->type);
  const bool has_empty_answer = wanted.result == Type::text() || wanted.result == Type::boolean();
  return has_empty_answer && offered.parameters == wanted.parameters && offered.result == wanted.result
             ? servicer
             : nullptr;
}

}  // namespace

core::Program with_files_serviced(const core::Program& program) {
  core::Program result = program;
  if (!program.opening || !program.holds(Kind::Operation)) return result;
  for (const Service& service : kServices) {
    const core::Definition* servicer = servicer_for(program, service);
    if (servicer == nullptr) continue;
    const core::DefinitionPtr served = guarded(service, *servicer);
    result = core::rewrite_each(
        result, service.query, served->fingerprint, [&](const core::DefinitionPtr& original) {
          if (!original->holds(Kind::Operation)) return original;
          core::Definition definition = *original;
          core::walk(definition.body, [&](Expr& expr) {
            if (expr.is(Kind::Operation) && expr.text == "FileSystem" && expr.name.is(service.operation))
              expr = Builder(definition, expr.span).global(served->id, expr.type);
          });
          return core::seal(std::move(definition));
        });
    core::add_definition(result, served);
  }
  return result;
}

}  // namespace codex::threading
