#include "ide/preview.h"

#include <algorithm>

#include "base/codes.h"
#include "base/format.h"
#include "base/fuel.h"
#include "check/diagnostics.h"
#include "ide/finding.h"
#include "ide/line_diff.h"
#include "ide/round_trip_text.h"
#include "ide/shared_words.h"

namespace codex::ide {
namespace {

constexpr db::Query kLastGoodPreview{"last-good-preview"};

bool is_broken(const UnitView& view, const core::Definition& definition) {
  const syntax::PlacedItem* placed = view.unit->find(definition.item);
  return definition.broken || placed == nullptr || has_errors(placed->item->diagnostics);
}

class PageWriter {
 public:
  PageWriter(const UnitView& view, const PreviewOptions& options, std::string title)
      : view_(view), options_(options), page_{std::move(title), "roc"} {
    if (options.round_trip) page_.language = options.diff ? "diff" : "codex";
  }

  void add(const core::Definition& definition) {
    throw_if_cancelled();
    if (!page_.text.empty()) page_.text += '\n';
    const Span source = source_of(definition);
    const uint32_t start = size();
    if (!view_.closure->reached(definition.id))
      say(fmt::format("`{}` is unreached, so emit leaves it out.", definition.name()));

    const roc::EmittedDefinition emitted =
        roc::emit_definition(view_.program, definition.id, view_.emit_options());
    if (!emitted.refusals.empty()) {
      add_refusals(definition, emitted);
    } else if (options_.round_trip) {
      add_round_trip(definition, source);
    } else {
      add_roc(emitted.text, emitted.mappings);
    }
    page_.links.push_back({{start, size()}, source});
  }

  /// False if the unit does not emit, or leaves out all of the chapter.
  bool add_emitted_module(Name chapter) {
    const auto is_of_chapter = [&](const roc::Mapping& mapping) {
      return mapping.codex.file == view_.file && mapping.codex.item.chapter() == chapter;
    };
    for (const roc::Module& module : roc::emit_unit(view_.program, view_.emit_options()).modules) {
      if (std::none_of(module.mappings.begin(), module.mappings.end(), is_of_chapter)) continue;
      page_.title = module.file_name;
      add_roc(module.text, module.mappings);
      return true;
    }
    return false;
  }

  void say(std::string_view text) { page_.text += remark(page_.language, text); }

  Preview take() { return std::move(page_); }

 private:
  uint32_t size() const { return static_cast<uint32_t>(page_.text.size()); }

  Span source_of(const core::Definition& definition) const {
    const syntax::PlacedItem& placed = *view_.unit->find(definition.item);
    if (!definition.is_derived() || definition.body.span.end <= definition.name_span.begin)
      return placed.span();
    return Span{definition.name_span.begin, definition.body.span.end}.shifted(placed.offset);
  }

  void link(Span preview, const Site& site) {
    const syntax::PlacedItem* placed = site.file == view_.file ? view_.unit->find(site.item) : nullptr;
    if (placed != nullptr) page_.links.push_back({preview, site.span.shifted(placed->offset)});
  }

  void add_lines(std::string_view text) {
    page_.text += text;
    if (!page_.text.ends_with('\n')) page_.text += '\n';
  }

  void add_roc(const std::string& text, const std::vector<roc::Mapping>& mappings) {
    for (const roc::Mapping& mapping : mappings) link(mapping.roc.shifted(size()), mapping.codex);
    add_lines(text);
  }

  void add_refusals(const core::Definition& definition, const roc::EmittedDefinition& emitted) {
    say(fmt::format("`{}` is refused.", definition.name()));
    for (const roc::Refusal& refusal : emitted.refusals) {
      const Location at = location_of(view_.snapshot(), refusal.site);
      const uint32_t start = size();
      say(fmt::format("Line {}, {}: {}", view_.snapshot().text(at.file)->line_of(at.span.begin) + 1,
                      refusal.code, refusal.message));
      link({start, size() - 1}, refusal.site);
    }
  }

  void add_round_trip(const core::Definition& definition, Span source) {
    const RoundTripText trip = round_trip_text(view_, definition);
    for (const std::string& sentence : trip.remarks) say(sentence);
    if (trip.codex.empty()) return;
    if (!trip.remarks.empty()) page_.text += '\n';
    const auto file = view_.snapshot().text(view_.file);
    const std::string text = options_.diff ? line_diff(file->slice(source), trip.codex) : trip.codex;
    for (const auto& [in_source, in_text] : shared_words(file->slice(source), text))
      page_.links.push_back({in_text.shifted(size()), in_source.shifted(source.begin)});
    add_lines(text);
  }

  const UnitView& view_;
  const PreviewOptions& options_;
  Preview page_;
};

/// What a page is about: some definitions, or the text of one that is too broken to lower.
struct Subject {
  std::string title;
  Name chapter;
  /// Names the subject among the last good pages; 0 stands for the file's latest.
  uint64_t key = 0;
  bool is_broken = false;
  std::vector<const core::Definition*> definitions = {};
  /// Empty where the cursor has to be asked about again at each move.
  Span span = {};
};

std::optional<Subject> definition_subject(const UnitView& view, uint32_t offset) {
  if (const core::Definition* definition = view.definition_at(offset)) {
    const Span span = definition->is_derived() ? Span{} : view.unit->find(definition->item)->span();
    return Subject{definition->name().text(),    {},           definition->id.index,
                   is_broken(view, *definition), {definition}, span};
  }
  const syntax::PlacedItem* placed = view.unit->file(view.file)->item_at(offset);
  if (placed == nullptr) return {};
  if (has_errors(placed->item->diagnostics)) return Subject{placed->id.name().text(), {}, 0, true};
  Subject methods{placed->id.name().text(), {}, placed->id.index};
  for (const core::DefinitionPtr& definition : view.program.file(view.file)->definitions) {
    if (definition->item != placed->id || placed->id.kind() != DefKind::Instance) continue;
    methods.definitions.push_back(definition.get());
    methods.is_broken |= is_broken(view, *definition);
  }
  if (methods.definitions.empty()) return {};
  return methods;
}

std::optional<Subject> chapter_subject(const UnitView& view, uint32_t offset) {
  const std::vector<syntax::PlacedItem>& items = view.unit->file(view.file)->items;
  if (items.empty()) return {};
  const auto after = std::partition_point(items.begin() + 1, items.end(),
                                          [&](const auto& item) { return item.offset <= offset; });
  const DefId near = (after - 1)->id;
  Subject subject{std::string(chapter_title(near)), near.chapter(), near.chapter().index,
                  has_errors(check::file_diagnostics(*view.unit, view.file))};
  const auto is_other = [&](const auto& item) { return item.id.chapter() != subject.chapter; };
  const auto first = std::find_if(std::make_reverse_iterator(after), items.rend(), is_other).base();
  const auto next = std::find_if(after, items.end(), is_other);
  const auto size = static_cast<uint32_t>(view.snapshot().text(view.file)->text().size());
  subject.span = {first == items.begin() ? 0 : first->offset, next == items.end() ? size : next->offset - 1};
  for (const core::DefinitionPtr& definition : view.program.file(view.file)->definitions) {
    if (definition->item.chapter() == subject.chapter) subject.definitions.push_back(definition.get());
  }
  return subject;
}

}  // namespace

std::optional<Preview> preview(const UnitView& view, uint32_t offset, const PreviewOptions& options) {
  if (view.unit->file(view.file) == nullptr || view.program.file(view.file) == nullptr) return {};
  const std::optional<Subject> subject =
      options.whole_module ? chapter_subject(view, offset) : definition_subject(view, offset);
  if (!subject) return {};

  db::Memos& memos = view.snapshot().memos();
  const uint64_t kind = mix(view.file.index, options.round_trip, options.whole_module, options.diff);
  PageWriter writer(view, options, subject->title);
  if (subject->is_broken) {
    if (const auto last = memos.latest<Preview>(kLastGoodPreview, mix(kind, subject->key)).value)
      return *last;
    writer.say("There is nothing to show until the errors here are mended.");
    return writer.take();
  }

  if (!options.whole_module || options.round_trip || !writer.add_emitted_module(subject->chapter)) {
    for (const core::Definition* definition : subject->definitions) writer.add(*definition);
  }
  Preview page = writer.take();
  page.subject = subject->span;
  const auto kept = std::make_shared<Preview>(
      Preview{.title = page.title, .language = page.language, .text = page.text, .stale = true});
  for (const uint64_t key : {subject->key, uint64_t{0}}) memos.put(kLastGoodPreview, mix(kind, key), 0, kept);
  return page;
}

std::string remark(std::string_view language, std::string_view text) {
  // In Codex, a line that starts in column 2 is prose.
  const std::string_view start = language == "codex" ? " " : "# ";
  std::string lines(start);
  for (const char letter : text) {
    lines += letter;
    if (letter == '\n') lines += start;
  }
  return lines + '\n';
}

}  // namespace codex::ide
