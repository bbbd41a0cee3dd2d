#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "check/infer/environment.h"
#include "check/infer/terms.h"
#include "syntax/ast.h"

namespace codex::check {

struct Local {
  syntax::Node binder;
  Term type;
  /// An alternative of the arm's pattern that does not bind it, if there is one.
  syntax::Node missing_from;
  /// The local that it hides, counted from 1.
  uint32_t hidden = 0;
  /// Bound by `<-`.
  bool is_statement = false;
};

/// The names in scope in one item. Finding one takes constant time.
class Locals {
 public:
  /// Every name that it is given must be that of one of the item's nodes.
  explicit Locals(const syntax::Item& item) : slots_(std::bit_ceil(item.nodes.size() + 1)) {}

  size_t depth() const { return stack_.size(); }
  std::vector<Local>& all() { return stack_; }

  void bind(syntax::Node binder, Term type) {
    Slot& slot = slot_of(binder.name());
    stack_.push_back({binder, type, {}, slot.local});
    slot.local = static_cast<uint32_t>(stack_.size());
  }

  void unbind_to(size_t depth) {
    for (; stack_.size() > depth; stack_.pop_back())
      slot_of(stack_.back().binder.name()).local = stack_.back().hidden;
  }

  /// The innermost, if it was bound at or after `depth`.
  Local* find(Name name, size_t depth = 0) {
    const uint32_t local = slot_of(name).local;
    return local > depth ? &stack_[local - 1] : nullptr;
  }
  Local* hidden_by(const Local& local, size_t depth = 0) {
    return local.hidden > depth ? &stack_[local.hidden - 1] : nullptr;
  }

  /// Asks the environment once for each name.
  Environment::Value global(Name name, Environment& environment) {
    Slot& slot = slot_of(name);
    if (slot.global == 0) {
      globals_.push_back(environment.value(name));
      slot.global = static_cast<uint32_t>(globals_.size());
    }
    return globals_[slot.global - 1];
  }

 private:
  struct Slot {
    Name name;
    bool is_taken = false;
    uint32_t local = 0;
    uint32_t global = 0;
  };

  Slot& slot_of(Name name) {
    size_t at = mix(0, name.index) & (slots_.size() - 1);
    while (slots_[at].is_taken && slots_[at].name != name) at = (at + 1) & (slots_.size() - 1);
    slots_[at].name = name;
    slots_[at].is_taken = true;
    return slots_[at];
  }

  std::vector<Slot> slots_;
  std::vector<Local> stack_;
  std::vector<Environment::Value> globals_;
};

}  // namespace codex::check
