#pragma once

#include <set>
#include <string>
#include <vector>

#include "roc/read/program.h"

namespace codex::roc::read {

/// The way from a value to a list or record inside it: one field or tuple element a step. It never goes from
/// a record into a constructor.
using Path = std::u32string;
using Paths = std::set<Path>;

/// Those that are followed in a value of this type.
Paths all_paths(Program& program, TypeId type);
/// Of a constructor's value, given those of its arguments.
Paths constructed(Program& program, const Term& tag, const std::vector<Paths>& parts);
size_t step_into(size_t constructor, size_t field);

Paths inside(const Paths& paths, const Path& prefix);
Paths outside_constructors(Paths paths);
void put_under(Paths& into, size_t step, const Paths& paths);
/// Says whether anything went.
bool keep_only(Paths& paths, const Paths& allowed);

}  // namespace codex::roc::read
