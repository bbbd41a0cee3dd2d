"""What the Python tests share: the binary, sample texts, a scratch folder and a client."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from lsp_client import Client, Json, ResponseError, position_in

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ["CODEX_LSP"]).resolve()
CANVAS = (PROJECT / "tests/samples/canvas.codex").read_text()
REFUSED = (PROJECT / "tests/samples/refused.codex").read_text()
WRONG = "Chapter: Wrong\n\n  answer : Integer\n  answer = missing + 1\n"
SANITIZED = "CODEX_LSP_SANITIZED" in os.environ
# Seconds. It only turns a hang into a failure, so a busy machine must fit in it.
PATIENCE = 600 if SANITIZED else 180
OURS = {"experimental": {"codex": True}}


def place(text: str, marker: str, within: int = 0) -> Json:
    """The position of `marker`, which must be in `text` once."""
    assert text.count(marker) == 1, f"{marker!r} occurs {text.count(marker)} times"
    return position_in(text, text.index(marker) + within)


def offset_of(text: str, position: Json) -> int:
    lines = text.split("\n")
    start = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position["line"]]) + len(start)


def text_at(text: str, span: Json) -> str:
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def codes(diagnostics: Json) -> list[str]:
    return [diagnostic["code"] for diagnostic in diagnostics]


def long_chapter(definitions: int) -> str:
    bodies = (f"  step-{n} : Integer -> Integer\n  step-{n} (x) = x + {n}\n\n" for n in range(definitions))
    return "Chapter: Long\n\n" + "".join(bodies)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve() / "work"
        self.folder.mkdir()
        self.cache = self.folder.parent / "cache"
        self.env = {**os.environ, "XDG_CACHE_HOME": str(self.cache)}

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # In one step, or a running server could see the file empty.
        draft = self.folder.parent / "draft"
        draft.write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.replace(path)
        return path

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def command(self, *arguments: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [BINARY, *arguments],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
            **options,
        )

    def launch(self, *arguments: str) -> Client:
        client = Client([BINARY, *arguments], self.env, PATIENCE, self.folder)
        self.addCleanup(client.kill)
        return client

    def start(self, capabilities: Json = None, **settings: Json) -> Client:
        self.client = self.launch()
        self.client.initialize(self.folder, capabilities, initializationOptions=settings)
        return self.client

    def open(self, name: str, text: str) -> str:
        self.client.open(self.uri(name), text)
        return self.uri(name)

    def replace(self, uri: str, text: str, old: str, new: str) -> str:
        """Makes a ranged edit, and gives the new text."""
        self.client.edit(uri, place(text, old), place(text, old, len(old)), new)
        return text.replace(old, new)

    def hover(self, uri: str, text: str, marker: str, within: int = 0) -> Json:
        answer = self.client.at("textDocument/hover", uri, place(text, marker, within))
        return answer and answer["contents"]["value"]

    def assert_fails(self, code: int, method: str, params: Json = None) -> str:
        with self.assertRaises(ResponseError) as caught:
            self.client.request(method, params)
        self.assertEqual(caught.exception.code, code)
        return str(caught.exception)
