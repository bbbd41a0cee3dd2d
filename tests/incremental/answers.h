#pragma once

#include <string>
#include <vector>

#include "db/snapshot.h"
#include "support/workspace.h"

namespace codex::test {

/// A program of two chapters that uses most of the language, with its paths.
Workspace sample_workspace();
const std::vector<std::string>& sample_paths();

/// All that the analysis says of the sample's unit, as text: diagnostics, threading, refusals and Roc.
std::string all_answers(const db::Snapshot& snapshot);

/// The same from a database that has seen nothing but the present texts.
std::string fresh_answers(const Workspace& workspace);

}  // namespace codex::test
