#include "ide/completion.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "builtins/builtins.h"
#include "check/type_reader.h"
#include "ide/cite_completion.h"
#include "ide/completion_candidate.h"
#include "ide/expected_type.h"

namespace codex::ide {
namespace {

using check::Type;
using syntax::Kind;
using syntax::Node;
using units::Symbol;

constexpr size_t kMostCompletions = 100;
/// Chapters outside the unit are searched only once this much is typed.
constexpr size_t kShortestOutsidePrefix = 3;
constexpr size_t kMostOutsideChapters = 8;

constexpr std::string_view kExpressionWords[] = {"act",  "else",    "end",    "False", "for", "if",
                                                 "in",   "is",      "lazy",   "let",   "not", "then",
                                                 "True", "revised", "trying", "when",  "with"};
constexpr std::string_view kDeclarationWords[] = {"bounded", "cites",    "claim",   "class", "effect",
                                                  "grounds", "instance", "mutable", "proof", "punctual"};
constexpr std::string_view kTypeWords[] = {"linear", "between", "approximate"};

bool fits(Type found, Type wanted) {
  const Type result = check::signature_of(found).result;
  return found == wanted || (result->kind == wanted->kind && result->name == wanted->name);
}

class Completer {
 public:
  Completer(const db::Snapshot& snapshot, FileId file, uint32_t offset)
      : unit_(units::unit_for(snapshot, file)),
        declarations_(check::declarations(*unit_)),
        file_(file),
        typing_(*snapshot.text(file), offset),
        result_{{typing_.word.begin, offset}} {}

  Completions run() {
    if (typing_.line_before.size() <= 2) {
      offer_name_above();
      offer_words(kDeclarationWords);
      if (typing_.line_before.empty()) offer_words(std::array<std::string_view, 2>{"Chapter:", "Section:"});
    } else {
      draft_ = draft_at(*unit_, file_, typing_);
      if (typing_.line_before.find_first_not_of(' ') == std::string_view::npos) offer_continuations();
      offer_for(draft_ ? draft_->hole : Node{});
    }
    const size_t shown = std::min(candidates_.size(), kMostCompletions);
    const auto rank = [](const Candidate& one) {
      return std::tie(one.match, one.misfits, one.nearness, one.name.text());
    };
    std::partial_sort(candidates_.begin(), candidates_.begin() + static_cast<ptrdiff_t>(shown),
                      candidates_.end(),
                      [&](const Candidate& a, const Candidate& b) { return rank(a) < rank(b); });
    result_.is_partial |= shown < candidates_.size();
    for (size_t index = 0; index < shown; ++index)
      result_.items.push_back(completion_of(*unit_, typed_in(), candidates_[index]));
    return std::move(result_);
  }

 private:
  DefId typed_in() const { return draft_ ? draft_->id : DefId{}; }

  /// A definition's equation repeats the name of its signature.
  void offer_name_above() {
    const uint32_t line_start = typing_.word.begin - static_cast<uint32_t>(typing_.line_before.size());
    const syntax::PlacedItem* above = line_start > 0 ? unit_->file(file_)->item_at(line_start - 1) : nullptr;
    const Node root = above != nullptr ? above->item->root() : Node{};
    if (!root.is(Kind::Definition)) return;
    const syntax::DefinitionParts parts(root);
    const bool has_equation =
        parts.body && !parts.body.is(Kind::Error) && above->offset + parts.body.span().begin < line_start;
    if (!has_equation) offer({root.name(), NameKind::Function});
  }

  /// At the start of a line these are likelier than any name that begins alike.
  void offer_continuations() {
    for (const std::string_view word : {"else", "end", "in", "is", "then"}) {
      if (!typing_.typed.empty() && word.starts_with(typing_.typed))
        offer({Name::of(word), NameKind::Keyword, Nearness::Local});
    }
  }

  void offer_for(Node hole) {
    const Node parent = hole ? draft_->tree.parent(hole) : Node{};
    switch (hole.kind()) {
      case Kind::Field:
      case Kind::FieldStore: return offer_fields(draft_->body.type_of(hole[0]), {});
      case Kind::FieldInit:
        return offer_fields(draft_->body.type_of(parent.is(Kind::Record) ? parent : parent[0]), parent);
      case Kind::TypeName: return offer_types();
      case Kind::Label:
      case Kind::Effectful:
      case Kind::Handle: return offer_effects(hole);
      case Kind::Constraint:
      case Kind::Instance:
        return offer_symbols([](const Symbol& symbol) { return symbol.kind == Symbol::Kind::Class; });
      case Kind::Clause:
        return offer_symbols([](const Symbol& symbol) { return symbol.kind == Symbol::Kind::Operation; });
      case Kind::Definition: return offer_methods(draft_->body.item->root());
      case Kind::Binder:
      case Kind::ConstructorPattern:
        if (parent.is(Kind::Arm) || parent.is(Kind::Alternatives) || parent.is(Kind::ConstructorPattern)) {
          offer_constructors(draft_->body.type_of(hole));
          if (parent.is(Kind::Arm)) rank_last_the_arms_of(draft_->tree.parent(parent));
        }
        return;
      case Kind::Variable:
      case Kind::Record:
      case Kind::Absent: return offer_values(hole);
      default: return;
    }
  }

  void offer(Candidate candidate) {
    const std::string& name = candidate.name.text();
    candidate.match =
        std::max(match(name, typing_.typed), typing_.typed.empty() ? Match::Prefix : Match::Exact);
    const bool is_internal = name.starts_with("__") && !typing_.typed.starts_with('_');
    if (candidate.match == Match::None || name.empty() || is_internal ||
        !offered_.insert(candidate.name).second)
      return;
    if (wanted_ && candidate.symbol.is_value() && candidate.supplier == nullptr)
      candidate.type = declarations_->scheme(candidate.symbol).type;
    candidate.misfits = wanted_ && !fits(candidate.type, wanted_);
    if (candidate.misfits && candidate.kind == NameKind::Local) {
      candidate.misfits = false;
      candidate.nearness = Nearness::OtherLocal;
    }
    candidates_.push_back(candidate);
  }

  void offer_words(std::span<const std::string_view> words) {
    for (const std::string_view word : words) offer({Name::of(word), NameKind::Keyword, Nearness::Keyword});
  }

  template <class Accepts>
  void offer_symbols(Accepts accepts) {
    const DefId from = typed_in();
    for (const Symbol& symbol : unit_->scope->symbols()) {
      if (!accepts(symbol) || match(symbol.name.text(), typing_.typed) == Match::None) continue;
      const Symbol seen = symbol.is_value() ? unit_->scope->value(symbol.name, from) : symbol;
      if (!seen.item) continue;
      const bool is_near = seen.item.file() == file_ && seen.item.chapter() == from.chapter();
      offer({seen.name, {}, is_near ? Nearness::Chapter : Nearness::Unit, {}, seen});
    }
    result_.is_partial = true;
    if (typing_.typed.size() < kShortestOutsidePrefix || !draft_) return;
    suppliers_ = units::suppliers_by_prefix(*unit_, file_, typing_.typed, kMostOutsideChapters);
    for (const units::Supplier& supplier : suppliers_) {
      for (const Symbol& symbol : supplier.symbols) {
        if (accepts(symbol)) offer({symbol.name, {}, Nearness::Outside, {}, symbol, &supplier});
      }
    }
  }

  void offer_values(Node hole) {
    if (hole) {
      wanted_ = expected_type(*draft_, hole);
      for (const Node binder : draft_->tree.locals_at(hole)) {
        offer({binder.name(), NameKind::Local, Nearness::Local, draft_->body.type_of(binder)});
      }
    }
    for (const builtins::Builtin& builtin : builtins::all()) {
      if (builtin.type.empty() || match(builtin.name, typing_.typed) == Match::None) continue;
      const Symbol seen = unit_->scope->value(Name::of(builtin.name), typed_in());
      if (seen.kind == Symbol::Kind::Builtin) offer({seen.name, {}, Nearness::Builtin, {}, seen});
    }
    offer_symbols([&](const Symbol& symbol) {
      const bool is_type = symbol.kind == Symbol::Kind::Type;
      const check::TypeDeclaration* type = is_type ? declarations_->type(symbol.name) : nullptr;
      return symbol.is_value() || (type != nullptr && type->form == check::TypeDeclaration::Form::Record);
    });
    offer_words(kExpressionWords);
  }

  /// Without those that `literal` already gives.
  void offer_fields(Type type, Node literal) {
    type = check::representation(type);
    const check::TypeDeclaration* record =
        type.is(check::TypeKind::Named) ? declarations_->type(type->name) : nullptr;
    if (record == nullptr) return;
    for (const Node given : literal.children()) {
      if (given.is(Kind::FieldInit)) offered_.insert(given.name());
    }
    const check::Substitution arguments = check::match(check::type_of(*record), type);
    for (const check::Member& field : record->fields) {
      offer({field.name, NameKind::Field, Nearness::Local, check::substitute(field.type, arguments)});
    }
  }

  void offer_constructors(Type subject) {
    subject = check::representation(subject);
    const Symbol sum = subject.is(check::TypeKind::Named) ? unit_->scope->type(subject->name) : Symbol{};
    if (sum || !subject) {
      offer_symbols([&](const Symbol& symbol) {
        return symbol.kind == Symbol::Kind::Constructor && (!sum || symbol.item == sum.item);
      });
    }
    if (subject.is(check::TypeKind::List)) offer_words(std::array<std::string_view, 2>{"Cons", "Nil"});
    if (subject.is(check::TypeKind::Boolean)) offer_words(std::array<std::string_view, 2>{"True", "False"});
    offer_words(std::array<std::string_view, 1>{"otherwise"});
  }

  /// Those of its class that the instance still lacks.
  void offer_methods(Node instance) {
    if (!instance.is(Kind::Instance)) return;
    for (const Node given : instance[2].children()) offered_.insert(given.name());
    const DefId owner = unit_->scope->type_class(instance.name()).item;
    for (const Symbol& symbol : unit_->scope->symbols()) {
      if (symbol.kind == Symbol::Kind::Method && symbol.item == owner)
        offer({symbol.name, {}, Nearness::Unit, {}, symbol});
    }
  }

  void rank_last_the_arms_of(Node match) {
    for (const Node arm : match.children(1)) {
      for (Candidate& candidate : candidates_)
        candidate.misfits |= !arm[1] && arm[0].name() == candidate.name;
    }
  }

  void offer_types() {
    for (const syntax::NodeData& node : draft_->body.item->nodes) {
      const bool is_variable = node.kind == Kind::TypeName
                                   ? check::is_type_variable(node.name)
                                   : node.kind == Kind::Binder && draft_->id.kind() == DefKind::Type;
      if (is_variable && node.name != draft_->hole.name()) offer({node.name, NameKind::TypeVariable});
    }
    for (const builtins::BuiltinType& type : builtins::all_types())
      offer({Name::of(type.name), NameKind::Type, Nearness::Builtin});
    offer_symbols([](const Symbol& symbol) { return symbol.kind == Symbol::Kind::Type; });
    offer_words(kTypeWords);
  }

  /// The effects that builtins have, which need no cite, and the declared ones.
  void offer_effects(Node label) {
    const std::string_view written = label.name().text();
    const std::string_view root = written.substr(0, written.rfind('.') + 1);
    for (const builtins::Builtin& builtin : builtins::all()) {
      const Symbol symbol{Symbol::Kind::Builtin, Name::of(builtin.name), {}};
      for (const check::Label& known : check::signature_of(declarations_->scheme(symbol).type).row.labels) {
        const std::string_view name = known.name.text();
        if (!name.starts_with(root)) continue;
        offer({Name::of(name.substr(root.size())), NameKind::Effect, Nearness::Builtin});
        offer({Name::of(name.substr(root.size(), name.find('.', root.size()))), NameKind::Effect,
               Nearness::Builtin});
      }
    }
    if (root.empty()) offer_symbols([](const Symbol& symbol) { return symbol.kind == Symbol::Kind::Effect; });
  }

  std::shared_ptr<const units::Unit> unit_;
  std::shared_ptr<const check::Declarations> declarations_;
  FileId file_;
  Typing typing_;
  Completions result_;
  std::unique_ptr<Draft> draft_;
  Type wanted_;
  std::vector<units::Supplier> suppliers_;
  std::vector<Candidate> candidates_;
  std::unordered_set<Name> offered_;
};

}  // namespace

Completions complete(const db::Snapshot& snapshot, FileId file, uint32_t offset) {
  const Typing typing(*snapshot.text(file), offset);
  const bool is_number = !typing.typed.empty() && typing.typed[0] >= '0' && typing.typed[0] <= '9';
  const bool is_title =
      typing.line_before.starts_with("Chapter:") || typing.line_before.starts_with("Section:");
  if (typing.is_in_prose() || typing.is_in_text() || is_number || is_title) return {};
  if (std::optional<Completions> cite = complete_cite(snapshot, file, offset)) return std::move(*cite);
  return Completer(snapshot, file, offset).run();
}

}  // namespace codex::ide
