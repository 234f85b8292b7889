#include "driver/Headers.h"

#include "nvcc/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

const Headers::Header &Headers::header(StringRef Path) {
  const auto [Entry, New] = Known.try_emplace(Path);
  Header &Result = Entry->second;
  llvm::sys::fs::file_status Status;
  if (!New || llvm::sys::fs::status(Path, Status))
    return Result;
  Result.Found = llvm::sys::fs::is_directory(Status)
                     ? Dependency::Kind::Directory
                     : Dependency::Kind::File;
  Result.Path = absolutePath(Path);
  if (Result.Path == Path && llvm::sys::fs::is_regular_file(Status))
    if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
      Result.Opening = readOpening((*Buffer)->getBuffer());
  return Result;
}

StringRef Headers::folder(StringRef Path) {
  const auto [Entry, New] = Folders.try_emplace(Path);
  if (New)
    Entry->second = canonicalPath(Path);
  return Entry->second;
}

ArrayRef<Directive> Headers::directives(StringRef Path) {
  const auto [Entry, New] = Directives.try_emplace(Path);
  if (New && llvm::sys::fs::is_regular_file(Path))
    if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
      Entry->second = allDirectives((*Buffer)->getBuffer());
  return Entry->second;
}

HeaderSearch::HeaderSearch(const nvcc::Translation &Commands, Headers &Files)
    : Files(Files) {
  const Strings &Words = Commands.Passes.front().Arguments;
  // Clang ignores -I for a folder that is a system one as well.
  llvm::StringSet<> System{"/usr/include", "/usr/local/include"};
  for (StringRef Word : Words) {
    // With any other way of finding headers, they are left for Clang to find.
    Searches &= !Word.starts_with("-iquote") && Word != "-I" &&
                Word != "-isystem" &&
                !(Word.starts_with("-I") && Word[2] != '/');
    if (Word.consume_front("-isystem") || Word.consume_front("-idirafter"))
      System.insert(Files.folder(Word));
  }
  for (StringRef Word : Words)
    if (Word.consume_front("-I") && !System.contains(Files.folder(Word)) &&
        !Word.starts_with("/usr/include/"))
      Folders.push_back(Word);
}

std::string HeaderSearch::find(StringRef Spelling, StringRef Beside) {
  const StringRef Name = Spelling.drop_front().drop_back();
  SmallVector<StringRef> Places;
  if (Spelling.front() == '"')
    Places.push_back(Beside);
  // A project's copy of one of these is a library by its spelling.
  if (Searches && !Name.starts_with("thrust/") && !Name.starts_with("cub/") &&
      !Name.starts_with("cuda/"))
    llvm::append_range(Places, Folders);
  for (const StringRef Place : Places) {
    const std::string Path =
        Name.starts_with("/") ? Name.str() : joinPath(Place, Name);
    const Dependency::Kind Found = Files.header(Path).Found;
    Lookups.push_back({Path, Found, ""});
    if (Found == Dependency::Kind::File)
      return Files.header(Path).Path;
  }
  return "";
}

std::optional<Library> libraryHeader(StringRef Spelling) {
  // A name that ends in a slash stands for all that is in the folder.
  static constexpr std::pair<StringRef, unsigned> Table[] = {
      {"thrust/", 1000},
      {"cub/", 1000},
      {"cooperative_groups.h", 300},
      {"cooperative_groups/", 150},
      {"cuda/", 400},
      {"cuda_fp16.h", 0},
      {"cuda_bf16.h", 0},
      {"cublas_v2.h", 100},
      {"cublasLt.h", 100},
      {"curand_kernel.h", 300},
      {"mma.h", 100},
      {"cuda.h", 0},
      {"iostream", 90},
      {"chrono", 0},
      {"random", 100},
      {"thread", 0},
      {"fstream", 100},
      {"sstream", 90},
      {"string", 50}};
  static constexpr StringRef Light[] = {
      "algorithm",   "vector",        "memory",     "map",      "set",
      "list",        "unordered_map", "functional", "numeric",  "iomanip",
      "stdexcept",   "limits",        "array",      "tuple",    "utility",
      "type_traits", "cstdio",        "cstring",    "cstdint",  "cstddef",
      "ctime",       "cfloat",        "climits",    "stdint.h", "stddef.h",
      "stdbool.h",   "float.h",       "limits.h",   "unistd.h", "assert.h",
      "cassert"};
  const StringRef Name = Spelling.slice(1, Spelling.size() - 1);
  for (const auto &[Rank, Row] : llvm::enumerate(Table))
    if (Row.first.ends_with("/") ? Name.starts_with(Row.first)
                                 : Name == Row.first)
      return Library{Rank, Row.second};
  const StringRef *Found = llvm::find(Light, Name);
  if (Found == std::end(Light))
    return std::nullopt;
  return Library{std::size(Table) + (Found - Light), 0};
}

ArrayRef<StringRef> commonStandardHeaders() {
  static constexpr StringRef Names[] = {
      "<algorithm>", "<chrono>",   "<fstream>",     "<functional>",
      "<iomanip>",   "<iostream>", "<limits>",      "<map>",
      "<memory>",    "<numeric>",  "<random>",      "<sstream>",
      "<stdexcept>", "<string>",   "<type_traits>", "<unordered_map>",
      "<utility>",   "<vector>"};
  return Names;
}

bool isInPrelude(StringRef Spelling) {
  return llvm::is_contained({"stdio.h", "stdlib.h", "string.h", "math.h",
                             "time.h", "cmath", "cstdlib", "cuda_runtime.h",
                             "cuda_runtime_api.h", "device_launch_parameters.h",
                             "vector_types.h", "vector_functions.h"},
                            Spelling.drop_front().drop_back());
}

/// A finding can point into a macro's body or at a test of the architecture, so
/// those have to stay in the file.
bool canMove(const Directive &Line) {
  const StringRef Rest = Line.Rest;
  if (Line.Name == "include")
    return Rest.size() > 2 && (Rest.front() == '<' || Rest.front() == '"');
  if (Rest.contains('"') || Rest.contains("__CUDA_ARCH"))
    return false;
  if (Line.Name == "define")
    return Line.Tokens <= 2;
  return llvm::is_contained(
      {"undef", "if", "ifdef", "ifndef", "elif", "else", "endif"}, Line.Name);
}

std::string includeLine(StringRef Path, StringRef Spelling) {
  if (!Path.empty())
    return ("#include \"" + Path + "\"\n").str();
  return libraryHeader(Spelling)
             ? ("#include <" + Spelling.drop_front().drop_back() + ">\n").str()
             : ("#include " + Spelling + "\n").str();
}

} // namespace cudatidy
