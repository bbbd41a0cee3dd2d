"""Measures the real server and command line, and prints a Markdown table."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import measures
from generate import write_unit
from measures import Figures

GROUPS = ("cold", "keystrokes", "signature", "workspace", "memory", "interpreter")


def measure_generated(options: argparse.Namespace, folder: Path, lines: int, one_file: bool) -> Figures:
    unit = write_unit(folder, lines, one_file)
    figures: Figures = {"lines": unit.lines, "bytes a line": unit.size / unit.lines}
    if "cold" in options.only:
        figures |= measures.parse_alone(options.parser, sorted(folder.glob("*.codex")))
        figures |= measures.cold_check(options.bin, unit.root, unit.lines)
    if "keystrokes" in options.only:
        figures |= measures.keystrokes(options.bin, unit, options.rounds)
        figures |= measures.keystrokes_with_function_values(options.bin, unit, options.rounds)
    if "signature" in options.only:
        figures |= measures.signature_change(options.bin, unit)
    if "workspace" in options.only and not one_file:
        figures |= measures.small_file_in_workspace(options.bin, unit)
    if "memory" in options.only and not one_file and lines == 70_000:
        figures |= measures.memory_growth(options.bin, unit)
    return figures


def measure_real(options: argparse.Namespace, path: Path) -> Figures:
    files = sorted(path.rglob("*.codex")) if path.is_dir() else [path]
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    return (
        {"lines": lines, "bytes a line": sum(file.stat().st_size for file in files) / lines}
        | measures.parse_alone(options.parser, files)
        | measures.cold_check(options.bin, path, lines, may_fail=True)
        | measures.real_keystrokes(options.bin, max(files, key=lambda file: file.stat().st_size), options.rounds)
    )


def cell(figure: float | None) -> str:
    return "" if figure is None else f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def print_table(columns: dict[str, Figures]) -> None:
    print("| Measure | " + " | ".join(columns) + " |\n|---|" + "---:|" * len(columns))
    for row in dict.fromkeys(name for figures in columns.values() for name in figures):
        print(f"| {row} | " + " | ".join(cell(figures.get(row)) for figures in columns.values()) + " |")
    print()


def main() -> None:
    def existing(path: str) -> Path:
        if not Path(path).exists():
            raise argparse.ArgumentTypeError(f"{path} does not exist")
        return Path(path).resolve()

    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("real", nargs="*", type=existing, help="files or folders of real Codex")
    parser.add_argument("--bin", type=existing, required=True)
    parser.add_argument("--parser", type=existing, required=True, help="the bench-parse program")
    parser.add_argument("--lines", type=int, nargs="*", default=[7_000, 70_000, 700_000])
    parser.add_argument("--only", choices=GROUPS, nargs="*", default=GROUPS)
    parser.add_argument("--rounds", type=int, default=50, help="samples for each request")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        columns: dict[str, Figures] = {}
        for one_file in (False, True):
            for lines in options.lines:
                title = f"{lines // 1000}k, {'one file' if one_file else 'chapters'}"
                print(f"measuring {title}", file=sys.stderr)
                columns[title] = measure_generated(options, Path(name, str(len(columns))), lines, one_file)
        print_table(columns | {path.name: measure_real(options, path) for path in options.real})
        if "interpreter" in options.only:
            print_table({"Figure": measures.interpreter(options.bin, Path(name))})


if __name__ == "__main__":
    main()
