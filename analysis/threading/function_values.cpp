#include "threading/function_values.h"

#include <algorithm>

#include "builtins/builtins.h"
#include "threading/needs.h"

namespace codex::threading {
namespace {

using core::Expr;
using core::Kind;

constexpr db::Query kDefinitionValues{"definition-values"};
constexpr db::Query kFileValues{"file-values"};
constexpr db::Query kValuesHaveNeeds{"values-have-needs"};
constexpr db::Query kEffectful{"effectful-definitions"};
constexpr db::Query kHidesEffect{"hides-effect"};
constexpr db::Query kThroughValues{"closure-through-values"};

constexpr Needs kState = 1;
constexpr Needs kEffect = 2;

bool is_effectful_constant(const Expr& leaf) {
  if (leaf.type.is(check::TypeKind::Function)) return false;
  const builtins::Builtin* builtin = builtins::find(leaf.name);
  return leaf.is(Kind::Operation) || (builtin != nullptr && builtin->type.starts_with('['));
}

class StateRules final : public NeedRules {
 public:
  StateRules(const core::Program& program, State state) : program_(program), state_(state) {
    fingerprint = static_cast<uint64_t>(state);
    by_mention = state == State::Device ? 0 : kState;
    copy_suffix = "-with-effects";
  }

  Leaf of_leaf(const Expr& leaf) const override {
    if (const Door* door = find_door(leaf.name)) {
      const bool counts =
          door->serves(state_) || (!door->is_mark && door->state != State::Device && state_ != State::Device);
      return {counts ? kState : 0, door->arity};
    }
    return {is_effectful_constant(leaf) ? kEffect : 0, core::arity_of(program_, leaf)};
  }

  Needs of_row(const check::Row& row) const override {
    Needs needs = 0;
    for (const check::Label& label : row.labels) {
      needs |= absorbs(state_, label.name) || label.name.is(kStateLabel) ? kState : kEffect;
    }
    return needs;
  }

  void mark(check::Row& row, Needs needs) const override {
    if ((needs & kState) != 0) row.add({Name::of(state_ == State::Device ? "Device" : kStateLabel)});
    if ((needs & kEffect) != 0) row.add({Name::of(kEffectLabel)});
  }

 private:
  const core::Program& program_;
  State state_;
};

/// What the function values of some definitions mention.
struct Values {
  std::vector<DefId> definitions;
  /// One of them has a door or a labelled type.
  bool has_needs = false;
  Fingerprint fingerprint = 0;
};

bool has_label(check::Type type) {
  return !type->row.labels.empty() || std::any_of(type->arguments.begin(), type->arguments.end(), has_label);
}

void collect_values(const Expr& expr, bool in_value, Values& values) {
  const bool is_value = in_value || expr.type.is(check::TypeKind::Function);
  if (is_value) {
    const bool is_leaf = expr.is(Kind::Builtin) || expr.is(Kind::Operation);
    values.has_needs |=
        has_label(expr.type) || (is_leaf && (find_door(expr.name) != nullptr || is_effectful_constant(expr)));
    if (expr.is(Kind::Global)) values.definitions.push_back(expr.definition);
  }
  const bool is_direct_call = expr.is(Kind::Call) && expr.parts[0].parts.empty() && !is_value;
  for (size_t at = is_direct_call ? 1 : 0; at < expr.parts.size(); ++at)
    collect_values(expr.parts[at], is_value, values);
}

std::shared_ptr<const Values> values_of(const core::Program& program, const core::File& file) {
  return program.memos->get<Values>(kFileValues, mix(program.key, file.id.index), file.fingerprint, [&] {
    Values all;
    for (const core::DefinitionPtr& definition : file.definitions) {
      if (!definition->has_function_value) continue;
      const auto own = program.memos->get<Values>(kDefinitionValues, mix(program.key, definition->id.index),
                                                  definition->fingerprint, [&] {
                                                    Values values;
                                                    collect_values(definition->body, false, values);
                                                    return values;
                                                  });
      all.has_needs |= own->has_needs;
      all.definitions.insert(all.definitions.end(), own->definitions.begin(), own->definitions.end());
    }
    all.fingerprint = all.has_needs ? 1 : 0;
    for (const DefId id : all.definitions) all.fingerprint = mix(all.fingerprint, id.index);
    return all;
  });
}

/// Most programs have only pure function values, and are spared the whole analysis.
bool values_have_needs(const core::Program& program, const Closure& closure) {
  std::vector<std::shared_ptr<const Values>> files;
  Fingerprint stamp = program.summary;
  for (const auto& file : program.files) {
    files.push_back(values_of(program, *file));
    if (files.back()->has_needs) return true;
    stamp = mix(stamp, files.back()->fingerprint);
  }
  return *program.memos->get<bool>(kValuesHaveNeeds, program.key, mix(stamp, closure.fingerprint()), [&] {
    return std::any_of(files.begin(), files.end(), [&](const auto& values) {
      return std::any_of(values->definitions.begin(), values->definitions.end(), [&](DefId id) {
        const core::Definition* definition = program.find(id);
        return closure.threaded(id) || (definition != nullptr && !definition->type->row.labels.empty());
      });
    });
  });
}

/// A chapter that `grounds` an effect may perform it in a definition whose type does not say so.
bool hides_effect(const core::Program& program, const StateRules& rules, State state) {
  const auto has_effect = [&](const core::Definition* definition) {
    return definition != nullptr && has_label(definition->type) &&
           (rules.of_row(check::signature_of(definition->type).row) & kEffect) != 0;
  };
  const auto performs = [&](const core::Mention& mention) {
    if (mention.kind == Kind::Global) return has_effect(program.find(mention.definition));
    const Door* door = find_door(mention.name);
    if (door != nullptr && door->serves(state)) return false;
    const builtins::Builtin* builtin = builtins::find(mention.name);
    return builtin == nullptr || builtin->type.find("[Console") != std::string_view::npos;
  };
  const auto hides = [&](const core::DefinitionPtr& definition) {
    return !has_effect(definition.get()) &&
           std::any_of(definition->mentions.begin(), definition->mentions.end(), performs);
  };
  Fingerprint effectful = rules.fingerprint;
  for (const auto& file : program.files) {
    const Fingerprint stamp = mix(file->summary, rules.fingerprint);
    effectful += *program.memos->get<Fingerprint>(kEffectful, mix(program.key, file->id.index), stamp, [&] {
      Fingerprint ids = 0;
      for (const core::DefinitionPtr& definition : file->definitions) {
        if (has_effect(definition.get())) ids = mix(ids, definition->id.index);
      }
      return ids;
    });
  }
  return std::any_of(program.files.begin(), program.files.end(), [&](const auto& file) {
    return *program.memos->get<bool>(
        kHidesEffect, mix(program.key, file->id.index), mix(file->summary, effectful),
        [&] { return std::any_of(file->definitions.begin(), file->definitions.end(), hides); });
  });
}

}  // namespace

core::Program with_function_values_typed(const core::Program& program, bool whole) {
  const auto base = closure(program, whole);
  const StateRules rules(program, base->state());
  return values_have_needs(program, *base) || hides_effect(program, rules, base->state())
             ? with_needs_marked(program, *base, rules)
             : program;
}

std::shared_ptr<const Closure> closure_through_values(const core::Program& program, bool whole) {
  auto base = closure(program, whole);
  if (base->state() == State::None || base->state() == State::Device) return base;
  if (!program.holds(Kind::Clause) && !values_have_needs(program, *base)) return base;
  return program.memos->get<Closure>(kThroughValues, mix(program.key, whole ? 1 : 0), program.fingerprint,
                                     [&] {
                                       const StateRules rules(program, base->state());
                                       const auto solution = CurrentNeeds(program, *base, rules).solution;
                                       Closure extended = *base;
                                       for (const NeedGraph::Instance& instance : solution->instances) {
                                         const DefId origin = solution->origins[instance.first + Flow::kOwn];
                                         if (instance.reached && origin)
                                           extended.thread_through(instance.definition->id, origin);
                                       }
                                       return extended;
                                     });
}

}  // namespace codex::threading
