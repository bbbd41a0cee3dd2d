"""A small LSP client that drives the real server, for the protocol tests and the benchmark."""

from __future__ import annotations

import json
import os
import select
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = Any


class ResponseError(Exception):
    """The server answered a request with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def position(line: int, character: int) -> Json:
    return {"line": line, "character": character}


def position_in(text: str, offset: int) -> Json:
    """The UTF-16 position of an index into `text`."""
    line_start = text.rfind("\n", 0, offset) + 1
    return position(text.count("\n", 0, offset), len(text[line_start:offset].encode("utf-16-le")) // 2)


def framed(content: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(content), content)


class Client:
    """One server process. It reads on the calling thread, so no thread switch enters a timing.

    Messages that nobody has waited for yet stay in `inbox`. The server's requests are also answered, with
    what `answers` has for their method.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        env: dict[str, str] | None = None,
        timeout: float = 60,
        cwd: Path | None = None,
    ) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, cwd=cwd)
        assert self.process.stdin and self.process.stdout
        self.write_fd = self.process.stdin.fileno()
        self.read_fd = self.process.stdout.fileno()
        self.timeout = timeout
        self.inbox: list[Json] = []
        self.answers: dict[str, Json] = {}
        self.versions: dict[str, int] = {}
        self._unread = bytearray()
        self._last_id = 0

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout):
            if stream:
                stream.close()

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(self.write_fd, rest) :]

    def send(self, message: Json) -> None:
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()))

    def notify(self, method: str, params: Json = None) -> None:
        self.send({"method": method, "params": params})

    def ask(self, method: str, params: Json = None) -> int:
        """Sends a request and gives its id, for `result`."""
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        return self._last_id

    def result(self, request_id: int) -> Json:
        response = self.wait(lambda message: "method" not in message and message["id"] == request_id)
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def request(self, method: str, params: Json = None) -> Json:
        return self.result(self.ask(method, params))

    def wait(self, wanted: Callable[[Json], bool]) -> Json:
        """Takes the first message that is wanted, from the inbox or as it arrives."""
        for index, message in enumerate(self.inbox):
            if wanted(message):
                return self.inbox.pop(index)
        deadline = time.monotonic() + self.timeout
        while not wanted(message := self._receive(deadline)):
            self.inbox.append(message)
        return message

    def notification(self, method: str, wanted: Callable[[Json], bool] = lambda _: True) -> Json:
        """The params of the first such message."""
        return self.wait(lambda message: message.get("method") == method and wanted(message.get("params"))).get(
            "params"
        )

    def _receive(self, deadline: float) -> Json:
        while True:
            header_end = self._unread.find(b"\r\n\r\n")
            if header_end >= 0:
                end = header_end + 4 + int(self._unread[:header_end].split(b":")[1])
                if len(self._unread) >= end:
                    message = json.loads(self._unread[header_end + 4 : end])
                    del self._unread[:end]
                    if "method" in message and "id" in message:
                        self.send({"id": message["id"], "result": self.answers.get(message["method"])})
                    return message
            if not select.select([self.read_fd], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeoutError(f"no such message in {self.timeout} s; the last were {self.inbox[-3:]}")
            data = os.read(self.read_fd, 1 << 20)
            if not data:
                raise EOFError(f"the server ended with status {self.process.wait(self.timeout)}")
            self._unread += data

    def initialize(self, root: Path | None = None, capabilities: Json = None, **params: Json) -> Json:
        answer = self.request(
            "initialize", {"rootUri": root.as_uri() if root else None, "capabilities": capabilities or {}, **params}
        )
        self.notify("initialized", {})
        return answer

    def shut_down(self) -> int:
        """Ends the session in order, and gives the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(self.timeout)

    def open(self, uri: str, text: str) -> None:
        self.versions[uri] = 1
        self.notify(
            "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "codex", "version": 1, "text": text}}
        )

    def change(self, uri: str, *changes: Json) -> None:
        self.versions[uri] += 1
        self.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": changes},
        )

    def edit(self, uri: str, start: Json, end: Json, text: str) -> None:
        self.change(uri, {"range": {"start": start, "end": end}, "text": text})

    def close(self, uri: str) -> None:
        del self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri: str, wanted: Callable[[Json], bool] = lambda _: True) -> Json:
        """The next list that is published for the document's current version and is wanted."""
        version = self.versions.get(uri)
        return self.notification(
            "textDocument/publishDiagnostics",
            lambda params: params["uri"] == uri and params.get("version") == version and wanted(params["diagnostics"]),
        )["diagnostics"]

    def at(self, method: str, uri: str, place: Json, **params: Json) -> Json:
        """A request about a position."""
        return self.request(method, {"textDocument": {"uri": uri}, "position": place, **params})
