#pragma once

#include <functional>

#include "core/program.h"

namespace codex::core {

using Rewrite = std::function<DefinitionPtr(const DefinitionPtr&)>;

/// The program with `rewrite` applied to each definition, under a key of its own. `context` fingerprints all
/// else that `rewrite` reads; while it holds, only changed definitions are rewritten again.
Program rewrite_each(const Program& program, const db::Query& query, Fingerprint context,
                     const Rewrite& rewrite);

/// Applies `change` to every type that the definition holds.
void retype(Definition& definition, const std::function<check::Type(check::Type)>& change);
/// The same for every field of every declared type.
Program::Types retyped(Program::Types types, const std::function<check::Type(check::Type)>& change);
void add_type(Program::Types& types, check::TypeDeclaration type);

/// Puts a file of made-up definitions first in the program.
void add_file(Program& program, std::vector<DefinitionPtr> definitions);

/// Puts a made-up definition last in its file, which may be a new one.
void add_definition(Program& program, DefinitionPtr definition);

}  // namespace codex::core
