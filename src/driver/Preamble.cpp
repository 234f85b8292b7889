#include "driver/Preamble.h"

#include "nvcc/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudatidy {
namespace {

bool isInPrelude(StringRef Header) {
  return llvm::is_contained({"stdio.h", "stdlib.h", "string.h", "math.h",
                             "time.h", "cmath", "cstdlib", "cuda_runtime.h",
                             "cuda_runtime_api.h", "device_launch_parameters.h",
                             "vector_types.h", "vector_functions.h"},
                            Header.drop_front().drop_back());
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

/// Ranks the standard's and the toolkit's headers, costliest first. Their order
/// among themselves means nothing, so a run of them is sorted, and files that
/// list them differently share layers.
std::optional<size_t> libraryRank(StringRef Include) {
  static constexpr StringRef Families[] = {"thrust/", "cub/",
                                           "cooperative_groups", "cuda/"};
  static constexpr StringRef Singles[] = {
      "cuda_fp16.h",     "cuda_bf16.h", "cublas_v2.h", "cublasLt.h",
      "curand_kernel.h", "mma.h",       "cuda.h",      "iostream",
      "chrono",          "random",      "thread",      "fstream",
      "sstream",         "string",      "algorithm",   "vector",
      "memory",          "map",         "set",         "list",
      "unordered_map",   "functional",  "numeric",     "iomanip",
      "stdexcept",       "limits",      "array",       "tuple",
      "utility",         "type_traits", "cstdio",      "cstring",
      "cstdint",         "cstddef",     "ctime",       "cfloat",
      "climits",         "stdint.h",    "stddef.h",    "stdbool.h",
      "float.h",         "limits.h",    "unistd.h",    "assert.h",
      "cassert"};
  if (!Include.consume_front("<") || !Include.consume_back(">"))
    return std::nullopt;
  for (const auto &[Rank, Family] : llvm::enumerate(Families))
    if (Include.starts_with(Family))
      return Rank;
  const StringRef *Found = llvm::find(Singles, Include);
  return Found == std::end(Singles)
             ? std::nullopt
             : std::optional(std::size(Families) + (Found - Singles));
}

class Scan {
public:
  Scan(StringRef Directory, const nvcc::Translation &Commands,
       PreambleScanner &Files)
      : Directory(Directory),
        HasPrelude(Commands.Language == nvcc::Dialect::Nvcc), Files(Files) {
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
        Search.push_back(Word);
  }

  Preamble run(StringRef Source) {
    for (const Directive &Line : leadingDirectives(Source)) {
      Depth += int{StringRef(Line.Name).starts_with("if")} -
               int{Line.Name == "endif"};
      if (!canMove(Line) || Depth < 0 || Directory.contains('"'))
        break;
      if (Line.Name == "include" && Pending.empty()) {
        include(Line.Rest, Directory, 0);
        Done = Line.End;
        if (Run.empty() && !Result.Steps.empty())
          Result.Steps.back().End = Done;
        continue;
      }
      endRun();
      const std::string Found =
          Line.Name == "include" ? find(Line.Rest, Directory) : "";
      Pending += "#" + Line.Name + " " +
                 (Found.empty() ? Line.Rest : '"' + Found + '"') + "\n";
      PendingIncludes |=
          Line.Name == "include" && !(HasPrelude && isInPrelude(Line.Rest));
      if (Depth == 0 && std::exchange(PendingIncludes, false))
        Result.Steps.push_back({std::exchange(Pending, ""), Done = Line.End});
    }
    endRun();
    return std::move(Result);
  }

private:
  /// The project's header that \p Spelling names, or nothing.
  std::string find(StringRef Spelling, StringRef Beside) {
    const StringRef Name = Spelling.drop_front().drop_back();
    SmallVector<StringRef> Places;
    if (Spelling.front() == '"')
      Places.push_back(Beside);
    // A project's copy of one of these is a library by its spelling.
    if (Searches && !Name.starts_with("thrust/") && !Name.starts_with("cub/") &&
        !Name.starts_with("cuda/"))
      llvm::append_range(Places, Search);
    for (const StringRef Place : Places) {
      const std::string Path =
          Name.starts_with("/") ? Name.str() : joinPath(Place, Name);
      const Dependency::Kind Found = Files.header(Path).Found;
      Result.Lookups.push_back({Path, Found, ""});
      if (Found == Dependency::Kind::File)
        return Files.header(Path).Path;
    }
    return "";
  }

  /// What a header includes first can as well be included before it, if it is
  /// guarded. Files that reach one header by different ways then share it.
  /// Returns whether that holds for \p Spelling.
  bool include(StringRef Spelling, StringRef Beside, unsigned Nesting) {
    constexpr unsigned MaxNesting = 12;
    if (Spelling.size() < 3 ||
        (Spelling.front() != '"' && Spelling.front() != '<'))
      return false;
    const std::string Path = find(Spelling, Beside);
    if (Path.empty() && HasPrelude && isInPrelude(Spelling))
      return true;
    if (const std::optional<size_t> Rank =
            Path.empty() ? libraryRank(Spelling) : std::nullopt) {
      if (Seen.insert(Spelling).second || Spelling.contains("assert"))
        Run.emplace_back(*Rank, ("#include " + Spelling + "\n").str());
      return true;
    }
    const HeaderOpening Unknown;
    const HeaderOpening &Opening =
        Path.empty() ? Unknown : Files.header(Path).Opening;
    if (Nesting &&
        (!Opening.Guarded || Nesting > MaxNesting || Open.contains(Path)))
      return false;
    if (Opening.Guarded && !Seen.insert(Path).second)
      return true;
    Open.insert(Path);
    for (const std::string &Inner : Opening.Includes)
      if (!include(Inner, llvm::sys::path::parent_path(Path), Nesting + 1))
        break;
    Open.erase(Path);
    endRun();
    Result.Steps.push_back(
        {"#include " + (Path.empty() ? Spelling.str() : '"' + Path + '"') +
             "\n",
         Done});
    return true;
  }

  /// After a part of a run, the file reads the whole run again, and the include
  /// guards leave what is missing.
  void endRun() {
    if (Run.empty())
      return;
    llvm::stable_sort(Run, llvm::less_first());
    Run.erase(llvm::unique(Run), Run.end());
    const unsigned Before = Result.Steps.empty() ? 0 : Result.Steps.back().End;
    for (auto &Header : Run)
      Result.Steps.push_back({std::move(Header.second), Before});
    Result.Steps.back().End = Done;
    Run.clear();
  }

  StringRef Directory;
  bool HasPrelude;
  PreambleScanner &Files;
  SmallVector<StringRef> Search;
  bool Searches = true;
  Preamble Result;
  int Depth = 0;
  /// The offset after the last of the file's directives that is dealt with.
  unsigned Done = 0;
  /// The directives since the last step, where they are more than includes.
  std::string Pending;
  bool PendingIncludes = false;
  std::vector<std::pair<size_t, std::string>> Run;
  llvm::StringSet<> Seen, Open;
};

} // namespace

const PreambleScanner::Header &PreambleScanner::header(StringRef Path) {
  const auto [Entry, New] = Headers.try_emplace(Path);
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

StringRef PreambleScanner::folder(StringRef Path) {
  const auto [Entry, New] = Folders.try_emplace(Path);
  if (New)
    Entry->second = canonicalPath(Path);
  return Entry->second;
}

Preamble PreambleScanner::scan(StringRef Source, StringRef Directory,
                               const nvcc::Translation &Commands) {
  return Scan(Directory, Commands, *this).run(Source);
}

} // namespace cudatidy
