"""The situations that are timed. Each gives rows of the report."""

import contextlib
import functools
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tools import NO_CHECKS, Project, Run, source_of

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    name: str
    baseline: Run
    measured: Run
    # Whether both runs should give the same findings.
    comparable: bool = True

    @property
    def ratio(self) -> float:
        return self.baseline.wall / self.measured.wall

    @property
    def differences(self) -> list[str]:
        if not self.comparable:
            return []
        old, new = self.baseline.findings, self.measured.findings
        return [f"only the baseline: {each}" for each in sorted(old - new)] + [
            f"only cuda-tidy: {each}" for each in sorted(new - old)
        ]


def evenly_spaced(items: Sequence[T], count: int) -> list[T]:
    count = min(count, len(items))
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]


def median(rows: Sequence[Row]) -> Row:
    """The lower median by ratio, unless a row went wrong, which must show."""
    for row in rows:
        if row.differences or row.baseline.failures or row.measured.failures:
            return row
    return sorted(rows, key=lambda row: row.ratio)[(len(rows) - 1) // 2]


class Situations:
    def __init__(self, project: Project, edited_files: int, repeat: int) -> None:
        self.project = project
        self.edited_files = edited_files
        self.repeat = repeat

    @functools.cached_property
    def baseline(self) -> Run:
        return self.project.stock()

    @functools.cached_property
    def first_run(self) -> Run:
        return self.project.lint("whole")

    def alone(self, file: Path, as_file: Path) -> Project:
        """A project of one file, with the commands of `file`."""
        entries = [
            {**entry, "file": str(as_file)}
            for entry in self.project.entries
            if source_of(entry) == file
        ]
        folder = Path(tempfile.mkdtemp(dir=self.project.folder), "project")
        return Project(self.project.tools, entries, folder)

    def cold(self) -> list[Row]:
        return [Row("Whole project, empty cache", self.baseline, self.first_run)]

    def unchanged(self) -> list[Row]:
        name = "Whole project, nothing changed"
        _ = self.first_run
        rows = [
            Row(name, self.baseline, self.project.lint("whole"))
            for _ in range(self.repeat)
        ]
        return [median(rows)]

    def edit(self, way: Callable[[Project, str], Run] = Project.lint) -> list[Row]:
        first, second = [], []
        name = "One file" if way is Project.lint else "Under pre-commit, one file"
        for file in evenly_spaced(self.project.files, self.edited_files):
            with copy_beside(file) as copy:
                project = self.alone(file, copy)
                way(project, "edit")
                append_function(copy, "first")
                baseline = project.stock()
                first.append(Row(f"{name}, edited", baseline, way(project, "edit")))
                append_function(copy, "second")
                second.append(
                    Row(f"{name}, edited again", baseline, way(project, "edit"))
                )
        return [median(first), median(second)]

    def hook(self) -> list[Row]:
        return self.edit(Project.hook)

    def run_clang_tidy(self) -> list[Row]:
        return [
            Row(
                f"Under run-clang-tidy, {state}",
                self.baseline,
                self.project.under_run_clang_tidy(),
            )
            for state in ("empty cache", "nothing changed")
        ]

    def small(self) -> list[Row]:
        file = min(self.project.files, key=lambda file: file.stat().st_size)
        project = self.alone(file, file)
        rows = [
            Row("Smallest file, empty cache", project.stock(), project.lint(str(run)))
            for run in range(self.repeat)
        ]
        return [median(rows)]

    def overhead(self) -> list[Row]:
        name = "The plugin's checks, against a stock parse"
        return [Row(name, self.project.stock(NO_CHECKS), self.baseline, False)]

    def nvcc(self) -> list[Row]:
        name = "Empty cache, against `nvcc -c`"
        return [Row(name, self.project.compile(), self.first_run, False)]


ALL: dict[str, Callable[[Situations], list[Row]]] = {
    "cold": Situations.cold,
    "unchanged": Situations.unchanged,
    "edit": Situations.edit,
    "hook": Situations.hook,
    "run-clang-tidy": Situations.run_clang_tidy,
    "small": Situations.small,
    "overhead": Situations.overhead,
    "nvcc": Situations.nvcc,
}


@contextlib.contextmanager
def copy_beside(file: Path) -> Iterator[Path]:
    """A copy in the same folder finds the same headers, and spares the original."""
    with tempfile.NamedTemporaryFile(
        dir=file.parent, prefix=f"{file.stem}.bench-", suffix=file.suffix
    ) as copy:
        copy.write(file.read_bytes())
        copy.flush()
        yield Path(copy.name)


def append_function(file: Path, name: str) -> None:
    with file.open("a") as text:
        text.write(f"\n__global__ void cuda_tidy_{name}_edit(int *p) {{ *p = 1; }}\n")
