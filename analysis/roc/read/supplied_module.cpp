#include "roc/read/supplied_module.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "roc/read/print.h"
#include "roc/read/sources.h"

namespace codex::roc {
namespace {

using namespace read;

constexpr int kMostExpansions = 1000;

std::string written(const Node& type, bool is_inner = false) {
  std::vector<std::string> parts;
  for (const Node& part : type.parts) parts.push_back(written(part, true));
  switch (type.kind) {
    case Syntax::Tuple: return '(' + joined(parts, ", ") + ')';
    case Syntax::List: return '[' + joined(parts, ", ") + ']';
    case Syntax::Record: return parts.empty() ? "{}" : "{ " + joined(parts, ", ") + " }";
    case Syntax::Entry: return type.text + " : " + parts[0];
    case Syntax::Other: return "..";
    case Syntax::Function: break;
    default: return parts.empty() ? type.text : type.text + '(' + joined(parts, ", ") + ')';
  }
  const std::string result = parts.back();
  parts.pop_back();
  const std::string text =
      fmt::format("{} {} {}", parts.empty() ? "()" : joined(parts, ", "), type.text, result);
  return is_inner ? '(' + text + ')' : text;
}

std::string_view last_word(std::string_view path) { return path.substr(path.rfind('.') + 1); }

/// Whether a function of one type can be called wherever one of another is.
class Comparison {
 public:
  explicit Comparison(const ParsedModule& module) : module_(module) {}

  bool serves(const Node& theirs, const Node& wanted, bool is_outermost = false) {
    if (theirs.is(Syntax::Wildcard)) return true;
    if (theirs.is(Syntax::Name))
      return variables_.try_emplace(theirs.text, written(wanted)).first->second == written(wanted);
    // A pure function may stand in for an effectful one.
    const bool is_same =
        last_word(theirs.text) == last_word(wanted.text) || (is_outermost && theirs.text == "->");
    if (theirs.kind == wanted.kind && is_same) {
      return std::equal(theirs.parts.begin(), theirs.parts.end(), wanted.parts.begin(), wanted.parts.end(),
                        [&](const Node& left, const Node& right) { return serves(left, right); });
    }
    const Node* meaning = expanded(theirs);
    return meaning != nullptr && serves(*meaning, wanted, is_outermost);
  }

  /// What one of the module's own aliases stands for, or null.
  const Node* expanded(const Node& type) {
    const Node* alias = type.is(Syntax::Tag) && type.parts.empty()
                            ? module_.find(Syntax::Declaration, last_word(type.text))
                            : nullptr;
    return alias != nullptr && alias->text == ":" && ++expansions_ < kMostExpansions ? &alias->parts[1]
                                                                                     : nullptr;
  }

 private:
  const ParsedModule& module_;
  std::map<std::string, std::string> variables_;
  int expansions_ = 0;
};

}  // namespace

struct SuppliedModule::Parsed {
  Sources sources;
  ParsedModule module;
};

SuppliedModule::SuppliedModule(const std::string& file_name, std::shared_ptr<const SourceText> text) {
  auto parsed = std::make_shared<Parsed>();
  try {
    const uint32_t file = parsed->sources.add_file(file_name, std::move(text));
    parsed->module = parse_file(module_of_file(file_name), parsed->sources.text(file), file);
  } catch (const Problem& problem) {
    fault_ = parsed->sources.locate(problem);
  }
  parsed_ = std::move(parsed);
}

std::vector<std::string> SuppliedModule::imports() const {
  std::vector<std::string> files;
  for (const Node& item : parsed_->module.items) {
    if (item.is(Syntax::Import) && item.text.find_first_of("./") == std::string::npos)
      files.push_back(item.text + ".roc");
  }
  return files;
}

std::string SuppliedModule::mismatch(const std::string& annotation) const {
  const ParsedModule& module = parsed_->module;
  const Node wanted = parse_module(annotation, 0)[0];
  const Node* value = module.find(Syntax::Let, wanted.text);
  if (value == nullptr) return fmt::format("{}.roc does not define `{}`", module.name, annotation);
  const Node* annotated = module.find(Syntax::Annotation, wanted.text);
  const ReadFault at =
      parsed_->sources.locate({false, (annotated != nullptr ? annotated : value)->place, {}});
  const std::string subject = fmt::format("`{}`, on line {} of {}.roc,", wanted.text, at.line, module.name);
  if (value >= module.items.data() + module.exposed) {
    return fmt::format("{} is private; move it inside `{} :: [].{{ }}`", subject, module.name);
  }
  const bool is_typed = annotated != nullptr && annotated->parts[0].is(Syntax::Function);
  const Node& shape = is_typed ? annotated->parts[0] : value->parts[1];
  if ((is_typed || shape.is(Syntax::Lambda)) && shape.parts.size() != wanted.parts[0].parts.size()) {
    const size_t count = shape.parts.size() - 1;
    return fmt::format("{} takes {} argument{}, but must be `{}`", subject, count, count == 1 ? "" : "s",
                       written(wanted.parts[0]));
  }
  if (annotated == nullptr || Comparison(module).serves(annotated->parts[0], wanted.parts[0], true))
    return {};
  return fmt::format("{} is `{}`, but must be `{}`", subject, written(annotated->parts[0]),
                     written(wanted.parts[0]));
}

std::string runtime_annotation(std::string_view module, std::string_view function) {
  return fmt::format("{} : {}", function,
                     written(runtime_module(module)->find(Syntax::Annotation, function)->parts[0]));
}

}  // namespace codex::roc
