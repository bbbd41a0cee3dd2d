"""Roc that the first release emitted, with its runtime, which every release must read."""

import shutil

from harness import PROJECT, Case

EMITTED = PROJECT / "tests/compatibility/roc"


class EmittedRoc(Case):
    def test_it_runs(self) -> None:
        self.assertEqual(self.command("run", EMITTED / "main.roc").stdout, "pixel 3 is 111\n")

    def test_its_machine_runs(self) -> None:
        done = self.command("run", PROJECT / "tests/compatibility/roc-machine/main.roc")
        self.assertEqual(done.stdout, "port 96 reads 255\n")

    def test_emit_may_replace_it(self) -> None:
        folder = shutil.copytree(EMITTED, self.folder / "roc")
        done = self.command("emit", PROJECT / "tests/emit/golden/memory.codex", "--out", folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("is_lit!", (folder / "main.roc").read_text())
