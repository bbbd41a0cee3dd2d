#include <algorithm>

#include "base/fuel.h"
#include "syntax/invisible.h"
#include "syntax/lowering.h"
#include "syntax/parsed_file.h"

namespace codex::syntax {
namespace {

Item lowered(std::string text, const ConcreteTree& tree, std::optional<Span> unparsed) {
  Item item{.text = std::move(text)};
  item.nodes.reserve(tree.nodes.size());
  item.children.reserve(tree.nodes.size());
  Lowering(item).lower(tree, unparsed);
  item.nodes.shrink_to_fit();
  item.children.shrink_to_fit();
  return item;
}

/// The grammar takes any start of a valid text, so the first bad token is the first that spoils one.
/// That is exact, where tree-sitter's own recovery is loose and differs between its versions.
uint32_t first_bad_token(std::string_view text, const ConcreteTree& broken) {
  const uint32_t from = broken.first_error.value_or(0);
  std::vector<uint32_t> starts;
  for (const ConcreteNode& node : broken.nodes) {
    if (node.span.begin >= from && node.span.size() > 0) starts.push_back(node.span.begin);
  }
  std::sort(starts.begin(), starts.end());
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  const auto parses_up_to = [&](uint32_t end) {
    throw_if_cancelled();
    return !parse_concrete(text.substr(0, end)).first_error;
  };
  size_t good = 0;
  size_t step = 1;
  for (; good + step < starts.size() && parses_up_to(starts[good + step]); step *= 2) good += step;
  for (step /= 2; step > 0; step /= 2) {
    if (good + step < starts.size() && parses_up_to(starts[good + step])) good += step;
  }
  return starts.empty() ? from : starts[good];
}

/// The tree of a copy that has a bracket closed before the bad token, or lacks the rest of that line.
std::optional<ConcreteTree> mended(const std::string& text, uint32_t bad) {
  std::string copy = text;
  for (const char closer : std::string_view(bad > 0 && text[bad - 1] == ' ' ? ")]}" : "")) {
    copy[bad - 1] = closer;
    if (ConcreteTree tree = parse_concrete(copy); !tree.first_error) return tree;
  }
  const size_t rest = std::min(text.find('\n', bad), text.size()) - bad;
  ConcreteTree tree = parse_concrete(std::string(text).replace(bad, rest, rest, ' '));
  return tree.first_error ? std::nullopt : std::optional(std::move(tree));
}

/// Takes its message from the text up to the first bad token, and its nodes from the fullest clean tree.
Item repaired(const std::string& text, const ConcreteTree& broken) {
  uint32_t bad = first_bad_token(text, broken);
  ConcreteTree start = parse_concrete(std::string_view(text).substr(0, bad));
  while (start.first_error && bad > 0) {
    bad = line_around(text, std::min(bad - 1, *start.first_error)).begin;
    start = parse_concrete(std::string_view(text).substr(0, bad));
  }
  const Span unparsed = token_after(text, bad);
  Item item = lowered(text, start, unparsed);
  if (!has_errors(item.diagnostics)) {
    item.diagnostics.push_back({Code::ExpectedTokenKind,
                                {.span = unparsed},
                                "`" + std::string(slice(text, unparsed)) + "` cannot stand here"});
  }

  const std::optional<ConcreteTree> tree = mended(text, bad);
  if (!tree) return item;
  Item fuller = lowered(text, *tree, unparsed);
  if (fuller.root().span().end <= item.root().span().end || fuller.root().name() != item.root().name())
    return item;
  fuller.diagnostics = std::move(item.diagnostics);
  return fuller;
}

Fingerprint shape_of(Node node) {
  if (!node) return 0;
  const NodeData& data = node.item().nodes[node.id()];
  Fingerprint shape =
      mix(static_cast<uint64_t>(data.kind), static_cast<uint64_t>(data.op), data.flags, data.name.index);
  if (data.kind == Kind::Text) {
    shape = mix(shape, fingerprint_of(node.text()));
  } else if (is_literal(node)) {
    shape = mix(shape, static_cast<uint64_t>(node.integer()));
  }
  const bool hides_body = data.kind == Kind::Definition && DefinitionParts(node).signature;
  for (const Node child : node.children(0, hides_body ? 1 : 0)) shape = mix(shape, shape_of(child));
  return shape;
}

}  // namespace

std::shared_ptr<const Item> parse_item(std::string text) {
  const ConcreteTree tree = parse_concrete(text);
  auto item =
      std::make_shared<Item>(tree.first_error ? repaired(text, tree) : lowered(std::move(text), tree, {}));
  if (const std::optional<Diagnostic> cause = invisible_character(item->text)) item->diagnostics = {*cause};
  item->fingerprint = fingerprint_of(item->text);
  // Other items' diagnostics point at this name, and go easy on a declaration that is broken.
  const Node root = item->root();
  const bool is_broken = !root.is(Kind::Definition) && has_errors(item->diagnostics);
  item->interface = mix(shape_of(root), root.name() ? root.name_span().begin : 0, is_broken);
  return item;
}

}  // namespace codex::syntax
