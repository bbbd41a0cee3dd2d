// Every value that goes to a bounded parameter, field or result must be shown to fit.
#include "check/rules/ranges.h"

namespace codex::check::rules {
namespace {

bool is_bounded(Type type) {
  return type.is(TypeKind::Integer) && type->mode == Mode::Plain && !Range::of(type).is_everything();
}

class BoundsCheck {
 public:
  explicit BoundsCheck(Inspection& inspection) : inspection_(inspection), prover_(inspection) {}

  void arguments(const Call& call) {
    Type at_use = inspection_.type_of(call.head);
    for (size_t index = 0; index < call.arguments.size() && at_use.is(TypeKind::Function); ++index) {
      const Type parameter = at_use->arguments[0];
      if (is_bounded(parameter) && is_demanded(call, index)) {
        fit(call.arguments[index], parameter,
            fmt::format("Argument {} of `{}`", index + 1, call.head.source()));
      }
      at_use = at_use->arguments[1];
    }
    if (const std::optional<Update> update = update_by(call)) {
      field(inspection_.type_of(update->record), update->field, call.arguments[2]);
    }
  }

  void field(Type record, Name name, Node value) {
    const TypeDeclaration* declared = inspection_.declaration_of(representation(record));
    if (declared == nullptr) return;
    for (const Member& member : declared->fields) {
      if (member.name == name && is_bounded(representation(member.type))) {
        fit(value, member.type, fmt::format("The field `{}`", name));
      }
    }
  }

  void result() {
    if (!inspection_.parts.signature) return;
    const Type type = signature_of(inspection_.type(), inspection_.parts.parameters.size()).result;
    if (is_bounded(representation(type))) {
      fit(inspection_.parts.body, type, fmt::format("The result of `{}`", inspection_.definition.name()));
    }
  }

 private:
  /// The callee declares the bounds, or an earlier container fixes them, as in `list-push bytes x`.
  bool is_demanded(const Call& call, size_t index) const {
    if (!call.name()) return true;
    if (inspection_.is_untyped(call.head)) return false;
    const std::vector<Type> declared =
        signature_of(inspection_.declared_type(call.head), index + 1).parameters;
    if (declared.size() <= index) return false;
    if (!declared[index].is(TypeKind::Variable)) return true;
    for (size_t earlier = 0; earlier < index; ++earlier) {
      const bool holds_it = declared[earlier] == Type::list(declared[index]);
      if (holds_it && !call.arguments[earlier].is(Kind::List)) return true;
    }
    return false;
  }

  void fit(Node written, Type target, const std::string& place) {
    Call value(written);
    if (target.is(TypeKind::Unit) && value.name() == target->name && value.arguments.size() == 1) {
      value = Call(value.arguments[0]);
    }
    if (value.name().is("__narrow")) return;
    const Range allowed = Range::of(representation(target));
    const std::string demand = fmt::format("{} must be between {} and {}", place, allowed.low, allowed.high);
    const Node node = value.node;
    if (node.is(Kind::Integer) && !node.source().starts_with('-')) {
      if (allowed.contains(prover_.range_of(node))) return;
      inspection_.report(Code::NarrowingRecordSetLiteral, node,
                         fmt::format("{}, and is {}", demand, node.source()));
      return;
    }
    // Cobblestone asks for no proof of a value that has a unit, unless the place has one too.
    if (inspection_.type_of(node).is(TypeKind::Unit) && !target.is(TypeKind::Unit)) return;
    const std::optional<Range> nominal = nominal_range(inspection_, node);
    if (!nominal || allowed.contains(*nominal)) return;
    const Range proven = prover_.range_of(node);
    if (allowed.contains(proven)) return;
    Diagnostic& found =
        inspection_.report(Code::NarrowingRecordSet, node,
                           fmt::format("{}, and this {}", demand, describe(proven.meet(*nominal))));
    const bool is_atom = node.is(Kind::Variable) || node.is(Kind::Field);
    const Kind outer = inspection_.parent(node).kind();
    const std::string narrowed =
        fmt::format(fmt::runtime(is_atom ? "__narrow {}" : "__narrow ({})"), node.source());
    if (narrowed.find('\n') != std::string::npos) return;
    found.fixes.push_back(
        {"Assert the range with `__narrow`",
         {{inspection_.site(node), outer == Kind::Apply ? "(" + narrowed + ")" : narrowed}}});
  }

  static std::string describe(Range range) {
    if (range.is_everything() || range.empty()) return "may be any Integer";
    if (range.low == range.high) return fmt::format("is {}", range.low);
    if (range.low == Range{}.low) return fmt::format("may be anything up to {}", range.high);
    if (range.high == Range{}.high) return fmt::format("may be anything from {} up", range.low);
    return fmt::format("may be anything from {} to {}", range.low, range.high);
  }

  Inspection& inspection_;
  RangeProver prover_;
};

}  // namespace

void check_bounds(Inspection& inspection) {
  BoundsCheck check(inspection);
  for (const Call& call : inspection.calls()) check.arguments(call);
  for (const Node node : inspection.nodes()) {
    if (node.is(Kind::FieldInit))
      check.field(inspection.type_of(inspection.parent(node)), node.name(), node[0]);
  }
  check.result();
}

}  // namespace codex::check::rules
