#!/usr/bin/env bash
# try-installed.sh PREFIX: uses all that is installed there on the example in
# the current folder. try-installed.check has what it should print.
set -euo pipefail
PATH=$1/bin:$PATH

cmake -S . -B build -GNinja -DCMAKE_PREFIX_PATH="$1" >/dev/null
echo "== linter"
cmake --build build --target lint || echo "status $?"

echo "== plugin"
cuda-tidy -p build --export-database build/clang
clang-tidy --load "$1/lib/libCudaTidy.so" -p build/clang --checks='-*,cuda-printf-*' src/histogram.cu

echo "== server"
echo open src/smooth.cu | ./edit-session cuda-clangd

echo "== man page"
groff -man -Tascii -P-cbou -ww "$1/share/man/man1/cuda-tidy.1" 2>&1

echo "== completion"
# shellcheck source=packaging/completion.bash
source "$1/share/bash-completion/completions/cuda-tidy"
for line in "--export-d" "--format = s" "--explain cuda-pr"; do
  read -ra COMP_WORDS <<<"cuda-tidy $line"
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _cuda_tidy cuda-tidy
  echo "${COMPREPLY[*]}"
done
