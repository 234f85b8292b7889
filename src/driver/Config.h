// Combines .clang-tidy files and the command line into each file's options.
#pragma once

#include "driver/Flags.h"

#include "clang-tidy/ClangTidyOptions.h"

#include <map>

namespace cudatidy {

struct Settings {
  tidy::ClangTidyOptions Options;
  tidy::ClangTidyGlobalOptions Global;
  Strings EnabledChecks;
  /// Stock checks need the whole AST and every preprocessor event.
  bool HasStockChecks = false;
  bool FixNotes = false;
  /// Equal for settings that give equal results.
  std::string Identity;
};

class Configuration {
public:
  static Expected<Configuration> create(const Flags &Given);

  /// The result lives as long as this object.
  Expected<const Settings *> forFile(StringRef File);

private:
  explicit Configuration(const Flags &Given) : Given(Given) {}
  /// What the .clang-tidy files in and above \p Directory say.
  static Expected<tidy::ClangTidyOptions> fromFiles(StringRef Directory);
  Expected<Settings> settle(const tidy::ClangTidyOptions &Stored) const;

  const Flags &Given;
  tidy::ClangTidyGlobalOptions Global;
  std::optional<tidy::ClangTidyOptions> Explicit;
  std::map<std::string, const Settings *> ByDirectory;
  std::map<std::string, Settings> ByContents;
};

} // namespace cudatidy
