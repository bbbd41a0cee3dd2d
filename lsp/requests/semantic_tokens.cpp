#include "ide/semantic_tokens.h"

#include "lsp/request.h"
#include "lsp/requests/name_kinds.h"

namespace codex::lsp::requests {

Json semantic_tokens(const Request& request) {
  const FileId file = request.file();
  const Span whole{0, static_cast<uint32_t>(request.snapshot.text(file)->text().size())};
  std::vector<uint32_t> data;
  Position last;
  for (const ide::SemanticToken& token : ide::semantic_tokens(
           request.snapshot, file, request.params.contains("range") ? request.span() : whole)) {
    uint32_t modifiers = 0;
    uint32_t bit = 1;
    // In the order of the legend.
    for (const bool is_set : {token.is_declaration, token.is_built_in, token.is_door, token.is_threaded,
                              token.kind == ide::NameKind::Constant, token.kind == ide::NameKind::Prose}) {
      modifiers |= is_set ? bit : 0;
      bit <<= 1;
    }
    const Position start = request.position_of(file, token.span.begin);
    const uint32_t length = request.position_of(file, token.span.end).column - start.column;
    data.insert(data.end(),
                {start.line - last.line, start.column - (start.line == last.line ? last.column : 0), length,
                 static_cast<uint32_t>(numbers_of(token.kind).token), modifiers});
    last = start;
  }
  Json answer = Json::object();
  answer["data"] = data;
  return answer;
}

}  // namespace codex::lsp::requests
