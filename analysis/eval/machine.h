#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "check/type.h"
#include "eval/memory.h"
#include "threading/media.h"

namespace codex::eval {

/// The twin of Machine.roc; docs/machine.md specifies both. Until it boots, loads and stores are Mem's.
class Machine {
 public:
  static constexpr int64_t kProcessCount = 16;
  static constexpr int64_t kDenied = -1;

  enum class Capability : uint8_t {
    NetworkRead = 8,
    Drives = 10,
    Spawn = 12,
    Admin = 14,
    Identity = 15,
    GpuCompute = 17,
    GpuMemory = 18,
  };
  enum class ProcessState : uint8_t { Free, Ready, Running, Blocked, Killed };
  /// Offsets in a process's entry of the table.
  enum class Cell : uint8_t {
    State = 0,
    Status = 32,
    Pool = 40,
    Capabilities = 56,
    Awaited = 120,
    Reply = 128
  };

  Machine(Memory& memory, const threading::Media& media) : memory_(memory), media_(media) {}

  void boot(const check::Row& effects);
  bool holds(Capability capability) const;

  int64_t load(int64_t address, int width);
  int64_t store(int64_t address, int64_t value, int width);
  int64_t load_unguarded(int64_t address, int width);
  int64_t store_unguarded(int64_t address, int64_t value, int width);

  /// One access to a port with nothing attached: `answer`, unless it is denied.
  int64_t port(int64_t number, int width, int64_t answer);
  int64_t port_block(int64_t address, int64_t count, bool reads);

  void wait_for_interrupt();
  int64_t read_interrupt_count();
  /// The same sequence on every run.
  int64_t draw_word();

  int64_t select_drive(int64_t drive);
  int64_t sector_count() const;
  int64_t read_sector(int64_t sector);
  void write_sector(int64_t sector, int64_t address);

  int64_t read_key();
  int64_t read_firmware_key() const;

  /// The last process that the table marks as running.
  int64_t running() const;
  static bool is_pid(int64_t pid) { return pid >= 0 && pid < kProcessCount; }
  int64_t cell(int64_t pid, Cell which) const;
  void set_cell(int64_t pid, Cell which, int64_t value);
  ProcessState state(int64_t pid) const { return static_cast<ProcessState>(cell(pid, Cell::State)); }
  void set_state(int64_t pid, ProcessState state) { set_cell(pid, Cell::State, static_cast<int64_t>(state)); }

  /// What a process is held to, in CCE.
  struct Scopes {
    std::string files;
    std::string network;
  };
  std::array<Scopes, kProcessCount> scopes;
  /// Whether a signing key is loaded.
  bool has_key = false;

 private:
  bool guards(int64_t address) const;
  bool may_use_drives() const;
  std::string_view drive() const;
  bool has_sector(int64_t sector) const;
  /// Mem has no clock, so it keeps the timer's registers in memory, and each read of one takes time.
  void run_bare_timer();
  int64_t timer_count() const;
  int64_t read_register(int64_t address) const;

  Memory& memory_;
  const threading::Media& media_;
  bool booted_ = false;
  int64_t clock_ = 0;
  uint64_t random_ = 88172645463325252;
  struct {
    bool running = false;
    int64_t banked = 0;
    int64_t since = 0;
  } timer_;
  int64_t selected_drive_ = 0;
  /// By drive and sector.
  std::map<std::pair<int64_t, int64_t>, std::string> written_;
  size_t keys_delivered_ = 0;
};

}  // namespace codex::eval
