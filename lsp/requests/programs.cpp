#include "lsp/request.h"
#include "units/unit.h"
#include "units/workspace.h"

namespace codex::lsp::requests {

Json programs(const Request& request) {
  const FileId file = request.file();
  const FileId current = units::unit_for(request.snapshot, file)->root;
  Json list = Json::array();
  for (const FileId root : units::programs_holding(request.snapshot, file)) {
    const std::string name = root.path().substr(root.path().rfind('/', root.path().rfind('/') - 1) + 1);
    list.push_back({{"uri", request.uri(root)}, {"name", name}, {"current", root == current}});
  }
  return list;
}

}  // namespace codex::lsp::requests
