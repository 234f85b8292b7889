// Decides which files to analyse, and under which commands.
#pragma once

#include "driver/Config.h"
#include "driver/Finding.h"
#include "nvcc/Database.h"

namespace cudatidy {

/// A file under one of its distinct commands.
struct Target {
  std::string File;
  std::string Directory;
  /// Targets with equal commands share one.
  std::shared_ptr<const nvcc::Translation> Commands;
  std::string CommandsHash;
  const Settings *Config = nullptr;
  /// The headers that it is analysed for. Where only they were asked for, its
  /// other findings are left out.
  Strings ForHeaders;
  bool Requested = true;
};

class Selection {
public:
  /// What cannot be selected goes into the failures of \p Out.
  Selection(const Flags &Given, Configuration &Config, Report &Out)
      : Given(Given), Config(Config), Out(Out), Commands(Given.CudaPath) {}

  /// Also sets the report's root.
  Expected<std::vector<Target>> select();

  /// For headers that their includers turned out not to include.
  std::vector<Target> alone(ArrayRef<std::string> Headers);

  StringRef databasePath() const { return Project ? Project->path() : ""; }
  /// Files that were named or found, but hold nothing to analyse.
  const Strings &skipped() const { return Skipped; }

private:
  llvm::Error openDatabase();
  void addDirectory(const std::string &Directory);
  void addFile(const std::string &File);
  /// Finds each header a file that includes it, or else takes it alone.
  void addHeaders();
  void addUnlisted(const std::string &File);
  Target *add(const tooling::CompileCommand &Command, bool Requested = true);
  std::string findRoot() const;
  llvm::Error keepChanged();
  llvm::Error keepShard();

  const Flags &Given;
  Configuration &Config;
  Report &Out;
  nvcc::Translator Commands;
  nvcc::IncludeScanner Scanner;
  std::optional<nvcc::Database> Project;
  std::vector<Target> Targets;
  Strings Headers;
  Strings Skipped;
  llvm::StringMap<size_t> TargetIndex;
  llvm::StringMap<std::shared_ptr<const nvcc::Translation>> Translations;
};

} // namespace cudatidy
