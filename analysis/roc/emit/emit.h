#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/program.h"
#include "roc/refusal.h"
#include "threading/doors.h"

namespace codex::roc {

/// Ties a range of emitted text to the Codex it came from.
struct Mapping {
  Span roc;
  Site codex;
};

struct Module {
  std::string file_name;
  std::string text = {};
  std::vector<Mapping> mappings = {};
  /// The user may write their own instead: `Machine.roc`, or the skeleton for an effect that nothing handles.
  bool is_replaceable = false;
};

struct EmittedDefinition {
  /// `fill_row! : Mem.Mem, I64, I64 => (Mem.Mem, I64)`; empty if its type is refused.
  std::string signature;
  /// The definition itself, or one that a rewrite made of it.
  struct Version {
    std::string signature;
    /// As rewritten.
    core::DefinitionPtr definition;
    threading::State state = threading::State::None;
  };
  /// In the order of `text`.
  std::vector<Version> versions = {};
  /// Empty if there is a refusal.
  std::string text = {};
  std::vector<Mapping> mappings = {};
  std::vector<Refusal> refusals = {};
  /// Sentences for a hover, on how it is emitted where that is not plain to see.
  std::vector<std::string> notes = {};
};

struct EmittedUnit {
  /// With the runtime modules that they import. Empty if a refusal blocks, or the roots reach an error.
  std::vector<Module> modules;
  /// Those that block.
  std::vector<Refusal> refusals;
};

struct EmitOptions {
  bool whole = false;
  /// The prose of an item, for doc comments.
  std::function<std::string(DefId)> prose;
};

/// These all read the same memo, query `emit-definition`, so refusals come only from writing the Roc.
EmittedDefinition emit_definition(const core::Program& program, DefId id, const EmitOptions& options = {});
EmittedUnit emit_unit(const core::Program& program, const EmitOptions& options = {});
/// The modules of one definition, with only the annotations of what it mentions, the types that those need,
/// and no runtime. Empty if it is refused.
std::vector<Module> emit_excerpt(const core::Program& program, DefId id);
/// `write! : I64 => {}`, for an operation that nothing handles. Empty if its type is refused.
std::string operation_annotation(const core::Program& program, const check::EffectDeclaration& effect,
                                 const check::Member& operation);
/// Those in one file, in source order, at no cost when neither the file nor what it calls has changed.
std::vector<Refusal> file_refusals(const core::Program& program, FileId file,
                                   const EmitOptions& options = {});

}  // namespace codex::roc
