#include "incremental/answers.h"

#include "base/codes.h"
#include "base/format.h"
#include "check/diagnostics.h"
#include "core/lower.h"
#include "roc/emit/emit.h"
#include "threading/function_values.h"

namespace codex::test {
namespace {

constexpr const char* kShapes = R"(Chapter: Shapes

 Shapes and their areas.

  Shape = | Dot | Square (Integer) deriving Show
  Tally = record { count : Integer, sizes : List Integer }

  effect Ruler where
    scale : [Ruler] Integer

  area : Shape -> [Ruler] Integer
  area (shape) = when shape
    is Dot -> 0
    is Square (side) -> side * side * scale

  plot : Integer, Integer -> Integer
  plot (row) (x) = poke-32 row (x * 4) 7

  twice : (Integer -> Integer), Integer -> Integer
  twice (f) (n) = f (f n)

  grow : Tally, Integer -> Tally
  grow (tally) (size) = tally revised { count = tally.count + 1, sizes = list-push (tally.sizes) size }
)";

constexpr const char* kMain = R"(Chapter: Main
  cites Art chapter Shapes

Section: Helpers

  unsigned (n) = n + 1

  double : Integer -> Integer
  double (n) = n * 2

  where-is : List Integer -> Integer
  where-is (xs) = address-of xs

  total : Integer -> Integer
  total (n) = with Ruler (area (Square n))
    scale (resume) = resume (double 3)

Section: Entry

  opening : [Console] Nothing = act
    let row = alloc-bytes 64
    in let tally = grow (Tally { count = 0, sizes = for n in [1, 2] -> unsigned n }) 5
    in print-line-uni (show (twice (plot row) (total (tally.count))) & show Dot)
  end
)";

std::string place_of(const db::Snapshot& snapshot, const Site& site) {
  const std::optional<Location> found = syntax::locate(snapshot, site);
  return found ? fmt::format("{}:{}-{}", found->file.path(), found->span.begin, found->span.end) : "nowhere";
}

}  // namespace

const std::vector<std::string>& sample_paths() {
  static const std::vector<std::string> paths = {"main.codex", "art/Shapes.codex", "quires.tsv"};
  return paths;
}

Workspace sample_workspace() {
  Workspace workspace(kMain);
  workspace.write("art/Shapes.codex", kShapes);
  workspace.write("quires.tsv", "Art\tart\n");
  return workspace;
}

std::string all_answers(const db::Snapshot& snapshot) {
  const auto unit = units::unit_for(snapshot, Workspace::file());
  std::string text;
  for (const Diagnostic& found : check::unit_diagnostics(*unit)) {
    text += fmt::format("{} {} {}\n", place_of(snapshot, found.site), id_of(found.code), found.message);
    for (const Related& related : found.related)
      text += place_of(snapshot, related.site) + related.message + '\n';
  }
  const core::Program program = core::program(*unit, Workspace::file());
  const auto closure = threading::closure_through_values(program);
  text += threading::name_of(closure->state());
  for (const auto& file : program.files) {
    if (file->id.is_builtin()) continue;
    for (const core::DefinitionPtr& definition : file->definitions) {
      text += fmt::format("\n{} : {} {}", definition->name(), check::to_text(definition->type),
                          closure->reached(definition->id));
      for (const Name name : closure->via(definition->id)) text += ' ' + name.text();
      text += '\n' + roc::emit_definition(program, definition->id).text;
    }
    for (const roc::Refusal& refusal : roc::file_refusals(program, file->id)) {
      text += fmt::format("{} {} {} {}\n", place_of(snapshot, refusal.site), refusal.code, refusal.blocks,
                          refusal.message);
    }
  }
  return text;
}

std::string fresh_answers(const Workspace& workspace) {
  Workspace fresh;
  for (const std::string& path : sample_paths()) fresh.write(path, workspace.text(path));
  return all_answers(fresh.snapshot());
}

}  // namespace codex::test
