#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "core/program.h"

namespace codex::roc {

/// The module of the opening's chapter: the app, which has no wrapper and which no other module can import.
inline const std::string kMainModule = "main";

/// Modules that are written into another, since Roc's imports may not form a cycle.
using Merges = std::map<std::string, std::string>;

/// The module and the Roc name of each definition and type of a unit. Immutable.
class Names {
 public:
  Names(const core::Program& program, const Merges& merges);

  const std::string& module_of(DefId id) const;
  /// Its chapter's, unless the user's module of an effect needs it: that can import no module that calls it.
  const std::string& module_of_type(Name type) const;
  /// Unique in its module, and without any `!`.
  const std::string& of_definition(DefId id) const;
  const std::string& of_type(Name type) const;
  /// Of every type's name and module.
  Fingerprint of_types() const { return of_types_; }
  bool defines(const std::string& module, const std::string& name) const;
  /// The module that the user writes for an effect that nothing handles.
  std::string module_of_effect(const std::string& effect) const;

 private:
  void place(Name chapter, const std::string& module, const Merges& merges);
  void place_types_of(const check::EffectDeclaration& effect, const core::Program& program);

  std::unordered_map<Name, std::string> modules_;
  std::unordered_map<Name, std::string> type_modules_;
  /// Each module under its name in lower case, since some file systems tell no more apart.
  std::unordered_map<std::string, std::string> spellings_;
  std::unordered_map<DefId, std::string> definitions_;
  std::unordered_map<Name, std::string> types_;
  std::unordered_map<std::string, std::unordered_set<std::string>> defined_;
  Fingerprint of_types_ = 0;
};

/// Query `roc-names`: with no module merged.
std::shared_ptr<const Names> names(const core::Program& program);

}  // namespace codex::roc
