"""What a hover says about Roc that differs from its Codex."""

import re

from harness import CANVAS, Case, place

VALUES = """Chapter: Values

  twice : (Integer -> Integer), Integer -> Integer
  twice (f) (n) = f (f n)

  once : (Integer -> Integer) -> Integer
  once (g) = g 1

  bump : Integer -> Integer
  bump (n) = poke-32 64 0 n

  bumper : Integer -> List (Integer -> Integer)
  bumper (step) = [\\n -> bump (n + step)]

  opening : Integer = twice (\\n -> n + 1) 1 + twice bump 2 + once (list-at (bumper 1) 0)
"""

HANDLERS = """Chapter: Asking

  effect Reader where
    ask : [Reader] Integer

  effect Log where
    note : Text -> [Log] Nothing

  scaled : Integer -> [Reader] Integer
  scaled (n) = n * ask

  counted : Integer -> Integer
  counted (cell) = with Reader (scaled 2)
    ask (resume) = resume (peek-32 cell 0)

  checked : Integer -> Integer
  checked (n) = if n < 0 then fail "negative" else n

  or-zero : Integer -> Integer
  or-zero (n) = trying 1 times
      checked n
    falling back to
      0
    end

  logged : Integer -> [Log] Nothing
  logged (n) = note (show n)

  opening : Integer = or-zero (counted 64)
"""

WRITES = """Chapter: Writes

  own : Integer -> Integer
  own (n) = list-at (list-set-at [1, 2] 0 n) 0

  shared : List Text, List Text -> Text
  shared (words) (others) =
    let changed = list-set-at words 0 "c"
    in list-at others 0 & list-at changed 1

  opening : Text = let words = ["a", "b"] in show (own 3) & shared words words
"""

LOOPS = """Chapter: Loops

  is-even : Integer -> Boolean
  is-even (n) = if n == 0 then True else is-odd (n - 1)

  is-odd : Integer -> Boolean
  is-odd (n) = if n == 0 then False else is-even (n - 1)

  stars : Integer -> Text
  stars (n) = if n == 0 then "" else "*" & stars (n - 1)

  later : Integer -> Integer
  later (n) = await (fork (\\u -> n))

  opening : Text = show (is-even (later 4)) & stars 3
"""


class Explanations(Case):
    def look_at(self, text: str) -> None:
        self.start()
        self.text = text
        self.file = self.open("subject.codex", text)
        self.assertEqual([each for each in self.client.diagnostics(self.file) if each["severity"] == 1], [])

    def says(self, marker: str, *phrases: str) -> str:
        """The hover, with its wrapped lines joined."""
        hover = re.sub(r"\n {10}", " ", self.hover(self.file, self.text, marker))
        for phrase in phrases:
            self.assertIn(phrase, hover)
        return hover

    def explained(self, marker: str) -> str:
        argument = {"uri": self.file, "position": place(self.text, marker)}
        params = {"command": "codex.explainThreading", "arguments": [argument]}
        return self.client.request("workspace/executeCommand", params)["text"]

    def test_each_copy_of_a_higher_order_definition_has_its_signature(self) -> None:
        self.look_at(VALUES)
        self.says(
            "twice :",
            "through twice → bump → poke-32",
            "twice : (I64 -> I64), I64 -> I64",
            "! : Mem.Mem, (Mem.Mem, I64 => (Mem.Mem, I64)), I64 => (Mem.Mem, I64)",
            "because it calls a function value from `bump`",
            "copied for each kind",
        )
        self.assertNotIn("copied", self.says("once :", "`g` is given a function that threads the state"))
        self.says("bumper :", "gives back a function that threads the state")
        self.assertIn("twice calls a function value from bump", self.explained("twice :"))

    def test_a_handled_effect_is_passed_and_an_unhandled_one_is_the_users_module(self) -> None:
        self.look_at(HANDLERS)
        self.says(
            "scaled :", "Reader, from ask; handled in counted\n", "Threads   Mem in Asking", "current clauses last"
        )
        self.assertNotIn("threads nothing", self.explained("scaled :"))
        self.assertNotIn("current clauses", self.says("counted :", "`with` builds a record"))
        self.says("logged :", "Log, from note; stays a Roc effect, in your Log.roc")

    def test_a_failure_is_a_result(self) -> None:
        self.look_at(HANDLERS)
        self.says("checked :", "It may fail")
        self.assertNotIn("may fail", self.says("or-zero :", "`trying` is a match"))

    def test_writes_are_plain_values_or_go_through_a_store(self) -> None:
        self.look_at(WRITES)
        self.assertNotIn("store", self.says("own :", "plain Roc values, because"))
        self.says("shared :", "store, because", "writes a `List Text`")

    def test_loops_and_tasks(self) -> None:
        self.look_at(LOOPS)
        self.says("is-odd :", "take turns")
        self.says("stars :", "accumulator")
        self.says("later :", "runs when it is forked")

    def test_a_builtin_has_its_roc_its_door_or_its_refusal(self) -> None:
        self.look_at(CANVAS.replace("n * 2", "max n 2"))
        self.says("max n", "Roc       I64.max(n, 2)")
        self.says("peek-32", "Door      Mem.load!")
        self.says("cpu-cpuid-eax", "Refused   roc/no-door")
