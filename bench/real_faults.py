#!/usr/bin/env python3
"""Scores cudalint on faults that the maintainers of public repositories have fixed.

Each row of a TABLE, as in bench/real-faults, names a fixing commit and the faulty lines before it.
CLONES holds a clone of each repository, as OWNER+NAME or OWNER+NAME/repo. The sources before and
after the fix are unpacked and linted; nothing is built.

  found     one of the row's checks points to its lines, by a finding or a note, and has fewer
            findings after the fix
  limit     not found, but one limit of a size-limit finding points to its lines, and fewer limits
            with that wording are reported after the fix, both in that file and in all
  missed    neither
  unparsed  neither, and the code before the fix was not analysed in full
  crashed   a run crashed or hung
  absent    the clone or the commit is missing

Read the messages too: they must describe the fault. The exit status is 1 if a row is crashed or
absent.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from checkouts import UnpackError, folder_name, read_table, read_words, unpack_commit, work_folder
from corpus import digest
from linting import Linter, Note, Report, add_limits, make_linter, read_report
from timing import existing_file, existing_folder, make_parser, print_table

SIZE_LIMIT = "size-limit"
RESULTS = ("found", "limit", "missed", "unparsed", "crashed", "absent")
NAME_OR_NUMBER = re.compile(r"(?<!\w)'[^']*'|\b[1-9]\d*")

Limit = list[Note]  # A note that starts with "otherwise", and those up to the next such.


class Lines(NamedTuple):
    file: str
    first: int
    last: int

    def hold(self, note: Note) -> bool:
        return (f"/{os.path.normpath(note.file)}".endswith(f"/{self.file}")
                and self.first <= note.line <= self.last)


@dataclass(frozen=True)
class Fault:
    repository: str
    fix: str
    folders: tuple[str, ...]  # What to unpack, if not everything.
    paths: tuple[str, ...]
    flags: tuple[str, ...]
    needs_torch: bool
    places: tuple[Lines, ...]
    checks: tuple[str, ...]
    description: str

    def is_shown_by(self, notes: Iterable[Note]) -> bool:
        return any(place.hold(note) for note in notes for place in self.places)


class Outcome(NamedTuple):
    result: str
    message: str = ""
    check: str = ""


def read_lines(text: str) -> Lines:
    match = re.fullmatch(r"(.+):(\d+)-(\d+)", text) or sys.exit(f"'{text}' is not FILE:FIRST-LAST")
    return Lines(match[1], int(match[2]), int(match[3]))


def read_faults(table: Path, only: list[str]) -> list[Fault]:
    return [Fault(row["repo"], row["fix"], read_words(row["folder"]), read_words(row["lint"]),
                  read_words(row["flags"]), row["needs"] == "torch",
                  tuple(map(read_lines, row["where"].split(","))),
                  tuple(row["checks"].split("|")), row["fault"])
            for row in read_table(table)
            if not only or any(text in cell for text in only for cell in row.values())]


def limits_of(report: Report) -> Iterator[Limit]:
    for finding in report.findings:
        if finding.check == SIZE_LIMIT:
            starts = [index for index, note in enumerate(finding.notes)
                      if note.message.startswith("otherwise ")]
            for start, end in zip(starts, [*starts[1:], len(finding.notes)]):
                yield list(finding.notes[start:end])


def is_lifted(limit: Limit, before: Report, after: Report) -> bool:
    """A fix that only moves a limit, renames its inputs or changes its numbers does not lift it."""
    def files_with_it(report: Report) -> list[str]:
        wording = NAME_OR_NUMBER.sub("_", limit[0].message)
        return [other[0].file for other in limits_of(report)
                if NAME_OR_NUMBER.sub("_", other[0].message) == wording]

    old, new = files_with_it(before), files_with_it(after)
    return len(new) < len(old) and new.count(limit[0].file) < old.count(limit[0].file)


def count(report: Report, check: str) -> int:
    return sum(finding.check == check for finding in report.findings)


@dataclass(frozen=True)
class Scorer:
    linter: Linter
    clones: Path
    work: Path | None
    checks: str | None
    torch: Path | None

    def lint(self, fault: Fault, side: str) -> Report:
        options = ["--no-cache", "-j", "1", *([f"--checks={self.checks}"] if self.checks else []),
                   *([f"--torch-path={self.torch}"] if self.torch and fault.needs_torch else [])]
        # Rows may share a commit, and run at once.
        name = f"{folder_name(fault.repository)}-{fault.fix[:8]}-{digest(repr(fault).encode())[:6]}"
        with tempfile.TemporaryDirectory() as scratch:
            tree = Path(self.work or scratch) / name / side
            commit = f"{fault.fix}^" if side == "before" else fault.fix
            unpack_commit(fault.repository, commit, self.clones, tree, fault.folders)
            return read_report(self.linter.run(fault.paths, options, fault.flags, tree))

    def judge(self, fault: Fault) -> Outcome:
        try:
            return self.compare(fault)
        except UnpackError as error:
            return Outcome("absent", str(error))

    def compare(self, fault: Fault) -> Outcome:
        before = self.lint(fault, "before")
        if before.crashed:
            return Outcome("crashed", f"before the fix: {before.failure()}")
        hits = [finding for finding in before.findings if finding.check in fault.checks
                and fault.is_shown_by([finding.at, *finding.notes])]
        if not hits:
            failure = before.failure()
            return Outcome("unparsed", failure) if failure else Outcome("missed")
        after = self.lint(fault, "after")
        if after.crashed:
            return Outcome("crashed", f"after the fix: {after.failure()}")
        if after.run.status not in (0, 1, before.run.status):
            return Outcome("missed", f"not analysed in full after the fix: {after.failure()}")

        hits.sort(key=lambda finding: finding.check == SIZE_LIMIT)  # The default checks go first.
        for hit in hits:
            if count(after, hit.check) < count(before, hit.check):
                return Outcome("found", str(hit), hit.check)
        lifted = [limit for limit in limits_of(before) if SIZE_LIMIT in fault.checks
                  and fault.is_shown_by(limit) and is_lifted(limit, before, after)]
        if lifted:
            return Outcome("limit", "\n".join(str(note) for limit in lifted for note in limit))
        return Outcome("missed", f"still reported after the fix: {hits[0]}")


def totals(title: str, outcomes: list[Outcome]) -> list[str]:
    counts = Counter(outcome.result for outcome in outcomes)
    by_default = sum(one.result == "found" and one.check != SIZE_LIMIT for one in outcomes)
    return [title, str(len(outcomes)), *(str(counts[one]) for one in RESULTS), str(by_default)]


def make_fault_parser() -> argparse.ArgumentParser:
    parser = make_parser(__doc__, timeout=300)
    add_limits(parser)
    parser.add_argument("clones", metavar="CLONES", type=existing_folder)
    parser.add_argument("tables", metavar="TABLE", type=existing_file, nargs="+")
    parser.add_argument("--checks", metavar="LIST",
                        help="as for cudalint; 'limits' adds size-limit to the default checks")
    parser.add_argument("--torch-path", metavar="DIR", type=existing_folder,
                        help="as for cudalint, for the rows that need PyTorch")
    parser.add_argument("--only", metavar="TEXT", action="append", default=[],
                        help="only the rows with this text in a column; may be repeated")
    parser.add_argument("--work", metavar="DIR", type=work_folder,
                        help="keep the trees here, and reuse them")
    return parser


def main() -> int:
    parser = make_fault_parser()
    args = parser.parse_args()
    faults = [(table, fault) for table in args.tables for fault in read_faults(table, args.only)]
    if not faults:
        parser.error("there is no row to score")
    scorer = Scorer(make_linter(args, stats=False), args.clones, args.work, args.checks,
                    args.torch_path)

    outcomes: dict[Path, list[Outcome]] = {table: [] for table in args.tables}
    judged = scorer.linter.map(scorer.judge, [fault for _, fault in faults])
    for (table, fault), outcome in zip(faults, judged):
        outcomes[table].append(outcome)
        print(f"{outcome.result:8} {fault.repository} {fault.fix[:8]}: {fault.description}",
              *outcome.message.splitlines(), sep="\n           ", flush=True)

    every = [outcome for own in outcomes.values() for outcome in own]
    print()
    print_table([["", "faults", *RESULTS, f"found, not by {SIZE_LIMIT}"],
                 *(totals(table.name, own) for table, own in outcomes.items()),
                 *([totals("all", every)] if len(outcomes) > 1 else [])])
    return 1 if any(outcome.result in ("crashed", "absent") for outcome in every) else 0


if __name__ == "__main__":
    sys.exit(main())
