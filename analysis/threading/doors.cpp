#include "threading/doors.h"

#include <unordered_map>

namespace codex::threading {
namespace {

using enum State;

constexpr Door kDoors[] = {
    {"device-load", Device, "load", 2},
    {"device-store", Device, "store", 3},
    {"device-load-f32", Device, "load_f32", 2},
    {"device-store-f32", Device, "store_f32", 3},
    {"device-load-approx", Device, "load_f32", 2},
    {"device-store-approx", Device, "store_f32", 3},
    {"thread-idx-x", Device, "thread_idx_x", 0},
    {"thread-idx-y", Device, "thread_idx_y", 0},
    {"thread-idx-z", Device, "thread_idx_z", 0},
    {"block-idx-x", Device, "block_idx_x", 0},
    {"block-idx-y", Device, "block_idx_y", 0},
    {"block-idx-z", Device, "block_idx_z", 0},
    {"block-dim-x", Device, "block_dim_x", 0},
    {"block-dim-y", Device, "block_dim_y", 0},
    {"block-dim-z", Device, "block_dim_z", 0},
    {"grid-dim-x", Device, "grid_dim_x", 0},
    {"grid-dim-y", Device, "grid_dim_y", 0},
    {"grid-dim-z", Device, "grid_dim_z", 0},

    {"peek-byte", Mem, "load!", 2, "0 1 =1"},
    {"peek-16", Mem, "load!", 2, "0 1 =2"},
    {"peek-32", Mem, "load!", 2, "0 1 =4"},
    {"peek-qword", Mem, "load!", 2, "0 1 =8"},
    {"poke-byte", Mem, "store!", 3, "0 1 2 =1"},
    {"poke-16", Mem, "store!", 3, "0 1 2 =2"},
    {"poke-32", Mem, "store!", 3, "0 1 2 =4"},
    {"poke-qword", Mem, "store!", 3, "0 1 2 =8"},
    {"alloc-bytes", Mem, "alloc", 1},
    {"__heap-advance", Mem, "advance", 1},
    {"__heap-save", Mem, "mark", 0, {}, {}, true},
    {"__heap-restore", Mem, "release", 1, {}, {}, true},
    {"__deck-pos", Mem, "deck_pos", 0},
    {"__deck-set", Mem, "deck_set", 1},
    {"__deck-alloc", Mem, "deck_alloc", 1},
    {"__deck-enter", Mem, "deck_enter", 0},
    {"__deck-exit", Mem, "deck_exit", 0},
    {"atomic-load", Mem, "load!", 1, "0 =0 =8", "load_unguarded!"},
    {"atomic-store", Mem, "store!", 2, "0 =0 1 =8", "store_unguarded!"},
    {"atomic-exchange", Mem, "exchange!", 2},
    {"atomic-add", Mem, "fetch_add!", 2},
    {"atomic-cas", Mem, "compare_and_swap!", 3},
    {"__memset", Mem, "fill!", 3},
    {"vec-load-at", Mem, "load_vector!", 1},
    {"vec-store-at", Mem, "store_vector!", 2},
    {"__buf-write-byte", Mem, "write_byte!", 3},
    {"__buf-write-bytes", Mem, "write_bytes!", 3},
    {"__buf-read-bytes", Mem, "read_bytes!", 3},

    {"read-mmio", Machine, "load_unguarded!", 2, "0 1 =1"},
    {"poke-mmio", Machine, "store_unguarded!", 3, "0 1 2 =1"},
    {"read-mmio-32", Machine, "load!", 2, "0 1 =4"},
    {"poke-mmio-32", Machine, "store!", 3, "0 1 2 =4"},
    {"gpu-mem-read", Machine, "load!", 2, "0 1 =4"},
    {"gpu-mem-write", Machine, "store!", 3, "0 1 2 =4"},
    {"gpu-in", Machine, "port_in_32!", 1},
    {"gpu-out", Machine, "port_out_32!", 2},
    {"port-in-byte", Machine, "port_in_byte!", 1},
    {"port-in-16", Machine, "port_in_16!", 1},
    {"port-in-32", Machine, "port_in_32!", 1},
    {"port-out-byte", Machine, "port_out_byte!", 2},
    {"port-out-16", Machine, "port_out_16!", 2},
    {"port-out-32", Machine, "port_out_32!", 2},
    {"port-in-16-block", Machine, "port_in_16_block!", 3},
    {"port-out-16-block", Machine, "port_out_16_block!", 3},
    {"block-sector-count", Machine, "block_sector_count!", 0},
    {"block-select", Machine, "block_select!", 1},
    {"block-read-sector", Machine, "block_read_sector!", 1},
    {"block-write-sector", Machine, "block_write_sector!", 2},
    {"net-status", Machine, "net_status", 0},
    {"net-get-hwaddr", Machine, "net_get_hwaddr", 1},
    {"net-recv-raw", Machine, "net_recv_raw!", 1},
    {"net-send-raw", Machine, "net_send_raw!", 2},
    {"cpu-park", Machine, "cpu_park!", 0},
    {"get-ticks", Machine, "get_ticks!", 0},
    {"__hardware-random-word", Machine, "random_word!", 0},
    {"uefi-read-key", Machine, "uefi_read_key!", 0},
    {"uefi-read-key-ex", Machine, "uefi_read_key_ex!", 0},
    {"process-get-pid", Machine, "process_get_pid", 0},
    {"process-yield", Machine, "process_yield", 0},
    {"process-get-cap", Machine, "process_get_cap", 1},
    {"process-get-scope", Machine, "process_get_scope", 1},
    {"process-get-network-scope", Machine, "process_get_network_scope", 1},
    {"process-restrict-cap", Machine, "process_restrict_cap", 2},
    {"process-set-scope", Machine, "process_set_scope", 2},
    {"process-set-network-scope", Machine, "process_set_network_scope", 2},
    {"key-load", Machine, "key_load", 1},
    {"key-zero", Machine, "key_zero", 0},
    {"key-status", Machine, "key_status", 0},
    {"process-spawn", Machine, {}, 1},
    {"process-spawn-with-heap", Machine, {}, 2},
    {"process-wait", Machine, {}, 1},
    {"process-exit", Machine, {}, 1},
    {"process-status", Machine, {}, 1},
    {"process-count", Machine, {}, 0},
    {"process-kill", Machine, {}, 1},
    {"chan-kern-create", Machine, {}, 1},
    {"chan-kern-close", Machine, {}, 1},
    {"chan-kern-send", Machine, {}, 2},
    {"chan-kern-recv", Machine, {}, 1},
    {"chan-kern-send-block", Machine, {}, 2},
    {"chan-kern-recv-block", Machine, {}, 1},
};

}  // namespace

std::string_view name_of(State state) {
  switch (state) {
    case Device: return "Device";
    case Mem: return "Mem";
    case Machine: return "Machine";
    case None: break;
  }
  return {};
}

bool absorbs(State state, Name label) {
  const std::string& text = label.text();
  if (state == None || state == Device) return state == Device && text == "Device";
  return text.starts_with("Device.") || text.starts_with("Network.") || text.starts_with("Gpu") ||
         text == "Capability" || text == kStateLabel;
}

std::span<const Door> doors() { return kDoors; }

const Door* find_door(Name name) {
  static const auto by_name = [] {
    std::unordered_map<Name, const Door*> table;
    for (const Door& door : kDoors) table[Name::of(door.name)] = &door;
    return table;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : nullptr;
}

}  // namespace codex::threading
