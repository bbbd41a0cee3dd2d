"""Every builtin is written as Roc, or is refused and listed in docs/refusals.md."""

import fnmatch
import json
import re

from harness import PROJECT
from judged import JudgedCase

ROWS = re.findall(r'^\{"([^"]+)", "([^"]+)"', (PROJECT / "analysis/builtins/table.def").read_text(), re.M)
#: These mean something only inside a form of their own, or only to the checker. tests/programs has those forms.
NEED_A_FORM = re.compile(r"===|Proof|Task|VectorMask|TypeBinding|->.*\).*->|Nothing -> a")
NO_CALL = {"__record-set", "Nothing", "process-exit", "read-file-uni", "tag-equal", "variant-tag"}
BUILTINS = {
    name: signature
    for name, signature in ROWS
    if not NEED_A_FORM.search(signature) and name not in NO_CALL and not name.startswith("__dderiv")
}


def caller(name: str) -> str:
    element = "Real" if "Vector" in BUILTINS[name] else "Integer"
    signature = re.sub(r"\b[ab]\b", element, BUILTINS[name]).replace("Vec n", "Vec 1").replace("Vec m", "Vec 2")
    parameters = signature.split("->")[0].count(",") + 1 if "->" in signature else 0
    names = [f"x{at}" for at in range(parameters)]
    head = f"use-{name.lstrip('_')}"
    return f"  {head} : {signature}\n  {head} {' '.join(f'({x})' for x in names)} = {name} {' '.join(names)}\n\n"


def library(names: set[str]) -> str:
    return "Chapter: Uses\n  cites Foreword chapter Maybe\n\n" + "".join(map(caller, sorted(names)))


class Builtins(JudgedCase):
    def refused(self) -> set[str]:
        answer = self.command("threading", "--json", self.write("uses.codex", library(set(BUILTINS))))
        self.assertEqual(answer.returncode, 0, answer.stderr)
        callers = {refusal["definition"] for refusal in json.loads(answer.stdout)["refusals"]}
        return {name for name in BUILTINS if f"use-{name.lstrip('_')}" in callers}

    def test_the_manual_lists_the_refused(self) -> None:
        section = (PROJECT / "docs/refusals.md").read_text().split("## Builtins with no Roc form")[1]
        patterns = re.findall(r"`([^`]+)`", "".join(re.findall(r"^\|.*", section, re.M)))
        listed = {pattern: fnmatch.filter(BUILTINS, pattern) for pattern in patterns}
        self.assertEqual([pattern for pattern, names in listed.items() if not names], [])
        self.assertEqual({name for names in listed.values() for name in names}, self.refused())

    def test_roc_accepts_the_others(self) -> None:
        self.require_roc()
        self.assert_roc_accepts(self.write("uses.codex", library(set(BUILTINS) - self.refused())))
