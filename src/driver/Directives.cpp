#include "driver/Directives.h"

#include "clang/Lex/Lexer.h"

namespace cudatidy {

namespace {

class ScopeReader {
public:
  /// Takes each token. Whether it ends a `using namespace` for a library,
  /// outside any function.
  bool opensLibrary(const Token &T) {
    const StringRef Word =
        T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
    const bool Opens = First == "using" && Last == "namespace" && Depth == 0 &&
                       llvm::is_contained({"std", "cuda", "cub", "thrust",
                                           "cooperative_groups", "nvcuda"},
                                          Word);
    if (T.is(tok::l_brace) &&
        (Depth > 0 || (First != "namespace" && First != "extern")))
      ++Depth;
    else if (T.is(tok::r_brace) && Depth > 0)
      --Depth;
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      First = "";
    else if (First.empty() || Word == "using")
      First = Word;
    Last = Word;
    return Opens;
  }

private:
  StringRef First, Last;
  unsigned Depth = 0;
};

} // namespace

static std::vector<Directive> readDirectives(StringRef Source, bool PastCode) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.LineComment = true;
  Options.CPlusPlus14 = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Source.begin(), Source.begin(),
            Source.end());
  std::vector<Directive> Result;
  ScopeReader Scopes;
  Token T;
  Raw.LexFromRawLexer(T);
  while (T.is(tok::hash) || (PastCode && T.isNot(tok::eof))) {
    if (T.isNot(tok::hash) || !T.isAtStartOfLine()) {
      if (Scopes.opensLibrary(T))
        Result.push_back({"using", "", 0, Raw.getCurrentBufferOffset()});
      Raw.LexFromRawLexer(T);
      continue;
    }
    Directive Next;
    while (Raw.LexFromRawLexer(T), T.isNot(tok::eof) && !T.isAtStartOfLine()) {
      Next.End = Raw.getCurrentBufferOffset();
      const StringRef Text = Source.slice(Next.End - T.getLength(), Next.End);
      if (Next.Name.empty())
        Next.Name = Text.str();
      else
        Next.Rest +=
            (Next.Tokens++ && T.hasLeadingSpace() ? " " : "") + Text.str();
    }
    Result.push_back(std::move(Next));
  }
  return Result;
}

std::vector<Directive> leadingDirectives(StringRef Source) {
  return readDirectives(Source, /*PastCode=*/false);
}

std::vector<Directive> allDirectives(StringRef Source) {
  return readDirectives(Source, /*PastCode=*/true);
}

HeaderOpening readOpening(StringRef Source) {
  const std::vector<Directive> All = leadingDirectives(Source);
  ArrayRef<Directive> Lines = All;
  HeaderOpening Result;
  // A macro's default, `#ifndef N / #define N 1 / #endif`, looks like a guard.
  if (Lines.size() > 1 && Lines[0].Name == "ifndef" &&
      Lines[1].Name == "define" && Lines[1].Rest == Lines[0].Rest &&
      (Lines.size() == 2 || Lines[2].Name != "endif") &&
      Source.rsplit("\n#").second.ltrim().starts_with("endif")) {
    Result.Guarded = true;
    Lines = Lines.drop_front(2);
  }
  while (!Lines.empty()) {
    if (Lines[0].Name == "pragma" && Lines[0].Rest == "once") {
      Result.Guarded = true;
    } else if (Lines[0].Name == "include") {
      Result.Includes.push_back(Lines[0].Rest);
    } else if (Lines.size() > 2 && Lines[0].Name == "ifdef" &&
               StringRef(Lines[1].Rest).starts_with("warning") &&
               Lines[1].Name == "pragma" && Lines[2].Name == "endif") {
      Lines = Lines.drop_front(2);
    } else {
      break;
    }
    Lines = Lines.drop_front();
  }
  return Result;
}

} // namespace cudatidy
