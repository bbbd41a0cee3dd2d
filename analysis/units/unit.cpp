#include "units/unit.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "units/layout.h"
#include "units/plan.h"

namespace codex::units {
namespace {

using syntax::Kind;

Diagnostic diagnostic_of(const Unit& unit, const Problem& problem) {
  Diagnostic diagnostic{problem.code, unit.site_of(problem.at), problem.message};
  if (unit.find(problem.other.item) != nullptr) {
    diagnostic.related.push_back({unit.site_of(problem.other), problem.other_message});
  }
  return diagnostic;
}

Site head_of(const Unit& unit, FileId id) {
  const auto& items = unit.file(id)->items;
  if (items.empty() || !items[0].item->root().is(Kind::Chapter)) return Site::at(id, {});
  return unit.site_of({.name = {}, .item = items[0].id});
}

}  // namespace

const syntax::ParsedFile* Unit::file(FileId id) const {
  const auto found = plan->positions.find(id);
  return found == plan->positions.end() ? nullptr : files[found->second].get();
}

const syntax::PlacedItem* Unit::find(DefId id) const {
  const syntax::ParsedFile* holder = file(id.file());
  return holder != nullptr ? holder->find(id) : nullptr;
}

bool Unit::holds_whole(FileId id) const {
  const auto found = plan->positions.find(id);
  return found != plan->positions.end() && plan->members[found->second].ingredient.dropped.empty();
}

bool Unit::is_incomplete() const {
  return plan->is_incomplete || !faults.empty() || !quotation_problems.empty();
}

Diagnostics Unit::diagnostics(FileId id) const {
  Diagnostics found;
  if (file(id) == nullptr) return found;
  // An error elsewhere is told once, on the cite that leads to it, since it may be why a name here is
  // missing.
  std::vector<Site> told;
  const auto tell = [&](Code code, const Site& there, bool hides_names, const std::string& message) {
    const std::optional<Site> cite = cite_leading_to(id, there.file);
    if (!cite && !hides_names) return;
    const Site here = cite.value_or(head_of(*this, id));
    if (std::find(told.begin(), told.end(), here) != told.end()) return;
    told.push_back(here);
    found.push_back(
        {code, here, fmt::format("In `{}.codex`: {}", stem_of(there.file), message), {{there, "The error"}}});
  };
  for (const std::vector<Problem>* problems : {&plan->problems, &quotation_problems, &scope->problems()}) {
    for (const Problem& problem : *problems) {
      const bool is_here = problem.at.item.file() == id;
      const bool is_told = id == subject && severity_of(problem.code) == Severity::Error;
      if ((!is_here && !is_told) || find(problem.at.item) == nullptr) continue;
      if (is_here) {
        found.push_back(diagnostic_of(*this, problem));
      } else if (problem.code != Code::MalformedQuireMap || found.empty()) {
        tell(problem.code, site_of(problem.at), problems != &scope->problems(), problem.message);
      }
    }
  }
  if (id != subject) return found;
  if (!faults.empty()) {
    const std::string more = faults.size() > 1 ? fmt::format(" (and {} more)", faults.size() - 1) : "";
    found.push_back({Code::MalformedProjectFile, head_of(*this, id),
                     fmt::format("This file's unit is in doubt: {}{}", faults[0], more)});
  }
  for (const auto& other : files) {
    if (other->file == id || other->source->fault() == SourceText::Fault::None) continue;
    found.push_back(
        {other->source->fault() == SourceText::Fault::NotUtf8 ? Code::NotUtf8 : Code::UnreadableFile,
         head_of(*this, id),
         fmt::format("`{}`, a file of this unit, {}", other->file.path(), other->source->cause())});
  }
  return found;
}

std::optional<Site> Unit::cite_leading_to(FileId from, FileId cited) const {
  std::unordered_map<FileId, std::vector<const Link*>> links;
  for (const Link& link : plan->links) links[link.cite.item.file()].push_back(&link);
  // Breadth first, so the shortest way wins. Each file remembers the first step towards it.
  std::unordered_map<FileId, DefId> first_step = {{from, {}}};
  std::vector<FileId> queue = {from};
  for (size_t next = 0; next < queue.size(); ++next) {
    const FileId current = queue[next];
    for (const Link* link : links[current]) {
      const DefId step = current == from ? link->cite.item : first_step[current];
      if (!first_step.emplace(link->file, step).second) continue;
      if (link->file == cited) return site_of({.name = {}, .item = step});
      queue.push_back(link->file);
    }
  }
  return std::nullopt;
}

FileId Unit::cited_file(DefId cite) const {
  for (const Link& link : plan->links) {
    if (link.cite.item == cite) return link.file;
  }
  return {};
}

Site Unit::site_of(const Symbol& symbol) const {
  const syntax::PlacedItem* placed = find(symbol.item);
  if (placed == nullptr) return Site::at(symbol.item.file(), {});
  const syntax::Node root = placed->item->root();
  if (!symbol) return Site::in(symbol.item, (symbol.member != 0 ? root[symbol.member] : root).span());
  return Site::in(symbol.item, declaring_span(*placed->item, symbol));
}

}  // namespace codex::units
