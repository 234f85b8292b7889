// The command line.
#pragma once

#include "Llvm.h"

#include <optional>

namespace cudatidy {

enum class Format : uint8_t { Text, Json, Sarif, GitHub, GitLab };

struct Flags {
  Strings Paths;
  std::string BuildPath;
  /// What follows `--`.
  std::optional<Strings> CompileFlags;
  std::string CudaPath;
  Strings ExtraArgs, ExtraArgsBefore, RemovedArgs;
  std::string ChangedSince;
  std::string Shard;
  std::string VfsOverlay;

  std::optional<std::string> Checks, WarningsAsErrors, HeaderFilter,
      ExcludeHeaderFilter;
  std::string Config, ConfigFile, LineFilter;
  bool SystemHeaders = false;
  bool AllowNoChecks = false;

  Format Output = Format::Text;
  std::optional<bool> Colour;
  bool Quiet = false;
  bool Fix = false;
  bool FixErrors = false;
  bool FixNotes = false;
  std::string ExportFixes, Baseline, WriteBaseline;

  unsigned Jobs = 0;
  unsigned TimeoutSeconds = 0;
  /// Empty when nothing is to be kept.
  std::string CacheDirectory;
  unsigned CacheMegabytes = 0;
  bool Plain = false;
  bool Timings = false;

  bool ListChecks = false;
  bool DumpConfig = false;
  bool VerifyConfig = false;
  bool ShowCommands = false;
  bool Merge = false;
  std::string Explain, ExportDatabase;
};

/// Prints the cause and gives nothing if the command line is wrong.
std::optional<Flags> parseFlags(ArrayRef<const char *> Arguments);

} // namespace cudatidy
