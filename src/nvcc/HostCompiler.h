// Finds the standard library and the version of nvcc's host compiler, from the
// files around it.
#pragma once

#include "Llvm.h"

#include "llvm/Support/VersionTuple.h"

namespace cudatidy::nvcc {

struct HostCompiler {
  /// Such as /usr/lib/gcc/x86_64-linux-gnu/12.
  std::string GccDirectory;
  llvm::VersionTuple GccVersion;
  /// Set for a compiler that carries its own C library, as conda's does.
  std::string Sysroot;
  bool IsClang = false;
};

/// \p Name is a program or, as -ccbin allows, its folder. One that is not on
/// this machine gives the default compiler.
Expected<HostCompiler> findHostCompiler(StringRef Name, StringRef Directory);

} // namespace cudatidy::nvcc
