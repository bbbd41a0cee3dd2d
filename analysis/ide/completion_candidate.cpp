#include "ide/completion_candidate.h"

#include "base/format.h"
#include "builtins/builtins.h"
#include "check/declarations.h"
#include "ide/finding.h"
#include "ide/unit_view.h"
#include "units/file_summary.h"

namespace codex::ide {

using syntax::Kind;
using syntax::Node;
using units::Symbol;

Completion completion_of(const units::Unit& unit, DefId typed_in, const Candidate& candidate) {
  Completion completion{candidate.name.text(), candidate.kind, candidate.type ? to_text(candidate.type) : ""};
  const Symbol& symbol = candidate.symbol;
  if (!symbol) return completion;
  if (symbol.is_value() && candidate.supplier == nullptr)
    completion.detail = to_text(check::declarations(unit)->scheme(symbol));
  if (symbol.kind == Symbol::Kind::Builtin) {
    completion.kind = kind_of(symbol, nullptr);
    completion.prose = builtins::find(symbol.name)->summary;
    return completion;
  }
  const auto home = syntax::parse_file(unit.snapshot, symbol.item.file());
  const syntax::PlacedItem* declaration = home->find(symbol.item);
  completion.kind = kind_of(symbol, declaration);
  completion.origin = chapter_title(symbol.item);
  if (declaration != nullptr) completion.prose = home->prose_above(*declaration);
  if (candidate.supplier == nullptr) return completion;

  const Node declared = units::declaring_node(*declaration->item, symbol);
  const Node signature = declared.is(Kind::Definition)  ? syntax::DefinitionParts(declared).signature
                         : declared.is(Kind::Signature) ? declared[0]
                                                        : Node{};
  if (signature) completion.detail = signature.source();
  const std::string what =
      fmt::format("{} chapter {}", candidate.supplier->quire, candidate.supplier->chapter);
  const Edit edit = units::add_cite(*unit.file(typed_in.file()), typed_in, what);
  completion.origin = "cites " + what;
  completion.cite = edit.text;
  completion.cite_at = location_of(unit.snapshot, edit.site).span.begin;
  return completion;
}

}  // namespace codex::ide
