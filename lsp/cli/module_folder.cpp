#include "lsp/cli/module_folder.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "base/format.h"
#include "base/paths.h"
#include "db/disk.h"
#include "ide/emitted_mark.h"
#include "lsp/cli/commands.h"

namespace codex::cli {
namespace {

namespace fs = std::filesystem;

bool is_ours(const fs::path& file) {
  return !fs::is_symlink(file) && ide::is_as_emitted(*db::Disk().text(FileId::of(from_native(file))));
}

/// A folder to write in before anything is replaced. It is gone again unless it was renamed.
class Staging {
 public:
  explicit Staging(const fs::path& parent)
      : path_(parent / fmt::format(".codex-emit-{:08x}", std::random_device{}())) {
    fs::create_directories(path_);
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  const fs::path& path() const { return path_; }

  void write(const roc::Module& module) const {
    std::ofstream stream(path_ / module.file_name, std::ios::binary);
    stream << ide::with_emitted_mark(module.text);
    stream.close();
    if (!stream) throw fs::filesystem_error("write", std::error_code(errno, std::generic_category()));
  }

 private:
  fs::path path_;
};

void write_or_throw(const fs::path& folder, const std::vector<roc::Module>& modules) {
  const bool is_new = !fs::exists(folder);
  std::vector<const roc::Module*> wanted;
  for (const roc::Module& module : modules) {
    const fs::path file = folder / module.file_name;
    if (!fs::exists(fs::symlink_status(file)) || is_ours(file)) {
      wanted.push_back(&module);
    } else if (!module.is_replaceable) {
      throw Failure{Exit::Usage,
                    fmt::format("{} was edited, or not written by `emit`; move it away, or give another "
                                "folder. Nothing was written.",
                                from_native(file))};
    }
  }
  const Staging staging(is_new ? folder.parent_path() : folder);
  for (const roc::Module* module : wanted) staging.write(*module);
  if (is_new) return fs::rename(staging.path(), folder);

  std::vector<fs::path> stale;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const bool is_kept = fs::exists(staging.path() / entry.path().filename());
    if (entry.path().extension() == ".roc" && !is_kept && is_ours(entry.path()))
      stale.push_back(entry.path());
  }
  for (const roc::Module* module : wanted)
    fs::rename(staging.path() / module->file_name, folder / module->file_name);
  for (const fs::path& file : stale) fs::remove(file);
}

}  // namespace

void write_module_folder(const std::string& folder, const std::vector<roc::Module>& modules) {
  try {
    write_or_throw(to_native(normal_path(folder)), modules);
  } catch (const fs::filesystem_error& error) {
    throw Failure{Exit::Usage, fmt::format("cannot write to {}: {}", folder, error.code().message())};
  }
}

}  // namespace codex::cli
