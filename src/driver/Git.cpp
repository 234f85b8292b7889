#include "driver/Git.h"

#include "nvcc/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {
namespace {

Expected<std::string> git(StringRef WorkTree, ArrayRef<StringRef> Words) {
  const std::optional<std::string> Program = findProgram("git", "");
  if (!Program)
    return failure("git is not installed");
  SmallString<128> Output;
  SmallString<128> Errors;
  for (SmallString<128> *File : {&Output, &Errors})
    if (const auto Error = fs::createTemporaryFile("cuda-tidy", "git", *File))
      return failure("cannot make a temporary file: " + Error.message());
  const llvm::FileRemover RemoveOutput(Output);
  const llvm::FileRemover RemoveErrors(Errors);
  SmallVector<StringRef> Command{"git", "-C", WorkTree};
  llvm::append_range(Command, Words);
  if (llvm::sys::ExecuteAndWait(*Program, Command, std::nullopt,
                                {StringRef(), Output.str(), Errors.str()}) == 0)
    return readText(Output);
  const std::string Said =
      llvm::expectedToOptional(readText(Errors)).value_or("");
  return failure("git " + Words.front() + " failed: " +
                 (Said.empty() ? "no common ancestor; is the clone shallow?"
                               : StringRef(Said).trim()));
}

} // namespace

std::optional<std::string> workTreeOf(StringRef Directory) {
  for (; !Directory.empty();
       Directory = llvm::sys::path::parent_path(Directory))
    if (fs::exists(joinPath(Directory, ".git")))
      return Directory.str();
  return std::nullopt;
}

Expected<Strings> changedFiles(StringRef WorkTree, StringRef Ref) {
  Expected<std::string> Base =
      git(WorkTree, {"merge-base", "--end-of-options", Ref, "HEAD"});
  if (!Base)
    return Base.takeError();
  const std::vector<StringRef> Queries[] = {
      {"diff", "--name-only", "--no-renames", "-z", StringRef(*Base).trim(),
       "--"},
      {"ls-files", "--others", "--exclude-standard", "-z"}};
  Strings Files;
  for (const std::vector<StringRef> &Query : Queries) {
    Expected<std::string> Names = git(WorkTree, Query);
    if (!Names)
      return Names.takeError();
    for (const StringRef Name : llvm::split(*Names, '\0'))
      if (!Name.empty())
        Files.push_back(canonicalPath(Name, WorkTree));
  }
  return Files;
}

} // namespace cudatidy
