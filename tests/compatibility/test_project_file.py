"""The sample project, which every release must read."""

import json

from harness import PROJECT, Case

SAMPLE = PROJECT / "tests/compatibility/project"


class ProjectFile(Case):
    def test_it_checks_clean(self) -> None:
        self.assertEqual(self.command("check", SAMPLE).stdout, "4 files: 0 errors, 0 warnings\n")

    def test_each_unit_has_its_name_and_runs(self) -> None:
        for root, name, output in (("src/Main.codex", "Game", "64\n"), ("tests/RulesTest.codex", "Rules test", "56\n")):
            self.assertEqual(json.loads(self.command("threading", "--json", SAMPLE / root).stdout)["unit"], name)
            self.assertEqual(self.command("run", SAMPLE / root).stdout, output)
