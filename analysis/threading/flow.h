#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/program.h"

namespace codex::threading {

/// A set of things that running a function may need, such as the state. NeedRules give the bits meaning.
using Needs = uint64_t;
constexpr Needs kAllNeeds = ~Needs{0};

/// What to infer.
class NeedRules {
 public:
  virtual ~NeedRules() = default;

  struct Leaf {
    Needs needs = 0;
    /// How many arguments it takes before it runs.
    size_t arity = 0;
  };
  /// What a Builtin or Operation needs, beyond what the rows of its type say.
  virtual Leaf of_leaf(const core::Expr& leaf) const = 0;
  virtual Needs of_row(const check::Row& /*row*/) const { return 0; }
  /// What `expr` supplies to that part, which its surroundings then do not need.
  virtual Needs supplied(const core::Expr& /*expr*/, size_t /*part*/) const { return 0; }
  /// Adds labels that say `needs`.
  virtual void mark(check::Row& row, Needs needs) const = 0;

  /// Of all that the functions above read.
  Fingerprint fingerprint = 0;
  /// The needs that spread, as the closure's do, to whatever merely mentions a function.
  Needs by_mention = 0;
  /// Follows a definition's name in that of its copy.
  std::string_view copy_suffix;
};

/// A variable for the needs of one arrow. A type's arrows have consecutive slots, in pre-order.
using Slot = uint32_t;

uint32_t count_arrows(check::Type type);

struct Slots {
  check::Type type;
  Slot first = 0;

  /// What is left after that many arguments; its `first` is the next arrow's own slot.
  Slots after(size_t arguments) const;
  Slots parameter() const { return {type->arguments[0], first + 1}; }
  bool is_arrow() const { return type.is(check::TypeKind::Function); }
};

template <class Visit>
void each_arrow(Slots slots, const Visit& visit) {
  if (slots.is_arrow()) visit(Slots{slots.type, slots.first++});
  for (const check::Type argument : slots.type->arguments) {
    each_arrow({argument, slots.first}, visit);
    slots.first += count_arrows(argument);
  }
}

/// `to` needs whatever `from` needs, within `mask`.
struct FlowEdge {
  Slot from = 0;
  Slot to = 0;
  Needs mask = kAllNeeds;
};

/// Gives each slot all the needs that flow to it. Where there are `origins`, each slot that gains a need of
/// `by_mention` takes the nearest.
std::vector<Needs> spread(std::vector<Needs> needs, const std::vector<FlowEdge>& edges, Needs by_mention = 0,
                          std::span<DefId> origins = {});

/// Makes the arrows of two types agree. A variable of `general` stands for a part of `instance`, and all the
/// parts that one variable stands for agree with each other.
class Linker {
 public:
  explicit Linker(std::vector<FlowEdge>& edges) : edges_(edges) {}

  void link(Slots general, Slots instance);

 private:
  std::vector<FlowEdge>& edges_;
  std::vector<std::pair<Name, Slots>> variables_;
};

/// How needs flow inside one definition. Its slots are, in order: the definition's own, those of its type, of
/// its locals' types, of its expressions' types in pre-order, and last some that belong to no type.
struct Flow {
  static constexpr Slot kOwn = 0;

  /// A mention of a definition.
  struct Use {
    DefId callee;
    Slots at;
    /// The function that evaluates the mention.
    Slot context = 0;
    uint32_t arrows = count_arrows(at.type);
  };
  /// A value that is put in or taken out of a field of a declared type.
  struct FieldUse {
    Slots owner;
    uint32_t constructor = 0;
    uint32_t field = 0;
    Slots value;
  };

  /// A clause's body, or the function that performs an operation.
  struct OperationUse {
    Name operation;
    Slot slot = 0;
    bool is_clause = false;
  };

  Flow(const core::Definition& definition, const NeedRules& rules);

  uint32_t size = 0;
  /// Of the definition's type.
  uint32_t arrows = 0;
  std::vector<FlowEdge> edges;
  std::vector<std::pair<Slot, Needs>> seeds;
  /// In pre-order.
  std::vector<Use> uses;
  std::vector<FieldUse> field_uses;
  std::vector<OperationUse> operation_uses;
};

}  // namespace codex::threading
