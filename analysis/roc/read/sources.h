#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/source_text.h"
#include "roc/read/modules.h"
#include "roc/read/read_back.h"
#include "threading/doors.h"

namespace codex::roc::read {

/// `Canvas` for `out/Canvas.roc`, with whatever no module's name can hold left out.
std::string module_of_file(std::string_view file_name);

/// The files of one reading.
class Sources {
 public:
  /// A runtime module is never read as part of the program, so one that is there must be ours.
  void add_with_imports(const std::string& file_name, const SiblingReader& sibling);

  /// Gives the number that the file's Places have.
  uint32_t add_file(std::string name, std::shared_ptr<const SourceText> text);
  const std::string& text(uint32_t file) const { return files_[file].text->text(); }

  size_t bytes() const;
  const std::vector<ParsedModule>& modules() const { return modules_; }
  /// The one whose module the program imports.
  threading::State state() const { return state_; }
  ReadFault locate(const Problem& problem) const;

  /// Each module is then added by name, and `main.roc` needs no `main!`.
  bool is_excerpt = false;

 private:
  struct File {
    std::string name;
    std::shared_ptr<const SourceText> text;
  };

  ParsedModule parse_whole(uint32_t file) const;
  void note_state(const Node& import);
  void check_runtime(const std::string& name, const SiblingReader& sibling);

  std::vector<File> files_;
  std::vector<ParsedModule> modules_;
  std::set<std::string> seen_;
  threading::State state_ = threading::State::None;
};

}  // namespace codex::roc::read
