#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "check/declarations.h"
#include "check/type_reader.h"
#include "syntax/parsed_file.h"

namespace codex::check {

/// Makes the Declarations of one unit.
class DeclarationsBuilder {
 public:
  explicit DeclarationsBuilder(const units::Unit& unit);

  /// It keeps whatever is still true in `before`, which may be null.
  Declarations build(const Declarations* before);

 private:
  using Items = std::vector<const syntax::PlacedItem*>;

  // declare_shapes.cpp
  void declare_shapes(const Items& items, Fingerprint sources);
  void announce(const syntax::PlacedItem& placed);
  void declare(const syntax::PlacedItem& placed);
  void declare_type(TypeDeclaration& type, syntax::Node root);
  void declare_class(DefId item, syntax::Node root);
  void declare_instance(DefId item, syntax::Node root);
  void add_member(DefId item, Name name, Scheme scheme);
  Scheme derived_scheme(const units::Symbol& symbol, syntax::Node root);
  Type declared_type(Name name);

  // declare_definitions.cpp
  Scheme signed_scheme(syntax::Node signature) const;
  void infer_unsigned(const Items& items);

  const units::Unit& unit_;
  TypeReader reader_;
  Declarations result_;
  /// Null once the shapes are finished, or when they are kept.
  std::shared_ptr<Declarations::Shapes> shapes_;
  /// Unit types whose base is not read yet; a later one may be the base of an earlier.
  std::unordered_map<Name, syntax::Node> unread_bases_;
};

}  // namespace codex::check
