"""A test case that can ask the real Roc compiler."""

import os
import subprocess
from pathlib import Path

from harness import Case


class JudgedCase(Case):
    def require_roc(self) -> None:
        if not os.environ.get("ROC"):
            self.skipTest("ROC names no Roc compiler")

    def assert_roc_accepts(self, source: Path) -> None:
        """Emits the unit; `roc check` must have no error or warning for its first module and all that imports."""
        out = self.folder / source.stem
        emitted = self.command("emit", source, "--out", out)
        self.assertEqual(emitted.returncode, 0, emitted.stderr)
        module = "main.roc" if (out / "main.roc").exists() else source.stem.title() + ".roc"
        checked = subprocess.run(
            [os.environ["ROC"], "check", module], cwd=out, capture_output=True, text=True, timeout=120, check=False
        )
        self.assertEqual(checked.returncode, 0, checked.stdout + checked.stderr)
