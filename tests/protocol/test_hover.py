from harness import CANVAS, Case, place, text_at

MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
FILL_ROW = """fill-row : Integer, Integer -> Integer

Effects   none
Threads   Mem in Canvas, through fill-row → plot → poke-32
Roc       fill_row! : Mem.Mem, I64, I64 => (Mem.Mem, I64)

Fills a row from right to left."""

PORTS = """Chapter: Ports

  Point = record { x : Integer, y : Integer }

 A shape to draw.

  Shape =
    | Dot (Point)
    | Blank

  report : Integer -> [Console, Device.Port] Nothing
  report (port) = act
    value <- port-in-byte port
    print-line-uni (show value)
  end

  same : a -> a
  same (it) = it

  adder : Integer -> (Integer -> Integer)
  adder (first) = \\second -> first + second

  class Sized where
    size : a -> Integer

  instance Sized Point where
    size (point) = peek-32 (max point.y 8) 0

  left : Point -> Shape
  left (point) = Dot (Point { x = same point.x, y = 0 })
"""


class Definitions(Case):
    def setUp(self) -> None:
        super().setUp()
        self.start()
        self.file = self.open("canvas.codex", CANVAS)

    def test_signature_equation_and_use_agree(self) -> None:
        for marker in ("fill-row :", "fill-row (base)", "fill-row base 4"):
            self.assertEqual(self.hover(self.file, CANVAS, marker, 3), FILL_ROW)

    def test_one_that_threads_nothing_names_no_state(self) -> None:
        self.assertEqual(
            self.hover(self.file, CANVAS, "double :"),
            "double : Integer -> Integer\n\nEffects   none\nRoc       double : I64 -> I64",
        )

    def test_an_effect_names_the_call_that_brings_it(self) -> None:
        self.assertIn(
            "Effects   Console, from print-line-uni; stays a Roc effect", self.hover(self.file, CANVAS, "greet :")
        )

    def test_an_unreached_one_says_so_with_its_refusal(self) -> None:
        hover = self.hover(self.file, CANVAS, "spare :")
        self.assertIn("unreached", hover)
        self.assertIn("roc/no-door", hover)

    def test_locals_expressions_and_builtins(self) -> None:
        self.assertEqual(self.hover(self.file, CANVAS, "done ="), "done : Integer")
        self.assertEqual(self.hover(self.file, CANVAS, "name)\n"), "name : Text")
        answer = self.client.at("textDocument/hover", self.file, place(CANVAS, "== 0"))
        self.assertEqual((answer["contents"]["value"], text_at(CANVAS, answer["range"])), ("Boolean", "n == 0"))
        self.assertIn("Door      Mem.", self.hover(self.file, CANVAS, "poke-32"))
        self.assertIsNone(self.hover(self.file, CANVAS, "one pixel"))

    def test_it_leaves_the_closure_with_the_door(self) -> None:
        text = self.replace(self.file, CANVAS, "poke-32 base (x * 4) 255", "base + x")
        self.assertNotIn("Mem", self.hover(self.file, text, "fill-row :"))

    def test_a_half_typed_definition_leaves_the_others(self) -> None:
        text = self.replace(self.file, CANVAS, "n * 2", "if (n *")
        self.assertEqual(self.hover(self.file, text, "fill-row :"), FILL_ROW)


class Declarations(Case):
    def setUp(self) -> None:
        super().setUp()
        self.start()
        self.file = self.open("ports.codex", PORTS)
        self.assertEqual([each for each in self.client.diagnostics(self.file) if each["source"] == "codex"], [])

    def test_each_label_is_absorbed_or_stays(self) -> None:
        self.assertIn(
            "Effects   Console, from print-line-uni; stays a Roc effect\n"
            "          Device.Port, from port-in-byte; Machine absorbs it\n"
            "Threads   Machine in Ports, through report → port-in-byte\n",
            self.hover(self.file, PORTS, "report :"),
        )

    def test_a_label_in_the_signature_has_its_own_line(self) -> None:
        self.assertEqual(
            self.hover(self.file, PORTS, "Device.Port]"),
            "effect Device.Port\n\nEffects   Device.Port, from port-in-byte; Machine absorbs it",
        )

    def test_a_signature_shows_as_it_is_written(self) -> None:
        self.assertTrue(self.hover(self.file, PORTS, "adder :").startswith("adder : Integer -> (Integer -> Integer)\n"))

    def test_an_instances_method_has_its_own_rows(self) -> None:
        self.assertIn("size-Point → peek-32", self.hover(self.file, PORTS, "size (point)"))
        self.assertIn("Roc       I64.max(", self.hover(self.file, PORTS, "max point"))

    def test_types_constructors_fields_and_instances(self) -> None:
        self.assertEqual(
            self.hover(self.file, PORTS, "Shape\n"), "Shape =\n  | Dot (Point)\n  | Blank\n\nA shape to draw."
        )
        self.assertTrue(self.hover(self.file, PORTS, "Dot (Point {").startswith("Dot : Point -> Shape"))
        self.assertEqual(self.hover(self.file, PORTS, ".x", 1), "x : Integer\n\nField     of Point")
        self.assertIn("Here      Integer -> Integer", self.hover(self.file, PORTS, "same point"))


class Markdown(Case):
    def test_the_rows_are_fenced(self) -> None:
        self.start(MARKDOWN)
        hover = self.hover(self.open("canvas.codex", CANVAS), CANVAS, "fill-row :")
        signature, rows, prose = FILL_ROW.split("\n\n")
        self.assertEqual(hover, f"```codex\n{signature}\n```\n\n```text\n{rows}\n```\n\n{prose}")

    def test_prose_stays_text(self) -> None:
        self.start(MARKDOWN)
        text = CANVAS.replace(
            "Writes one pixel.", "# [run](command:quit) <img src=x> ``` *now* &amp; https://x www.x.y a@x.y"
        )
        self.assertTrue(
            self.hover(self.open("canvas.codex", text), text, "plot :").endswith(
                r"\# \[run\]\(command:quit) \<img src=x\> \`\`\` \*now\* \&amp; https\://x www\.x.y a\@x.y"
            )
        )

    def test_a_name_cannot_close_the_fence(self) -> None:
        self.start(MARKDOWN)
        text = CANVAS.replace("Chapter: Canvas", "Chapter: A ``` B")
        self.assertIn("````text\n", self.hover(self.open("canvas.codex", text), text, "plot :"))
