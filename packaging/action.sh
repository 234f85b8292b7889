#!/usr/bin/env bash
# The steps of action.yml, which passes its inputs as INPUT_* variables.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$GITHUB_ACTION_PATH/scripts/setup.sh"
deps=$RUNNER_TEMP/cuda-tidy

step_version() {
  cd "$root"
  local hash
  hash=$(find CMakeLists.txt pyproject.toml checks cmake docs packaging src -type f -print0 |
    sort -z | xargs -0 sha256sum /etc/os-release | sha256sum)
  echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
}

step_install() {
  need_debian ca-certificates g++ git python3 python3-venv
  local wheel=$INPUT_WHEEL
  if [[ ! $wheel ]]; then
    compgen -G "$deps/wheel/*.whl" >/dev/null || "$root/scripts/wheel" "$deps/wheel"
    wheel=$(echo "$deps"/wheel/*.whl)
  fi
  [[ $wheel == *://* ]] || wheel=file://$(realpath "$wheel")
  need_python "cuda-tidy[headers] @ $wheel"
}

step_lint() {
  local words paths flags report=$deps/report.json status=0
  mapfile -t words < <(grep . <<<"$INPUT_ARGS")
  mapfile -t paths < <(grep . <<<"$INPUT_PATHS")
  mapfile -t flags < <(grep . <<<"$INPUT_FLAGS")
  [[ $INPUT_BUILD_DIR ]] || ((${#paths[@]})) || paths=(.)
  words+=(${INPUT_BUILD_DIR:+-p "$INPUT_BUILD_DIR"})
  words+=(${INPUT_BASELINE:+--baseline "$INPUT_BASELINE"})
  words+=(${INPUT_CHANGED_SINCE:+--changed-since "$INPUT_CHANGED_SINCE"})
  PATH=$deps/venv/bin:$PATH
  # In a container the checkout belongs to the runner's user, and git refuses it.
  export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0=$PWD
  # One analysis serves both formats. Its status is the action's, and the
  # conversions only repeat it.
  cuda-tidy --format=json "${words[@]}" "${paths[@]}" ${flags:+-- "${flags[@]}"} \
    >"$report" || status=$?
  cuda-tidy --quiet --merge --format=github "$report" || true
  if [[ $INPUT_SARIF_FILE ]]; then
    cuda-tidy --quiet --merge --format=sarif "$report" >"$INPUT_SARIF_FILE" || true
  fi
  return "$status"
}

"step_$1"
