#include "check/rules/reach.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace codex::check::rules {
namespace {

constexpr db::Query kMentions{"mentions"};

std::vector<Mention> find_mentions(const Body& checked) {
  std::vector<Mention> mentions;
  std::unordered_set<Name> seen;
  for (const Reference& reference : checked.references) {
    const Node node = checked.item->node(reference.node);
    const units::Symbol::Kind kind = reference.symbol.kind;
    if (!node.is(Kind::Variable)) continue;
    if (kind != units::Symbol::Kind::Definition && kind != units::Symbol::Kind::Operation) continue;
    if (seen.insert(node.name()).second) mentions.push_back({reference.symbol, node.span()});
  }
  std::sort(mentions.begin(), mentions.end(),
            [](const Mention& a, const Mention& b) { return a.span.begin < b.span.begin; });
  return mentions;
}

}  // namespace

std::shared_ptr<const std::vector<Mention>> mentions_of(const units::Unit& unit, DefId id) {
  const auto checked = body(unit, id);
  return unit.snapshot.memos().get<std::vector<Mention>>(kMentions, id.index, checked->fingerprint,
                                                         [&] { return find_mentions(*checked); });
}

std::vector<Step> chain_to(Inspection& inspection, const std::function<bool(DefId)>& may_enter,
                           const std::function<bool(DefId)>& is_goal) {
  std::unordered_map<DefId, Site> reached_from;
  std::vector<DefId> queue = {inspection.id};
  for (size_t next = 0; next < queue.size(); ++next) {
    const DefId from = queue[next];
    const auto mentions = mentions_of(inspection.unit, from);
    for (const Mention& mention : *mentions) {
      inspection.fuel.spend();
      const DefId to = mention.symbol.item;
      if (mention.symbol.kind != units::Symbol::Kind::Definition) continue;
      if (!reached_from.emplace(to, Site::in(from, mention.span)).second || !may_enter(to)) continue;
      inspection.read(to);
      if (is_goal(to)) {
        std::vector<Step> chain = {{reached_from.at(to), to}};
        while (chain.back().site.item != inspection.id) {
          const DefId caller = chain.back().site.item;
          chain.push_back({reached_from.at(caller), caller});
        }
        std::reverse(chain.begin(), chain.end());
        return chain;
      }
      queue.push_back(to);
    }
  }
  return {};
}

std::vector<Related> describe(const std::vector<Step>& chain) {
  std::vector<Related> related;
  for (size_t index = 1; index < chain.size(); ++index) {
    const Step& step = chain[index];
    related.push_back({step.site, fmt::format("`{}` uses `{}`", step.site.item.name(), step.to.name())});
  }
  return related;
}

}  // namespace codex::check::rules
