// A linear value is used exactly once, and a mutable record is handed on at most once. An owner is a
// parameter, a name bound to a call's linear or mutable result, or a linear field taken out by a pattern.
#include "check/rules/uses.h"

namespace codex::check::rules {
namespace {

class OwnershipCheck {
 public:
  explicit OwnershipCheck(Inspection& inspection) : inspection_(inspection) {}

  void parameters() {
    const Node written = inspection_.parts.parameters;
    Type type = inspection_.type();
    const Rest body{inspection_.definition, inspection_.definition.size() - 1, true};
    for (uint32_t index = 0; index < written.size() && type.is(TypeKind::Function); ++index) {
      const Type parameter = type->arguments[0];
      if (is_mutable(parameter.is(TypeKind::Linear) ? parameter->arguments[0] : parameter)) {
        mutable_owner(written[index], representation(parameter), body);
      } else if (parameter.is(TypeKind::Linear)) {
        linear_owner(written[index], body);
      }
      type = type->arguments[1];
    }
  }

  /// Of a Let or an Act.
  void bindings(Node block) {
    for (uint32_t index = 0; index < block.size(); ++index) {
      const Node step = block[index];
      if (!step.is(Kind::Binding) && !step.is(Kind::Bind)) continue;
      const Type made = type_made_by(step[1]);
      const bool linear = made.is(TypeKind::Linear) || has_linear_component(made);
      if (!linear && !is_mutable(made)) continue;
      const Rest rest{block, index + 1, block.is(Kind::Let) && is_result(block)};
      if (!step[0].is(Kind::Binder)) {
        if (has_linear_component(made)) components(step[0], made->arguments, rest);
      } else if (linear) {
        linear_owner(step[0], rest);
      } else {
        mutable_owner(step[0], made, rest);
      }
    }
  }

  void arms(Node match) {
    const Type subject = type_made_by(match[0]);
    for (const Node arm : match.children(1)) {
      const Node pattern = arm[0].is(Kind::Alternatives) ? arm[0][0] : arm[0];
      if (has_linear_component(subject)) {
        const Rest rest{arm, 2, is_result(match)};
        if (pattern.size() == subject->arguments.size()) {
          components(pattern, subject->arguments, rest);
        } else {
          linear_owner(pattern, rest);
        }
      } else if (pattern.is(Kind::ConstructorPattern) &&
                 takes_any_linear(inspection_.declared_type(pattern))) {
        components(pattern, signature_of(inspection_.declared_type(pattern)).parameters,
                   {arm, 2, is_result(match)});
      }
    }
  }

 private:
  bool is_mutable(Type type) const {
    const TypeDeclaration* declared = inspection_.declaration_of(type);
    return declared != nullptr && declared->is_mutable;
  }

  static bool takes_any_linear(Type function) {
    return function.is(TypeKind::Function) &&
           (function->arguments[0].is(TypeKind::Linear) || takes_any_linear(function->arguments[1]));
  }

  /// The declared result of a call or a name. Only a call makes a linear value, though a name passes on the
  /// tuple that holds one.
  Type type_made_by(Node expression) const {
    const Node node = without_parentheses(expression);
    if (node.is(Kind::Variable)) {
      const Node step = inspection_.parent(inspection_.binder(node));
      const Type passed = step.is(Kind::Binding) || step.is(Kind::Bind) ? type_made_by(step[1]) : Type{};
      if (has_linear_component(passed)) return passed;
      const Type type = inspection_.declared_type(node);
      return is_mutable(type) && !inspection_.binder(node) ? type : Type{};
    }
    if (!is_call(node)) return {};
    const Call call(node);
    const Type result = type_after(inspection_.declared_type(call.head), call.arguments.size());
    return inspection_.binder(call.head) && is_mutable(result) ? Type{} : result;
  }

  /// Whether the expression's value is the definition's.
  bool is_result(Node node) const {
    const Node outer = inspection_.parent(node);
    switch (outer.kind()) {
      case Kind::Absent: return true;
      case Kind::If:
      case Kind::When: return node != outer[0] && is_result(outer);
      case Kind::Paren:
      case Kind::Arm:
      case Kind::Let:
      case Kind::Sequence:
      case Kind::Timeout: return node == outer.last() && is_result(outer);
      default: return false;
    }
  }

  void components(Node pattern, const std::vector<Type>& types, const Rest& rest) {
    for (uint32_t index = 0; index < pattern.size() && index < types.size(); ++index) {
      if (types[index].is(TypeKind::Linear)) linear_owner(pattern[index], rest);
    }
  }

  void linear_owner(Node owner, const Rest& rest) {
    if (owner.is(Kind::Wildcard)) {
      inspection_.report(Code::LinearUnused, owner, "This drops a linear value; name it and use it once");
    }
    if (!owner.is(Kind::Binder)) return;
    const Uses uses = UseCounter(inspection_).in(owner, rest);
    const std::string value = fmt::format("The linear value `{}`", owner.name());
    if (uses.after_move) {
      after_move(Code::UseAfterConsume, uses);
    } else if (uses.captured) {
      report(Code::LinearCapture, uses.captured, owner,
             value + " is captured by code that may run never, or more than once");
    } else if (uses.escaped) {
      report(Code::LinearEscape, uses.escaped, owner,
             fmt::format("{} goes to {}, which is not declared `linear`", value, receiver_of(uses.escaped)));
    } else if (uses.returned && !may_return_linear(inspection_)) {
      report(Code::LinearReturn, uses.returned, owner,
             fmt::format("{} is returned, but the result of `{}` is not declared `linear`", value,
                         inspection_.definition.name()));
    } else if (uses.count > 1) {
      twice(Code::UseAfterConsume, uses, value + " is used again after it was consumed");
    } else if (uses.uneven) {
      inspection_
          .report(Code::UseAfterConsume, uses.uneven,
                  value + " is not used in this branch, but is in another")
          .related.push_back({inspection_.site(either_use(uses, owner)), "Used here"});
    } else if (uses.count == 0) {
      inspection_.report(Code::LinearUnused, owner, value + " is never used");
    }
  }

  void mutable_owner(Node owner, Type record, const Rest& rest) {
    const Uses uses = UseCounter(inspection_, record->name).in(owner, rest);
    if (uses.after_move) {
      after_move(Code::MutableAlias, uses);
    } else if (uses.count > 1) {
      twice(Code::MutableAlias, uses,
            fmt::format("The mutable record `{}` is handed to a second owner", owner.name()));
    }
  }

  static Node either_use(const Uses& uses, Node owner) { return uses.first ? uses.first : owner; }

  std::string receiver_of(Node argument) const {
    for (const Call& call : inspection_.calls()) {
      for (size_t index = 0; index < call.arguments.size(); ++index) {
        if (call.arguments[index] == argument)
          return fmt::format("parameter {} of `{}`", index + 1, call.head.source());
      }
    }
    return "a place";
  }

  void report(Code code, Node use, Node owner, std::string message) {
    inspection_.report(code, use, std::move(message))
        .related.push_back({inspection_.site(owner), "Bound here"});
  }

  void after_move(Code code, const Uses& uses) {
    inspection_
        .report(code, uses.after_move,
                fmt::format("`{}` is used after it moved to `{}`", uses.after_move.name(), uses.move.name()))
        .related.push_back({inspection_.site(uses.move), "Moved here"});
  }

  void twice(Code code, const Uses& uses, std::string message) {
    inspection_.report(code, uses.second ? uses.second : uses.first, std::move(message))
        .related.push_back({inspection_.site(uses.first), "First used here"});
  }

  Inspection& inspection_;
};

}  // namespace

void check_ownership(Inspection& inspection) {
  if (!inspection.parts.signature) return;
  OwnershipCheck check(inspection);
  check.parameters();
  for (const Node node : inspection.nodes()) {
    if (node.is(Kind::Let) || node.is(Kind::Act)) check.bindings(node);
    if (node.is(Kind::When)) check.arms(node);
  }
}

}  // namespace codex::check::rules
