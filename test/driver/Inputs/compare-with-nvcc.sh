#!/bin/sh
# Usage: compare-with-nvcc.sh PYTHON CUDA_TIDY NVCC, in an empty folder.
set -eu
inputs=$(dirname "$0")
"$1" "$inputs/nvcc_help.py" "$3" "$inputs/../../../src/nvcc/Options.cpp"

touch a.cu pre.h
echo '-I"my inc" -isystem=sys -optf inner.rsp' >outer.rsp
printf '%s\n' '-Iyour\ inc' '"-DA=1,B"' >inner.rsp
"$1" "$inputs/nvcc_dryrun.py" "$2" "$3" "$inputs/dryrun-flags.txt"
NVCC_PREPEND_FLAGS='-DEARLY -Ifirst' NVCC_APPEND_FLAGS='-UC -Ilast' \
  "$1" "$inputs/nvcc_dryrun.py" "$2" "$3" "$inputs/dryrun-flags.txt"
