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

} // namespace

Preamble scanPreamble(StringRef Source, StringRef Directory, bool HasPrelude) {
  Preamble Result;
  std::string Pending;
  bool PendingIncludes = false;
  int Depth = 0;
  for (Directive &Line : leadingDirectives(Source)) {
    Depth += int{Line.Name.starts_with("if")} - int{Line.Name == "endif"};
    if (!canMove(Line) || Depth < 0)
      break;
    if (Line.Name == "include") {
      if (Line.Rest.front() == '"' && Line.Rest[1] != '/') {
        const std::string Beside =
            joinPath(Directory, StringRef(Line.Rest).trim('"'));
        const bool Found = llvm::sys::fs::is_regular_file(Beside);
        Result.Lookups.push_back(
            {Beside, Found ? Dependency::Kind::File : Dependency::Kind::Missing,
             ""});
        if (Found && Directory.contains('"'))
          break;
        if (Found)
          Line.Rest = '"' + absolutePath(Beside) + '"';
      }
      if (HasPrelude && isInPrelude(Line.Rest))
        continue;
      PendingIncludes = true;
    }
    Pending += ("#" + Line.Name + " " + Line.Rest + "\n").str();
    if (Depth == 0 && std::exchange(PendingIncludes, false))
      Result.Steps.push_back({std::exchange(Pending, ""), Line.End});
  }
  return Result;
}

} // namespace cudatidy
