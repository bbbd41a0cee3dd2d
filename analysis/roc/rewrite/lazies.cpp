#include "roc/rewrite/lazies.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "builtins/builtins.h"
#include "core/build.h"
#include "core/rewrite.h"
#include "core/uses.h"
#include "roc/rewrite/outcomes.h"
#include "threading/needs.h"

namespace codex::roc {
namespace {

using check::Type;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

constexpr db::Query kUsesForce{"uses-force"};
constexpr db::Query kLazyEffects{"lazy-effects"};
constexpr db::Query kLaziesRecomputed{"lazies-as-functions"};
constexpr db::Query kLaziesRemembered{"lazies-remembered"};

/// The Lambda's `number`.
constexpr int64_t kRecomputed = 1;

bool is_force(Name builtin) { return builtin.is("force"); }
bool is_force(const Expr& expr) { return expr.is(Kind::Builtin) && is_force(expr.name); }
FileId cell_file() { return FileId::of(std::string(FileId::kBuiltinPrefix) + "Lazy"); }

/// Marks the functions whose second run would show.
class Effects final : public threading::NeedRules {
 public:
  explicit Effects(const core::Program& program) : program_(program) {
    fingerprint = marker().index;
    copy_suffix = "-once";
  }

  static Name marker() { return Name::of("%shows"); }

  Leaf of_leaf(const Expr& leaf) const override {
    const builtins::Builtin* builtin = builtins::find(leaf.name);
    const bool shows = leaf.is(Kind::Operation) || is_fail(leaf) ||
                       threading::find_door(leaf.name) != nullptr ||
                       (builtin != nullptr && builtins::has_effect(*builtin));
    return {shows ? 1U : 0U, core::arity_of(program_, leaf)};
  }
  threading::Needs of_row(const check::Row& row) const override { return row.labels.empty() ? 0 : 1; }
  void mark(check::Row& row, threading::Needs /*needs*/) const override { row.add({marker()}); }

 private:
  const core::Program& program_;
};

/// The copies that marking makes of a definition keep its item and its spans.
Fingerprint place_of(const core::Definition& definition, const Expr& lazy) {
  return mix(definition.item.index, lazy.span.begin);
}

std::unordered_set<Fingerprint> effectful_lazies(core::Program program, bool whole) {
  std::unordered_set<Fingerprint> places;
  if (!program.holds(Kind::Lazy)) return places;
  const auto closure = threading::closure(program, whole);
  program.key = mix(program.key, kLazyEffects.id);
  const core::Program marked = threading::with_needs_marked(program, *closure, Effects(program));
  for (const auto& file : marked.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      if (!definition->holds(Kind::Lazy)) continue;
      core::walk(definition->body, [&](const Expr& expr) {
        if (expr.is(Kind::Lazy) && !expr.type->row.labels.empty()) places.insert(place_of(*definition, expr));
      });
    }
  }
  return places;
}

/// `LazyCell (a) = record { results : List a }`, under a name that the program leaves free.
check::TypeDeclaration cell_declaration(const core::Program& program) {
  std::string spelling = "LazyCell";
  while (program.type(Name::of(spelling)) != nullptr) spelling.insert(0, "Own");
  const Name name = Name::of(spelling);
  const Name result = Name::of("a");
  return {.item = DefId::of({cell_file(), Name::of("Lazy"), name, DefKind::Type}),
          .name = name,
          .parameters = {result},
          .fields = {{Name::of("results"), Type::list(Type::variable(result))}}};
}

Expr as_function(const Builder& build, Type type, Expr body) {
  return build.node(Kind::Lambda, type,
                    parts_of(build.bind(build.new_local({}, Type::integer())), std::move(body)));
}

Expr remembering(const Builder& build, Expr lazy, const check::TypeDeclaration& declared) {
  const Type result = lazy.parts[0].type;
  const Type list = Type::list(result);
  const Type type = Type::named(declared.name, {result});
  const Name field = declared.fields[0].name;
  const core::LocalId cell = build.new_local(Name::of("cell"), type);
  const core::LocalId known = build.new_local(Name::of("known"), result);
  const core::LocalId value = build.new_local(Name::of("value"), result);

  Expr empty = build.named(Kind::FieldValue, list, field, 0, {build.node(Kind::List, list)});
  Expr store = build.named(Kind::FieldStore, type, field, 0,
                           {build.local(cell), build.node(Kind::List, list, {build.local(value)})});
  Expr first_use = build.arm(build.node(Kind::EmptyListPattern, list),
                             build.block(parts_of(build.let(value, std::move(lazy.parts[0])),
                                                  std::move(store), build.local(value))));
  Expr later_use =
      build.arm(build.node(Kind::ConsPattern, list, {build.bind(known), build.node(Kind::Wildcard, list)}),
                build.local(known));
  Expr body = build.node(Kind::Match, result,
                         parts_of(build.named(Kind::Field, list, field, 0, {build.local(cell)}),
                                  std::move(later_use), std::move(first_use)));
  return build.block(
      parts_of(build.let(cell, build.named(Kind::Record, type, declared.name, 0, parts_of(std::move(empty)))),
               as_function(build, lazy.type, std::move(body))));
}

void call_forced(core::Definition& definition, Expr& expr) {
  const Builder build(definition, expr.span);
  if (is_force(expr)) {
    const core::LocalId later = build.new_local(Name::of("later"), expr.type->arguments[0]);
    expr = build.lambda({later}, build.call(build.local(later), {build.integer(0)}));
  } else if (expr.is(Kind::Call) && is_force(expr.parts[0])) {
    expr.parts[0] = std::exchange(expr.parts[1], build.integer(0));
  }
  for (Expr& part : expr.parts) call_forced(definition, part);
}

}  // namespace

core::Program with_lazies_as_functions(const core::Program& program, bool whole, Remember remember) {
  if (!program.holds(Kind::Lazy) && !core::mentions_builtin(program, kUsesForce, is_force)) return program;
  const bool remembers_all = remember == Remember::All;
  const auto effectful = remembers_all ? std::unordered_set<Fingerprint>{} : effectful_lazies(program, whole);
  const check::TypeDeclaration cell = cell_declaration(program);
  Fingerprint context = cell.name.index;
  for (const Fingerprint place : effectful) context += place;

  const auto rewrite = [&](const core::DefinitionPtr& original) {
    if (!original->has_function_value) return original;
    core::Definition definition = *original;
    call_forced(definition, definition.body);
    core::walk(definition.body, [&](Expr& expr) {
      if (!expr.is(Kind::Lazy)) return;
      const Builder build(definition, expr.span);
      if (remembers_all || effectful.contains(place_of(definition, expr))) {
        expr = remembering(build, std::move(expr), cell);
      } else {
        expr = as_function(build, expr.type, std::move(expr.parts[0]));
        expr.number = kRecomputed;
      }
    });
    return core::seal(std::move(definition));
  };
  core::Program result =
      core::rewrite_each(program, remembers_all ? kLaziesRemembered : kLaziesRecomputed, context, rewrite);
  if (remembers_all || !effectful.empty()) {
    core::Program::Types types = *program.types;
    core::add_type(types, cell);
    result.types = std::make_shared<core::Program::Types>(std::move(types));
  }
  return result;
}

bool recomputes_lazy(const Expr& expr) { return expr.is(Kind::Lambda) && expr.number == kRecomputed; }

bool is_lazy_cell(const core::Program& program, Type type) {
  const check::TypeDeclaration* declared = program.type(type->name);
  return declared != nullptr && declared->item.file() == cell_file();
}

}  // namespace codex::roc
