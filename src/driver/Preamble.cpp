#include "driver/Preamble.h"

#include "nvcc/Paths.h"

#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {
namespace {

struct Directive {
  StringRef Name;
  std::string Rest;
  unsigned Tokens = 0;
  unsigned End = 0;
};

/// The directives before the file's first other token.
std::vector<Directive> leadingDirectives(StringRef Source) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.LineComment = true;
  Lexer Raw(SourceLocation(), Options, Source.begin(), Source.begin(),
            Source.end());
  std::vector<Directive> Result;
  Token T;
  Raw.LexFromRawLexer(T);
  while (T.is(tok::hash)) {
    Directive Next;
    while (Raw.LexFromRawLexer(T), T.isNot(tok::eof) && !T.isAtStartOfLine()) {
      Next.End = Raw.getCurrentBufferOffset();
      const StringRef Text = Source.slice(Next.End - T.getLength(), Next.End);
      if (Next.Name.empty())
        Next.Name = Text;
      else
        Next.Rest +=
            (Next.Tokens++ && T.hasLeadingSpace() ? " " : "") + Text.str();
    }
    Result.push_back(std::move(Next));
  }
  return Result;
}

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

class Scanner {
public:
  Scanner(StringRef Directory, bool HasPrelude)
      : Directory(Directory), HasPrelude(HasPrelude) {}

  Preamble scan(StringRef Source) {
    for (Directive &Line : leadingDirectives(Source)) {
      Depth += int{Line.Name.starts_with("if")} - int{Line.Name == "endif"};
      if (!canMove(Line) || Depth < 0 ||
          (Line.Name == "include" && !anchor(Line)))
        break;
      add(Line);
    }
    endRun();
    return std::move(Result);
  }

private:
  /// Spells a header beside the file by its whole path.
  bool anchor(Directive &Line) {
    if (Line.Rest.front() != '"' || Line.Rest[1] == '/')
      return true;
    const std::string Beside =
        joinPath(Directory, StringRef(Line.Rest).trim('"'));
    const bool Found = llvm::sys::fs::is_regular_file(Beside);
    Result.Lookups.push_back(
        {Beside, Found ? Dependency::Kind::File : Dependency::Kind::Missing,
         ""});
    if (Found)
      Line.Rest = '"' + absolutePath(Beside) + '"';
    return !Found || !Directory.contains('"');
  }

  void add(const Directive &Line) {
    const bool Includes = Line.Name == "include";
    if (Includes && HasPrelude && isInPrelude(Line.Rest))
      return;
    const std::string Text = ("#" + Line.Name + " " + Line.Rest + "\n").str();
    const std::optional<size_t> Rank =
        Includes && Pending.empty() ? libraryRank(Line.Rest) : std::nullopt;
    if (Rank) {
      Run.emplace_back(*Rank, Text);
      RunEnd = Line.End;
      return;
    }
    endRun();
    Pending += Text;
    PendingIncludes |= Includes;
    if (Depth == 0 && std::exchange(PendingIncludes, false))
      Result.Steps.push_back({std::exchange(Pending, ""), Line.End});
  }

  /// After a part of a run, the file reads the whole run again, and the include
  /// guards leave what is missing.
  void endRun() {
    if (Run.empty())
      return;
    llvm::stable_sort(Run, llvm::less_first());
    const unsigned Before = Result.Steps.empty() ? 0 : Result.Steps.back().End;
    for (auto &Header : Run)
      Result.Steps.push_back({std::move(Header.second), Before});
    Result.Steps.back().End = RunEnd;
    Run.clear();
  }

  StringRef Directory;
  bool HasPrelude;
  Preamble Result;
  int Depth = 0;
  /// The directives since the last step.
  std::string Pending;
  bool PendingIncludes = false;
  std::vector<std::pair<size_t, std::string>> Run;
  unsigned RunEnd = 0;
};

} // namespace

Preamble scanPreamble(StringRef Source, StringRef Directory, bool HasPrelude) {
  return Scanner(Directory, HasPrelude).scan(Source);
}

} // namespace cudatidy
