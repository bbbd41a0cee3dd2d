#include "lsp/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>

namespace codex::lsp {
namespace {

/// Editors show no more than this in one file.
constexpr size_t kMostPublished = 1000;

/// A keystroke may publish a thousand diagnostics, and building them as Json values would take most of its
/// time.
class Writer {
 public:
  explicit Writer(const Context& context) : context_(context) {}

  void diagnostic(const ide::Finding& finding) {
    range(finding.location);
    text += fmt::format(R"(,"severity":{},"source":"{}","code":"{}","message":{})",
                        static_cast<int>(finding.severity) + 1, finding.is_refusal() ? "roc" : "codex",
                        finding.code, to_text(finding.message));
    if (!finding.notes.empty()) {
      text += R"(,"relatedInformation":)";
      list(finding.notes, [&](const ide::Note& each) { note(each); });
    }
  }

  /// An array of objects, whose members `write` gives.
  template <class Items, class Write>
  void list(const Items& items, const Write& write) {
    text += '[';
    for (const auto& item : items) {
      text += text.back() == '[' ? "{" : ",{";
      write(item);
      text += '}';
    }
    text += ']';
  }

  const std::string& quoted_uri(FileId file) {
    std::string& uri = uris_[file];
    if (uri.empty()) uri = to_text(context_.uri(file));
    return uri;
  }

  std::string text;

 private:
  void note(const ide::Note& note) {
    text.append(R"("location":{"uri":)").append(quoted_uri(note.location.file)).append(",");
    range(note.location);
    text.append(R"(},"message":)").append(to_text(note.message));
  }

  void range(const Location& location) {
    const Position start = context_.position_of(location.file, location.span.begin);
    const Position end = context_.position_of(location.file, location.span.end);
    text +=
        fmt::format(R"("range":{{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})",
                    start.line, start.column, end.line, end.column);
  }

  const Context& context_;
  std::unordered_map<FileId, std::string> uris_;
};

}  // namespace

std::string publish_text(const Context& context, FileId file, const std::vector<ide::Finding>& findings) {
  std::vector<const ide::Finding*> shown;
  for (const ide::Finding& finding : findings) shown.push_back(&finding);
  if (shown.size() > kMostPublished) {
    std::stable_sort(shown.begin(), shown.end(), [](auto* a, auto* b) { return a->severity < b->severity; });
    shown.resize(kMostPublished);
  }

  Writer writer(context);
  writer.text = R"({"jsonrpc":"2.0","method":"textDocument/publishDiagnostics","params":{"uri":)";
  writer.text += writer.quoted_uri(file);
  if (const Document* open = context.document(file))
    writer.text += fmt::format(R"(,"version":{})", open->version);
  writer.text += R"(,"diagnostics":)";
  writer.list(shown, [&](const ide::Finding* finding) { writer.diagnostic(*finding); });
  return std::move(writer.text) + "}}";
}

Json status_json(const Context& context, const ide::UnitView& view) {
  const ide::UnitStatus status = ide::unit_status(view);
  const Document* open = context.document(view.file);
  return {{"uri", context.uri(view.file)},
          {"version", open != nullptr ? Json(open->version) : Json()},
          {"unit", view.unit->name},
          {"root", context.uri(view.unit->root)},
          {"picked", context.snapshot.inputs().picked_programs.contains(view.file)},
          {"state", state_json(view.closure->state())},
          {"emits", status.errors == 0 && status.blocking == 0},
          {"errors", status.errors},
          {"blocking", status.blocking}};
}

Json state_json(threading::State state) {
  return state == threading::State::None ? Json() : Json(name_of(state));
}

}  // namespace codex::lsp
