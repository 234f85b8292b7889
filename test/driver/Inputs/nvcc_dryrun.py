"""Compares each pass's macros and include paths with `nvcc --dryrun`.

Usage: nvcc_dryrun.py CUDA_TIDY NVCC FLAGS_FILE
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

tool, nvcc, flags_file = sys.argv[1:]
Reading = tuple[dict[str, str], list[str], list[str]]
OURS = ("__CUDA_TIDY_", "__NV_NO_HOST_COMPILER_CHECK")


def reading(command: list[str]) -> Reading:
    """What a preprocessor command defines, searches and includes."""
    macros: dict[str, str] = {}
    lists: dict[str, list[str]] = {"-I": [], "-isystem": [], "-include": []}
    words = iter(command)
    for word in words:
        flag = next((f for f in ("-D", "-U", *lists) if word.startswith(f)), None)
        if not flag:
            continue
        value = word[len(flag) :] or next(words)
        name, equals, body = value.partition("=")
        if flag == "-U":
            macros.pop(name, None)
        elif flag == "-D" and not name.startswith(OURS):
            macros[name] = body if equals else "1"
        elif flag != "-D" and not value.endswith(("cuda_runtime.h", "prelude.h")):
            lists[flag].append(os.path.realpath(value))
    return macros, lists["-I"] + lists["-isystem"], lists["-include"]


def by_architecture(commands: list[list[str]]) -> list[Reading]:
    return sorted(map(reading, commands), key=lambda r: sorted(r[0].items()))


for line in Path(flags_file).read_text().splitlines():
    command = [nvcc, *shlex.split(line), "a.cu"]
    log = subprocess.run(
        [*command, "--dryrun"], capture_output=True, text=True, check=True
    ).stderr
    theirs = [shlex.split(step) for step in log.splitlines() if " -E " in step]
    entry = {"directory": ".", "file": "a.cu", "arguments": command}
    Path("compile_commands.json").write_text(json.dumps([entry]))
    subprocess.run([tool, "--export-database", "exported"], check=True)
    exported = json.loads(Path("exported/compile_commands.json").read_text())
    ours = by_architecture([each["arguments"] for each in exported])
    assert theirs and ours == by_architecture(theirs), (
        f"{line}\nours: {ours}\nnvcc: {by_architecture(theirs)}"
    )
