#include "ide/unit_view.h"

#include "base/fuel.h"
#include "core/lower.h"
#include "ide/host_modules.h"
#include "threading/file_servicers.h"
#include "threading/function_values.h"

namespace codex::ide {

UnitView::UnitView(const db::Snapshot& snapshot, FileId open_file, FileId root)
    : UnitView(units::unit_for(snapshot, open_file, root), open_file) {}

UnitView::UnitView(std::shared_ptr<const units::Unit> its_unit, FileId open_file)
    : file(open_file),
      unit(std::move(its_unit)),
      program(threading::with_files_serviced(core::program(*unit, open_file))),
      closure(threading::closure_through_values(program)) {}

roc::EmitOptions UnitView::emit_options(bool whole) const {
  return {.whole = whole, .prose = [held = unit](DefId id) {
            const syntax::PlacedItem* placed = held->find(id);
            return placed != nullptr ? held->file(id.file())->prose_above(*placed) : std::string();
          }};
}

std::vector<roc::Refusal> UnitView::refusals() const {
  std::vector<roc::Refusal> all;
  for (const auto& lowered : program.files) {
    throw_if_cancelled();
    for (roc::Refusal& refusal : roc::file_refusals(program, lowered->id)) {
      if (concerns_user(refusal.definition)) all.push_back(std::move(refusal));
    }
  }
  for (roc::Refusal& refusal : host_refusals(*this, files_beside(*this))) all.push_back(std::move(refusal));
  return all;
}

const core::Definition* UnitView::definition_at(uint32_t offset) const {
  const syntax::ParsedFile* parsed = unit->file(file);
  const syntax::PlacedItem* placed = parsed != nullptr ? parsed->item_at(offset) : nullptr;
  if (placed == nullptr) return nullptr;
  if (const core::Definition* whole_item = program.find(placed->id)) return whole_item;
  const core::File* lowered = program.file(file);
  if (lowered == nullptr) return nullptr;
  for (const core::DefinitionPtr& method : lowered->definitions) {
    if (method->item != placed->id) continue;
    if (Span{method->name_span.begin, method->body.span.end}.shifted(placed->offset).touches(offset)) {
      return method.get();
    }
  }
  return nullptr;
}

Location UnitView::name_location(const core::Definition& definition) const {
  const syntax::PlacedItem* placed = unit->find(definition.item);
  return {definition.item.file(), placed != nullptr ? definition.name_span.shifted(placed->offset) : Span{}};
}

std::string chain_text(const threading::Closure& closure, DefId id, size_t most_names) {
  const std::vector<Name> names = closure.via(id);
  std::string text;
  for (size_t at = 0; at < names.size(); ++at) {
    const bool is_left_out = at + 1 >= most_names && at + 1 < names.size();
    if (is_left_out && at >= most_names) continue;
    text += (at == 0 ? "" : " → ") + (is_left_out ? "…" : names[at].text());
  }
  return text;
}

std::string_view chapter_title(DefId id) {
  const std::string_view header = id.chapter().text();
  const size_t prefix = header.find("--");
  return prefix == std::string_view::npos ? header : header.substr(prefix + 2);
}

}  // namespace codex::ide
