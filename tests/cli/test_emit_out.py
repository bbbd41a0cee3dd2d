"""`emit --out` overwrites only files that it wrote, and leaves no half-written folder."""

import re
import resource
import signal

from harness import CANVAS, REFUSED, Case

PURE = "Chapter: Pure\n\n  opening : Integer\n  opening = 7\n"
PORTS = "Chapter: Ports\n\n  opening : [Device.Port] Integer\n  opening = port-in-byte 96\n"


def fill_the_disk() -> None:
    """No file can then grow past the size of the smallest modules."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))


class EmitOut(Case):
    def emit(self, text: str, out: str = "roc", status: int = 0, **options: object) -> str:
        self.write("a.codex", text)
        done = self.command("emit", "a.codex", "--out", out, **options)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        return done.stderr

    def files(self, folder: str = "roc") -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_it_writes_the_modules_of_standard_output_each_under_a_mark(self) -> None:
        self.emit(CANVAS, "new/roc/")
        _, *parts = re.split(r"^# file: (.*)\n", self.command("emit", "a.codex").stdout, flags=re.M)
        written = {name: data.decode().partition("\n")[2] for name, data in self.files("new/roc").items()}
        self.assertIn("main.roc", written)
        self.assertEqual(written, dict(zip(parts[::2], parts[1::2], strict=True)))

    def test_a_second_run_replaces_its_own_files_and_spares_the_rest(self) -> None:
        self.emit(PURE, "fresh")
        self.emit(CANVAS)
        self.assertIn("Mem.roc", self.files())
        self.write("roc/Mine.roc", "mine")
        self.write("roc/notes.txt", "notes")
        self.emit(PURE)
        self.assertEqual(self.files(), self.files("fresh") | {"Mine.roc": b"mine", "notes.txt": b"notes"})

    def test_a_file_that_was_edited_or_is_someone_elses_stops_it(self) -> None:
        self.emit(CANVAS)
        for text in (self.files()["main.roc"] + b"# mine\n", b"main! = |_| Ok({})\n", b""):
            self.write("roc/main.roc", text)
            before = self.files()
            self.assertIn("main.roc was edited, or not written by `emit`", self.emit(PURE, status=2))
            self.assertEqual(self.files(), before)

    def test_an_edited_module_that_is_no_longer_needed_stays(self) -> None:
        self.emit(CANVAS)
        edited = self.files()["Mem.roc"] + b"# mine\n"
        self.write("roc/Mem.roc", edited)
        self.emit(PURE)
        self.assertEqual(self.files()["Mem.roc"], edited)

    def test_it_writes_through_no_link(self) -> None:
        self.emit(CANVAS, "other")
        before = self.files("other")
        (self.folder / "roc").mkdir()
        (self.folder / "roc/main.roc").symlink_to("../other/main.roc")
        self.emit(PURE, status=2)
        self.assertEqual(self.files("other"), before)

    def test_its_files_are_still_its_own_after_a_checkout_on_windows(self) -> None:
        self.emit(CANVAS)
        before = self.files()
        for name, data in before.items():
            self.write(f"roc/{name}", data.replace(b"\n", b"\r\n"))
        self.emit(CANVAS)
        self.assertEqual(self.files(), before)

    def test_it_knows_the_mark_of_the_first_release(self) -> None:
        self.write(
            "roc/main.roc",
            "# Written by codex-lsp emit, which overwrites this file unless you edit it. bf9cf968\nfoobar",
        )
        self.emit(PURE)
        self.assertIn(b"main!", self.files()["main.roc"])

    def test_a_machine_of_the_users_own_is_kept(self) -> None:
        self.emit(PORTS)
        own = self.files()["Machine.roc"] + b"# mine\n"
        self.write("roc/Machine.roc", own)
        self.emit(PORTS)
        self.assertEqual(self.files()["Machine.roc"], own)

    def test_writing_beside_the_source_twice_changes_nothing(self) -> None:
        self.emit(PORTS, ".")
        before = self.files(".")
        self.emit(PORTS, ".")
        self.assertEqual(self.files("."), before)

    def test_a_refusal_or_a_full_disk_leaves_things_as_they_were(self) -> None:
        self.emit(REFUSED, status=3)
        self.assertIn("cannot write to roc", self.emit(CANVAS, status=2, preexec_fn=fill_the_disk))
        self.assertEqual(list(self.files(".")), ["a.codex"])
        self.emit(PURE)
        before = self.files()
        self.emit(REFUSED, status=3)
        self.emit(CANVAS, status=2, preexec_fn=fill_the_disk)
        self.assertEqual(self.files(), before)

    def test_a_file_in_the_folders_place_is_named(self) -> None:
        self.assertIn("cannot write to a.codex", self.emit(PURE, "a.codex", status=2))
        self.assertEqual(self.files("."), {"a.codex": PURE.encode()})
