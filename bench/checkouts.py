"""Reads tables of commits, and unpacks the sources of a commit from a clone."""

import argparse
import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = re.compile(r"(\.(cu|cuh|cuknl|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|tpp|in|cmake)"
                    r"|CMakeLists\.txt|[Mm]akefile[^/]*|/make\.[^/]*|\.mk|\.vcxproj|setup\.py)$")


class UnpackError(Exception):
    """The clone or the commit is missing, or git failed."""


def read_table(table: Path) -> list[dict[str, str]]:
    with table.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def read_words(cell: str) -> tuple[str, ...]:
    """They are quoted as in a shell, and '-' stands for none."""
    return tuple(word for word in shlex.split(cell) if word != "-")


def folder_name(repository: str) -> str:
    return repository.replace("/", "+")


def work_folder(text: str) -> Path:
    folder = Path(text).resolve()
    if folder.is_relative_to(Path(__file__).resolve().parents[1]):
        raise argparse.ArgumentTypeError(
            "must be outside this checkout: it will hold other people's code")
    return folder


def find_git_directory(repository: str, clones: Path) -> Path:
    for name in ("repo/.git", ".git", "repo", "."):
        folder = clones / folder_name(repository) / name
        if (folder / "HEAD").is_file():
            return folder
    raise UnpackError(f"no clone of {repository} at {clones / folder_name(repository)}")


def unpack_commit(repository: str, commit: str, clones: Path, tree: Path,
                  within: tuple[str, ...] = ()) -> None:
    """Unpacks only the folders `within`, if there are any. Leaves a tree that is ready as it is."""
    stamp, contents = tree / ".git/unpacked", " ".join([commit, *within])
    if stamp.is_file() and stamp.read_text() == contents:
        return
    clone = find_git_directory(repository, clones)
    shutil.rmtree(tree, ignore_errors=True)
    # cudalint looks for a project's headers and configuration up to the root of its checkout.
    subprocess.run(["git", "init", "--quiet", tree], check=True)

    def git(*words: str, names: str = "") -> str:
        done = subprocess.run(["git", f"--git-dir={clone}", f"--work-tree={tree}", *words],
                              cwd=tree, input=names, capture_output=True, errors="surrogateescape",
                              env=os.environ | {"GIT_INDEX_FILE": str(tree / ".git/pinned-index")})
        if done.returncode:
            raise UnpackError(f"cannot unpack {repository}: {done.stderr.strip()}")
        return done.stdout

    git("read-tree", commit)
    listed = git("ls-files", "-z", "--stage", "--", *within).split("\0")
    blobs = {entry.split("\t", 1)[1]: entry.split()[1] for entry in filter(SOURCE.search, listed)}
    answers = git("cat-file", "--batch-check", names="\n".join(blobs.values())).splitlines()
    for name, answer in zip(list(blobs), answers):
        if answer.endswith(" missing"):  # A partial clone has no large files.
            print(f"{repository}: the clone lacks {name}, which is left out", file=sys.stderr)
            del blobs[name]
    git("checkout-index", "-z", "--stdin", names="\0".join(blobs))
    stamp.write_text(contents)
