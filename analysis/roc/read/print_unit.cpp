#include <utility>

#include "base/embedded.h"
#include "base/format.h"
#include "roc/read/print.h"

namespace codex::roc::read {
namespace {

constexpr std::string_view kDeviceChapter = "DeviceEffect";

struct Chapter {
  std::set<std::string> cites;
  std::string types;
  std::string operations;
  std::string definitions;
  bool is_printed = false;
};

/// The effect as the Foreword declares it, so that the unit needs nothing beside it.
std::string device_chapter() {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with(fmt::format("/{}.codex", kDeviceChapter))) continue;
    const size_t start = file.text.find("\n  effect Device");
    size_t end = file.text.find('\n', start + 1);
    while (file.text.substr(end).starts_with("\n   ")) end = file.text.find('\n', end + 1);
    return fmt::format("Chapter: Gpu--{}\n\nSection: Effect\n{}\n\n", kDeviceChapter,
                       file.text.substr(start, end - start));
  }
  return {};
}

class UnitPrinter {
 public:
  explicit UnitPrinter(const Program& program) : program_(program) {}

  std::string run() {
    for (const Declaration& declared : program_.declarations) {
      if (declared.is_gone) continue;
      Chapter& chapter = chapters_[declared.module];
      chapter.types += '\n' + print_declaration(program_, declared);
      for (const Member& member : declared.members) {
        for (const TypeId type : member.types) cite_type(chapter, type);
      }
    }
    for (const Definition& definition : program_.definitions) {
      if (!definition.body && !definition.is_operation) continue;
      Chapter& chapter = chapters_[definition.module];
      cite_type(chapter, definition.type);
      if (definition.is_operation) {
        chapter.operations +=
            fmt::format("    {} : {}\n", definition.name, print_signature(program_, definition));
        continue;
      }
      chapter.definitions += '\n' + print_definition(program_, definition);
      walk(*definition.body, [&](const Term& term) {
        if (term.is(Form::Global)) chapter.cites.insert(program_.definitions[term.index()].module);
        if (term.is(Form::Tag) || term.is(Form::Record))
          chapter.cites.insert(program_.declaration(term.type).module);
      });
    }
    if (program_.is_kernel()) text_ = device_chapter();
    // The root comes last, whatever cites it.
    chapters_[program_.root].is_printed = true;
    for (const auto& [name, chapter] : chapters_) print_once(name);
    print(program_.root);
    text_.pop_back();
    return std::move(text_);
  }

 private:
  void cite_type(Chapter& chapter, TypeId type) const {
    program_.types.any(type, [&](const Type& part) {
      if (part.is(Type::Kind::Declared)) chapter.cites.insert(program_.declarations[part.index].module);
      return false;
    });
  }

  void print_once(const std::string& name) {
    if (!std::exchange(chapters_.at(name).is_printed, true)) print(name);
  }

  void print(const std::string& name) {
    const Chapter& chapter = chapters_.at(name);
    for (const std::string& cited : chapter.cites) print_once(cited);
    text_ += fmt::format("Chapter: {}{}\n", name == program_.root ? "" : "Roc--", name);
    if (program_.is_kernel()) text_ += fmt::format("  cites Gpu chapter {}\n", kDeviceChapter);
    for (const std::string& cited : chapter.cites) {
      if (cited != name && cited != program_.root) text_ += fmt::format("  cites Roc chapter {}\n", cited);
    }
    if (const auto grounds = program_.grounds.find(name); grounds != program_.grounds.end()) {
      text_ += fmt::format("  grounds {}\n", joined({grounds->second.begin(), grounds->second.end()}, ", "));
    }
    if (!chapter.types.empty()) text_ += "\nSection: Types\n" + chapter.types;
    if (!chapter.operations.empty())
      text_ += fmt::format("\nSection: Effects\n\n  effect {} where\n{}", name, chapter.operations);
    if (!chapter.definitions.empty()) text_ += "\nSection: Definitions\n" + chapter.definitions;
    text_ += '\n';
  }

  const Program& program_;
  std::map<std::string, Chapter> chapters_;
  std::string text_;
};

}  // namespace

std::string print_definition(const Program& program, const Definition& definition) {
  std::string text = fmt::format("  {} : {}", definition.name, print_signature(program, definition));
  if (definition.name != "opening") text += "\n  " + definition.name;
  for (size_t index = 0; index < definition.arity; ++index)
    text += fmt::format(" ({})", definition.locals[index].name);
  return text + " =" + print_body(program, definition) + '\n';
}

std::string print_unit(const Program& program) { return UnitPrinter(program).run(); }

}  // namespace codex::roc::read
