#include <algorithm>

#include "base/format.h"
#include "db/disk.h"
#include "units/layout.h"
#include "units/powershell.h"
#include "units/recipe.h"
#include "units/rows.h"

namespace codex::units {
namespace {

using powershell::Token;
using powershell::Tokens;

constexpr db::Query kPlugRecipes("plug-recipes");

/// What every plug that reads the IR starts with; `Name:A|B` leaves out the sections A and B.
constexpr std::string_view kDeclarations =
    "Core/Name,Core/SourceText,Types/CodexType,Ast/AstNodes:Deck Copies,IR/IRChapter";
constexpr std::string_view kLir =
    "Core/BuildSettings,Types/CodexTypeHelpers,Syntax/Token,IR/Lir,IR/LirTargets";

/// Chapters are separated by commas.
struct Choices {
  bool reads_ir = true;
  bool with_lir = false;
  std::string compiler;
  std::string common;
  std::string own;
};

class Bundler {
 public:
  Bundler(const db::Snapshot& snapshot, FileId checkout, FileId plug, std::string name, FileId script)
      : snapshot_(snapshot),
        checkout_(checkout),
        plug_(plug),
        common_(child_of(checkout, "codex/plugs/common")),
        recipe_{Recipe::Origin::Plug, std::move(name), script, {}} {}

  Recipe bundle(const Choices& choices) {
    const FileId compiler = child_of(checkout_, "codex/compiler");
    if (choices.reads_ir) {
      add(kDeclarations, compiler);
      if (choices.with_lir) add(kLir, compiler);
      add(choices.compiler, compiler);
      add("PlugTypes,IRTextParser", common_);
    }
    add(choices.common, common_);
    add(choices.own, plug_, common_);
    return std::move(recipe_);
  }

  /// For a script that names its files itself, with or without their extension.
  Recipe gather(Tokens tokens) {
    for (const Token& token : tokens) {
      if (!token.is_string()) continue;
      const std::string path = is_codex_name(token.text) ? token.text : token.text + ".codex";
      for (const FileId base : {plug_, checkout_, common_}) {
        const FileId file = find_path(snapshot_, base, path);
        if (!file) continue;
        if (recipe_.find(file) == nullptr) recipe_.files.push_back({file});
        break;
      }
    }
    return std::move(recipe_);
  }

 private:
  void add(std::string_view chapters, FileId folder, FileId second_folder = {}) {
    for (const std::string_view chapter : split(chapters, ',')) {
      const size_t colon = std::min(chapter.find(':'), chapter.size());
      const std::string path = fmt::format("{}.codex", chapter.substr(0, colon));
      Ingredient ingredient{find_path(snapshot_, folder, path)};
      if (!ingredient.file && second_folder) ingredient.file = find_path(snapshot_, second_folder, path);
      for (const std::string_view title : split(chapter.substr(std::min(colon + 1, chapter.size())), '|')) {
        ingredient.dropped.emplace_back(title);
      }
      if (!ingredient.file) {
        recipe_.faults.push_back(fmt::format("`{}` bundles `{}/{}`, which does not exist",
                                             path_from(checkout_, recipe_.source),
                                             path_from(checkout_, folder), path));
      } else if (recipe_.find(ingredient.file) == nullptr) {
        recipe_.files.push_back(std::move(ingredient));
      }
    }
  }

  const db::Snapshot& snapshot_;
  FileId checkout_;
  FileId plug_;
  FileId common_;
  Recipe recipe_;
};

/// Up to the end of the statement, which a line inside parentheses or ending in a comma does not reach.
Tokens statement(Tokens tokens) {
  int depth = 0;
  size_t end = 0;
  for (; end < tokens.size(); ++end) {
    depth += static_cast<int>(tokens[end].is("(")) - static_cast<int>(tokens[end].is(")"));
    if (depth <= 0 && tokens[end].is("\n") && (end == 0 || !tokens[end - 1].is(","))) break;
  }
  return tokens.first(end);
}

/// The strings that follow `flag` in a call, or that were assigned to the variable which follows it.
std::string argument(Tokens script, Tokens call, std::string_view flag) {
  const auto at = std::find_if(call.begin(), call.end(), [&](const Token& token) { return token.is(flag); });
  if (at == call.end()) return {};
  Tokens value(at + 1, call.end());
  if (!value.empty() && value[0].text.starts_with('$')) {
    while (!script.empty() && !powershell::starts_with(script, {value[0].text, "="}))
      script = script.subspan(1);
    value = statement(script);
  }
  std::string chapters;
  for (const Token& token : value) {
    if (token.kind == Token::Kind::Word && token.text.starts_with('-')) break;
    if (token.is_string() || (token.kind == Token::Kind::Word && !token.text.starts_with('$'))) {
      chapters += token.text + ',';
    }
  }
  return chapters;
}

Recipe read_build_script(Bundler bundler, Tokens script) {
  const auto at = std::find_if(script.begin(), script.end(),
                               [](const Token& token) { return token.is("build-transpilerplug"); });
  if (at == script.end()) return bundler.gather(script);
  const Tokens call = statement({at, script.end()});
  return bundler.bundle({
      .with_lir =
          std::any_of(call.begin(), call.end(), [](const Token& token) { return token.is("-withlir"); }),
      .compiler = argument(script, call, "-compilerchapters"),
      .common = argument(script, call, "-commonchapters"),
      .own = argument(script, call, "-chapters"),
  });
}

void read_second_bundles(const db::Snapshot& snapshot, FileId checkout, FileId plugs, Recipes& recipes) {
  const FileId script = child_of(plugs, "wasm/page-lenses.ps1");
  const std::vector<Token> tokens = powershell::tokenize(snapshot.text(script)->text());
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    if (!powershell::starts_with(rest, {"@", "{"})) continue;
    const powershell::Table row = powershell::read_table(rest);
    const std::string_view transport = row["transport"];
    const FileId plug = find_path(snapshot, plugs, row["plug"]);
    if (!plug || row["chapters"].empty()) continue;
    const std::string_view entry = transport == "bytes"     ? "PlugBytes"
                                   : transport == "irbytes" ? "PlugIrBytes"
                                                            : "PlugStdio";
    recipes.all.push_back(Bundler(snapshot, checkout, plug, fmt::format("the {} lens", row["plug"]), script)
                              .bundle({
                                  .reads_ir = transport != "bytes",
                                  .with_lir = row["withlir"] == "$true",
                                  .compiler = std::string(row["compiler"]),
                                  .common = fmt::format("{},{}", row["common"], entry),
                                  .own = std::string(row["chapters"]),
                              }));
  }
}

}  // namespace

std::shared_ptr<const Recipes> plug_recipes(const db::Snapshot& snapshot, FileId checkout) {
  return snapshot.memos().get<Recipes>(kPlugRecipes, checkout.index, layout_stamp(snapshot), [&] {
    Recipes recipes;
    const FileId plugs = child_of(checkout, "codex/plugs");
    for (const db::FolderEntry& entry : snapshot.list(plugs)) {
      if (!entry.is_folder) continue;
      const FileId plug = child_of(plugs, entry.name);
      const FileId script = child_of(plug, "build.ps1");
      Recipe recipe =
          read_build_script(Bundler(snapshot, checkout, plug, fmt::format("the {} plug", entry.name), script),
                            powershell::tokenize(snapshot.text(script)->text()));
      if (!recipe.files.empty()) recipes.all.push_back(std::move(recipe));
    }
    read_second_bundles(snapshot, checkout, plugs, recipes);
    return recipes;
  });
}

}  // namespace codex::units
