#include "eval/heap.h"

#include <algorithm>
#include <utility>

#include "base/fuel.h"
#include "eval/stop.h"

namespace codex::eval {
namespace {

[[noreturn]] void out_of_memory(const Limits& limits) {
  trap("out of memory: the program needs more than {} MB", limits.memory_bytes >> 20);
}

}  // namespace

void trace_values(std::span<const Value> values, std::vector<Object*>& reached) {
  for (const Value& value : values) {
    if (value.is_object() && !value.object->marked) reached.push_back(value.object);
  }
}

Heap::~Heap() {
  while (objects_ != nullptr) delete std::exchange(objects_, objects_->next);
}

template <class Kind>
Kind* Heap::adopt(std::unique_ptr<Kind> object) {
  count(object->bytes());
  if (++objects_made == 0) objects_made = 1;
  object->next = objects_;
  objects_ = object.get();
  return object.release();
}

void Heap::count(size_t bytes) {
  held_ += bytes;
  peak_ = std::max(peak_, held_ + reserved_);
  steps_ += bytes / kBytesPerStep;
  if (held_ + reserved_ > limits_.memory_bytes) out_of_memory(limits_);
}

void Heap::reserve(size_t bytes) {
  reserved_ += bytes;
  count(0);
}

void Heap::spend(uint64_t steps) {
  steps_ += steps;
  if (steps_ > limits_.steps) {
    throw Stop{Ending::OverBudget, fmt::format("still running after {} steps", limits_.steps)};
  }
  throw_if_cancelled();
}

void Heap::expect(size_t count, size_t bytes_each) const {
  if (count > limits_.memory_bytes / bytes_each) out_of_memory(limits_);
}

void Heap::collect(std::vector<Object*> roots) {
  while (!roots.empty()) {
    Object* object = roots.back();
    roots.pop_back();
    if (!std::exchange(object->marked, true)) object->trace(roots);
  }
  held_ = 0;
  for (Object** link = &objects_; *link != nullptr;) {
    Object* object = *link;
    if (std::exchange(object->marked, false)) {
      held_ += object->bytes();
      link = &object->next;
    } else {
      *link = object->next;
      delete object;
    }
  }
  // Near the limit it collects sooner, so that garbage is not what exceeds it.
  const size_t live = held_ + reserved_;
  const size_t room = limits_.memory_bytes - std::min(live, limits_.memory_bytes);
  next_collection_ = held_ + std::max(kLeastGrowth, std::min(live, room / 2));
}

Value Heap::text(std::string units) {
  auto text = std::make_unique<Text>();
  text->length = units.size();
  text->store = std::move(units);
  return Value::of(Tag::Text, adopt(std::move(text)));
}

Value Heap::append_text(Value left, Value right) {
  const size_t length = left.units().size() + right.units().size();
  expect(length);
  Text* owner = static_cast<Text*>(left.object)->owner;
  if (left.units().size() != owner->store.size())
    return text(std::string(left.units()).append(right.units()));
  count(right.units().size());
  owner->store.append(right.units());
  auto longer = std::make_unique<Text>();
  longer->owner = owner;
  longer->length = length;
  return Value::of(Tag::Text, adopt(std::move(longer)));
}

Value Heap::tuple(Tag tag, std::vector<Value> values) {
  auto tuple = std::make_unique<Tuple>();
  tuple->values = std::move(values);
  return Value::of(tag, adopt(std::move(tuple)));
}

Value Heap::variant(Name constructor_name, uint32_t constructor, std::vector<Value> fields) {
  const Value made = tuple(Tag::Variant, std::move(fields));
  made.tuple().constructor_name = constructor_name;
  made.tuple().constructor = constructor;
  return made;
}

Value Heap::closure(const Function& function, std::vector<Value> captured, std::vector<Value> applied) {
  auto closure = std::make_unique<Closure>();
  closure->function = &function;
  closure->captured = std::move(captured);
  closure->applied = std::move(applied);
  return Value::of(Tag::Closure, adopt(std::move(closure)));
}

Value Heap::range(Tuple* store, size_t first, size_t length) {
  auto list = std::make_unique<List>();
  list->store = store;
  list->first = first;
  list->length = length;
  return Value::of(Tag::List, adopt(std::move(list)));
}

Value Heap::list(std::vector<Value> elements) {
  const size_t length = elements.size();
  return range(&tuple(Tag::Record, std::move(elements)).tuple(), 0, length);
}

Value Heap::copy_list(Value source) {
  const List& original = source.list();
  // The lists of a viewed store must stay together, so it is never shared with a copy.
  if (original.store->viewed) return list({original.elements().begin(), original.elements().end()});
  original.store->shared = true;
  return range(original.store, original.first, original.length);
}

Value Heap::literal_list(Value source) {
  const uint32_t before = objects_made;
  const Value copy = copy_list(source);
  objects_made = before;
  return copy;
}

Value Heap::tail(List& list) {
  if (list.store->shared) own(list);
  list.store->viewed = true;
  const size_t skip = std::min<size_t>(list.length, 1);
  return range(list.store, list.first + skip, list.length - skip);
}

void Heap::own(List& list) {
  const auto elements = list.elements();
  list.store = &tuple(Tag::Record, {elements.begin(), elements.end()}).tuple();
  list.first = 0;
}

void Heap::push(List& list, Value element) {
  // No other list reads past the store's end, so it may grow even when shared.
  if (list.first + list.length != list.store->values.size()) own(list);
  count(sizeof(Value));
  list.store->values.push_back(element);
  ++list.length;
}

void Heap::insert(List& list, size_t index, Value element) {
  if (list.store->shared || list.store->viewed) own(list);
  count(sizeof(Value));
  steps_ += (list.length - index) * sizeof(Value) / kBytesPerStep;
  list.store->values.insert(list.store->values.begin() + static_cast<ptrdiff_t>(index), element);
  ++list.length;
}

void Heap::set(List& list, size_t index, Value element) {
  if (list.store->shared) own(list);
  list.store->values[list.first + index] = element;
}

}  // namespace codex::eval
