// Turns a compile command into the Clang commands that read its file.
#pragma once

#include "nvcc/HostCompiler.h"
#include "nvcc/Paths.h"
#include "nvcc/Toolkit.h"

#include "clang/Tooling/CompilationDatabase.h"

#include <map>

namespace cudatidy::nvcc {

enum class Dialect : uint8_t {
  Nvcc,
  Clang, ///< `clang++ -x cuda`
  Plain, ///< C or C++ with no device side.
};

/// One reading of a file: the host's, or that of one architecture.
struct Pass {
  std::optional<Architecture> Device;
  /// A Clang command without its input file.
  Strings Arguments;

  std::string name() const { return Device ? Device->name() : "host"; }
  auto operator<=>(const Pass &) const = default;
};

struct Translation {
  Dialect Language = Dialect::Nvcc;
  /// The architectures in rising order, then the host.
  std::vector<Pass> Passes;
  std::optional<Toolkit> Cuda;
  HostCompiler Host;
};

/// Whether the name is that of a C or C++ source file.
bool isPlainSource(StringRef File);

/// Whether the command runs nvcc, also through a launcher or a wrapper.
bool isNvccCommand(const tooling::CompileCommand &Command);

/// Whether the command compiles its file as CUDA.
bool compilesCuda(const tooling::CompileCommand &Command);

/// A command for a file that no database lists, with nvcc's or Clang's flags.
tooling::CompileCommand defaultCommand(StringRef File,
                                       ArrayRef<std::string> Flags);

/// Makes a pass report on its own side alone, as when all passes are run.
constexpr StringRef OwnSideFlag = "-D__CUDA_TIDY_OWN_SIDE__";

/// Remembers the toolkits and compilers that it has found. Not thread-safe.
class Translator {
public:
  explicit Translator(std::string CudaPath = "")
      : CudaPath(std::move(CudaPath)) {}

  Expected<Translation> translate(const tooling::CompileCommand &Command);

private:
  Expected<Translation> fromNvcc(const tooling::CompileCommand &Entry,
                                 ArrayRef<std::string> Arguments);
  Expected<Translation> fromClang(const tooling::CompileCommand &Entry,
                                  ArrayRef<std::string> Arguments);
  Expected<Toolkit> toolkit(const ToolkitHints &Hints);
  /// Starts a translation and the part of its command that every dialect has.
  Expected<Strings> start(Translation &Result, StringRef Compiler,
                          StringRef Directory);

  std::string CudaPath;
  std::string Resources = resourceDirectory();
  std::map<ToolkitHints, Toolkit> Toolkits;
  std::map<std::string, HostCompiler> Compilers;
};

} // namespace cudatidy::nvcc
