"""Diagnostics and refusals, across files and as the disk changes."""

import shutil

from harness import CANVAS, OURS, REFUSED, WRONG, Case, codes, text_at

MAIN = "Chapter: Main\n  cites App chapter Shapes\n\n  opening : Integer\n  opening = area 2\n"
SHAPES = "Chapter: Shapes\n\n  area : Integer -> Integer\n  area (side) = side * side\n"
RENAMED = SHAPES.replace("area", "surface")


class Refusals(Case):
    def test_one_that_blocks_is_a_warning_with_the_calls_from_the_root(self):
        self.start()
        vendor, highest = self.client.diagnostics(self.open("refused.codex", REFUSED))
        self.assertEqual((vendor["source"], vendor["code"], vendor["severity"]), ("roc", "roc/no-door", 2))
        self.assertIn("cpu-cpuid-ebx", text_at(REFUSED, vendor["range"]))
        calls = [text_at(REFUSED, note["location"]["range"]) for note in vendor["relatedInformation"]]
        self.assertEqual(calls, ["describe", "vendor"])
        self.assertEqual(len(highest["relatedInformation"]), 1)

    def test_an_unreached_one_is_a_hint_and_an_error_is_the_checkers(self):
        self.start()
        [hint] = self.client.diagnostics(self.open("canvas.codex", CANVAS))
        self.assertEqual((hint["source"], hint["severity"]), ("roc", 4))
        [error] = self.client.diagnostics(self.open("wrong.codex", WRONG))
        self.assertEqual((error["source"], error["code"], error["severity"]), ("codex", "CDX3002", 1))

    def test_the_setting_turns_them_off_however_it_arrives(self):
        self.start({"workspace": {"configuration": True}}, refusals=False)
        uri = self.open("refused.codex", REFUSED)
        self.assertEqual(self.client.diagnostics(uri), [])
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"codex": {"refusals": True}}})
        self.assertEqual(len(self.client.diagnostics(uri)), 2)
        self.client.answers["workspace/configuration"] = [{"refusals": False}]
        self.client.notify("workspace/didChangeConfiguration", {"settings": None})
        self.assertEqual(self.client.diagnostics(uri), [])

    def test_hints_for_rocemit_come_with_their_setting(self):
        text = "Chapter: Truth\n\n  opening : Boolean\n  opening = 1 == 1\n"
        for wanted, expected in ((False, []), (True, [("roc", 4)])):
            self.start(rocemitHints=wanted)
            found = self.client.diagnostics(self.open("truth.codex", text))
            self.assertEqual([(each["source"], each["severity"]) for each in found], expected)

    def test_the_list_is_ranked_by_what_each_blocks(self):
        self.start()
        text = REFUSED.replace("show (vendor leaf)", "show (highest leaf)").replace("(highest 0)", "(vendor 0)")
        ranked = self.client.request("codex/refusals", {"textDocument": {"uri": self.open("refused.codex", text)}})
        self.assertEqual([(each["definition"], each["blocked"]) for each in ranked], [("highest", 3), ("vendor", 2)])


class Project(Case):
    def setUp(self):
        super().setUp()
        self.write("quires.tsv", "App\tsrc\n")
        self.write("src/Shapes.codex", SHAPES)
        self.write("src/Main.codex", MAIN)

    def open_main(self, capabilities=None):
        self.start(capabilities)
        uri = self.open("src/Main.codex", MAIN)
        self.assertEqual(self.client.diagnostics(uri), [])
        return uri

    def test_an_unsaved_edit_reaches_the_file_that_cites_it(self):
        main = self.open_main()
        shapes = self.open("src/Shapes.codex", SHAPES)
        self.client.change(shapes, {"text": RENAMED})
        self.assertEqual(codes(self.client.diagnostics(main)), ["CDX3002"])
        self.client.close(shapes)
        self.assertEqual(self.client.diagnostics(main), [])

    def test_a_cited_refusal_shows_on_the_cites_line(self):
        main = self.open_main()
        shapes = self.open("src/Shapes.codex", SHAPES.replace("side * side", "cpu-cpuid-eax side"))
        [refusal] = self.client.diagnostics(main)
        self.assertEqual((refusal["code"], refusal["range"]["start"]["line"]), ("roc/no-door", 1))
        self.assertEqual(refusal["relatedInformation"][-1]["location"]["uri"], shapes)

    def test_changes_on_disk_are_seen_with_no_watcher(self):
        main = self.open_main()
        self.write("src/Shapes.codex", RENAMED)
        self.assertEqual(codes(self.client.diagnostics(main)), ["CDX3002"])
        (self.folder / "src/Shapes.codex").unlink()
        self.client.diagnostics(main, lambda found: codes(found) == ["CDX3010"])
        self.write("src/Shapes.codex", SHAPES)
        self.client.diagnostics(main, lambda found: found == [])

    def test_a_request_after_a_watchers_word_sees_the_change(self):
        main = self.open_main()
        self.write("src/Shapes.codex", SHAPES.replace("side * side", "peek-32 side 0"))
        self.client.notify(
            "workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri("src/Shapes.codex"), "type": 2}]}
        )
        self.assertIn("opening → area → peek-32", self.hover(main, MAIN, "opening :"))

    def test_it_survives_a_deleted_workspace_a_branch_switch_and_a_link_loop(self):
        main = self.open_main()
        shutil.rmtree(self.folder)
        self.client.diagnostics(main, lambda found: found != [])
        self.write("lib/Shapes.codex", SHAPES)
        (self.folder / "lib/again").symlink_to(self.folder)
        (self.folder / "lib/Self.codex").symlink_to("Self.codex")
        self.write("quires.tsv", "App\tlib\n")
        self.client.diagnostics(main, lambda found: found == [])
        self.assertEqual(self.client.shut_down(), 0)

    def test_other_open_files_are_told_to_fetch_their_lenses_again(self):
        main = self.open_main({**OURS, "workspace": {"codeLens": {"refreshSupport": True}}})
        self.client.notification("codex/statusChanged")
        self.open("src/Shapes.codex", SHAPES.replace("side * side", "peek-32 side 0"))
        self.client.notification("workspace/codeLens/refresh")
        self.assertEqual(len(self.client.request("textDocument/codeLens", {"textDocument": {"uri": main}})), 2)

    def test_checking_the_workspace_publishes_and_clears_closed_files(self):
        wrong = self.write("src/Wrong.codex", WRONG)
        self.start(checkWorkspace=True)
        self.assertEqual(codes(self.client.diagnostics(wrong.as_uri())), ["CDX3002"])
        wrong.unlink()
        self.assertEqual(self.client.diagnostics(wrong.as_uri()), [])

    def test_picking_a_program_changes_the_unit_and_its_state(self):
        self.write("src/Main.codex", MAIN.replace("area 2", "area (peek-32 0 0)"))
        self.start(OURS)
        document = {"textDocument": {"uri": self.open("src/Shapes.codex", SHAPES)}}
        alone = self.client.notification("codex/statusChanged")
        uri = document["textDocument"]["uri"]
        self.assertEqual(
            alone,
            {"uri": uri, "version": 1, "unit": "Shapes", "root": uri, "picked": False}
            | {"state": None, "emits": True, "errors": 0, "blocking": 0},
        )
        programs = self.client.request("codex/programs", document)
        self.assertEqual(programs, [{"uri": self.uri("src/Main.codex"), "name": "src/Main.codex", "current": False}])
        self.client.request("codex/pickProgram", {**document, "program": programs[0]["uri"]})
        picked = self.client.notification("codex/statusChanged", lambda status: status["picked"])
        self.assertEqual((picked["unit"], picked["state"]), ("Main", "Mem"))
        self.client.request("codex/pickProgram", {**document, "program": None})
        self.assertEqual(self.client.request("codex/status", document), alone)
