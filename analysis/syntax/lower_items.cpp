#include "base/format.h"
#include "base/size_limits.h"
#include "syntax/lowering.h"

namespace codex::syntax {

void Lowering::lower(const ConcreteTree& tree, std::optional<Span> unparsed) {
  if (tree.too_deep) {
    fail(Code::LimitPassed, token_at(text_, tree.too_deep->begin),
         fmt::format("This nests more than {} levels deep; give its parts definitions of their own",
                     kMaxNesting));
  }
  Concrete file(tree);
  item_.root_id = root(file);
  while (!file.done()) {
    const Concrete leftover = file.take();
    reject_leftover(token_at(text_, leftover.span().begin));
  }
  if (unparsed) reject_leftover(*unparsed);

  // What is left of a broken body says nothing about its type.
  const Node body = DefinitionParts(item_.root()).body;
  if (failed_ && item_.root().is(Kind::Definition) && body && !body.is(Kind::Error)) {
    const NodeId error =
        tree.too_deep ? make(Kind::Error, body.span()) : make(Kind::Error, body.span(), {body.id()});
    item_.children[item_.nodes[item_.root_id].first_child + 3] = error;
  }
}

NodeId Lowering::root(Concrete& file) {
  if (file.done() || file.next_rule() == Rule::StrayLine) {
    return make(Kind::Error, {line_from(text_, 0).content.begin, static_cast<uint32_t>(text_.size())});
  }
  const Concrete node = file.take();
  switch (node.rule()) {
    case Rule::Chapter: return header(Kind::Chapter, node);
    case Rule::Section: return header(Kind::Section, node);
    case Rule::Page: return page(node);
    case Rule::Cites: return cites(node);
    case Rule::Quotes: return quotes(node);
    case Rule::Trusting: return trusting(node);
    case Rule::Conversion: return conversion(node);
    case Rule::TypeDeclaration: return type_declaration(node);
    case Rule::Effect: return effect(node);
    case Rule::Class: return class_declaration(node);
    case Rule::Instance: return instance(node);
    case Rule::Signature:
    case Rule::Definition: return definition(node, &file);
    case Rule::Grounds: {
      const size_t start = mark();
      const Spelled lower_case = push_labels(node);
      if (lower_case.name) push(leaf(Kind::Label, lower_case));
      return finish(start, Kind::Grounds, node.span());
    }
    default: reject_leftover(token_at(text_, node.span().begin)); return make(Kind::Error, node.span());
  }
}

// Prose whose later lines are indented compiled for most of the language's life, so it only gets a warning.
bool Lowering::passes_as_prose(Span leftover) {
  const Line line = line_around(text_, leftover.begin);
  if (line.content.begin != leftover.begin || line.indent <= kItemIndent) return false;
  if (in_indented_prose_) return true;
  if (!item_.root().is(Kind::Definition) || source(leftover) == "is" ||
      !holds_prose(text_, {item_.root().span().end, leftover.begin})) {
    return false;
  }
  report(Code::IndentedProse, line.content,
         fmt::format("Only column 2 is prose, so Cobblestone takes this line for code left over in `{}` ({})",
                     item_.root().name(), id_of(Code::BodyTokensLeft)),
         {replace("Start it at column 2", {line.begin, leftover.begin}, " ")});
  return in_indented_prose_ = true;
}

void Lowering::reject_leftover(Span leftover) {
  if (passes_as_prose(leftover)) return;
  const Node root = item_.root();
  const Line line = line_around(text_, leftover.begin);
  const bool is_first = line.content.begin == leftover.begin;
  const std::string_view token = source(leftover);
  const bool is_outdented = is_first && line.indent <= kItemIndent;
  if (token == "qed" || (token == "end" && is_outdented)) return;
  if (is_outdented) {
    fail(
        Code::TopLevelTokenDropped, leftover,
        fmt::format("`{}` starts no definition; indent it further to continue the line above, or start prose "
                    "at column 2",
                    token));
  } else if (root.is(Kind::Definition) && DefinitionParts(root).body.id() != 0) {
    const Node body = DefinitionParts(root).body;
    if (body.source() == "do") {
      fail(Code::NotCodexOperator, body.span(), "Codex has no `do`; write `act` and `end`",
           {replace("Write `act`", body.span(), "act")});
    }
    const std::string_view why = token == "is" ? "; the arms of a `when` start in one column"
                                 : is_first    ? "; a newline ends a call, unless it is inside parentheses"
                                               : "";
    fail(Code::BodyTokensLeft, leftover,
         fmt::format("The body of `{}` ends before `{}`{}", root.name(), token, why));
  } else if (!is_first || root.is(Kind::Definition) || root.is(Kind::Instance)) {
    fail(Code::ExpectedTokenKind, leftover, fmt::format("`{}` cannot stand here", token));
  }
}

Spelled Lowering::title(const Concrete& node) {
  Span span = node.span();
  while (span.size() > 0 && is_blank(text_[span.end - 1])) --span.end;
  return spelled(span);
}

NodeId Lowering::header(Kind kind, Concrete node) {
  node.take();
  return make(kind, node.span(), {}, title(node.take()));
}

NodeId Lowering::page(const Concrete& node) {
  const Span number_span = token_after(text_, token_at(text_, node.span().begin).end);
  const Span of = token_after(text_, number_span.end);
  const Span count = token_after(text_, of.end);
  const bool has_count = source(of) == "of" && count.size() > 0 && is_digit(text_[count.begin]);
  return make(
      Kind::Page, node.span(),
      {number(Rule::Integer, number_span, number_span), has_count ? number(Rule::Integer, count, count) : 0});
}

NodeId Lowering::cites(Concrete node) {
  const size_t start = mark();
  node.take();
  push(leaf(Kind::Word, name(node.take(), "the name of a quire")));
  expect(node, "`chapter`");
  const Concrete chapter = node.take();
  if (chapter.is_absent()) expected(chapter, "the name of a chapter");
  Concrete selection = node.take();
  while (selection.more_written()) push(leaf(Kind::Word, spelled(selection.take().span())));
  expect_closer(selection, "`)`");
  return finish(start, chapter.is_absent() ? Kind::Error : Kind::Cites, node.span(), title(chapter));
}

NodeId Lowering::quotes(Concrete node) {
  node.take();
  const NodeId digest = literal(node.take());
  node.more();
  const Spelled alias = name(node.take(), "`as` and a name for the work");
  return make(failed_ ? Kind::Error : Kind::Quotes, node.span(), {digest}, alias);
}

NodeId Lowering::trusting(Concrete node) {
  const size_t start = mark();
  while (node.more()) push(literal(node.take()));
  if (mark() == start) expected(node.take(), "a signer's key, or `above` and a score");
  return finish(start, Kind::Trusting, node.span());
}

NodeId Lowering::conversion(Concrete node) {
  const size_t start = mark();
  push(literal(node.take()));
  push(leaf(Kind::Word, name(node.take(), "a unit")));
  expect(node, "`=`");
  push(literal(node.take()));
  push(leaf(Kind::Word, name(node.take(), "a unit")));
  return finish(start, failed_ ? Kind::Error : Kind::Conversion, node.span());
}

void Lowering::push_annotations(Concrete& node) {
  for (;;) {
    Concrete part = node.peek();
    if (part.is(Rule::Punctual)) {
      push(make(Kind::Punctual, part.span(), {part.more() ? literal(part.take()) : 0}));
    } else if (part.is(Rule::CostBound)) {
      part.take();
      push(make(Kind::CostBound, part.span(), {}, name(part.take(), "a cost class")));
    } else if (!part.is(Rule::Token)) {
      return;
    } else if (source(part) == "claim") {
      push(make(Kind::Claim, part.span()));
    }
    node.take();
  }
}

NodeId Lowering::parameters(Concrete& node, bool takes_wildcard) {
  const size_t start = mark();
  while (node.next_rule() == Rule::Parameter || node.next_rule() == Rule::Identifier) {
    Concrete parameter = node.take();
    if (parameter.is(Rule::Identifier)) {
      push(leaf(Kind::Binder, spelled(parameter.span())));
      continue;
    }
    parameter.take();
    const Concrete named = parameter.take();
    const bool is_wildcard = takes_wildcard && source(named) == "_";
    push(is_wildcard ? leaf(Kind::Binder, spelled(named.span())) : binder(named, "a parameter's name"));
    expect(parameter, "`)` to close the parameter");
  }
  return group(start, node.peek().span());
}

// A signature gives its type to the equation after it, whatever that is named.
NodeId Lowering::definition(Concrete node, Concrete* siblings) {
  Span span = node.span();
  const size_t start = mark();
  push_annotations(node);
  Spelled defined = new_name(node.take(), "a definition's name");
  // A name alone defines nothing yet: it may become the signature of the definition below.
  const bool is_name_alone = node.next_rule() == Rule::Missing;
  const bool had_failed = failed_;
  NodeId signature = take_token(node, ":") ? type(node.take()) : 0;
  // Users are not held to what there is of a broken signature.
  if (failed_ && !had_failed) signature = make(Kind::Error, item_.node(signature).span(), {signature});
  if (node.is(Rule::Signature) && siblings != nullptr && siblings->next_rule() == Rule::Definition) {
    node = siblings->take();
    span.end = node.span().end;
    push_annotations(node);
    const Spelled again = new_name(node.take(), "a definition's name");
    if (again.name == defined.name) {
      item_.repeated_name.push_back(again.span);
    } else if (again.name && !failed_ && node.next_rule() != Rule::Missing) {
      defined = again;
    }
    if (take_token(node, ":")) node.take();
  }
  push(group(start, span));
  push(signature);
  push(parameters(node, siblings == nullptr));
  if (node.is(Rule::Signature)) {
    if (token_after(text_, span.end).size() == 0) {
      fail(Code::ExpectedTokenKind, defined.span,
           fmt::format("`{}` has a signature, but no body", defined.name));
    }
    push(0);
  } else {
    const Span found = token_after(text_, node.peek().span().begin);
    const bool lacks_parentheses = found.size() > 0 && is_letter(text_[found.begin]);
    expect(node, lacks_parentheses ? "`=`, or a parameter in parentheses" : "`=`");
    push(body(node.take(), span.begin));
  }
  if (is_name_alone && siblings != nullptr) defined.name = {};
  return finish(start, defined.name ? Kind::Definition : Kind::Error, span, defined);
}

NodeId Lowering::body(const Concrete& node, uint32_t name_offset) {
  if (node.is(Rule::Binary)) reject_outdented_operators(node, line_around(text_, name_offset).indent);
  return expression(node);
}

void Lowering::reject_outdented_operators(Concrete node, uint32_t indent) {
  if (!node.is(Rule::Binary)) return;
  const Concrete left = node.take();
  const Span token = node.take().span();
  reject_outdented_operators(left, indent);
  if (spans_lines(left.span().end, token.begin) && line_around(text_, token.begin).indent <= indent) {
    fail(Code::TopLevelTokenDropped, token,
         fmt::format("`{}` starts no definition; indent it further to continue the line above",
                     source(token)));
  }
  reject_outdented_operators(node.take(), indent);
}

}  // namespace codex::syntax
