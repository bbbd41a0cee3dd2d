#include "roc/sharing/body_sharing.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "roc/rewrite/follow_writes.h"
#include "roc/rewrite/lazies.h"
#include "roc/rewrite/shapes.h"
#include "roc/sharing/write_log.h"
#include "roc/type_facts.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;
using Reason = SharedWrite::Reason;

constexpr uint64_t kFirstMade = WriteSummary::kFirstMade;

template <class Item>
void add_once(std::vector<Item>& all, const Item& item) {
  if (std::find(all.begin(), all.end(), item) == all.end()) all.push_back(item);
}

bool is_object_itself(const Holding& holding) {
  return holding.at.size == 0 && holding.extent != Extent::Inside;
}

class Analysis {
 public:
  Analysis(const core::Definition& definition, const core::Program& program, ObjectTypes& types,
           const SummaryOf& summary_of)
      : definition_(definition),
        program_(program),
        types_(types),
        summary_of_(summary_of),
        locals_(definition.locals.size()) {}

  BodySharing run() {
    for (uint64_t at = 0; at < definition_.arity; ++at)
      locals_[at] = kept({{.root = at}}, definition_.locals[at].type);
    found_.summary.set_result(settled(definition_.body));
    return std::move(found_);
  }

  BodySharing give_up() {
    core::walk(definition_.body, [&](const Expr& expr) {
      if (is_write(expr)) {
        add_once(found_.written, erased(written_operand(expr).type));
        log_.share(erased(written_operand(expr).type), expr.span, Reason::HoldersUnknown);
      }
      if (expr.is(Kind::Global)) share_writes_of(expr, Reason::HoldersUnknown);
    });
    found_.summary = {.result = {{.extent = Extent::Blurred, .root = kFirstMade}}};
    for (uint64_t at = 0; at < definition_.arity; ++at)
      found_.summary.result.push_back({.extent = Extent::Blurred, .root = at});
    return std::move(found_);
  }

 private:
  Holding made(Extent extent) { return {.extent = extent, .root = next_root_++, .seen = log_.now()}; }
  /// A syntax tree has too many paths to follow, and is seldom written.
  Holdings kept(Holdings value, Type type) {
    if (!types_.holds_objects(type)) return {};
    return types_.is_recursive_sum(type) ? blurred(std::move(value)) : std::move(value);
  }

  Holdings visit(const Expr& expr) {
    Holdings value = kept(unfiltered(expr), expr.type);
    if (value.size() > 1 && !expr.is(Kind::Local)) tidy(value);
    return value;
  }

  /// A value that leaves the way that made it must be up to date.
  Holdings settled(const Expr& expr) {
    Holdings value = visit(expr);
    log_.read_all(value, expr.type);
    return value;
  }

  Holdings unfiltered(const Expr& expr) {
    if (is_write(expr)) return write(expr);
    switch (expr.kind) {
      case Kind::Local: return locals_[expr.local()];
      case Kind::Global:
        if (program_.find(expr.definition) != nullptr && program_.find(expr.definition)->arity == 0)
          return call(expr, {}, {});
        share_writes_of(expr, Reason::InFunctionValue);
        return {};
      case Kind::Let: bind(expr.parts[0], visit(expr.parts[1])); return {};
      case Kind::Block:
        for (size_t at = 0; at + 1 < expr.parts.size(); ++at) visit(expr.parts[at]);
        return expr.parts.empty() ? Holdings{} : visit(expr.parts.back());
      case Kind::If:
      case Kind::Match: return branches(expr);
      case Kind::Lambda: return lambda(expr);
      case Kind::FieldValue: return visit(expr.parts[0]);
      default: break;
    }
    std::vector<Holdings> parts;
    for (const Expr& part : expr.parts) {
      const bool is_named_callee = expr.is(Kind::Call) && parts.empty() && is_named(part);
      parts.push_back(is_named_callee ? Holdings{} : visit(part));
    }
    return combined(expr, parts);
  }

  Holdings combined(const Expr& expr, const std::vector<Holdings>& parts) {
    const Expr* callee = expr.is(Kind::Call) ? expr.parts.data() : &expr;
    Holdings value;
    if (expr.is(Kind::Field)) {
      log_.read(parts[0], expr.parts[0].type, Path::member(0, expr.number));
      return part_of(parts[0], Path::member(0, expr.number));
    }
    if (expr.is(Kind::Record) || expr.is(Kind::List)) {
      value = {made(Extent::Object)};
      for (size_t at = 0; at < parts.size(); ++at) {
        place(value, expr.is(Kind::List) ? Path::kElement : Path::member(0, expr.parts[at].number),
              parts[at]);
      }
      return value;
    }
    if (callee->is(Kind::Constructor)) {
      for (size_t at = 1; at < parts.size(); ++at)
        place(value, Path::member(callee->number, static_cast<int64_t>(at - 1)), parts[at]);
      return value;
    }
    if (callee->is(Kind::Global))
      return call(*callee, std::span(expr.parts).subspan(1), std::span(parts).subspan(1), expr.span);
    if (callee->is(Kind::Builtin) && parts.size() > 1) {
      if (callee->name.is("__list-tail")) {
        log_.read(parts[1], expr.parts[1].type, WriteLog::kWhole);
        return parts[1];
      }
      const bool measures = callee->name.is("list-length") || callee->name.is("__list-len");
      if (measures || callee->name.is("list-at") || callee->name.is("__list-head")) {
        log_.read(parts[1], expr.parts[1].type, measures ? WriteLog::kLength : WriteLog::kElements);
        return part_of(parts[1], Path::kElement);
      }
    }
    for (size_t at = 0; at < parts.size(); ++at) log_.read_all(parts[at], expr.parts[at].type);
    const Type result = erased(expr.type);
    if ((callee->is(Kind::Builtin) || expr.is(Kind::Binary)) && result.is(TypeKind::List) &&
        !is_function(expr.parts.back().type)) {
      // A new list, of the elements of the lists among the operands, and of the other operands.
      value = {made(Extent::Object)};
      for (size_t at = 0; at < parts.size(); ++at) {
        place(value, Path::kElement,
              erased(expr.parts[at].type) == result ? part_of(parts[at], Path::kElement) : parts[at]);
      }
      return value;
    }
    value = {made(Extent::Blurred)};
    for (const Holdings& part : parts) place(value, Path{}, part);
    log_.refresh(value);
    return blurred(std::move(value));
  }

  void bind(const Expr& pattern, Holdings value) {
    if (pattern.is(Kind::Bind)) {
      locals_[pattern.local()] = kept(std::move(value), pattern.type);
    } else if (pattern.is(Kind::ConstructorPattern)) {
      for (size_t at = 0; at < pattern.parts.size(); ++at) {
        bind(pattern.parts[at], part_of(value, Path::member(pattern.number, static_cast<int64_t>(at))));
      }
    } else if (pattern.is(Kind::EmptyListPattern) || pattern.is(Kind::ConsPattern)) {
      log_.read(value, pattern.type, WriteLog::kWhole);
      if (pattern.parts.size() != 2) return;
      bind(pattern.parts[0], part_of(value, Path::kElement));
      // A tail is a view, so it counts as the list itself.
      bind(pattern.parts[1], std::move(value));
    } else {
      for (const Expr& lane : pattern.parts) bind(lane, blurred(value));
    }
  }

  Holdings branches(const Expr& expr) {
    const Holdings subject = visit(expr.parts[0]);
    std::vector<WriteLog::Entry> aside;
    Holdings value;
    for (const Expr& branch : std::span(expr.parts).subspan(1)) {
      if (branch.is(Kind::Arm)) bind(branch.parts[0], subject);
      // A guard's writes stay, since the later arms run after it.
      if (branch.is(Kind::Arm) && branch.parts.size() == 3) visit(branch.parts[2]);
      const size_t before = log_.size();
      place(value, Path{}, settled(branch.is(Kind::Arm) ? branch.parts[1] : branch));
      log_.move_since(before, aside);
    }
    log_.restore(aside);
    log_.refresh(value);
    return value;
  }

  Holdings lambda(const Expr& expr) {
    Holdings captured;
    core::walk(expr, [&](const Expr& part) {
      if (part.is(Kind::Local)) place(captured, Path{}, locals_[part.local()]);
    });
    if (recomputes_lazy(expr)) captured.push_back(made(Extent::Blurred));
    for (size_t at = 0; at + 1 < expr.parts.size(); ++at) bind(expr.parts[at], {made(Extent::Tree)});
    const uint64_t outer = std::exchange(first_own_root_, next_root_);
    settled(expr.parts.back());
    first_own_root_ = outer;
    return blurred(std::move(captured));
  }

  void log_write(const Holdings& target, Path::Step member, Type type, Span span) {
    for (const Holding& object : target) {
      if (!is_object_itself(object)) continue;
      const bool is_parameter = object.root < kFirstMade;
      if (is_parameter && !object.is_exact() && !types_.can_hold(type_at(object), type)) continue;
      log_.add(object, member, type, span);
      if (object.root < first_own_root_) {
        log_.share(type, span, Reason::InFunctionValue);
      } else if (is_parameter && !object.is_exact()) {
        log_.share(type, span, Reason::HoldersUnknown);
      } else if (is_parameter) {
        add_once(found_.summary.writes, {object.root, object.from, member, type});
      }
    }
  }

  /// Of the part of a parameter that the holding comes from.
  Type type_at(const Holding& holding) const {
    Type type = definition_.locals[holding.root].type;
    for (const Path::Step step : std::span(holding.from.steps).first(holding.from.size)) {
      const Type whole = erased(type);
      const std::vector<Type> members = step == Path::kElement || is_tuple(whole)
                                            ? whole->arguments
                                            : program_.field_types(whole, step / Path::kFieldsPerConstructor);
      const size_t index = step == Path::kElement ? 0 : step % Path::kFieldsPerConstructor;
      if (index >= members.size()) break;
      type = members[index];
    }
    return type;
  }

  Holdings write(const Expr& expr) {
    const Type type = erased(written_operand(expr).type);
    add_once(found_.written, type);
    const Holdings target = visit(written_operand(expr));
    if (expr.parts.size() == 4) visit(expr.parts[2]);
    const Holdings stored = visit(expr.parts.back());
    const bool is_list = expr.is(Kind::Call);
    const Path::Step place_of_value = is_list ? Path::kElement : Path::member(0, expr.number);

    Holdings value;
    for (Holding holding : target) {
      if (holding.at.size > 0 || holding.extent == Extent::Inside) continue;
      if (holding.is_exact()) holding.extent = Extent::Object;
      value.push_back(holding);
    }
    const std::vector<Type> members = is_list ? type->arguments : program_.field_types(type);
    for (size_t at = 0; at < members.size(); ++at) {
      const Path::Step step = is_list ? Path::kElement : Path::member(0, static_cast<int64_t>(at));
      if (!is_list && step == place_of_value) continue;
      log_.read(value, type, is_list ? WriteLog::kWhole : step);
      const Holdings member = kept(part_of(target, step), members[at]);
      log_.read_all(member, members[at]);
      place(value, step, member);
    }
    const bool keeps_length = is_list && expr.parts[0].name.is("list-set-at");
    log_write(target,
              !is_list       ? place_of_value
              : keeps_length ? WriteLog::kElements
                             : WriteLog::kWhole,
              type, expr.span);
    log_.refresh(value);
    place(value, place_of_value, stored);
    return value;
  }

  check::Substitution instance_of(const Expr& global) const {
    const core::Definition* callee = program_.find(global.definition);
    return callee != nullptr ? check::match(callee->type, global.type) : check::Substitution{};
  }

  void share_writes_of(const Expr& global, Reason reason) {
    for (const WriteSummary::Write& each : summary_of_(global.definition).writes) {
      log_.share(erased(check::substitute(each.type, instance_of(global))), global.span, reason);
    }
  }

  /// Whether the callee gets the object that it writes by some other way too.
  bool is_passed_twice(const WriteSummary::Write& write, Type type, const Holding& object,
                       std::span<const Expr> operands, std::span<const Holdings> arguments) {
    for (size_t at = 0; at < arguments.size(); ++at) {
      for (const Holding& holding : arguments[at]) {
        if (!may_include(holding, object)) continue;
        Path position = holding.at;
        const bool is_sure =
            holding.is_exact() && object.is_exact() && position.append(object.from.after(holding.from.size));
        const bool is_the_way =
            at == write.parameter && position == write.path && (is_sure || holding.extent != Extent::Inside);
        if (!is_the_way && types_.can_hold(operands[at].type, type)) return true;
      }
    }
    return false;
  }

  Holdings call(const Expr& global, std::span<const Expr> operands, std::span<const Holdings> arguments,
                Span span = {}) {
    const WriteSummary& summary = summary_of_(global.definition);
    for (size_t at = 0; at < arguments.size(); ++at) log_.read_all(arguments[at], operands[at].type);
    for (const WriteSummary::Write& each : summary.writes) {
      if (each.parameter >= arguments.size()) continue;
      const Type type = erased(check::substitute(each.type, instance_of(global)));
      const Holdings target = part_of(arguments[each.parameter], each.path);
      for (const Holding& object : target) {
        if (is_object_itself(object) && is_passed_twice(each, type, object, operands, arguments))
          log_.share(type, span, Reason::PassedTwice);
      }
      log_write(target, each.member, type, span);
    }
    Holdings value;
    std::map<uint64_t, uint64_t> roots;
    for (Holding holding : summary.result) {
      if (holding.root >= kFirstMade) {
        holding.root = roots.try_emplace(holding.root, next_root_++).first->second;
        value.push_back(holding);
      } else if (holding.root < arguments.size()) {
        place(value, holding.at, passed_on(part_of(arguments[holding.root], holding.from), holding.extent));
      }
    }
    log_.refresh(value);
    return value;
  }

  static Holdings passed_on(Holdings part, Extent extent) {
    if (extent == Extent::Tree) return part;
    if (extent == Extent::Object)
      std::erase_if(part, [](const Holding& each) { return !is_object_itself(each); });
    for (Holding& holding : part) {
      holding.at = {};
      if (extent != Extent::Object || holding.is_exact()) holding.extent = extent;
    }
    return part;
  }

  const core::Definition& definition_;
  const core::Program& program_;
  ObjectTypes& types_;
  const SummaryOf& summary_of_;
  std::vector<Holdings> locals_;
  BodySharing found_;
  WriteLog log_{types_, found_.shared};
  uint64_t next_root_ = kFirstMade;
  /// Roots below it are from outside the lambda being read.
  uint64_t first_own_root_ = 0;
};

}  // namespace

BodySharing analyse_body(const core::Definition& definition, const core::Program& program, ObjectTypes& types,
                         const SummaryOf& summary_of, bool gives_up) {
  try {
    if (!gives_up) return Analysis(definition, program, types, summary_of).run();
  } catch (const OutOfFuel&) {
    // The answer below is always safe.
  }
  return Analysis(definition, program, types, summary_of).give_up();
}

}  // namespace codex::roc
