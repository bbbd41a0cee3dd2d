#include "roc/emit/simplify.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "builtins/builtins.h"
#include "check/labels.h"
#include "roc/emit/body_writer.h"
#include "roc/idioms.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Mode;
using check::Type;
using check::TypeKind;
using core::Builder;
using core::Expr;
using core::Kind;
using core::parts_of;

class Simplifier {
 public:
  Simplifier(core::Definition& definition, const Calling& calling)
      : definition_(definition), calling_(calling) {}

  void visit(Expr& expr) {
    for (Expr& part : expr.parts) visit(part);
    if (expr.is(Kind::Negate) || calls_builtin(expr, "negate")) fold_negation(expr);
    if (expr.is(Kind::FieldStore)) store(expr.parts[1], declared_member(expr.parts[0].type, 0, expr.number));
    if (expr.is(Kind::Record)) record(expr);
    if (expr.is(Kind::Call)) call(expr);
    if (expr.is(Kind::Match)) name_subject(expr);
  }

 private:
  Builder at(const Expr& expr) { return {definition_, expr.span}; }

  static void fold_negation(Expr& expr) {
    const Expr& operand = expr.parts.back();
    if (!operand.is(Kind::Integer) && !operand.is(Kind::Real)) return;
    const auto bits = static_cast<uint64_t>(operand.number);
    expr.number = static_cast<int64_t>(operand.is(Kind::Integer) ? 0 - bits : bits ^ uint64_t{1} << 63);
    expr.kind = operand.kind;
    expr.parts.clear();
  }

  Type declared_member(Type owner, int64_t constructor, int64_t index) const {
    const check::TypeDeclaration* type = calling_.declaration(owner);
    const auto member = static_cast<size_t>(index);
    if (type == nullptr) return {};
    if (type->constructors.empty()) return member < type->fields.size() ? type->fields[member].type : Type{};
    const std::vector<Type>& fields = type->constructors[static_cast<size_t>(constructor)].fields;
    return member < fields.size() ? fields[member] : Type{};
  }

  /// Whether the value needs no check against the band. Arithmetic may leave the band of its type.
  static bool is_inside(const Expr& value, Type band) {
    if (value.is(Kind::Integer)) return band->low <= value.number && value.number <= band->high;
    if (calls_builtin(value, "__bounded"))
      return is_inside(value.parts[2], band) && is_inside(value.parts[3], band);
    const Type own = check::representation(value.type);
    return value.is(Kind::Field) && band->low <= own->low && own->high <= band->high;
  }

  void store(Expr& value, Type declared) {
    const Type band = check::representation(declared);
    const Type whole = Type::integer();
    if (!band.is(TypeKind::Integer) || calling_.is_kernel() ||
        (band->low == whole->low && band->high == whole->high) || is_inside(value, band)) {
      return;
    }
    const Builder build = at(value);
    const char* adjust = band->mode == Mode::Wrapping   ? "__wrapped"
                         : band->mode == Mode::Clamping ? "__clamped"
                                                        : "__bounded";
    value = builtin_call(build, whole, adjust,
                         parts_of(std::move(value), build.integer(band->low), build.integer(band->high)));
  }

  void record(Expr& expr) {
    for (Expr& field : expr.parts) {
      if (field.is(Kind::FieldValue)) store(field.parts[0], declared_member(expr.type, 0, field.number));
    }
    const auto has_effect = [&](const Expr& field) {
      return field.is(Kind::FieldValue) && calling_.has_effect(field);
    };
    if (std::count_if(expr.parts.begin(), expr.parts.end(), has_effect) < 2) return;
    // Roc does not promise to evaluate fields in the order written.
    std::vector<Expr> steps;
    for (Expr& field : expr.parts) {
      if (has_effect(field)) field.parts[0] = held(definition_, std::move(field.parts[0]), steps);
    }
    expr = sequence(std::move(steps), std::move(expr));
  }

  void call(Expr& expr) {
    const Builder build = at(expr);
    if (expr.parts[0].is(Kind::Constructor)) {
      for (size_t at = 1; at < expr.parts.size(); ++at) {
        store(expr.parts[at], declared_member(expr.type, expr.parts[0].number, static_cast<int64_t>(at - 1)));
      }
    } else if (const std::optional<int64_t> number = constant_of(expr.parts[0])) {
      expr = build.integer(*number);
    } else if (calls_builtin(expr, "__narrow") && expr.parts.size() == 2) {
      const Type band = check::representation(expr.type);
      expr = Expr(std::move(expr.parts[1]));
      if (band->mode == Mode::Plain) store(expr, band);
    } else if (calls_builtin(expr, "variant-tag") && is_sum(expr.parts.back().type)) {
      expr = tag_of(std::move(expr.parts[1]));
    } else if (calls_builtin(expr, "tag-equal") && is_sum(expr.parts.back().type)) {
      expr = build.binary(core::Op::Equal, expr.type, tag_of(std::move(expr.parts[1])),
                          tag_of(std::move(expr.parts[2])));
    }
  }

  /// Whether Roc can tell the type of each binder of `pattern` from `value` alone. A tag of a structural
  /// union does not say what the other tags hold, nor `[]` what its elements are.
  bool types_binders(const Expr& value, const Expr& pattern) const {
    bool binds = false;
    core::walk(pattern, [&](const Expr& part) { binds |= part.is(Kind::Bind); });
    if (!binds || has_own_type(value)) return true;
    const auto is_enough = [&](const Expr& part) { return types_binders(part, pattern); };
    if (value.is(Kind::Block)) return is_enough(value.parts.back());
    if (value.is(Kind::Arm)) return is_enough(value.parts[1]);
    if (value.is(Kind::If) || value.is(Kind::Match))
      return std::any_of(value.parts.begin() + 1, value.parts.end(), is_enough);
    if (value.is(Kind::List)) {
      if (!pattern.is(Kind::ConsPattern)) return !value.parts.empty();
      return !value.parts.empty() && types_binders(value.parts[0], pattern.parts[0]) &&
             types_binders(value, pattern.parts[1]);
    }
    const Expr& head = value.is(Kind::Call) ? value.parts[0] : value;
    if (!head.is(Kind::Constructor)) return true;
    const check::TypeDeclaration* sum = calling_.declaration(value.type);
    if (sum != nullptr && sum->parameters.empty() && calling_.types().is_nominal(*sum)) return true;
    if (!pattern.is(Kind::ConstructorPattern)) return is_tuple(value.type);
    if (pattern.name != head.name) return false;
    return std::equal(value.parts.begin() + 1, value.parts.end(), pattern.parts.begin(), pattern.parts.end(),
                      [&](const Expr& field, const Expr& inner) { return types_binders(field, inner); });
  }

  void name_subject(Expr& match) {
    Expr& subject = match.parts[0];
    const auto is_typed = [&](const Expr& arm) {
      return !arm.is(Kind::Arm) || types_binders(subject, arm.parts[0]);
    };
    if (std::all_of(match.parts.begin() + 1, match.parts.end(), is_typed)) return;
    const Builder build = at(subject);
    const core::LocalId local = build.new_local({}, subject.type);
    std::vector<Expr> steps = parts_of(build.let(local, std::exchange(subject, build.local(local))));
    steps[0].number = kAnnotated;
    match = sequence(std::move(steps), std::move(match));
  }

  /// Of a builtin whose idiom is a bare number, which like any literal may have to name its type.
  std::optional<int64_t> constant_of(const Expr& callee) const {
    const Idiom* row = callee.is(Kind::Builtin) ? find_idiom(callee.name.text(), On::Any, false) : nullptr;
    if (row == nullptr || row->roc.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
    if (threading::Closure::door(callee, calling_.state()) != nullptr) return std::nullopt;
    return std::stoll(row->roc);
  }

  bool is_sum(Type type) const {
    const check::TypeDeclaration* declared = calling_.declaration(type);
    return declared != nullptr && !declared->constructors.empty();
  }

  Expr tag_of(Expr value) {
    const Builder build = at(value);
    const Type type = value.type;
    Expr match = build.node(Kind::Match, Type::integer(), parts_of(std::move(value)));
    int64_t index = 0;
    for (const check::Constructor& constructor : calling_.declaration(type)->constructors) {
      const std::vector<Expr> fields(constructor.fields.size(), build.node(Kind::Wildcard, {}));
      match.parts.push_back(
          build.arm(build.named(Kind::ConstructorPattern, type, constructor.name, index, fields),
                    build.integer(index)));
      ++index;
    }
    return match;
  }

  core::Definition& definition_;
  const Calling& calling_;
};

}  // namespace

void resolve_operations(core::Definition& definition) {
  core::walk(definition.body, [](Expr& expr) {
    if (!expr.is(Kind::Operation) || !check::is_capability(Name::of(expr.text))) return;
    if (builtins::find(expr.name) != nullptr) expr.kind = Kind::Builtin;
  });
}

void simplify(core::Definition& definition, const Calling& calling) {
  Simplifier(definition, calling).visit(definition.body);
}

}  // namespace codex::roc
