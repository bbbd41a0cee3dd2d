#include "roc/emit/heap_measures.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "base/fuel.h"
#include "core/heap_marks.h"
#include "roc/call_graph.h"
#include "roc/emit/allocations.h"
#include "roc/refusal_kinds.h"
#include "roc/rewrite/shapes.h"

namespace codex::roc {
namespace {

using check::TypeKind;
using core::Expr;
using core::Kind;
using core::Op;

template <class Test>
bool mentions(const core::Definition& definition, const Test& test) {
  return std::any_of(definition.mentions.begin(), definition.mentions.end(), test);
}

/// The places through which a mark leaves the definition that took it.
struct Carriers {
  std::unordered_set<DefId> results;
  /// By definition, the parameters' indexes.
  std::unordered_map<DefId, std::unordered_set<size_t>> parameters;
  std::unordered_set<Fingerprint> members;
  size_t count = 0;

  static Fingerprint member(check::Type owner, Name name, size_t index = 0) {
    return mix(check::representation(owner)->name.index, name.index, index);
  }
};

class MarkFollower {
 public:
  MarkFollower(const core::Definition& definition, Carriers& carriers, Allocations& allocations)
      : carriers_(carriers),
        allocations_(allocations),
        // What such a definition gives out is the address of the memory that it reserved.
        allocates_(mentions(definition, [](const auto& each) { return each.name.is("__heap-advance"); })) {
    if (const auto given = carriers.parameters.find(definition.id); given != carriers.parameters.end()) {
      for (const size_t at : given->second) marks_[static_cast<core::LocalId>(at)] = kUnknown;
    }
    if (visit(definition.body)) carry(carriers.results, definition.id);
  }

  std::vector<Span> measures;

 private:
  /// When a mark was taken. Time moves on with each allocation.
  using Time = std::optional<size_t>;
  static constexpr size_t kUnknown = SIZE_MAX;

  template <class Place>
  void carry(std::unordered_set<Place>& places, Place place) {
    if (!allocates_ && places.insert(place).second) ++carriers_.count;
  }

  Time visit(const Expr& expr) {
    if (core::is_heap_mark(expr)) return now_;
    if (expr.is(Kind::Local)) return marks_[expr.local()];
    const size_t before = now_;
    std::vector<Time> parts;
    for (size_t at = 0; at < expr.parts.size(); ++at) {
      if (!names_callee(expr, at)) {
        parts.push_back(visit(expr.parts[at]));
      } else {
        parts.push_back(comes_from_elsewhere(expr.parts[at], {}) ? kUnknown : Time{});
      }
    }

    pass_on(expr, parts);
    if (expr.is(Kind::Binary) && parts[0] && parts[1]) compare(expr, *parts[0], *parts[1]);
    const bool branches = expr.is(Kind::If) || expr.is(Kind::Match);
    if (calls_builtin(expr, "__heap-restore") && parts[1] && parts[1] != kUnknown) {
      now_ = *parts[1];
      is_rewound_ = true;
    } else if (allocations_.may_allocate(expr) || (branches && (now_ != before || is_rewound_))) {
      now_ = ++latest_;
    }
    if (expr.is(Kind::Block) || expr.is(Kind::FieldValue)) return parts.empty() ? Time{} : parts.back();
    return comes_from_elsewhere(expr, parts) ? kUnknown : Time{};
  }

  bool comes_from_elsewhere(const Expr& expr, const std::vector<Time>& parts) const {
    switch (expr.kind) {
      case Kind::Global: return carriers_.results.contains(expr.definition);
      case Kind::Call: return parts[0].has_value();
      case Kind::Field: return carriers_.members.contains(Carriers::member(expr.parts[0].type, expr.name));
      case Kind::Arm: return parts[1].has_value();
      case Kind::If:
      case Kind::Match: return std::any_of(parts.begin() + 1, parts.end(), [](Time each) { return each; });
      default: return false;
    }
  }

  void pass_on(const Expr& expr, const std::vector<Time>& parts) {
    for (size_t at = 0; at < parts.size(); ++at) {
      const Expr& part = expr.parts[at];
      if (expr.is(Kind::ConstructorPattern) && part.is(Kind::Bind) &&
          carriers_.members.contains(Carriers::member(expr.type, expr.name, at))) {
        marks_[part.local()] = kUnknown;
      }
      if (!parts[at]) continue;
      if (expr.is(Kind::Let) && expr.parts[0].is(Kind::Bind)) marks_[expr.parts[0].local()] = parts[at];
      if (expr.is(Kind::Record)) carry(carriers_.members, Carriers::member(expr.type, part.name));
      if (expr.is(Kind::FieldStore)) carry(carriers_.members, Carriers::member(expr.type, expr.name));
      if (!expr.is(Kind::Call) || at == 0) continue;
      const Expr& callee = expr.parts[0];
      if (callee.is(Kind::Global)) carry(carriers_.parameters[callee.definition], at - 1);
      if (callee.is(Kind::Constructor))
        carry(carriers_.members, Carriers::member(expr.type, callee.name, at - 1));
    }
  }

  void compare(const Expr& expr, size_t left, size_t right) {
    if (expr.op != Op::Subtract && !expr.type.is(TypeKind::Boolean)) return;
    // However much lies between them, the later mark is not below the earlier.
    const bool is_left_later = left != kUnknown && (right == kUnknown || left > right);
    const bool asks_order = is_left_later ? expr.op == Op::GreaterEqual || expr.op == Op::Less
                                          : expr.op == Op::LessEqual || expr.op == Op::Greater;
    const bool is_safe = left == right ? left != kUnknown : asks_order && !is_rewound_;
    if (!is_safe) measures.push_back(expr.span);
  }

  Carriers& carriers_;
  Allocations& allocations_;
  bool allocates_;
  std::unordered_map<core::LocalId, Time> marks_;
  size_t now_ = 0;
  size_t latest_ = 0;
  bool is_rewound_ = false;
};

bool may_hold_mark(const core::Definition& definition, const Carriers& carriers) {
  const bool reads_members = definition.holds(Kind::Field) || definition.holds(Kind::ConstructorPattern);
  return carriers.parameters.contains(definition.id) || (reads_members && !carriers.members.empty()) ||
         core::takes_heap_mark(definition) || mentions(definition, [&](const core::Mention& each) {
           return carriers.results.contains(each.definition);
         });
}

}  // namespace

std::vector<Refusal> heap_measures(const core::Program& program, const threading::Closure& closure) {
  std::vector<Refusal> refusals;
  if (!core::takes_heap_mark(program)) return refusals;
  const std::vector<const core::Definition*> definitions = by_ordinal(program);
  Carriers carriers;
  Allocations allocations(program);
  for (std::optional<size_t> known; known != carriers.count;) {
    throw_if_cancelled();
    known = carriers.count;
    refusals.clear();
    for (const core::Definition* definition : definitions) {
      if (!may_hold_mark(*definition, carriers)) continue;
      for (const Span span : MarkFollower(*definition, carriers, allocations).measures) {
        refusals.push_back(
            {refusal::kHeapMeasure.code, definition->id, definition->site(span),
             "this measures Cobblestone's heap, and Roc keeps its lists, records and texts elsewhere",
             closure.reached(definition->id)});
      }
    }
  }
  return refusals;
}

}  // namespace codex::roc
