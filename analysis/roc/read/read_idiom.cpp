#include <algorithm>
#include <bit>
#include <cmath>

#include "base/format.h"
#include "roc/read/body_reader.h"
#include "roc/read/literals.h"

namespace codex::roc::read {
namespace {

using Kind = Type::Kind;

bool is_on_vectors(const Idiom& row) { return row.roc.starts_with("Vector."); }

/// What `to-real-…` and `from-real-…` end with, for arithmetic whose type has a mode.
std::string_view real_mode(On on) {
  switch (on) {
    case On::TrappingReal: return "trapping";
    case On::SaturatingReal: return "saturating";
    case On::TrappingApproximate: return "approx-trapping";
    case On::SaturatingApproximate: return "approx-saturating";
    default: return {};
  }
}

/// Puts `term` inside a call of `builtin`, and gives where it now is.
Term& inside(Term& term, std::string builtin) {
  term = {Form::Builtin, term.type, term.place, terms(Term{.type = term.type, .place = term.place}),
          std::move(builtin)};
  return term.parts[0];
}

}  // namespace

bool BodyReader::literal_idiom(const Node& node, Term& term) {
  if (node.parts.size() != 2 || !node.parts[1].is(Syntax::Number)) return false;
  const std::string& function = node.parts[0].text;
  if (function == "CceChar.of_code") {
    term.form = Form::Char;
    term.number = integer_value(node.parts[1]);
    require(term, types_.primitive("Char"));
    return true;
  }
  if (function != "F64.from_bits" && function != "F32.from_bits") return false;
  const int64_t bits = integer_value(node.parts[1]);
  const auto narrow = std::bit_cast<float>(static_cast<uint32_t>(bits));
  const auto wide = std::bit_cast<double>(bits);
  const bool is_narrow = function[1] == '3';
  if (is_narrow ? !std::isnormal(narrow) : !std::isnormal(wide)) return false;
  term.form = Form::Real;
  term.text = is_narrow ? real_digits(narrow) : real_digits(wide);
  require(term,
          scope_.read_type({Syntax::Tag, node.place, function.substr(0, 3)}, definition_.module, variables_));
  return true;
}

bool BodyReader::idiom(const Node& node, Term& term) {
  const std::optional<IdiomMatch> found = match_idiom(node, program_.is_kernel());
  if (!found) return false;
  const Idiom& row = *found->rows[0];
  if (row.codex == kAtRunTime) {
    expression(*found->operands[0], term);
    return true;
  }
  if (row.codex == "__heap-restore") {
    // With no memory, a mark is only a 0, and giving that back would free what Codex still holds.
    shape(term, Form::Block, 2);
    shape(term.parts[0], Form::Let, 2);
    term.parts[0].parts[0].form = Form::Wildcard;
    expression(*found->operands[0], term.parts[0].parts[1], types_.integer());
    term.parts[1].type = term.type;
    require(term, types_.primitive("Nothing"));
    return true;
  }
  const std::string mode(real_mode(row.on));
  Term& applied = mode.empty() ? term : inside(term, "from-real-" + mode);
  shape(applied, row.on == On::WrappingInteger ? Form::Wrapping : Form::Builtin, found->operands.size());
  applied.text = row.codex;
  if (is_on_vectors(row)) {
    vector_idiom(*found, term);
    return true;
  }

  // One of Roc's own operators may serve several rows, which then differ only in their operands' type.
  const bool is_overloaded = node.is(Syntax::Operator) && row.on != On::Any && row.codex != "~0";
  const std::vector<TypeId> parts =
      idiom_signature(is_overloaded ? Idiom{row.codex, On::Any, {}} : row, program_);
  require(term, parts.back());
  for (size_t index = 0; index < applied.parts.size(); ++index) {
    Term& operand = applied.parts[index];
    operand.type = parts[index];
    expression(*found->operands[index], mode.empty() ? operand : inside(operand, "to-real-" + mode));
  }
  // A comparison gives the same answer for every type of number.
  if (node.is(Syntax::Operator) && !types_[parts.back()].is("Boolean")) operated_.push_back(parts[0]);
  if (node.is(Syntax::Operator, "*") || node.is(Syntax::Operator, "/")) scaled_.push_back(parts[0]);
  if (!is_overloaded) return true;
  ask([this, &node, operand = parts[0], rows = found->rows](bool decide) {
    if (types_[operand].is(Kind::Unknown) && !decide) return false;
    const auto serves = [&](const Idiom* one) {
      return types_.fits(operand, idiom_signature(*one, program_)[0]);
    };
    if (std::any_of(rows.begin(), rows.end(), serves)) return true;
    refuse(node.place,
           fmt::format("Roc's `{}` on {} has no Codex form", node.text, scope_.describe(operand)));
  });
  return true;
}

/// One Roc function serves vectors of every width, and Codex has a builtin for each.
void BodyReader::vector_idiom(const IdiomMatch& found, Term& term) {
  for (size_t index = 0; index < term.parts.size(); ++index)
    expression(*found.operands[index], term.parts[index]);
  ask([this, &term, rows = found.rows](bool decide) {
    const Type& first = types_[term.parts[0].type];
    const bool is_splat = term.text.ends_with("splat");
    const Type& last = types_[term.parts.back().type];
    if (!is_splat && !decide &&
        (first.is(Kind::Unknown) || (term.text.ends_with("select") && last.is(Kind::Unknown))))
      return false;
    std::vector<TypeId> given;
    for (const Term& part : term.parts) given.push_back(part.type);
    given.push_back(term.type);
    for (const Idiom* row : rows) {
      std::vector<TypeId> parts = idiom_signature(*row, program_);
      if (is_operator(row->codex) && types_[parts.back()].is("Boolean")) {
        parts.back() = types_.primitive(first.name, {parts.back()});
      }
      if (!types_.fits(types_.tuple(parts), types_.tuple(given))) continue;
      term.text = row->codex;
      for (size_t index = 0; index < term.parts.size(); ++index) require(term.parts[index], parts[index]);
      require(term, parts.back());
      return true;
    }
    refuse(term.place, fmt::format("Codex has no such operation on {}", scope_.describe(given[0])));
  });
}

}  // namespace codex::roc::read
