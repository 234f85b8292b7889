"""Runs commands and records their time and memory."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    directory: Path


@dataclass(frozen=True)
class Finished:
    command: Command
    status: int
    output: str
    wall: float
    cpu: float
    # Of the largest process, the command's own children among them.
    peak_mb: float


def run(command: Command) -> Finished:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.words,
            cwd=command.directory,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Finished(
            command,
            process.returncode,
            output.read().decode(errors="replace"),
            wall,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
        )


def run_all(commands: Sequence[Command], jobs: int) -> tuple[float, list[Finished]]:
    """Returns the wall time of the whole batch, and each command's result."""
    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(run, commands))
    return time.perf_counter() - start, results
