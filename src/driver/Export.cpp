#include "driver/Export.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

namespace cudatidy {
namespace {

Strings wholeCommand(const Target &Source, const nvcc::Pass &Pass) {
  Strings Words = Pass.Arguments;
  Words.push_back(nvcc::OwnSideFlag.str());
  Words.push_back(Source.File);
  return Words;
}

} // namespace

llvm::Error exportDatabase(ArrayRef<Target> Targets, StringRef Directory,
                           StringRef Original) {
  const std::string Path = joinPath(Directory, "compile_commands.json");
  if (llvm::sys::fs::equivalent(Path, Original))
    return failure("--export-database would overwrite the project's own '" +
                   Path + "'");
  if (const auto Error = llvm::sys::fs::create_directories(Directory))
    return failure("cannot create '" + Directory + "': " + Error.message());
  llvm::json::Array Entries;
  for (const Target &Source : Targets)
    for (const nvcc::Pass &Pass : Source.Commands->Passes)
      Entries.push_back(llvm::json::Object{
          {"directory", asUtf8(Source.Directory)},
          {"file", asUtf8(Source.File)},
          {"arguments", llvm::json::Array(llvm::map_to_vector(
                            wholeCommand(Source, Pass), asUtf8))}});
  return llvm::writeToOutput(Path, [&](raw_ostream &Out) {
    llvm::json::OStream(Out, 2).value(std::move(Entries));
    Out << "\n";
    return llvm::Error::success();
  });
}

void showCommands(ArrayRef<Target> Targets, StringRef Database,
                  raw_ostream &Out) {
  Out << "database: " << (Database.empty() ? "none" : Database) << "\n";
  for (const Target &Source : Targets) {
    const nvcc::Translation &Commands = *Source.Commands;
    Out << "\n" << Source.File << "\n";
    if (const auto &Cuda = Commands.Cuda)
      Out << "  toolkit: CUDA " << Cuda->Major << "." << Cuda->Minor << " in "
          << Cuda->Root << ", from " << Cuda->FoundBy << "\n";
    Out << "  standard library: " << Commands.Host.GccDirectory << "\n";
    for (const nvcc::Pass &Pass : Commands.Passes) {
      Out << "  " << Pass.name() << ":";
      for (const std::string &Word : wholeCommand(Source, Pass))
        llvm::sys::printArg(Out << " ", Word,
                            StringRef(Word).find_first_of(
                                "'`;&|<>()*?[]{}#~!\t\n") != StringRef::npos);
      Out << "\n";
    }
  }
}

} // namespace cudatidy
