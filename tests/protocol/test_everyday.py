"""The everyday requests, in LSP's own shapes. tests/ide has their meaning."""

from pathlib import Path
from urllib.parse import unquote, urlparse

from harness import OURS, Case, offset_of, place, text_at

SHAPES = "Chapter: Shapes\n\n  Box = record { side : Integer }\n\n  area : Box -> Integer\n  area (box) = box.side\n"
MAIN = """\
Chapter: Main
  cites App chapter Shapes

 Ünïcode prose.

  opening : Integer
  opening = text-length "😀" + area (Box { side = 2 }) + poke-byte 0 0 0
"""
REQUEST_FAILED = -32803


def edited(text, edits):
    for edit in sorted(edits, key=lambda each: offset_of(text, each["range"]["start"]), reverse=True):
        start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Everyday(Case):
    def begin(self, capabilities=None, text=MAIN):
        self.write("quires.tsv", "App\tsrc\n")
        self.write("src/Shapes.codex", SHAPES.replace("\n", "\r\n"))
        self.start(capabilities)
        self.main = self.open("src/Main.codex", text)
        self.shapes = self.uri("src/Shapes.codex")

    def ask(self, method, marker, within=0, text=MAIN, **params):
        return self.client.at(f"textDocument/{method}", self.main, place(text, marker, within), **params)

    def whole(self, method, **params):
        return self.client.request(f"textDocument/{method}", {"textDocument": {"uri": self.main}, **params})

    def test_definitions_links_and_references_cross_files(self):
        self.begin()
        [found] = self.ask("definition", "area")
        self.assertEqual((found["uri"], text_at(SHAPES, found["range"])), (self.shapes, "area"))
        [found] = self.ask("typeDefinition", "Box")
        self.assertEqual(text_at(SHAPES, found["range"]), "Box")
        [link] = self.whole("documentLink")
        self.assertEqual((link["target"], text_at(MAIN, link["range"])), (self.shapes, "Shapes"))
        for with_declaration, count in ((True, 3), (False, 1)):
            self.assertEqual(
                len(self.ask("references", "area", context={"includeDeclaration": with_declaration})), count
            )
        self.assertEqual([text_at(MAIN, each["range"]) for each in self.ask("documentHighlight", "side")], ["side"])

    def test_a_builtin_opens_as_a_page_in_any_client(self):
        self.begin(OURS)
        [found] = self.ask("definition", "text-length")
        page = self.client.request("workspace/textDocumentContent", {"uri": found["uri"]})["text"]
        self.assertEqual(text_at(page, found["range"]), "text-length")
        self.begin()
        [found] = self.ask("definition", "text-length")
        self.assertEqual(Path(unquote(urlparse(found["uri"]).path)).read_text(encoding="utf-8"), page)

    def test_rename_edits_every_file_or_says_why_not(self):
        self.begin()
        self.assertEqual(text_at(MAIN, self.ask("prepareRename", "side")), "side")
        changes = self.ask("rename", "side", newName="edge")["changes"]
        self.assertEqual(edited(MAIN, changes[self.main]), MAIN.replace("side", "edge"))
        self.assertEqual(edited(SHAPES, changes[self.shapes]), SHAPES.replace("side", "edge"))
        params = {"textDocument": {"uri": self.main}, "position": place(MAIN, "area"), "newName": "abs"}
        self.assertIn("`abs` is built in", self.assert_fails(REQUEST_FAILED, "textDocument/rename", params))

    def test_a_completion_and_a_quick_fix_each_add_the_cite(self):
        text = MAIN.replace("  cites App chapter Shapes\n", "")
        self.begin(text=text)
        [item] = [each for each in self.ask("completion", "area", 4, text)["items"] if each["label"] == "area"]
        self.assertEqual(edited(text, [item["textEdit"], *item["additionalTextEdits"]]), MAIN)
        [error] = self.client.diagnostics(self.main)
        [action] = self.whole("codeAction", range=error["range"], context={"diagnostics": [], "only": ["quickfix"]})
        self.assertEqual(edited(text, action["edit"]["changes"][self.main]), MAIN)

    def test_a_line_added_to_a_crlf_document_ends_in_crlf(self):
        self.begin(text=MAIN.replace("  cites App chapter Shapes\n", "").replace("\n", "\r\n"))
        [error] = self.client.diagnostics(self.main)
        [action] = self.whole("codeAction", range=error["range"], context={"diagnostics": [], "only": ["quickfix"]})
        [edit] = action["edit"]["changes"][self.main]
        self.assertEqual(edit["newText"].replace("  cites App chapter Shapes", ""), "\r\n")

    def test_a_rewrite_for_rocemit_is_an_edit_that_comes_with_its_setting(self):
        text = "Chapter: Main\n\n  push : Integer, List Integer -> List Integer\n  push (x) (xs) = x :: xs\n"
        here = {"start": place(text, "x ::"), "end": place(text, "x ::")}
        for wanted in (False, True):
            self.start(rocemitHints=wanted)
            self.main = self.open("Main.codex", text)
            actions = self.whole("codeAction", range=here, context={"diagnostics": [], "only": ["quickfix"]})
            results = [edited(text, action["edit"]["changes"][self.main]) for action in actions]
            self.assertEqual(results, [text.replace("x :: xs", "([x] & xs)")] if wanted else [])

    def test_rename_counts_bytes_for_a_client_that_does(self):
        self.begin({"general": {"positionEncodings": ["utf-8"]}})
        line = MAIN.splitlines()[6].encode()
        start = {"line": 6, "character": line.index(b"area")}
        [edit] = self.client.at("textDocument/rename", self.main, start, newName="size")["changes"][self.main]
        self.assertEqual(edit["range"], {"start": start, "end": {"line": 6, "character": start["character"] + 4}})

    def test_rename_spares_texts_and_namesakes_under_the_clients_spelling_of_a_crlf_file(self):
        text = 'Chapter: M\r\n  size : Integer = 1\r\n  f (size) = size & "size"\r\n  g = size\r\n'
        self.start({"workspace": {"workspaceEdit": {"documentChanges": True}}})
        uri = f"{self.folder.as_uri()}/%4D(1).codex"
        self.client.open(uri, text)
        past_the_end = {"line": 3, "character": 99}
        [change] = self.client.at("textDocument/rename", uri, past_the_end, newName="n")["documentChanges"]
        self.assertEqual(change["textDocument"], {"uri": uri, "version": 1})
        self.assertEqual(edited(text, change["edits"]), text.replace("size :", "n :").replace("g = size", "g = n"))

    def test_every_feature_answers_past_the_end_of_a_line_and_of_the_text(self):
        self.begin()
        line_end, text_end = {"line": 5, "character": 999}, {"line": 999, "character": 999}
        for method in (
            "definition",
            "typeDefinition",
            "references",
            "documentHighlight",
            "completion",
            "signatureHelp",
            "prepareCallHierarchy",
        ):
            for beyond, last in ((line_end, place(MAIN, "Integer", 7)), (text_end, {"line": 7, "character": 0})):
                ask = f"textDocument/{method}"
                self.assertEqual(self.client.at(ask, self.main, beyond), self.client.at(ask, self.main, last), method)

    def test_signature_help_marks_the_parameter(self):
        offsets = {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}}
        self.begin({"textDocument": {"signatureHelp": offsets}})
        answer = self.ask("signatureHelp", "0 0\n")
        [signature] = answer["signatures"]
        start, end = signature["parameters"][answer["activeParameter"]]["label"]
        self.assertEqual(
            (signature["label"][:start], signature["label"][start:end]), ("poke-byte (Integer) ", "(Integer)")
        )

    def test_symbols_folds_and_selections(self):
        self.begin({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}})
        [chapter] = self.whole("documentSymbol")
        self.assertEqual([child["name"] for child in chapter["children"]], ["opening"])
        [found] = self.client.request("workspace/symbol", {"query": "are"})
        self.assertEqual(
            (found["name"], found["containerName"], found["location"]["uri"]), ("area", "Shapes", self.shapes)
        )
        self.assertIn({"startLine": 5, "endLine": 6}, self.whole("foldingRange"))
        [selection] = self.whole("selectionRange", positions=[place(MAIN, "side")])
        self.assertEqual(text_at(MAIN, selection["parent"]["range"]), "side = 2")
        self.begin()
        self.assertEqual(
            [(each["name"], each["containerName"]) for each in self.whole("documentSymbol")],
            [("Main", ""), ("opening", "Main")],
        )

    def test_the_call_hierarchy_goes_both_ways_and_through_builtins(self):
        self.begin()
        for marker in ("area", "poke-byte"):
            [item] = self.ask("prepareCallHierarchy", marker)
            [call] = self.client.request("callHierarchy/incomingCalls", {"item": item})
            self.assertEqual((call["from"]["name"], text_at(MAIN, call["fromRanges"][0])), ("opening", marker))
        calls = self.client.request("callHierarchy/outgoingCalls", {"item": call["from"]})
        self.assertEqual([call["to"]["name"] for call in calls], ["text-length", "area", "poke-byte"])

    def test_semantic_tokens_decode_by_the_legend(self):
        self.client = self.launch()
        legend = self.client.initialize(self.folder)["capabilities"]["semanticTokensProvider"]["legend"]
        self.begin()
        data = self.whole("semanticTokens/full")["data"]
        tokens, line, column = {}, 0, 0
        for down, across, length, kind, bits in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, across + (0 if down else column)
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            modifiers = [name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1]
            tokens[text_at(MAIN, span)] = [legend["tokenTypes"][kind], *modifiers]
        self.assertEqual(tokens["Ünïcode prose."], ["comment", "documentation"])
        self.assertEqual(tokens["poke-byte"], ["function", "defaultLibrary", "door"])
        self.assertEqual(tokens["opening"], ["variable", "declaration", "threaded", "readonly"])
        self.assertEqual((tokens["Box"], tokens["side"]), (["struct"], ["property"]))
        prose = {"start": place(MAIN, "Ünïcode"), "end": place(MAIN, "prose")}
        self.assertEqual(len(self.whole("semanticTokens/range", range=prose)["data"]), 5)
