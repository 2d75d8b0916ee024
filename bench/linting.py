"""Runs cudalint on a file, under a cap on time and memory, and reads its report."""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from timing import Run, make_parser, measure, positive, program

Item = TypeVar("Item")
Result = TypeVar("Result")

GIVE_UP = re.compile(r"^  gave up at (.+?:\d+): (.*)", re.MULTILINE)


@dataclass(frozen=True, order=True)
class Note:
    file: str
    line: int
    column: int
    message: str
    code: str  # The text of the line.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.file else self.message


@dataclass(frozen=True, order=True)
class Finding:
    at: Note
    check: str
    severity: str
    notes: tuple[Note, ...]

    def __str__(self) -> str:
        return f"{self.at.file}:{self.at.line}: {self.severity}: {self.at.message} [{self.check}]"

    def is_unchecked_status(self) -> bool:
        return self.check.startswith("unchecked-")


@dataclass(frozen=True)
class Report:
    run: Run
    findings: list[Finding]
    errors: list[Note]
    crashed: bool  # Or hung, or ended with no report.
    coverage: dict[str, int] = field(default_factory=dict)  # Older builds give none.

    def failure(self) -> str | None:
        """Why the file was not analysed in full."""
        if self.crashed:
            return ": ".join([self.run.ending(), *self.run.log.splitlines()[:1]])
        return str(self.errors[0]) if self.errors else None

    def give_ups(self) -> list[tuple[str, str]]:
        """Each place, with the reason."""
        return GIVE_UP.findall(self.run.log)

    def launches(self) -> int:
        """Those that were checked, in full or in part."""
        return self.coverage.get("full", 0) + self.coverage.get("partial", 0)


def read_note(entry: dict[str, Any]) -> Note:
    at = entry.get("location") or {}
    return Note(at.get("file", ""), at.get("line", 0), at.get("column", 0), entry["message"],
                at.get("lineText", "").strip())


def read_report(run: Run) -> Report:
    try:
        report = json.loads(run.output)
    except json.JSONDecodeError:
        return Report(run, [], [], crashed=True)
    findings = [Finding(read_note(entry), entry["check"], entry["severity"],
                        tuple(map(read_note, entry["notes"]))) for entry in report["findings"]]
    return Report(run, findings, [read_note(entry) for entry in report["errors"]],
                  crashed=run.status not in (0, 1, 2), coverage=report.get("coverage", {}))


@dataclass(frozen=True)
class Linter:
    cudalint: str
    timeout: int
    memory: int | None = None
    jobs: int = 1
    stats: bool = True  # It judges each file again for each rule, which takes time.

    def lint(self, file: Path, options: Sequence[str] = (), flags: Sequence[str] = (),
             folder: Path | None = None) -> Report:
        """Relative paths, in the flags and in the report, start at the folder."""
        return read_report(self.run([file], options, flags, folder))

    def run(self, paths: Sequence[str | Path], options: Sequence[str] = (),
            flags: Sequence[str] = (), folder: Path | None = None) -> Run:
        return measure([self.cudalint, "--format=json", *["--stats"] * self.stats, *options, *paths,
                        "--", *flags], self.timeout, folder, self.memory)

    def map(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Does several jobs at once, and gives their results in order."""
        with ThreadPoolExecutor(self.jobs) as pool:
            yield from pool.map(job, items)


def add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--memory", metavar="MIB", type=positive, default=4096,
                        help="the memory that each run may take (default: %(default)s)")
    parser.add_argument("-j", dest="jobs", metavar="N", type=positive, default=1,
                        help="runs at once (default: %(default)s)")


def make_lint_parser(description: str | None) -> argparse.ArgumentParser:
    parser = make_parser(description, timeout=120)
    add_limits(parser)
    parser.add_argument("--filter", metavar="TEXT", default="",
                        help="only the programs with this text in their name")
    parser.add_argument("--seed", metavar="N", type=int, default=1,
                        help="for the random sample (default: %(default)s)")
    return parser


def make_linter(args: argparse.Namespace, stats: bool = True) -> Linter:
    return Linter(program(args.cudalint), args.timeout, args.memory, args.jobs, stats)
