#include "syntax/lowering.h"

#include <algorithm>
#include <array>

#include "base/format.h"

namespace codex::syntax {

bool Lowering::take_token(Concrete& node, std::string_view spelling) const {
  if (node.next_rule() != Rule::Token || source(node.peek()) != spelling) return false;
  node.take();
  return true;
}

bool Lowering::spans_lines(uint32_t from, uint32_t to) const {
  return from < to && source(Span{from, to}).find('\n') != std::string_view::npos;
}

NodeId Lowering::finish(size_t mark, Kind kind, Span span, Spelled name) {
  item_.nodes.push_back({.kind = kind,
                         .name = name.name,
                         .span = span,
                         .detail = name.name ? name.span.begin : span.begin,
                         .first_child = static_cast<uint32_t>(item_.children.size()),
                         .child_count = static_cast<uint32_t>(pending_.size() - mark)});
  item_.children.insert(item_.children.end(), pending_.begin() + static_cast<ptrdiff_t>(mark),
                        pending_.end());
  pending_.resize(mark);
  return static_cast<NodeId>(item_.nodes.size() - 1);
}

NodeId Lowering::make(Kind kind, Span span, std::initializer_list<NodeId> children, Spelled name) {
  const size_t start = mark();
  pending_.insert(pending_.end(), children);
  return finish(start, kind, span, name);
}

NodeId Lowering::group(size_t mark, Span fallback) {
  if (pending_.size() == mark) return finish(mark, Kind::Group, {fallback.begin, fallback.begin});
  return finish(mark, Kind::Group,
                {item_.nodes[pending_[mark]].span.begin, item_.nodes[pending_.back()].span.end});
}

Spelled Lowering::name(const Concrete& node, std::string_view what) {
  if (!node.is_absent()) return spelled(node.span());
  expected(node, what);
  return {{}, node.span()};
}

Spelled Lowering::new_name(const Concrete& node, std::string_view what) {
  if (is_keyword(source(node))) {
    fail(Code::ReservedKeywordAsIdentifier, node.span(),
         fmt::format("`{}` is a keyword, so it cannot be {}", source(node), what));
  }
  return name(node, what);
}

NodeId Lowering::binder(const Concrete& node, std::string_view what, Code code) {
  if (source(node) == "_") {
    report(code, node.span(), fmt::format("`_` stands only in a pattern, so it cannot be {}", what),
           {replace("Name it `unused`", node.span(), "unused")});
  }
  return leaf(Kind::Binder, new_name(node, what));
}

Spelled Lowering::field_name(const Concrete& node) {
  static constexpr auto kAllowed =
      std::to_array<std::string_view>({"act", "end", "qed", "effect", "where", "with", "linear", "claim",
                                       "proof", "record", "class", "instance"});
  const bool is_allowed = std::find(kAllowed.begin(), kAllowed.end(), source(node)) != kAllowed.end();
  return is_allowed ? spelled(node.span()) : new_name(node, "a field's name");
}

void Lowering::report(Code code, Span span, std::string message, std::vector<Fix> fixes) {
  if (!failed_) item_.diagnostics.push_back({code, {.span = span}, std::move(message), {}, std::move(fixes)});
}

void Lowering::fail(Code code, Span span, std::string message, std::vector<Fix> fixes) {
  report(code, span, std::move(message), std::move(fixes));
  failed_ = true;
}

NodeId Lowering::expected(const Concrete& missing, std::string_view what, Code code) {
  if (!failed_ && !missing.is(Rule::TooDeep)) {
    const uint32_t at = missing.span().begin;
    const Span found = token_after(text_, at);
    const Span before = token_before(text_, at);
    if (found.size() > 0 && !spans_lines(before.end, found.begin)) {
      fail(code, found, fmt::format("Expected {}, but found `{}`", what, source(found)));
    } else {
      fail(code, before, fmt::format("Expected {} after `{}`", what, source(before)));
    }
  }
  return make(Kind::Error, missing.span());
}

void Lowering::expect(Concrete& node, std::string_view what, Code code) {
  const Concrete token = node.take();
  if (token.is_absent()) expected(token, what, code);
}

void Lowering::expect_closer(Concrete& node, std::string_view what, Code code) {
  if (!node.done()) expect(node, what, code);
}

Fix Lowering::replace(std::string title, Span span, std::string text) {
  return {std::move(title), {{{.span = span}, std::move(text)}}};
}

}  // namespace codex::syntax
