#!/usr/bin/env bash
# commit-with-hook.sh REPOSITORY HOOK: makes commits in a copy of example/ that
# has the hook installed. commit-with-hook.check has what they should print.
set -euo pipefail
export PRE_COMMIT_HOME=$PWD.pre-commit
rm -rf "$PRE_COMMIT_HOME"

cat >.pre-commit-config.yaml <<EOF
repos:
  - repo: file://$1
    rev: $(git -C "$1" rev-parse HEAD)
    hooks:
      - id: $2
        verbose: true
EOF
git add -A && git commit -qm "Add the hook"
pre-commit install

# commit NAME FILE TEXT
commit() {
  echo "== $1"
  echo "$3" >>"$2"
  git add -A
  if git commit -qm "$1" 2>&1; then echo COMMITTED; else echo STOPPED; fi
  git reset -q --hard
}

commit "no build folder, bad" src/bad.cu '__global__ void k() { printf("%d", 1.0); }'
commit "no build folder, good" src/good.cu '__global__ void k() { printf("%f", 1.0); }'
cmake -S . -B build >/dev/null
commit "bad file" src/smooth.cu '__global__ void k() { printf("%d", 1.0); }'
commit "bad header" include/device_buffer.cuh '__device__ inline void f() { printf("%d", 1.0); }'
commit "good header" include/histogram.h 'constexpr int More = 1;'
commit "no CUDA" src/main.cpp '// A comment.'
