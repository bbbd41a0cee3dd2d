"""Random well-typed Codex expressions, each on one line and in parentheses wherever it is not an atom."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field, replace

from rules import ANY_TYPE, BOOL, HOLES, INT, LEAVES, RULES, TYPES_BY_FEATURE

# Names that Roc, or the emitter, has a use for. A binder takes one now and then, so they also shadow each other.
AWKWARD_NAMES = ["x", "mem", "mem1", "store", "match", "args", "list", "handlers", "machine", "two-words", "é"]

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
        others = tuple(each for each in self.variables if each[0] != name)
        return replace(self, variables=(*others, (name, kind)))

    def allowing(self, *features: str) -> Scope:
        return replace(self, features=self.features | set(features))

    def without(self, features: frozenset[str]) -> Scope:
        return replace(self, features=self.features - features)


@dataclass
class Expressions:
    random: random.Random
    callables: list[Callable] = field(default_factory=list)
    names: int = 0
    # Scales how often a write is chosen. With few writes the emitter tries to prove that each has one holder.
    write_rate: float = 1.0

    def fresh(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def any_type(self, scope: Scope) -> str:
        features = {"", *scope.features}
        return self.random.choice(
            [kind for name, kinds in TYPES_BY_FEATURE.items() if name in features for kind in kinds]
        )

    def binder(self) -> str:
        return self.random.choice(AWKWARD_NAMES) if self.random.random() < 0.3 else self.fresh()

    def of(self, kind: str, scope: Scope, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.12:
            return self.leaf(kind, scope)
        callables = [c for c in self.callables if c.result == kind and c.needs <= scope.features]
        roll = self.random.random()
        if roll < 0.25 and callables:
            return self.call(self.random.choice(callables), scope, depth)
        if roll > 0.9:
            name, bound = self.binder(), self.any_type(scope)
            value = self.of(bound, scope.without(frozenset({"performs"})), depth - 1)
            return f"(let {name} = {value} in {self.of(kind, scope.seeing(name, bound), depth - 1)})"
        rules = [rule for rule in (ANY_TYPE if roll > 0.72 else RULES[kind]) if rule[0] in {"", *scope.features}]
        weights = [weight * (self.write_rate if feature == "aliases" else 1) for feature, weight, _ in rules]
        _, _, template = self.random.choices(rules, weights)[0]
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
        elif template.startswith(("\\", "for ")):
            binders["A"] = self.binder()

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
