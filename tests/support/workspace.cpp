#include "support/workspace.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/codes.h"
#include "base/format.h"
#include "base/paths.h"
#include "check/diagnostics.h"

namespace codex::test {

Workspace::Workspace() { database_.set_folders({FileId::of("/codex-test-workspace")}); }

Workspace::Workspace(std::string main_text) : Workspace() { write(kMain, std::move(main_text)); }

FileId Workspace::file(std::string_view path) {
  return FileId::of(to_native(path).is_absolute() ? std::string(path)
                                                  : fmt::format("/codex-test-workspace/{}", path));
}

FileId Workspace::write(std::string_view path, std::string text) {
  database_.set_overlay(file(path), std::move(text));
  return file(path);
}

void Workspace::edit(Span span, std::string_view replacement, std::string_view path) {
  database_.set_overlay(file(path), snapshot().text(file(path))->edited(span, replacement));
}

void Workspace::replace(std::string_view old_text, std::string_view replacement, std::string_view path) {
  const uint32_t begin = offset(old_text, path);
  edit({begin, begin + static_cast<uint32_t>(old_text.size())}, replacement, path);
}

uint32_t Workspace::offset(std::string_view needle, std::string_view path) const {
  const size_t found = text(path).find(needle);
  if (found == std::string::npos) throw std::invalid_argument(fmt::format("no `{}` in {}", needle, path));
  return static_cast<uint32_t>(found);
}

std::shared_ptr<const units::Unit> Workspace::unit(std::string_view path) const {
  return units::unit_for(snapshot(), file(path));
}

DefId Workspace::definition(std::string_view name, std::string_view path) const {
  const auto parsed = syntax::parse_file(snapshot(), file(path));
  for (const syntax::PlacedItem& placed : parsed->items) {
    if (placed.id.kind() != DefKind::Other && placed.id.name().is(name)) return placed.id;
  }
  throw std::invalid_argument(fmt::format("{} does not define `{}`", path, name));
}

Diagnostics Workspace::diagnostics(std::string_view path) const {
  return check::file_diagnostics(*unit(path), file(path));
}

std::string Workspace::codes(std::string_view path) const {
  std::string all;
  for (const Diagnostic& found : diagnostics(path))
    all += fmt::format("{}{}", all.empty() ? "" : " ", id_of(found.code));
  return all;
}

std::string Workspace::report(std::string_view path) const {
  std::string all;
  for (const Diagnostic& found : diagnostics(path)) {
    const Location where = syntax::locate(snapshot(), found.site).value();
    const Position start = snapshot().text(where.file)->position_of(where.span.begin, ColumnUnit::CodePoint);
    all += fmt::format("{}:{} {} {}\n", start.line + 1, start.column + 1, id_of(found.code), found.message);
  }
  return all;
}

std::string Workspace::fixed(const Fix& fix, std::string_view path) const {
  std::vector<std::pair<Span, std::string>> edits;
  for (const Edit& one : fix.edits) {
    const Location where = syntax::locate(snapshot(), one.site).value();
    if (where.file == file(path)) edits.emplace_back(where.span, one.text);
  }
  std::sort(edits.begin(), edits.end(),
            [](const auto& a, const auto& b) { return a.first.begin > b.first.begin; });
  std::string result = text(path);
  for (const auto& [span, replacement] : edits) result.replace(span.begin, span.size(), replacement);
  return result;
}

}  // namespace codex::test
