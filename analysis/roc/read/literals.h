#pragma once

#include <cstdint>
#include <string>

#include "roc/read/syntax.h"

namespace codex::roc::read {

/// A literal above the highest Integer stands for the same 64 bits.
int64_t integer_value(const Node& number);

/// A string's characters, as Codex's alphabet has them.
std::string codex_text(const Node& string);

/// The shortest digits that give the same Real, with a point and no exponent.
std::string real_digits(double value);
std::string real_digits(float value);
std::string real_digits(const Node& number, bool is_narrow);

}  // namespace codex::roc::read
