// A project's compile_commands.json.
#pragma once

#include "nvcc/Includes.h"

namespace cudatidy::nvcc {

class Database {
public:
  /// \p Path is the file or its folder.
  static Expected<Database> load(StringRef Path);

  /// Looks in \p Directory, its build folders, and the same above it.
  static std::optional<std::string> find(StringRef Directory);

  StringRef path() const { return Path; }

  /// Each entry's Filename and Directory are absolute.
  ArrayRef<tooling::CompileCommand> entries() const { return Entries; }

  std::vector<tooling::CompileCommand> entriesFor(StringRef File) const;

  /// The CUDA entries, those whose files are nearest to \p File first.
  std::vector<const tooling::CompileCommand *> nearest(StringRef File) const;

  /// The nearest CUDA entry whose file may include \p Header.
  const tooling::CompileCommand *includerOf(StringRef Header,
                                            Translator &Commands,
                                            IncludeScanner &Includes) const;

private:
  std::string Path;
  std::vector<tooling::CompileCommand> Entries;
  llvm::StringMap<std::vector<size_t>> ByFile;
  /// The indices of the entries that compile CUDA.
  std::vector<size_t> Cuda;
};

/// \p Entry's command, applied to another file. Headers become CUDA.
tooling::CompileCommand borrowCommand(tooling::CompileCommand Entry,
                                      StringRef File);

} // namespace cudatidy::nvcc
