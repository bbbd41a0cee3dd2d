"""Every `console` block in the manual shows what its `codex-lsp` and `grep` commands print, run from the project's root.

A line `...` stands for any number of lines.
"""

import os
import re
import subprocess
from collections.abc import Iterator

from harness import BINARY, PROJECT, Case


def examples() -> Iterator[tuple[str, str, str]]:
    for page in (PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))):
        for block in re.findall(r"^```console\n(.*?)^```$", page.read_text(), re.M | re.S):
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, output = example.partition("\n")
                if re.match(r"((build/)?codex-lsp|grep) ", command):
                    yield page.name, command.removeprefix("build/"), output


class Manual(Case):
    def test_examples(self) -> None:
        (self.folder / "codex-lsp").symlink_to(BINARY)
        env = {**self.env, "PATH": f"{self.folder}:{os.environ['PATH']}"}
        found = list(examples())
        self.assertNotEqual(found, [])
        for page, command, output in found:
            with self.subTest(page=page, command=command):
                printed = subprocess.run(
                    ["bash", "-c", f"exec 2>&1; {command}"],
                    cwd=PROJECT,
                    env=env,
                    stdout=subprocess.PIPE,
                    text=True,
                    check=False,
                ).stdout
                pattern = "".join(
                    "(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in output.splitlines()
                )
                if not re.fullmatch(pattern, printed):
                    self.assertEqual(printed, output)

    def test_neovim_can_find_each_tag_of_its_help(self) -> None:
        folder = PROJECT / "editors/nvim/doc"
        written = re.findall(r"\*([^\s*]+)\*", (folder / "codex.txt").read_text())
        listed = [line.split("\t")[0] for line in (folder / "tags").read_text().splitlines()]
        self.assertEqual(listed, sorted(written), "run :helptags editors/nvim/doc")
