#include "roc/rewrite/handlers.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/rewrite.h"
#include "roc/rewrite/guards.h"
#include "roc/rewrite/handled_operations.h"
#include "roc/rewrite/marked_calls.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;

constexpr db::Query kResume{"drop-resume"};
constexpr db::Query kPassHandlers{"pass-handlers"};

void drop_resume(core::Definition& definition, Expr& expr, core::LocalId resume) {
  const auto is_resume = [&](const Expr& part) { return part.is(Kind::Local) && part.local() == resume; };
  while (expr.is(Kind::Call) && expr.parts.size() == 2 && is_resume(expr.parts[0]))
    expr = Expr(std::move(expr.parts[1]));
  if (is_resume(expr) && expr.type.is(TypeKind::Function)) {
    const Builder build(definition, expr.span);
    const core::LocalId answer = build.new_local(Name::of("answer"), expr.type->arguments[0]);
    expr = build.lambda({answer}, build.local(answer));
  }
  for (Expr& part : expr.parts) drop_resume(definition, part, resume);
}

core::DefinitionPtr without_resume(const core::DefinitionPtr& original) {
  if (!original->holds(Kind::Clause)) return original;
  core::Definition definition = *original;
  core::walk(definition.body, [&](Expr& clause) {
    if (!clause.is(Kind::Clause) || std::exchange(clause.number, 0) == 0) return;
    drop_resume(definition, clause.parts.back(), clause.parts.end()[-2].local());
    clause.parts.erase(clause.parts.end() - 2);
  });
  return core::seal(std::move(definition));
}

/// Rewrites one definition.
class HandlerPassing {
 public:
  HandlerPassing(const core::Program& program, const HandledOperations& operations,
                 core::Definition definition)
      : program_(program), operations_(operations), definition_(std::move(definition)) {}

  core::DefinitionPtr run() {
    Current current;
    if (definition_.id == program_.opening)
      definition_.type = without_marker(definition_.type, handlers_marker());
    if (is_marked(definition_, handlers_marker())) current = add_parameter();
    visit(definition_.body, current);
    core::retype(definition_, [&](Type type) { return operations_.passing_handlers(type); });
    return core::seal(std::move(definition_));
  }

 private:
  using Current = std::optional<core::LocalId>;

  core::LocalId new_handlers() {
    return Builder(definition_, {}).new_local(Name::of("handlers"), operations_.record);
  }

  core::LocalId add_parameter() {
    const core::LocalId parameter = definition_.arity++;
    definition_.locals.insert(definition_.locals.begin() + parameter,
                              {Name::of("handlers"), operations_.record});
    core::walk(definition_.body, [&](Expr& expr) {
      if ((expr.is(Kind::Local) || expr.is(Kind::Bind)) && expr.local() >= parameter) ++expr.number;
    });
    return parameter;
  }

  Expr handlers(Current current, Span span) {
    const Builder build(definition_, span);
    return current ? build.local(*current) : build.global(operations_.defaults(), operations_.record);
  }

  Expr clause_of(size_t index, Current current, Span span) {
    const auto& operation = operations_.all[index];
    return Builder(definition_, span)
        .named(Kind::Field, operations_.field_type(operation), operation.field, static_cast<int64_t>(index),
               {handlers(current, span)});
  }

  void visit(Expr& expr, Current current) {
    const Builder build(definition_, expr.span);
    if (escapes_to_runtime(expr, handlers_marker()) || passes_performer(expr)) {
      expr = build.node(Kind::Handle, expr.type, core::parts_of(Expr(expr)));
      return;
    }
    if (expr.is(Kind::Handle) && can_install(expr)) return install(expr, current);
    const bool marked = is_marked(program_, expr, handlers_marker());
    if (expr.is(Kind::Lambda)) current = marked ? Current(new_handlers()) : std::nullopt;
    for (Expr& part : expr.parts) visit(part, current);

    const std::optional<size_t> performed =
        expr.is(Kind::Operation) ? operations_.index_of(expr) : std::nullopt;
    if (performed) {
      // A Call around it gives the arguments and, since its arrow is marked, the record.
      const Type marked_type = expr.type;
      expr = clause_of(*performed, current, expr.span);
      if (operations_.all[*performed].signature.parameters.empty()) {
        expr = build.call(Expr(expr), {handlers(current, expr.span)});
      } else {
        expr.type = marked_type;
      }
    } else if (marked && expr.is(Kind::Lambda)) {
      expr.parts.insert(expr.parts.end() - 1, build.bind(*current));
    } else if (marked && expr.is(Kind::Call)) {
      expr.parts.push_back(handlers(current, expr.span));
    } else if (marked) {
      const Type constant = without_marker(program_.find(expr.definition)->type, handlers_marker());
      expr.type = Type::function({operations_.record}, expr.type, constant->row);
      expr = build.call(Expr(expr), {handlers(current, expr.span)});
    }
  }

  /// A function that performs an operation is not followed through another operation.
  static bool passes_performer(const Expr& expr) {
    if (!expr.is(Kind::Call) || !expr.parts[0].is(Kind::Operation)) return false;
    return holds_marker(expr.type, handlers_marker()) ||
           std::any_of(expr.parts.begin() + 1, expr.parts.end(), holds_performer);
  }

  static bool holds_performer(const Expr& expr) { return holds_marker(expr.type, handlers_marker()); }

  static Type written_type(const Expr& clause) {
    std::vector<Type> parameters;
    for (size_t at = 0; at + 1 < clause.parts.size(); ++at) parameters.push_back(clause.parts[at].type);
    return Type::function(parameters, clause.parts.back().type);
  }

  bool serves(const Expr& clause, const HandledOperations::Operation& operation) const {
    const check::Signature& signature = operation.signature;
    const auto agrees = [](Type declared, const Expr& part) {
      const Type found = check::representation(part.type);
      return found == Type::undecided() || found->kind == check::representation(declared)->kind;
    };
    const bool gives_nothing = signature.result.is(TypeKind::Nothing);
    if (clause.name != operation.name ||
        !std::equal(signature.parameters.begin(), signature.parameters.end(), clause.parts.begin(),
                    clause.parts.end() - 1, agrees) ||
        (!gives_nothing && !agrees(signature.result, clause.parts.back()))) {
      return false;
    }
    const check::Signature written = check::signature_of(written_type(clause), signature.parameters.size());
    return operations_.fits(
        operation, Type::function(written.parameters, gives_nothing ? signature.result : written.result));
  }

  bool can_install(const Expr& handle) const {
    return std::all_of(handle.parts.begin() + 1, handle.parts.end(), [&](const Expr& clause) {
      return std::none_of(clause.parts.begin(), clause.parts.end(), holds_performer) &&
             std::any_of(operations_.all.begin(), operations_.all.end(),
                         [&](const auto& operation) { return serves(clause, operation); });
    });
  }

  void install(Expr& handle, Current outer) {
    const Builder build(definition_, handle.span);
    if (handle.parts.size() == 1) {
      handle = Expr(std::move(handle.parts[0]));
      return visit(handle, outer);
    }
    Expr record = build.named(Kind::Record, operations_.record, operations_.record->name);
    for (size_t index = 0; index < operations_.all.size(); ++index) {
      const auto& operation = operations_.all[index];
      const auto clause = std::find_if(handle.parts.rbegin(), handle.parts.rend() - 1,
                                       [&](const Expr& each) { return serves(each, operation); });
      Expr function = clause == handle.parts.rend() - 1
                          ? clause_of(index, outer, handle.span)
                          : as_function(with_fresh_locals(definition_, *clause), operation);
      record.parts.push_back(build.named(Kind::FieldValue, operations_.field_type(operation), operation.field,
                                         static_cast<int64_t>(index), core::parts_of(std::move(function))));
    }
    const core::LocalId inner = new_handlers();
    visit(handle.parts[0], inner);
    handle = build.block(core::parts_of(build.let(inner, std::move(record)), std::move(handle.parts[0])));
  }

  /// A clause of a generic operation leaves open the types that only the performers settle.
  void specialize(Expr& clause, const HandledOperations::Operation& operation) {
    const check::Substitution settled =
        check::match(written_type(clause), check::signature_of(operation.type, 0).result);
    core::walk(clause, [&](Expr& expr) {
      expr.type = check::substitute(expr.type, settled);
      if (expr.is(Kind::Bind)) definition_.locals[expr.local()].type = expr.type;
    });
  }

  /// A clause runs under the handlers of the place that performs it.
  Expr as_function(Expr clause, const HandledOperations::Operation& operation) {
    const Builder build(definition_, clause.span);
    const core::LocalId performer = new_handlers();
    specialize(clause, operation);
    Expr& body = clause.parts.back();
    visit(body, performer);
    if (operation.signature.result.is(TypeKind::Nothing) && !body.type.is(TypeKind::Nothing)) {
      body = build.block(core::parts_of(std::move(body), build.nothing()));
    }
    clause.parts.insert(clause.parts.end() - 1, build.bind(performer));
    return build.node(Kind::Lambda, operations_.field_type(operation), std::move(clause.parts));
  }

  const core::Program& program_;
  const HandledOperations& operations_;
  core::Definition definition_;
};

/// The record outside every `with`.
core::DefinitionPtr default_handlers(const HandledOperations& operations) {
  core::Definition definition{
      .id = operations.defaults(), .item = operations.home(), .type = operations.record};
  const Builder build(definition, {});
  definition.body = build.named(Kind::Record, operations.record, operations.record->name);
  for (const HandledOperations::Operation& operation : operations.all) {
    std::vector<core::LocalId> parameters;
    std::vector<Expr> arguments;
    for (const Type type : operation.signature.parameters) {
      parameters.push_back(build.new_local(Name::of("argument"), type));
      arguments.push_back(build.local(parameters.back()));
    }
    parameters.push_back(build.new_local(Name::of("handlers"), operations.record));
    const Type result = operation.signature.result;
    Expr callee = build.named(Kind::Operation, arguments.empty() ? result : operation.type, operation.name);
    callee.text = operation.effect->name.text();
    if (!operation.reaches_host) {
      callee = build.named(Kind::Builtin, Type::function({Type::text()}, result), Name::of("fail"));
      arguments = {build.text("no handler for " + operation.name.text())};
    }
    Expr function = build.lambda(parameters, build.call(std::move(callee), std::move(arguments)));
    definition.body.parts.push_back(build.named(Kind::FieldValue, function.type, operation.field,
                                                std::ssize(definition.body.parts), {function}));
  }
  return core::seal(std::move(definition));
}

}  // namespace

core::Program with_handlers_passed(const core::Program& program, bool whole) {
  if (!program.holds(Kind::Handle)) return program;
  const HandledOperations operations(program);
  if (operations.all.empty()) return program;
  const core::Program marked = with_calls_marked(core::rewrite_each(program, kResume, 0, without_resume),
                                                 whole, operations, handlers_marker());
  core::Program result =
      core::rewrite_each(marked, kPassHandlers, mix(operations.fingerprint, marked.summary),
                         [&](const core::DefinitionPtr& original) {
                           return HandlerPassing(marked, operations, *original).run();
                         });

  core::Program::Types types =
      core::retyped(*marked.types, [&](Type type) { return operations.passing_handlers(type); });
  check::TypeDeclaration record{.item = operations.home(), .name = operations.record->name};
  for (const auto& operation : operations.all)
    record.fields.push_back({operation.field, operations.field_type(operation)});
  core::add_type(types, std::move(record));
  result.types = std::make_shared<core::Program::Types>(std::move(types));
  core::add_definition(result, default_handlers(operations));
  return result;
}

}  // namespace codex::roc
