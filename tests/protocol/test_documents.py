"""The server's copy of a document stays equal to the client's."""

import random

from harness import CANVAS, OURS, WRONG, Case, codes, place, text_at
from lsp_client import Json, position, position_in

WIDE = 'Chapter: Wide\n\n  size : Integer\n  size = text-length "éж" + missing\n\n Prose with 😀 in it.\n'


class Positions(Case):
    def test_utf16_is_the_default(self) -> None:
        self.assertEqual(self.launch().initialize()["capabilities"]["positionEncoding"], "utf-16")
        self.start()
        uri = self.open("a.codex", WIDE)
        [error] = self.client.diagnostics(uri)
        self.assertEqual(text_at(WIDE, error["range"]), "missing")
        text = self.replace(uri, WIDE, " in it.\n", "\n\n  missing : Integer\n  missing = 2\n")
        self.assertEqual(self.client.diagnostics(uri), [])
        self.assertTrue(self.hover(uri, text, "missing :").endswith("Prose with 😀"))

    def test_utf8_is_taken_when_offered(self) -> None:
        self.client = self.launch()
        answer = self.client.initialize(capabilities={"general": {"positionEncodings": ["utf-16", "utf-8"]}})
        self.assertEqual(answer["capabilities"]["positionEncoding"], "utf-8")
        uri = self.open("a.codex", WIDE)
        [error] = self.client.diagnostics(uri)
        self.assertEqual(error["range"]["start"], position(3, WIDE.encode().split(b"\n")[3].index(b"missing")))
        self.client.edit(uri, error["range"]["start"], error["range"]["end"], "1")
        self.assertEqual(self.client.diagnostics(uri), [])

    def test_columns_clamp_before_the_newline_and_lines_to_the_end(self) -> None:
        self.start()
        uri = self.open("a.codex", WRONG.replace("\n", "\r\n"))
        self.client.edit(uri, position(3, 11), position(3, 2**31 - 1), "later")
        self.client.edit(uri, position(900, 0), position(901, 5), "  later : Integer\r\n  later = 1\r\n")
        self.assertEqual(self.client.diagnostics(uri), [])
        self.assertIsNone(self.client.at("textDocument/hover", uri, position(2**31 - 1, 2**31 - 1)))


class Texts(Case):
    def test_line_endings_may_change_while_open(self) -> None:
        self.start()
        uri = self.open("a.codex", WRONG)
        expected = self.client.diagnostics(uri)
        self.assertEqual(codes(expected), ["CDX3002"])
        for text in (WRONG.replace("\n", "\r\n"), WRONG.replace("\n", "\r"), WRONG.replace("\n", "  \n"), WRONG[:-1]):
            self.client.change(uri, {"text": text})
            self.assertEqual(self.client.diagnostics(uri), expected)

    def test_a_byte_order_mark_is_a_column_of_the_first_line(self) -> None:
        self.start()
        text = "\ufeff" + CANVAS
        uri = self.open("a.codex", text)
        text = self.replace(uri, text, "Canvas", "Easel")
        self.assertIn("Mem in Easel,", self.hover(uri, text, "plot :"))
        text = self.replace(uri, text, "\ufeff", "")
        text = self.replace(uri, text, "Easel", "Board")
        self.assertIn("Mem in Board,", self.hover(uri, text, "plot :"))

    def test_a_nul_can_be_edited_away(self) -> None:
        self.start()
        text = WRONG.replace("missing", "\0")
        uri = self.open("a.codex", text)
        self.assertEqual(self.client.diagnostics(uri)[0]["range"]["start"]["line"], 3)
        self.replace(uri, text, "\0", "missing")
        self.assertEqual(codes(self.client.diagnostics(uri)), ["CDX3002"])

    def test_random_ranged_edits_give_what_the_whole_text_gives(self) -> None:
        rng = random.Random(7)
        self.start()
        text = CANVAS
        edited, fresh = self.open("one/a.codex", text), self.open("two/a.codex", text)
        for _ in range(60):
            changes = []
            for _ in range(rng.randint(1, 3)):
                start = rng.randrange(len(text) + 1)
                end = min(len(text), start + rng.choice((0, 0, 1, 4)))
                new = rng.choice(("", "x", "😀", "é", "\n", "\r\n  ", " ", "("))
                changes.append(
                    {"range": {"start": position_in(text, start), "end": position_in(text, end)}, "text": new}
                )
                text = text[:start] + new.replace("\r", "") + text[end:]
            self.client.change(edited, *changes)
            self.client.change(fresh, {"text": text})
            found, expected = (
                [(each["range"], each["code"]) for each in self.client.diagnostics(uri)] for uri in (edited, fresh)
            )
            self.assertEqual(found, expected)


class Uris(Case):
    def test_spellings_name_one_file_and_the_clients_is_echoed(self) -> None:
        self.start()
        base = self.folder.as_uri()
        for opened, asked in (
            (f"{base}/a%20(1).codex", f"{base}/a%20%281%29.codex"),
            (f"{base}/%c3%a9.codex", f"{base}/é.codex"),
            (f"{base}/x/../b.codex", f"file://localhost{self.folder}/b.codex"),
            ("file:///c%3A/codex/c.codex", "file:///C:/codex/c.codex"),
            ("untitled:Untitled-1", "untitled:Untitled-1"),
        ):
            with self.subTest(opened):
                self.client.open(opened, WRONG)
                self.assertEqual(codes(self.client.diagnostics(opened)), ["CDX3002"])
                self.assertIn("answer : Integer", self.hover(asked, WRONG, "answer :"))

    def test_closing_clears_and_reopening_publishes_again(self) -> None:
        self.start()
        self.write("a.codex", WRONG)
        uri = self.open("a.codex", WRONG)
        first = self.client.diagnostics(uri)
        self.client.close(uri)
        self.assertEqual(self.client.diagnostics(uri), [])
        self.client.open(uri, WRONG)
        self.assertEqual(self.client.diagnostics(uri), first)

    def test_a_file_that_is_not_open_is_read_from_disk(self) -> None:
        self.start()
        self.write("a.codex", CANVAS)
        self.assertIn("Threads", self.hover(self.uri("a.codex"), CANVAS, "plot :"))
        self.assertIsNone(self.client.at("textDocument/hover", self.uri("none.codex"), place(CANVAS, "plot :")))


class BuiltInPages(Case):
    TEXT = "Chapter: A\n  cites Foreword chapter Maybe\n\n  one : Maybe Integer\n  one = Just 1\n"

    def page_of_just(self, capabilities: Json) -> Json:
        self.start(capabilities)
        [found] = self.client.at("textDocument/definition", self.open("a.codex", self.TEXT), place(self.TEXT, "Just"))
        return found

    def test_our_clients_read_them_by_request(self) -> None:
        found = self.page_of_just(OURS)
        self.assertTrue(found["uri"].startswith("codex-builtin:/"))
        page = self.client.request("workspace/textDocumentContent", {"uri": found["uri"]})["text"]
        self.assertEqual(text_at(page, found["range"]), "Just")
        self.assert_fails(-32602, "workspace/textDocumentContent", {"uri": self.write("b.codex", WRONG).as_uri()})

    def test_other_clients_get_a_file_in_which_hover_works(self) -> None:
        found = self.page_of_just({})
        [copy] = self.cache.rglob("Maybe.codex")
        self.assertEqual((found["uri"], text_at(copy.read_text(), found["range"])), (copy.as_uri(), "Just"))
        copy.unlink()
        self.assertEqual(
            self.client.at("textDocument/definition", self.uri("a.codex"), place(self.TEXT, "Just")), [found]
        )
        self.client.open(found["uri"], copy.read_text())
        hover = self.client.at("textDocument/hover", found["uri"], found["range"]["start"])
        self.assertIn("Just : a -> Maybe a", hover["contents"]["value"])
