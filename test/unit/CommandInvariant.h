// What holds for any nvcc command, for the property tests and the fuzzer.
#pragma once

#include "nvcc/Command.h"

#include "llvm/ADT/STLExtras.h"

namespace cudatidy::nvcc {

/// Whether a flag is whole, and of a kind that neither loads nor writes a file.
inline bool isHarmless(StringRef Flag) {
  if (Flag.starts_with("-include-"))
    return false;
  for (const StringRef Prefix : {"-D", "-U", "-I/", "-isystem/", "-iquote/",
                                 "-idirafter/", "--sysroot=/"})
    if (Flag.starts_with(Prefix))
      return Flag.size() > 2;
  if (Flag.consume_front("-include") || Flag.consume_front("-ftemplate-depth="))
    return !Flag.empty();
  if (Flag.starts_with("-m"))
    return !Flag.starts_with("-mllvm") && !Flag.starts_with("-module");
  if (Flag.consume_front("-fno-") || Flag.consume_front("-f"))
    return llvm::is_contained({"exceptions", "rtti", "signed-char",
                               "unsigned-char", "short-enums", "short-wchar",
                               "char8_t", "operator-names", "ms-extensions"},
                              Flag);
  return llvm::is_contained({"-O0", "-O1", "-O2", "-O3", "-Os", "-pthread"},
                            Flag);
}

} // namespace cudatidy::nvcc
