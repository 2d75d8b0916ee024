#!/usr/bin/env python3
"""Measures the precision of the default checks on a sample of their findings in fresh code.

TABLE, as in bench/fresh-code, has the format of bench/corpus/repositories.tsv. Its repositories are
linted in order, and each gives at most 15 findings, drawn by seed, other than unchecked-* and
removed-api. The sample is complete after the first triple of rows that brings it to at least 150
findings and 15 linted repositories.

The verdicts on NAME.tsv are in NAME-verdicts.tsv beside it, and are model-labelled. Findings that
have none are printed in full, to be labelled.

CLONES holds a clone of each repository, as OWNER+NAME or OWNER+NAME/repo. The exit status is 1 if
cudalint crashed or hung.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from checkouts import work_folder
from corpus import (Findings, Labels, Reports, Repository, index_findings, lint_repository,
                    print_verdicts, read_labels, read_repositories, results_folder, unpack,
                    without_unchecked)
from linting import Linter, Report, add_limits, make_linter
from sampling import shuffled
from timing import existing_file, existing_folder, make_parser, share

MOST_FROM_ONE = 15
LEAST_FINDINGS = 150
LEAST_REPOSITORIES = 15
ROWS_IN_ROUND = 3  # One of each kind.
UNPARSED = re.compile(r"(.*?)(?: and (\d+) (?:more|other)[a-z ]*)? do(?:es)? not compile, so only ")


def eligible(reports: Reports) -> Findings:
    return {key: finding for key, finding in without_unchecked(index_findings(reports)).items()
            if key.check != "removed-api"}


def draw(findings: Findings, seed: int) -> Findings:
    keys = shuffled(findings, lambda key: " ".join(map(str, key)), seed)
    return {key: findings[key] for key in sorted(keys[:MOST_FROM_ONE])}


def collect(linter: Linter, repositories: list[Repository], clones: Path, work: Path,
            options: list[str], seed: int) -> tuple[Reports, Findings]:
    """Runs that have begun when the sample is complete are left out, so -j does not change it."""
    results = results_folder(linter, work)

    def lint(repository: Repository) -> Report:
        tree = work / "trees" / repository.folder_name()
        unpack(repository, clones, tree)
        return lint_repository(linter, repository, tree, results, options)

    reports: Reports = {}
    sample: Findings = {}
    for repository, report in zip(repositories, linter.map(lint, repositories)):
        reports[repository] = report
        findings = eligible({repository: report})
        sample |= draw(findings, seed)
        print(f"{repository.name}: {len(findings)} findings, {report.run.wall:.0f} s; "
              f"the sample has {len(sample)}", file=sys.stderr)
        if (len(reports) % ROWS_IN_ROUND == 0 and len(reports) >= LEAST_REPOSITORIES
                and len(sample) >= LEAST_FINDINGS):
            break
    return reports, sample


def print_unlabelled(sample: Findings, reports: Reports, labels: Labels, work: Path | None) -> None:
    keys = [key for key in sample if key not in labels]
    print(f"Unlabelled: {len(keys)}")
    for repository in reports:
        own = [key for key in keys if key.repository == repository.name]
        if own:
            place = f", in {work / 'trees' / repository.folder_name()}" if work else ""
            print(f"\n== {repository.name} ({repository.kind}){place}")
        for key in own:
            finding = sample[key]
            print("", "\t".join(map(str, key)), finding, f"    | {finding.at.code}", sep="\n")
            for note in finding.notes:
                print(f"  note: {note}", *([f"    | {note.code}"] if note.code else []), sep="\n")


def unparsed_files(report: Report) -> int:
    """cudalint's last error names the first few, and counts the others."""
    return sum(match[1].count("', '") + 1 + int(match[2] or 0) for error in report.errors
               if (match := UNPARSED.match(error.message)))


def print_failures(reports: Reports) -> None:
    """An error with no place may be a crash on one file, so all of those are printed."""
    print(f"\nCrashed or timed out: {sum(report.crashed for report in reports.values())}")
    for repository, report in reports.items():
        if report.crashed:
            print(f"  {repository.name}: {report.failure()}")
    unparsed = [unparsed_files(report) for report in reports.values()]
    print(f"Files that did not parse: {sum(unparsed)}, in {sum(map(bool, unparsed))} repositories")
    for (repository, report), files in zip(reports.items(), unparsed):
        if files:
            print(f"  {repository.name}: {files}; the first error is {report.errors[0]}")
    others = [f"  {repository.name}: {error}" for repository, report in reports.items()
              for error in report.errors if not error.file and not UNPARSED.match(error.message)]
    print(f"Other errors, such as a crash on one file: {len(others)}", *others, sep="\n")


def print_precision(sample: Findings, reports: Reports, labels: Labels) -> None:
    print(f"\nThe sample has {len(sample)} of {len(eligible(reports))} findings, from "
          f"{len({key.repository for key in sample})} of {len(reports)} linted repositories.")
    print_verdicts(sample, reports, labels)
    errors = [key for key, finding in sample.items() if finding.severity == "error"]
    for title, keys, good in (("Useful, of all", list(sample), ("useful",)),
                              ("Right, of the errors", errors, ("useful", "useless"))):
        verdicts = [labels[key].verdict for key in keys if key in labels]
        part = sum(verdict in good for verdict in verdicts)
        print(f"{title}: {part} of {len(keys)}, "
              + (share(part, len(keys)) if len(verdicts) == len(keys)
                 else f"with {len(keys) - len(verdicts)} still unlabelled"))


def make_precision_parser() -> argparse.ArgumentParser:
    parser = make_parser(__doc__, timeout=600)
    add_limits(parser)
    parser.add_argument("clones", metavar="CLONES", type=existing_folder)
    parser.add_argument("table", metavar="TABLE", type=existing_file)
    parser.add_argument("--torch-path", metavar="DIR", type=existing_folder,
                        default=os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX"),
                        help="as for cudalint (default: the active environment)")
    parser.add_argument("--work", metavar="DIR", type=work_folder,
                        help="keep the trees and each build's results here, and reuse them")
    parser.add_argument("--seed", metavar="N", type=int, default=1,
                        help="for the sample (default: %(default)s)")
    return parser


def main() -> int:
    parser = make_precision_parser()
    args = parser.parse_args()
    repositories = read_repositories([], args.table)
    if not args.torch_path and any(one.kind == "extension" for one in repositories):
        parser.error("the extensions need PyTorch: activate its environment, or pass --torch-path")
    verdicts = args.table.with_stem(f"{args.table.stem}-verdicts")
    labels = read_labels(verdicts) if verdicts.exists() else {}
    options = [f"--torch-path={args.torch_path}"] if args.torch_path else []
    with tempfile.TemporaryDirectory() as scratch:
        reports, sample = collect(make_linter(args, stats=False), repositories, args.clones,
                                  args.work or Path(scratch), options, args.seed)

    print_unlabelled(sample, reports, labels, args.work)
    print_failures(reports)
    print_precision(sample, reports, labels)
    return 1 if any(report.crashed for report in reports.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
