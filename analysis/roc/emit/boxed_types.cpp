#include "roc/emit/boxed_types.h"

#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "roc/emit/type_writer.h"
#include "roc/plain_types.h"
#include "roc/spelling.h"

namespace codex::roc {
namespace {

using check::Type;

bool holds_inline(const core::Program& program, Type type, Name wanted, std::unordered_set<Name>& seen) {
  type = check::representation(type);
  const check::TypeDeclaration* declared =
      type.is(check::TypeKind::Named) ? program.type(type->name) : nullptr;
  if (type.is(check::TypeKind::Named) && type->name == wanted && seen.contains(wanted)) return true;
  if (declared == nullptr && !is_tuple(type)) return false;
  std::vector<Type> parts = type->arguments;
  if (declared != nullptr && seen.insert(type->name).second) {
    for (const Type field : core::all_field_types(*declared)) parts.push_back(field);
  }
  return std::any_of(parts.begin(), parts.end(),
                     [&](Type part) { return holds_inline(program, part, wanted, seen); });
}

}  // namespace

void collect_boxed_types(const core::Definition& definition, const Calling& calling,
                         std::vector<Type>& boxed) {
  const TypeFacts& facts = calling.types();
  std::unordered_set<Type> tried(boxed.begin(), boxed.end());
  core::walk(definition.body, [&](const core::Expr& expr) {
    if (!expr.type.is(check::TypeKind::Named) || !facts.is_recursive(expr.type->name)) return;
    const Type type = erased(expr.type);
    // The layout of one that holds a function depends on which function, so naming it settles nothing.
    if (!tried.insert(type).second || is_generic(type) || facts.holds_function(type) ||
        facts.unwritable_part(type))
      return;
    std::unordered_set<Name> seen;
    if (holds_inline(calling.program(), type, type->name, seen)) boxed.push_back(type);
  });
}

Written write_boxed_types(const std::vector<Type>& boxed, const std::string& module, const Calling& calling,
                          const Names& names) {
  Page page(calling, names, {}, {}, module);
  const std::string types = TypeWriter(page).list(boxed);
  page.write(
      fmt::format("# Roc's compiler can crash on a recursive type unless it meets it here first.\n"
                  "{0} : List({1})\n{0} = []",
                  kBoxedTypes, boxed.size() == 1 ? types : '(' + types + ')'));
  return page.finish({});
}

}  // namespace codex::roc
