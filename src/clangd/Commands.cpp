#include "clangd/Commands.h"

#include "clangd/Context.h"
#include "clangd/Scratch.h"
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

/// clangd shows an unknown argument as an error on the file's first line, which
/// is the one way to put a message before the user from here.
Strings commandThatFails(llvm::Error Cause) {
  return {"clang++", "-xc++",
          "--- cuda-clangd cannot read this file's command: " +
              toString(std::move(Cause))};
}

class Projects {
public:
  void translate(CompileCommand &Command, StringRef File) {
    const std::optional<Choice> Chosen = choose(Command, File);
    if (!Chosen || !nvcc::isNvccCommand(Chosen->Command))
      return;
    Expected<Strings> Words = arguments(*Chosen, File);
    Command.CommandLine =
        Words ? std::move(*Words) : commandThatFails(Words.takeError());
    Command.CommandLine.push_back(File.str());
    Command.Directory = Chosen->Command.Directory;
    Command.Filename = File;
    Command.Heuristic.clear();
  }

private:
  struct Choice {
    CompileCommand Command;
    /// For a header, the source file that includes it.
    const CompileCommand *Includer = nullptr;
  };

  struct Project {
    llvm::sys::TimePoint<> Modified;
    std::optional<nvcc::Database> Entries;
    /// clangd asks again at every edit, and the search may read every source.
    llvm::StringMap<const CompileCommand *> Includers;
  };

  /// Nothing leaves the file to clangd.
  std::optional<Choice> choose(const CompileCommand &Given, StringRef File) {
    if (Given.Heuristic.empty())
      return Choice{Given};
    // clangd guesses by Clang's options, and so garbles nvcc's.
    if (Project *Known = projectOf(Given, File)) {
      if (const auto Entries = Known->Entries->entriesFor(File);
          !Entries.empty())
        return Choice{Entries.front()};
      const CompileCommand *Includer = includerOf(*Known, File);
      if (!nvcc::isNvccCommand(Given) && !isCuda(File, Includer))
        return std::nullopt;
      if (Includer)
        return Choice{nvcc::borrowCommand(*Includer, File), Includer};
      if (const auto Nearest = Known->Entries->nearest(File); !Nearest.empty())
        return Choice{nvcc::borrowCommand(*Nearest.front(), File)};
    }
    if (hasCudaExtension(File))
      return Choice{nvcc::defaultCommand(File, {})};
    return std::nullopt;
  }

  /// A header may hide CUDA's keywords behind the macros of another.
  bool isCuda(StringRef File, const CompileCommand *Includer) {
    if (hasCudaExtension(File) || nvcc::mentionsCuda(File))
      return true;
    if (!Includer)
      return false;
    const auto Translated =
        llvm::expectedToOptional(Commands.translate(*Includer));
    return Translated &&
           llvm::any_of(
               nvcc::IncludeScanner().closure(File, *Translated).Files.keys(),
               nvcc::mentionsCuda);
  }

  Expected<Strings> arguments(const Choice &Chosen, StringRef File) {
    Expected<nvcc::Translation> Translated = Commands.translate(Chosen.Command);
    if (!Translated)
      return Translated.takeError();
    // The first architecture's pass shows the code that only the device has.
    Strings Words = Translated->Passes.front().Arguments;
    if (Chosen.Includer) {
      Expected<std::string> Context = Scratch.holding(
          textBefore(File, Chosen.Includer->Filename, *Translated));
      if (!Context)
        return Context.takeError();
      Words.push_back("-include" + *Context);
    }
    return Words;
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

  const CompileCommand *includerOf(Project &Known, StringRef File) {
    const auto [Entry, New] = Known.Includers.try_emplace(File);
    if (nvcc::IncludeScanner Includes; New && !nvcc::isPlainSource(File))
      Entry->second = Known.Entries->includerOf(File, Commands, Includes);
    return Entry->second;
  }

  nvcc::Translator Commands;
  ScratchFiles Scratch;
  std::map<std::string, Project> ByDatabase;
};

} // namespace

void translateForEditor(CompileCommand &Command, StringRef File) {
  static std::mutex Lock;
  static Projects Known;
  const std::scoped_lock Guard(Lock);
  Known.translate(Command, File);
}

} // namespace cudatidy
