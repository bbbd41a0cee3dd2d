"""Random well-typed Codex expressions, each on one line and in parentheses wherever it is not an atom.

Nothing traps: every list has at least three elements, and products and results are cut down by a remainder.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field, replace

INT, BOOL, TEXT, REAL = "Integer", "Boolean", "Text", "Real"
LIST, POINT, BAG, SHAPE = "List Integer", "Point", "Bag", "Shape"
FUNCTION, ACTION = "(Integer -> Integer)", "Action"

TYPES = """\
  Point = record { across : Integer, level : Integer between 0 and 255 wrapping }

  Bag = record { items : List Integer, corner : Point }

  Action = record { perform : Integer -> Integer, bias : Integer }

  Shape =
   | Dot
   | Circle (Integer)
   | Path (List Integer) (Point)
"""

TEXTS = ['""', '"a"', '"two words"', '"${x}"', r'"say \"so\""', r'"back\\slash"', r'"line\nbreak"', '"дом é"']

# (feature, weight, template). `{int}` and its like stand for an operand, and `{int+x:int}` for one that sees x.
RULES = {
    INT: [
        ("", 3, "{int} + {int}"),
        ("", 2, "{int} - {int}"),
        ("", 2, "int-rem {int} 100 * int-rem {int} 100"),
        ("", 1, "{int} / (int-mod {int} 7 + 1)"),
        ("", 1, "bit-xor {int} (bit-shr {int} 2)"),
        ("", 1, "max {int} (negate {int})"),
        ("", 2, "list-at {list} {index}"),
        ("", 1, "list-length {list}"),
        ("", 1, "text-length {text}"),
        ("", 1, "{point}.across"),
        ("", 1, "abs ({point}.level)"),
        ("", 1, "real-to-int {real}"),
        ("", 1, "when {list} is Nil -> {int} is Cons (H) (T) -> {int+H:int+T:short}"),
        ("", 1, "when ({int}, {bool}) is (A, True) -> {int+A:int} is (B, _) -> {int+B:int}"),
        ("memory", 4, "peek-byte {address} {index}"),
        ("memory", 2, "peek-16 {address} {index}"),
        ("memory", 3, "poke-byte {address} {index} {int} + {int}"),
        ("memory", 2, "{int} + poke-32 {address} {index} {int}"),
        ("memory", 4, "next-tick {int}"),
        ("memory", 1, "int-rem (atomic-exchange 4104 {int}) 1000"),
        ("memory", 1, "alloc-bytes {index} - alloc-bytes {index}"),
        ("memory", 1, "__buf-write-bytes {address} {index} {list}"),
        ("machine", 2, "process-get-cap process-get-pid + {int}"),
        ("functions", 4, "{function} {int}"),
        ("functions", 2, "{action}.perform {int}"),
        ("functions", 1, "list-at [{function}, {function}, {function}] {index} {int}"),
        ("functions", 2, "twice {function} {int}"),
        ("functions", 1, "let A = lazy {closed} in A 0 + {int}"),
        ("aliases", 3, "let A = {list} in let B = list-set-at A {index} {int} in list-at A {index}"),
        ("aliases", 2, 'let A = {point} in let B = __record-set A "across" {int} in A.across + {int}'),
        ("aliases", 2, "let A = list-push {list} {int} in {int}"),
        ("performs", 6, "ask"),
        ("performs", 6, "tell {int}"),
        ("fails", 6, 'if {bool} & {bool} then fail "no" else {int}'),
    ],
    BOOL: [
        ("", 3, "{int} < {int}"),
        ("", 2, "int-mod {int} 2 == 0"),
        ("", 3, "{bool} & {bool}"),
        ("", 3, "{bool} | {bool}"),
        ("", 1, "not {bool}"),
        ("", 1, "{text} == {text}"),
        ("", 1, "{point} /= {point}"),
        ("", 1, "{shape} == {shape}"),
        ("", 1, "{real} >= {real}"),
    ],
    TEXT: [
        ("", 3, "{text} & {text}"),
        ("", 3, "show {int}"),
        ("", 1, "show {bool}"),
        ("", 1, "show {real}"),
        ("", 1, 'text-replace {text} "a" {text}'),
    ],
    REAL: [
        ("", 2, "real-from-int (int-rem {int} 1000) / 7.0"),
        ("", 1, "{real} + {real}"),
        ("", 1, "{real} * 0.3 - {real}"),
    ],
    LIST: [
        ("", 3, "[{int}, {int}, {int}]"),
        ("", 1, "{list} & [{int}]"),
        ("", 1, "{int} :: {list}"),
        ("", 1, "{bag}.items"),
        ("", 1, "list-push [{int}, 1, 2] {int}"),
        ("memory", 1, "__buf-read-bytes {address} {index} 3"),
        ("functions", 2, "for A in {list} -> {closed+A:int}"),
        ("aliases", 3, "list-set-at {list} {index} {int}"),
        ("aliases", 2, "list-push {list} {int}"),
        ("aliases", 1, "list-insert-at {list} {index} {int}"),
    ],
    POINT: [
        ("", 3, "Point { across = {int}, level = {int} }"),
        ("", 1, "Point { level = {int}, across = {int} }"),
        ("", 1, "{bag}.corner"),
        ("aliases", 3, '__record-set {point} "across" {int}'),
    ],
    BAG: [
        ("", 3, "Bag { items = {list}, corner = {point} }"),
        ("aliases", 2, '__record-set {bag} "items" {list}'),
    ],
    SHAPE: [("", 1, "Circle {int}"), ("", 1, "Path {list} {point}")],
    FUNCTION: [
        ("", 4, "\\A -> int-rem {closed+A:int} 10007"),
        ("", 1, "twice {function}"),
        ("", 1, "max {int}"),
        ("memory", 1, "peek-byte {address}"),
        ("memory", 1, "next-tick"),
    ],
    ACTION: [("", 1, "Action { perform = {function}, bias = {int} }")],
}

ANY_TYPE = [
    ("", 2, "if {bool} then {same} else {same}"),
    ("", 1, "when int-mod {int} 3 is 0 -> {same} is A when {guard+A:int} -> {same} is otherwise -> {same}"),
    ("", 1, "when {shape} is Circle (A) when {guard+A:int} -> {same+A:int} "
            "is Path (B) (H) -> {same+B:list+H:point} is otherwise -> {same}"),
]  # fmt: skip

LEAVES = {
    BOOL: ["True", "False"],
    TEXT: TEXTS,
    REAL: ["0.5", "2.25", "(-1.1)"],
    LIST: ["[1, 2, 3]", "[7, 0, 5, 9]", "table"],
    POINT: ["(Point { across = 4, level = 200 })"],
    BAG: ["(Bag { items = [3, 1, 4], corner = Point { across = 1, level = 5 } })"],
    SHAPE: ["Dot", "(Circle 2)"],
    FUNCTION: ["abs", "(min 9)"],
    ACTION: ["(Action { perform = abs, bias = 1 })"],
}

HOLES = {"int": INT, "bool": BOOL, "text": TEXT, "real": REAL, "list": LIST, "point": POINT, "bag": BAG,
         "shape": SHAPE, "function": FUNCTION, "action": ACTION, "closed": INT, "short": "a short list"}  # fmt: skip

# What only the body of a handler or of a `trying` may do.
SCOPED = frozenset({"performs", "fails"})


@dataclass(frozen=True)
class Callable:
    name: str
    parameters: tuple[str, ...]
    result: str
    needs: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Scope:
    features: frozenset[str]
    variables: tuple[tuple[str, str], ...] = ()

    def seeing(self, name: str, kind: str) -> Scope:
        return replace(self, variables=(*self.variables, (name, kind)))

    def allowing(self, *features: str) -> Scope:
        return replace(self, features=self.features | set(features))

    def without(self, features: frozenset[str]) -> Scope:
        return replace(self, features=self.features - features)


@dataclass
class Expressions:
    random: random.Random
    callables: list[Callable] = field(default_factory=list)
    names: int = 0

    def fresh(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def any_type(self, scope: Scope) -> str:
        more = [FUNCTION, FUNCTION, ACTION] if "functions" in scope.features else []
        more += [LIST, LIST, POINT, BAG] if "aliases" in scope.features else []
        return self.random.choice([INT, INT, INT, BOOL, TEXT, LIST, POINT, BAG, SHAPE, *more])

    def of(self, kind: str, scope: Scope, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.12:
            return self.leaf(kind, scope)
        callables = [c for c in self.callables if c.result == kind and c.needs <= scope.features]
        roll = self.random.random()
        if roll < 0.25 and callables:
            return self.call(self.random.choice(callables), scope, depth)
        if roll > 0.9:
            name, bound = self.fresh(), self.any_type(scope)
            value = self.of(bound, scope.without(frozenset({"performs"})), depth - 1)
            return f"(let {name} = {value} in {self.of(kind, scope.seeing(name, bound), depth - 1)})"
        rules = [rule for rule in (ANY_TYPE if roll > 0.72 else RULES[kind]) if rule[0] in {"", *scope.features}]
        _, _, template = self.random.choices(rules, [weight for _, weight, _ in rules])[0]
        return f"({self.fill(template, kind, scope, depth - 1)})"

    def call(self, callee: Callable, scope: Scope, depth: int) -> str:
        return "(" + " ".join([callee.name, *(self.of(kind, scope, depth - 1) for kind in callee.parameters)]) + ")"

    def leaf(self, kind: str, scope: Scope) -> str:
        known = [name for name, bound in scope.variables if bound == kind]
        if known and self.random.random() < 0.85:
            return self.random.choice(known)
        if kind != INT:
            return self.random.choice(LEAVES[kind])
        number = self.random.randint(-9, 300)
        return str(number) if number >= 0 else f"({number})"

    def fill(self, template: str, kind: str, scope: Scope, depth: int) -> str:
        """Capital letters in the template are binders, which get fresh names."""
        binders = {letter: self.fresh() for letter in "ABHT"}
        if template.startswith("let "):
            scope = scope.without(frozenset({"performs"}))

        def expand(match: re.Match[str]) -> str:
            if match[0] in binders:
                return binders[match[0]]
            hole, *seen = match[1].split("+")
            inner = scope.without(SCOPED) if hole == "closed" else scope
            for letter, bound in (each.split(":") for each in seen):
                inner = inner.seeing(binders[letter], HOLES[bound])
            if hole == "address":
                return str(4096 + self.random.randrange(3))
            if hole == "guard":
                guard = self.of(BOOL, inner, depth)
                # A literal True is no guard, and would leave the next arm unreachable.
                return "(not False)" if guard == "True" else guard
            if hole == "index":
                return f"(int-mod {self.of(INT, inner, depth - 1)} 3)"
            return self.of(kind if hole == "same" else HOLES[hole], inner, depth)

        return re.sub(r"\{([a-z][\w+:]*)\}|\b[ABHT]\b", expand, template)
