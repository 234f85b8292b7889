"""Runs many small cases as one project.

A case is a .cu file whose first line is `// nvcc: FLAGS`. A line that ends in
`// finds: CHECK` is a bug: exactly one finding of that check must point at it, itself
or by a note. Any other warning or error is a fault.

  database NVCC PATH...  writes compile_commands.json for the cases under the paths
  verify                 compares the output on standard input with those cases' marks
  normalise              prints that output's findings in an order that can be compared
  examples PAGES FOLDER  writes the checks' pages' examples as cases
"""

import json
import os
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

DATABASE = Path("compile_commands.json")
DIAGNOSTIC = re.compile(r"(?:(.+?):(\d+):\d+: )?(warning|error|fatal error|note): .*")
CHECK = re.compile(r"\[([\w.-]+)\]$")
MARK = re.compile(r"// finds: ([\w-]+)$")

Place = tuple[str, int]


@dataclass
class Finding:
    check: str
    lines: list[str]
    places: set[Place]


def read_findings() -> list[Finding]:
    findings: list[Finding] = []
    for line in sys.stdin.read().splitlines():
        if match := DIAGNOSTIC.fullmatch(line):
            if match[3] != "note":
                check = CHECK.search(line)
                findings.append(Finding(check[1] if check else "", [], set()))
            # Stock clang-tidy leaves `..` in the paths of system headers.
            file = os.path.realpath(match[1]) if match[1] else ""
            findings[-1].lines.append(file + line.removeprefix(match[1] or ""))
            findings[-1].places.add((file, int(match[2] or 0)))
    return findings


def database(nvcc: str, *paths: str) -> None:
    entries = []
    for path in (Path(each).resolve() for each in paths):
        cases = sorted(path.rglob("*.cu")) if path.is_dir() else [path]
        if not cases:
            sys.exit(f"{path}: no cases")
        for case in cases:
            first = case.read_text().partition("\n")[0]
            if not first.startswith("// nvcc:"):
                sys.exit(f"{case}: the first line is not `// nvcc: FLAGS`")
            flags = shlex.split(first.removeprefix("// nvcc:"))
            entries.append(
                {
                    "directory": str(Path.cwd()),
                    "file": str(case),
                    "arguments": [nvcc, *flags, "-c", str(case)],
                }
            )
    DATABASE.write_text(json.dumps(entries))


def verify() -> None:
    marks = {
        (entry["file"], number): match[1]
        for entry in json.loads(DATABASE.read_text())
        for number, line in enumerate(Path(entry["file"]).read_text().splitlines(), 1)
        if (match := MARK.search(line))
    }
    counts = dict.fromkeys(marks, 0)
    faults = []
    for finding in read_findings():
        met = [place for place in finding.places if marks.get(place) == finding.check]
        for place in met:
            counts[place] += 1
        if not met:
            faults.append(f"{finding.lines[0]} (unexpected)")
    faults += [
        f"{file}:{line}: {count} findings of {marks[file, line]}, not 1"
        for (file, line), count in counts.items()
        if count != 1
    ]
    if faults:
        sys.exit("\n".join(faults))


def normalise() -> None:
    for text in sorted("\n".join(finding.lines) for finding in read_findings()):
        print(text)


def examples(pages: str, folder: str) -> None:
    for page in sorted(Path(pages).glob("cuda-*.md")):
        wrong, right = re.findall(r"```cuda\n(.*?)```", page.read_text(), re.DOTALL)
        flags = "-std=c++17 -arch=sm_80 --extended-lambda"
        if "--expt-relaxed-constexpr" in wrong:
            flags += " --expt-relaxed-constexpr"
        for kind, text in (("wrong", wrong), ("right", right)):
            case = Path(folder, kind, page.stem + ".cu")
            case.parent.mkdir(parents=True, exist_ok=True)
            case.write_text(f"// nvcc: {flags}\n{text}")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
