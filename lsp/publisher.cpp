#include "lsp/publisher.h"

#include <algorithm>
#include <utility>

#include "ide/file_findings.h"
#include "lsp/cache_folder.h"
#include "lsp/diagnostics.h"

namespace codex::lsp {
namespace {

using namespace std::chrono_literals;

/// In a smaller unit each version is published once.
constexpr size_t kLargeUnitLines = 10'000;
constexpr Clock::duration kPatienceForRefusals = 10ms;
constexpr Clock::duration kRefreshDelay = 100ms;

bool is_large(const units::Unit& unit) {
  size_t lines = 0;
  for (const auto& file : unit.files) lines += file->source->line_count();
  return lines > kLargeUnitLines;
}

std::vector<FileId> latest_first(const Documents& documents) {
  std::vector<FileId> files;
  for (const auto& [file, document] : documents) {
    if (!file.is_builtin() && !is_in_cache(file)) files.push_back(file);
  }
  std::sort(files.begin(), files.end(),
            [&](FileId a, FileId b) { return documents.at(a).touched > documents.at(b).touched; });
  return files;
}

}  // namespace

Publisher::Publisher(Session& session, std::function<void()> finished)
    : session_(session),
      finished_(std::move(finished)),
      slow_refusals_(session.loop),
      refresh_(session.loop),
      lane_(session.loop, 1) {}

void Publisher::interrupt() {
  ticket_.cancel();
  slow_refusals_.cancel();
  busy_ = false;
}

void Publisher::start_pass() {
  interrupt();
  ticket_ = {};
  busy_ = true;
  const Context context = session_.context();
  // A job for each document, so that a fault in one spares the others.
  for (const FileId file : latest_first(*context.documents)) {
    lane_.run(
        ticket_, [this, context, ticket = ticket_, file] { check(context, ticket, file); },
        [this, file](const std::string& fault) {
          if (!fault.empty()) session_.peer.log_error("Checking " + file.path() + " failed: " + fault);
        });
  }
  lane_.run(
      ticket_, [] {},
      [this, ticket = ticket_](const std::string&) {
        if (ticket.is_cancelled()) return;
        busy_ = false;
        finished_();
      });
}

void Publisher::post(const Ticket& ticket, std::function<void()> work) {
  session_.loop.post([ticket, work = std::move(work)] {
    if (!ticket.is_cancelled()) work();
  });
}

void Publisher::check(const Context& context, const Ticket& ticket, FileId file) {
  const auto unit = units::unit_for(context.snapshot, file);
  std::vector<ide::Finding> findings = ide::checker_findings(*unit, file);
  const auto publish_now = [&] {
    post(ticket, [this, file, text = publish_text(context, file, findings)] { publish(file, text); });
  };

  // What is known goes out if the next step keeps the user waiting.
  const auto publish_soon = [&, may_be_slow = is_large(*unit)] {
    if (!may_be_slow) return;
    post(ticket, [=, this] {
      slow_refusals_.set(kPatienceForRefusals,
                         [=, this] { publish(file, publish_text(context, file, findings)); });
    });
  };

  if (context.settings().refusals) {
    publish_soon();
  } else {
    publish_now();
  }
  const ide::UnitView view(unit, file);
  if (context.settings().refusals) {
    ide::add_refusals(view, context.settings().rocemit_hints, findings);
    publish_soon();
    ide::add_cited_refusals(view, findings);
    publish_now();
  }

  const Fingerprint surroundings = mix(unit->key, unit->interface, view.closure->fingerprint());
  post(ticket, [this, file, surroundings, version = context.document(file)->version] {
    note_surroundings(file, version, surroundings);
  });
  if (!context.client->is_ours()) return;
  post(ticket,
       [this, status = status_json(context, view)] { session_.peer.notify("codex/statusChanged", status); });
}

void Publisher::publish(FileId file, const std::string& text) {
  slow_refusals_.cancel();
  const Fingerprint fingerprint = fingerprint_of(text);
  if (std::exchange(published_[file].diagnostics, fingerprint) != fingerprint) session_.peer.send(text, file);
}

void Publisher::note_surroundings(FileId file, int64_t version, Fingerprint surroundings) {
  Published& known = published_[file];
  // A client fetches the views of an edited document unasked.
  if (known.surroundings != 0 && known.surroundings != surroundings && known.version == version)
    refresh_views();
  known.version = version;
  known.surroundings = surroundings;
}

void Publisher::clear(FileId file) {
  published_.erase(file);
  const Json params = {{"uri", session_.context().uri(file)}, {"diagnostics", Json::array()}};
  session_.peer.send(notification_text("textDocument/publishDiagnostics", params), file);
}

void Publisher::refresh_views() {
  refresh_.set(kRefreshDelay, [this] {
    for (const std::string view : {"inlayHint", "codeLens", "semanticTokens"}) {
      if (session_.client().supports(("/workspace/" + view + "/refreshSupport").c_str())) {
        session_.peer.request("workspace/" + view + "/refresh", nullptr);
      }
    }
  });
}

}  // namespace codex::lsp
