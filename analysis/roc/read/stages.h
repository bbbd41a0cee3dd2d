#pragma once

#include <string>

#include "roc/read/program.h"

/// What happens to a program after its bodies are read, in this order.
namespace codex::roc::read {

/// Removes the state from every function and type. Each state value must be used once, and in order.
void unthread(Program& program);

/// Turns `main!` into the `opening`.
void find_opening(Program& program);

/// Codex wraps by an operand's type, so each wrapping operator gets a function whose parameters have it.
void name_wrapping(Program& program);

/// Gives each function type the effects that it can have, and marks the terms that have one.
void infer_effects(Program& program);

/// Folds the emitter's temporaries back into the expressions that they were taken from.
void fold_temporaries(Program& program);

/// Leaves only shapes that Codex has, and of those the ones that a person would write.
void tidy(Program& program);

/// Roc's lists and records are values, and Codex writes its own in place. This copies one first wherever
/// another holder might see the write.
void protect_writes(Program& program);

/// Spells every name as Codex does, with no two alike.
void choose_names(Program& program);

/// One resolved unit.
std::string print_unit(const Program& program);
std::string print_definition(const Program& program, const Definition& definition);

}  // namespace codex::roc::read
