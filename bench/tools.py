"""The programs that are compared, each run over a compile database."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import Command, Finished, run_all

Entry = dict[str, Any]

CHECKS = "-*,cuda-*,-cuda-unchecked-error"
# With no check at all clang-tidy parses nothing. This one ignores C++.
NO_CHECKS = "-*,objc-forbidden-subclassing"
FINDING = re.compile(r"^(.+?):(\d+:\d+): (?:warning|error): (.* \[cuda-.+\])$", re.M)


@dataclass(frozen=True)
class Run:
    wall: float
    parts: list[Finished]
    failures: list[Finished]

    @property
    def cpu(self) -> float:
        return sum(part.cpu for part in self.parts)

    @property
    def peak_mb(self) -> float:
        return max(part.peak_mb for part in self.parts)

    @property
    def findings(self) -> set[str]:
        return {
            f"{os.path.realpath(part.command.directory / file)}:{place}: {text}"
            for part in self.parts
            for file, place, text in FINDING.findall(part.output)
        }


def source_of(entry: Entry) -> Path:
    return Path(os.path.realpath(Path(entry["directory"], entry["file"])))


def read_database(path: Path) -> list[Entry]:
    file = path / "compile_commands.json" if path.is_dir() else path
    entries: list[Entry] = json.loads(file.read_text())
    for entry in entries:
        entry["directory"] = str(file.absolute().parent / entry["directory"])
    return entries


def nvcc_command(entry: Entry, output: Path) -> Command:
    """The entry's own command, writing nothing into the project's build."""
    words = list(entry.get("arguments") or shlex.split(entry["command"]))
    for flag in ("-o", "--output-file", "-MF", "--dependency-output"):
        if flag in words:
            at = words.index(flag)
            del words[at : at + 2]
    if "-c" not in words and "-dc" not in words:
        words.append("-c")
    return Command([*words, "-o", output], Path(entry["directory"]))


@dataclass(frozen=True)
class Tools:
    linter: Path
    plugin: Path
    clang_tidy: str
    jobs: int


class Project:
    """Some entries of a database, as written and as exported for Clang."""

    def __init__(self, tools: Tools, entries: Sequence[Entry], folder: Path) -> None:
        self.tools = tools
        self.folder = folder
        folder.mkdir()
        (folder / "compile_commands.json").write_text(json.dumps(entries))
        subprocess.run(
            [tools.linter, "-p", folder, "--config={}", "--export-database=exported"],
            cwd=folder,
            check=True,
        )
        self.directories = {
            source_of(entry): Path(entry["directory"])
            for entry in read_database(folder / "exported")
        }
        self.files = sorted(self.directories)
        self.entries = [e for e in entries if source_of(e) in self.directories]

    def lint_words(self, cache: str) -> list[str]:
        """A cache of a new name is empty."""
        words = [str(self.tools.linter), "-p", str(self.folder)]
        words += [f"-j{self.tools.jobs}", "--config={}", f"--checks={CHECKS}"]
        return [*words, "--cache-dir", str(self.folder / f"cache-{cache}")]

    def lint(self, cache: str) -> Run:
        return self.timed([Command(self.lint_words(cache), self.folder)], (0, 1))

    def hook(self, cache: str) -> Run:
        """Runs cuda-tidy under pre-commit, as an installed program."""
        hook = {"id": "cuda-tidy", "name": "cuda-tidy", "language": "system"}
        hook["entry"] = shlex.join(self.lint_words(cache))
        config = {"repos": [{"repo": "local", "hooks": [hook]}]}
        (self.folder / ".pre-commit-config.yaml").write_text(json.dumps(config))
        subprocess.run(["git", "init", "-q", self.folder], check=True)
        words: list[str | Path] = ["env", f"PRE_COMMIT_HOME={self.folder}/pre-commit"]
        words += ["pre-commit", "run", "--files", *self.files]
        return self.timed([Command(words, self.folder)], (0, 1))

    def under_run_clang_tidy(self) -> Run:
        """Runs one cuda-tidy for each file, with a cache that all of them share."""
        stock = Path(self.tools.clang_tidy)
        script = stock.with_name(f"run-{stock.name}")
        words: list[str | Path] = ["env", f"XDG_CACHE_HOME={self.folder}/each"]
        words += [script, "-p", self.folder, "-quiet"]
        words += ["-clang-tidy-binary", self.tools.linter, f"-j{self.tools.jobs}"]
        words += ["-config={}", f"-checks={CHECKS}"]
        # The script reads the database again, and would take its C++ files too.
        (self.folder / "compile_commands.json").write_text(json.dumps(self.entries))
        return self.timed([Command(words, self.folder)], (0, 1))

    def stock(self, checks: str = CHECKS) -> Run:
        """Runs one clang-tidy for each file, as run-clang-tidy does."""
        words: list[str | Path] = [self.tools.clang_tidy, "--load", self.tools.plugin]
        words += ["-p", self.folder / "exported", "--quiet", "--header-filter=.*"]
        words += ["--config={}", f"--checks={checks}"]
        return self.timed(
            [Command([*words, file], self.directories[file]) for file in self.files]
        )

    def compile(self) -> Run:
        return self.timed(
            [
                nvcc_command(entry, self.folder / f"{index}.o")
                for index, entry in enumerate(self.entries)
            ]
        )

    def timed(self, commands: list[Command], good: Sequence[int] = (0,)) -> Run:
        wall, parts = run_all(commands, self.tools.jobs)
        return Run(wall, parts, [part for part in parts if part.status not in good])
