"""What the benchmark measures. Each function gives its figures by name, with the unit in the name."""

from __future__ import annotations

import re
import statistics
import subprocess
import time
from pathlib import Path

from editor import Editor, p95
from generate import Unit

Figures = dict[str, float]

TO_MACHINE = ("poke-32", "uefi-read-key + poke-32")

CALLS = """\
Chapter: Calls

  step : Integer -> Integer
  step (n) = n + 1

  count : Integer, Integer -> Integer
  count (left) (total) = if left == 0 then total else count (left - 1) (step total)

  opening : Integer = count ROUNDS 0
"""


def run_measured(*command: str | Path, may_fail: bool = False) -> tuple[float, float]:
    """The best of three runs in seconds, and the peak memory in MB."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        # GNU time starts the command, since a child of this process would inherit its peak.
        process = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=False)
        if process.returncode not in ((0, 1) if may_fail else (0,)):
            raise RuntimeError(f"{command} exited {process.returncode}")
        runs.append((time.perf_counter() - start, int(process.stderr.split()[-1]) / 1024))
    return min(runs)


def cold_check(binary: Path, path: Path, lines: int, may_fail: bool = False) -> Figures:
    one, memory = run_measured(binary, "check", "--jobs", "1", path, may_fail=may_fail)
    two, _ = run_measured(binary, "check", "--jobs", "2", path, may_fail=may_fail)
    return {
        "cold check, one core, lines/s": lines / one,
        "cold check, two cores, times as fast": one / two,
        "cold check, peak MB": memory,
    }


def parse_alone(parser: Path, files: list[Path]) -> Figures:
    cold, edit = map(float, subprocess.run([parser, *files], check=True, capture_output=True).stdout.split())
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    return {"tree-sitter alone, cold, lines/s": lines / cold, "tree-sitter alone, after an edit, ms": edit * 1000}


def keystrokes(binary: Path, unit: Unit, rounds: int) -> Figures:
    number = unit.section
    with Editor(binary, unit.folder, unit.edited, unit.root) as editor:
        status = editor.checked()
        if status["errors"] or not status["emits"] or status["state"] != "Mem":
            raise RuntimeError(f"the generated unit is not what the benchmark assumes: {status}")
        editor.indexed()
        body = editor.place("65521", f"  score-entries-{number} :")
        operand = editor.place("own + inherited", f"  score-entries-{number} :")
        door = editor.place("poke-32 table (slot * 4)", f"  store-slot-{number} :")
        call = editor.place(f"store-slot-{number} table", f"  record-entry-{number} :")
        widely_used = editor.place("clamp-level weight", f"  make-entry-{number} :")

        edits = [editor.edit_ms(body, 0, 5, str(10000 + count)) for count in range(rounds * 4)]
        typing = f'sum-samples-{number} [bias, text-length "ab"] 0 2 (if own > 1 then 2 else 3) + '
        figures = {
            "body edit, p95 ms": p95(edits),
            "half-typed edit, p95 ms": p95(editor.type_ms(operand, typing)),
            "door added or removed, p95 ms": p95(editor.threading_ms(door, "poke-32 table (slot * 4)", "max slot", 10)),
            "Mem to Machine, the open file, p95 ms": p95(editor.threading_ms(door, *TO_MACHINE, 5)),
            "Mem to Machine, the whole unit, p95 ms": p95(editor.swap_ms(door, *TO_MACHINE, 2)),
        }

        def after_edits(method: str, place: dict[str, int], **params: object) -> float:
            samples = []
            for count in range(rounds):
                editor.edit_ms(body, 0, 5, str(20000 + count))
                samples.append(editor.request_ms(method, place, **params))
            return p95(samples)

        return figures | {
            "hover, p95 ms": after_edits("textDocument/hover", call),
            "Roc preview, p95 ms": after_edits("codex/preview", body),
            "round-trip preview, p95 ms": after_edits("codex/preview", body, kind="roundTrip"),
            "completion, p95 ms": after_edits("textDocument/completion", {**call, "character": call["character"] + 3}),
            "definition, p95 ms": after_edits("textDocument/definition", call),
            "references, p95 ms": after_edits(
                "textDocument/references", widely_used, context={"includeDeclaration": True}
            ),
        }


def keystrokes_with_function_values(binary: Path, unit: Unit, rounds: int) -> Figures:
    """One function value that threads the state brings in the analysis of where every function value goes."""
    with Editor(binary, unit.folder, unit.edited, unit.root) as editor:
        call = editor.place(f"store-slot-{unit.section} table", f"  record-entry-{unit.section} :")
        editor.send_edit(call, 0, 0, "list-length (for slot in [1, 2] -> poke-32 table slot 0) + ")
        editor.checked()
        editor.indexed()
        operand = editor.place("own + inherited", f"  score-entries-{unit.section} :")
        samples = editor.type_ms(operand, f"sum-samples-{unit.section} [bias] 0 1 (clamp-level own) + "[:rounds])
    return {"half-typed edit, with a threaded function value, p95 ms": p95(samples)}


def signature_change(binary: Path, unit: Unit) -> Figures:
    with Editor(binary, unit.folder, unit.common, unit.root) as editor:
        editor.checked()
        editor.indexed()
        result = editor.place("Integer\n", "  clamp-level : Integer ->")
        samples = []
        for old, new in [("Integer", "Integer between 0 and 4095"), ("Integer between 0 and 4095", "Integer")] * 5:
            start = time.perf_counter()
            editor.send_edit(result, 0, len(old), new)
            editor.client.diagnostics(editor.uri)
            samples.append((time.perf_counter() - start) * 1000)
            editor.checked()
    return {
        "signature edit, callers": 2 * unit.sections + 1,
        "signature edit to diagnostics, median ms": statistics.median(samples),
    }


def small_file_in_workspace(binary: Path, unit: Unit) -> Figures:
    """A small program of its own, opened while the rest of the workspace is still cold."""
    small = unit.folder / "Small.codex"
    small.write_text(CALLS.replace("ROUNDS", "10"))
    start = time.perf_counter()
    with Editor(binary, unit.folder, small) as editor:
        editor.checked()
        figures = {"first diagnostics of a small file, ms": (time.perf_counter() - start) * 1000}
        editor.indexed()
        time.sleep(2)
        figures["memory at rest, times the source"] = editor.resident_mb() * 2**20 / unit.size

        root = unit.root.as_uri()
        editor.client.open(root, unit.root.read_text())
        place = editor.place("step total")
        samples = []
        while not any(message.get("params", {}).get("uri") == root for message in editor.client.inbox):
            samples += [editor.request_ms(method, place) for method in ("textDocument/hover", "codex/preview")]
            time.sleep(0.002)
        figures["hover and preview during a cold check, p95 ms"] = p95(samples)
    small.unlink()
    return figures


def memory_growth(binary: Path, unit: Unit) -> Figures:
    with Editor(binary, unit.folder, unit.edited, unit.root) as editor:
        editor.checked()
        editor.indexed()
        body = editor.place("65521", f"  score-entries-{unit.section} :")
        early = 0.0
        for count in range(10_000):
            editor.edit_ms(body, 0, 5, str(10000 + count))
            if count == 99:
                early = editor.resident_mb()
        return {"memory after 100 edits, MB": early, "memory after 10,000 edits, MB": editor.resident_mb()}


def interpreter(binary: Path, folder: Path) -> Figures:
    def run(rounds: int) -> tuple[float, float]:
        program = folder / "Calls.codex"
        program.write_text(CALLS.replace("ROUNDS", str(rounds)))
        return run_measured(binary, "run", program)

    (start_up, few), (seconds, many) = run(10), run(10_000_000)
    return {
        "interpreter, million calls/s": 20 / (seconds - start_up),
        "interpreter after ten tail calls, MB": few,
        "interpreter after ten million, MB": many,
    }


def real_keystrokes(binary: Path, file: Path, rounds: int) -> Figures:
    """Types into the `if` nearest the middle of a real file."""
    with Editor(binary, file.parent, file) as editor:
        editor.checked()
        editor.indexed()
        middle = editor.text[len(editor.text) // 2 :]
        found = re.search(r"\n {3,}(else )?if ", middle)
        if not found:
            return {}
        start = editor.place("if ", middle[found.start() :])
        start["character"] += 3
        editor.send_edit(start, 0, 0, "10000 > 0 & ")
        editor.checked()
        return {
            "body edit, p95 ms": p95([editor.edit_ms(start, 0, 5, str(10000 + count)) for count in range(rounds * 4)]),
            "half-typed edit, p95 ms": p95(editor.type_ms(start, 'text-length "ab" > (if 1 > 2 then 2 else 1) & ')),
        }
