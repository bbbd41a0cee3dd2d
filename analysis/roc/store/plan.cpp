#include "roc/store/plan.h"

#include <algorithm>
#include <optional>

#include "base/fuel.h"
#include "base/graph.h"
#include "core/dictionaries.h"
#include "core/rewrite.h"
#include "roc/store/uses.h"

namespace codex::roc {
namespace {

using check::Type;
using Instance = StorePlan::Instance;
using UsesTable = std::unordered_map<DefId, std::shared_ptr<const Uses>>;

constexpr db::Query kPlan{"store-plan"};
/// Only a definition that calls itself at ever larger types comes near it, and the emitter refuses those.
constexpr size_t kLongestInstanceName = 400;

check::Substitution arguments_at(const core::Definition& definition, Type type) {
  if (!is_generic(definition.type)) return {};
  check::Substitution arguments = check::match(definition.type, type);
  for (auto& [variable, argument] : arguments) argument = as_argument(unbounded(argument));
  return arguments;
}

bool is_identity(const check::Substitution& arguments) {
  return std::all_of(arguments.begin(), arguments.end(),
                     [](const auto& each) { return each.second == Type::variable(each.first); });
}

/// Marks every node that a marked one points to.
void spread(const Graph& graph, std::vector<bool>& marked) {
  std::vector<uint32_t> pending;
  for (uint32_t node = 0; node < marked.size(); ++node) {
    if (marked[node]) pending.push_back(node);
  }
  marked = reachable(graph, std::move(pending));
}

class Planner {
 public:
  Planner(const Calling& calling, const Sharing& sharing, const UsesTable& uses)
      : calling_(calling), program_(calling.program()), sharing_(sharing), uses_(uses) {}

  StorePlan run(const std::vector<DefId>& roots) {
    for (const DefId root : roots) instance(root, program_.find(root)->type);
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) {
      throw_if_cancelled();
      for (const Uses::Body& body : uses_at(at).bodies) {
        for (const auto& [callee, type] : body.called) instance(callee, at_instance(at, type));
      }
    }
    choose_shared();
    choose_viewed();
    thread();
    find_affected();
    declare_types();
    return std::move(plan_);
  }

 private:
  const Uses& uses_at(uint32_t at) const { return *uses_.at(plan_.instances[at].definition); }
  Type at_instance(uint32_t at, Type type) const {
    return instantiate(check::substitute(type, uses_at(at).local_instances), plan_.instances[at].arguments);
  }

  static std::string suffix_of(const check::Substitution& arguments) {
    std::string suffix = "-of";
    for (const auto& [variable, type] : arguments) suffix += '-' + name_part(type);
    return suffix;
  }

  /// Its index, or none if the definition is unknown.
  std::optional<uint32_t> instance(DefId id, Type type) {
    const core::Definition* definition = program_.find(id);
    if (definition == nullptr || !uses_.contains(id)) return std::nullopt;
    if (const Instance* known = plan_.find(*definition, type))
      return static_cast<uint32_t>(known - plan_.instances.data());
    check::Substitution arguments = arguments_at(*definition, type);
    if (!arguments.empty() && suffix_of(arguments).size() > kLongestInstanceName) return std::nullopt;
    const auto at = static_cast<uint32_t>(plan_.instances.size());
    plan_.instances_of[id].push_back(at);
    plan_.instances.push_back({id, std::move(arguments), id});
    return at;
  }

  void share(Type type, const StorePlan::Cause& cause) {
    if (is_generic(type)) return plan_.unplaced.push_back(cause);
    if (plan_.layout.is_shared(type)) return;
    plan_.layout.shared.push_back(type);
    plan_.causes.push_back(cause);
  }

  void choose_shared() {
    std::vector<Type> written;
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) {
      const BodySharing& body = *sharing_.of(plan_.instances[at].definition);
      for (const SharedWrite& write : body.shared) {
        const Type type = erased(at_instance(at, write.type));
        share(type, {plan_.instances[at].definition, static_cast<size_t>(&write - body.shared.data()), type});
      }
      for (const Type type : body.written) {
        const Type own = erased(at_instance(at, type));
        if (!is_generic(own) && std::find(written.begin(), written.end(), own) == written.end())
          written.push_back(own);
      }
    }
    // The analysis cannot follow what goes through a shared object, so what is written inside one is shared
    // too.
    ObjectTypes objects(program_);
    for (size_t at = 0; at < plan_.layout.shared.size(); ++at) {
      for (const Type type : written) {
        if (objects.can_hold(plan_.layout.shared[at], type)) share(type, StorePlan::Cause(plan_.causes[at]));
      }
    }
    std::string name = "Store";
    while (program_.type(Name::of(name)) != nullptr) name.insert(0, "Shared");
    plan_.layout.store_name = Name::of(name);
  }

  /// Any list of a type in the store may be the one whose tail is kept.
  void choose_viewed() {
    std::unordered_set<Type> tails;
    std::unordered_set<Type> written;
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) {
      const BodySharing& body = *sharing_.of(plan_.instances[at].definition);
      for (const Type type : body.kept_tails) tails.insert(erased(at_instance(at, type)));
      for (const Type type : body.element_writes) written.insert(erased(at_instance(at, type)));
    }
    for (const Type type : plan_.layout.shared) {
      if (tails.contains(type) && written.contains(type)) plan_.layout.viewed.push_back(type);
    }
  }

  /// Nodes are the instances, and then the kinds of function value.
  void thread() {
    StoreTypes types(plan_.layout, calling_);
    Graph users(plan_.instances.size());
    std::vector<bool> threaded(users.size());
    std::unordered_map<Type, uint32_t> keys;
    const auto node_of = [&](Type function) {
      const auto [entry, is_new] =
          keys.try_emplace(function_key(function), static_cast<uint32_t>(users.size()));
      users.resize(users.size() + (is_new ? 1 : 0));
      threaded.resize(users.size());
      return entry->second;
    };
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) {
      for (const Uses::Body& body : uses_at(at).bodies) {
        const uint32_t node = body.function ? node_of(at_instance(at, body.function)) : at;
        for (const auto& [callee, type] : body.called) {
          if (const auto called = instance(callee, at_instance(at, type))) users[*called].push_back(node);
        }
        for (const Type value : body.called_values) {
          const uint32_t called = node_of(at_instance(at, value));
          users[called].push_back(node);
        }
        if (reaches_into_store(at, body, types)) threaded[node] = true;
      }
    }
    spread(users, threaded);
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) plan_.instances[at].threaded = threaded[at];
    for (const auto& [key, node] : keys) {
      if (threaded[node]) plan_.layout.stored_functions.insert(key);
    }
  }

  bool reaches_into_store(uint32_t at, const Uses::Body& body, StoreTypes& types) {
    bool reaches = false;
    const auto note = [&](std::vector<Type>& all, Type type) {
      reaches = true;
      if (std::find(all.begin(), all.end(), type) == all.end()) all.push_back(type);
    };
    for (const Type touched : body.touched) {
      if (const Type type = erased(at_instance(at, touched)); plan_.layout.is_shared(type))
        note(plan_.instances[at].touched, type);
    }
    for (const Type compared : body.compared) {
      if (const Type type = erased(at_instance(at, compared)); types.reaches_shared(type))
        note(plan_.compared, type);
    }
    return reaches;
  }

  void find_affected() {
    StoreTypes types(plan_.layout, calling_);
    Graph users(plan_.instances.size());
    std::vector<bool> affected(users.size());
    for (uint32_t at = 0; at < users.size(); ++at) {
      const Uses& uses = uses_at(at);
      affected[at] = plan_.instances[at].threaded ||
                     std::any_of(uses.types.begin(), uses.types.end(),
                                 [&](Type type) { return types.changes(at_instance(at, type)); });
      for (const Uses::Body& body : uses.bodies) {
        for (const auto& [callee, type] : body.called) {
          const auto called = instance(callee, at_instance(at, type));
          if (called && !plan_.instances[*called].arguments.empty()) users[*called].push_back(at);
        }
      }
      // The instance that keeps the definition's id cannot also serve others unchanged.
      const std::vector<uint32_t>& siblings = plan_.instances_of[plan_.instances[at].definition];
      if (is_identity(plan_.instances[at].arguments))
        users[at].insert(users[at].end(), siblings.begin(), siblings.end());
    }
    spread(users, affected);
    std::unordered_set<DefId> taken;
    for (uint32_t at = 0; at < users.size(); ++at) {
      Instance& each = plan_.instances[at];
      each.affected = affected[at];
      plan_.fingerprint = mix(plan_.fingerprint, each.definition.index);
      if (!each.affected) continue;
      for (std::string suffix = suffix_of(each.arguments); !is_identity(each.arguments); suffix += "-again") {
        each.id = core::derived_id(each.definition, Name::of(each.definition.name().text() + suffix));
        if (taken.insert(each.id).second) break;
      }
      plan_.fingerprint = mix(plan_.fingerprint, each.id.index, each.threaded ? 1 : 0);
    }
  }

  void declare_types() {
    StoreTypes types(plan_.layout, calling_);
    core::Program::Types all = core::retyped(
        *program_.types, [&](Type type) { return is_generic(type) ? type : types.represent(type); });
    std::unordered_set<Type> seen;
    const auto declare = [&](Type whole) {
      if (!seen.insert(whole).second) return;
      for (const Type part : std::vector(types.all_parts(whole))) {
        if (types.is_specialised(part) && !all.by_name.contains(types.contents(part)->name))
          core::add_type(all, types.specialised(part));
      }
    };
    for (uint32_t at = 0; at < plan_.instances.size(); ++at) {
      if (!plan_.instances[at].affected) continue;
      for (const Type type : uses_at(at).types) declare(at_instance(at, type));
    }
    for (const check::TypeDeclaration& type : program_.types->all) {
      if (type.parameters.empty()) declare(Type::named(type.name));
    }
    check::TypeDeclaration store{.item = store_id(plan_.layout.store_name, DefKind::Type),
                                 .name = plan_.layout.store_name};
    for (const Type type : plan_.layout.shared)
      store.fields.push_back({Name::of(name_part(type)), types.field_for(type)});
    core::add_type(all, std::move(store));

    Fingerprint functions = 0;
    for (const Type key : plan_.layout.stored_functions) functions += mix(0, key.index);
    plan_.fingerprint = mix(plan_.fingerprint, all.fingerprint, functions);
    for (const Type type : plan_.compared) plan_.fingerprint = mix(plan_.fingerprint, type.index);
    plan_.types = std::make_shared<const core::Program::Types>(std::move(all));
  }

  const Calling& calling_;
  const core::Program& program_;
  const Sharing& sharing_;
  const UsesTable& uses_;
  StorePlan plan_;
};

}  // namespace

DefId store_id(Name name, DefKind kind) {
  static const FileId file = FileId::of(std::string(FileId::kBuiltinPrefix) + "roc/Store");
  return DefId::of({file, Name::of("Store"), name, kind});
}

const Instance* StorePlan::find(const core::Definition& definition, Type type) const {
  const auto known = instances_of.find(definition.id);
  if (known == instances_of.end()) return nullptr;
  const check::Substitution arguments = arguments_at(definition, type);
  const auto found = std::find_if(known->second.begin(), known->second.end(),
                                  [&](uint32_t at) { return instances[at].arguments == arguments; });
  return found != known->second.end() ? &instances[*found] : nullptr;
}

std::shared_ptr<const StorePlan> store_plan(const Calling& calling, const threading::Closure& closure,
                                            const Sharing& sharing) {
  if (!sharing.has_shared_write) return nullptr;
  const core::Program& program = calling.program();
  const uint64_t slot = mix(program.key, closure.roots().size());
  std::vector<std::shared_ptr<const FileUses>> files;
  Fingerprint stamp = mix(program.types->fingerprint, closure.fingerprint());
  for (const auto& file : program.files)
    stamp = mix(stamp, files.emplace_back(file_uses(*file, calling, sharing, slot))->fingerprint);
  return program.memos->get<StorePlan>(kPlan, slot, stamp, [&] {
    UsesTable uses;
    for (const auto& file : files) {
      for (const FileUses::Entry& entry : file->entries) {
        if (entry.uses) uses.try_emplace(entry.definition, entry.uses);
      }
    }
    return Planner(calling, sharing, uses).run(closure.roots());
  });
}

}  // namespace codex::roc
