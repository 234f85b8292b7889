#include "clangd/Commands.h"

#include "nvcc/Database.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <mutex>

namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

class Projects {
public:
  std::optional<tooling::CompileCommand> commandFor(const tooling::CompileCommand &Given, StringRef File) {
    const bool Listed = Given.Heuristic.empty();
    if (Listed)
      return nvcc::isNvccCommand(Given) ? std::optional(Given) : std::nullopt;
    // clangd guesses by Clang's options, and so garbles nvcc's.
    const bool IsCuda = path::extension(File) == ".cu" || path::extension(File) == ".cuh";
    const nvcc::Database *Project = databaseFor(File);
    if (!Project)
      return IsCuda ? std::optional(nvcc::defaultCommand(File, {})) : std::nullopt;
    if (const auto Entries = Project->entriesFor(File); !Entries.empty())
      return nvcc::isNvccCommand(Entries[0]) ? std::optional(Entries[0]) : std::nullopt;
    if (!IsCuda && !nvcc::isNvccCommand(Given) && !nvcc::mentionsCuda(File))
      return std::nullopt;
    nvcc::IncludeScanner Includes;
    const tooling::CompileCommand *Model = Project->includerOf(File, Commands, Includes);
    if (const auto Nearest = Project->nearest(File); !Model && !Nearest.empty())
      Model = Nearest.front();
    if (!Model)
      return IsCuda ? std::optional(nvcc::defaultCommand(File, {})) : std::nullopt;
    return nvcc::isNvccCommand(*Model) ? std::optional(nvcc::borrowCommand(*Model, File)) : std::nullopt;
  }

  nvcc::Translator Commands;

private:
  struct Loaded {
    llvm::sys::TimePoint<> Modified;
    std::optional<nvcc::Database> Entries;
  };

  const nvcc::Database *databaseFor(StringRef File) {
    const std::optional<std::string> Path = nvcc::Database::find(path::parent_path(File));
    llvm::sys::fs::file_status Status;
    if (!Path || llvm::sys::fs::status(*Path, Status))
      return nullptr;
    Loaded &Known = Databases[*Path];
    if (std::exchange(Known.Modified, Status.getLastModificationTime()) != Status.getLastModificationTime())
      Known.Entries = llvm::expectedToOptional(nvcc::Database::load(*Path));
    return Known.Entries ? &*Known.Entries : nullptr;
  }

  std::map<std::string, Loaded> Databases;
};

} // namespace

void translateForEditor(tooling::CompileCommand &Command, StringRef File) {
  static std::mutex Lock;
  static Projects Known;
  const std::scoped_lock Guard(Lock);
  const std::optional<tooling::CompileCommand> Original = Known.commandFor(Command, File);
  if (!Original)
    return;
  Expected<nvcc::Translation> Translated = Known.Commands.translate(*Original);
  if (!Translated) {
    llvm::errs() << "cuda-clangd: " << File << ": " << toString(Translated.takeError()) << "\n";
    return;
  }
  // The first architecture's pass shows the code that only the device has.
  Command.Directory = Original->Directory;
  Command.CommandLine = std::move(Translated->Passes.front().Arguments);
  Command.CommandLine.push_back(File.str());
  Command.Filename = File;
  Command.Heuristic.clear();
}

} // namespace cudatidy
