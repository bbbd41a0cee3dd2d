"""Types files prefix by prefix, with requests of every kind at the cursor. Each prefix is also tried with the
rest of the file after a gap, as when a line in the middle is half typed.

TYPING_STOPS is how many prefixes of each file are tried, or `all`; TYPING_FILES is how many corpus files.
TYPING_SEED chooses other prefixes.
"""

import os
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from harness import OURS, PROJECT, Case
from lsp_client import Json, ResponseError, position, position_in

CORPUS = PROJECT.parent / "shared/corpus"
METHODS = re.findall(r'^REQUEST\(\w+, "([^"]+)"', (PROJECT / "lsp/requests/table.def").read_text(), re.M)
COMMANDS = ["codex.showRoc", "codex.showRoundTrip", "codex.explainThreading"]
REQUEST_FAILED = -32803
Item = TypeVar("Item", int, Path)


def sample(rng: random.Random, population: Sequence[Item], variable: str, default: str) -> list[Item]:
    count = os.environ.get(variable, default)
    return sorted(population if count == "all" else rng.sample(population, min(int(count), len(population))))


def token_ends(tokens: Json) -> list[Json]:
    ends, line, column = [], 0, 0
    for at in range(0, len(tokens["data"]), 5):
        down, right, length = tokens["data"][at : at + 3]
        line, column = line + down, right if down else column + right
        ends.append(position(line, column + length))
    return ends


class Replay(Case):
    def test_our_samples(self) -> None:
        self.replay(sorted((PROJECT / "tests/samples").glob("*.codex")))

    def test_the_corpus(self) -> None:
        if not CORPUS.is_dir():
            self.assertNotEqual(os.environ.get("CI"), "true", "CI needs ../shared")
            print("skipped: typing the corpus, which needs ../shared")
            self.skipTest("no corpus")
        self.replay(sample(random.Random(1), sorted(CORPUS.glob("*/*.codex")), "TYPING_FILES", "20"))

    def replay(self, paths: list[Path]) -> None:
        self.start(OURS)
        for path in paths:
            whole = path.read_text(encoding="utf-8-sig")
            with self.subTest(path.name):
                self.type_out(
                    self.open(path.name, ""), whole, random.Random(os.environ.get("TYPING_SEED", "") + path.name)
                )
        self.assertEqual(self.client.shut_down(), 0)

    def type_out(self, uri: str, whole: str, rng: random.Random) -> None:
        typed = ""
        for stop in sample(rng, range(1, len(whole) + 1), "TYPING_STOPS", "5"):
            cursor = position_in(whole, stop)
            end = position_in(typed, len(typed))
            self.client.edit(uri, end, end, whole[len(typed) : stop])
            typed = whole[:stop]
            self.try_requests(uri, typed, cursor)

            rest = whole[stop + rng.choice((1, 3, 10, 40)) :]
            self.client.edit(uri, cursor, cursor, rest)
            self.try_requests(uri, typed + rest, cursor)
            self.client.edit(uri, cursor, position_in(typed + rest, len(typed + rest)), "")
        self.client.close(uri)
        self.client.diagnostics(uri)

    def try_requests(self, uri: str, text: str, cursor: Json) -> None:
        try:
            self.ask_everything(uri, text, cursor)
        except (AssertionError, OSError, EOFError) as error:
            self.start(OURS)
            raise AssertionError(f"{self.method} at {cursor}: {error}\n{text}") from None

    def ask_everything(self, uri: str, text: str, cursor: Json) -> None:
        self.widths = [len(line.encode("utf-16-le")) // 2 for line in text.split("\n")]
        self.method = "diagnostics"
        diagnostics = self.client.diagnostics(uri)
        self.assert_inside(uri, diagnostics)
        params = {
            "textDocument": {"uri": uri},
            "position": cursor,
            "positions": [cursor],
            "range": {"start": position(max(0, cursor["line"] - 1), 0), "end": cursor},
            "context": {"diagnostics": diagnostics, "includeDeclaration": True},
            "newName": "renamed",
            "query": text[-3:],
            "arguments": [{"uri": uri, "position": cursor}],
        }
        asks = [(method, params) for method in METHODS if method.startswith(("textDocument/", "codex/"))]
        asks.append(("workspace/symbol", params))
        asks += [("workspace/executeCommand", {**params, "command": command}) for command in COMMANDS]
        asks += [
            ("codex/preview", {**params, "kind": kind, "scope": "module", "diff": True})
            for kind in ("roc", "roundTrip")
        ]
        for method, answer in self.answers(asks):
            self.assert_inside(uri, token_ends(answer) if "semanticTokens" in method else answer)
            if method == "textDocument/prepareCallHierarchy" and answer and answer[0]["uri"] == uri:
                calls = [(f"callHierarchy/{way}Calls", {"item": answer[0]}) for way in ("incoming", "outgoing")]
                self.assert_inside(uri, [found for _, found in self.answers(calls)])
        faults = [message for message in self.client.inbox if message.get("method") == "window/logMessage"]
        self.assertEqual(faults, [])
        self.client.inbox.clear()

    def answers(self, asks: list[tuple[str, Json]]) -> Iterator[tuple[str, Json]]:
        for method, request in [(method, self.client.ask(method, params)) for method, params in asks]:
            self.method = method
            try:
                yield method, self.client.result(request)
            except ResponseError as error:
                self.assertEqual(error.code, REQUEST_FAILED, f"{method}: {error}")

    def assert_inside(self, uri: str, value: Json) -> None:
        """Every position in `value` that belongs to the document lies in it, and no range runs backwards."""
        if isinstance(value, list):
            for each in value:
                self.assert_inside(uri, each)
        elif isinstance(value, dict) and value.get("from", value).get("uri", value.get("targetUri", uri)) == uri:
            if "character" in value:
                self.assertLess(value["line"], len(self.widths))
                self.assertLessEqual(value["character"], self.widths[value["line"]])
            if "endLine" in value:
                self.assertTrue(value["startLine"] <= value["endLine"] < len(self.widths), value)
            if "start" in value and "end" in value:
                start, end = ((value[key]["line"], value[key]["character"]) for key in ("start", "end"))
                self.assertLessEqual(start, end)
            self.assert_inside(uri, [each for key, each in value.items() if key != "preview"])
