#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "roc/emit/page.h"

namespace codex::roc {

/// Names one definition's locals as they come into scope. Roc allows no shadowing, and no unread name.
class LocalNames {
 public:
  LocalNames(const core::Definition& definition, Page& page);

  const std::string& bind(core::LocalId local);
  const std::string& of(core::LocalId local) const { return names_[local]; }
  bool is_read(core::LocalId local) const { return is_read_[local]; }

  /// What is bound while it lives goes out of scope with it.
  class Scope {
   public:
    explicit Scope(LocalNames& names) : names_(names), outer_(names.bound_.size()) {}
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    LocalNames& names_;
    size_t outer_;
  };

 private:
  const core::Definition& definition_;
  Page& page_;
  std::vector<bool> is_read_;
  std::vector<std::string> names_;
  std::vector<std::string> bound_;
  std::unordered_set<std::string> in_scope_;
  /// The locals' own names, which a numbered one must not take first.
  std::unordered_set<std::string> written_;
  std::unordered_map<std::string, uint32_t> last_number_;
};

/// `dev`, `mem` or `machine`.
Name state_name(threading::State state);
/// Of the locals that hold the state. No Codex type is spelled so.
check::Type state_type();

}  // namespace codex::roc
