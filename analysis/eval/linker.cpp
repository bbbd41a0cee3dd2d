#include "eval/linker.h"

#include <utility>

#include "base/fuel.h"
#include "core/heap_marks.h"
#include "eval/compiler.h"
#include "eval/stop.h"

namespace codex::eval {
namespace {

template <class Table, class Entry>
uint32_t add(Table& table, Entry entry) {
  table.push_back(std::move(entry));
  return static_cast<uint32_t>(table.size() - 1);
}

}  // namespace

Linker::Linker(const core::Program& program, bool is_kernel, Heap& heap, Code& code)
    : program(program),
      is_kernel(is_kernel),
      takes_marks(core::takes_heap_mark(program)),
      heap(heap),
      code_(code) {}

const Function& Linker::link(DefId root) {
  const uint32_t entry = function_of(root);
  while (!waiting_.empty()) {
    throw_if_cancelled();
    const DefId id = waiting_.back();
    waiting_.pop_back();
    Compiler::compile(*this, *program.find(id), function(functions_[id]));
  }
  return function(entry);
}

uint32_t Linker::function_of(DefId id) {
  if (const auto known = functions_.find(id); known != functions_.end()) return known->second;
  const core::Definition* definition = program.find(id);
  if (definition == nullptr || definition->broken) refuse("`{}` has no body that can run", id.name());
  waiting_.push_back(id);
  return functions_[id] = add_function(*definition, definition->arity);
}

uint32_t Linker::add_function(const core::Definition& owner, uint32_t arity) {
  return add(code_.functions, std::make_unique<Function>(Function{owner.id, owner.item, arity}));
}

uint32_t Linker::add_constant(Value value) { return add(code_.constants, value); }

uint32_t Linker::add_primitive(const Primitive& primitive) { return add(code_.primitives, &primitive); }

uint32_t Linker::add_message(std::string message) { return add(code_.messages, std::move(message)); }

uint32_t Linker::slot_of(Name operation) {
  const auto [entry, is_new] = slots_.try_emplace(operation, code_.slot_count);
  if (is_new) ++code_.slot_count;
  return entry->second;
}

}  // namespace codex::eval
