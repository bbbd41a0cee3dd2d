#include <map>

#include "base/format.h"
#include "roc/read/print.h"
#include "roc/read/stages.h"

namespace codex::roc::read {
namespace {

using Definitions = std::set<size_t>;

bool calls_one_of(const Term& term, const Definitions& all) {
  const std::optional<size_t> callee = callee_of(term);
  return callee && all.contains(*callee);
}

/// Writes out a body that compares `l` with `r`, with no trace of its names or of the store.
class Outline {
 public:
  explicit Outline(const Definitions& equalities) : equalities_(equalities) {}

  std::string of(const Term& term) {
    if (term.is(Form::Local)) return names_[term.index()];
    if (term.is(stored::kGet)) return of(term.parts[0]);
    if (term.is(Form::Block)) return of_block(term);
    if (term.is(Form::Arm)) name_fields(term.parts[0]);
    const bool compares = calls_one_of(term, equalities_);
    std::vector<std::string> parts;
    for (size_t index = compares ? 1 : 0; index < term.parts.size(); ++index)
      parts.push_back(of(term.parts[index]));
    const std::string inside = joined(parts, " ");
    switch (term.form) {
      case Form::Integer:
      case Form::Boolean: return std::to_string(term.number);
      case Form::Field: return fmt::format("{}.{}", inside, term.number);
      case Form::Tag: return fmt::format("#{}({})", term.number, inside);
      case Form::Builtin: return fmt::format("{}({})", term.text, inside);
      case Form::Call: return compares ? fmt::format("==({})", inside) : "?";
      case Form::Wildcard: return "_";
      case Form::If: return fmt::format("if({})", inside);
      case Form::Match:
      case Form::Arm:
      case Form::Tuple: return fmt::format("[{}]", inside);
      default: return "?";
    }
  }

 private:
  std::string of_block(const Term& block) {
    for (size_t index = 0; index + 1 < block.parts.size(); ++index) {
      const Term& let = block.parts[index];
      if (!let.parts[0].is(Form::Local) || !let.parts[1].is(stored::kGet) ||
          !let.parts[1].parts[0].is(Form::Local))
        return "?";
      names_[let.parts[0].index()] = of(let.parts[1]);
    }
    return of(block.parts.back());
  }

  void name_fields(const Term& pair) {
    for (size_t side = 0; side < pair.parts.size(); ++side) {
      const std::vector<Term>& fields = pair.parts[side].parts;
      for (size_t index = 0; index < fields.size(); ++index) {
        if (fields[index].is(Form::Local))
          names_[fields[index].index()] = fmt::format("{}.{}", side == 0 ? 'l' : 'r', index);
      }
    }
  }

  const Definitions& equalities_;
  std::map<size_t, std::string> names_ = {{0, "l"}, {1, "r"}};
};

std::string fields_equal(size_t count) {
  std::string all = "1";
  for (size_t index = 0; index < count; ++index) {
    const std::string one = fmt::format("==(l.{0} r.{0})", index);
    all = index == 0 ? one : fmt::format("and({} {})", all, one);
  }
  return all;
}

std::string constructor_pattern(size_t constructor, char side, size_t count) {
  std::vector<std::string> fields;
  for (size_t index = 0; index < count; ++index) fields.push_back(fmt::format("{}.{}", side, index));
  return fmt::format("#{}({})", constructor, joined(fields, " "));
}

bool says_equal(const Program& program, TypeId type, const std::string& outline) {
  if (outline == "==(l r)") return true;
  for (const StoredType& each : program.objects) {
    if (&program.types[each.index] == &program.types[type]) type = each.contents;
  }
  if (!program.types[type].is(Type::Kind::Declared)) {
    return outline ==
           "if(/=(list-length(l) list-length(r)) 0 if(==(list-length(l) 0) 1 "
           "if(==(__list-head(l) __list-head(r)) ==(__list-tail(l) __list-tail(r)) 0)))";
  }
  const Declaration& declared = program.declaration(type);
  if (declared.is_record) return outline == fields_equal(declared.members.size());
  std::string arms = "[[l r]";
  for (size_t index = 0; index < declared.members.size(); ++index) {
    const size_t count = declared.members[index].types.size();
    arms += fmt::format(" [[{} {}] {}]", constructor_pattern(index, 'l', count),
                        constructor_pattern(index, 'r', count), fields_equal(count));
  }
  return outline == arms + (declared.members.size() > 1 ? " [_ 0]]" : "]");
}

}  // namespace

void restore_equalities(Program& program) {
  Definitions equalities;
  for (size_t index = 0; index < program.definitions.size(); ++index) {
    if (program.definitions[index].looks_at_state) equalities.insert(index);
  }
  for (const size_t index : equalities) {
    Definition& definition = program.definitions[index];
    if (definition.arity != 2 ||
        !says_equal(program, definition.locals[0].type, Outline(equalities).of(*definition.body)))
      throw KeepsStore{};
    definition.body.reset();
  }
  program.for_each_body([&](const Definition&, Term& body) {
    walk(body, [&](Term& term) {
      if (!calls_one_of(term, equalities)) return;
      term.form = Form::Builtin;
      term.text = "==";
      term.parts.erase(term.parts.begin());
    });
  });
}

}  // namespace codex::roc::read
