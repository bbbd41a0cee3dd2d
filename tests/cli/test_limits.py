"""Input far past real use gets a result or a message that names the limit, in 2 GB."""

import resource
import subprocess

from harness import SANITIZED, Case, place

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

    def test_a_file_over_the_limit(self) -> None:
        done = self.check(" " * (64 * 2**20 + 1))
        self.assertEqual(done.returncode, 2)
        self.assertIn("limit of 64 MB", done.stderr)
