#include <unordered_set>
#include <utility>

#include "base/fuel.h"
#include "check/checked_body.h"
#include "check/declarations_builder.h"
#include "units/unit.h"

namespace codex::check {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::PlacedItem;

bool shapes_types(Kind root) {
  switch (root) {
    case Kind::RecordType:
    case Kind::SumType:
    case Kind::UnitType:
    case Kind::UnitFamily:
    case Kind::Conversion:
    case Kind::Effect:
    case Kind::Class:
    case Kind::Instance:
    case Kind::Grounds: return true;
    default: return false;
  }
}

struct InferenceOrder {
  /// Each after those that it mentions, as far as cycles allow.
  std::vector<const PlacedItem*> items;
  bool has_cycle = false;
};

InferenceOrder inference_order(const units::Unit& unit, const std::vector<const PlacedItem*>& items) {
  std::unordered_map<DefId, const PlacedItem*> waiting;
  for (const PlacedItem* placed : items) waiting.emplace(placed->id, placed);
  InferenceOrder order;
  std::unordered_set<DefId> open;
  // Each with the next of its nodes to look at. A chain may be as long as the unit, so this does not recurse.
  std::vector<std::pair<const PlacedItem*, size_t>> path;
  const auto enter = [&](DefId id) {
    const auto entry = waiting.extract(id);
    if (!entry) return;
    open.insert(id);
    path.emplace_back(entry.mapped(), 0);
  };
  for (const PlacedItem* start : items) {
    enter(start->id);
    while (!path.empty()) {
      const PlacedItem* placed = path.back().first;
      const size_t next = path.back().second++;
      if (next == placed->item->nodes.size()) {
        order.items.push_back(placed);
        open.erase(placed->id);
        path.pop_back();
      } else if (const syntax::NodeData& node = placed->item->nodes[next]; node.kind == Kind::Variable) {
        const DefId mentioned = unit.scope->value(node.name, placed->id).item;
        order.has_cycle = order.has_cycle || (mentioned != placed->id && open.contains(mentioned));
        enter(mentioned);
      }
    }
  }
  return order;
}

}  // namespace

DeclarationsBuilder::DeclarationsBuilder(const units::Unit& unit)
    : unit_(unit), reader_([this](Name name) { return declared_type(name); }) {}

Declarations DeclarationsBuilder::build(const Declarations* before) {
  Items shaping;
  Items definitions;
  Fingerprint sources = 0;
  for (const auto& file : unit_.files) {
    for (const PlacedItem& placed : file->items) {
      const Kind root = placed.item->root().kind();
      if (root == Kind::Definition) definitions.push_back(&placed);
      if (!shapes_types(root)) continue;
      shaping.push_back(&placed);
      sources = mix(sources, placed.id.index, placed.item->interface);
    }
  }
  const bool keeps_shapes = before != nullptr && before->shapes_->sources == sources;
  if (keeps_shapes) {
    result_.shapes_ = before->shapes_;
  } else {
    declare_shapes(shaping, sources);
  }

  Items without_signature;
  result_.definitions_.reserve(definitions.size());
  for (const PlacedItem* placed : definitions) {
    Declarations::Definition& definition = result_.definitions_[placed->id];
    definition.interface = placed->item->interface;
    const Node signature = syntax::DefinitionParts(placed->item->root()).signature;
    if (!signature) {
      definition.scheme.type = Type::undecided();
      without_signature.push_back(placed);
      continue;
    }
    if (keeps_shapes) {
      const auto known = before->definitions_.find(placed->id);
      if (known != before->definitions_.end() && known->second.interface == definition.interface) {
        definition.scheme = known->second.scheme;
        continue;
      }
    }
    throw_if_cancelled();
    definition.scheme = signed_scheme(signature);
  }
  infer_unsigned(without_signature);
  return std::move(result_);
}

/// A class with one instance leaves its variable no choice, so the constraint becomes that type.
Scheme DeclarationsBuilder::signed_scheme(Node signature) const {
  Scheme scheme = reader_.read_scheme(signature);
  std::erase_if(scheme.constraints, [&](const Constraint& constraint) {
    const ClassDeclaration* declared = result_.type_class(constraint.type_class);
    if (declared == nullptr || declared->instances.size() != 1 || !constraint.type.is(TypeKind::Variable)) {
      return false;
    }
    scheme.type =
        substitute(scheme.type, {{constraint.type->name, result_.instances()[declared->instances[0]].head}});
    return true;
  });
  return scheme;
}

void DeclarationsBuilder::infer_unsigned(const Items& items) {
  const InferenceOrder order = inference_order(unit_, items);
  // In a cycle the first round sees `_` for what is not inferred yet, and the second fills that in.
  for (int round = order.has_cycle ? 2 : 1; round > 0; --round) {
    for (const PlacedItem* placed : order.items) {
      result_.definitions_[placed->id].scheme.type =
          shared_body(unit_, result_, *placed)->body.type_of(placed->item->root());
    }
  }
}

}  // namespace codex::check
