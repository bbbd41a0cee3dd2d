#include "roc/emit/ruler.h"

#include <algorithm>

#include "roc/idioms.h"

namespace codex::roc {
namespace {

using core::Expr;
using core::Kind;

constexpr int kLineWidth = 110;
/// Far to the right, a long line reads better than a break after every word.
constexpr int kLeastRoom = 45;
constexpr size_t kTemporaryWidth = 6;
/// Of `CceText.show_int()` or `Mem.load!(, 4)`.
constexpr size_t kRuntimeCallWidth = 18;
constexpr size_t kSeparatorWidth = 2;

bool opens_bracket(const Expr& expr) {
  return expr.is(Kind::Lambda) || expr.is(Kind::List) || expr.is(Kind::Record) || expr.is(Kind::FieldStore) ||
         expr.op == core::Op::Append;
}

}  // namespace

int Ruler::room() const { return std::max(kLineWidth - static_cast<int>(page_.column()), kLeastRoom); }

size_t Ruler::own_width(const Expr& expr) const {
  const size_t name = expr.name.text().size();
  switch (expr.kind) {
    case Kind::Integer: return std::to_string(expr.number).size();
    case Kind::Real:
    case Kind::Boolean: return kTemporaryWidth;
    case Kind::Text: return expr.text.size() + 2;
    case Kind::Char: return kRuntimeCallWidth;
    case Kind::Bind:
    case Kind::Local: {
      const Name local = definition_.locals[expr.local()].name;
      return local ? local.text().size() : kTemporaryWidth;
    }
    case Kind::Global: {
      const bool is_near = expr.definition.chapter() == definition_.id.chapter();
      return name + (is_near ? 0 : page_.names().module_of(expr.definition).size() + 1);
    }
    case Kind::Builtin: {
      const Idiom* idiom = find_idiom(expr.name.text(), On::Any, false);
      return idiom != nullptr ? idiom->roc.size() - 3 * idiom->arity() : kRuntimeCallWidth;
    }
    case Kind::Binary:
      return expr.op == core::Op::Divide || expr.op == core::Op::Cons ? kRuntimeCallWidth : 1;
    case Kind::Record: return name + kRuntimeCallWidth / 2;
    case Kind::If: return std::string_view("if {} else {}").size();
    default: return name + 1;
  }
}

int Ruler::room_after(const Expr& expr, int room) const {
  if (expr.is(Kind::Block) || expr.is(Kind::Match)) return -1;
  room -= static_cast<int>(own_width(expr));
  for (const Expr& part : expr.parts) {
    if (room < 0 || (expr.is(Kind::If) && part.is(Kind::If))) return -1;
    // A chain of appends is one call.
    if (part.op == core::Op::Append && expr.op != core::Op::Append)
      room -= static_cast<int>(kRuntimeCallWidth);
    room = room_after(part, &part == expr.parts.data() ? room : room - static_cast<int>(kSeparatorWidth));
  }
  return room;
}

bool Ruler::keeps_line(std::span<const Expr> arguments) const {
  if (arguments.size() <= 1) return true;
  int left = room();
  for (const Expr& argument : arguments.first(arguments.size() - 1)) {
    left = room_after(argument, left) - static_cast<int>(kSeparatorWidth);
    if (left < 0) return false;
  }
  return opens_bracket(arguments.back()) || room_after(arguments.back(), left) >= 0;
}

}  // namespace codex::roc
