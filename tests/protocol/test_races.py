"""After edits, cancellations and branch switches that race, every answer is that of a fresh start."""

import random
import shutil

from harness import CANVAS, OURS, Case, long_chapter, place
from lsp_client import Json, ResponseError

MAIN = CANVAS.replace("Chapter: Canvas\n", "Chapter: Canvas\n  cites App chapter Long\n").replace("n * 2", "step-7 n")
BODIES = ("x + 7", "peek-32 x 0", "cpu-cpuid-eax x", "missing", "(x +", "step-8 (step-9 x)")
METHODS = ("textDocument/hover", "textDocument/references", "codex/preview", "codex/refusals", "codex/status")
CANCELLED = -32800


def long_with(body: str) -> str:
    return long_chapter(150).replace("x + 7\n", body + "\n")


class Races(Case):
    def switch_branch(self, folder: str, body: str) -> None:
        for old in ("one", "two"):
            shutil.rmtree(self.folder / old, ignore_errors=True)
        self.write("quires.tsv", f"App\t{folder}\n")
        self.write(f"{folder}/Long.codex", long_with(body))
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})

    def ask(self, method: str) -> int:
        params = {"position": place(MAIN, "double :"), "context": {"includeDeclaration": True}}
        return self.client.ask(method, {"textDocument": {"uri": self.uri("Canvas.codex")}, **params})

    def storm(self, rng: random.Random) -> None:
        asked = []
        for _ in range(25):
            long = self.uri(f"{rng.choice(('one', 'two'))}/Long.codex")
            if rng.random() < 0.2:
                self.switch_branch(rng.choice(("one", "two")), rng.choice(BODIES))
            if long not in self.client.versions:
                self.client.open(long, long_with(rng.choice(BODIES)))
            self.client.change(long, {"text": long_with(rng.choice(BODIES))})
            asked.append(self.ask(rng.choice(METHODS)))
            if rng.random() < 0.5:
                self.client.notify("$/cancelRequest", {"id": rng.choice(asked[-3:])})
            if rng.random() < 0.2:
                self.client.close(long)
        for request in asked:
            try:
                self.client.result(request)
            except ResponseError as error:
                self.assertEqual(error.code, CANCELLED, error)

    def answers(self, body: str) -> list[Json]:
        self.switch_branch("one", "x")
        self.open("one/Long.codex", long_with(body))
        main = self.open("Canvas.codex", MAIN)
        return [self.client.result(self.ask(method)) for method in METHODS] + [self.last_diagnostics(main)]

    def last_diagnostics(self, uri: str) -> Json:
        self.client.change(uri, {"text": MAIN})
        self.client.inbox.clear()
        return self.client.diagnostics(uri)

    def test_answers_equal_fresh_ones(self) -> None:
        rng = random.Random(3)
        raced = self.start(OURS, checkWorkspace=True)
        self.open("Canvas.codex", MAIN)
        for body in BODIES[:3]:
            self.client = raced
            self.storm(rng)
            self.assertEqual([each for each in raced.inbox if each.get("method") == "window/logMessage"], [])
            for uri in list(raced.versions):
                raced.close(uri)
            found = self.answers(body)
            self.start(OURS)
            self.assertEqual(found, self.answers(body))
            self.assertEqual(self.client.shut_down(), 0)
        self.assertEqual(raced.shut_down(), 0)
