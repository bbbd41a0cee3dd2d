#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "check/declarations.h"
#include "core/expr.h"
#include "db/memos.h"

namespace codex::core {

struct Local {
  Name name;  ///< None for a temporary. Two locals may share a name.
  check::Type type;
};

/// A mention of a Global, Builtin or Operation.
struct Mention {
  Kind kind = Kind::Global;
  Name name;
  DefId definition;
  Span span;
};

/// A function or constant. Classes are gone: an instance's methods and dictionary are definitions, a call at
/// a known instance names the method directly, and a constrained definition takes dictionaries first.
struct Definition {
  DefId id;
  /// The item it comes from: `id` itself, unless it is derived, as an instance's method is.
  DefId item;
  Span name_span;
  check::Type type;
  /// The first `arity` locals are the parameters. With none it is a constant, evaluated at each mention.
  uint32_t arity = 0;
  /// The variables of `type` that are constrained by `Eq`, which takes no dictionary.
  std::vector<Name> compared = {};
  std::vector<Local> locals;
  Expr body;
  /// It, or its item, has an error; `body` may hold Invalid.
  bool broken = false;

  // `seal` computes the rest.
  /// The first mention of each, in source order.
  std::vector<Mention> mentions;
  /// The body has a function anywhere but as the name that a call calls.
  bool has_function_value = false;
  /// A bit for each Kind that the body holds.
  uint64_t kinds = 0;
  /// Of everything above.
  Fingerprint fingerprint = 0;
  /// Of the id, type, arity and mentions, without spans: all that a fixed point over calls reads.
  Fingerprint summary = 0;

  Name name() const { return id.name(); }
  bool holds(Kind kind) const { return (kinds >> static_cast<int>(kind) & 1) != 0; }
  bool is_derived() const { return id != item; }
  Site site(Span span) const { return Site::in(item, span); }
};

using DefinitionPtr = std::shared_ptr<const Definition>;

/// Finishes a definition that was built or rewritten.
DefinitionPtr seal(Definition definition);

/// The definitions of one file, in source order.
struct File {
  File(FileId file, std::vector<DefinitionPtr> definitions);

  FileId id;
  std::vector<DefinitionPtr> definitions;
  /// Of all the definitions.
  uint64_t kinds = 0;
  /// Of the definitions' fingerprints, summaries, and ids.
  Fingerprint fingerprint = 0;
  Fingerprint summary = 0;
  Fingerprint ids = 0;
};

/// A whole unit, typed and desugared. Immutable, and cheap to copy. A pass over it stays incremental by
/// memoizing each definition's result on its `fingerprint`, each file's on the file's, and a fixed point on
/// the files' summaries.
struct Program {
  /// Mix it into the slot of each memo.
  uint64_t key = 0;
  db::Memos* memos = nullptr;
  std::string name;
  std::vector<std::shared_ptr<const File>> files;
  /// Every record and sum that the definitions use, dictionaries too, in unit order.
  struct Types {
    std::vector<check::TypeDeclaration> all;
    std::vector<check::EffectDeclaration> effects;
    std::unordered_map<Name, uint32_t> by_name;
    Fingerprint fingerprint = 0;
  };
  std::shared_ptr<const Types> types;
  DefId opening;
  /// The file whose definitions are the roots when there is no opening.
  FileId library;
  bool has_vmargs = false;

  // `index` computes the rest.
  Fingerprint fingerprint = 0;
  Fingerprint summary = 0;
  Fingerprint ids = 0;
  struct Place {
    uint32_t file = 0;
    uint32_t position = 0;
    /// Counts the definitions in unit order, for a table beside them.
    uint32_t ordinal = 0;
  };
  std::shared_ptr<const std::unordered_map<DefId, Place>> places;

  /// Call it after setting `files`.
  void index();

  /// Whether any definition has such an expression.
  bool holds(Kind kind) const;
  const Definition* find(DefId id) const;
  DefinitionPtr find_shared(DefId id) const;
  const File* file(FileId id) const;
  const check::TypeDeclaration* type(Name type_name) const;
  /// Of a record or of one constructor, with the type's arguments put in.
  std::vector<check::Type> field_types(check::Type type, size_t constructor = 0) const;
};

/// Those of a record, or of each constructor in turn.
std::vector<check::Type> all_field_types(const check::TypeDeclaration& type);

/// How many arguments a Global, Builtin, Constructor or Operation takes before it runs.
size_t arity_of(const Program& program, const Expr& head);

}  // namespace codex::core
