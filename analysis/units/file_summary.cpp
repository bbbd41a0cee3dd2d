#include "units/file_summary.h"

#include "base/format.h"
#include "units/rows.h"
#include "units/special_names.h"

namespace codex::units {
namespace {

using syntax::Kind;
using syntax::Node;
using Derivation = Symbol::Derivation;

constexpr db::Query kFileSummary("file-summary");

syntax::Nodes members_of(Node root) {
  switch (root.kind()) {
    case Kind::SumType: return root[1].children();
    case Kind::Class: return root[2].children();
    case Kind::UnitFamily: return root.children(1);
    default: return root.children();
  }
}

void add_symbols(const syntax::PlacedItem& placed, std::vector<Symbol>& symbols) {
  const Node root = placed.item->root();
  const Name name = root.name();
  const auto add = [&](Symbol::Kind kind, Name declared, uint32_t member = 0) {
    if (declared) symbols.push_back({kind, declared, placed.id, member});
  };
  const auto derive = [&](Derivation how, std::string_view spelling, uint32_t member = 0) {
    if (!spelling.empty())
      symbols.push_back({Symbol::Kind::Derived, Name::of(spelling), placed.id, member, how});
  };
  const syntax::Nodes members = members_of(root);
  const auto add_members = [&](Symbol::Kind kind) {
    for (uint32_t index = 0; index < members.size(); ++index) add(kind, members[index].name(), index);
  };

  switch (root.kind()) {
    case Kind::Definition: add(Symbol::Kind::Definition, name); break;
    case Kind::RecordType: add(Symbol::Kind::Type, name); break;
    case Kind::SumType:
      add(Symbol::Kind::Type, name);
      add_members(Symbol::Kind::Constructor);
      break;
    case Kind::UnitType:
    case Kind::UnitFamily:
      add(Symbol::Kind::Type, name);
      derive(Derivation::UnitConstructor, name.text());
      for (uint32_t index = 0; root.is(Kind::UnitFamily) && index < members.size(); ++index) {
        const Name member = members[index].name();
        if (!member) continue;
        derive(Derivation::FromMember, member.text(), index);
        derive(Derivation::ToMember, conversion_name(name, member).text(), index);
      }
      break;
    case Kind::Conversion:
      derive(Derivation::Conversion, conversion_name(root[1].name(), root[3].name()).text());
      break;
    case Kind::Effect:
      add(Symbol::Kind::Effect, name);
      add_members(Symbol::Kind::Operation);
      break;
    case Kind::Class:
      add(Symbol::Kind::Class, name);
      add(Symbol::Kind::Type, dictionary_name(name));
      add_members(Symbol::Kind::Method);
      break;
    case Kind::Instance:
      derive(Derivation::Dictionary, fmt::format("{}-dict-{}", name, instance_key(root[0])));
      for (uint32_t index = 0; index < root[2].size(); ++index) {
        derive(Derivation::InstanceMethod, fmt::format("{}-{}", root[2][index].name(), instance_key(root[0])),
               index);
      }
      break;
    default: break;
  }
}

void add_header(const syntax::PlacedItem& placed, FileSummary& summary) {
  const Node root = placed.item->root();
  const auto number = [](Node node) { return node.is(Kind::Integer) ? node.integer() : 0; };
  switch (root.kind()) {
    case Kind::Chapter: summary.chapters.push_back({placed.id, root.name()}); break;
    case Kind::Page:
      if (summary.chapters.empty()) return;
      summary.chapters.back().page = number(root[0]);
      summary.chapters.back().pages = number(root[1]);
      break;
    case Kind::Cites:
      if (!root.name() || !root[0].name()) return;
      summary.cites.push_back({placed.id, root[0].name(), root.name(), {}});
      for (const Node word : root.children(1)) summary.cites.back().selected.push_back(word.name());
      break;
    case Kind::Quotes: summary.has_quotes = true; break;
    default: return;
  }
  summary.headers = mix(summary.headers, placed.id.index, placed.item->fingerprint);
}

FileSummary compute_summary(const syntax::ParsedFile& file) {
  FileSummary summary;
  for (const syntax::PlacedItem& placed : file.items) {
    add_header(placed, summary);
    add_symbols(placed, summary.symbols);
    if (placed.item->root().is(Kind::Instance)) summary.instances.push_back(placed.id);
  }
  const Name opening = Name::of("opening");
  for (const Symbol& symbol : summary.symbols) {
    summary.has_opening |= symbol.kind == Symbol::Kind::Definition && symbol.name == opening;
    summary.names = mix(summary.names, static_cast<uint64_t>(symbol.kind), symbol.name.index,
                        symbol.item.index, symbol.member);
  }
  summary.headers = mix(summary.headers, static_cast<uint64_t>(summary.has_opening),
                        static_cast<uint64_t>(file.source->fault()));
  return summary;
}

}  // namespace

std::string instance_key(Node head) {
  if (!head.is(Kind::TypeApply)) return head.name().text();
  std::string key = instance_key(head[0]);
  char separator = '[';
  for (const Node argument : head.children(1)) {
    key += separator + instance_key(argument);
    separator = ',';
  }
  return key + ']';
}

std::shared_ptr<const FileSummary> summarize(const db::Snapshot& snapshot, const syntax::ParsedFile& file,
                                             Fingerprint view) {
  const Fingerprint stamp = mix(file.interface, static_cast<uint64_t>(file.source->fault()));
  return snapshot.memos().get<FileSummary>(kFileSummary, mix(view, file.file.index), stamp,
                                           [&] { return compute_summary(file); });
}

std::string chapter_key(Name title) {
  const size_t dashes = title.text().find("--");
  return folded(std::string_view(title.text()).substr(dashes == std::string::npos ? 0 : dashes + 2));
}

std::vector<Symbol> symbols_of(const syntax::PlacedItem& placed) {
  std::vector<Symbol> symbols;
  add_symbols(placed, symbols);
  return symbols;
}

Node declaring_node(const syntax::Item& item, const Symbol& symbol) {
  const Node root = item.root();
  const bool is_member = symbol.kind == Symbol::Kind::Constructor || symbol.kind == Symbol::Kind::Operation ||
                         symbol.kind == Symbol::Kind::Method || symbol.derivation == Derivation::FromMember ||
                         symbol.derivation == Derivation::ToMember;
  return is_member ? members_of(root)[symbol.member] : root;
}

Span declaring_span(const syntax::Item& item, const Symbol& symbol) {
  const Node node = declaring_node(item, symbol);
  return node.name() ? node.name_span() : node.span();
}

Site declaration_site(const db::Snapshot& snapshot, const Symbol& symbol) {
  const auto file = syntax::parse_file(snapshot, symbol.item.file());
  const syntax::PlacedItem* placed = file->find(symbol.item);
  return Site::in(symbol.item, placed != nullptr ? declaring_span(*placed->item, symbol) : Span{});
}

}  // namespace codex::units
