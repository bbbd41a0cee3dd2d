// Arms that are missing, that nothing reaches, or whose shape Cobblestone cannot compile. Like Cobblestone,
// coverage goes by each arm's outermost pattern.
#include <algorithm>

#include "check/rules/ranges.h"

namespace codex::check::rules {
namespace {

/// One alternative of an arm.
struct Case {
  Node pattern;
  bool guarded = false;
};

bool matches_anything(Node pattern) { return pattern.is(Kind::Wildcard) || pattern.is(Kind::Binder); }

std::vector<Case> cases_of(Node match) {
  std::vector<Case> cases;
  for (const Node arm : match.children(1)) {
    const Node guard = without_parentheses(arm[1]);
    const bool guarded = guard && !(guard.is(Kind::Boolean) && guard.boolean());
    if (!arm[0].is(Kind::Alternatives)) {
      cases.push_back({arm[0], guarded});
      continue;
    }
    for (const Node pattern : arm[0].children()) cases.push_back({pattern, guarded});
  }
  return cases;
}

class MatchCheck {
 public:
  MatchCheck(Inspection& inspection, Node match)
      : inspection_(inspection), match_(match), type_(inspection.type_of(match[0])), cases_(cases_of(match)) {
    if (type_.is(TypeKind::Linear)) type_ = type_->arguments[0];
  }

  void reachability() {
    for (size_t index = 0; index + 1 < cases_.size(); ++index) {
      const Case& earlier = cases_[index];
      if (earlier.guarded || !matches_anything(earlier.pattern)) continue;
      const Node late = cases_[index + 1].pattern;
      inspection_
          .report(Code::UnreachableMatchArm, late,
                  fmt::format("Nothing reaches `{}`, since `{}` has matched every value", late.source(),
                              earlier.pattern.source()))
          .related.push_back({inspection_.site(earlier.pattern), "This matches everything"});
      return;
    }
  }

  void list_shapes() {
    if (!type_.is(TypeKind::List)) return;
    for (const auto& [pattern, guarded] : cases_) {
      const bool is_cons = pattern.name().is("Cons");
      if (!pattern.is(Kind::ConstructorPattern) || !(is_cons || pattern.name().is("Nil"))) continue;
      std::string_view fault;
      if (pattern.size() != (is_cons ? 2U : 0U)) {
        fault = is_cons ? "takes a head and a tail" : "takes no fields";
      } else if (is_cons && !(matches_anything(pattern[0]) && matches_anything(pattern[1]))) {
        fault = "takes only names or `_`; match them in a nested `when`";
      } else if (guarded) {
        fault = "takes no guard; test in the arm's body";
      } else {
        continue;
      }
      inspection_.report(Code::ListPatternShape, pattern,
                         fmt::format("On a List, `{}` {}", pattern.name(), fault));
    }
  }

  void coverage() {
    if (cases_.empty() || has([](const Case& one) { return matches_anything(one.pattern); })) return;
    if (type_.is(TypeKind::List)) {
      constructors({{Name::of("Nil"), {}}, {Name::of("Cons"), {type_->arguments[0], type_}}}, true);
    } else if (const TypeDeclaration* sum = inspection_.declaration_of(type_)) {
      if (!cases_[0].pattern.is(Kind::TuplePattern)) constructors(sum->constructors, is_enforced(*sum));
    } else if (is_literal(cases_[0].pattern) && !inspection_.is_untyped(match_[0])) {
      literals();
    }
  }

 private:
  template <class Test>
  bool has(const Test& test) const {
    return std::any_of(cases_.begin(), cases_.end(), test);
  }

  /// Cobblestone sees no constructors behind a type with arguments, nor behind a field whose record is
  /// declared before the field's type.
  bool is_enforced(const TypeDeclaration& sum) const {
    if (!sum.parameters.empty()) return false;
    Node subject = without_parentheses(match_[0]);
    if (const Node value = inspection_.bound_value(inspection_.binder(subject))) subject = value;
    if (!subject.is(Kind::Field)) return true;
    const TypeDeclaration* record = inspection_.declaration_of(inspection_.type_of(subject[0]));
    return record != nullptr && record > &sum;
  }

  void constructors(const std::vector<Constructor>& all, bool enforced) {
    std::vector<std::string> missing;
    std::string names;
    size_t covered = 0;
    for (const Constructor& constructor : all) {
      const auto arms = std::count_if(cases_.begin(), cases_.end(), [&](const Case& one) {
        return one.pattern.name() == constructor.name;
      });
      covered += static_cast<size_t>(arms);
      if (arms > 0) continue;
      names += fmt::format("{}`{}`", names.empty() ? "" : ", ", constructor.name);
      missing.push_back(constructor.name.text());
      for (size_t field = 0; field < constructor.fields.size(); ++field) missing.back() += " (_)";
    }
    // A pattern of some other type is already reported, and is probably one of those missing, misspelt.
    if (!missing.empty() && covered == cases_.size()) {
      report(enforced ? Code::NonExhaustiveMatch : Code::UncheckedMissingCase, names, missing);
    }
  }

  void literals() {
    constexpr uint64_t kMostListed = 256;
    const auto lacks = [&](int64_t value) {
      return !has([&](const Case& one) {
        return !one.guarded && (one.pattern.is(Kind::Integer) || one.pattern.is(Kind::Boolean)) &&
               one.pattern.integer() == value;
      });
    };
    if (type_.is(TypeKind::Boolean)) {
      const std::string absent = lacks(1) ? "True" : "False";
      if (lacks(0) || lacks(1)) report(Code::NonExhaustiveMatch, "`" + absent + "`", {absent});
      return;
    }
    std::string absent = "other values";
    if (type_.is(TypeKind::Integer)) {
      const Range range = nominal_range(inspection_, match_[0]).value_or(Range{});
      if (static_cast<uint64_t>(range.high) - static_cast<uint64_t>(range.low) < kMostListed) {
        int64_t value = range.low;
        while (value < range.high && !lacks(value)) ++value;
        if (!lacks(value)) return;
        absent = fmt::format("`{}`", value);
      }
    } else if (!type_.is(TypeKind::Text) && !type_.is(TypeKind::Char) && !type_.is(TypeKind::Real)) {
      return;
    }
    report(Code::NonExhaustiveMatch, absent, {"otherwise"});
  }

  void report(Code code, const std::string& absent, const std::vector<std::string>& patterns) {
    const Node last = match_.last();
    const std::string_view before = std::string_view(last.item().text).substr(0, last.span().begin);
    const std::string_view lead = before.substr(before.rfind('\n') + 1);
    const bool on_own_line = lead.find_first_not_of(' ') == std::string_view::npos;
    // A body that ends in a `when` of its own would take arms written after it.
    const Node anchor =
        contains(last, [](Node node) { return node.is(Kind::When); }) && patterns[0] != "otherwise" ? last
                                                                                                    : Node{};
    const std::string gap = on_own_line ? fmt::format("\n{}", lead) : " ";
    const std::string body = placeholder(inspection_.type_of(match_), match_[1].last());
    std::string arms;
    for (const std::string& pattern : patterns) {
      const std::string arm = fmt::format("is {} -> {}", pattern, body);
      arms += anchor ? arm + gap : gap + arm;
    }
    const uint32_t at = anchor ? last.span().begin : last.span().end;
    inspection_
        .report(code, match_[0], fmt::format("This `when` on `{}` has no arm for {}", to_text(type_), absent))
        .fixes.push_back({patterns.size() == 1 ? "Add the missing arm" : "Add the missing arms",
                          {{Site::in(inspection_.id, {at, at}), arms}}});
  }

  /// A value of the match's type for the user to replace.
  static std::string placeholder(Type type, Node first_body) {
    switch (type->kind) {
      case TypeKind::Integer:
        return std::to_string(std::clamp<int64_t>(0, type->low, std::max(type->low, type->high)));
      case TypeKind::Text: return "\"\"";
      case TypeKind::Boolean: return "False";
      case TypeKind::List: return "[]";
      default: return is_literal(first_body) ? std::string(first_body.source()) : "todo";
    }
  }

  Inspection& inspection_;
  Node match_;
  Type type_;
  std::vector<Case> cases_;
};

}  // namespace

void check_patterns(Inspection& inspection) {
  for (const Node node : inspection.nodes()) {
    if (!node.is(Kind::When)) continue;
    MatchCheck check(inspection, node);
    check.reachability();
    check.list_shapes();
    check.coverage();
  }
}

}  // namespace codex::check::rules
