// The input's first line is a command, and the rest is every response file.
#include "test/unit/CommandInvariant.h"

using namespace cudatidy;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const auto [Line, File] = StringRef(Data, Size).split('\n');
  const auto Parsed = llvm::expectedToOptional(nvcc::parseCommand(
      nvcc::splitCommand(Line), "/build",
      [&](StringRef) -> Expected<std::string> { return File.str(); }));
  if (Parsed && !llvm::all_of(Parsed->Flags, nvcc::isHarmless))
    __builtin_trap();
  return 0;
}
