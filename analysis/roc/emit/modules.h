#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "roc/emit/emitter.h"

namespace codex::roc {

/// Gathers definitions, and the types that they use, into modules.
class ModuleSet {
 public:
  using Prose = std::function<std::string(DefId)>;

  ModuleSet(const Emitter& emitter, Prose prose) : emitter_(emitter), prose_(std::move(prose)) {}

  void add_definition(const core::Definition& definition, std::shared_ptr<const Written> written);
  /// Only its annotation.
  void add_signature(const core::Definition& definition, const Written& written);
  void add_type(Name type);
  /// To the module of each definition that uses one, and to the opening's.
  void add_boxed_types(const std::vector<const core::Definition*>& definitions);
  /// `main!`, if there is an opening.
  void add_entry();
  /// One for each effect that the definitions so far leave to the user.
  void add_skeletons();

  /// What must be merged for the imports to have no cycle.
  Merges cycles() const;
  /// `main.roc` first, if there is one.
  std::vector<Module> modules() const;

 private:
  struct Item {
    DefId documented;
    std::shared_ptr<const Written> written;
  };
  struct Contents {
    /// By their place in the unit.
    std::map<uint32_t, Item> types;
    std::vector<Item> definitions;
    std::vector<check::Type> boxed;
    std::set<std::string> imports;
    bool is_skeleton = false;
  };

  void note_uses(const std::string& module, const Written& written);
  void add_skeleton(const check::EffectDeclaration& effect, const std::string& module);
  Module render(const std::string& name, const Contents& contents) const;

  const Emitter& emitter_;
  Prose prose_;
  std::map<std::string, Contents> contents_;
};

/// Appends the runtime's modules that `modules` import, and those that they import in turn.
void add_runtime(std::vector<Module>& modules);

/// Appends `written` to a module's text, with its mappings, `indent` before each of its lines.
void append_item(std::string& text, std::vector<Mapping>& mappings, const Written& written,
                 std::string_view prose, std::string_view indent);

}  // namespace codex::roc
