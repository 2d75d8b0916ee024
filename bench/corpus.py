#!/usr/bin/env python3
"""Compares two builds of cudalint on the pinned repositories of bench/corpus/repositories.tsv.

Prints the findings that are new, gone, changed in severity or unlabelled, and counts each build's
findings by their verdicts in bench/corpus/verdicts.tsv, which are model-labelled. A finding is
known by its repository, file, line and check. unchecked-* findings are only counted.

CLONES holds a clone of each repository, as OWNER+NAME or OWNER+NAME/repo. Their sources are
unpacked and linted; nothing is built. The exit status is 1 if NEW crashed or hung.
"""

import argparse
import contextlib
import hashlib
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from checkouts import UnpackError, folder_name, read_table, read_words, unpack_commit, work_folder
from linting import Finding, Linter, Report, read_report
from timing import Run, existing_folder, positive, print_table, program, share

TABLES = Path(__file__).resolve().parent / "corpus"
KINDS = ("single-file", "project", "extension")
VERDICTS = ("useful", "useless", "wrong-cause", "wrong")
UNLABELLED = "unlabelled"
COVERAGE = ("launches", "full", "partial", "none", "accesses", "decided")
SILENCED = re.compile(r"^  rule (\S+) silenced (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Repository:
    name: str
    commit: str
    kind: str
    paths: tuple[str, ...]  # May have wildcards.
    flags: tuple[str, ...]

    def folder_name(self) -> str:
        return folder_name(self.name)


class Key(NamedTuple):
    repository: str
    file: str
    line: int
    check: str


class Label(NamedTuple):
    verdict: str
    reason: str


Reports = dict[Repository, Report]
Findings = dict[Key, Finding]
Labels = dict[Key, Label]


def read_repositories(only: list[str],
                      table: Path = TABLES / "repositories.tsv") -> list[Repository]:
    repositories = [Repository(row["repository"], row["commit"], row["kind"],
                               read_words(row["paths"] or "."), read_words(row["flags"]))
                    for row in read_table(table)]
    for one in repositories:
        if one.kind not in KINDS or not re.fullmatch("[0-9a-f]{40}", one.commit):
            sys.exit(f"{table.name}: {one.name} needs a full commit and a known kind")
    for text in only:
        if not any(text in one.name for one in repositories):
            sys.exit(f"no repository has '{text}' in its name")
    return [one for one in repositories if not only or any(text in one.name for text in only)]


def read_labels(table: Path = TABLES / "verdicts.tsv") -> Labels:
    labels: Labels = {}
    for row in read_table(table):
        key = Key(row["repository"], row["file"], int(row["line"]), row["check"])
        if row["verdict"] not in VERDICTS or key in labels:
            sys.exit(f"{table.name}: {key.repository} {key.file}:{key.line} [{key.check}] "
                     f"needs exactly one of: {', '.join(VERDICTS)}")
        labels[key] = Label(row["verdict"], row["reason"])
    return labels


def unpack(repository: Repository, clones: Path, tree: Path) -> None:
    try:
        unpack_commit(repository.name, repository.commit, clones, tree)
    except UnpackError as error:
        sys.exit(str(error))


def expand_paths(repository: Repository, tree: Path) -> list[Path]:
    paths: list[Path] = []
    for pattern in repository.paths:
        matches = [tree] if pattern == "." else sorted(tree.glob(pattern))
        if not matches:
            sys.exit(f"{repository.name} has no '{pattern}'")
        paths += [match.relative_to(tree) for match in matches]
    return paths


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def results_folder(linter: Linter, work: Path) -> Path:
    folder = work / "results" / digest(Path(linter.cudalint).read_bytes())
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def lint_repository(linter: Linter, repository: Repository, tree: Path, results: Path,
                    options: Sequence[str] = ()) -> Report:
    """A result is reused while the binary, the options and the repository's row are unchanged."""
    row = digest(repr((repository.commit, repository.paths, repository.flags, *options)).encode())
    saved = results / f"{repository.folder_name()}-{row}{'-rules' * linter.stats}.json"
    with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
        return read_report(Run(**json.loads(saved.read_text())))
    report = read_report(linter.run(expand_paths(repository, tree),
                                    ["--no-cache", "-j", "1", *options], repository.flags, tree))
    if not report.crashed:  # The machine's load or the caps may have caused it.
        saved.write_text(json.dumps(asdict(report.run)))
    return report


def lint_corpus(linter: Linter, repositories: list[Repository], work: Path) -> Reports:
    results = results_folder(linter, work)

    def lint(repository: Repository) -> Report:
        tree = work / "trees" / repository.folder_name()
        return lint_repository(linter, repository, tree, results)

    return dict(zip(repositories, linter.map(lint, repositories)))


def index_findings(reports: Reports) -> Findings:
    """Where findings share a key, an error stands for them all."""
    findings: Findings = {}
    for repository, report in reports.items():
        for finding in sorted(report.findings, key=lambda one: one.severity != "error"):
            key = Key(repository.name, finding.at.file, finding.at.line, finding.check)
            findings.setdefault(key, finding)
    return findings


def without_unchecked(findings: Findings) -> Findings:
    return {key: finding for key, finding in findings.items() if not finding.is_unchecked_status()}


def print_findings(title: str, keys: Iterable[Key], findings: Findings, labels: Labels) -> None:
    listed = sorted(keys)
    print(f"\n{title}: {len(listed)}")
    for key in listed:
        print(key.repository, findings[key])
        print(f"  {': '.join(labels[key]) if key in labels else UNLABELLED}")


def print_changes(old: Findings, new: Findings, labels: Labels) -> None:
    kept = old.keys() & new.keys()
    print_findings("New", new.keys() - kept, new, labels)
    print_findings("Gone", old.keys() - kept, old, labels)
    print_findings("Changed in severity, as they now are",
                   (key for key in kept if old[key].severity != new[key].severity), new, labels)
    print_findings("Unlabelled, in both builds", kept - labels.keys(), new, labels)


def print_verdicts(findings: Findings, repositories: Iterable[Repository], labels: Labels) -> None:
    def row(title: str, keys: Iterable[Key]) -> list[str]:
        counts = Counter(labels[key].verdict if key in labels else UNLABELLED for key in keys)
        return [title, str(counts.total()), *(str(counts[one]) for one in (*VERDICTS, UNLABELLED)),
                share(counts["useful"], counts.total() - counts[UNLABELLED])]

    kinds = {repository.name: repository.kind for repository in repositories}
    print_table([["", "findings", *VERDICTS, UNLABELLED, "useful, of labelled"],
                 *(row(check, (key for key in findings if key.check == check))
                   for check in sorted({key.check for key in findings})),
                 *(row(f"all in {kind} code",
                       (key for key in findings if kinds[key.repository] == kind))
                   for kind in KINDS),
                 row("all errors", (key for key in findings if findings[key].severity == "error")),
                 row("all", findings)])


def print_rules(reports: Reports) -> None:
    """Lists and counts the findings that each named rule drops or lowers."""
    found = sorted({(rule, repository.name, text) for repository, report in reports.items()
                    for rule, text in SILENCED.findall(report.run.log)})
    print("\nSilenced by rules")
    for row in found:
        print(*row)
    counts = Counter(row[0] for row in found)
    rules = re.findall(r'"([a-z-]+)"\)', (TABLES.parents[1] / "checks/Rules.def").read_text())
    print_table([["rule", "silenced"], *([rule, str(counts[rule])] for rule in rules)])


def print_totals(reports: Reports) -> None:
    unchecked = Counter(key.check for key, finding in index_findings(reports).items()
                        if finding.is_unchecked_status())
    for check, count in sorted(unchecked.items()):
        print(f"{check}: {count}")
    if any(report.coverage for report in reports.values()):
        print("coverage:", ", ".join(
            f"{name} {sum(report.coverage.get(name, 0) for report in reports.values())}"
            for name in COVERAGE))
    print(f"CPU time: {sum(report.run.cpu for report in reports.values()):.0f} s")
    for repository, report in reports.items():
        if failure := report.failure():
            print(f"not analysed in full: {repository.name}: {failure}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", metavar="CLONES", type=existing_folder)
    parser.add_argument("old", metavar="OLD", type=program, help="the build to compare with")
    parser.add_argument("new", metavar="NEW", type=program, help="the build to judge")
    parser.add_argument("--work", metavar="DIR", type=work_folder,
                        help="keep the trees and each build's results here, and reuse them")
    parser.add_argument("--only", metavar="REPO", action="append", default=[],
                        help="only the repositories with this text in their name; may be repeated")
    parser.add_argument("--rules", action="store_true",
                        help="also list what each of NEW's named rules silences")
    parser.add_argument("-j", "--jobs", metavar="N", type=positive, default=1,
                        help="repositories at once (default: %(default)s)")
    parser.add_argument("--timeout", metavar="SECONDS", type=positive, default=600,
                        help="for each repository (default: %(default)s)")
    parser.add_argument("--memory", metavar="MIB", type=positive, default=4096,
                        help="the memory that each run may take (default: %(default)s)")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    repositories, labels = read_repositories(args.only), read_labels()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(args.work or scratch).resolve()
        for repository in repositories:
            unpack(repository, args.clones, work / "trees" / repository.folder_name())
        old, new = (lint_corpus(Linter(build, args.timeout, args.memory, args.jobs, stats),
                                repositories, work)
                    for build, stats in ((args.old, False), (args.new, args.rules)))

    print_changes(without_unchecked(index_findings(old)), without_unchecked(index_findings(new)),
                  labels)
    if args.rules:
        print_rules(new)
    for title, reports in ((f"OLD, {args.old}", old), (f"NEW, {args.new}", new)):
        print(f"\n{title}")
        print_verdicts(without_unchecked(index_findings(reports)), reports, labels)
        print_totals(reports)
    return 1 if any(report.crashed for report in new.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
