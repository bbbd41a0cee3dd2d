#pragma once

#include <string_view>

#include "roc/read/accessors.h"
#include "roc/read/program.h"

/// What happens to a program after its bodies are read, in this order.
namespace codex::roc::read {

/// A module whose functions have effects and only crash is the skeleton of an effect, and they its
/// operations.
void find_operations(Program& program);

/// Removes the state from every function and type. Each state value must be used once, and in order. With
/// `may_look`, a function may also take the newest to read it.
void unthread(Program& program, std::string_view state_name, bool may_look = false);

/// Roc has no mutual tail calls, so there such functions take turns under a driver. This has them call each
/// other again.
void undo_turns(Program& program);

/// Turns `main!` into the `opening`.
void find_opening(Program& program);

/// Codex wraps by an operand's type, so each wrapping operator gets a function whose parameters have it.
void name_wrapping(Program& program);

/// Gives each function type the effects that it can have, and marks the terms that have one.
void infer_effects(Program& program);

/// Folds the emitter's temporaries back into the expressions that they were taken from.
void fold_temporaries(Program& program);

/// Unthreads the store, and turns the calls of its accessors into marked builtins.
void open_store(Program& program, const Accessors& accessors);

/// Part of that: the functions that only read the store must compare two values field by field, and become
/// `==`.
void restore_equalities(Program& program);

/// Leaves only shapes that Codex has, and of those the ones that a person would write.
void tidy(Program& program);

/// Roc's lists and records are values, and Codex writes its own in place. This copies one first wherever
/// another holder might see the write.
void protect_writes(Program& program);

/// Puts each object in the place of its index, and a write in place in that of each marked builtin.
void restore_objects(Program& program);

/// Codex has no literal of the type Nothing, so each `{}` that is left becomes a constant of that type.
void name_nothing(Program& program);

/// Spells every name as Codex does, with no two alike.
void choose_names(Program& program);

}  // namespace codex::roc::read
