"""Opening a folder runs nothing and listens on nothing, whatever its files say."""

import json
import os
from pathlib import Path

from harness import CANVAS, OURS, Case, place


class Trust(Case):
    def setUp(self) -> None:
        super().setUp()
        self.trap = self.write("roc", "#!/bin/sh\n")
        self.trap.chmod(0o755)
        script = f"& '{self.trap}'\n$QuireDirs = @{{ 'App' = \"$({self.trap})\"; 'Zig' = 'codex\\plugs\\zig' }}\n"
        for name, text in {
            "build/quire-map.ps1": script,
            "codex/plugs/zig/build.ps1": script,
            "codex/plugs/zig/ZigPlug.codex": CANVAS,
            "codex/compiler/opening.codex": CANVAS,
            "quires.tsv": f"App\t$({self.trap})\nrocPath\t{self.trap}\n",
            "codex.project": f"rocPath {self.trap}\n",
            ".vscode/settings.json": json.dumps({"codex.rocPath": str(self.trap)}),
            ".env": f"ROC={self.trap}\n",
        }.items():
            self.write(name, text)
        self.env.pop("ROC", None)
        self.env["PATH"] = ""

    def has_started_a_program(self) -> bool:
        process = Path(f"/proc/{self.client.process.pid}")
        page_faults_of_ended_children = int((process / "stat").read_text().split()[10])
        return page_faults_of_ended_children > 0 or any(path.read_text() for path in process.glob("task/*/children"))

    def verify(self, uri: str) -> str:
        argument = {"uri": uri, "position": place(CANVAS, "opening :")}
        return self.client.request("workspace/executeCommand", {"command": "codex.verify", "arguments": [argument]})[
            "text"
        ]

    def test_no_file_starts_a_program_or_opens_a_socket(self) -> None:
        self.start(OURS, checkWorkspace=True)
        for name in ("codex/plugs/zig/ZigPlug.codex", "a.codex"):
            self.client.diagnostics(self.open(name, CANVAS))
        self.client.request("workspace/symbol", {"query": "plot"})
        self.assertFalse(self.has_started_a_program())
        descriptors = Path(f"/proc/{self.client.process.pid}/fd")
        targets = [os.path.realpath(path) for path in descriptors.iterdir() if int(path.name) > 2]
        self.assertEqual([target for target in targets if "socket:" in target], [])

    def test_only_the_users_setting_names_the_roc_compiler(self) -> None:
        (self.folder / "codex.project").unlink()
        self.start(OURS)
        uri = self.open("a.codex", CANVAS)
        self.assertIn("no Roc compiler", self.verify(uri))
        self.assertFalse(self.has_started_a_program())
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"codex": {"rocPath": str(self.trap)}}})
        self.verify(uri)
        self.assertTrue(self.has_started_a_program())
