"""The commands, flags and exit statuses that others rely on."""

import os
import pty
import subprocess

from harness import BINARY, CANVAS, REFUSED, WRONG, Case

FLAGS = {
    "check": ["--json", "--root", "--jobs"],
    "threading": ["--json", "--dot", "--root"],
    "emit": ["--out", "--def", "--whole", "--root"],
    "from-roc": [],
    "roundtrip": ["--def", "--root"],
    "run": ["--root"],
    "verify": [],
    "explain": [],
}


class Usage(Case):
    def test_help_names_every_command_and_flag_with_an_example(self) -> None:
        main = self.command("--help")
        self.assertEqual(main.returncode, 0)
        for word in ("--stdio", "--pipe", "--socket", "--clientProcessId", "Examples:", *FLAGS):
            self.assertIn(word, main.stdout)
        for command, flags in FLAGS.items():
            text = self.command(command, "--help").stdout
            for word in (*flags, f"Example:\n  codex-lsp {command} "):
                self.assertIn(word, text)

    def test_version(self) -> None:
        self.assertRegex(self.command("--version").stdout, r"^codex-lsp \d+\.\d+\.\d+\n$")

    def test_bash_completes_commands_and_flags(self) -> None:
        script = self.command("completion", "bash").stdout
        for words, expected in (("th", "threading"), ("emit --w", "--whole"), ("--pi", "--pipe")):
            complete = f"COMP_WORDS=(codex-lsp {words}); COMP_CWORD={len(words.split())}; _codex_lsp; echo $COMPREPLY"
            self.assertEqual(subprocess.check_output(["bash", "-c", script + complete], text=True).strip(), expected)

    def test_exit_statuses(self) -> None:
        self.write("canvas.codex", CANVAS)
        self.write("refused.codex", REFUSED)
        self.write("wrong.codex", WRONG)
        self.write("trap.codex", "Chapter: Trap\n\n  opening : Integer\n  opening = list-at [1] (list-length [1])\n")
        for status, lines in {
            0: ["check canvas.codex", "check refused.codex", "threading refused.codex", "emit canvas.codex"]
            + ["run canvas.codex", "roundtrip canvas.codex", "explain CDX2031", "explain roc/no-door"]
            + ["emit canvas.codex --def plot", "emit canvas.codex --def Canvas.plot"],
            1: [f"{command} wrong.codex" for command in ("check", "threading", "emit", "run", "roundtrip")],
            2: ["nothing", "check", "--socket=0", "emit canvas.codex --def none", "explain CDX0"]
            + [f"{command} none.codex" for command in FLAGS if command != "explain"]
            + ["threading .", "threading --json --dot canvas.codex", "emit canvas.codex --root refused.codex"],
            3: ["emit refused.codex", "emit canvas.codex --whole", "roundtrip refused.codex"],
            4: ["run trap.codex"],
        }.items():
            for line in lines:
                with self.subTest(line):
                    done = self.command(*line.split())
                    self.assertEqual(done.returncode, status, done.stderr)
                    self.assertNotEqual(done.stdout + done.stderr, "")

    def test_wrong_usage_names_the_mistake(self) -> None:
        self.write("a.codex", CANVAS)
        for arguments, cause in (
            (["chek", "a.codex"], "`chek` is no command; there are check, threading, "),
            (["check", "--jsn", "a.codex"], "--jsn. See `codex-lsp check --help`"),
            (["emit", "a.codex", "--out", ""], "--out: its value is empty"),
            (["emit", "a.codex", "--def", ""], "--def: its value is empty"),
            (["check", ""], "PATH: its value is empty"),
            (["emit", "a.codex", "--def", "plot", "--out", "roc"], "excludes"),
            (["check", "\x1b[2J.codex"], "?[2J.codex does not exist"),
        ):
            with self.subTest(arguments):
                done = self.command(*arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)

    def test_a_person_who_starts_the_server_is_told_so(self) -> None:
        keyboard, terminal = pty.openpty()
        for end in (keyboard, terminal):
            self.addCleanup(os.close, end)
        os.write(keyboard, b"\x04")
        self.assertIn("waiting for an editor", self.command(stdin=terminal).stderr)
        self.assertEqual(self.command(stdin=subprocess.DEVNULL).stderr, "")

    def test_output_that_cannot_be_written_is_a_failure(self) -> None:
        self.write("a.codex", CANVAS)
        for line in ("emit a.codex", "check --json a.codex", "run a.codex"):
            with self.subTest(line), open("/dev/full", "w") as full:
                done = subprocess.run(
                    [BINARY, *line.split()], cwd=self.folder, stdout=full, stderr=subprocess.PIPE, check=False
                )
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"cannot write", done.stderr)
