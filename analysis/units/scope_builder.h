#pragma once

#include <memory>
#include <vector>

#include "units/plan.h"

namespace codex::units {

/// Makes the Scope of a plan, and finds what is wrong with its names, selections and pages.
class ScopeBuilder {
 public:
  using Summaries = std::vector<std::shared_ptr<const FileSummary>>;

  /// One summary for each member.
  static Scope build(const Plan& plan, const Summaries& summaries);

 private:
  ScopeBuilder(const Plan& plan, const Summaries& summaries) : plan_(plan), summaries_(summaries) {}

  void declare(const Symbol& symbol);
  void declare_value(const Symbol& symbol, uint32_t index);
  void settle(const Symbol& first, Scope::Rivals& rivals);
  void apply_selections();
  void check_repeated_selections(const FileSummary& summary);
  void check_pages();
  bool gives_way(const Symbol& symbol) const;
  void report_repeat(const Symbol& again, const Symbol& first, std::string message);

  const Plan& plan_;
  const Summaries& summaries_;
  Scope scope_;
};

}  // namespace codex::units
