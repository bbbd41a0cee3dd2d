#include "core/rewrite.h"

#include <algorithm>

#include "base/threads.h"

namespace codex::core {

Program rewrite_each(const Program& program, const db::Query& query, Fingerprint context,
                     const Rewrite& rewrite) {
  Program result = program;
  result.key = mix(program.key, query.id);
  db::Memos& memos = *program.memos;
  parallel_for(program.files.size(), [&](size_t at) {
    const File& file = *program.files[at];
    result.files[at] =
        memos.get<File>(query, mix(program.key, 0, file.id.index), mix(context, file.fingerprint), [&] {
          std::vector<DefinitionPtr> definitions;
          definitions.reserve(file.definitions.size());
          for (const DefinitionPtr& definition : file.definitions) {
            definitions.push_back(memos.get<Definition>(query, mix(program.key, 1, definition->id.index),
                                                        mix(context, definition->fingerprint),
                                                        [&] { return rewrite(definition); }));
          }
          return File(file.id, std::move(definitions));
        });
  });
  result.index();
  return result;
}

void retype(Definition& definition, const std::function<check::Type(check::Type)>& change) {
  definition.type = change(definition.type);
  for (Local& local : definition.locals) local.type = change(local.type);
  walk(definition.body, [&](Expr& expr) { expr.type = change(expr.type); });
}

Program::Types retyped(Program::Types types, const std::function<check::Type(check::Type)>& change) {
  for (check::TypeDeclaration& declared : types.all) {
    const auto update = [&](check::Type& type) {
      const check::Type changed = change(type);
      if (changed == type) return;
      type = changed;
      declared.fingerprint = mix(declared.fingerprint, changed.index);
      types.fingerprint = mix(types.fingerprint, declared.fingerprint);
    };
    for (check::Member& field : declared.fields) update(field.type);
    for (check::Constructor& constructor : declared.constructors)
      std::for_each(constructor.fields.begin(), constructor.fields.end(), update);
  }
  return types;
}

void add_type(Program::Types& types, check::TypeDeclaration type) {
  type.fingerprint = mix(type.name.index, type.item.index);
  for (const check::Member& field : type.fields)
    type.fingerprint = mix(type.fingerprint, field.name.index, field.type.index);
  for (const check::Constructor& constructor : type.constructors) {
    type.fingerprint = mix(type.fingerprint, constructor.name.index);
    for (const check::Type field : constructor.fields) type.fingerprint = mix(type.fingerprint, field.index);
  }
  types.fingerprint = mix(types.fingerprint, type.fingerprint);
  types.by_name[type.name] = static_cast<uint32_t>(types.all.size());
  types.all.push_back(std::move(type));
}

void add_file(Program& program, std::vector<DefinitionPtr> definitions) {
  const FileId file = definitions.front()->id.file();
  program.key = mix(program.key, file.index);
  program.files.insert(program.files.begin(), std::make_shared<File>(file, std::move(definitions)));
  program.index();
}

void add_definition(Program& program, DefinitionPtr definition) {
  const FileId id = definition->id.file();
  const auto file = std::find_if(program.files.begin(), program.files.end(),
                                 [&](const auto& each) { return each->id == id; });
  if (file == program.files.end()) return add_file(program, {std::move(definition)});
  program.key = mix(program.key, definition->id.index);
  std::vector<DefinitionPtr> definitions = (*file)->definitions;
  definitions.push_back(std::move(definition));
  *file = std::make_shared<File>(id, std::move(definitions));
  program.index();
}

}  // namespace codex::core
