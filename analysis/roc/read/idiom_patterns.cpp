#include "roc/read/idiom_patterns.h"

#include <algorithm>
#include <map>

#include "builtins/builtins.h"

namespace codex::roc::read {
namespace {

struct Pattern {
  Node roc;
  size_t size = 0;
  std::vector<const Idiom*> rows;
};

bool is_hole(const Node& node) { return node.is(Syntax::Name) && node.text[0] == '$'; }

size_t size_of(const Node& node) {
  size_t size = is_hole(node) ? 0 : 1;
  for (const Node& part : node.parts) size += size_of(part);
  return size;
}

const std::string& head_of(const Node& node) {
  return node.is(Syntax::Call) ? node.parts[0].text : node.text;
}

/// The table by the function or operator that each row starts with, largest first.
std::map<std::string, std::vector<Pattern>> patterns_of(bool kernel) {
  std::map<std::string, std::vector<Pattern>> table;
  for (const Idiom& row : idioms(kernel)) {
    Node roc = parse_expression(row.roc);
    const builtins::Builtin* builtin = builtins::find(Name::of(row.codex));
    // A SizedVec comes back as a List, since Roc does not say its length.
    const bool is_codex = builtin != nullptr ? builtin->type.find("SizedVec") == std::string_view::npos
                                             : is_operator(row.codex);
    // Any other row is plain Roc, or a helper that is read from the Prelude's own text.
    if ((!is_codex && row.codex != kAtRunTime) ||
        (!roc.is(Syntax::Call) && !roc.is(Syntax::Operator) && !roc.is(Syntax::Crash)))
      continue;
    std::vector<Pattern>& patterns = table[head_of(roc)];
    const auto same = std::find_if(patterns.begin(), patterns.end(),
                                   [&](const Pattern& known) { return known.rows[0]->roc == row.roc; });
    if (same != patterns.end()) {
      same->rows.push_back(&row);
      continue;
    }
    const size_t size = size_of(roc);
    const auto smaller = std::find_if(patterns.begin(), patterns.end(),
                                      [&](const Pattern& known) { return known.size < size; });
    patterns.insert(smaller, {std::move(roc), size, {&row}});
  }
  return table;
}

bool is_identity(const Node& node) {
  return node.is(Syntax::Lambda) && node.parts.size() == 2 &&
         node.parts[1].is(Syntax::Name, node.parts[0].text);
}

/// Where a row converts an operand to an unsigned type, a literal needs no conversion.
bool takes_literal(const Node& pattern, const Node& node) {
  return node.is(Syntax::Number) && node.text[0] != '-' && node.parts.empty() && pattern.is(Syntax::Call) &&
         head_of(pattern).find(".to_u") != std::string::npos && is_hole(pattern.parts[1]);
}

bool matches(const Node& pattern, const Node& node, std::vector<const Node*>& operands) {
  if (is_hole(pattern) || takes_literal(pattern, node)) {
    operands.push_back(&node);
    return true;
  }
  if (pattern.is(Syntax::Crash) && pattern.parts[0].is(Syntax::String))
    return node.is(Syntax::Crash) && node.parts[0].is(Syntax::String);
  if (is_identity(pattern)) return is_identity(node);
  if (!node.is(pattern.kind, pattern.text) || node.parts.size() != pattern.parts.size()) return false;
  for (size_t index = 0; index < node.parts.size(); ++index) {
    if (!matches(pattern.parts[index], node.parts[index], operands)) return false;
  }
  return true;
}

}  // namespace

bool is_operator(std::string_view name) {
  return name.find_first_of("+-*/^=<>~&:") == 0 || name == "and" || name == "or" || name == "xor" ||
         name == "not";
}

const Node& undeferred(const Node& node) {
  const std::optional<IdiomMatch> found = match_idiom(node, false);
  return found && found->rows[0]->codex == kAtRunTime ? *found->operands[0] : node;
}

std::optional<IdiomMatch> match_idiom(const Node& node, bool kernel) {
  static const auto kWide = patterns_of(false);
  static const auto kNarrow = patterns_of(true);
  const auto& table = kernel ? kNarrow : kWide;
  const auto found = table.find(head_of(node));
  if (found == table.end()) return std::nullopt;
  for (const Pattern& pattern : found->second) {
    std::vector<const Node*> operands;
    if (matches(pattern.roc, node, operands)) return IdiomMatch{pattern.rows, std::move(operands)};
  }
  return std::nullopt;
}

}  // namespace codex::roc::read
