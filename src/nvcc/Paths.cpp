#include "nvcc/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <glob.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Full(Path);
  if (!Directory.empty())
    path::make_absolute(Directory, Full);
  std::ignore = fs::make_absolute(Full);
  SmallString<256> Plain(Full);
  path::remove_dots(Plain, /*remove_dot_dot=*/true);
  SmallString<256> Real;
  if (Full.str().contains("..") && !fs::equivalent(Full, Plain) &&
      !fs::real_path(Full, Real))
    return std::string(Real);
  return std::string(Plain);
}

std::string canonicalPath(StringRef Path, StringRef Directory) {
  const std::string Full = absolutePath(Path, Directory);
  SmallString<256> Real;
  return fs::real_path(Full, Real) ? Full : std::string(Real);
}

std::string joinPath(StringRef Directory, const Twine &Rest) {
  SmallString<256> Result(Directory);
  path::append(Result, Rest);
  return std::string(Result);
}

bool isUnder(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

Strings expandGlob(StringRef Pattern) {
  glob_t Matches{};
  Strings Result;
  if (glob(Pattern.str().c_str(), 0, nullptr, &Matches) == 0)
    Result.assign(Matches.gl_pathv, Matches.gl_pathv + Matches.gl_pathc);
  globfree(&Matches);
  llvm::sort(Result,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  return Result;
}

std::optional<std::string> findProgram(StringRef Name, StringRef Directory) {
  if (Name.contains('/')) {
    std::string Path = absolutePath(Name, Directory);
    return fs::exists(Path) ? std::optional(std::move(Path)) : std::nullopt;
  }
  if (!Name.empty())
    if (auto Found = llvm::sys::findProgramByName(Name))
      return *Found;
  return std::nullopt;
}

Expected<std::string> readText(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

std::string executablePath() {
  return fs::getMainExecutable("", reinterpret_cast<void *>(&executablePath));
}

std::string resourceDirectory() {
  return joinPath(path::parent_path(path::parent_path(executablePath())),
                  "lib/cuda-tidy");
}

} // namespace cudatidy
