#include "core/lower.h"

#include "base/threads.h"
#include "core/body_lowering.h"
#include "core/derived.h"

namespace codex::core {
namespace {

constexpr db::Query kLower{"lower"};
constexpr db::Query kLowerFile{"lower-file"};
constexpr db::Query kTypes{"core-types"};

using Definitions = std::vector<DefinitionPtr>;
using Syntax = syntax::Kind;

/// A File with what it was made from, so that the next version can keep the items that did not change.
struct LoweredFile {
  Fingerprint unit_interface = 0;
  struct Source {
    Fingerprint text = 0;
    /// Its definitions start here in `file`.
    uint32_t first = 0;
    uint32_t count = 0;
  };
  std::vector<Source> sources;
  std::shared_ptr<const File> file;
};

bool can_define(Syntax root) {
  return root == Syntax::Definition || root == Syntax::Instance || root == Syntax::RecordType ||
         root == Syntax::SumType || root == Syntax::UnitFamily || root == Syntax::Conversion;
}

Definitions lower_item(const units::Unit& unit, const check::Declarations& declarations,
                       const check::Body& body, DefId id) {
  const syntax::Node root = body.item->root();
  Definitions definitions;
  const check::InstanceDeclaration* instance =
      root.is(Syntax::Instance) ? instance_of_item(declarations, id) : nullptr;
  if (root.is(Syntax::Definition)) {
    const check::Scheme& scheme = declarations.scheme({units::Symbol::Kind::Definition, id.name(), id});
    if (is_proof(scheme.type)) return {};
    definitions.push_back(
        BodyLowering(unit, declarations, body, id, id).run(root, scheme.constraints, scheme.type));
  } else if (instance != nullptr) {
    for (const syntax::Node method : root[2].children()) {
      if (!method.is(Syntax::Definition)) continue;
      BodyLowering lowering(unit, declarations, body, method_id(*instance, method.name()), id);
      definitions.push_back(lowering.run(method, instance->constraints, body.type_of(method)));
    }
  }
  for (DefinitionPtr& derived : derived_definitions(declarations, id, root))
    definitions.push_back(std::move(derived));
  return definitions;
}

std::shared_ptr<const Definitions> item_definitions(const units::Unit& unit,
                                                    const check::Declarations& declarations, DefId id) {
  static const Name map_list = Name::of("map-list");
  const auto body = check::body(unit, id);
  const Fingerprint stamp =
      mix(body->fingerprint, declarations.types_fingerprint(), unit.scope->value(map_list, id).item.index);
  return unit.snapshot.memos().get<Definitions>(kLower, mix(unit.key, id.index), stamp,
                                                [&] { return lower_item(unit, declarations, *body, id); });
}

LoweredFile lower_file(const units::Unit& unit, const syntax::ParsedFile& parsed, const LoweredFile* before) {
  // Under one interface the items are the same ones, in the same order.
  if (before != nullptr &&
      (before->unit_interface != unit.interface || before->sources.size() != parsed.items.size())) {
    before = nullptr;
  }
  std::vector<uint32_t> changed;
  for (uint32_t at = 0; at < parsed.items.size(); ++at) {
    const syntax::PlacedItem& placed = parsed.items[at];
    if ((before == nullptr || before->sources[at].text != placed.text) &&
        can_define(placed.item->root().kind()))
      changed.push_back(at);
  }
  const auto declarations = check::declarations(unit);
  std::vector<std::shared_ptr<const Definitions>> fresh(changed.size());
  parallel_for(changed.size(), [&](size_t at) {
    fresh[at] = item_definitions(unit, *declarations, parsed.items[changed[at]].id);
  });

  LoweredFile lowered{unit.interface};
  lowered.sources.reserve(parsed.items.size());
  Definitions all;
  all.reserve(parsed.items.size());
  size_t next_fresh = 0;
  for (uint32_t at = 0; at < parsed.items.size(); ++at) {
    const auto first = static_cast<uint32_t>(all.size());
    if (next_fresh < changed.size() && changed[next_fresh] == at) {
      all.insert(all.end(), fresh[next_fresh]->begin(), fresh[next_fresh]->end());
      ++next_fresh;
    } else if (before != nullptr) {
      const auto kept = before->file->definitions.begin() + before->sources[at].first;
      all.insert(all.end(), kept, kept + before->sources[at].count);
    }
    lowered.sources.push_back({parsed.items[at].text, first, static_cast<uint32_t>(all.size()) - first});
  }
  lowered.file = std::make_shared<File>(parsed.file, std::move(all));
  return lowered;
}

Program::Types program_types(const check::Declarations& declarations) {
  Program::Types types{.effects = declarations.effects(), .fingerprint = declarations.types_fingerprint()};
  types.all = declarations.types();
  for (uint32_t at = 0; at < types.all.size(); ++at) types.by_name.try_emplace(types.all[at].name, at);
  return types;
}

}  // namespace

Program program(const units::Unit& unit, FileId open_file) {
  db::Memos& memos = unit.snapshot.memos();
  const DefId opening = unit.scope->opening();
  Program program{.key = mix(unit.key, opening ? 0 : open_file.index),
                  .memos = &memos,
                  .name = unit.name,
                  .opening = opening,
                  .library = open_file,
                  .has_vmargs = unit.has_vmargs};
  const auto declarations = check::declarations(unit);
  program.types = memos.get<Program::Types>(kTypes, unit.key, declarations->types_fingerprint(),
                                            [&] { return program_types(*declarations); });
  program.files.resize(unit.files.size());
  parallel_for(unit.files.size(), [&](size_t at) {
    const syntax::ParsedFile& parsed = *unit.files[at];
    const uint64_t slot = mix(unit.key, parsed.file.index);
    program.files[at] =
        memos
            .get<LoweredFile>(kLowerFile, slot, mix(parsed.code, unit.interface),
                              [&] {
                                return lower_file(unit, parsed,
                                                  memos.latest<LoweredFile>(kLowerFile, slot).value.get());
                              })
            ->file;
  });
  program.index();
  return program;
}

}  // namespace codex::core
