"""An editor's side of a session with the real server, with a stopwatch."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lsp_client import Client, Json, position, position_in

CAPABILITIES = {"experimental": {"codex": True}, "window": {"workDoneProgress": True}}


def elapsed_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def p95(samples: list[float]) -> float:
    return sorted(samples)[int(0.95 * (len(samples) - 1))]


class Editor:
    """One open file, seen as part of the program `root`."""

    def __init__(self, binary: Path, workspace: Path, file: Path, root: Path | None = None) -> None:
        self.client = Client([binary], timeout=300)
        self.client.initialize(workspace, CAPABILITIES)
        self.uri = file.as_uri()
        self.text = file.read_text()
        if root and root != file:
            self.client.request("codex/pickProgram", {"textDocument": {"uri": self.uri}, "program": root.as_uri()})
        self.client.open(self.uri, self.text)

    def __enter__(self) -> Editor:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.kill()

    def place(self, needle: str, after: str = "") -> Json:
        """Where `needle` starts in the text as it was opened, looking from `after`."""
        return position_in(self.text, self.text.index(needle, self.text.index(after)))

    def checked(self) -> Json:
        """Waits until the current version has all its diagnostics and refusals, and gives its status."""
        version = self.client.versions[self.uri]
        status = self.client.notification(
            "codex/statusChanged", lambda params: params["uri"] == self.uri and params["version"] == version
        )
        self.client.inbox = [message for message in self.client.inbox if message.get("method") == "$/progress"]
        return status

    def indexed(self) -> None:
        self.client.notification("$/progress", lambda params: params["value"]["kind"] == "end")

    def send_edit(self, start: Json, column: int, removed: int, text: str) -> None:
        first = start["character"] + column
        self.client.edit(self.uri, position(start["line"], first), position(start["line"], first + removed), text)

    def edit_ms(self, start: Json, column: int, removed: int, text: str) -> float:
        """From sending the edit to the unit's status, which follows all the file's diagnostics and refusals."""
        sent_at = time.perf_counter()
        self.send_edit(start, column, removed, text)
        self.checked()
        return (time.perf_counter() - sent_at) * 1000

    def threading_ms(self, start: Json, old: str, new: str, rounds: int) -> list[float]:
        """Swaps the texts, and waits each time for the file's first diagnostics and its lenses, which must change."""
        lenses = [self.lenses()]

        def edit(before: str, after: str) -> None:
            self.send_edit(start, 0, len(before), after)
            self.client.diagnostics(self.uri)
            lenses.append(self.lenses())

        samples = []
        for before, after in ((old, new), (new, old)) * rounds:
            samples.append(elapsed_ms(partial(edit, before, after)))
            if lenses[-1] == lenses[-2]:
                raise RuntimeError(f"writing {after} changed no threading")
            self.checked()
        return samples

    def lenses(self) -> Json:
        return self.client.request("textDocument/codeLens", {"textDocument": {"uri": self.uri}})

    def swap_ms(self, start: Json, old: str, new: str, rounds: int) -> list[float]:
        """Replaces `old` by `new` and back again."""
        return [
            self.edit_ms(start, 0, len(before), after)
            for _ in range(rounds)
            for before, after in ((old, new), (new, old))
        ]

    def type_ms(self, start: Json, text: str) -> list[float]:
        """Types `text` a character at a time, through all its half-typed states, and deletes it likewise."""
        typed = [self.edit_ms(start, column, 0, letter) for column, letter in enumerate(text)]
        return typed + [self.edit_ms(start, column, 1, "") for column in reversed(range(len(text)))]

    def request_ms(self, method: str, place: Json, **params: Json) -> float:
        def ask() -> None:
            if not self.client.at(method, self.uri, place, **params):
                raise RuntimeError(f"{method} gave no answer at {place}")

        return elapsed_ms(ask)

    def resident_mb(self) -> float:
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024
