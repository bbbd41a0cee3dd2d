#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "ide/finding.h"
#include "ide/unit_view.h"

namespace codex::cli {

/// From now on paths are shown as the user wrote this one: in full, or from the working folder.
void show_paths_like(std::string_view argument);

std::string display_path(FileId file);

/// `file:line:column`, from 1, in code points.
std::string display_location(const db::Snapshot& snapshot, const Location& location);

/// The place, the message, the source line with a caret, and the notes.
void print_finding(std::FILE* stream, const db::Snapshot& snapshot, const ide::Finding& finding);

/// Prints those that block, or all if `all`, on standard error.
void report_refusals(const ide::UnitView& view, const std::vector<roc::Refusal>& refusals, bool all = false);

}  // namespace codex::cli
