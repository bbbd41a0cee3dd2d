#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "roc/read/modules.h"
#include "roc/read/program.h"

namespace codex::roc::read {

/// What the modules' top-level names mean. Making one adds their types and signatures to the program.
class Scope {
 public:
  /// An excerpt may annotate a name without defining it.
  Scope(Program& program, const std::vector<ParsedModule>& modules);

  /// The Roc of a definition's body, or null.
  const Node* source_of(size_t definition) const { return sources_[definition]; }

  /// A helper of the Prelude that is no idiom joins the program when it is first asked for.
  std::optional<size_t> find_value(const std::string& module, const std::string& name, Place use);
  /// The declaration that `name` stands for, with new unknowns as its arguments.
  std::optional<TypeId> find_type(const std::string& module, const std::string& name, Place place);
  TypeId fresh_instance(size_t declaration);
  /// Whether the name is unqualified or in one of the program's modules, and so not one of Roc's own.
  bool is_own(const std::string& name) const;
  /// The sums that have this constructor.
  std::vector<size_t> sums_with(const std::string& tag) const;

  /// A variable that `variables` lacks is added to it: rigid in a signature, and otherwise an unknown.
  TypeId read_type(const Node& node, const std::string& module, Substitution& variables,
                   bool is_signature = true);

  /// For messages, in Codex's words.
  std::string describe(TypeId type) const;

 private:
  struct NamedType {
    const Node* node = nullptr;
    std::string module;
    /// None for an alias that is expanded where it is used.
    std::optional<size_t> declaration;
  };

  void declare_type(const Node& node, const std::string& module);
  void read_members(const NamedType& named);
  void declare_values(const ParsedModule& module);
  size_t declare_value(const std::string& module, const Node& annotation, const Node* value);
  const NamedType* named_type(const std::string& module, const std::string& name) const;

  TypeId applied_type(const Node& node, const std::string& module, std::vector<TypeId> arguments);
  std::optional<TypeId> builtin_type(const Node& node, std::vector<TypeId>& arguments);

  Program& program_;
  std::map<std::string, NamedType> types_;
  std::map<std::string, size_t> values_;
  std::multimap<std::string, size_t> tags_;
  std::set<std::string> modules_;
  std::vector<const Node*> sources_;
  std::deque<Node> helpers_;
  std::vector<const NamedType*> expanding_;
};

}  // namespace codex::roc::read
