"""Generates Codex units as dense as real ones: about 50 bytes and 8 words a line, a seventh of it prose."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

SECTIONS_PER_CHAPTER = 12

COMMON = """\
Section: Common

 Every section of the unit calls this one, so a change to its signature reaches them all.

  clamp-level : Integer -> Integer
  clamp-level (level) = if level < 0 then 0 else if level > 4095 then 4095 else level

  score-entries-0 : List Integer, Integer -> Integer
  score-entries-0 (levels) (bias) = list-length levels + clamp-level bias
"""

SECTION = """\
Section: Ledger @

 A ledger keeps its entries in the order of their arrival, and each entry carries the weight it
 had when it was recorded. Nothing here reorders them, since later passes depend on that order.

  Entry@ = record { label : Text, weight : Integer, samples : List Integer, is-settled : Boolean }

  Event@ =
   | Opened@ (Text) (Integer)
   | Adjusted@ (Integer) (Integer)
   | Merged@ (Entry@) (Entry@)
   | Closed@

 An entry starts unsettled. Its weight is clamped once, here, so that no reader has to do it.

  make-entry-@ : Text, Integer, List Integer -> Entry@
  make-entry-@ (label) (weight) (samples) =
   Entry@ { label = label, weight = clamp-level weight, samples = samples, is-settled = weight > @ }

  sum-samples-@ : List Integer, Integer, Integer, Integer -> Integer
  sum-samples-@ (samples) (index) (count) (total) =
   if index >= count then total
   else let sample = list-at samples index
   in let bonus = if sample > 100 & index > 0 then sample / 4 else int-mod sample 7
   in sum-samples-@ samples (index + 1) count (total + sample * 3 + bonus)

 The score of a ledger builds on that of the one before it. A bias moves every level alike, and
 the result is kept below a fixed modulus, so a long chain of ledgers can never overflow.

  score-entries-@ : List Integer, Integer -> Integer
  score-entries-@ (levels) (bias) =
   let shifted = for level in levels -> level + bias
   in let own = sum-samples-@ shifted 0 (list-length shifted) 0
   in let inherited = if bias > 1000 then score-entries-PREVIOUS levels (bias - 1000) else 17
   in int-mod (own + inherited) 65521

  describe-event-@ : Event@ -> Text
  describe-event-@ (event) =
   when event
    is Opened@ (label) (weight) -> "opened " & label & " at " & integer-to-text weight
    is Adjusted@ (before) (after) ->
     if before == after then "unchanged" else "from " & show before & " to " & show after
    is Merged@ (left) (right) -> "merged " & left.label & " with " & right.label
    is Closed@ -> "closed"

 A keyword names the event that it starts. An unknown keyword closes the ledger, which is the
 safe reading of text that was cut short on its way here.

  parse-event-@ : Text, List Integer -> Event@
  parse-event-@ (keyword) (fields) =
   if list-length fields < 2 then Closed@
   else if keyword == "open" then Opened@ (keyword & "-@") (list-at fields 0)
   else if keyword == "adjust" then Adjusted@ (list-at fields 0) (list-at fields 1)
   else if keyword == "merge" then Merged@ (make-entry-@ "a" 1 fields) (make-entry-@ "b" 2 fields)
   else Closed@

  collect-labels-@ : List Entry@, Integer, List Text -> List Text
  collect-labels-@ (entries) (index) (labels) =
   if index >= list-length entries then labels
   else let entry = list-at entries index
   in if entry.is-settled then collect-labels-@ entries (index + 1) labels
   else collect-labels-@ entries (index + 1) (list-push labels (entry.label & ":" & show (entry.weight)))

 The checksum of an entry goes into a table in memory, four bytes to a slot, where the device
 that prints the report can read it without knowing anything about entries.

  store-slot-@ : Integer, Integer, Integer -> Integer
  store-slot-@ (table) (slot) (checksum) = poke-32 table (slot * 4) (bit-and checksum 65535)

  record-entry-@ : Integer, Entry@ -> Integer
  record-entry-@ (table) (entry) =
   let checksum = score-entries-@ (entry.samples) (entry.weight)
   in let stored = store-slot-@ table (clamp-level (text-length (entry.label))) checksum
   in checksum + stored

  report-ledger-@ : Integer -> [Console] Nothing
  report-ledger-@ (table) = act
   let entry = make-entry-@ "ledger" @ [3, 141, 59, 26]
   in let labels = collect-labels-@ [entry] 0 []
   in let checksum = record-entry-@ table entry
   in print-line-uni (describe-event-@ (parse-event-@ "adjust" [checksum, list-length labels]))
  end

"""


@dataclass(frozen=True)
class Unit:
    folder: Path
    root: Path
    #: The file in the middle of the unit, and the number of a section in it.
    edited: Path
    section: int
    #: The file that holds the definition which every section calls.
    common: Path
    sections: int
    lines: int
    size: int


def section_text(number: int) -> str:
    return SECTION.replace("PREVIOUS", str(number - 1)).replace("@", str(number))


def runner(name: str, calls: list[str]) -> str:
    body = "".join(f"   {call} table\n" for call in calls)
    return f"  {name} : Integer -> [Console] Nothing\n  {name} (table) = act\n{body}  end\n\n"


def header(chapter: str, cites: list[str]) -> str:
    return f"Chapter: {chapter}\n" + "".join(f"  cites Bench chapter {name}\n" for name in cites) + "\n"


def write_unit(folder: Path, lines: int, one_file: bool) -> Unit:
    """A program of about that many lines, as chapters of a thousand lines or as one file."""
    sections = max(1, lines // (SECTION.count("\n") + 1))
    parts: dict[str, str] = {}
    for first in range(1, sections + 1, SECTIONS_PER_CHAPTER):
        numbers = range(first, min(first + SECTIONS_PER_CHAPTER, sections + 1))
        reports = runner(f"run-part-{len(parts)}", [f"report-ledger-{number}" for number in numbers])
        parts[f"Part{len(parts)}"] = "".join(map(section_text, numbers)) + reports
    entry = runner("run-all", [f"run-part-{index}" for index in range(len(parts))])
    entry += "  opening : [Console] Nothing = run-all (alloc-bytes 64)\n"

    if one_file:
        files = {"Main": header("Main", []) + COMMON + "\n" + "".join(parts.values()) + entry}
    else:
        files = {"Common": header("Common", []) + COMMON, "Main": header("Main", list(parts)) + entry}
        for index, (name, text) in enumerate(parts.items()):
            files[name] = header(name, ["Common"] + ([f"Part{index - 1}"] if index else [])) + text
    folder.mkdir(parents=True)
    (folder / "quires.tsv").write_text("Bench\t.\n")
    for name, text in files.items():
        (folder / f"{name}.codex").write_text(text)

    middle = len(parts) // 2
    return Unit(
        folder=folder,
        root=folder / "Main.codex",
        edited=folder / ("Main.codex" if one_file else f"Part{middle}.codex"),
        section=middle * SECTIONS_PER_CHAPTER + 1,
        common=folder / ("Main.codex" if one_file else "Common.codex"),
        sections=sections,
        lines=sum(text.count("\n") for text in files.values()),
        size=sum(map(len, files.values())),
    )
