"""Writes damaged copies of the cases in a folder, and their database, into the current one."""

import json
import random
import re
import sys
from pathlib import Path

chance = random.Random(int(sys.argv[2]) if sys.argv[2:] else 1)
database = []
for number, case in enumerate(sorted(Path(sys.argv[1]).rglob("*.cu"))):
    text = case.read_text()
    if "thrust/" in text:
        continue
    text = re.sub("//.*", "", text)
    for _ in range(2):
        begin, end = chance.choice(list(re.finditer(r"\w+|[*&,]", text))).span()
        text = text[:begin] + chance.choice(["", "unknown", "auto"]) + text[end:]
    Path(f"{number}.cu").write_text(text)
    command = (
        f"nvcc -std=c++20 --extended-lambda --expt-relaxed-constexpr -c {number}.cu"
    )
    database.append(
        {"directory": str(Path.cwd()), "file": f"{number}.cu", "command": command}
    )
Path("compile_commands.json").write_text(json.dumps(database))
