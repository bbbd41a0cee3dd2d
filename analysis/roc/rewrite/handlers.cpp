#include "roc/rewrite/handlers.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/dictionaries.h"
#include "core/rewrite.h"
#include "roc/rewrite/marked_calls.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using threading::Needs;

constexpr db::Query kResume{"drop-resume"};
constexpr db::Query kPassHandlers{"pass-handlers"};
constexpr size_t kMaxOperations = 64;

Name marker() { return Name::of("%handlers"); }

bool is_of_effect(const check::Label& label, Name effect) {
  return label.name == effect || label.name.text().starts_with(effect.text() + '.');
}

/// A record's field can hold no generic function, and needs are not followed through an operation.
bool is_plain_data(Type type) {
  return !type.is(TypeKind::Variable) && !type.is(TypeKind::Function) &&
         std::all_of(type->arguments.begin(), type->arguments.end(), is_plain_data);
}

/// The operations that some clause handles. Each has one bit of Needs and one field of the record.
class HandledOperations final : public threading::NeedRules {
 public:
  struct Operation {
    Name name;
    const check::EffectDeclaration* effect = nullptr;
    Type type;
    check::Signature signature;
    /// The opening declares the effect, so the operation may also run with no handler.
    bool reaches_host = false;
  };

  explicit HandledOperations(const core::Program& program) : program_(program) {
    std::vector<Name> clauses;
    for (const auto& file : program.files) {
      for (const core::DefinitionPtr& definition : file->definitions) {
        if (!definition->holds(Kind::Clause)) continue;
        core::walk(definition->body, [&](const Expr& expr) {
          if (expr.is(Kind::Clause)) clauses.push_back(expr.name);
        });
      }
    }
    for (const check::EffectDeclaration& effect : program.types->effects) {
      for (const check::Member& operation : effect.operations) {
        if (std::count(clauses.begin(), clauses.end(), operation.name) > 0) add(effect, operation);
      }
    }
    copy_suffix = "-handled";
    std::string name = "Handlers";
    while (program.type(Name::of(name)) != nullptr) name += "Record";
    record = Type::named(Name::of(name));
    fingerprint = mix(fingerprint, record.index);
  }

  std::optional<size_t> index_of(Name name) const {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Operation& each) { return each.name == name; });
    return found != all.end() ? std::optional<size_t>(found - all.begin()) : std::nullopt;
  }

  Leaf of_leaf(const Expr& leaf) const override {
    return {leaf.is(Kind::Operation) ? bit_of(leaf.name) : 0, core::arity_of(program_, leaf)};
  }

  Needs supplied(const Expr& expr, size_t /*part*/) const override {
    Needs needs = 0;
    for (size_t at = 1; expr.is(Kind::Handle) && at < expr.parts.size(); ++at)
      needs |= bit_of(expr.parts[at].name);
    return needs;
  }

  void mark(check::Row& row, Needs /*needs*/) const override { row.add({marker()}); }

  Type field_type(const Operation& operation) const {
    std::vector<Type> parameters = operation.signature.parameters;
    parameters.push_back(record);
    return Type::function(parameters, operation.signature.result);
  }

  /// A marked function takes the record last, and an effect that is always handled is no longer one.
  Type passing_handlers(Type type) const {
    return with_arrows_changed(
        type, [&](check::TypeData arrow) { return arrow_passing_handlers(std::move(arrow)); });
  }

  Type arrow_passing_handlers(check::TypeData arrow) const {
    const bool is_marked = has_marker(arrow.row, marker());
    std::erase_if(arrow.row.labels, [&](const check::Label& label) {
      return label.name == marker() || std::any_of(all.begin(), all.end(), [&](const Operation& each) {
               return !each.reaches_host && is_of_effect(label, each.effect->name);
             });
    });
    const Type result = arrow.arguments.back();
    const Type last = is_marked ? Type::function({record}, result, arrow.row) : result;
    if (arrow.kind == TypeKind::Effectful && (is_marked || arrow.row.empty())) return last;
    return is_marked ? Type::function({arrow.arguments[0]}, last) : Type::of(arrow);
  }

  /// Declared with the last of the effects, since that chapter sees the types of all the others.
  DefId home() const { return all.back().effect->item; }
  DefId defaults() const { return core::derived_id(home(), Name::of("no-handlers")); }

  std::vector<Operation> all;
  Type record;

 private:
  void add(const check::EffectDeclaration& effect, const check::Member& member) {
    Operation operation{member.name, &effect, member.type, check::signature_of(member.type)};
    const auto& parameters = operation.signature.parameters;
    if (all.size() == kMaxOperations || index_of(member.name) || !is_plain_data(operation.signature.result) ||
        !std::all_of(parameters.begin(), parameters.end(), is_plain_data)) {
      return;
    }
    if (const core::Definition* opening = program_.find(program_.opening)) {
      const auto& labels = opening->type->row.labels;
      operation.reaches_host = std::any_of(labels.begin(), labels.end(), [&](const check::Label& label) {
        return is_of_effect(label, effect.name);
      });
    }
    fingerprint = mix(fingerprint, member.name.index, member.type.index, effect.item.index,
                      operation.reaches_host ? 1 : 0);
    all.push_back(std::move(operation));
  }

  Needs bit_of(Name name) const {
    const std::optional<size_t> index = index_of(name);
    return index ? Needs{1} << *index : 0;
  }

  const core::Program& program_;
};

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
    if (definition_.id == program_.opening) definition_.type = without_marker(definition_.type, marker());
    if (is_marked(definition_, marker())) current = add_parameter();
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
        .named(Kind::Field, operations_.field_type(operation), operation.name, static_cast<int64_t>(index),
               {handlers(current, span)});
  }

  void visit(Expr& expr, Current current) {
    const Builder build(definition_, expr.span);
    if (escapes_to_runtime(expr, marker())) {
      expr = build.node(Kind::Handle, expr.type, core::parts_of(Expr(expr)));
      return;
    }
    if (expr.is(Kind::Handle) && can_install(expr)) return install(expr, current);
    const bool marked = is_marked(program_, expr, marker());
    if (expr.is(Kind::Lambda)) current = marked ? Current(new_handlers()) : std::nullopt;
    for (Expr& part : expr.parts) visit(part, current);

    const std::optional<size_t> performed =
        expr.is(Kind::Operation) ? operations_.index_of(expr.name) : std::nullopt;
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
      const Type constant = without_marker(program_.find(expr.definition)->type, marker());
      expr.type = Type::function({operations_.record}, expr.type, constant->row);
      expr = build.call(Expr(expr), {handlers(current, expr.span)});
    }
  }

  bool can_install(const Expr& handle) const {
    return std::all_of(handle.parts.begin() + 1, handle.parts.end(), [&](const Expr& clause) {
      const std::optional<size_t> index = operations_.index_of(clause.name);
      if (!index) return false;
      const check::Signature& signature = operations_.all[*index].signature;
      const Type answer = check::representation(clause.parts.back().type);
      return clause.parts.size() == signature.parameters.size() + 1 &&
             (signature.result.is(TypeKind::Nothing) ||
              answer->kind == check::representation(signature.result)->kind);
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
                                       [&](const Expr& each) { return each.name == operation.name; });
      Expr function = clause == handle.parts.rend() - 1 ? clause_of(index, outer, handle.span)
                                                        : as_function(std::move(*clause), operation);
      record.parts.push_back(build.named(Kind::FieldValue, operations_.field_type(operation), operation.name,
                                         static_cast<int64_t>(index), core::parts_of(std::move(function))));
    }
    const core::LocalId inner = new_handlers();
    visit(handle.parts[0], inner);
    handle = build.block(core::parts_of(build.let(inner, std::move(record)), std::move(handle.parts[0])));
  }

  /// A clause runs under the handlers of the place that performs it.
  Expr as_function(Expr clause, const HandledOperations::Operation& operation) {
    const Builder build(definition_, clause.span);
    const core::LocalId performer = new_handlers();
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
    definition.body.parts.push_back(build.named(Kind::FieldValue, function.type, operation.name,
                                                std::ssize(definition.body.parts), {function}));
  }
  return core::seal(std::move(definition));
}

}  // namespace

core::Program with_handlers_passed(const core::Program& program, bool whole) {
  if (!program.holds(Kind::Handle)) return program;
  const HandledOperations operations(program);
  if (operations.all.empty()) return program;
  const core::Program marked =
      with_calls_marked(core::rewrite_each(program, kResume, 0, without_resume), whole, operations, marker());
  core::Program result =
      core::rewrite_each(marked, kPassHandlers, mix(operations.fingerprint, marked.summary),
                         [&](const core::DefinitionPtr& original) {
                           return HandlerPassing(marked, operations, *original).run();
                         });

  core::Program::Types types =
      core::retyped(*marked.types, [&](Type type) { return operations.passing_handlers(type); });
  check::TypeDeclaration record{.item = operations.home(), .name = operations.record->name};
  for (const auto& operation : operations.all)
    record.fields.push_back({operation.name, operations.field_type(operation)});
  core::add_type(types, std::move(record));
  result.types = std::make_shared<core::Program::Types>(std::move(types));
  core::add_definition(result, default_handlers(operations));
  return result;
}

}  // namespace codex::roc
