#include "roc/idioms.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace codex::roc {
namespace {

struct Row {
  std::string_view codex;
  On on;
  std::string_view roc;
  Precedence precedence = Precedence::Atom;
  /// The Roc in a kernel, where changing each 64 to 32 does not give it; `-` for none.
  std::string_view kernel = {};
};

using enum On;
using enum Precedence;

// The kernel form of a Real row also serves approximate operands everywhere.
// clang-format off
constexpr Row kRows[] = {
    {"+", Integer, "$0 + $1", Sum, "I32.plus_wrap($0, $1)"},
    {"-", Integer, "$0 - $1", Sum, "I32.minus_wrap($0, $1)"},
    {"*", Integer, "$0 * $1", Product, "I32.times_wrap($0, $1)"},
    {"/", Integer, "I64.div_trunc_by($0, $1)", Atom, "Device.div($0, $1)"},
    {"^", Integer, "Prelude.int_pow($0, $1)", Atom, "Device.pow($0, $1)"},
    {"+", WrappingInteger, "I64.plus_wrap($0, $1)"},
    {"-", WrappingInteger, "I64.minus_wrap($0, $1)"},
    {"*", WrappingInteger, "I64.times_wrap($0, $1)"},
    {"negate", Integer, "Prelude.int_neg($0)", Atom, "Device.neg($0)"},
    {"compare", Integer, "Prelude.int_compare($0, $1)", Atom, "-"},
    {"abs", Any, "Prelude.int_abs($0)", Atom, "Device.abs($0)"},
    {"min", Any, "I64.min($0, $1)"},
    {"max", Any, "I64.max($0, $1)"},
    {"int-mod", Any, "Prelude.int_mod($0, $1)", Atom, "Device.mod($0, $1)"},
    {"int-rem", Any, "I64.rem_by($0, $1)", Atom, "Device.rem($0, $1)"},
    {"bit-and", Any, "I64.bitwise_and($0, $1)"},
    {"bit-or", Any, "I64.bitwise_or($0, $1)"},
    {"bit-xor", Any, "I64.bitwise_xor($0, $1)"},
    {"bit-not", Any, "I64.bitwise_not($0)"},
    {"bit-shl", Any, "Prelude.shl($0, $1)", Atom, "I32.shl_wrap($0, I32.to_u8_wrap($1))"},
    {"bit-shr", Any, "Prelude.shr($0, $1)", Atom, "I32.shr_wrap($0, I32.to_u8_wrap($1))"},
    {"bit-shru", Any, "Prelude.shru($0, $1)", Atom, "I32.shr_zf_wrap($0, I32.to_u8_wrap($1))"},
    {"bit-shl", ShiftedInteger, "I64.shl_wrap($0, I64.to_u8_wrap($1))", Atom, "-"},
    {"bit-shr", ShiftedInteger, "I64.shr_wrap($0, I64.to_u8_wrap($1))", Atom, "-"},
    {"bit-shru", ShiftedInteger, "I64.shr_zf_wrap($0, I64.to_u8_wrap($1))", Atom, "-"},
    {"__wrapped", Any, "Prelude.wrapped($0, $1, $2)", Atom, "-"},
    {"__clamped", Any, "Prelude.clamped($0, $1, $2)", Atom, "-"},
    {"__bounded", Any, "Prelude.bounded($0, $1, $2)", Atom, "-"},

    {"+", Real, "$0 + $1", Sum},
    {"-", Real, "$0 - $1", Sum},
    {"*", Real, "$0 * $1", Product},
    {"/", Real, "$0 / $1", Product},
    {"negate", Real, "-$0", Prefix},
    {"+", TrappingReal, "Prelude.trap_f64($0 + $1)"},
    {"-", TrappingReal, "Prelude.trap_f64($0 - $1)"},
    {"*", TrappingReal, "Prelude.trap_f64($0 * $1)"},
    {"/", TrappingReal, "Prelude.trap_f64($0 / $1)"},
    {"+", SaturatingReal, "Prelude.sat_f64($0 + $1)"},
    {"-", SaturatingReal, "Prelude.sat_f64($0 - $1)"},
    {"*", SaturatingReal, "Prelude.sat_f64($0 * $1)"},
    {"/", SaturatingReal, "Prelude.sat_f64($0 / $1)"},
    {"~", Real, "Prelude.approx_eq($0, $1)", Atom, "Prelude.approx_eq32($0, $1)"},
    {"~0", Real, "Prelude.ordinal($0) == Prelude.ordinal($1)", Comparison, "Prelude.ordinal32($0) == Prelude.ordinal32($1)"},
    {"real-from-int", Any, "I64.to_f64($0)"},
    {"real-to-int", Any, "Prelude.real_to_int($0)", Atom, "Device.real_to_int($0)"},
    {"real-to-bits", Any, "U64.to_i64_wrap(F64.to_bits($0))", Atom, "U32.to_i32_wrap(F32.to_bits($0))"},
    {"bits-to-real", Any, "F64.from_bits(I64.to_u64_wrap($0))", Atom, "F32.from_bits(I32.to_u32_wrap($0))"},
    {"real-approx-from-int", Any, "I64.to_f32($0)"},
    {"real-approx-to-int", Any, "Prelude.real_to_int(F32.to_f64($0))", Atom, "Device.real_to_int($0)"},
    {"real-approx-to-bits", Any, "U32.to_i64(F32.to_bits($0))", Atom, "U32.to_i32_wrap(F32.to_bits($0))"},
    {"bits-to-real-approx", Any, "F32.from_bits(I64.to_u32_wrap($0))"},
    {"to-real-approx", Any, "F64.to_f32_wrap($0)", Atom, "$0"},
    {"from-real-approx", Any, "F32.to_f64($0)", Atom, "$0"},
    {"to-real-trapping", Any, "$0"},
    {"from-real-trapping", Any, "$0"},
    {"to-real-saturating", Any, "$0"},
    {"from-real-saturating", Any, "$0"},
    {"to-real-approx-trapping", Any, "$0"},
    {"from-real-approx-trapping", Any, "$0"},
    {"to-real-approx-saturating", Any, "$0"},
    {"from-real-approx-saturating", Any, "$0"},

    {"==", Any, "$0 == $1", Comparison},
    {"/=", Any, "$0 != $1", Comparison},
    {"<", Any, "$0 < $1", Comparison},
    {">", Any, "$0 > $1", Comparison},
    {"<=", Any, "$0 <= $1", Comparison},
    {">=", Any, "$0 >= $1", Comparison},
    {"and", Any, "$0 and $1", And},
    {"or", Any, "$0 or $1", Or},
    {"xor", Boolean, "$0 != $1", Comparison},
    {"not", Any, "!$0", Prefix},

    {"&", Text, "CceText.concat($0, $1)"},
    {"show", Integer, "CceText.show_int($0)", Atom, "CceText.show_int(I32.to_i64($0))"},
    {"show", Real, "CceText.of_str(Prelude.real_to_str($0))", Atom, "CceText.of_str(Prelude.real_to_str(F32.to_f64($0)))"},
    {"show", Boolean, "CceText.show_bool($0)"},
    {"show", Char, "CceText.show_int(CceChar.code($0))"},
    {"show", Text, "$0"},
    {"integer-to-text", Any, "CceText.show_int($0)", Atom, "CceText.show_int(I32.to_i64($0))"},
    {"text-length", Any, "CceText.len($0)", Atom, "I64.to_i32_wrap(CceText.len($0))"},
    {"text-to-integer", Any, "CceText.to_integer($0)", Atom, "-"},
    {"text-to-double-bits", Any, "CceText.to_double_bits($0)", Atom, "-"},
    {"text-compare", Any, "CceText.compare($0, $1)", Atom, "-"},
    {"compare", Text, "CceText.compare($0, $1)", Atom, "-"},
    {"text-contains", Any, "CceText.contains($0, $1)"},
    {"text-starts-with", Any, "CceText.starts_with($0, $1)"},
    {"text-replace", Any, "CceText.replace($0, $1, $2)"},
    {"text-split", Any, "CceText.split($0, $1)"},
    {"text-concat-list", Any, "CceText.concat_list($0)"},
    {"raw-bytes-to-text", Any, "CceText.of_bytes($0)", Atom, "-"},
    {"substring", Any, "CceText.substring($0, $1, $2)", Atom, "-"},
    {"char-at", Any, "CceText.char_at($0, $1)", Atom, "-"},
    {"char-code-at", Any, "CceText.char_code_at($0, $1)", Atom, "-"},
    {"char-to-text", Any, "CceText.char_to_text($0)"},
    {"char-encode", Any, "CceText.char_encode($0)"},
    {"char-code", Any, "CceChar.code($0)", Atom, "I64.to_i32_wrap(CceChar.code($0))"},
    {"code-to-char", Any, "CceChar.of_code($0)", Atom, "CceChar.of_code(I32.to_i64($0))"},
    {"is-letter", Any, "CceChar.is_letter($0)"},
    {"is-digit", Any, "CceChar.is_digit($0)"},
    {"is-whitespace", Any, "CceChar.is_whitespace($0)"},

    {"&", List, "List.concat($0, $1)"},
    {"::", Any, "List.concat([$0], $1)"},
    {"list-length", Any, "U64.to_i64_wrap(List.len($0))"},
    {"fail", Any, "crash(CceText.printed($0))", Atom, "-"},
    {"list-at", Any, "List.get($0, I64.to_u64_wrap($1)) ?? crash(\"list-at: index out of range\")", Default},
    {"list-set-at", Any, "List.set($0, I64.to_u64_wrap($1), $2) ?? crash(\"list-set-at: index out of range\")", Default},
    {"list-insert-at", Any, "List.insert($0, I64.to_u64_wrap($1), $2) ?? crash(\"list-insert-at: index out of range\")", Default},
    {"list-push", Any, "List.append($0, $1)"},
    {"list-snoc", Any, "List.append($0, $1)"},
    {"__list-len", Any, "U64.to_i64_wrap(List.len($0))"},
    {"__list-head", Any, "List.first($0) ?? crash(\"the list is empty\")", Default},
    {"__list-tail", Any, "List.drop_first($0, 1)"},
    {"__list-with-capacity", Any, "List.with_capacity(I64.to_u64_wrap($0))"},
    {"vec-empty", Any, "[]"},
    {"vec-singleton", Any, "[$0]"},
    {"vec-cons", Any, "Prelude.vec_cons($0, $1)"},
    {"vec-head", Any, "List.first($0) ?? crash(\"the list is empty\")", Default},
    {"vec-length", Any, "U64.to_i64_wrap(List.len($0))"},
    {"__linked-list-empty", Any, "Prelude.linked_empty($0)", Atom, "-"},
    {"__linked-list-push", Any, "Prelude.linked_push($0, $1)"},
    {"__linked-list-to-list", Any, "Prelude.linked_to_list($0)"},

    {"+", Vector, "Vector.add($0, $1)"},
    {"-", Vector, "Vector.sub($0, $1)"},
    {"*", Vector, "Vector.mul($0, $1)"},
    {"/", Vector, "Vector.div($0, $1)"},
    {"+", IntegerVector, "Vector.int_add($0, $1)", Atom, "-"},
    {"-", IntegerVector, "Vector.int_sub($0, $1)", Atom, "-"},
    {"*", IntegerVector, "Vector.int_mul($0, $1)", Atom, "-"},
    {"/", IntegerVector, "Vector.int_div($0, $1)", Atom, "-"},
    {"==", Vector, "Vector.eq($0, $1)"},
    {"/=", Vector, "Vector.ne($0, $1)"},
    {"<", Vector, "Vector.lt($0, $1)"},
    {">", Vector, "Vector.gt($0, $1)"},
    {"<=", Vector, "Vector.lte($0, $1)"},
    {">=", Vector, "Vector.gte($0, $1)"},
    {"~", Vector, "Vector.approx_eq($0, $1)", Atom, "-"},
    {"~", ApproximateVector, "Vector.approx_eq32($0, $1)"},
    {"~0", Vector, "Vector.approx_exact($0, $1)", Atom, "-"},
    {"~0", ApproximateVector, "Vector.approx_exact32($0, $1)"},
    {"vec-add", Any, "Vector.add($0, $1)"},
    {"vec-sub", Any, "Vector.sub($0, $1)"},
    {"vec-mul", Any, "Vector.mul($0, $1)"},
    {"vec-div", Any, "Vector.div($0, $1)"},
    {"vec-eq", Any, "Vector.eq($0, $1)"},
    {"vec-ne", Any, "Vector.ne($0, $1)"},
    {"vec-approx-eq", Any, "Vector.approx_eq($0, $1)", Atom, "-"},
    {"vec4-approx-eq", Any, "Vector.approx_eq32($0, $1)"},
    {"vec-approx-exact", Any, "Vector.approx_exact($0, $1)", Atom, "-"},
    {"vec4-approx-exact", Any, "Vector.approx_exact32($0, $1)"},
    {"suggested-vector-width", Any, "Vector.width($0)", Atom, "-"},
    {"suggested-vector-width", Approximate, "Vector.width32($0)", Atom, "-"},
    {"vec-splat", Any, "Vector.splat2($0)"},
    {"vec4-splat", Any, "Vector.splat4($0)"},
    {"vec8-splat", Any, "Vector.splat8($0)"},
    {"vec4d-splat", Any, "Vector.splat4d($0)"},
    {"vec-extract", Any, "Vector.extract($0, $1)", Atom, "Vector.extract($0, I32.to_i64($1))"},
    {"vec-reduce-add", Any, "Vector.reduce_add($0)"},
    {"vec-select", Any, "Vector.select($0, $1, $2)"},
    {"mask-any", Any, "Vector.any($0)"},
    {"mask-all", Any, "Vector.all($0)"},
    {"mask-none", Any, "Vector.none($0)"},
    {"mask-count", Any, "Vector.count($0)", Atom, "I64.to_i32_wrap(Vector.count($0))"},
    {"vec4-extract", Any, "Vector.extract($0, $1)", Atom, "Vector.extract($0, I32.to_i64($1))"},
    {"vec4-reduce-add", Any, "Vector.reduce_add($0)"},
    {"vec4-select", Any, "Vector.select($0, $1, $2)"},
    {"mask4-any", Any, "Vector.any($0)"},
    {"mask4-all", Any, "Vector.all($0)"},
    {"mask4-none", Any, "Vector.none($0)"},
    {"mask4-count", Any, "Vector.count($0)", Atom, "I64.to_i32_wrap(Vector.count($0))"},
    {"vec8-extract", Any, "Vector.extract($0, $1)", Atom, "Vector.extract($0, I32.to_i64($1))"},
    {"vec8-reduce-add", Any, "Vector.reduce_add($0)"},
    {"vec8-select", Any, "Vector.select($0, $1, $2)"},
    {"mask8-any", Any, "Vector.any($0)"},
    {"mask8-all", Any, "Vector.all($0)"},
    {"mask8-none", Any, "Vector.none($0)"},
    {"mask8-count", Any, "Vector.count($0)", Atom, "I64.to_i32_wrap(Vector.count($0))"},
    {"vec4d-extract", Any, "Vector.extract($0, $1)", Atom, "Vector.extract($0, I32.to_i64($1))"},
    {"vec4d-reduce-add", Any, "Vector.reduce_add($0)"},
    {"vec4d-select", Any, "Vector.select($0, $1, $2)"},
    {"mask4d-any", Any, "Vector.any($0)"},
    {"mask4d-all", Any, "Vector.all($0)"},
    {"mask4d-none", Any, "Vector.none($0)"},
    {"mask4d-count", Any, "Vector.count($0)", Atom, "I64.to_i32_wrap(Vector.count($0))"},

    {"print-line-uni", Any, "Console.line!(CceText.printed($0))"},
    {"print-line", Any, "Console.line!(CceText.printed($0))"},
    {"print-error", Any, "Console.line!(CceText.printed($0))"},
    {"print-error-uni", Any, "Console.line!(CceText.printed($0))"},
    {"print-uni", Any, "Console.write!(CceText.printed($0))"},
    {"print-text", Any, "Console.write!(CceText.raw($0))"},
    {"print-line-raw", Any, "Console.line!(CceText.raw($0))"},
    {"read-file-uni", Any, "CceText.of_str(Console.read_input!(CceText.printed($0)))"},
    {"read-line", Any, "Console.read_line!()"},
    {"read-line-cce", Any, "Console.read_line!()"},

    {"__heap-base", Any, "6291456"},
    {"__heap-save", Any, "6291456"},
    {"__heap-restore", Any, "Prelude.no_heap($0)", Atom, "-"},
    {"__no-arm", Any, "crash(\"no arm matches\")"},
    {"__view-get", Any, "Views.get($0, $1)"},
    {"__view-new", Any, "Views.new($0, $1)"},
    {"__view-tail", Any, "Views.tail($0, $1)"},
    {"__view-set", Any, "Views.set($0, $1, $2, $3)"},
    {"__view-insert", Any, "Views.insert($0, $1, $2, $3)"},
    {"__view-push", Any, "Views.push($0, $1, $2)"},
    {"__at-run-time", Any, "Prelude.at_run_time($0, |known| known)"},
    {"address-of", Integer, "$0"},
    {"pit-input-hz", Any, "1193182"},
    {"pit-count", Any, "11932"},
    {"get-args", Any, "[]"},
    {"memory-fence", Any, "Prelude.fence($0)", Atom, "-"},
};
// clang-format on

std::string at_32_bits(std::string_view roc, std::initializer_list<std::string_view> wide_names) {
  std::string text(roc);
  for (const std::string_view name : wide_names) {
    for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at)) {
      text.replace(at + name.find("64"), 2, "32");
    }
  }
  return text;
}

std::string in_kernel(const Row& row) {
  return row.kernel.empty() ? at_32_bits(row.roc, {"I64", "F64", "_i64", "_f64"}) : std::string(row.kernel);
}

On approximate(On on) {
  switch (on) {
    case Real: return Approximate;
    case TrappingReal: return TrappingApproximate;
    case SaturatingReal: return SaturatingApproximate;
    default: return on;
  }
}

struct Table {
  explicit Table(bool kernel) {
    for (const Row& row : kRows) {
      if (kernel && row.kernel == "-") continue;
      const bool became_call = kernel && !row.kernel.empty() && row.precedence != Comparison;
      rows.push_back({row.codex, row.on, kernel ? in_kernel(row) : std::string(row.roc),
                      became_call ? Atom : row.precedence});
      if (approximate(row.on) != row.on) {
        rows.push_back({row.codex, approximate(row.on), in_kernel(row), row.precedence});
      }
    }
    for (const Idiom& row : rows) by_name[row.codex].push_back(&row);
  }

  std::vector<Idiom> rows;
  std::unordered_map<std::string_view, std::vector<const Idiom*>> by_name;
};

const Table& table(bool kernel) {
  static const Table kWide(false);
  static const Table kNarrow(true);
  return kernel ? kNarrow : kWide;
}

/// The operand whose rows serve `on` where it has none: a mode matters to `+`, but not to `show`.
On plainer(On on) {
  switch (on) {
    case WrappingInteger: return Integer;
    case TrappingReal:
    case SaturatingReal: return Real;
    case TrappingApproximate:
    case SaturatingApproximate: return Approximate;
    case IntegerVector:
    case ApproximateVector: return Vector;
    default: return Any;
  }
}

}  // namespace

size_t Idiom::arity() const { return static_cast<size_t>(std::count(roc.begin(), roc.end(), '$')); }

bool Idiom::is_generic() const {
  const std::string_view call = std::string_view(roc).substr(0, roc.find('$'));
  const auto has = [&](std::string_view word) { return call.find(word) != std::string_view::npos; };
  if (call.ends_with("_wrap(")) return false;
  return !has("(") || has("List.") || has("Vector.") || has("linked_") || has("vec_") || has("at_run_time");
}

std::span<const Idiom> idioms(bool kernel) { return table(kernel).rows; }

const Idiom* find_idiom(std::string_view codex, On on, bool kernel) {
  const auto& by_name = table(kernel).by_name;
  const auto found = by_name.find(codex);
  if (found == by_name.end()) return nullptr;
  for (;; on = plainer(on)) {
    for (const Idiom* row : found->second) {
      if (row->on == on) return row;
    }
    if (on == Any) return nullptr;
  }
}

}  // namespace codex::roc
