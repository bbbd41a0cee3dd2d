#include "roc/emit/rocemit_hints.h"

#include <algorithm>

#include "base/format.h"
#include "roc/calling.h"
#include "roc/refusal_kinds.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::Type;
using check::TypeKind;
using core::Expr;
using core::Kind;
using core::Op;
using threading::State;

constexpr db::Query kHints{"rocemit-hints"};

/// How the names start of the builtins that we write and rocemit does not.
constexpr std::string_view kOursAlone[] = {"__deck-",
                                           "__hardware-random-word",
                                           "__linked-list-",
                                           "__list-head",
                                           "__list-tail",
                                           "__memset",
                                           "address-of",
                                           "atomic-add",
                                           "atomic-cas",
                                           "await",
                                           "chan-kern-",
                                           "compare",
                                           "fail",
                                           "force",
                                           "fork",
                                           "get-args",
                                           "get-ticks",
                                           "key-",
                                           "mask",
                                           "memory-fence",
                                           "print-error",
                                           "print-line-raw",
                                           "print-text",
                                           "print-uni",
                                           "process-count",
                                           "process-exit",
                                           "process-kill",
                                           "process-set-network-scope",
                                           "process-spawn",
                                           "process-status",
                                           "process-wait",
                                           "race",
                                           "read-file-uni",
                                           "read-line",
                                           "suggested-vector-width",
                                           "tag-equal",
                                           "text-to-double-bits",
                                           "variant-tag",
                                           "vec"};

bool is_ours_alone(std::string_view name) {
  return std::any_of(std::begin(kOursAlone), std::end(kOursAlone),
                     [&](std::string_view start) { return name.starts_with(start); });
}

bool is_ascii(Name name) {
  return std::all_of(name.text().begin(), name.text().end(), [](unsigned char unit) { return unit < 0x80; });
}

bool holds_vector(Type type) {
  return type.is(TypeKind::Vector) || type.is(TypeKind::Mask) || type.is(TypeKind::SizedVec) ||
         std::any_of(type->arguments.begin(), type->arguments.end(), holds_vector);
}

class Hinter {
 public:
  Hinter(const core::Definition& definition, const core::Program& program, const threading::Closure& closure)
      : definition_(definition), program_(program), closure_(closure), state_(closure.state()) {}

  std::vector<Refusal> run() {
    const Span name = definition_.name_span;
    if (!is_ascii(definition_.name())) hint(name, "a name outside ASCII");
    if (holds_vector(definition_.type)) hint(name, "a vector type");
    if (definition_.id == program_.opening) {
      opening();
    } else if (definition_.type.is(TypeKind::Effectful) && !absorbs_any(definition_.type->row)) {
      hint(name, "a constant with an effect; give it a parameter");
    }
    visit(definition_.body, 0);
    return std::move(hints_);
  }

 private:
  void hint(Span span, const std::string& what, std::vector<Fix> fixes = {}) {
    hints_.push_back({refusal::kRocemit.code, definition_.id, definition_.site(span),
                      "rocemit refuses " + what, false, std::move(fixes)});
  }
  Edit insertion(uint32_t at, std::string text) const {
    return {definition_.site({at, at}), std::move(text)};
  }

  bool absorbs_any(const check::Row& row) const {
    return std::any_of(row.labels.begin(), row.labels.end(),
                       [&](const check::Label& label) { return threading::absorbs(state_, label.name); });
  }

  void opening() {
    const check::Signature signature = check::signature_of(definition_.type, 0);
    const Type result = check::representation(signature.result);
    const bool is_printed = result.is(TypeKind::Integer) || result.is(TypeKind::Text);
    const bool is_ignored =
        !signature.row.empty() && !result.is(TypeKind::Boolean) && !result.is(TypeKind::Real);
    if (!is_printed && !is_ignored)
      hint(definition_.name_span, fmt::format("an `opening` that gives a `{}`", check::to_text(result)));
    const auto is_scoped = [](const check::Label& label) { return static_cast<bool>(label.scope); };
    if (state_ == State::Machine &&
        std::any_of(signature.row.labels.begin(), signature.row.labels.end(), is_scoped)) {
      hint(definition_.name_span, "an `opening` with a scoped effect under Machine");
    }
  }

  /// `outside` counts the locals that were bound before the innermost lambda.
  void visit(const Expr& expr, core::LocalId outside) {
    if (const char* form = refused_form(expr)) hint(expr.span, form);
    if (expr.op == Op::Cons) cons(expr);
    if (expr.is(Kind::Builtin) || expr.is(Kind::Global)) mention(expr, 0);
    if (expr.is(Kind::Let) || expr.is(Kind::Arm)) pattern(expr.parts[0], false);
    if (expr.is(Kind::Block)) dropped_writes(expr);
    if (expr.is(Kind::Call)) call(expr, outside);
    const bool calls_name =
        expr.is(Kind::Call) && (expr.parts[0].is(Kind::Builtin) || expr.parts[0].is(Kind::Global));
    if (expr.is(Kind::Lambda)) outside = expr.parts[0].local();
    for (size_t at = calls_name ? 1 : 0; at < expr.parts.size(); ++at) visit(expr.parts[at], outside);
  }

  const char* refused_form(const Expr& expr) const {
    switch (expr.kind) {
      case Kind::Handle: return "handlers";
      case Kind::Try: return "`trying`";
      case Kind::Timeout: return "`with-timeout`";
      case Kind::Lazy: return "`lazy`";
      case Kind::VectorPattern: return "vector patterns";
      case Kind::FieldStore:
        return expr.text == "=" ? "assignment to a field; use `revised`, and its result" : nullptr;
      case Kind::Lambda:
        return closure_.touches_state(expr, state_) ? "a lambda that touches the state" : nullptr;
      case Kind::Arm:
        return expr.parts.size() == 3 && closure_.touches_state(expr.parts[2], state_)
                   ? "a guard that touches the state"
                   : nullptr;
      case Kind::Binary:
        if (expr.op <= Op::Multiply && check::representation(expr.type)->mode == check::Mode::Clamping)
          return "clamping arithmetic";
        return expr.op == Op::ApproxEqual && state_ == State::Device ? "`~` in a kernel" : nullptr;
      default: return nullptr;
    }
  }

  void dropped_writes(const Expr& block) {
    for (size_t at = 0; at + 1 < block.parts.size(); ++at) {
      const Expr& step = block.parts[at];
      const Expr& value = step.is(Kind::Let) ? step.parts[1] : step;
      if (!calls_builtin(value, "list-set-at") || !value.parts[1].is(Kind::Field)) continue;
      bool is_read = false;
      core::walk(block, [&](const Expr& expr) {
        is_read |= step.is(Kind::Let) && expr.is(Kind::Local) && expr.number == step.parts[0].number;
      });
      if (!is_read) hint(value.span, "a write to a field's list whose result is dropped");
    }
  }

  void cons(const Expr& expr) {
    const Span head = expr.parts[0].span;
    const Span tail = expr.parts[1].span;
    std::vector<Fix> fixes;
    // Between two atoms there is nothing but the operator, and no parenthesis.
    if (is_atom(expr.parts[0]) && is_atom(expr.parts[1]) && expr.span == Span{head.begin, tail.end}) {
      fixes.push_back({"Write it with `&`",
                       {insertion(head.begin, "(["),
                        {definition_.site({head.end, tail.begin}), "] & "},
                        insertion(tail.end, ")")}});
    }
    hint(expr.span, "`::`; write `[x] & xs`", std::move(fixes));
  }

  void pattern(const Expr& expr, bool is_nested) {
    if (expr.is(Kind::Real)) hint(expr.span, "a Real in a pattern");
    if (expr.is(Kind::Char) && is_nested) hint(expr.span, "a Char inside another pattern");
    for (const Expr& part : expr.parts) pattern(part, true);
  }

  void mention(const Expr& name, size_t given) {
    if (name.is(Kind::Global)) {
      const core::Definition* callee = program_.find(name.definition);
      if (callee != nullptr && closure_.threaded(callee->id) && callee->arity != given) {
        hint(name.span, fmt::format("`{}` as a value, since it threads the state", name.name));
      }
    } else if (name.name.is("__list-len")) {
      hint(name.span, "`__list-len`",
           {{"Use `list-length`", {{definition_.site(name.span), "list-length"}}}});
    } else if (is_ours_alone(name.name.text())) {
      hint(name.span, fmt::format("`{}`", name.name));
    } else if (const size_t arity = check::signature_of(name.type).parameters.size();
               given == 0 && arity > 0) {
      std::string parameters;
      for (size_t at = 1; at <= arity; ++at) parameters += fmt::format("{}x{}", at == 1 ? "" : " ", at);
      hint(name.span, fmt::format("the builtin `{}` as a value", name.name),
           {{"Wrap it in a lambda",
             {{definition_.site(name.span), fmt::format("(\\{1} -> {0} {1})", name.name, parameters)}}}});
    }
  }

  void call(const Expr& expr, core::LocalId outside) {
    const Expr& callee = expr.parts[0];
    if (callee.is(Kind::Builtin) || callee.is(Kind::Global)) mention(callee, expr.parts.size() - 1);
    if (calls_builtin(expr, "list-set-at") && expr.parts[1].is(Kind::Local) &&
        expr.parts[1].local() < outside) {
      hint(expr.span, "a lambda that writes a list that it captures");
    }
    const core::Definition* named = callee.is(Kind::Global) ? program_.find(callee.definition) : nullptr;
    const std::vector<Type> parameters =
        named != nullptr ? check::signature_of(named->type).parameters : std::vector<Type>{};
    for (size_t at = 1; at < expr.parts.size(); ++at) {
      const Expr& argument = expr.parts[at];
      if (state_ == State::Device && closure_.touches_state(argument, state_))
        hint(argument.span, "a Device operation inside an argument; bind it first");
      const bool is_effectful = argument.is(Kind::Global) && is_function(argument.type) &&
                                !check::signature_of(argument.type).row.labels.empty();
      if (is_effectful && at <= parameters.size() &&
          check::signature_of(parameters[at - 1]).row.labels.empty()) {
        hint(argument.span,
             fmt::format("passing `{}`, which has an effect, to a parameter that names none", argument.name));
      }
    }
  }

  const core::Definition& definition_;
  const core::Program& program_;
  const threading::Closure& closure_;
  State state_;
  std::vector<Refusal> hints_;
};

}  // namespace

std::vector<Refusal> rocemit_refusals(const core::Program& program, FileId file) {
  const core::File* found = program.file(file);
  if (found == nullptr) return {};
  const auto closure = threading::closure(program);
  std::vector<Refusal> hints;
  for (const core::DefinitionPtr& definition : found->definitions) {
    if (definition->broken || definition->name_span.size() == 0 || !closure->reached(definition->id))
      continue;
    const auto own = program.memos->get<std::vector<Refusal>>(
        kHints, mix(program.key, definition->id.index), mix(definition->fingerprint, program.summary),
        [&] { return Hinter(*definition, program, *closure).run(); });
    hints.insert(hints.end(), own->begin(), own->end());
  }
  return hints;
}

}  // namespace codex::roc
