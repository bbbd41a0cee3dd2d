"""Input far past real use gets a result or a message that names the limit, in 2 GB."""

import json
import resource
import subprocess
import unittest

from harness import SANITIZED, Case, codes, long_chapter, place
from lsp_client import position

MANY = 200_000


def cap_memory(pid: int = 0) -> None:
    # A sanitizer reserves terabytes of addresses.
    if not SANITIZED:
        resource.prlimit(pid, resource.RLIMIT_AS, (2 << 30, 2 << 30))


def program(body: str) -> str:
    return f"Chapter: Big\n\n  opening : Integer\n  opening = {body}\n"


class Limits(Case):
    def check(self, text: str) -> subprocess.CompletedProcess[str]:
        self.write("big.codex", text)
        done = self.command("check", "big.codex", preexec_fn=cap_memory)
        self.assertLess(len(done.stdout), 100_000)
        return done

    def assert_names_a_limit(self, limit: str, text: str) -> None:
        done = self.check(text)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, limit)

    def test_nested_parentheses(self) -> None:
        self.assert_names_a_limit("4,?000", program("(" * MANY + "1" + ")" * MANY))

    def test_unclosed_brackets(self) -> None:
        for bracket in "([{":
            self.assertEqual(self.check(program(bracket * MANY)).returncode, 1)

    @unittest.skipIf(SANITIZED, "the tree of such a text is never freed")
    def test_more_left_open_before_an_error_than_the_parser_counts(self) -> None:
        for body in ("([{" * 30_000, "if " * 70_000 + "{"):
            done = self.check(program(body))
            self.assertEqual((done.returncode, done.stdout.count(": error ")), (1, 1), done.stderr)

    def test_nested_matches_on_one_line(self) -> None:
        self.assert_names_a_limit("4,?000", program("when 1 is x -> " * (MANY // 4) + "1"))

    def test_a_chain_of_operators(self) -> None:
        self.assert_names_a_limit("4,?000", program("1" + " + 1" * MANY))

    def test_a_type_that_doubles(self) -> None:
        doublings = "".join(f"let v{n + 1} = (v{n}, v{n})\n    in " for n in range(60))
        self.assert_names_a_limit("100,?000", program(f"let v0 = 1\n    in {doublings}0"))

    def test_the_server_answers_on_the_deepest_nesting_that_it_takes(self) -> None:
        self.start()
        cap_memory(self.client.process.pid)
        for body in ("(" * 3900 + "1" + ")" * 3900, "1" + " + 1" * 3900, "if True then 1 else " * 3900 + "2"):
            text = program(body)
            uri = self.open("big.codex", text)
            self.assertEqual([found for found in self.client.diagnostics(uri) if found["severity"] == 1], [])
            self.assertIn("opening : Integer", self.hover(uri, text, "opening :"))
            show = {"command": "codex.showRoc", "arguments": [{"uri": uri, "position": place(text, "opening :")}]}
            self.assertIn("opening : ", self.client.request("workspace/executeCommand", show)["text"])
            self.client.close(uri)

    def test_the_server_answers_past_the_limit(self) -> None:
        self.start()
        cap_memory(self.client.process.pid)
        for body in ("(" * MANY, "1" + " + 1" * MANY):
            text = program(body) + "\n  other : Integer\n  other = 1\n"
            uri = self.open("big.codex", text)
            self.assertEqual(codes(self.client.diagnostics(uri)), ["LSP0003"])
            self.assertIn('"other"', json.dumps(self.client.at("textDocument/completion", uri, position(3, 12))))
            self.assertIn("other : Integer", self.hover(uri, text, "other :"))
            self.client.close(uri)

    def test_more_threads_than_fit(self) -> None:
        self.write("long.codex", long_chapter(5000))
        done = self.command("check", "--jobs", "64", "long.codex", preexec_fn=cap_memory)
        self.assertEqual((done.stdout, done.stderr), ("1 file: 0 errors, 0 warnings\n", ""))

    def test_a_file_over_the_limit(self) -> None:
        done = self.check(" " * (64 * 2**20 + 1))
        self.assertEqual(done.returncode, 2)
        self.assertIn("limit of 64 MB", done.stderr)
