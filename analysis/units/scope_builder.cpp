#include "units/scope_builder.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "builtins/builtins.h"

namespace codex::units {
namespace {

using Kind = Symbol::Kind;

bool is_constructor(const Symbol& symbol) {
  return symbol.kind == Kind::Constructor || symbol.derivation == Symbol::Derivation::UnitConstructor;
}

bool is_function(const Symbol& symbol) {
  return symbol.kind == Kind::Definition || (symbol.kind == Kind::Derived && !is_constructor(symbol));
}

/// Whether two values may not share a name. Definitions of different chapters may.
bool clash(const Symbol& a, const Symbol& b) {
  if (a.kind == Kind::Method || b.kind == Kind::Method) return false;
  if (a.kind == Kind::Operation || b.kind == Kind::Operation) return true;
  // Two instances of one head are the checker's to report.
  if (a.item.kind() == DefKind::Instance && b.item.kind() == DefKind::Instance) return false;
  if (is_constructor(a) && is_constructor(b))
    return a.kind == Kind::Constructor || b.kind == Kind::Constructor;
  return is_function(a) && is_function(b) && a.kind == Kind::Derived && b.kind == Kind::Derived;
}

std::string_view noun_for(const Symbol& symbol) {
  if (symbol.kind == Kind::Operation) return "an operation";
  return is_constructor(symbol) ? "a constructor" : "a value";
}

}  // namespace

Scope ScopeBuilder::build(const Plan& plan, const Summaries& summaries) {
  ScopeBuilder builder(plan, summaries);
  Scope& scope = builder.scope_;
  for (size_t index = 0; index < summaries.size(); ++index) {
    const FileSummary& summary = *summaries[index];
    const Member& member = plan.members[index];
    if (member.quire && !summary.chapters.empty()) {
      const ChapterHeader& header = summary.chapters.front();
      scope.prefixed_[member.ingredient.file] = {header.title, chapter_in_unit(member, summary, header)};
    }
    for (const Symbol& symbol : summary.symbols) builder.declare(symbol);
    scope.instances_.insert(scope.instances_.end(), summary.instances.begin(), summary.instances.end());
    builder.check_repeated_selections(summary);
  }
  for (uint32_t index = 0; index < scope.symbols_.size(); ++index) {
    const auto rivals = scope.rivals_.find(scope.symbols_[index].name);
    if (rivals == scope.rivals_.end() || rivals->second.all.front() != index) continue;
    builder.settle(scope.symbols_[index], rivals->second);
  }
  builder.apply_selections();
  builder.check_pages();
  return std::move(scope);
}

void ScopeBuilder::declare(const Symbol& symbol) {
  const auto index = static_cast<uint32_t>(scope_.symbols_.size());
  scope_.symbols_.push_back(symbol);
  scope_.letters_.push_back(letters_of(symbol.name.text()));
  if (symbol.is_value()) {
    declare_value(symbol, index);
  } else if (symbol.kind == Kind::Effect) {
    scope_.effects_.emplace(symbol.name, index);
  } else if (symbol.kind == Kind::Class) {
    scope_.classes_.emplace(symbol.name, index);
    if (symbol.name.is("Eq") || symbol.name.is("Show") || symbol.name.is("Ord")) {
      scope_.problems_.push_back(
          {Code::ClassShadowsDerived, symbol,
           fmt::format("A constraint `{}` always means the built-in class, never this one; rename it",
                       symbol.name)});
    }
  } else if (const auto [known, is_new] = scope_.types_.emplace(symbol.name, index); !is_new) {
    report_repeat(symbol, scope_.symbols_[known->second],
                  fmt::format("The type `{}` is already declared", symbol.name));
  }
}

void ScopeBuilder::declare_value(const Symbol& symbol, uint32_t index) {
  if (const auto [known, is_new] = scope_.values_.emplace(symbol.name, index); !is_new) {
    std::vector<uint32_t>& all = scope_.rivals_[symbol.name].all;
    if (all.empty()) all.push_back(known->second);
    all.push_back(index);
  }
  if (symbol.kind != Kind::Definition) return;
  if (symbol.name.is("opening") && (!scope_.opening_ || symbol.item.file() != scope_.opening_.file())) {
    scope_.opening_ = symbol.item;
  }
  if (builtins::find(symbol.name) != nullptr && !symbol.item.file().is_builtin()) {
    scope_.problems_.push_back(
        {Code::ShadowsBuiltin, symbol,
         fmt::format("`{}` hides the builtin of that name in the whole unit", symbol.name)});
  }
}

/// The built-in chapters stand in for a checkout's, so one that nobody cited must not cause a collision.
bool ScopeBuilder::gives_way(const Symbol& symbol) const {
  const FileId file = symbol.item.file();
  return symbol.kind == Kind::Definition && file.is_builtin() &&
         plan_.members[plan_.positions.at(file)].is_implicit;
}

void ScopeBuilder::settle(const Symbol& first, Scope::Rivals& rivals) {
  const Name name = first.name;
  // One for each chapter, and the latest of each other kind.
  std::vector<Symbol> definitions;
  std::vector<Symbol> others;
  std::unordered_map<Name, Symbol> by_chapter;
  for (const uint32_t index : rivals.all) {
    const Symbol& symbol = scope_.symbols_[index];
    if (gives_way(symbol)) continue;
    const auto clashes = [&](const Symbol& earlier) { return clash(earlier, symbol); };
    Symbol earlier;
    if (const auto found = std::find_if(others.begin(), others.end(), clashes); found != others.end())
      earlier = *found;
    if (!definitions.empty() && clashes(definitions[0])) earlier = definitions[0];
    if (symbol.kind != Kind::Definition) {
      if (!earlier) others.push_back(symbol);
    } else if (const auto [own, is_new] = by_chapter.emplace(scope_.chapter_of(symbol.item), symbol);
               !is_new) {
      earlier = own->second;
    } else if (name.is("opening") && !definitions.empty()) {
      report_repeat(symbol, definitions[0], "The unit already has an `opening`, and a program has only one");
    } else {
      definitions.push_back(symbol);
    }
    if (earlier)
      report_repeat(symbol, earlier, fmt::format("`{}` is already defined as {}", name, noun_for(earlier)));
  }

  rivals.elsewhere = !definitions.empty() ? definitions[0] : !others.empty() ? others[0] : first;
  if (definitions.size() < 2) return;
  rivals.elsewhere = {Kind::Ambiguous, name, {}};
  for (const Symbol& definition : definitions) {
    const Symbol& other = definitions[definition == definitions[0] ? 1 : 0];
    if (definition.item.file().is_builtin()) continue;
    scope_.problems_.push_back({Code::CollidesAcrossChapters, definition,
                                fmt::format("`{}` is also defined in chapter `{}`; each chapter sees its own",
                                            name, other.item.chapter()),
                                other, "The other definition"});
  }
}

/// Cobblestone does not ask which chapter wrote a selection: the unit's last one decides for all.
void ScopeBuilder::apply_selections() {
  for (const Link& link : plan_.links) {
    for (const Name name : link.cite.selected) {
      const auto rivals = scope_.rivals_.find(name);
      if (rivals == scope_.rivals_.end()) continue;
      for (const uint32_t index : rivals->second.all) {
        const Symbol& symbol = scope_.symbols_[index];
        if (symbol.kind != Kind::Definition || scope_.chapter_of(symbol.item) != link.chapter) continue;
        rivals->second.elsewhere = symbol;
        break;
      }
    }
  }
}

void ScopeBuilder::check_repeated_selections(const FileSummary& summary) {
  std::unordered_map<uint64_t, Symbol> seen;
  for (const Cite& cite : summary.cites) {
    for (uint32_t index = 0; index < cite.selected.size(); ++index) {
      const Symbol here{Kind::None, cite.selected[index], cite.item, index + 1};
      const Symbol& first = seen.emplace(mix(cite.item.chapter().index, here.name.index), here).first->second;
      if (first.item == cite.item || !here.name) continue;
      scope_.problems_.push_back(
          {Code::DuplicateCite, here,
           fmt::format("`{}` is already selected by another cite of this chapter", here.name), first,
           "First selected here"});
    }
  }
}

void ScopeBuilder::check_pages() {
  std::vector<const ChapterHeader*> headers;
  std::unordered_map<Name, size_t> counts;
  std::unordered_map<uint64_t, DefId> numbered;
  for (const auto& summary : summaries_) {
    for (const ChapterHeader& header : summary->chapters) {
      if (!header.title) continue;
      headers.push_back(&header);
      ++counts[scope_.chapter_of(header.item)];
    }
  }
  for (const ChapterHeader* header : headers) {
    const Name chapter = scope_.chapter_of(header->item);
    const size_t count = counts[chapter];
    if (count < 2) continue;
    const DefId first =
        numbered.emplace(mix(chapter.index, static_cast<uint64_t>(header->page)), header->item).first->second;
    Problem problem{Code::ChapterPagination, {.name = {}, .item = header->item}, {}};
    if (header->pages == 0) {
      problem.message =
          fmt::format("The unit has {} chapters named `{}`: end this one with `Page N of {}`, or rename it",
                      count, header->title, count);
    } else if (static_cast<size_t>(header->pages) != count && !plan_.is_incomplete) {
      problem.message = fmt::format("This page says that `{}` has {} pages, but it has {}", header->title,
                                    header->pages, count);
    } else if (first != header->item) {
      problem.message = fmt::format("`{}` already has a page {}", header->title, header->page);
      problem.other.item = first;
      problem.other_message = "The other page of that number";
    }
    if (!problem.message.empty()) scope_.problems_.push_back(std::move(problem));
  }
}

void ScopeBuilder::report_repeat(const Symbol& again, const Symbol& first, std::string message) {
  if (first.item.chapter() != again.item.chapter())
    message += fmt::format(", in chapter `{}`", first.item.chapter());
  scope_.problems_.push_back(
      {Code::DuplicateDefinition, again, std::move(message), first, "First defined here"});
}

}  // namespace codex::units
