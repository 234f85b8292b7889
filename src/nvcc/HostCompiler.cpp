#include "nvcc/HostCompiler.h"

#include "nvcc/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy::nvcc {
namespace {

bool hasCxxHeaders(StringRef Prefix, StringRef Directory) {
  const StringRef Version = path::filename(Directory);
  const StringRef Triple = path::filename(path::parent_path(Directory));
  return fs::exists(joinPath(Directory, "include/c++")) ||
         fs::exists(joinPath(Prefix, "include/c++/" + Version)) ||
         fs::exists(joinPath(Prefix, Triple + "/include/c++/" + Version));
}

/// The newest GCC under \p Prefix of the major version wanted, or of any.
std::optional<HostCompiler> findUnder(StringRef Prefix, unsigned Major) {
  const llvm::Triple Machine(llvm::sys::getProcessTriple());
  const Strings Installed = expandGlob(
      joinPath(Prefix, "lib*/gcc/" + Machine.getArchName() + "*linux*/*"));
  for (const std::string &Directory : llvm::reverse(Installed)) {
    HostCompiler Result;
    if (Result.GccVersion.tryParse(path::filename(Directory)) ||
        (Major && Result.GccVersion.getMajor() != Major) ||
        !hasCxxHeaders(Prefix, Directory))
      continue;
    Result.GccDirectory = Directory;
    const std::string Sysroot = joinPath(
        Prefix, path::filename(path::parent_path(Directory)) + "/sysroot");
    if (fs::exists(Sysroot))
      Result.Sysroot = Sysroot;
    return Result;
  }
  return std::nullopt;
}

std::optional<HostCompiler> findBeside(StringRef Name, StringRef Directory) {
  std::optional<std::string> Program = findProgram(Name, Directory);
  if (Program && fs::is_directory(*Program))
    Program = findProgram(joinPath(*Program, "gcc"), "");
  if (!Program)
    return std::nullopt;
  const std::string Real = canonicalPath(*Program);
  const StringRef File = path::filename(Real);
  unsigned Major = 0;
  if (!File.contains("clang"))
    File.rsplit('-').second.split('.').first.getAsInteger(10, Major);
  return findUnder(path::parent_path(path::parent_path(Real)), Major);
}

} // namespace

Expected<HostCompiler> findHostCompiler(StringRef Name, StringRef Directory) {
  std::optional<HostCompiler> Found = findBeside(Name, Directory);
  if (!Found)
    Found = findBeside("gcc", "");
  if (!Found)
    Found = findUnder("/usr", 0);
  if (!Found)
    return failure("no C++ standard library headers found; install g++ (on "
                   "Debian, libstdc++-12-dev is enough)");
  Found->IsClang = path::filename(Name).contains("clang");
  return *Found;
}

} // namespace cudatidy::nvcc
