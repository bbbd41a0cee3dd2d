"""golden/NAME.roc is the Roc of golden/NAME.codex, without the runtime. With UPDATE=1 it is written anew."""

import os
import re
from pathlib import Path

from harness import PROJECT
from judged import JudgedCase

SOURCES = sorted((PROJECT / "tests/emit/golden").glob("*.codex"))
RUNTIME = {module.name for module in (PROJECT / "analysis/roc/runtime").glob("*.roc")}


class Golden(JudgedCase):
    def own_modules(self, source: Path) -> str:
        emitted = self.command("emit", source)
        self.assertEqual(emitted.returncode, 0, emitted.stderr)
        modules = re.split(r"^(?=# file: )", emitted.stdout, flags=re.M)[1:]
        return "".join(module for module in modules if module.split()[2] not in RUNTIME)

    def test_text(self) -> None:
        self.assertNotEqual(SOURCES, [])
        for source in SOURCES:
            with self.subTest(source.name):
                text = self.own_modules(source)
                if os.environ.get("UPDATE"):
                    source.with_suffix(".roc").write_text(text)
                self.assertEqual(text, source.with_suffix(".roc").read_text())

    def test_saved_on_windows(self) -> None:
        for source in SOURCES:
            with self.subTest(source.name):
                saved = self.write(source.name, "\ufeff" + source.read_text().replace("\n", "\r\n").rstrip())
                self.assertEqual(self.own_modules(saved), source.with_suffix(".roc").read_text())

    def test_roc_accepts(self) -> None:
        self.require_roc()
        for source in SOURCES:
            with self.subTest(source.name):
                self.assert_roc_accepts(source)
