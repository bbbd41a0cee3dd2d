#pragma once

#include <string_view>
#include <vector>

#include "core/build.h"
#include "roc/store/plan.h"

namespace codex::roc {

/// Calls of the definitions that serve the store. Types are given as they were before the rewrite, and
/// expressions as they are after it.
class Accessors {
 public:
  explicit Accessors(StoreTypes& types) : types_(types) {}

  // `pass_state` gives these four the store.
  core::Expr make(const core::Builder& build, check::Type type, core::Expr contents);
  core::Expr put(const core::Builder& build, check::Type type, core::Expr object, core::Expr contents);
  /// `builtin` writes a list; `operands` are its own.
  core::Expr write_list(const core::Builder& build, check::Type type, Name builtin,
                        std::vector<core::Expr> operands);
  /// Of a viewed list.
  core::Expr tail(const core::Builder& build, check::Type type, core::Expr list);

  core::Expr element(const core::Builder& build, check::Type type, core::Expr store, core::Expr list,
                     core::Expr at);
  core::Expr get(const core::Builder& build, check::Type type, core::Expr store, core::Expr object);
  /// Codex's `==`, which compares what objects hold.
  core::Expr equal(const core::Builder& build, check::Type type, const core::Expr& store, core::Expr left,
                   core::Expr right);
  core::Expr empty(const core::Builder& build);

  /// All that a program with this plan may call.
  std::vector<core::DefinitionPtr> definitions(const StorePlan& plan);

 private:
  core::Expr call(const core::Builder& build, std::string_view verb, check::Type type, check::Type result,
                  bool threaded, std::vector<core::Expr> arguments);
  core::DefinitionPtr define_make(check::Type type);
  core::DefinitionPtr define_get(check::Type type);
  core::DefinitionPtr define_element(check::Type type);
  core::DefinitionPtr define_write(check::Type type, std::string_view verb);
  std::vector<core::DefinitionPtr> define_views(check::Type type);
  core::DefinitionPtr define_equal(check::Type type);
  core::DefinitionPtr define_equal_elements(check::Type type);
  core::Expr equal_members(const core::Builder& build, check::Type type, const core::Expr& store,
                           const core::Expr& left, const core::Expr& right);

  StoreTypes& types_;
  /// The types that `equal` has been asked about.
  std::vector<check::Type> compared_;
};

}  // namespace codex::roc
