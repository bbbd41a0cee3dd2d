"""Commands, previews, hints, lenses and the closure's graph."""

from pathlib import Path
from urllib.parse import unquote, urlparse

from harness import CANVAS, OURS, REFUSED, Case, offset_of, place, text_at
from lsp_client import Json, position

COMMANDS = {
    "Show emitted Roc": "codex.showRoc",
    "Show round-tripped Codex": "codex.showRoundTrip",
    "Explain threading": "codex.explainThreading",
    "Run in all lanes": "codex.verify",
}
SHOW_UNIT = "Show the unit's closure and refusals"
CHOOSE_AGAIN = "Choose this chapter's program automatically"


class CanvasCase(Case):
    def open_canvas(self, capabilities: Json = OURS, **settings: Json) -> None:
        self.start(capabilities, **settings)
        self.file = self.open("canvas.codex", CANVAS)
        self.document = {"textDocument": {"uri": self.file}}

    def params(self, command: str, marker: str) -> Json:
        return {"command": command, "arguments": [{"uri": self.file, "position": place(CANVAS, marker)}]}

    def execute(self, command: str, marker: str) -> Json:
        return self.client.request("workspace/executeCommand", self.params(command, marker))


class Commands(CanvasCase):
    def test_code_actions_in_a_definition_carry_all_four(self) -> None:
        offered = self.launch().initialize()["capabilities"]["executeCommandProvider"]["commands"]
        self.assertLessEqual(set(COMMANDS.values()), set(offered))
        self.open_canvas()
        for marker, expected in (("n == 0", COMMANDS), ("one pixel", {})):
            at = place(CANVAS, marker)
            params = {**self.document, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
            actions = self.client.request("textDocument/codeAction", params)
            self.assertEqual({action["title"]: action["command"]["command"] for action in actions}, expected)
            for action in actions:
                self.assertEqual(action["command"]["arguments"], [{"uri": self.file, "position": at}])

    def test_each_answers_with_a_page(self) -> None:
        self.open_canvas()
        for command, language, words in (
            ("codex.showRoc", "roc", "fill_row! : Mem.Mem, I64, I64 => (Mem.Mem, I64)"),
            ("codex.showRoundTrip", "codex", "fill-row : Integer, Integer -> Integer"),
            ("codex.explainThreading", "plaintext", "plot calls the door poke-32  (canvas.codex:8)"),
            ("codex.verify", "plaintext", "hello canvas"),
        ):
            with self.subTest(command):
                page = self.execute(command, "n == 0")
                self.assertEqual((sorted(page), page["languageId"]), (["languageId", "text", "uri"], language))
                self.assertIn(words, page["text"])
        self.assertFalse((self.cache / "codex-lsp").exists())

    def test_another_client_is_shown_a_file_under_the_cache(self) -> None:
        self.open_canvas({"window": {"showDocument": {"support": True}}})
        page = self.execute("codex.showRoc", "n == 0")
        self.assertEqual(self.client.notification("window/showDocument")["uri"], page["uri"])
        path = Path(unquote(urlparse(page["uri"]).path))
        self.assertTrue(path.is_relative_to(self.cache / "codex-lsp"))
        self.assertEqual(path.read_text(), page["text"])

    def test_a_failure_is_named_and_the_next_request_works(self) -> None:
        self.cache.write_text("a file, not a folder")
        self.open_canvas({})
        method = "workspace/executeCommand"
        self.assertIn("Cannot write", self.assert_fails(-32803, method, self.params("codex.showRoc", "n == 0")))
        self.assertIn(
            "not in a definition", self.assert_fails(-32803, method, self.params("codex.showRoc", "one pixel"))
        )
        self.assert_fails(-32602, method, self.params("codex.nothing", "n == 0"))
        self.assertIn("Threads", self.hover(self.file, CANVAS, "plot :"))

    def test_the_lanes_stand_side_by_side_and_a_difference_is_marked(self) -> None:
        self.write("lanes.expected", "één\ntwo\n")
        text = f'Chapter: Lanes\n\n  opening : Text = "één\\n{"x" * 50}"\n'
        self.write("lanes.codex", text)
        self.start(OURS, rocPath=str(self.folder / "no-roc"))
        argument = {"uri": self.open("lanes.codex", text), "position": position(2, 2)}
        page = self.client.request("workspace/executeCommand", {"command": "codex.verify", "arguments": [argument]})
        rows = page["text"].splitlines()[-4:]
        self.assertEqual(
            [[cell.strip() for cell in row.split("│")] for row in rows],
            [
                ["line", ".expected", "interpreter", "round trip"],
                ["1", "één", "één", "één"],
                ["≠ 2", "two", "x" * 48, "x" * 48],
                ["", "", "xx", "xx"],
            ],
        )
        self.assertEqual(len({row.rindex("│") for row in rows}), 1)

    def test_only_the_verify_command_starts_roc(self) -> None:
        roc = self.write("roc", f"#!/bin/sh\ntouch '{self.folder}/ran'\n")
        roc.chmod(0o755)
        self.open_canvas(rocPath=str(roc))
        self.client.diagnostics(self.file)
        for command in list(COMMANDS.values())[:3]:
            self.execute(command, "opening :")
        self.assertFalse((self.folder / "ran").exists())
        self.execute("codex.verify", "opening :")
        self.assertTrue((self.folder / "ran").exists())


class Preview(CanvasCase):
    def setUp(self) -> None:
        super().setUp()
        self.open_canvas()

    def preview(self, text: str, marker: str, **options: Json) -> Json:
        return self.client.at("codex/preview", self.file, place(text, marker), **options)

    def linked(self, page: Json, text: str) -> dict[str, str]:
        return {
            text_at(text, link["source"]).strip("()"): text_at(page["text"], link["preview"])
            for link in page["mappings"]
        }

    def test_the_source_map_ties_an_expression_to_its_roc(self) -> None:
        for scope in ("definition", "module"):
            page = self.preview(CANVAS, "n * 2", scope=scope)
            self.assertEqual((page["languageId"], page["stale"]), ("roc", False))
            self.assertEqual(self.linked(page, CANVAS)["n * 2"], "n * 2")
            self.assertEqual("fill_row!" in page["text"], scope == "module")
        self.assertIsNone(self.preview(CANVAS, "one pixel"))

    def test_the_round_trip_maps_word_to_word(self) -> None:
        page = self.preview(CANVAS, "n == 0", kind="roundTrip")
        linked = self.linked(page, CANVAS)
        self.assertEqual((linked["plot"], linked["=="]), ("plot", "=="))

    def test_the_subject_is_the_definition_or_its_chapter(self) -> None:
        self.assertEqual(
            text_at(CANVAS, self.preview(CANVAS, "n * 2")["subject"]).strip(),
            "double : Integer -> Integer\n  double (n) = n * 2",
        )
        first, second = "Chapter: First\n\n  one : Integer = 1\n", "Chapter: Second\n\n  opening : Integer = one\n"
        text = first + "\n" + second
        self.client.change(self.file, {"text": text})
        for marker, chapter in (("= 1", first), ("opening", second)):
            self.assertEqual(text_at(text, self.preview(text, marker, scope="module")["subject"]), chapter)

    def test_prose_stays_a_comment(self) -> None:
        text = self.replace(self.file, CANVAS, "Writes one pixel.", '${x} <b>\n crash "now"')
        self.assertTrue(self.preview(text, "plot :")["text"].startswith('## ${x} <b>\n## crash "now"\nplot! :'))

    def test_it_follows_edits_and_keeps_the_last_good_text(self) -> None:
        for options in ({}, {"scope": "module"}, {"kind": "roundTrip"}):
            with self.subTest(options):
                self.client.change(self.file, {"text": CANVAS})
                text = self.replace(self.file, CANVAS, "n * 2", "n * 3")
                good = self.preview(text, "double (n)", **options)
                self.assertIn("n * 3", good["text"])
                for broken in ("n * (", "n * True"):
                    self.client.change(self.file, {"text": text.replace("n * 3", broken)})
                    self.assertEqual(
                        self.preview(text, "double (n)", **options),
                        {**good, "stale": True, "subject": None, "mappings": []},
                    )

    def test_a_refused_definition_shows_its_reasons(self) -> None:
        self.client.change(self.file, {"text": REFUSED})
        self.assertIn("# Line 4, roc/no-door:", self.preview(REFUSED, "vendor :")["text"])
        module = self.preview(REFUSED, "vendor :", scope="module")["text"]
        self.assertEqual(module.count("roc/no-door"), 2)
        self.assertIn("describe : I64 ->", module)

    def test_a_round_trip_shows_its_diff_and_what_it_loses(self) -> None:
        text = self.replace(self.file, CANVAS, "double : Integer ->", "double : Integer between 0 and 9 ->")
        text = self.replace(self.file, text, "double (peek-32 base 0)", "double 4")
        page = self.preview(text, "n * 2", kind="roundTrip", diff=True)
        self.assertEqual(page["languageId"], "diff")
        self.assertRegex(page["text"], r"(?m)^# .*bound")
        self.assertIn(
            "-  double : Integer between 0 and 9 -> Integer\n+  double : Integer -> Integer\n   double (n) = n * 2\n",
            page["text"],
        )


class AtAGlance(CanvasCase):
    def hints(self) -> list[str]:
        """Each label, after the word that it follows."""
        whole = {"start": position(0, 0), "end": position(99, 0)}
        hints = self.client.request("textDocument/inlayHint", {**self.document, "range": whole})
        return [f"{CANVAS[: offset_of(CANVAS, hint['position'])].split()[-1]} {hint['label']}" for hint in hints]

    def test_each_kind_of_hint_has_its_setting(self) -> None:
        kinds = {"types": "done : Integer", "effects": "greet [Console]", "state": "Integer threads Mem"}
        for off in kinds:
            self.open_canvas(inlayHints={off: False})
            hints = self.hints()
            self.assertEqual([kind for kind, hint in kinds.items() if hint not in hints], [off])

    def test_lenses_sit_on_threaded_definitions_and_the_opening(self) -> None:
        self.open_canvas({})
        lenses = self.client.request("textDocument/codeLens", self.document)
        self.assertEqual(
            [(text_at(CANVAS, lens["range"]), lens["command"]["title"], lens["command"]["command"]) for lens in lenses],
            [
                ("plot", "Threads Mem: plot → poke-32", "codex.explainThreading"),
                ("fill-row", "Threads Mem: fill-row → plot → poke-32", "codex.explainThreading"),
                ("opening", "Threads Mem: opening → alloc-bytes", "codex.explainThreading"),
                ("opening", "Run in all lanes", "codex.verify"),
            ],
        )
        self.open_canvas(codeLens=False)
        self.assertEqual(self.client.request("textDocument/codeLens", self.document), [])

    def test_the_graph_runs_from_roots_to_doors(self) -> None:
        self.open_canvas()
        graph = self.client.request("codex/closureGraph", self.document)
        nodes = graph["nodes"]
        self.assertEqual(
            (graph["unit"], graph["state"], graph["starts"], graph["truncated"]), ("Canvas", "Mem", [0], False)
        )
        self.assertEqual(
            [(node["name"], node["kind"], [nodes[at]["name"] for at in node["callees"]]) for node in nodes],
            [
                ("opening", "root", ["alloc-bytes", "fill-row", "peek-32"]),
                ("alloc-bytes", "door", []),
                ("fill-row", "definition", ["plot", "fill-row"]),
                ("peek-32", "door", []),
                ("plot", "definition", ["poke-32"]),
                ("poke-32", "door", []),
            ],
        )
        self.assertEqual(
            [text_at(CANVAS, node["location"]["range"]) for node in nodes], [node["name"] for node in nodes]
        )
        self.assertEqual(
            [row["lead"] + nodes[row["node"]]["name"] + " …" * row["cut"] for row in graph["tree"]],
            [
                "opening",
                "├─ alloc-bytes",
                "├─ fill-row",
                "│  ├─ plot",
                "│  │  └─ poke-32",
                "│  └─ fill-row …",
                "└─ peek-32",
            ],
        )

    def test_a_definitions_graph_marks_its_shortest_chain(self) -> None:
        self.open_canvas()
        for marker, count, chain in (("plot :", 2, ["plot", "poke-32"]), ("opening :", 6, ["opening", "alloc-bytes"])):
            nodes = self.client.at("codex/closureGraph", self.file, place(CANVAS, marker))["nodes"]
            self.assertEqual((len(nodes), [node["name"] for node in nodes if node["onChain"]]), (count, chain))

    def test_a_graph_that_is_cut_short_keeps_the_chain(self) -> None:
        steps = "".join(f"  step-{n} : Integer = step-{n + 1}\n\n" for n in range(450))
        self.start(OURS)
        file = self.open("deep.codex", f"Chapter: Deep\n\n{steps}  step-450 : Integer = peek-32 8 0\n")
        self.assertEqual(self.client.at("codex/closureGraph", file, position(2, 2))["nodes"][-1]["name"], "peek-32")
        self.assertTrue(self.client.request("codex/closureGraph", {"textDocument": {"uri": file}})["truncated"])


class OtherClients(Case):
    """The actions on a chapter's header stand in for the status item, the graph and the list of refusals."""

    def actions(self, file: str) -> dict[str, Json]:
        start = {"start": position(0, 0), "end": position(0, 0)}
        params = {"textDocument": {"uri": file}, "range": start, "context": {"diagnostics": []}}
        return {each["title"]: each["command"] for each in self.client.request("textDocument/codeAction", params)}

    def unit_page(self, file: str) -> str:
        return self.client.request("workspace/executeCommand", self.actions(file)[SHOW_UNIT])["text"]

    def test_the_unit_has_a_page(self) -> None:
        self.start()
        page = self.unit_page(self.open("canvas.codex", CANVAS))
        self.assertTrue(page.startswith("Canvas threads Mem, and emits.\n"), page)
        self.assertIn("  │  ├─ plot  (canvas.codex:7)\n  │  │  └─ poke-32  (door)\n", page)
        self.assertRegex(
            self.unit_page(self.open("refused.codex", REFUSED)),
            r"(?s)blocked by 2 refusals.*refused.codex:4  vendor \(blocks 3 definitions\).*highest \(blocks 2",
        )

    def test_a_program_is_picked_and_unpicked(self) -> None:
        self.write("quires.tsv", "Here\t.\n")
        self.write("Main.codex", "Chapter: Main\n  cites Here chapter Part\n\n  opening : Integer = part\n")
        text = "Chapter: Part\n\n  part : Integer = 1\n"
        self.write("Part.codex", text)
        self.start()
        file = self.open("Part.codex", text)
        for title, unit in (("See this chapter in work/Main.codex", "Main"), (CHOOSE_AGAIN, "Part")):
            self.assertEqual(list(self.actions(file)), [SHOW_UNIT, title])
            self.client.request("workspace/executeCommand", self.actions(file)[title])
            self.assertEqual(self.unit_page(file), f"{unit} threads no state, and emits.\n")

    def test_our_own_clients_are_offered_neither(self) -> None:
        self.start(OURS)
        self.assertEqual(self.actions(self.open("canvas.codex", CANVAS)), {})
