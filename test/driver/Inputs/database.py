"""Writes compile_commands.json: one entry for each .cu file among the arguments,
which are a compile command."""

import json
import sys
from pathlib import Path

files = [word for word in sys.argv[1:] if word.endswith(".cu")]
flags = [word for word in sys.argv[1:] if word not in files]
entries = [
    {"directory": str(Path.cwd()), "file": file, "arguments": [*flags, file]}
    for file in files
]
Path("compile_commands.json").write_text(json.dumps(entries))
