#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "roc/read/paths.h"

namespace codex::roc::read {

/// A local, or a field of one at any depth.
struct Access {
  size_t local = 0;
  Path path;
};

std::optional<Access> access_of(const Term& term);

/// A builtin that Codex performs in place on its first argument.
bool is_write(const Term& term);

/// Whether a builtin or a match only looks at that part.
bool glances_at(const Term& parent, size_t part);

/// How the program uses its lists and records: which mentions only look, and what is still needed after each.
class Uses {
 public:
  explicit Uses(Program& program);

  /// Whether the part is only looked at, so that nothing holds it once `parent` has its value.
  bool only_looks(const Term& parent, size_t part) const;
  /// The indexes of its parts, with each Access to a list or record last: until the call, it stays in use.
  std::vector<size_t> order_of_use(const Term& term) const;
  /// Whether anything after the Access `mention` reads the list or record at `path` of the same local.
  bool is_needed_after(const Term& mention, const Path& path) const;

 private:
  using Needs = std::map<size_t, Paths>;

  bool is_scalar(const Term& term) const;
  bool is_sum(const Term& term) const;
  bool takes_apart(const Term& match) const;
  bool note_kept(const Term& term, bool is_kept, bool is_captured, std::vector<bool>& parameters) const;
  void note_needs(const Term& term, Needs& needs);
  void note_match_needs(const Term& match, Needs& needs);

  Program& program_;
  /// By definition and parameter: whether it may be written, or outlive the call.
  std::vector<std::vector<bool>> keeps_;
  std::unordered_map<const Term*, Paths> needed_after_;
};

}  // namespace codex::roc::read
