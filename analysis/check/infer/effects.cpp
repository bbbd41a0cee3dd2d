#include <algorithm>
#include <optional>

#include "base/format.h"
#include "builtins/builtins.h"
#include "check/infer/checker.h"
#include "check/labels.h"

namespace codex::check {
namespace {

using syntax::Kind;
using syntax::Node;

bool allows(const Row& row, Name effect) {
  return std::any_of(row.labels.begin(), row.labels.end(),
                     [&](const Label& label) { return covers(label.name, effect); });
}

/// Where the effect goes in the definition's signature, and the text to put there.
std::optional<std::pair<uint32_t, std::string>> insertion(Node definition, std::string_view effect) {
  const syntax::DefinitionParts parts(definition);
  Node type = parts.signature;
  while (type.is(Kind::Constrained)) type = type[1];
  const uint32_t arity = type.is(Kind::Function) ? type.size() - 1 : 0;
  if (!type || arity != parts.parameters.size()) return std::nullopt;
  const Node result = arity == 0 ? type : type.last();
  const std::string& text = definition.item().text;
  if (result.is(Kind::Effectful)) {
    if (result[0].size() != 0) return std::pair(result[0].last().span().end, fmt::format(", {}", effect));
    const auto inside = static_cast<uint32_t>(text.find('[', result.span().begin) + 1);
    return std::pair(inside, fmt::format("{}{}", effect, result.name() ? ", " : ""));
  }
  // A type keeps no node for its parentheses.
  uint32_t start = result.span().begin;
  while (start > 0 && text[start - 1] == '(') --start;
  return std::pair(start, fmt::format("[{}] ", effect));
}

/// A label of the type that is no capability, and is nearly `effect`.
Node label_near(Node type, Name effect) {
  if (type.is(Kind::Label) && !is_capability(type.name())) {
    NearName near(type.name().text());
    near.consider(effect.text());
    if (!near.best().empty()) return type;
  }
  for (const Node child : type.children()) {
    if (const Node found = label_near(child, effect)) return found;
  }
  return {};
}

/// Whether nothing but its calls and names could perform an effect.
bool is_plain(Node node) {
  switch (node.kind()) {
    case Kind::Apply:
    case Kind::Binary:
    case Kind::If:
    case Kind::Paren:
      for (const Node child : node.children()) {
        if (!is_plain(child)) return false;
      }
      return true;
    default: return node.size() == 0 && !node.is(Kind::Error);
  }
}

}  // namespace

void Checker::perform(Node node, Name callee, RowId row) {
  if (row == 0) return;
  pending_.push_back({node, callee, row});
  performed_.push_back(pending_.back());
}

RowId Checker::capture_effects(size_t mark) {
  const RowId tail = terms_.open_row();
  Row row;
  for (; pending_.size() > mark; pending_.pop_back()) {
    const FlatRow flat = terms_.flatten(pending_.back().row);
    for (const Label& label : flat.labels) row.add(label);
    if (flat.tail != 0) terms_.unify_rows(tail, flat.tail);
  }
  return terms_.make_row(row.labels, tail);
}

Term Checker::infer_pure(Node value, Node binder, Term hint) {
  const size_t mark = pending_.size();
  const Term type = infer(value, hint);
  for (size_t i = mark; i < pending_.size(); ++i) {
    Performance& performance = pending_[i];
    const Row row{terms_.flatten(performance.row).labels};
    if (row.empty() || performance.is_reported) continue;
    if (!environment_.grounds().empty()) break;
    const std::string name = binder.name() ? binder.name().text() : "value";
    report(Code::LetBindsEffectfulValue, performance.node.span(),
           fmt::format("{} performs `{}`, but {} takes only pure values. Write `{} <- ...` in an `act`",
                       quoted(performance.node), to_text(row),
                       binder.is(Kind::Binder) ? "`let`" : "this place", name));
    for (; i < pending_.size(); ++i) pending_[i].is_reported = true;
  }
  return type;
}

Term Checker::infer_handler(Node node, Term hint) {
  audit_label(node);
  const Name effect = node.name();
  const size_t mark = pending_.size();
  const Term result = infer(node[0], hint);
  bool handles = false;
  bool may_handle = !is_plain(node[0]);
  for (size_t i = mark; i < pending_.size(); ++i) {
    FlatRow row = terms_.flatten(pending_[i].row);
    handles =
        std::erase_if(row.labels, [&](const Label& label) { return covers(effect, label.name); }) != 0 ||
        handles;
    may_handle = may_handle || row.tail != 0 || allows({row.labels}, effect);
    pending_[i].row = terms_.make_row(row.labels, row.tail);
  }
  for (size_t i = mark; !handles && i < pending_.size(); ++i) {
    // The effect must then come from a function whose row is still open.
    const FlatRow row = terms_.flatten(pending_[i].row);
    if (row.tail == 0 || allows({row.labels}, effect)) continue;
    const RowId rest = terms_.open_row();
    terms_.unify_rows(row.tail, terms_.make_row({{effect}}, rest));
    for (size_t later = i; later < pending_.size(); ++later) {
      FlatRow widened = terms_.flatten(pending_[later].row);
      std::erase(widened.labels, Label{effect});
      pending_[later].row = terms_.make_row(widened.labels, widened.tail);
    }
  }
  if (!handles && !may_handle && terms_.resolve(result)) {
    report(Code::HandlerUnused, node.name_span(),
           fmt::format("{} never performs `{}`, so this handler does nothing", quoted(node[0]), effect));
  }
  for (const Node clause : node.children(1)) {
    if (clause.is(Kind::Clause)) {
      infer_clause(clause);
    } else {
      infer(clause);
    }
  }
  return result;
}

/// A clause stands in for its operation: `resume` gives back the value that it is given.
void Checker::infer_clause(Node clause) {
  const Environment::Value operation = locals_.global(clause.name(), environment_);
  if (operation.symbol) refer(clause, operation.symbol);
  if (builtins::is_inline(clause.name())) {
    report(Code::HandlerShadowsBuiltin, clause.name_span(),
           fmt::format("`{}` is a builtin, so its calls never reach this clause", clause.name()));
  }
  Term rest = fresh_instance(operation.scheme->type);
  if (terms_.kind(rest) == TypeKind::Effectful) rest = terms_.argument(rest, 0);
  const size_t depth = locals_.depth();
  const Term answer = terms_.unknown();
  for (const Node binder : clause[0].children()) {
    const Term type = terms_.unknown();
    bind(binder, type, depth);
    if (terms_.kind(rest) == TypeKind::Function) {
      late_agreements_.push_back({terms_.argument(rest, 0), binder, type});
      rest = terms_.argument(rest, 1);
    } else {
      late_agreements_.push_back({terms_.function(answer, terms_.open_row(), answer), binder, type});
    }
  }
  const Term value = infer(clause[1]);
  // Where the operation gives Nothing, any value will do.
  for (const Term given : {answer, value}) {
    if (rest == Type::nothing()) {
      late_hints_.emplace_back(given, rest);
    } else {
      late_agreements_.push_back({rest, clause[1], given});
    }
  }
  locals_.unbind_to(depth);
}

Term Checker::infer_try(Node node, Term hint) {
  infer(node[0]);
  const Term result = infer(node[1], hint);
  for (const Node block : node.children(2)) {
    if (block) late_hints_.emplace_back(result, infer(block));
  }
  return result;
}

void Checker::check_effects(Node definition, const Row& declared) {
  Row reported;
  for (const Performance& performance : pending_) {
    for (const Label& label : terms_.flatten(performance.row).labels) {
      if (allows(declared, label.name) || allows(reported, label.name)) continue;
      if (allows(environment_.grounds(), label.name)) continue;
      // Signatures say `Console`, and name the part of any other effect.
      const Name effect = root_of(label.name) == "Console" ? Name::of("Console") : label.name;
      reported.add({effect});
      const Node signature = syntax::DefinitionParts(definition).signature;
      const Name name = definition.name();
      const std::string owner = signature ? fmt::format("the signature of `{}`", name)
                                : definition != body_.item->root()
                                    ? fmt::format("the class's type for `{}`", name)
                                    : fmt::format("`{}`, without a signature,", name);
      const Node call = performance.node;
      const Node callee = call.is(Kind::Apply) ? call[0] : call.is(Kind::Binary) ? call[1] : call;
      Diagnostic& diagnostic =
          report(Code::EffectUndeclared, callee.span(),
                 fmt::format("{} performs `{}`{}, which {} does not declare", quoted(callee), label.name,
                             callee == call ? "" : " here", owner));
      if (signature) {
        relate(diagnostic, here(signature.span()),
               declared.labels.empty() ? fmt::format("`{}` is declared pure here", name)
                                       : fmt::format("`{}` declares only `{}`", name, to_text(declared)));
      }
      if (const Node misspelled = label_near(signature, effect);
          misspelled && !environment_.effect(misspelled.name())) {
        NearName near(misspelled.name().text());
        near.consider(effect.text());
        suggest(diagnostic, misspelled, near);
      } else if (const auto edit = insertion(definition, effect.text())) {
        diagnostic.fixes.push_back({fmt::format("Declare `{}` on `{}`", effect, name),
                                    {{here({edit->first, edit->first}), edit->second}}});
      }
    }
  }
}

}  // namespace codex::check
