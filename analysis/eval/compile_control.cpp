#include <algorithm>
#include <utility>

#include "eval/compiler.h"
#include "eval/operators.h"

namespace codex::eval {

using core::Kind;
using core::Op;

namespace {

struct Test {
  Opcode opcode;
  bool swapped = false;
};

/// The jump that is taken when a comparison of Integers gives `wanted`.
std::optional<Test> test_for(Op op, bool wanted) {
  switch (op) {
    case Op::Equal: return Test{wanted ? Opcode::JumpIfEqual : Opcode::JumpIfNotEqual};
    case Op::NotEqual: return test_for(Op::Equal, !wanted);
    case Op::Less: return Test{wanted ? Opcode::JumpIfLess : Opcode::JumpIfLessEqual, !wanted};
    case Op::LessEqual: return Test{wanted ? Opcode::JumpIfLessEqual : Opcode::JumpIfLess, !wanted};
    case Op::Greater: return test_for(Op::LessEqual, !wanted);
    case Op::GreaterEqual: return test_for(Op::Less, !wanted);
    default: return std::nullopt;
  }
}

bool is_written(const core::Expr& section) { return !section.is(Kind::Block) || !section.parts.empty(); }

}  // namespace

void Compiler::branch(const Expr& condition, bool wanted, Jumps& taken) {
  if (condition.is(Kind::Not)) return branch(condition.parts[0], !wanted, taken);
  if (condition.op == Op::And || condition.op == Op::Or) {
    const bool decides = condition.op == Op::Or;
    Jumps passed;
    branch(condition.parts[0], decides, decides == wanted ? taken : passed);
    branch(condition.parts[1], wanted, taken);
    return land(passed);
  }
  const Register first_free = next_;
  if (const auto test = test_for(condition.op, wanted);
      test && are_integers(condition) && !may_measure_heap(condition)) {
    Register left = operand(condition.parts[0]);
    Register right = operand(condition.parts[1]);
    if (test->swapped) std::swap(left, right);
    taken.push_back(emit(test->opcode, left, right));
  } else {
    taken.push_back(emit(wanted ? Opcode::JumpIf : Opcode::JumpUnless, operand(condition)));
  }
  next_ = first_free;
}

void Compiler::conditional(const Expr& expr, Place place) {
  Jumps otherwise;
  Jumps done;
  branch(expr.parts[0], false, otherwise);
  expression(expr.parts[1], place);
  if (!place.tail) done.push_back(emit(Opcode::Jump));
  land(otherwise);
  expression(expr.parts[2], place);
  land(done);
}

void Compiler::block(const Expr& expr, Place place) {
  for (const Expr& statement : expr.parts) {
    if (statement.is(Kind::Let)) {
      Jumps mismatches;
      pattern(statement.parts[0], operand(statement.parts[1]), mismatches);
      land(mismatches);
    } else if (&statement == &expr.parts.back()) {
      return expression(statement, place);
    } else {
      expression(statement, {place.to});
    }
  }
  load(place.to, Value::nothing());
  deliver(place.to, place);
}

void Compiler::match(const Expr& expr, Place place) {
  const Register subject = operand(expr.parts[0]);
  const Register first_free = next_;
  Jumps done;
  for (const Expr& arm : std::span(expr.parts).subspan(1)) {
    Jumps mismatches;
    pattern(arm.parts[0], subject, mismatches);
    if (arm.parts.size() > 2) branch(arm.parts[2], false, mismatches);
    expression(arm.parts[1], place);
    if (!place.tail) done.push_back(emit(Opcode::Jump));
    land(mismatches);
    next_ = first_free;
  }
  stop(Ending::Trapped, "no arm of this `when` matches");
  land(done);
}

void Compiler::pattern(const Expr& pattern, Register subject, Jumps& mismatches) {
  const auto descend = [&](const Expr& inner, Opcode take, uint32_t which) {
    if (inner.is(Kind::Wildcard)) return;
    const Register part = reserve();
    emit(take, part, subject, which);
    this->pattern(inner, part, mismatches);
  };
  switch (pattern.kind) {
    case Kind::Bind: locals_[pattern.local()] = subject; break;
    case Kind::Wildcard:
    case Kind::Nothing: break;
    case Kind::ConstructorPattern:
      mismatches.push_back(
          emit(Opcode::JumpUnlessConstructor, subject, static_cast<uint32_t>(pattern.number)));
      [[fallthrough]];
    case Kind::VectorPattern:
      for (uint32_t i = 0; i < pattern.parts.size(); ++i) descend(pattern.parts[i], Opcode::Field, i);
      break;
    case Kind::EmptyListPattern: {
      const size_t empty = emit(Opcode::JumpIfEmpty, subject);
      mismatches.push_back(emit(Opcode::Jump));
      land({empty});
      break;
    }
    case Kind::ConsPattern: {
      mismatches.push_back(emit(Opcode::JumpIfEmpty, subject));
      const Register zero = reserve();
      load(zero, Value::integer(0));
      descend(pattern.parts[0], Opcode::Element, zero);
      descend(pattern.parts[1], Opcode::Rest, 0);
      break;
    }
    case Kind::Text:
    case Kind::Real: {
      const Register same = operand(pattern);
      function_.code[emit(Opcode::Binary, same, subject, same)].op = static_cast<uint8_t>(Op::Equal);
      mismatches.push_back(emit(Opcode::JumpUnless, same));
      break;
    }
    default: mismatches.push_back(emit(Opcode::JumpIfNotEqual, subject, operand(pattern)));
  }
}

void Compiler::handle(const Expr& expr, Register to) {
  const auto clauses = std::span(expr.parts).subspan(1);
  for (const Expr& clause : clauses) {
    closure(clause, to);
    emit(Opcode::Bind, to, linker_.slot_of(clause.name));
  }
  expression(expr.parts[0], {to});
  emit(Opcode::Unbind, 0, static_cast<uint32_t>(clauses.size()));
}

void Compiler::attempt(const Expr& expr, Register to) {
  const Expr& fallback = expr.parts[2];
  const Expr& failure = expr.parts[3];
  const Register tries_left = operands({expr.parts.data(), 1});
  const Register one = reserve();
  const Register message = reserve();
  Jumps done;
  const auto guarded = [&](const Expr& section) {
    const size_t guard = emit(Opcode::Guard, message);
    expression(section, {to});
    emit(Opcode::Unguard);
    done.push_back(emit(Opcode::Jump));
    land({guard});
  };

  load(one, Value::integer(1));
  const auto again = static_cast<uint32_t>(function_.code.size());
  guarded(expr.parts[1]);
  const size_t exhausted = emit(Opcode::JumpIfLessEqual, tries_left, one);
  emit(Opcode::Subtract, tries_left, tries_left, one);
  emit(Opcode::Jump, 0, 0, again);
  land({exhausted});

  if (!is_written(fallback)) {
    emit(Opcode::Fail, message);
  } else if (!is_written(failure)) {
    expression(fallback, {to});
  } else {
    guarded(fallback);
    expression(failure, {to});
  }
  land(done);
}

}  // namespace codex::eval
