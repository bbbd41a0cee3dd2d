"""Commands, previews, hints, lenses and the closure's graph."""

from pathlib import Path
from urllib.parse import unquote, urlparse

from harness import CANVAS, OURS, REFUSED, Case, offset_of, place, text_at
from lsp_client import position

COMMANDS = {
    "Show emitted Roc": "codex.showRoc",
    "Show round-tripped Codex": "codex.showRoundTrip",
    "Explain threading": "codex.explainThreading",
    "Run in all lanes": "codex.verify",
}


class CanvasCase(Case):
    def open_canvas(self, capabilities=OURS, **settings):
        self.start(capabilities, **settings)
        self.file = self.open("canvas.codex", CANVAS)
        self.document = {"textDocument": {"uri": self.file}}

    def params(self, command, marker):
        return {"command": command, "arguments": [{"uri": self.file, "position": place(CANVAS, marker)}]}

    def execute(self, command, marker):
        return self.client.request("workspace/executeCommand", self.params(command, marker))


class Commands(CanvasCase):
    def test_code_actions_in_a_definition_carry_all_four(self):
        offered = self.launch().initialize()["capabilities"]["executeCommandProvider"]["commands"]
        self.assertEqual(offered, list(COMMANDS.values()))
        self.open_canvas()
        for marker, expected in (("n == 0", COMMANDS), ("one pixel", {})):
            at = place(CANVAS, marker)
            params = {**self.document, "range": {"start": at, "end": at}, "context": {"diagnostics": []}}
            actions = self.client.request("textDocument/codeAction", params)
            self.assertEqual({action["title"]: action["command"]["command"] for action in actions}, expected)
            for action in actions:
                self.assertEqual(action["command"]["arguments"], [{"uri": self.file, "position": at}])

    def test_each_answers_with_a_page(self):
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
        self.assertFalse(self.cache.exists())

    def test_another_client_is_shown_a_file_under_the_cache(self):
        self.open_canvas({"window": {"showDocument": {"support": True}}})
        page = self.execute("codex.showRoc", "n == 0")
        self.assertEqual(self.client.notification("window/showDocument")["uri"], page["uri"])
        path = Path(unquote(urlparse(page["uri"]).path))
        self.assertTrue(path.is_relative_to(self.cache / "codex-lsp"))
        self.assertEqual(path.read_text(), page["text"])

    def test_a_failure_is_named_and_the_next_request_works(self):
        self.cache.write_text("a file, not a folder")
        self.open_canvas({})
        method = "workspace/executeCommand"
        self.assertIn("Cannot write", self.assert_fails(-32803, method, self.params("codex.showRoc", "n == 0")))
        self.assertIn("not in a definition", self.assert_fails(-32803, method, self.params("codex.showRoc", "one pixel")))
        self.assert_fails(-32602, method, self.params("codex.nothing", "n == 0"))
        self.assertIn("Threads", self.hover(self.file, CANVAS, "plot :"))

    def test_only_the_verify_command_starts_roc(self):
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
    def setUp(self):
        super().setUp()
        self.open_canvas()

    def preview(self, text, marker, **options):
        return self.client.at("codex/preview", self.file, place(text, marker), **options)

    def linked(self, page, text):
        return {text_at(text, link["source"]).strip("()"): text_at(page["text"], link["preview"]) for link in page["mappings"]}

    def test_the_source_map_ties_an_expression_to_its_roc(self):
        for scope in ("definition", "module"):
            page = self.preview(CANVAS, "n * 2", scope=scope)
            self.assertEqual((page["languageId"], page["stale"]), ("roc", False))
            self.assertEqual(self.linked(page, CANVAS)["n * 2"], "n * 2")
            self.assertEqual("fill_row!" in page["text"], scope == "module")
        self.assertIsNone(self.preview(CANVAS, "one pixel"))

    def test_it_follows_edits_and_keeps_the_last_good_text(self):
        for options in ({}, {"scope": "module"}, {"kind": "roundTrip"}):
            with self.subTest(options):
                self.client.change(self.file, {"text": CANVAS})
                text = self.replace(self.file, CANVAS, "n * 2", "n * 3")
                good = self.preview(text, "double (n)", **options)
                self.assertIn("n * 3", good["text"])
                for broken in ("n * (", "n * True"):
                    self.client.change(self.file, {"text": text.replace("n * 3", broken)})
                    self.assertEqual(self.preview(text, "double (n)", **options), {**good, "stale": True, "mappings": []})

    def test_a_refused_definition_shows_its_reasons(self):
        self.client.change(self.file, {"text": REFUSED})
        self.assertIn("# Line 4, roc/no-door:", self.preview(REFUSED, "vendor :")["text"])
        module = self.preview(REFUSED, "vendor :", scope="module")["text"]
        self.assertEqual(module.count("roc/no-door"), 2)
        self.assertIn("describe : I64 ->", module)

    def test_a_round_trip_shows_its_diff_and_what_it_loses(self):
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
    def hints(self):
        """Each label, after the word that it follows."""
        whole = {"start": position(0, 0), "end": position(99, 0)}
        hints = self.client.request("textDocument/inlayHint", {**self.document, "range": whole})
        return [f"{CANVAS[: offset_of(CANVAS, hint['position'])].split()[-1]} {hint['label']}" for hint in hints]

    def test_each_kind_of_hint_has_its_setting(self):
        kinds = {"types": "done : Integer", "effects": "greet [Console]", "state": "Integer threads Mem"}
        for off in kinds:
            self.open_canvas(inlayHints={off: False})
            hints = self.hints()
            self.assertEqual([kind for kind, hint in kinds.items() if hint not in hints], [off])

    def test_lenses_sit_on_threaded_definitions_and_the_opening(self):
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

    def test_the_graph_runs_from_roots_to_doors(self):
        self.open_canvas()
        graph = self.client.request("codex/closureGraph", self.document)
        nodes = graph["nodes"]
        self.assertEqual((graph["unit"], graph["state"], graph["starts"], graph["truncated"]), ("Canvas", "Mem", [0], False))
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
        self.assertEqual([text_at(CANVAS, node["location"]["range"]) for node in nodes], [node["name"] for node in nodes])
        focused = self.client.at("codex/closureGraph", self.file, place(CANVAS, "plot :"))
        self.assertEqual([node["name"] for node in focused["nodes"]], ["plot", "poke-32"])
