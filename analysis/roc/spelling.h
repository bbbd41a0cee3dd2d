#pragma once

#include <string>
#include <string_view>

#include "check/declarations.h"

/// Codex's names and literals as Roc spells them.
namespace codex::roc {

/// Of the constant that names a module's recursive types; see emit/boxed_types.h.
constexpr std::string_view kBoxedTypes = "recursive__types";

/// For a value, field or type variable: `fill-row` is `fill_row`, and `where` is `where_`.
std::string value_name(std::string_view codex_name);
/// For a constructor.
std::string tag_name(std::string_view codex_name);
/// Of a field or a constructor of `owner`, if that is known. One that Roc would spell as another of the same
/// type, as it does `a_b` and `a-b`, gains a number.
std::string field_name(const check::TypeDeclaration* owner, Name field);
std::string constructor_name(const check::TypeDeclaration* owner, Name constructor);
std::string type_name(std::string_view codex_name);
/// From a chapter's title, without its quire.
std::string module_name(std::string_view chapter);

/// With its quotes. Whatever the text holds stays text.
std::string string_literal(std::string_view utf8_text);
/// One `##` line for each line of the prose.
std::string doc_comment(std::string_view prose, std::string_view indent);

}  // namespace codex::roc
