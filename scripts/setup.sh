# shellcheck shell=bash
# Installs what the project's scripts need and the machine lacks. Debian's
# packages go into the system, and everything else under build/deps.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
deps=$build/deps

say() { printf '== %s\n' "$*" >&2; }

# need_debian PACKAGE...
need_debian() {
  if ! command -v apt-get >/dev/null; then
    say "Not Debian, so the equivalents of these must be installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "Installing ${missing[*]}"
  # One broken source makes the update fail, though the others were read.
  "${as_root[@]}" apt-get update -qq || say "Some of apt's sources could not be read"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 || {
    say "apt failed. docs/install.md says where other systems get LLVM 22."
    return 1
  }
}

need_build_tools() {
  need_debian bolt-22 ca-certificates clang-22 cmake g++ git libbolt-22-dev libclang-22-dev \
    libzstd-dev lld-22 llvm-22-dev ninja-build python3 python3-venv zlib1g-dev
}

# need_python PIP-ARGUMENT...: installs into a virtual environment on PATH.
need_python() {
  [[ -x $deps/venv/bin/pip ]] || python3 -m venv "$deps/venv"
  [[ $PATH == "$deps/venv/bin:"* ]] || export PATH=$deps/venv/bin:$PATH
  (($# == 0)) || pip install -q "$@"
}

# once NAME COMMAND...: has the command fill build/deps/NAME, unless it has.
once() {
  local directory=$deps/$1
  [[ ! -e $directory/.complete ]] || return 0
  say "Installing $1 into $directory"
  rm -rf "$directory"
  "${@:2}" "$directory" >&2 && touch "$directory/.complete"
}

# from_pip PACKAGE... DIRECTORY
from_pip() { need_python --no-deps --no-compile --target "${*: -1}" "${@:1:$#-1}"; }

# from_conda PACKAGE... DIRECTORY
from_conda() { micromamba create -q -y -c conda-forge -p "${*: -1}" "${@:1:$#-1}"; }

# need_cuda MAJOR: exports CUDA_PATH, a toolkit of at least that version, and
# puts its nvcc on PATH.
need_cuda() {
  local nvcc
  nvcc=$(PATH=${CUDA_PATH:+$CUDA_PATH/bin:}$PATH:/usr/local/cuda/bin command -v nvcc || true)
  if [[ $nvcc && $("$nvcc" --version) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= $1)); then
    # The nvcc on PATH may be a script that starts the real one.
    CUDA_PATH=$(realpath "$("$nvcc" --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ _HERE_=//p')/..")
  else
    once cuda-13 from_pip nvidia-cuda-{nvcc,crt}==13.0.88 nvidia-nvvm==13.0.88 \
      nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-curand==10.4.0.35
    CUDA_PATH=$deps/cuda-13/nvidia/cu13
    # nvcc and CMake look for these names, which the wheels lack.
    ln -sfn lib "$CUDA_PATH/lib64"
    ln -sf libcudart.so.13 "$CUDA_PATH/lib/libcudart.so"
  fi
  export CUDA_PATH PATH=$CUDA_PATH/bin:$PATH
}

# Exports CUDA_TIDY_OLD_TOOLKIT, the oldest CUDA that the project supports.
need_old_cuda() {
  if [[ ${CUDA_TIDY_OLD_TOOLKIT:-} ]]; then
    return
  elif command -v micromamba >/dev/null; then
    once cuda-12.0 from_conda cuda-version=12.0 cuda-nvcc-impl
    export CUDA_TIDY_OLD_TOOLKIT=$deps/cuda-12.0
  else
    # These have no nvcc, and CCCL's wheels lack their public headers before 12.3.
    once cuda-12.0-headers from_pip nvidia-cuda-nvcc-cu12==12.0.140 \
      nvidia-cuda-runtime-cu12==12.0.146 nvidia-cuda-cccl-cu12==12.3.101.post1
    export CUDA_TIDY_OLD_TOOLKIT=$deps/cuda-12.0-headers/nvidia
  fi
}

# configure CMAKE-ARGUMENT...: an existing build keeps its generator and compiler.
configure() {
  local first=()
  if [[ ! -e $build/CMakeCache.txt ]]; then
    if command -v ninja >/dev/null; then first+=(-GNinja); fi
    if command -v clang++-22 >/dev/null; then
      first+=(-DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22)
    fi
  fi
  say "Building in $build"
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
  cmake -S "$root" -B "$build" --log-level=WARNING "${first[@]}" "$@"
}
