#include "clangd/Commands.h"

#include "nvcc/Database.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <mutex>

namespace path = llvm::sys::path;
using clang::tooling::CompileCommand;

namespace cudatidy {
namespace {

bool hasCudaExtension(StringRef File) {
  return llvm::is_contained({".cu", ".cuh"}, path::extension(File));
}

class Projects {
public:
  /// The nvcc command for \p File, or nothing to leave the file to clangd.
  std::optional<CompileCommand> commandFor(const CompileCommand &Given,
                                           StringRef File) {
    if (Given.Heuristic.empty())
      return ifNvcc(Given);
    // clangd guesses by Clang's options, and so garbles nvcc's.
    Project *Known = projectOf(Given, File);
    if (Known)
      if (const auto Entries = Known->Entries->entriesFor(File);
          !Entries.empty())
        return ifNvcc(Entries.front());
    if (!hasCudaExtension(File) && !nvcc::isNvccCommand(Given) &&
        !nvcc::mentionsCuda(File))
      return std::nullopt;
    if (const CompileCommand *Model = Known ? modelFor(*Known, File) : nullptr)
      return ifNvcc(nvcc::borrowCommand(*Model, File));
    if (hasCudaExtension(File))
      return nvcc::defaultCommand(File, {});
    return std::nullopt;
  }

  nvcc::Translator Commands;

private:
  struct Project {
    llvm::sys::TimePoint<> Modified;
    std::optional<nvcc::Database> Entries;
    /// clangd asks again at every edit, and the search may read every source.
    llvm::StringMap<const CompileCommand *> Models;
  };

  static std::optional<CompileCommand> ifNvcc(const CompileCommand &Command) {
    return nvcc::isNvccCommand(Command) ? std::optional(Command) : std::nullopt;
  }

  Project *projectOf(const CompileCommand &Given, StringRef File) {
    // A guess from another entry runs in the build folder that the editor has
    // named, which may lie outside the sources.
    std::optional<std::string> Path;
    if (StringRef(Given.Heuristic).starts_with("inferred from"))
      Path = nvcc::Database::find(Given.Directory);
    if (!Path)
      Path = nvcc::Database::find(path::parent_path(File));
    llvm::sys::fs::file_status Status;
    if (!Path || llvm::sys::fs::status(*Path, Status))
      return nullptr;
    Project &Known = ByDatabase[*Path];
    if (Known.Modified != Status.getLastModificationTime())
      Known = {Status.getLastModificationTime(),
               llvm::expectedToOptional(nvcc::Database::load(*Path)),
               {}};
    return Known.Entries ? &Known : nullptr;
  }

  /// The entry of a file that includes \p File, or else of the nearest one.
  const CompileCommand *modelFor(Project &Known, StringRef File) {
    const CompileCommand *&Model = Known.Models[File];
    nvcc::IncludeScanner Includes;
    if (!Model)
      Model = Known.Entries->includerOf(File, Commands, Includes);
    if (!Model)
      if (const auto Nearest = Known.Entries->nearest(File); !Nearest.empty())
        Model = Nearest.front();
    return Model;
  }

  std::map<std::string, Project> ByDatabase;
};

/// clangd shows an unknown argument as an error on the file's first line, which
/// is the one way to put a message before the user from here.
Strings commandThatFails(llvm::Error Cause) {
  return {"clang++", "-xc++",
          "--- cuda-clangd cannot read this file's command: " +
              toString(std::move(Cause))};
}

} // namespace

void translateForEditor(CompileCommand &Command, StringRef File) {
  static std::mutex Lock;
  static Projects Known;
  const std::scoped_lock Guard(Lock);
  const std::optional<CompileCommand> Original =
      Known.commandFor(Command, File);
  if (!Original)
    return;
  Expected<nvcc::Translation> Translated = Known.Commands.translate(*Original);
  // The first architecture's pass shows the code that only the device has.
  Command.CommandLine = Translated
                            ? std::move(Translated->Passes.front().Arguments)
                            : commandThatFails(Translated.takeError());
  Command.CommandLine.push_back(File.str());
  Command.Directory = Original->Directory;
  Command.Filename = File;
  Command.Heuristic.clear();
}

} // namespace cudatidy
