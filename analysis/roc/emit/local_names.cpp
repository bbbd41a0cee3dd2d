#include "roc/emit/local_names.h"

#include "roc/spelling.h"

namespace codex::roc {

Name state_name(threading::State state) {
  using enum threading::State;
  return Name::of(state == None ? "tmp" : state == Device ? "dev" : value_name(threading::name_of(state)));
}

check::Type state_type() {
  static const check::Type type = check::Type::of(
      {.kind = check::TypeKind::Unit, .name = Name::of("the state"), .arguments = {check::Type::nothing()}});
  return type;
}

LocalNames::LocalNames(const core::Definition& definition, Page& page)
    : definition_(definition),
      page_(page),
      is_read_(definition.locals.size()),
      names_(definition.locals.size()) {
  core::walk(definition.body, [&](const core::Expr& expr) {
    if (expr.is(core::Kind::Local)) is_read_[expr.local()] = true;
  });
  for (const core::Local& local : definition.locals) {
    if (local.name) written_.insert(value_name(local.name.text()));
  }
}

const std::string& LocalNames::bind(core::LocalId local) {
  const core::Local& declared = definition_.locals[local];
  const Calling& calling = page_.calling();
  const bool is_state = declared.type == state_type();
  const std::string& state = state_name(calling.state()).text();
  std::string stem = declared.name ? value_name(declared.name.text()) : state + "__";
  if (page_.is_defined(stem) || (!is_state && stem == state && calling.state() != threading::State::None))
    stem += '_';

  std::string name = stem;
  const std::string numbered = is_state || stem.ends_with('_') ? stem : stem + '_';
  for (bool is_free =
           declared.name && !in_scope_.contains(name) && (!name.ends_with('_') || !page_.is_defined(name));
       !is_free;) {
    name = numbered + std::to_string(++last_number_[numbered]);
    is_free = !in_scope_.contains(name) && !written_.contains(name) && !page_.is_defined(name);
  }
  in_scope_.insert(name);
  bound_.push_back(name);
  if (is_function(declared.type) && calling.of_value(declared.type).effectful) name += '!';
  return names_[local] = is_read_[local] ? name : declared.name ? '_' + name : "_";
}

LocalNames::Scope::~Scope() {
  for (; names_.bound_.size() > outer_; names_.bound_.pop_back())
    names_.in_scope_.erase(names_.bound_.back());
}

}  // namespace codex::roc
