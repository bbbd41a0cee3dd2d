#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace codex {

/// An interned 32-bit handle; the default one is "none". It has no order, since indexes depend on timing.
template <class Self>
struct Handle {
  uint32_t index = 0;

  explicit operator bool() const { return index != 0; }
  friend bool operator==(const Self& a, const Self& b) { return a.index == b.index; }
};

/// Any identifier, label or title. The empty text is the default Name.
struct Name : Handle<Name> {
  static Name of(std::string_view text);
  const std::string& text() const;
  bool is(std::string_view spelling) const { return text() == spelling; }
};

/// A file, by its absolute, lexically normal, UTF-8 path with forward slashes.
struct FileId : Handle<FileId> {
  /// Paths of embedded files start with this, as in `codex-builtin:/units/foreword/Maybe.codex`.
  static constexpr std::string_view kBuiltinPrefix = "codex-builtin:/";

  /// A relative path is taken from the working folder.
  static FileId of(std::string_view path);
  const std::string& path() const;
  bool is_builtin() const { return path().starts_with(kBuiltinPrefix); }
};

/// Values, types and classes have namespaces of their own; `Other` is a header, a cite or broken text.
enum class DefKind : uint8_t { Value, Type, Effect, Class, Instance, Other };

struct DefKey {
  FileId file;
  Name chapter;  ///< As its header spells it, with any `Quire--` prefix.
  Name name;
  DefKind kind = DefKind::Value;
  uint32_t ordinal = 0;  ///< Tells apart items that agree in all the rest.

  bool operator==(const DefKey&) const = default;
};

/// A top-level item, or a definition derived from one. It survives edits that move the item or change it.
struct DefId : Handle<DefId> {
  static DefId of(const DefKey& key);
  const DefKey& key() const;
  FileId file() const { return key().file; }
  Name chapter() const { return key().chapter; }
  Name name() const { return key().name; }
  DefKind kind() const { return key().kind; }
};

}  // namespace codex

template <class Id>
  requires std::derived_from<Id, codex::Handle<Id>>
struct std::hash<Id> {
  size_t operator()(Id id) const noexcept { return id.index; }
};
