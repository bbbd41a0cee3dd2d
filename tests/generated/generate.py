#!/usr/bin/env python3
"""Write seeded, well-typed Codex programs for `codex-lsp verify` to compare the lanes on."""

from __future__ import annotations

import argparse
import random
from dataclasses import replace
from pathlib import Path

from expressions import Callable, Expressions, Scope
from rules import ACTION, BAG, BOOL, BOX, FUNCTION, GRID, INT, LIST, PAIR, POINT, POINTS, SHAPE, TEXT, TREE

# How many programs have each feature.
FEATURES = {"memory": 0.75, "machine": 0.12, "functions": 0.45, "aliases": 0.5, "handlers": 0.3, "trying": 0.25,
            "nesting": 0.5, "lazy": 0.4, "processes": 0.12, "tails": 0.25}  # fmt: skip
DEPTH = 3

HELPERS = (Path(__file__).parent / "helpers.codex").read_text(encoding="utf-8")

SHOW = {
    TEXT: "{0}",
    LIST: "show-from {0} 0",
    POINT: "show-point {0}",
    BAG: "show-shape (Path ({0}.items) ({0}.corner))",
    SHAPE: "show-shape {0}",
    FUNCTION: "show ({0} 5)",
    ACTION: "show ({0}.perform ({0}.bias))",
    POINTS: "text-concat-list (for each in {0} -> show-point each)",
    GRID: "text-concat-list (for each in {0} -> show-from each 0)",
    BOX: "show-from ({0}.content) 0",
    PAIR: "when {0} is (point, number) -> show-point point & show number",
    TREE: "show-tree {0}",
}


class Program:
    def __init__(self, seed: int, allowed: set[str]) -> None:
        self.random = random.Random(seed)
        chosen = {name for name, share in FEATURES.items() if self.random.random() < share}
        chosen &= allowed
        self.scope = Scope(frozenset(chosen))
        self.expressions = Expressions(self.random, write_rate=self.random.choice([0.05, 0.2, 1.0]))
        self.definitions: list[str] = []
        self.printers: list[Callable] = []

    def text(self) -> str:
        makers = [self.plain, self.plain, self.loop, self.printer]
        for _ in range(self.random.randint(2, 4)):
            self.random.choice(makers)()
        if "handlers" in self.scope.features:
            self.plain("performs")
            self.handler(self.random.choice([(), ("performs",)]))
            self.handler(())
        if "trying" in self.scope.features:
            self.plain("fails")
            self.attempt()
        self.opening()
        features = ", ".join(sorted(self.scope.features)) or "none"
        heading = "Chapter: Generated\n  cites Generator chapter Helpers\n"
        return "\n".join([HELPERS, heading, f" Features: {features}.\n\nSection: Body\n", *self.definitions])

    def begin(self, result: str, needs: tuple[str, ...] = (), row: str = "") -> tuple[Callable, Scope, str]:
        """A new definition, the scope of its body, and its text as far as the `=`."""
        kinds = [self.expressions.any_type(self.scope) for _ in range(self.random.randint(0, 2))]
        made = Callable(f"step{len(self.definitions)}", (INT, *kinds), result, frozenset(needs))
        scope = self.scope.allowing(*needs)
        for kind in made.parameters:
            scope = scope.seeing(self.expressions.fresh(), kind)
        row = "[Dialog] " if "performs" in needs else row
        names = " ".join(f"({name})" for name, _ in scope.variables)
        return made, scope, f"  {made.name} : {', '.join(made.parameters)} -> {row}{result}\n  {made.name} {names} ="

    def finish(self, made: Callable, text: str) -> None:
        self.definitions.append(text + "\n")
        self.expressions.callables.append(made)

    def integer(self, scope: Scope, depth: int = DEPTH - 1) -> str:
        return f"(int-rem {self.expressions.of(INT, scope, depth)} 10007)"

    def plain(self, *needs: str) -> None:
        result = INT if needs else self.expressions.any_type(self.scope)
        made, scope, head = self.begin(result, needs)
        body = self.integer(scope, DEPTH) if result == INT else self.expressions.of(result, scope, DEPTH)
        self.finish(made, f"{head}\n   {body}")

    def loop(self) -> None:
        made, scope, head = self.begin(INT)
        left = f"int-mod {scope.variables[0][0]} 4"
        others = [self.expressions.of(kind, scope, 1) for kind in made.parameters[1:]]
        again = " ".join([made.name, f"({left} - 1)", *others])
        if self.random.random() < 0.5:
            again = f"{self.integer(scope)} + {again}"
        self.finish(made, f"{head}\n   if {left} == 0 then {self.integer(scope)}\n   else {again}")

    def printer(self) -> None:
        made, scope, head = self.begin(INT, row="[Console] ")
        lines = []
        for _ in range(self.random.randint(1, 3)):
            line = f"print-line-uni {self.expressions.of(TEXT, scope, DEPTH - 1)}"
            name = self.expressions.binder()
            if any(earlier.startswith(f"{name} <-") for earlier in lines):
                name = self.expressions.fresh()  # An `act` cannot bind a name twice.
            forms = [line, f'if {self.expressions.of(BOOL, scope, 1)} then {line} else print-line-uni "else"']
            if "functions" in scope.features:
                forms.append(f"each-of (\\unused -> {line}) {self.expressions.of(LIST, scope, 0)} 0")
            if self.printers:
                forms.append(f"{name} <- {self.expressions.call(self.printers[-1], scope, 2)}")
            lines.append(self.random.choice(forms))
            if lines[-1].startswith(f"{name} <-"):
                scope = scope.seeing(name, INT)
        body = "".join(f"   {line}\n" for line in [*lines, self.integer(scope)])
        self.definitions.append(f"{head} act\n{body}  end\n")
        self.printers.append(made)

    def handler(self, needs: tuple[str, ...]) -> None:
        made, scope, head = self.begin(INT, needs)
        inside = scope.allowing("performs")
        performer = [each for each in self.expressions.callables if "performs" in each.needs][-1]
        body = f"({self.expressions.call(performer, inside, 2)} + {self.integer(inside)})"
        clause_scope = scope.without(frozenset({"performs"}))
        told = self.expressions.fresh()
        answer = self.integer(clause_scope.seeing(told, INT))
        if "trying" in scope.features and not needs and self.random.random() < 0.5:
            made = replace(made, needs=frozenset({"fails"}))
            answer = f'(if int-mod {told} 3 == 0 then fail "clause" else {answer})'
        reply = self.random.choice([f"resume {answer}", answer, f"resume {told} + resume {answer}"])
        clauses = f"    ask (resume) = resume {self.integer(clause_scope, 1)}\n    tell ({told}) (resume) = {reply}"
        self.finish(made, f"{head}\n   with Dialog {body}\n{clauses}")

    def attempt(self) -> None:
        made, scope, head = self.begin(INT)
        inside = scope.allowing("fails")
        failing = [each for each in self.expressions.callables if each.needs == {"fails"}]
        body = f"{self.expressions.call(self.random.choice(failing), inside, 2)} + {self.integer(inside)}"
        lines = [f"trying {self.random.randint(1, 3)} times", f" {body}", "falling back to"]
        if self.random.random() < 0.4:
            lines += [f" {self.integer(inside)}", "on failure"]
        lines += [f" {self.integer(scope, 1)}", "end"]
        self.finish(made, f"{head} act\n" + "".join(f"   {line}\n" for line in lines) + "  end")

    def opening(self) -> None:
        scope = self.scope
        lines = []
        children: list[str] = []
        callables = [each for each in self.expressions.callables if not each.needs]
        for callee in [None, None, *callables, *self.printers]:
            kind = callee.result if callee else self.expressions.any_type(scope)
            value = self.expressions.call(callee, scope, 2) if callee else self.expressions.of(kind, scope, DEPTH)
            name = self.expressions.fresh()
            lines.append(f"{name} <- {value}")
            scope = scope.seeing(name, kind)
            if "processes" in scope.features and len(children) < 3:
                children.append(self.expressions.fresh())
                lines.append(f"{children[-1]} <- process-spawn (\\unused -> {self.integer(scope, DEPTH)})")
        lines += [f"print-line-uni (show (process-wait {child}))" for child in children]
        # Printed last, so that a write through one name shows through the others.
        lines += [f"print-line-uni ({SHOW.get(kind, 'show {0}').format(name)})" for name, kind in scope.variables]
        if "memory" in scope.features:
            lines.append('print-line-uni (show (peek-qword 4096 0) & " " & show (peek-byte 4200 0))')
        body = "".join(f"   {line}\n" for line in lines)
        effects = "Console, Concurrent" if children else "Console"
        self.definitions.append(f"  opening : [{effects}] Nothing = act\n{body}  end\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--features", default=",".join(FEATURES), help="those that a program may have")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.first, args.first + args.count):
        text = Program(seed, set(args.features.split(","))).text()
        (args.folder / f"seed-{seed:05}.codex").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
