"""Checks that every option in `nvcc --help` is in the table, with its arity.

Usage: nvcc_help.py NVCC TABLE
"""

import re
import subprocess
import sys
from pathlib import Path

nvcc, table = sys.argv[1:]
ROW = r'\{"([\w-]+)",\s*"([\w-]+)"(?:,\s*(Flag|Value|List))?'
rows = {
    (long, short): arity or "Flag"
    for long, short, arity in re.findall(ROW, Path(table).read_text())
}
text = subprocess.check_output([nvcc, "--help"], text=True)
listed = re.findall(r"^--([\w-]+) (.*?) +\(?--?([\w-]+)\)? *$", text, re.MULTILINE)
assert len(listed) == len(re.findall(r"^--", text, re.MULTILINE)) > 100

wrong = []
for long, value, short in listed:
    arity = "List" if value.endswith(",...") else "Value" if value else "Flag"
    # The help omits two of these values, and -gencode's commas are its own.
    if short in ("MF", "qpp-config", "gencode"):
        arity = "Value"
    if rows.get((long, short)) != arity:
        wrong.append(f'{{"{long}", "{short}", {arity}}},')
assert not wrong, "the table lacks:\n" + "\n".join(wrong)
