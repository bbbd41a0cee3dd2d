#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "roc/read/read_back.h"

namespace codex::roc {

/// A module that the user wrote in place of one that we would. Its bodies may be any Roc.
class SuppliedModule {
 public:
  SuppliedModule(const std::string& file_name, std::shared_ptr<const SourceText> text);

  /// Where it does not parse, if anywhere. It then has no functions.
  const std::optional<ReadFault>& fault() const { return fault_; }
  /// The files that it imports from its own folder.
  std::vector<std::string> imports() const;

  /// How it fails to have the function of this annotation, as in `write! : I64 => {}`; empty if it has it.
  std::string mismatch(const std::string& annotation) const;

 private:
  struct Parsed;

  std::shared_ptr<const Parsed> parsed_;
  std::optional<ReadFault> fault_;
};

/// The annotation of a function of one of the runtime's modules.
std::string runtime_annotation(std::string_view module, std::string_view function);

}  // namespace codex::roc
