#pragma once

#include <string_view>

#include "ide/name_kind.h"

namespace codex::lsp::requests {

inline constexpr std::string_view kSemanticTokensCapability = R"({"semanticTokensProvider": {
    "full": true, "range": true, "legend": {
      "tokenTypes": ["namespace", "function", "variable", "enumMember", "method", "struct", "enum", "type",
                     "typeParameter", "interface", "class", "property", "parameter", "keyword", "comment"],
      "tokenModifiers": ["declaration", "defaultLibrary", "door", "threaded", "readonly", "documentation"]}}})";

/// LSP's three numberings of one kind of name.
struct KindNumbers {
  int symbol;
  int completion;
  /// Indexes `tokenTypes` above.
  int token;
};

constexpr KindNumbers numbers_of(ide::NameKind kind) {
  using enum ide::NameKind;
  switch (kind) {
    case Quire: return {4, 19, 0};
    case Chapter: return {2, 9, 0};
    case Section: return {3, 9, 0};
    case Function: return {12, 3, 1};
    case Constant: return {14, 21, 2};
    case Constructor: return {22, 20, 3};
    case Operation:
    case Method: return {6, 2, 4};
    case Record: return {23, 22, 5};
    case Sum: return {10, 13, 6};
    case Type: return {5, 7, 7};
    case TypeVariable: return {26, 25, 8};
    case Effect: return {11, 8, 9};
    case Class: return {5, 7, 10};
    case Instance: return {19, 7, 10};
    case Field: return {8, 5, 11};
    case Parameter: return {13, 6, 12};
    case Local: return {13, 6, 2};
    case Keyword: return {20, 14, 13};
    case Prose: break;
  }
  return {15, 1, 14};
}

}  // namespace codex::lsp::requests
