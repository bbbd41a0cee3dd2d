#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/ids.h"

namespace codex::threading {

enum class State : uint8_t { None, Device, Mem, Machine };

/// Also the name of its Roc module and type.
std::string_view name_of(State state);

/// The label that marks the type of a function value that threads Mem or Machine. No Codex can spell it.
constexpr std::string_view kStateLabel = "%state";

/// Whether the state stands in for that effect label, which then is no Roc effect.
bool absorbs(State state, Name label);

/// A builtin or operation that reads or writes the state. Its Roc function takes the state first and gives
/// `(state, answer)`.
struct Door {
  std::string_view name;
  /// A Mem door also serves Machine.
  State state;
  /// Empty for a door that the scheduler replaces before any Roc is written.
  std::string_view function;
  uint8_t arity;
  /// What the function takes after the state, where that is not just the Codex arguments: a digit stands for
  /// the argument of that index and `=N` for the constant N, as in `0 1 =4`.
  std::string_view arguments = {};
  /// The function to call under Machine, if it differs.
  std::string_view machine_function = {};
  /// A heap mark: it gives no unit a state, and is a door only in a unit that has Mem or Machine.
  bool is_mark = false;

  std::string_view function_under(State unit_state) const {
    return unit_state == State::Machine && !machine_function.empty() ? machine_function : function;
  }
  bool is_host_effect() const { return function.ends_with('!'); }
  bool serves(State unit_state) const {
    return state == unit_state || (state == State::Mem && unit_state == State::Machine);
  }
};

std::span<const Door> doors();
const Door* find_door(Name name);

}  // namespace codex::threading
