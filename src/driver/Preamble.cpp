#include "driver/Preamble.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudatidy {
namespace {

class Scan {
public:
  Scan(StringRef Directory, const nvcc::Translation &Commands, Headers &Files)
      : Directory(Directory),
        HasPrelude(Commands.Language == nvcc::Dialect::Nvcc), Files(Files),
        Search(Commands, Files) {}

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
          Line.Name == "include" ? Search.find(Line.Rest, Directory) : "";
      Pending += "#" + Line.Name + " " +
                 (Found.empty() ? Line.Rest : '"' + Found + '"') + "\n";
      PendingIncludes |=
          Line.Name == "include" && !(HasPrelude && isInPrelude(Line.Rest));
      if (Depth == 0 && std::exchange(PendingIncludes, false))
        Result.Steps.push_back({std::exchange(Pending, ""), Done = Line.End});
    }
    endRun();
    Result.Lookups = std::move(Search.Lookups);
    return std::move(Result);
  }

private:
  /// What a header includes first can as well be included before it, if it is
  /// guarded. Files that reach one header by different ways then share it.
  /// Returns whether that holds for \p Spelling.
  bool include(StringRef Spelling, StringRef Beside, unsigned Nesting) {
    constexpr unsigned MaxNesting = 12;
    if (Spelling.size() < 3 ||
        (Spelling.front() != '"' && Spelling.front() != '<'))
      return false;
    const std::string Path = Search.find(Spelling, Beside);
    if (Path.empty() && HasPrelude && isInPrelude(Spelling))
      return true;
    // A run of these is sorted, so that files that list them differently share
    // layers.
    if (const std::optional<Library> Known =
            Path.empty() ? libraryHeader(Spelling) : std::nullopt) {
      if (Seen.insert(Spelling).second || Spelling.contains("assert"))
        Run.emplace_back(Known->Rank, includeLine("", Spelling));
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
    Result.Steps.push_back({includeLine(Path, Spelling), Done});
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
  Headers &Files;
  HeaderSearch Search;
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

Preamble scanPreamble(StringRef Source, StringRef Directory,
                      const nvcc::Translation &Commands, Headers &Files) {
  return Scan(Directory, Commands, Files).run(Source);
}

} // namespace cudatidy
