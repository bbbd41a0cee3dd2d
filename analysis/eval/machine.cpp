#include "eval/machine.h"

#include <algorithm>
#include <string_view>

#include "base/cce.h"
#include "eval/stop.h"

namespace codex::eval {
namespace {

using threading::kSectorBytes;
using threading::kServicerCell;

constexpr int64_t kRamSize = 0xC0000000;
constexpr int64_t kAddressMask = 0xFFFFFFFF;
constexpr int64_t kTimer = 0xFED00000;
constexpr int64_t kTimerSwitch = 0x10;
constexpr int64_t kTimerCount = 0xF0;
constexpr int64_t kTimerIdentity = 0x8086A201;
constexpr int64_t kTickFemtoseconds = 69841279;
constexpr int64_t kProcessTable = 20480;
constexpr int64_t kKeyCell = 28680;
constexpr int64_t kFirmwareCell = 30704;
constexpr int64_t kTicksPerSecond = 14318180;
constexpr int64_t kTicksPerAccess = 143;
constexpr int64_t kTicksPerInterrupt = 143182;

constexpr int64_t bits(std::initializer_list<int> positions) {
  int64_t word = 0;
  for (const int position : positions) word |= int64_t{1} << position;
  return word;
}

constexpr std::pair<std::string_view, int64_t> kGrants[] = {
    {"Console", bits({0, 4, 5})},
    {"Console.Read", bits({0, 4})},
    {"Console.Write", bits({0, 5})},
    {"FileSystem", bits({6, 7})},
    {"FileSystem.Read", bits({6})},
    {"FileSystem.Write", bits({7})},
    {"Network", bits({8, 9})},
    {"Network.Read", bits({8})},
    {"Network.Write", bits({9})},
    {"Gpu", bits({17, 18})},
    {"Gpu.Compute", bits({17})},
    {"Gpu.Memory", bits({18})},
    {"Concurrent", bits({3, 11, 12})},
    {"Device", bits({10, 16})},
    {"I2c", bits({1})},
    {"Adc", bits({2})},
    {"Power", bits({13})},
    {"Capability", bits({14})},
    {"Identity", bits({15})},
    {"Camera", bits({19})},
    {"Microphone", bits({20})},
    {"Location", bits({21})},
    {"Sensors", bits({22})},
    {"Display", bits({23})},
    {"Flash", bits({24})},
    {"Audio", bits({25})},
    {"Process", bits({26})},
    {"Gpio", bits({27})},
    {"Uart", bits({28})},
    {"Spi", bits({29})},
    {"Rng", bits({30})},
};

int64_t granted_by(std::string_view effect) {
  for (const auto& [name, word] : kGrants) {
    if (name == effect) return word;
  }
  const size_t dot = effect.find('.');
  return dot == std::string_view::npos ? 0 : granted_by(effect.substr(0, dot));
}

int64_t address_in_table(int64_t pid, Machine::Cell cell) {
  return kProcessTable + 256 * pid + static_cast<int64_t>(cell);
}

int64_t cut(int64_t value, int width) {
  return static_cast<int64_t>(static_cast<uint64_t>(value) & (~uint64_t{0} >> (64 - 8 * width)));
}

}  // namespace

void Machine::boot(const check::Row& effects) {
  booted_ = true;
  int64_t word = 0;
  for (const check::Label& label : effects.labels) word |= granted_by(label.name.text());
  set_state(0, ProcessState::Running);
  set_cell(0, Cell::Capabilities, word);
  const threading::BootScopes declared(effects);
  scopes[0] = {cce::encode(declared.files), cce::encode(declared.network)};
}

int64_t Machine::cell(int64_t pid, Cell which) const { return memory_.read(address_in_table(pid, which), 8); }

void Machine::set_cell(int64_t pid, Cell which, int64_t value) {
  memory_.write(address_in_table(pid, which), value, 8);
}

int64_t Machine::running() const {
  int64_t pid = kProcessCount - 1;
  while (pid > 0 && state(pid) != ProcessState::Running) --pid;
  return pid;
}

bool Machine::holds(Capability capability) const {
  return (cell(running(), Cell::Capabilities) >> static_cast<int>(capability) & 1) != 0;
}

bool Machine::guards(int64_t address) const {
  return booted_ && address >> 24 == 0xBE && !holds(Capability::GpuMemory);
}

int64_t Machine::load(int64_t address, int width) {
  return guards(address) ? kDenied : load_unguarded(address, width);
}

int64_t Machine::store(int64_t address, int64_t value, int width) {
  return guards(address) ? kDenied : store_unguarded(address, value, width);
}

int64_t Machine::load_unguarded(int64_t address, int width) {
  address &= kAddressMask;
  if (!booted_ && address >> 8 == kTimer >> 8) run_bare_timer();
  if (!booted_ || address < kRamSize) return memory_.read(address, width);
  clock_ += kTicksPerAccess;
  return cut(read_register(address), width);
}

int64_t Machine::store_unguarded(int64_t address, int64_t value, int width) {
  address &= kAddressMask;
  if (!booted_ || address < kRamSize) {
    memory_.write(address, value, width);
    return 0;
  }
  clock_ += kTicksPerAccess;
  if (address == kTimer + kTimerSwitch) timer_ = {(value & 1) != 0, timer_count(), clock_};
  return 0;
}

void Machine::run_bare_timer() {
  memory_.write(kTimer, kTimerIdentity, 4);
  memory_.write(kTimer + 4, kTickFemtoseconds, 4);
  if ((memory_.read(kTimer + kTimerSwitch, 1) & 1) == 0) return;
  memory_.write(kTimer + kTimerCount, address_of(memory_.read(kTimer + kTimerCount, 8), kTicksPerAccess), 8);
}

int64_t Machine::timer_count() const { return timer_.banked + (timer_.running ? clock_ - timer_.since : 0); }

int64_t Machine::read_register(int64_t address) const {
  switch (address - kTimer) {
    case 0x00: return kTimerIdentity;
    case 0x04: return kTickFemtoseconds;
    case kTimerSwitch: return timer_.running ? 1 : 0;
    case kTimerCount: return timer_count();
    case kTimerCount + 4: return timer_count() >> 32;
    default: return -1;
  }
}

int64_t Machine::port(int64_t number, int width, int64_t answer) {
  if (width == 4 && number >= 0x400 && number <= 0x417 && !holds(Capability::GpuCompute)) return kDenied;
  clock_ += kTicksPerAccess;
  return cut(answer, width);
}

int64_t Machine::port_block(int64_t address, int64_t count, bool reads) {
  if (guards(address)) return kDenied;
  if (count > kAddressMask) trap("{} words do not fit in memory", count);
  count = std::max<int64_t>(count, 0);
  clock_ += kTicksPerAccess * count;
  if (reads) memory_.fill(address, -1, 2 * count);
  return 0;
}

void Machine::wait_for_interrupt() { clock_ = (clock_ / kTicksPerInterrupt + 1) * kTicksPerInterrupt; }

int64_t Machine::read_interrupt_count() {
  clock_ += kTicksPerAccess;
  return clock_ / kTicksPerInterrupt;
}

int64_t Machine::draw_word() {
  random_ ^= random_ << 13;
  random_ ^= random_ >> 7;
  random_ ^= random_ << 17;
  return static_cast<int64_t>(random_);
}

bool Machine::may_use_drives() const {
  return holds(Capability::Drives) || memory_.read(kServicerCell, 8) != 0;
}

std::string_view Machine::drive() const {
  const auto which = static_cast<size_t>(selected_drive_);
  return which < media_.drives.size() ? std::string_view(media_.drives[which]) : std::string_view();
}

bool Machine::has_sector(int64_t sector) const {
  return static_cast<uint64_t>(sector) < drive().size() / kSectorBytes;
}

int64_t Machine::select_drive(int64_t drive) {
  if (!may_use_drives()) return kDenied;
  selected_drive_ = drive;
  return 0;
}

int64_t Machine::sector_count() const {
  return may_use_drives() ? static_cast<int64_t>(drive().size() / kSectorBytes) : kDenied;
}

int64_t Machine::read_sector(int64_t sector) {
  const int64_t buffer = memory_.allocate(kSectorBytes);
  if (!may_use_drives()) return buffer;
  if (!has_sector(sector)) {
    memory_.fill(buffer, drive().empty() ? -1 : 0, kSectorBytes);
    return buffer;
  }
  const auto written = written_.find({selected_drive_, sector});
  const std::string_view bytes =
      written != written_.end() ? std::string_view(written->second)
                                : drive().substr(static_cast<size_t>(sector) * kSectorBytes, kSectorBytes);
  int64_t offset = 0;
  for (const char byte : bytes) memory_.write(address_of(buffer, offset++), byte, 1);
  return buffer;
}

void Machine::write_sector(int64_t sector, int64_t address) {
  if (!may_use_drives() || !has_sector(sector)) return;
  std::string bytes(kSectorBytes, '\0');
  int64_t offset = 0;
  for (char& byte : bytes) byte = static_cast<char>(memory_.read(address_of(address, offset++), 1));
  written_[{selected_drive_, sector}] = std::move(bytes);
}

int64_t Machine::read_key() {
  int64_t next_time = clock_;
  for (; keys_delivered_ < media_.keys.size(); ++keys_delivered_) {
    const threading::Keystroke& key = media_.keys[keys_delivered_];
    next_time = std::max(clock_, key.milliseconds * kTicksPerSecond / 1000);
    if (next_time > clock_) break;
    memory_.write(kKeyCell, key.scancode, 1);
  }
  const int64_t pressed = memory_.read(kKeyCell, 1);
  // Or a program that polls would wait for ever.
  if (pressed == 0) clock_ = next_time;
  memory_.write(kKeyCell, 0, 8);
  return pressed;
}

int64_t Machine::read_firmware_key() const {
  if (memory_.read(kFirmwareCell, 8) != 0) refuse("`uefi-read-key-ex` needs UEFI, which has no model");
  return kDenied;
}

}  // namespace codex::eval
