#include "lsp/disk_watch.h"

#include <algorithm>
#include <utility>

namespace codex::lsp {
namespace {

using namespace std::chrono_literals;

/// Looking takes at most a fiftieth of one core.
constexpr int kRestFactor = 50;
constexpr Clock::duration kShortestRest = 500ms;
constexpr Clock::duration kUnnoticed = 250us;
/// Answers do not wait for a look that is slower; they are brought up to date after it.
constexpr Clock::duration kLongestWait = 100ms;

}  // namespace

DiskWatch::DiskWatch(Session& session, std::function<void(bool)> looked)
    : session_(session), looked_(std::move(looked)), timer_(session.loop), lane_(session.loop, 1) {}

void DiskWatch::doubt() {
  in_doubt_ = cost_ < kLongestWait;
  look_again_ = looking_;
  look();
}

void DiskWatch::doubt_if_cheap() {
  if (!in_doubt_ && cost_ < kUnnoticed && Clock::now() - last_look_ > cost_ * kRestFactor) doubt();
}

void DiskWatch::look() {
  if (std::exchange(looking_, true)) return;
  struct Look {
    std::shared_ptr<db::Disk> disk;
    Clock::duration cost{};
  };
  auto result = std::make_shared<Look>();
  const auto rescan = [result, snapshot = session_.database.snapshot()] {
    const Clock::time_point start = Clock::now();
    result->disk = db::Database::rescan(snapshot);
    result->cost = Clock::now() - start;
  };
  lane_.run({}, rescan, [this, result](const std::string& fault) {
    if (!fault.empty()) session_.peer.log_error("Looking for changes on disk failed: " + fault);
    if (result->disk) session_.database.set_disk(result->disk);
    looking_ = false;
    // One slow look may only mean a busy machine.
    cost_ = std::min(result->cost, std::exchange(last_cost_, result->cost));
    last_look_ = Clock::now();
    in_doubt_ = false;
    if (std::exchange(look_again_, false)) doubt();
    timer_.set(std::max(cost_ * kRestFactor, kShortestRest), [this] { look(); });
    looked_(result->disk != nullptr);
  });
}

}  // namespace codex::lsp
