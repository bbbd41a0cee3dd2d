"""`threading`, in its three forms."""

import json

from harness import CANVAS, PROJECT, WRONG, Case


class Threading(Case):
    def test_json(self) -> None:
        self.write("a.codex", CANVAS)
        report = json.loads(self.command("threading", "--json", "a.codex").stdout)
        definitions = {each["name"]: each for each in report["definitions"]}
        self.assertEqual(report["state"], "Mem")
        self.assertEqual(
            definitions["fill-row"],
            {"name": "fill-row", "chapter": "Canvas", "effects": [], "threaded": True, "reached": True}
            | {"via": ["fill-row", "plot", "poke-32"]},
        )
        self.assertEqual((definitions["greet"]["effects"], definitions["greet"]["via"]), (["Console"], []))
        self.assertFalse(definitions["spare"]["reached"])
        [refusal] = report["refusals"]
        self.assertIn("cpu-cpuid-eax", refusal.pop("message"))
        self.assertEqual(
            refusal,
            {
                "code": "roc/no-door",
                "blocks": False,
                "definition": "spare",
                "file": "a.codex",
                "line": 25,
                "column": 18,
            },
        )

    def test_a_unit_with_errors_still_gets_a_report_and_no_roc(self) -> None:
        self.write("a.codex", WRONG)
        done = self.command("threading", "--json", "a.codex")
        self.assertEqual((done.returncode, json.loads(done.stdout)["state"]), (1, None))
        self.assertEqual(self.command("emit", "a.codex", "--out", "roc").stdout, "")
        self.assertFalse((self.folder / "roc").exists())

    def test_for_people_and_for_graphviz(self) -> None:
        self.write("a.codex", CANVAS)
        self.assertIn("Canvas threads Mem\n  plot → poke-32\n", self.command("threading", "a.codex").stdout)
        dot = self.command("threading", "--dot", "a.codex").stdout
        for line in (
            'digraph "Canvas" {',
            'n4 [label="plot", shape=box];',
            'n5 [label="poke-32", shape=ellipse];',
            "n4 -> n5;",
        ):
            self.assertIn(line, dot)

    def test_a_file_servicer_brings_the_machine_and_its_drive(self) -> None:
        declarations = (PROJECT / "tests/programs/file-servicer.codex").read_text().split("  opening :")[0]
        self.write("a.codex", declarations + '  opening : [FileSystem.Read] Text = read-text "A.TXT"\n')
        self.write("a.disk", bytes(1024))
        report = json.loads(self.command("threading", "--json", "a.codex").stdout)
        chains = {each["name"]: each["via"] for each in report["definitions"]}
        self.assertEqual(report["state"], "Machine")
        self.assertEqual(chains["opening"], ["opening", "read-text-on-drive", "process-get-cap"])
        self.assertEqual(self.command("run", "a.codex").stdout, "A.TXT on 2 sectors\n")
