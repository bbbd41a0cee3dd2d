#include "eval/primitives.h"

#include "eval/processes.h"
#include "eval/program.h"
#include "threading/doors.h"

namespace codex::eval {

TEST_CASE("the interpreter models every door, with the door's arity") {
  for (const threading::Door& door : threading::doors()) {
    // The scheduler and the supervisor serve these; tests/programs runs each.
    if (request_of(Name::of(door.name)) || door.function.empty()) continue;
    const Primitive* primitive = find_primitive(Name::of(door.name));
    CAPTURE(door.name);
    REQUIRE(primitive != nullptr);
    CHECK(primitive->arity == door.arity);
  }
}

TEST_CASE("a builtin with no model stops the run by name, once it is reached") {
  const Ran ran(R"(
  opening : [Console] Integer = act
   print-line-uni "before"
   cpu-read-cr3
  end
)");
  CHECK(ran.outcome.ending == Ending::Refused);
  CHECK(ran.story() == "before\n`cpu-read-cr3` has no model in the interpreter");
  CHECK(shown("if 1 < 2 then 7 else cpu-read-cr3") == "7");
}

TEST_CASE("an uncaught fail traps with its message") {
  CHECK(shown("1 + fail \"why\"") == "`fail` outside every `trying`: why");
}

TEST_CASE("the Machine reads its drives and keys from the host") {
  Host host;
  host.media.drives[1] =
      std::string(threading::kSectorBytes, '\0') + std::string(threading::kSectorBytes, '\7');
  host.media.keys = {{5, 30}};
  const Ran ran(R"(
  opening : [Console, Device.Block] Text = act
   absent <- block-sector-count
   block-select 1
   count <- block-sector-count
   second <- block-read-sector 1
   block-write-sector 0 second
   first <- block-read-sector 0
   show absent & show count & show (peek-byte first 511) & " " & show uefi-read-key & show uefi-read-key
  end
)",
                host);
  CHECK(ran.story() == "027 030\n");
}

TEST_CASE("processes that all wait trap") {
  const Ran ran(R"(
  opening : [Concurrent] Integer = process-wait (process-spawn (\x -> process-wait 0))
)");
  CHECK(ran.outcome.ending == Ending::Trapped);
  CHECK(ran.story() == "every process is waiting for another");
}

TEST_CASE("a lone process that waits on a channel traps") {
  const Ran ran(R"(
  opening : [Concurrent] Integer = chan-kern-recv-block (chan-kern-create 1)
)");
  CHECK(ran.story() == "every process is waiting for another");
}

TEST_CASE("a paused process keeps its objects, and one that ends frees its stack") {
  const Ran ran(R"(
  churn : Integer, Text -> Integer
  churn (n) (text) = if n == 0 then 0 else churn (n - 1) (show n)

  rounds : Integer, Integer -> [Concurrent] Integer
  rounds (n) (sum) = if n == 0 then sum else rounds (n - 1) (sum + process-wait (process-spawn (\x -> 1)))

  opening : [Concurrent] Integer = act
   child <- process-spawn (\x -> let kept = [show 12, show 345] in process-yield + text-length (list-at kept 1))
   process-yield + churn 100000 "" + process-wait child + rounds 20000 0
  end
)",
                {.limits = {.memory_bytes = 6 << 20}});
  CHECK(ran.story() == "20003\n");
}

TEST_CASE("the timer's constants, and a sized vector that grows at its end") {
  CHECK(shown("pit-input-hz / pit-count") == "99");
  CHECK(shown("vec-head (vec-cons 1 (vec-singleton 2))") == "2");
}

TEST_CASE("a tail is a view: a write through either list shows in the other, and in no copy") {
  CHECK(shown("let xs = [1, 2, 3] in let rest = __list-tail xs in let copy = rest & [] "
              "in let a = list-set-at rest 0 7 in let b = list-set-at xs 2 8 "
              "in list-at xs 1 * 100 + list-at rest 1 * 10 + list-at copy 0") == "782");
}

TEST_CASE("a measure of the heap is refused where objects would change it") {
  const auto between_marks = [](const std::string& work, const std::string& answer) {
    return shown("let a = __heap-save in let made = " + work + " in let b = __heap-save in " + answer);
  };
  CHECK(between_marks("alloc-bytes 24", "b - a") == "24");
  CHECK(between_marks("show 1", "b >= a") == "True");
  CHECK(between_marks("show 1", "let back = __heap-restore a in __heap-save - a") == "0");
  CHECK(between_marks("show 1", "b - a").starts_with("this measures Cobblestone's heap"));
  CHECK(between_marks("show 1", "alloc-bytes 0 - a").starts_with("this measures Cobblestone's heap"));
  CHECK(between_marks("show 1", "if b > a then 1 else 0").starts_with("this measures Cobblestone's heap"));
}

TEST_CASE("the input is the file /dev/stdin, and no other file has a model") {
  const auto reading = [](const std::string& path) {
    int lines = 0;
    return Ran("  opening : [FileSystem] Text = read-file-uni \"" + path + "\"\n",
               {.read_line = [&] { return ++lines <= 2 ? std::optional<std::string>("é") : std::nullopt; }})
        .story();
  };
  CHECK(reading("/dev/stdin") == "é\né\n\n");
  CHECK(reading("a.txt").ends_with("no model of \"a.txt\""));
}

}  // namespace codex::eval
