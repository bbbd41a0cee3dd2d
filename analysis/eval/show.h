#pragma once

#include <string>

#include "eval/value.h"

namespace codex::eval {

std::string show_real(double real);

/// The units of `show value`. A constructor is followed by its fields. Refuses a list, record or function,
/// for which Cobblestone shows an address.
std::string show(Value value);

}  // namespace codex::eval
