#include "syntax/concrete.h"

#include <tree_sitter/api.h>

#include <memory>
#include <tuple>
#include <unordered_map>

#include "syntax/parsers.h"

namespace codex::syntax {
namespace {

std::vector<Rule> read_rules() {
  const std::unordered_map<std::string_view, Rule> by_name = {
#define X(rule, name) {#name, Rule::rule},
      CODEX_RULES(X)
#undef X
          {"type_name", Rule::TypeIdentifier},
      {"type_variable", Rule::Identifier},
      {"prose", Rule::None}};
  const TSLanguage* language = tree_sitter_codex();
  std::vector<Rule> rules(ts_language_symbol_count(language), Rule::Token);
  for (size_t index = 0; index < rules.size(); ++index) {
    const auto symbol = static_cast<TSSymbol>(index);
    if (ts_language_symbol_type(language, symbol) != TSSymbolTypeRegular) continue;
    const std::string_view name = ts_language_symbol_name(language, symbol);
    const auto known = by_name.find(name);
    rules[index] = known != by_name.end()        ? known->second
                   : name.starts_with("missing") ? Rule::Missing
                                                 : Rule::Other;
  }
  return rules;
}

TSParser* this_threads_parser() {
  thread_local const auto parser = [] {
    std::unique_ptr<TSParser, decltype(&ts_parser_delete)> made(ts_parser_new(), ts_parser_delete);
    ts_parser_set_language(made.get(), tree_sitter_codex());
    return made;
  }();
  return parser.get();
}

ConcreteNode copy_of(TSNode node, bool may_be_broken, ConcreteTree& tree) {
  const std::vector<Rule>& rules = rules_of_symbols();
  const TSSymbol symbol = ts_node_symbol(node);
  const bool is_error = symbol >= rules.size();
  ConcreteNode copy{is_error ? Rule::Other : rules[symbol],
                    {ts_node_start_byte(node), ts_node_end_byte(node)}};
  if (may_be_broken && !tree.first_error && (is_error || ts_node_is_missing(node)))
    tree.first_error = copy.span.begin;
  return copy;
}

}  // namespace

const std::vector<Rule>& rules_of_symbols() {
  static const std::vector<Rule> rules = read_rules();
  return rules;
}

ConcreteTree parse_concrete(std::string_view text) {
  std::optional<ConcreteTree> clean = parse_clean(text);
  return clean ? std::move(*clean) : parse_recovering(text);
}

ConcreteTree parse_recovering(std::string_view text) {
  std::unique_ptr<TSTree, decltype(&ts_tree_delete)> parsed(
      ts_parser_parse_string(this_threads_parser(), nullptr, text.data(), static_cast<uint32_t>(text.size())),
      ts_tree_delete);
  const TSNode root = ts_tree_root_node(parsed.get());
  const bool is_broken = ts_node_has_error(root);
  if (is_broken && text.size() > UINT16_MAX / 4 && ts_node_end_byte(root) < text.size()) {
    // Runtime 0.20 counts children in 16 bits, and gives the root all that a broken text leaves open. Past
    // that count the root comes out short, and freeing it would corrupt the heap.
    std::ignore = parsed.release();
    ConcreteTree nothing = parse_recovering("");
    nothing.too_deep = Span{};
    return nothing;
  }
  ConcreteTree tree;
  tree.nodes.reserve(text.size() / 2 + 2);
  std::vector<size_t> ancestors;
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  do {
    ConcreteNode node = copy_of(ts_tree_cursor_current_node(&cursor), is_broken, tree);
    if (ancestors.size() == kMaxConcreteDepth) {
      node.rule = Rule::TooDeep;
      if (!tree.too_deep) tree.too_deep = node.span;
    }
    node.after = static_cast<uint32_t>(tree.nodes.size()) + 1;
    if (node.rule != Rule::None) tree.nodes.push_back(node);
    if (node.rule > Rule::TooDeep && ts_tree_cursor_goto_first_child(&cursor)) {
      ancestors.push_back(tree.nodes.size() - 1);
      continue;
    }
    while (!ancestors.empty() && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      tree.nodes[ancestors.back()].after = static_cast<uint32_t>(tree.nodes.size());
      ancestors.pop_back();
    }
  } while (!ancestors.empty());
  ts_tree_cursor_delete(&cursor);
  // An invented layout token is hidden from the cursor.
  if (is_broken && !tree.first_error) tree.first_error = 0;
  return tree;
}

}  // namespace codex::syntax
