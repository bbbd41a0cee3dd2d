#include "ide/finding.h"
#include "ide/unit_status.h"
#include "lsp/request.h"

namespace codex::lsp::requests {

Json refusals(const Request& request) {
  Json list = Json::array();
  for (const auto& [refusal, blocked] : ide::ranked_refusals({request.snapshot, request.file()})) {
    list.push_back({{"code", refusal.code},
                    {"message", refusal.message},
                    {"definition", refusal.definition.name().text()},
                    {"location", request.location(ide::location_of(request.snapshot, refusal.site))},
                    {"blocks", refusal.blocks},
                    {"blocked", blocked}});
  }
  return list;
}

}  // namespace codex::lsp::requests
