"""`check`: its JSON, its text, and which files it takes."""

import json
import os
import pty
import subprocess

from harness import BINARY, CANVAS, REFUSED, WRONG, Case

MAIN = (
    "Chapter: Main\n  cites App chapter Part\n\n  side : Integer\n  side = 2\n\n  opening : Integer\n  opening = area\n"
)
PART = "Chapter: Part\n\n  area : Integer\n  area = 4\n"


class Check(Case):
    def found(self, *arguments: str) -> list[tuple[str, str]]:
        return [(each["file"], each["code"]) for each in json.loads(self.command("check", "--json", *arguments).stdout)]

    def test_json_counts_code_points_from_1_and_has_no_refusals(self) -> None:
        self.write("a.codex", WRONG.replace("missing + 1", 'text-length "éж" + missing'))
        self.write("refused.codex", REFUSED)
        [error] = json.loads(self.command("check", "--json", "a.codex", "refused.codex").stdout)
        self.assertIn("missing", error.pop("message"))
        self.assertEqual(
            error,
            {
                "file": "a.codex",
                "line": 4,
                "column": 31,
                "endLine": 4,
                "endColumn": 38,
                "severity": "error",
                "code": "CDX3002",
            },
        )

    def test_people_get_the_line_and_a_caret(self) -> None:
        self.write("a.codex", WRONG)
        lines = self.command("check", "a.codex").stdout.splitlines()
        self.assertTrue(lines[0].startswith("a.codex:4:12: error CDX3002: "))
        self.assertEqual(
            lines[1:], ["    4 |   answer = missing + 1", "      |            ^^^^^^^", "1 file: 1 error, 0 warnings"]
        )

    def test_color_is_for_terminals_and_a_file_cannot_add_its_own(self) -> None:
        self.write("a.codex", WRONG.replace("missing", "\x1b[2J"))
        self.assertNotIn("\x1b", self.command("check", "a.codex").stdout)
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        subprocess.run([BINARY, "check", "a.codex"], cwd=self.folder, stdout=terminal, env={}, check=False)
        os.close(terminal)
        self.assertIn(b"\x1b[1ma.codex:4:", os.read(reader, 4096))

    def test_paths_are_shown_as_they_were_given(self) -> None:
        outside, inside = self.write("../b.codex", WRONG), self.write("src/a.codex", WRONG)
        for path in ("src/a.codex", "../b.codex", str(inside), str(outside.resolve())):
            self.assertEqual(self.found(path), [(path, "CDX3002")])

    def test_a_folder_honors_failing_sidecars(self) -> None:
        for name, text, listed in (
            ("a-raises", WRONG, "\ufeff3002\r\n\r\n"),
            ("b-placed", WRONG, "CDX3002@4:12\n"),
            ("c-other", WRONG, "3002\n2031\n"),
            ("d-clean", CANVAS, ""),
        ):
            self.write(f"t/{name}.codex", text)
            self.write(f"t/{name}.failing", listed)
        self.assertEqual(self.found("t"), [("t/c-other.codex", "failing"), ("t/d-clean.codex", "failing")])
        self.assertEqual(self.found("t/a-raises.codex"), [("t/a-raises.codex", "CDX3002")])

    def test_a_checkouts_retired_and_generated_folders_are_left_out(self) -> None:
        self.write("codex/compiler/opening.codex", PART)
        for folder in ("old", "apps/build-output", "apps"):
            self.write(f"{folder}/a.codex", WRONG)
        self.assertEqual([file for file, code in self.found(".") if code == "CDX3002"], ["apps/a.codex"])

    def test_an_error_in_a_cited_chapter_is_reported_once(self) -> None:
        self.write("quires.tsv", "App\t.\n")
        self.write("Main.codex", MAIN)
        self.write("Part.codex", PART.replace("= 4", "= missing"))
        for path in ("Main.codex", "."):
            self.assertEqual(self.found(path), [("Part.codex", "CDX3002")])

    def test_root_names_the_program(self) -> None:
        self.write("quires.tsv", "App\t.\n")
        self.write("Part.codex", PART.replace("= 4", "= side * side"))
        self.write("Main.codex", MAIN)
        self.write("Other.codex", MAIN.replace("side", "edge"))
        self.assertEqual(self.found("Part.codex", "--root", "Main.codex"), [])
        self.assertIn(("Part.codex", "CDX3002"), self.found("Part.codex", "--root", "Other.codex"))

    def test_any_number_of_threads_prints_the_same(self) -> None:
        for n in range(80):
            self.write(f"{n}.codex", CANVAS.replace("n * 2", f"missing-{n}"))
        outputs = {self.command("check", ".", "--jobs", jobs).stdout for jobs in ("1", "2", "8")}
        self.assertEqual([output.splitlines()[-1] for output in outputs], ["80 files: 80 errors, 0 warnings"])

    def test_files_as_people_save_them(self) -> None:
        self.write("a.codex", WRONG)
        clean = self.command("check", "--json", "a.codex").stdout
        for text in (WRONG.replace("\n", "\r\n"), "\ufeff" + WRONG, WRONG.replace("\n", "  \n"), WRONG[:-1]):
            self.write("a.codex", text)
            self.assertEqual(self.command("check", "--json", "a.codex").stdout, clean)
        for data in (WRONG.encode("utf-16"), (WRONG + " é").encode("latin-1")):
            self.write("a.codex", data)
            done = self.command("check", "a.codex")
            self.assertEqual((done.returncode, done.stderr.count("is not UTF-8")), (2, 1))
