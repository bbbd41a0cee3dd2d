#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "units/file_summary.h"
#include "units/recipe.h"

namespace codex::units {

/// Every unit has these Foreword chapters: `for` needs the first, and tuples the second.
inline constexpr std::string_view kImplicitChapters[] = {"ListUtils", "Tuple"};

struct Member {
  Ingredient ingredient;
  /// That of the cite which brought the file in; none for a listed file.
  Name quire;
  /// Only the language's own syntax asks for it.
  bool is_implicit = false;
  /// Its `FileSummary::headers` when the plan was made.
  Fingerprint headers = 0;
};

/// A cite that resolved.
struct Link {
  Cite cite;
  FileId file;
  /// As `Scope::chapter_of` spells it.
  Name chapter;
};

/// Which files a recipe comes to, and how they cite each other.
struct Plan {
  /// Dependencies first.
  std::vector<Member> members;
  std::unordered_map<FileId, uint32_t> positions;
  /// In unit order.
  std::vector<Link> links;
  std::vector<Problem> problems;
  /// Cited files that could not be read, and why not.
  std::vector<std::pair<FileId, SourceText::Fault>> unreadable;
  /// The first listed file that declares `opening`.
  FileId entry;
  /// Some file that belongs to the unit could not be had.
  bool is_incomplete = false;
  /// Of the members and their headers.
  Fingerprint fingerprint = 0;
};

/// Query `unit-plan`. It runs again only when the layout or a member's headers change.
std::shared_ptr<const Plan> plan_of(const db::Snapshot& snapshot, const Recipe& recipe);

/// The name by which the unit knows one of the member's chapters.
Name chapter_in_unit(const Member& member, const FileSummary& summary, const ChapterHeader& header);

}  // namespace codex::units
