// Files that the server makes for Clang to read, and removes when it ends.
#pragma once

#include "nvcc/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

class ScratchFiles {
public:
  ScratchFiles() = default;
  ScratchFiles(const ScratchFiles &) = delete;
  ~ScratchFiles() {
    if (!Directory.empty())
      std::ignore = llvm::sys::fs::remove_directories(Directory);
  }

  /// The same text gives the same path, so that clangd keeps its preamble.
  Expected<std::string> holding(StringRef Text) {
    if (Directory.empty())
      if (const auto Error =
              llvm::sys::fs::createUniqueDirectory("cuda-clangd", Directory)) {
        Directory.clear();
        return failure("cannot make a temporary folder: " + Error.message());
      }
    const std::string Path = joinPath(
        Directory,
        "includer-" + llvm::utohexstr(llvm::xxh3_64bits(Text)) + ".cuh");
    if (!llvm::sys::fs::exists(Path))
      if (auto Error = llvm::writeToOutput(Path, [&](raw_ostream &Out) {
            Out << Text;
            return llvm::Error::success();
          }))
        return Error;
    return Path;
  }

private:
  SmallString<128> Directory;
};

} // namespace cudatidy
