#include "db/disk.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/embedded.h"
#include "base/paths.h"
#include "base/size_limits.h"

namespace codex::db {
namespace {

namespace fs = std::filesystem;
using Fault = SourceText::Fault;

Fingerprint status_of(FileId file) {
  if (file.is_builtin()) return 0;
  const fs::path path = to_native(file.path());
  std::error_code error;
  return mix(static_cast<uint64_t>(fs::last_write_time(path, error).time_since_epoch().count()),
             fs::file_size(path, error), static_cast<uint64_t>(fs::status(path, error).permissions()));
}

std::shared_ptr<const SourceText> read_file(FileId file) {
  if (file.is_builtin()) {
    const std::string inner = file.path().substr(FileId::kBuiltinPrefix.size());
    if (const std::string* generated = find_generated(inner)) return SourceText::from_bytes(*generated);
    const EmbeddedFile* embedded = find_embedded(inner);
    return embedded != nullptr ? SourceText::from_bytes(std::string(embedded->text))
                               : SourceText::faulty(Fault::Missing, "does not exist");
  }
  const fs::path path = to_native(file.path());
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return SourceText::faulty(Fault::Missing, "does not exist");
  if (error) return SourceText::faulty(Fault::Unreadable, "cannot be read: " + error.message());
  if (!fs::is_regular_file(status)) return SourceText::faulty(Fault::Unreadable, "is not a regular file");

  // One byte over the limit is enough for SourceText to refuse it.
  std::string bytes(std::min<uintmax_t>(fs::file_size(path, error), kMaxFileBytes + 1), '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream)
    return SourceText::faulty(Fault::Unreadable, std::string("cannot be read: ") + std::strerror(errno));
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(static_cast<size_t>(stream.gcount()));
  return SourceText::from_bytes(std::move(bytes));
}

Listing read_folder(FileId folder) {
  Listing listing;
  std::error_code error;
  for (fs::directory_iterator entry(to_native(folder.path()), error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    listing.push_back(
        {from_native(entry->path().filename()), entry->is_directory(ignored), entry->is_symlink(ignored)});
  }
  std::sort(listing.begin(), listing.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return listing;
}

}  // namespace

std::shared_ptr<const SourceText> Disk::text(FileId file) {
  std::unique_lock lock(mutex_);
  if (const auto found = files_.find(file); found != files_.end()) return found->second.text;
  lock.unlock();
  ReadFile read{status_of(file), read_file(file)};
  lock.lock();
  return files_.try_emplace(file, std::move(read)).first->second.text;
}

std::shared_ptr<const Listing> Disk::list(FileId folder) {
  std::unique_lock lock(mutex_);
  if (const auto found = folders_.find(folder); found != folders_.end()) return found->second;
  lock.unlock();
  auto listing = std::make_shared<const Listing>(read_folder(folder));
  lock.lock();
  return folders_.try_emplace(folder, std::move(listing)).first->second;
}

std::shared_ptr<Disk> Disk::refreshed() {
  auto next = std::make_shared<Disk>();
  {
    const std::lock_guard lock(mutex_);
    next->files_ = files_;
    next->folders_ = folders_;
  }
  const size_t changed =
      std::erase_if(next->files_,
                    [](const auto& file) { return status_of(file.first) != file.second.status; }) +
      std::erase_if(next->folders_,
                    [](const auto& folder) { return read_folder(folder.first) != *folder.second; });
  return changed > 0 ? next : nullptr;
}

}  // namespace codex::db
