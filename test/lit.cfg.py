"""lit's configuration. RUN lines are run by bash, with pipefail but not errexit:
a check inside a loop needs `|| exit 1`.
"""

# lit defines `config` before it runs this file.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

import os
import shlex
import shutil
from pathlib import Path

import lit.formats

root = Path(config.source_root)
build = Path(config.build_root)

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cpp", ".test"]
config.excludes = ["Inputs", "unit", "fuzz"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "test")

for name in ("HOME", "CUDA_PATH", "CUDA_HOME", "CUDA_TIDY_OLD_TOOLKIT"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment["PATH"] = os.pathsep.join([config.llvm_tools, os.environ["PATH"]])
# cuda-tidy keeps its cache under this folder.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

toolkit_nvcc = shutil.which("nvcc", path=os.environ.get("CUDA_PATH", "") + "/bin")
nvcc = toolkit_nvcc or shutil.which("nvcc") or "nvcc"
old_toolkit = os.environ.get("CUDA_TIDY_OLD_TOOLKIT", "")

for name, path in {
    "%cuda-tidy": build / "bin" / "cuda-tidy",
    "%cuda-clangd": build / "bin" / "cuda-clangd",
    "%plugin": build / "lib" / "libCudaTidy.so",
    "%clang-tidy": Path(config.llvm_tools) / "clang-tidy",
    "%nvcc": nvcc,
    "%toolkit": Path(nvcc).resolve().parent.parent,
    "%old-toolkit": old_toolkit,
    "%python": config.python,
    "%root": root,
    "%build": build,
    # `%status N COMMAND...` fails unless the command exits with N.
    "%status": root / "test" / "Inputs" / "expect-status",
}.items():
    config.substitutions.append((name, shlex.quote(str(path))))

# `%enter` splits the test into a fresh project of its own, and goes there.
config.substitutions.append(
    ("%enter", "rm -rf %t && split-file %s %t && cd %t && git init -q -b main")
)

# `%database COMMAND...` writes compile_commands.json for the command's files.
database = root / "test" / "driver" / "Inputs" / "database.py"
config.substitutions.append(("%database", shlex.join([config.python, str(database)])))

# `%cases` runs many small programs as one project; the script says how.
cases = root / "test" / "checks" / "Inputs" / "cases.py"
config.substitutions.append(("%cases", shlex.join([config.python, str(cases)])))

if old_toolkit:
    config.available_features.add("old-toolkit")
if (build / "bin" / "cuda-clangd").exists():
    config.available_features.add("clangd")
for program in ("bear", "parallel"):
    if shutil.which(program):
        config.available_features.add(program)
