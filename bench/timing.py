"""Runs one program at a time, measures it, and prints tables."""

import argparse
import contextlib
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import mock


@dataclass(frozen=True)
class Run:
    status: int  # Negative: the signal that ended it.
    timed_out: bool
    wall: float  # Seconds.
    cpu: float  # Seconds, user and system, with its children's.
    memory: float  # Peak resident MiB of its largest process.
    output: str
    log: str  # Standard error.

    def ending(self) -> str:
        if self.timed_out:
            return "timed out"
        return f"signal {-self.status}" if self.status < 0 else f"exit status {self.status}"


def measure(command: Sequence[str | Path], timeout: float, folder: Path | None = None,
            memory_cap: int | None = None) -> Run:
    """Runs the command in its own process group, so that a time-out ends its children too.

    The cap is in MiB, and counts the writable memory that the program has mapped.
    """
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output,
                                   stderr=log, process_group=0)
        if memory_cap:
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (memory_cap << 20,) * 2)

        def end_group() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        timer = threading.Timer(timeout, end_group)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        except KeyboardInterrupt:
            end_group()
            raise
        finally:
            timer.cancel()
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        log.seek(0)
        return Run(process.returncode, wall >= timeout, wall, usage.ru_utime + usage.ru_stime,
                   usage.ru_maxrss / 1024, output.read().decode(errors="replace"),
                   log.read().decode(errors="replace"))


@contextlib.contextmanager
def empty_cache() -> Iterator[None]:
    """The programs that start meanwhile share a temporary cache, and leave the user's alone."""
    with tempfile.TemporaryDirectory() as folder:
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=folder):
            yield


def program(name: str) -> str:
    """The absolute path of a program; exits if there is none."""
    return os.path.abspath(shutil.which(name) or sys.exit(f"cannot find the program '{name}'"))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def existing_folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"no folder '{text}'")
    return Path(text).resolve()


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"no file '{text}'")
    return Path(text).resolve()


def make_parser(description: str | None, timeout: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cudalint", metavar="PATH", help="default: the one in build/bin",
                        default=str(Path(__file__).resolve().parents[1] / "build/bin/cudalint"))
    parser.add_argument("--timeout", metavar="SECONDS", type=positive, default=timeout,
                        help="end each run after this long (default: %(default)s)")
    return parser


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set left, and the others right."""
    first, *others = (max(map(len, column)) for column in zip(*rows))
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, others), sep="  ")
