#include "base/ids.h"

#include "base/interner.h"
#include "base/paths.h"

namespace codex {
namespace {

// Never destroyed: a worker may still read a name while the process exits.
template <class Id, class Value>
Interner<Value>& table() {
  static auto* const interner = new Interner<Value>;
  return *interner;
}

}  // namespace

Name Name::of(std::string_view text) {
  if (text.empty()) return {};
  return {table<Name, std::string>().intern(text, fingerprint_of(text))};
}

const std::string& Name::text() const { return table<Name, std::string>()[index]; }

FileId FileId::of(std::string_view path) {
  const std::string normal = path.starts_with(kBuiltinPrefix) ? std::string(path) : normal_path(path);
  return {table<FileId, std::string>().intern(normal, fingerprint_of(normal))};
}

const std::string& FileId::path() const { return table<FileId, std::string>()[index]; }

DefId DefId::of(const DefKey& key) {
  const Fingerprint hash =
      mix(key.file.index, key.chapter.index, key.name.index, static_cast<uint64_t>(key.kind), key.ordinal);
  return {table<DefId, DefKey>().intern(key, hash)};
}

const DefKey& DefId::key() const { return table<DefId, DefKey>()[index]; }

}  // namespace codex
