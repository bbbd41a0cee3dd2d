#include "eval/primitives.h"

#include "eval/program.h"
#include "threading/doors.h"

namespace codex::eval {

TEST_CASE("the interpreter models every door, with the door's arity") {
  for (const threading::Door& door : threading::doors()) {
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

TEST_CASE("an uncaught fail prints its message and traps") {
  CHECK(shown("1 + fail \"why\"") == "why`fail` outside every `trying`: why");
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

TEST_CASE("a process that would have to pause is refused") {
  const Ran ran(R"(
  opening : [Concurrent] Integer = act
   child <- process-spawn (\x -> process-yield + x)
   process-yield
  end
)");
  CHECK(ran.outcome.ending == Ending::Refused);
  CHECK(ran.story().starts_with("process 1 would pause for process 0"));
}

}  // namespace codex::eval
