#include "ide/signature_help.h"

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"
#include "ide/draft.h"

namespace codex::ide {
namespace {

using syntax::Kind;
using syntax::Node;

/// The call, and the position in it of the argument that holds `node`. A block starts afresh.
std::pair<Node, uint32_t> call_around(const Tree& tree, Node node) {
  for (Node above = tree.parent(node); above && !above.is(Kind::Act) && !above.is(Kind::Lambda);
       above = tree.parent(node)) {
    if (above.is(Kind::Apply) && tree.position(node) > 0 && above[0].name())
      return {above, tree.position(node) - 1};
    node = above;
  }
  return {};
}

/// `names` are the Binders of the function's equation, which may name fewer parameters than it has.
SignatureHelp help_for(Name name, check::Type type, Node names) {
  const check::Signature signature = check::signature_of(type);
  SignatureHelp help{name.text()};
  for (const check::Type parameter : signature.parameters) {
    const Name own = names[static_cast<uint32_t>(help.parameters.size())].name();
    const auto begin = static_cast<uint32_t>(help.label.size()) + 1;
    help.label += fmt::format(" ({}{}{})", own, own ? " : " : "", to_text(parameter));
    help.parameters.push_back({begin, static_cast<uint32_t>(help.label.size())});
  }
  help.label += fmt::format(" -> {}{}", signature.row.empty() ? "" : to_text(signature.row) + ' ',
                            to_text(signature.result));
  return help;
}

}  // namespace

std::optional<SignatureHelp> signature_help(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const auto unit = units::unit_for(snapshot, file);
  const Typing typing(*snapshot.text(file), offset);
  const syntax::PlacedItem* placed = unit->file(file)->item_at(offset);
  if (typing.is_in_prose()) return std::nullopt;
  // On an argument that is already there, a stand-in would count as one more.
  const bool is_on_argument =
      typing.is_in_text() || (typing.word.size() == 0 && !typing.line_before.ends_with(' '));
  std::unique_ptr<Draft> draft;
  if (is_on_argument && placed != nullptr && !has_errors(placed->item->diagnostics)) {
    draft =
        std::make_unique<Draft>(Draft{placed->id, *check::body(*unit, placed->id), Tree(*placed->item), {}});
    draft->hole = draft->tree.node_at(offset - placed->offset);
  } else {
    draft = draft_at(*unit, file, typing);
  }
  if (!draft) return std::nullopt;
  const auto [call, argument] = call_around(draft->tree, draft->hole);
  if (!call) return std::nullopt;

  const check::Reference* reference = draft->body.reference(call[0]);
  const units::Symbol symbol = reference != nullptr ? reference->symbol : units::Symbol{};
  const check::Type type =
      symbol.is_value() ? check::declarations(*unit)->scheme(symbol).type : draft->body.type_of(call[0]);
  const syntax::PlacedItem* callee = unit->find(symbol.item);
  const bool has_names = callee != nullptr && symbol.kind == units::Symbol::Kind::Definition;
  SignatureHelp help = help_for(
      call[0].name(), type, has_names ? syntax::DefinitionParts(callee->item->root()).parameters : Node{});
  if (argument >= help.parameters.size()) return std::nullopt;
  help.active = argument;
  if (symbol.kind == units::Symbol::Kind::Builtin) help.prose = builtins::find(symbol.name)->summary;
  if (callee != nullptr) help.prose = unit->file(symbol.item.file())->prose_above(*callee);
  return help;
}

}  // namespace codex::ide
