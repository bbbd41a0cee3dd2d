#include <doctest/doctest.h>

#include <map>
#include <utility>

#include "base/codes.h"
#include "base/format.h"
#include "core/lower.h"
#include "support/workspace.h"
#include "threading/function_values.h"

namespace codex::threading {
namespace {

using test::Workspace;

/// The unit's state, then the chain of each threaded definition, with `?` after one that is not reached.
std::string threading_of(const Workspace& workspace) {
  INFO(workspace.report());
  REQUIRE_FALSE(has_errors(workspace.diagnostics()));
  const core::Program program = core::program(*workspace.unit(), Workspace::file());
  const auto found = closure_through_values(program);
  std::string text(name_of(found->state()));
  for (const auto& file : program.files) {
    for (const core::DefinitionPtr& definition : file->definitions) {
      const char* separator = "; ";
      for (const Name name : found->via(definition->id)) text += std::exchange(separator, " ") + name.text();
      if (found->threaded(definition->id) && !found->reached(definition->id)) text += '?';
    }
  }
  return text;
}

std::string threading_of(const std::string& definitions) {
  return threading_of(Workspace("Chapter: Main\n\n" + definitions));
}

/// Door names, by the state and the effect label that they have upstream.
const std::map<std::pair<std::string, std::string>, std::vector<std::string>> kExpectedDoors = {
    {{"Device", "Device"}, {"device-load", "device-store", "thread-idx-x", "block-idx-x", "block-dim-x"}},
    {{"Mem", ""},
     {"peek-byte", "peek-16", "peek-32", "peek-qword", "poke-byte", "poke-16", "poke-32", "poke-qword",
      "alloc-bytes", "__heap-advance", "atomic-load", "atomic-store", "atomic-exchange", "__buf-write-byte",
      "__buf-write-bytes", "__buf-read-bytes"}},
    {{"Machine", "Device.Mmio"}, {"read-mmio", "poke-mmio", "read-mmio-32", "poke-mmio-32"}},
    {{"Machine", "Gpu.Memory"}, {"gpu-mem-read", "gpu-mem-write"}},
    {{"Machine", "Gpu.Compute"}, {"gpu-in", "gpu-out"}},
    {{"Machine", "Device.Port"},
     {"port-in-byte", "port-in-16", "port-in-32", "port-out-byte", "port-out-16", "port-out-32",
      "port-in-16-block", "port-out-16-block"}},
    {{"Machine", "Device.Block"},
     {"block-sector-count", "block-select", "block-read-sector", "block-write-sector"}},
    {{"Machine", "Network.Read"}, {"net-status", "net-get-hwaddr", "net-recv-raw"}},
    {{"Machine", "Network.Write"}, {"net-send-raw"}},
    {{"Machine", "Capability"}, {"process-restrict-cap", "process-set-scope"}},
    {{"Machine", ""},
     {"uefi-read-key", "uefi-read-key-ex", "process-get-pid", "process-yield", "process-get-cap",
      "process-get-scope", "process-get-network-scope"}},
};

std::string call_of(const std::string& door) {
  if (door == "__buf-write-bytes") return door + " n n [n]";
  if (door == "process-set-scope") return door + " n \"scope\"";
  std::string call = door;
  for (int count = find_door(Name::of(door))->arity; count > 0; --count) call += " n";
  return call;
}

}  // namespace

TEST_CASE("each door gives its state, its chain and its effect") {
  for (const auto& [kind, names] : kExpectedDoors) {
    const auto& [state, label] = kind;
    for (const std::string& door : names) {
      CAPTURE(door);
      REQUIRE(find_door(Name::of(door)) != nullptr);
      const auto unit_with = [&](const std::string& row) {
        return Workspace(fmt::format(
            "Chapter: Main\n{}\n  use : Integer -> {} Integer\n  use (n) = act\n    x <- {}\n    n\n  end\n",
            kind.first == "Device" ? "  cites Gpu chapter DeviceEffect\n" : "", row, call_of(door)));
      };
      CHECK(threading_of(unit_with(label.empty() ? "" : "[" + label + "]")) == state + "; use " + door);
      if (!label.empty()) CHECK(unit_with("").report().find(label) != std::string::npos);
      if (!label.empty()) CHECK(absorbs(find_door(Name::of(door))->state, Name::of(label)));
    }
  }
}

TEST_CASE("the chain is a shortest one, and the first in source order") {
  CHECK(threading_of(R"(
  far : Integer -> Integer
  far (n) = second n
  second : Integer -> Integer
  second (n) = peek-16 n 0
  first : Integer -> Integer
  first (n) = peek-byte n (peek-32 n 0)
  opening : Integer = far 1 + first 2 + second 3
)") == "Mem; far second peek-16; second peek-16; first peek-byte; opening first peek-byte");
}

TEST_CASE("mutual recursion threads both, and only if one has a door") {
  const std::string ping =
      "  ping : Integer -> Integer\n  ping (n) = if n == 0 then 0 else pong (n - 1)\n"
      "  pong : Integer -> Integer\n  pong (n) = ping ";
  CHECK(threading_of(ping + "n\n") == "");
  CHECK(threading_of(ping + "(peek-byte n 0)\n") == "Mem; ping pong peek-byte; pong peek-byte");
}

TEST_CASE("a door's name that is shadowed is no door") {
  CHECK(threading_of("  use : Integer -> Integer\n  use (uefi-read-key) = uefi-read-key + 1\n") == "");
  CHECK(threading_of(
            "  peek-32 : Integer -> Integer\n  peek-32 (n) = n\n  opening : Integer = peek-32 1\n") == "");
}

TEST_CASE("a chain crosses chapters") {
  Workspace workspace("Chapter: Main\n  cites Art chapter Pixels\n\n  opening : Integer = plot 1\n");
  workspace.write("quires.tsv", "Art\tart\n");
  workspace.write("art/Pixels.codex",
                  "Chapter: Pixels\n\n  plot : Integer -> Integer\n  plot (n) = poke-32 n 0 1\n");
  CHECK(threading_of(workspace) == "Mem; plot poke-32; opening plot poke-32");
}

TEST_CASE("a Machine door chooses the state only if it is reached") {
  const std::string key = "  key : Integer = uefi-read-key\n";
  CHECK(threading_of(key + "  opening : Integer = 1\n") == "; key uefi-read-key?");
  CHECK(threading_of(key + "  opening : Integer = alloc-bytes 1\n") ==
        "Mem; key uefi-read-key?; opening alloc-bytes");
  CHECK(threading_of(key + "  opening : Integer = alloc-bytes key\n") ==
        "Machine; key uefi-read-key; opening alloc-bytes");
}

TEST_CASE("a .vmargs sidecar turns Mem into Machine, and no state into none") {
  Workspace workspace("Chapter: Main\n\n  opening : Integer = alloc-bytes 1\n");
  workspace.write("main.vmargs", "");
  CHECK(threading_of(workspace) == "Machine; opening alloc-bytes");
  workspace.replace("alloc-bytes 1", "1");
  CHECK(threading_of(workspace) == "");
}

TEST_CASE("heap marks give no state, and are doors once there is one") {
  const std::string mark = "  mark : Integer -> Integer\n  mark (n) = __heap-save + n\n";
  CHECK(threading_of(mark + "  opening : Integer = mark 1\n") == "");
  CHECK(threading_of(mark + "  opening : Integer = mark (alloc-bytes 1)\n") ==
        "Mem; mark __heap-save; opening alloc-bytes");
}

TEST_CASE("a chain runs through a function value that is passed, or stored in a record") {
  const std::string bump = "  bump : Integer -> Integer\n  bump (n) = poke-byte n 0 1\n";
  CHECK(threading_of(bump + R"(
  twice : (Integer -> Integer), Integer -> Integer
  twice (f) (n) = f (f n)
  once : (Integer -> Integer) -> Integer
  once (f) = f 1
  opening : Integer = twice bump (once (\n -> n))
)") == "Mem; bump poke-byte; twice bump poke-byte; opening bump poke-byte");
  CHECK(threading_of(bump + R"(
  Hook = record { action : Integer -> Integer }
  fire : Hook -> Integer
  fire (hook) = (hook.action) 1
  opening : Integer = fire (Hook { action = bump })
)") == "Mem; bump poke-byte; fire bump poke-byte; opening bump poke-byte");
}

}  // namespace codex::threading
