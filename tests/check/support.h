#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "check/body.h"
#include "support/workspace.h"

namespace codex::test {

inline std::shared_ptr<const check::Body> body_of(const Workspace& workspace, std::string_view definition) {
  return check::body(*workspace.unit(), workspace.definition(definition));
}

/// The first node, in the text's order, that is written or named as `source` and has a type.
inline syntax::Node node_of(const check::Body& body, std::string_view source) {
  syntax::Node found;
  for (syntax::NodeId id = 1; id < body.item->nodes.size(); ++id) {
    const syntax::Node node = body.item->node(id);
    const bool matches = node.source() == source || (node.is(syntax::Kind::Binder) && node.name().is(source));
    if (matches && body.type_of(node) && (!found || node.span().begin < found.span().begin)) found = node;
  }
  if (!found) throw std::invalid_argument("no typed node is written " + std::string(source));
  return found;
}

inline std::string type_at(const Workspace& workspace, std::string_view definition, std::string_view source) {
  const auto body = body_of(workspace, definition);
  return to_text(body->type_of(node_of(*body, source)));
}

inline std::string scheme_of(const Workspace& workspace, std::string_view name) {
  const auto unit = workspace.unit();
  const units::Symbol symbol = unit->scope->value(Name::of(name), unit->files.back()->items.back().id);
  return to_text(check::declarations(*unit)->scheme(symbol).type);
}

}  // namespace codex::test
