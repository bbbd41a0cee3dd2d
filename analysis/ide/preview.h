#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ide/unit_view.h"

namespace codex::ide {

struct PreviewOptions {
  bool round_trip = false;
  /// The whole chapter, and not one definition.
  bool whole_module = false;
  /// Of a round trip, against the source.
  bool diff = false;
};

/// A page to show beside the source.
struct Preview {
  struct Link {
    Span preview;
    /// In the view's file.
    Span source;
  };

  std::string title;
  /// An LSP language id.
  std::string_view language;
  std::string text = {};
  std::vector<Link> links = {};
  /// The part of the file in which the cursor gives this same page.
  Span subject = {};
  /// The code is broken, and this is the last good page.
  bool stale = false;
};

/// Nothing if the offset is in no definition. Each good page is kept among the memos, for when the code
/// breaks.
std::optional<Preview> preview(const UnitView& view, uint32_t offset, const PreviewOptions& options);

/// `text` as lines that are no code in that language.
std::string remark(std::string_view language, std::string_view text);

}  // namespace codex::ide
