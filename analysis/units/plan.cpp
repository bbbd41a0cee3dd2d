#include "units/plan.h"

#include <algorithm>
#include <unordered_set>

#include "base/codes.h"
#include "base/format.h"
#include "base/fuel.h"
#include "base/threads.h"
#include "units/layout.h"
#include "units/quires.h"
#include "units/rows.h"

namespace codex::units {
namespace {

constexpr db::Query kUnitPlan("unit-plan");

class Planner {
 public:
  Planner(const db::Snapshot& snapshot, const Recipe& recipe)
      : snapshot_(snapshot), recipe_(recipe), quires_(quires_in(snapshot, parent_of(recipe.source))) {}

  Plan run() {
    plan_.is_incomplete = !recipe_.faults.empty();
    const std::vector<Ingredient> listed = admit_listed(recipe_.files, true);
    for (const std::string_view chapter : kImplicitChapters) {
      follow({{}, Name::of("Foreword"), Name::of(chapter), {}});
    }
    walk_listed(listed);
    link_unlisted();
    settle_links();
    return std::move(plan_);
  }

 private:
  struct Chapter {
    FileId file;
    Name name;
  };
  struct Visit {
    Member member;
    std::shared_ptr<const FileSummary> summary;
    bool is_listed = false;
    bool is_open = false;
  };

  Visit& admit(Member member, bool is_listed) {
    const FileId file = member.ingredient.file;
    Visit& visit = visits_[file] = {std::move(member), summarize(snapshot_, file), is_listed};
    visit.member.headers = visit.summary->headers;
    for (const ChapterHeader& header : visit.summary->chapters) {
      chapters_[chapter_key(header.title)].push_back(
          {file, chapter_in_unit(visit.member, *visit.summary, header)});
    }
    return visit;
  }

  /// Listed files answer each other's cites, so all are known before any is followed.
  std::vector<Ingredient> admit_listed(const std::vector<Ingredient>& files, bool with_entry) {
    parallel_for(files.size(), [&](size_t index) { summarize(snapshot_, files[index].file); });
    std::vector<Ingredient> admitted;
    for (const Ingredient& ingredient : files) {
      const bool has_opening = summarize(snapshot_, ingredient.file)->has_opening;
      if (visits_.contains(ingredient.file) || (has_opening && !with_entry)) continue;
      if (has_opening && !plan_.entry && ingredient.dropped.empty()) plan_.entry = ingredient.file;
      plan_.is_incomplete |= snapshot_.text(ingredient.file)->fault() != SourceText::Fault::None;
      admit({ingredient, {}}, true);
      admitted.push_back(ingredient);
    }
    return admitted;
  }

  void walk_listed(const std::vector<Ingredient>& files) {
    for (const Ingredient& ingredient : files) walk(visits_[ingredient.file]);
    for (const Ingredient& ingredient : files) place(visits_[ingredient.file]);
  }

  void walk(Visit& visit) {
    throw_if_cancelled();
    parse_cited(*visit.summary);
    visit.is_open = true;
    for (const Cite& cite : visit.summary->cites) {
      trail_.push_back(&cite);
      follow(cite);
      trail_.pop_back();
    }
    visit.is_open = false;
  }

  FileId file_in_quire(const Cite& cite) const {
    const Quire* quire = quires_->find(cite.quire.text());
    return quire != nullptr && !quire->is_manifest ? chapters_of(snapshot_, *quire)->find(cite.chapter.text())
                                                   : FileId{};
  }

  /// Side by side, ahead of the walk, which takes them in order.
  void parse_cited(const FileSummary& summary) const {
    std::vector<FileId> files;
    for (const Cite& cite : summary.cites) {
      if (const FileId file = file_in_quire(cite); file && !visits_.contains(file)) files.push_back(file);
    }
    parallel_for(files.size(), [&](size_t index) { summarize(snapshot_, files[index]); });
  }

  void place(const Visit& visit) {
    plan_.positions[visit.member.ingredient.file] = static_cast<uint32_t>(plan_.members.size());
    plan_.members.push_back(visit.member);
  }

  /// A listed chapter that answers the cite: the one headed `Quire--Name`, else, unless `exact`, any of that
  /// name but the citing one.
  const Chapter* listed_chapter(const Cite& cite, bool exact) {
    const std::string full = folded(fmt::format("{}--{}", cite.quire, cite.chapter));
    const Chapter* found = nullptr;
    for (const Chapter& chapter : chapters_[folded(cite.chapter.text())]) {
      if (!visits_[chapter.file].is_listed) continue;
      if (folded(chapter.name.text()) == full) return &chapter;
      const bool is_citing = chapter.file == cite.item.file() && chapter.name == cite.item.chapter();
      if (!exact && found == nullptr && !is_citing) found = &chapter;
    }
    return found;
  }

  bool link_listed(const Cite& cite, bool exact) {
    const Chapter* chapter = listed_chapter(cite, exact);
    if (chapter != nullptr && cite.item) plan_.links.push_back({cite, chapter->file, chapter->name});
    return chapter != nullptr;
  }

  void follow(const Cite& cite) {
    const Quire* quire = quires_->find(cite.quire.text());
    const bool is_manifest = quire != nullptr && quire->is_manifest;
    if (link_listed(cite, !is_manifest && recipe_.origin != Recipe::Origin::Plug)) return;
    if (is_manifest) {
      // A plug takes from the compiler only the chapters that it lists.
      if (recipe_.origin != Recipe::Origin::Plug) follow_manifest(cite, *quire);
      return;
    }
    FileId file = file_in_quire(cite);
    if (!file && link_listed(cite, false)) return;
    if (!file) file = built_in_chapter(cite.quire.text(), cite.chapter.text());
    if (file) follow_file(cite, file);
    if (quire == nullptr && !quires_->fault.empty()) {
      plan_.is_incomplete |= !file;
      if (cite.item && told_of_map_.insert(cite.item.file()).second) {
        report(Code::MalformedQuireMap, cite,
               fmt::format("The quire `{}` cannot be looked up: {}", cite.quire, quires_->fault));
      }
    } else if (!file) {
      fail(Code::MissingCite, cite, why_missing(cite, quire));
    }
  }

  std::string why_missing(const Cite& cite, const Quire* quire) const {
    const std::string lead =
        fmt::format("Chapter `{}` of quire `{}` was not found", cite.chapter, cite.quire);
    if (quire != nullptr) {
      return chapters_of(snapshot_, *quire)->folder
                 ? fmt::format("{}: `{}` has no `{}.codex`", lead, quire->path, cite.chapter)
                 : fmt::format("{}: the quire's folder `{}` does not exist", lead, quire->path);
    }
    if (quires_->checkout || quires_->home) {
      return fmt::format("{}: {} no such quire", lead,
                         quires_->checkout ? "the quire map has" : "`quires.tsv` has");
    }
    return lead + ": it is not built in, and no Cobblestone checkout or `quires.tsv` lies above this file";
  }

  void follow_manifest(const Cite& cite, const Quire& quire) {
    const auto manifest = manifest_recipe(snapshot_, quire);
    if (manifests_.insert(manifest->source).second) {
      walk_listed(admit_listed(manifest->files, false));
      if (!manifest->faults.empty() && manifest->source != recipe_.source) {
        fail(Code::MissingCite, cite,
             fmt::format("Part of quire `{}` was not found: {}", cite.quire, manifest->faults[0]));
      }
    }
    const bool cites_itself = is_chapter_named(cite.item.chapter(), cite.chapter);
    if (!link_listed(cite, false) && manifest->faults.empty() && !cites_itself)
      unlisted_.emplace_back(cite, quire.path);
  }

  void follow_file(const Cite& cite, FileId file) {
    if (const auto source = snapshot_.text(file); source->fault() != SourceText::Fault::None) {
      plan_.unreadable.emplace_back(file, source->fault());
      const Code code = source->fault() == SourceText::Fault::NotUtf8 ? Code::NotUtf8 : Code::UnreadableFile;
      fail(code, cite,
           fmt::format("The cited file `{}` {}", path_from(quires_->checkout, file), source->cause()));
      return;
    }
    if (const auto known = visits_.find(file); known == visits_.end()) {
      if (trail_.size() >= kMaxNesting) {
        fail(Code::LimitPassed, cite, fmt::format("Cites nest more than {} deep", kMaxNesting));
        return;
      }
      Visit& visit = admit({{file}, cite.quire, !cite.item}, false);
      walk(visit);
      place(visit);
    } else if (known->second.is_open && file != cite.item.file()) {
      report_cycle(file);
    }
    if (cite.item) plan_.links.push_back({cite, file, {}});
  }

  void report_cycle(FileId start) {
    const auto first = std::find_if(trail_.begin(), trail_.end(),
                                    [&](const Cite* cite) { return cite->item.file() == start; });
    std::string circle(stem_of(start));
    for (auto step = first; step != trail_.end(); ++step) circle += fmt::format(" → {}", (*step)->chapter);
    for (auto step = first; step != trail_.end(); ++step) {
      if (!in_cycle_.insert((*step)->item).second) continue;
      report(Code::CiteCycle, **step, fmt::format("These chapters cite each other in a circle: {}", circle));
    }
  }

  /// Any chapter of the unit answers a cite of a manifest quire, also one that the manifest only cites.
  void link_unlisted() {
    for (const auto& [cite, manifest] : unlisted_) {
      if (const std::vector<Chapter>& named = chapters_[folded(cite.chapter.text())]; !named.empty()) {
        plan_.links.push_back({cite, named[0].file, named[0].name});
      } else {
        fail(Code::CiteNotInUnit, cite,
             fmt::format("No file that `{}` lists is the chapter `{}`", manifest, cite.chapter));
      }
    }
  }

  /// A cite finds a file by the file's name, but must then match the header in it.
  void settle_links() {
    for (Link& link : plan_.links) {
      plan_.members[plan_.positions[link.file]].is_implicit = false;
      if (link.chapter) continue;
      const std::vector<Chapter>& named = chapters_[folded(link.cite.chapter.text())];
      for (const Chapter& chapter : named) {
        if (chapter.file == link.file) link.chapter = chapter.name;
      }
      if (!named.empty()) continue;
      report(Code::CiteNotInUnit, link.cite,
             fmt::format("`{}.codex` has no header `Chapter: {}`", stem_of(link.file), link.cite.chapter));
    }
    std::stable_sort(plan_.links.begin(), plan_.links.end(), [&](const Link& a, const Link& b) {
      return plan_.positions[a.cite.item.file()] < plan_.positions[b.cite.item.file()];
    });
  }

  void report(Code code, const Cite& cite, std::string message) {
    if (cite.item) plan_.problems.push_back({code, {.name = {}, .item = cite.item}, std::move(message)});
  }

  void fail(Code code, const Cite& cite, std::string message) {
    plan_.is_incomplete = true;
    report(code, cite, std::move(message));
  }

  const db::Snapshot& snapshot_;
  const Recipe& recipe_;
  std::shared_ptr<const Quires> quires_;
  Plan plan_;
  std::unordered_map<FileId, Visit> visits_;
  /// By `chapter_key`.
  std::unordered_map<std::string, std::vector<Chapter>> chapters_;
  /// Each with the path of its manifest.
  std::vector<std::pair<Cite, std::string>> unlisted_;
  std::vector<const Cite*> trail_;
  std::unordered_set<DefId> in_cycle_;
  std::unordered_set<FileId> manifests_;
  std::unordered_set<FileId> told_of_map_;
};

bool still_holds(const db::Snapshot& snapshot, const Plan& plan) {
  return std::all_of(plan.members.begin(), plan.members.end(),
                     [&](const Member& member) {
                       return summarize(snapshot, member.ingredient.file)->headers == member.headers;
                     }) &&
         std::all_of(plan.unreadable.begin(), plan.unreadable.end(),
                     [&](const auto& file) { return snapshot.text(file.first)->fault() == file.second; });
}

}  // namespace

std::shared_ptr<const Plan> plan_of(const db::Snapshot& snapshot, const Recipe& recipe) {
  const Fingerprint layout = layout_stamp(snapshot);
  const auto known = snapshot.memos().latest<Plan>(kUnitPlan, recipe.key());
  if (known.value && known.stamp == layout && still_holds(snapshot, *known.value)) return known.value;

  auto plan = std::make_shared<Plan>(Planner(snapshot, recipe).run());
  for (const Member& member : plan->members) {
    plan->fingerprint =
        mix(plan->fingerprint, member.ingredient.file.index, member.quire.index, member.headers);
  }
  snapshot.memos().count_run(kUnitPlan);
  snapshot.memos().put(kUnitPlan, recipe.key(), layout, plan);
  return plan;
}

Name chapter_in_unit(const Member& member, const FileSummary& summary, const ChapterHeader& header) {
  if (!member.quire || header.title != summary.chapters.front().title) return header.title;
  return Name::of(fmt::format("{}--{}", member.quire, header.title));
}

}  // namespace codex::units
