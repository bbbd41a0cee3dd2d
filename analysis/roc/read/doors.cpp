#include "roc/read/doors.h"

#include <algorithm>
#include <cctype>

#include "roc/read/idiom_patterns.h"
#include "roc/read/modules.h"

namespace codex::roc::read {
namespace {

using threading::Door;
using threading::State;

std::optional<std::vector<size_t>> positions_of(const Door& door, const Node& call) {
  std::vector<size_t> positions = {0};
  size_t position = 1;
  for (std::string_view rest = door.arguments; !rest.empty(); ++position) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    if (word[0] != '=') {
      positions.push_back(position);
    } else if (position + 1 >= call.parts.size() ||
               !call.parts[position + 1].is(Syntax::Number, word.substr(1))) {
      return std::nullopt;
    }
  }
  while (positions.size() <= door.arity) positions.push_back(position++);
  return position + 1 == call.parts.size() ? std::optional(positions) : std::nullopt;
}

bool is_declared(const Door& door, const Program& program) {
  const Labels labels = builtin_effects(std::string(door.name));
  return program.boot_effects && std::all_of(labels.begin(), labels.end(), [&](const std::string& label) {
           return may_declare(program, label);
         });
}

bool is_named_alike(const Door& door) {
  std::string name(door.name);
  std::replace(name.begin(), name.end(), '-', '_');
  return door.function.starts_with(name);
}

}  // namespace

bool covers(std::string_view declared, std::string_view label) {
  return label.starts_with(declared) && (label.size() == declared.size() || label[declared.size()] == '.');
}

bool may_declare(const Program& program, std::string_view label) {
  const auto allows = [&](const std::string& declared) { return covers(declared, label); };
  return !program.boot_effects || std::ranges::any_of(*program.boot_effects, allows);
}

bool is_label(std::string_view text) {
  const auto is_allowed = [](unsigned char unit) {
    return std::isalnum(unit) != 0 || unit == '.' || unit == '-';
  };
  return !text.empty() && text[0] >= 'A' && text[0] <= 'Z' &&
         std::all_of(text.begin(), text.end(), is_allowed);
}

std::optional<DoorMatch> match_door(const Node& call, const Program& program) {
  const std::string_view module = threading::name_of(program.state);
  if (module.empty() || !call.is(Syntax::Call) || !covers(module, call.parts[0].text) ||
      call.parts[0].text == module)
    return std::nullopt;
  const std::string_view function = std::string_view(call.parts[0].text).substr(module.size() + 1);
  std::optional<DoorMatch> best;
  int best_score = -1;
  for (const Door& door : threading::doors()) {
    if (!door.serves(program.state) || door.function_under(program.state) != function) continue;
    const auto positions = positions_of(door, call);
    const int score = (is_declared(door, program) ? 2 : 0) + (is_named_alike(door) ? 1 : 0);
    if (!positions || score <= best_score) continue;
    best = {&door, &runtime_module(module)->find(Syntax::Annotation, function)->parts[0], *positions};
    best_score = score;
  }
  return best;
}

void keep_machine(Program& program) {
  if (program.state != State::Machine) return;
  bool is_kept = false;
  std::vector<std::pair<Term*, const Door*>> respellings;
  program.for_each_body([&](Definition&, Term& body) {
    walk(body, [&](Term& term) {
      const Door* door = term.is(Form::Door) ? threading::find_door(Name::of(term.text)) : nullptr;
      if (door == nullptr) return;
      is_kept = is_kept || door->state == State::Machine;
      const auto all = threading::doors();
      const auto twin = std::find_if(all.begin(), all.end(), [&](const Door& other) {
        return other.state == State::Machine && other.function == door->function_under(State::Machine) &&
               other.arguments == door->arguments;
      });
      if (twin != all.end()) respellings.emplace_back(&term, &*twin);
    });
  });
  if (is_kept) return;
  for (const auto& [term, twin] : respellings) term->text = twin->name;
}

}  // namespace codex::roc::read
