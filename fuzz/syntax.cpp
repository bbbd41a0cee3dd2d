// The splitter, the scanner and lowering. A file reached by an edit must parse as it does when fresh.
#include <algorithm>

#include "fuzz/fuzz.h"
#include "syntax/parsed_file.h"
#include "syntax/parsers.h"

namespace codex::syntax {
namespace {

bool parsers_agree(std::string_view text) {
  const std::optional<ConcreteTree> clean = parse_clean(text);
  if (!clean) return true;
  const ConcreteTree recovered = parse_recovering(text);
  const auto same = [](const ConcreteNode& a, const ConcreteNode& b) {
    return a.rule == b.rule && a.span == b.span && a.after == b.after;
  };
  return !recovered.first_error && std::ranges::equal(clean->nodes, recovered.nodes, same);
}

}  // namespace
}  // namespace codex::syntax

void codex::fuzz::try_input(const std::string& input) {
  const FileId file = FileId::of("/fuzz/a.codex");
  db::Database fresh;
  fresh.set_overlay(file, input);
  const auto parsed = syntax::parse_file(fresh.snapshot(), file);
  const SourceText& source = *parsed->source;
  for (const syntax::PlacedItem& placed : parsed->items) {
    require(source.slice(placed.span()) == placed.item->text, "an item's text is the file's");
    require(syntax::parsers_agree(placed.item->text), "both parsers give one tree");
    for (const syntax::NodeData& node : placed.item->nodes) {
      require(node.span.begin <= node.span.end && node.span.end <= placed.item->text.size(),
              "a node lies in its item");
    }
  }
  if (source.fault() != SourceText::Fault::None || source.text().starts_with("\xEF\xBB\xBF")) return;

  const auto line = static_cast<uint32_t>(source.version() % source.line_count());
  const Span cut{source.offset_of({line, line % 4}, ColumnUnit::CodePoint),
                 source.line_span(line + line % 2).end};
  db::Database edited;
  edited.set_overlay(file, std::string(source.text()).erase(cut.begin, cut.size()));
  const auto before = syntax::parse_file(edited.snapshot(), file)->source;
  if (before->text().size() + cut.size() != source.text().size()) return;
  edited.set_overlay(file, before->edited({cut.begin, cut.begin}, source.slice(cut)));
  const auto reparsed = syntax::parse_file(edited.snapshot(), file);
  require(reparsed->code == parsed->code && reparsed->diagnostics() == parsed->diagnostics(),
          "an edit parses as fresh");
}
