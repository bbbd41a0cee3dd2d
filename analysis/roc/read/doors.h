#pragma once

#include <optional>
#include <vector>

#include "roc/read/program.h"
#include "roc/read/syntax.h"

namespace codex::roc::read {

struct DoorMatch {
  const threading::Door* door = nullptr;
  /// The Roc function's type.
  const Node* type = nullptr;
  /// Where the state and each of the Codex arguments are among the Roc arguments.
  std::vector<size_t> arguments;
};

/// The door that `call` goes through. Doors that share a Roc function and its constants do the same thing.
std::optional<DoorMatch> match_door(const Node& call, const Program& program);

/// Where every door that came back also serves Mem, respells those that it can, so that the unit still has a
/// Machine.
void keep_machine(Program& program);

bool is_label(std::string_view text);
/// Whether declaring `declared` allows `label`.
bool covers(std::string_view declared, std::string_view label);
/// False if the Machine was booted without it.
bool may_declare(const Program& program, std::string_view label);

}  // namespace codex::roc::read
