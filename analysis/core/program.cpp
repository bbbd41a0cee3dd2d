#include "core/program.h"

#include <algorithm>
#include <utility>

#include "builtins/builtins.h"

namespace codex::core {
namespace {

constexpr db::Query kPlaces{"places"};

Fingerprint digest(Fingerprint seed, const Expr& expr) {
  seed = mix(seed,
             static_cast<uint64_t>(expr.kind) << 40 | static_cast<uint64_t>(expr.op) << 32 | expr.type.index,
             uint64_t{expr.span.begin} << 32 | expr.span.end,
             uint64_t{expr.name.index} << 32 | expr.definition.index, static_cast<uint64_t>(expr.number),
             expr.parts.size());
  if (!expr.text.empty()) seed = mix(seed, fingerprint_of(expr.text));
  for (const Expr& part : expr.parts) seed = digest(seed, part);
  return seed;
}

std::vector<Mention> first_mentions(const Expr& body) {
  std::vector<Mention> mentions;
  walk(body, [&](const Expr& expr) {
    if (expr.is(Kind::Global) || expr.is(Kind::Builtin) || expr.is(Kind::Operation)) {
      mentions.push_back({expr.kind, expr.name, expr.definition, expr.span});
    }
  });
  std::stable_sort(mentions.begin(), mentions.end(),
                   [](const Mention& a, const Mention& b) { return a.span.begin < b.span.begin; });
  std::unordered_map<uint64_t, bool> seen;
  std::erase_if(mentions, [&](const Mention& mention) {
    return std::exchange(seen[uint64_t{mention.name.index} << 32 | mention.definition.index], true);
  });
  mentions.shrink_to_fit();
  return mentions;
}

bool has_function_value(const Expr& expr) {
  const bool names_callee = expr.is(Kind::Call) && expr.parts[0].parts.empty();
  return expr.type.is(check::TypeKind::Function) ||
         std::any_of(expr.parts.begin() + (names_callee ? 1 : 0), expr.parts.end(), has_function_value);
}

}  // namespace

DefinitionPtr seal(Definition definition) {
  definition.mentions = first_mentions(definition.body);
  definition.has_function_value = has_function_value(definition.body);
  definition.kinds = 0;
  walk(definition.body,
       [&](const Expr& expr) { definition.kinds |= uint64_t{1} << static_cast<int>(expr.kind); });
  Fingerprint summary = mix(definition.id.index, definition.type.index, definition.arity);
  for (const Mention& mention : definition.mentions) {
    summary = mix(summary, static_cast<uint64_t>(mention.kind), mention.name.index, mention.definition.index);
  }
  definition.summary = summary;
  Fingerprint whole =
      mix(summary, definition.item.index, definition.name_span.begin, definition.broken ? 1 : 0);
  for (const Local& local : definition.locals) whole = mix(whole, local.name.index, local.type.index);
  for (const Name variable : definition.compared) whole = mix(whole, variable.index);
  definition.fingerprint = digest(whole, definition.body);
  return std::make_shared<const Definition>(std::move(definition));
}

File::File(FileId file, std::vector<DefinitionPtr> file_definitions)
    : id(file), definitions(std::move(file_definitions)) {
  for (const DefinitionPtr& definition : definitions) {
    fingerprint = mix(fingerprint, definition->fingerprint);
    summary = mix(summary, definition->summary);
    ids = mix(ids, definition->id.index);
    kinds |= definition->kinds;
  }
}

void Program::index() {
  ids = 0;
  summary = mix(opening.index, opening ? 0 : library.index, has_vmargs ? 1 : 0);
  fingerprint = mix(summary, types->fingerprint);
  for (const auto& file : files) {
    ids = mix(ids, file->ids);
    summary = mix(summary, file->summary);
    fingerprint = mix(fingerprint, file->fingerprint);
  }
  places = memos->get<std::unordered_map<DefId, Place>>(kPlaces, key, ids, [&] {
    std::unordered_map<DefId, Place> table;
    for (uint32_t file = 0; file < files.size(); ++file) {
      for (uint32_t position = 0; position < files[file]->definitions.size(); ++position) {
        const Place place{file, position, static_cast<uint32_t>(table.size())};
        table.try_emplace(files[file]->definitions[position]->id, place);
      }
    }
    return table;
  });
}

bool Program::holds(Kind kind) const {
  return std::any_of(files.begin(), files.end(),
                     [&](const auto& file) { return (file->kinds >> static_cast<int>(kind) & 1) != 0; });
}

const Definition* Program::find(DefId id) const {
  const auto found = places->find(id);
  return found != places->end() ? files[found->second.file]->definitions[found->second.position].get()
                                : nullptr;
}

DefinitionPtr Program::find_shared(DefId id) const {
  const auto found = places->find(id);
  return found != places->end() ? files[found->second.file]->definitions[found->second.position] : nullptr;
}

const File* Program::file(FileId id) const {
  const auto found =
      std::find_if(files.begin(), files.end(), [&](const auto& file) { return file->id == id; });
  return found != files.end() ? found->get() : nullptr;
}

const check::TypeDeclaration* Program::type(Name type_name) const {
  const auto found = types->by_name.find(type_name);
  return found != types->by_name.end() ? &types->all[found->second] : nullptr;
}

std::vector<check::Type> Program::field_types(check::Type named, size_t constructor) const {
  named = check::representation(named);
  const check::TypeDeclaration* declaration = named.is(check::TypeKind::Named) ? type(named->name) : nullptr;
  if (declaration == nullptr) return {};
  std::vector<check::Type> fields;
  for (const check::Member& field : declaration->fields) fields.push_back(field.type);
  if (constructor < declaration->constructors.size()) fields = declaration->constructors[constructor].fields;
  check::Substitution arguments;
  for (size_t at = 0; at < std::min(declaration->parameters.size(), named->arguments.size()); ++at) {
    arguments.emplace_back(declaration->parameters[at], named->arguments[at]);
  }
  for (check::Type& field : fields) field = check::substitute(field, arguments);
  return fields;
}

std::vector<check::Type> all_field_types(const check::TypeDeclaration& type) {
  std::vector<check::Type> fields;
  for (const check::Member& field : type.fields) fields.push_back(field.type);
  for (const check::Constructor& constructor : type.constructors) {
    fields.insert(fields.end(), constructor.fields.begin(), constructor.fields.end());
  }
  return fields;
}

size_t arity_of(const Program& program, const Expr& head) {
  if (head.is(Kind::Global)) {
    const Definition* definition = program.find(head.definition);
    return definition != nullptr ? definition->arity : 0;
  }
  if (const builtins::Builtin* builtin = head.is(Kind::Builtin) ? builtins::find(head.name) : nullptr)
    return builtins::arity(*builtin);
  for (const check::EffectDeclaration& effect : program.types->effects) {
    for (const check::Member& operation : effect.operations) {
      if (operation.name == head.name) return check::signature_of(operation.type).parameters.size();
    }
  }
  return check::signature_of(head.type).parameters.size();
}

}  // namespace codex::core
