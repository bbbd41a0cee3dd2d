// Framing, JSON-RPC and URIs. How the bytes are cut into reads must change nothing.
#include "lsp/framing.h"

#include <vector>

#include "fuzz/fuzz.h"
#include "lsp/message.h"
#include "lsp/uri.h"

namespace {

std::vector<std::string> frames_in(std::string_view bytes, size_t read_size) {
  std::vector<std::string> frames;
  codex::lsp::FrameReader reader;
  for (size_t at = 0; at < bytes.size(); at += read_size) {
    reader.feed(bytes.substr(at, read_size));
    while (const auto frame = reader.next()) frames.push_back(frame->content + frame->fault);
  }
  return frames;
}

}  // namespace

void codex::fuzz::try_input(const std::string& input) {
  const std::vector<std::string> frames = frames_in(input, input.size());
  require(frames == frames_in(input, 1 + input.size() % 7), "reads of any size give the same frames");
  for (const std::string& frame : frames) {
    const lsp::Message message = lsp::parse_message(frame);
    require(lsp::Json::accept(lsp::error_text(message.id, message.error)), "an error is JSON");
    if (!message.params.is_string()) continue;
    const FileId file = lsp::file_of_uri(message.params.get<std::string>());
    require(lsp::file_of_uri(lsp::uri_of_file(file)) == file, "a file's URI names that file");
  }
}
