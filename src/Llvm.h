// Brings Clang's names, and the LLVM ones that it re-exports, into the project.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace cudatidy {
using namespace clang;

using Strings = std::vector<std::string>;

inline llvm::Error failure(const Twine &Message) {
  return llvm::createStringError(Message);
}
} // namespace cudatidy
