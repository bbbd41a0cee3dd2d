#include <algorithm>
#include <span>

#include "syntax/parsers.h"
#include "syntax/token_reader.h"

namespace codex::syntax {
namespace {

/// The generated parse table, unpacked so that a look-up is one read.
class Table {
 public:
  explicit Table(const TSLanguage& grammar)
      : language(grammar), cells_(size_t{grammar.state_count} * grammar.symbol_count) {
    std::copy_n(language.parse_table, language.large_state_count * language.symbol_count, cells_.begin());
    for (size_t state = language.large_state_count; state < language.state_count; ++state) {
      // A count of groups; each is a value, a count, and that many symbols.
      const uint16_t* data =
          language.small_parse_table + language.small_parse_table_map[state - language.large_state_count];
      for (uint16_t groups = *data++; groups > 0; --groups, data += 2 + data[1]) {
        for (const TSSymbol symbol : std::span(data + 2, data[1]))
          cells_[state * language.symbol_count + symbol] = data[0];
      }
    }
  }

  TSStateId after(TSStateId state, TSSymbol symbol) const {
    return cells_[size_t{state} * language.symbol_count + symbol];
  }

  /// Null if there is none, or a choice. A second action that only repeats is for reusing subtrees.
  const TSParseAction* action(TSStateId state, TSSymbol token) const {
    const TSParseActionEntry* entry = language.parse_actions + after(state, token);
    const bool is_decided = entry->entry.count == 1 ||
                            (entry->entry.count == 2 && entry[2].action.type == TSParseActionTypeShift &&
                             entry[2].action.shift.repetition);
    return is_decided ? &entry[1].action : nullptr;
  }

  const TSLanguage& language;

 private:
  std::vector<uint16_t> cells_;
};

class Parser {
 public:
  Parser(const Table& table, std::string_view text) : table_(table), reader_(table.language, text) {
    nodes_.reserve(text.size() / 3 + 4);
    nodes_.emplace_back();
    stack_.reserve(32);
    stack_.push_back({.state = kStartState});
  }

  std::optional<ConcreteTree> run() {
    std::optional<Token> token = next_token();
    const uint32_t begin = token ? token->span.begin : 0;
    while (token) {
      const TSParseAction* action = table_.action(stack_.back().state, token->symbol);
      if (action == nullptr || action->type == TSParseActionTypeRecover) break;
      if (action->type == TSParseActionTypeAccept) return flattened({begin, token->span.end});
      if (action->type == TSParseActionTypeReduce) {
        reduce(action->reduce.symbol, action->reduce.child_count, action->reduce.production_id);
        continue;
      }
      if (!action->shift.extra) push(action->shift.state, token->symbol, token->span, {});
      token = next_token();
    }
    return std::nullopt;
  }

 private:
  static constexpr TSStateId kStartState = 1;

  /// Indexes `nodes_`, where 0 is none.
  struct Siblings {
    uint32_t first = 0;
    uint32_t last = 0;
  };
  struct Node {
    TSSymbol symbol = 0;
    Span span;
    uint32_t first_child = 0;
    uint32_t next = 0;
  };
  /// A visible symbol shows as one node, and a hidden one as its children.
  struct Entry {
    TSStateId state = 0;
    bool is_visible = false;
    Span span;
    Siblings shown;
  };

  std::optional<Token> next_token() {
    const TSStateId state = stack_.back().state;
    std::optional<Token> token = reader_.read(state);
    if (token && token->symbol == table_.language.keyword_capture_token) {
      const TSSymbol keyword = reader_.keyword(token->span);
      if (keyword != 0 && table_.after(state, keyword) != 0) token->symbol = keyword;
    }
    return token;
  }

  Siblings node(TSSymbol symbol, Span span, Siblings children) {
    const auto index = static_cast<uint32_t>(nodes_.size());
    nodes_.push_back({symbol, span, children.first});
    return {index, index};
  }

  void push(TSStateId state, TSSymbol symbol, Span span, Siblings children) {
    const bool is_visible = table_.language.symbol_metadata[symbol].visible;
    stack_.push_back({state, is_visible, span, is_visible ? node(symbol, span, children) : children});
  }

  void reduce(TSSymbol symbol, size_t count, size_t production) {
    const TSLanguage& language = table_.language;
    const TSSymbol* alias = language.alias_sequences + production * language.max_alias_sequence_length;
    const std::span<Entry> parts = std::span(stack_).last(count);
    Siblings children;
    for (Entry& part : parts) {
      if (const TSSymbol name = production != 0 ? *alias++ : 0) {
        if (!part.is_visible) part.shown = node(name, part.span, part.shown);
        nodes_[part.shown.first].symbol = name;
      }
      if (part.shown.first == 0) continue;
      (children.first == 0 ? children.first : nodes_[children.last].next) = part.shown.first;
      children.last = part.shown.last;
    }
    const Span span = parts.empty() ? Span{} : Span{parts.front().span.begin, parts.back().span.end};
    stack_.resize(stack_.size() - count);
    push(table_.after(stack_.back().state, symbol), symbol, span, children);
  }

  std::optional<ConcreteTree> flattened(Span whole) {
    const uint32_t root = stack_.back().shown.first;
    nodes_[root].span = whole;
    ConcreteTree tree;
    tree.nodes.reserve(nodes_.size());
    return append(tree.nodes, root, 0) ? std::optional(std::move(tree)) : std::nullopt;
  }

  bool append(std::vector<ConcreteNode>& flat, uint32_t first, size_t depth) const {
    if (first != 0 && depth == kMaxConcreteDepth) return false;
    for (uint32_t at = first; at != 0; at = nodes_[at].next) {
      const Rule rule = rules_[nodes_[at].symbol];
      const size_t place = flat.size();
      flat.push_back({rule, nodes_[at].span});
      if (rule > Rule::TooDeep && !append(flat, nodes_[at].first_child, depth + 1)) return false;
      flat[place].after = static_cast<uint32_t>(flat.size());
    }
    return true;
  }

  const Table& table_;
  const std::vector<Rule>& rules_ = rules_of_symbols();
  TokenReader reader_;
  std::vector<Node> nodes_;
  std::vector<Entry> stack_;
};

}  // namespace

std::optional<ConcreteTree> parse_clean(std::string_view text) {
  static const Table table(*tree_sitter_codex());
  return Parser(table, text).run();
}

}  // namespace codex::syntax
