#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/program.h"

namespace codex::core {

/// Moves its arguments into a vector, which a braced list would copy.
template <class... Parts>
std::vector<Expr> parts_of(Parts&&... parts) {
  std::vector<Expr> all;
  all.reserve(sizeof...(parts));
  (all.push_back(std::forward<Parts>(parts)), ...);
  return all;
}

/// Makes the expressions of one definition, all at one span.
class Builder {
 public:
  Builder(Definition& definition, Span span) : definition_(&definition), span_(span) {}

  Expr node(Kind kind, check::Type type, std::vector<Expr> parts = {}) const;
  Expr named(Kind kind, check::Type type, Name name, int64_t number = 0, std::vector<Expr> parts = {}) const;

  Expr integer(int64_t value) const;
  Expr boolean(bool value) const;
  Expr text(std::string value) const;
  Expr nothing() const;

  LocalId new_local(Name name, check::Type type) const;
  /// The next parameter. All of them come before any other local.
  LocalId new_parameter(Name name, check::Type type) const;
  Expr local(LocalId id) const;
  Expr bind(LocalId id) const;
  Expr let(LocalId id, Expr value) const;

  Expr global(DefId id, check::Type type) const;
  /// Extends `callee` if it is itself a call, and is just `callee` without arguments.
  Expr call(Expr callee, std::vector<Expr> arguments) const;
  Expr binary(Op op, check::Type type, Expr left, Expr right) const;
  Expr conditional(Expr condition, Expr then, Expr otherwise) const;
  /// The last of `steps` is the result; a lone one needs no Block.
  Expr block(std::vector<Expr> steps) const;
  Expr lambda(const std::vector<LocalId>& parameters, Expr body, check::Row row = {}) const;
  Expr arm(Expr pattern, Expr body) const;

 private:
  Definition* definition_;
  Span span_;
};

}  // namespace codex::core
