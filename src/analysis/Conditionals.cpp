#include "analysis/Conditionals.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

namespace cudatidy {

/// Words before a parenthesis that do no work: keywords, and ways to give up or
/// to quieten a warning.
static bool isHarmlessWord(StringRef Word) {
  return llvm::is_contained({"if", "for", "while", "return", "sizeof"}, Word) ||
         llvm::any_of(
             std::initializer_list<StringRef>{"assert", "unused", "abort",
                                              "trap", "unreachable"},
             [&](StringRef Part) { return Word.contains_insensitive(Part); });
}

bool ArchTest::comparesVersions() const {
  static const llvm::Regex Comparison(
      "__CUDA_ARCH__\\)*(<|<=|>|>=|==|!=)\\(*[1-9A-Za-z_]|[0-9A-Z][<>=]+\\(*__"
      "CUDA_ARCH__");
  return Comparison.match(Text);
}

const std::vector<ArchTest> &ArchTests::in(FileID Source) {
  const auto [Entry, New] = Known.try_emplace(Source);
  std::vector<ArchTest> &Tests = Entry->second;
  const SourceManager &SM = File.sources();
  const StringRef Buffer = New ? SM.getBufferData(Source) : "";
  if (!Buffer.contains("__CUDA_ARCH__"))
    return Tests;
  Lexer Raw(SM.getLocForStartOfFile(Source), File.context().getLangOpts(),
            Buffer.begin(), Buffer.begin(), Buffer.end());
  // For each open conditional, its tests so far.
  std::vector<std::vector<size_t>> Open;
  const auto EachOpen = [&](auto Update) {
    for (const std::vector<size_t> &Chain : Open)
      if (!Chain.empty() && !Tests[Chain.back()].BranchEnd)
        Update(Tests[Chain.back()]);
  };
  bool AfterName = false;
  Token T;
  Raw.LexFromRawLexer(T);
  while (T.isNot(tok::eof)) {
    if (T.isNot(tok::hash) || !T.isAtStartOfLine()) {
      EachOpen([&](ArchTest &Test) {
        Test.HasCode = true;
        Test.HasCall |=
            T.is(tok::lesslessless) || (T.is(tok::l_paren) && AfterName);
      });
      AfterName =
          T.is(tok::raw_identifier) && !isHarmlessWord(T.getRawIdentifier());
      Raw.LexFromRawLexer(T);
      continue;
    }
    ArchTest Line{T.getLocation(), "", SM.getFileOffset(T.getLocation())};
    while (Raw.LexFromRawLexer(T), T.isNot(tok::eof) && !T.isAtStartOfLine())
      Line.Text +=
          Buffer.substr(SM.getFileOffset(T.getLocation()), T.getLength());
    const StringRef Text = Line.Text;
    if (Text.starts_with("if"))
      Open.emplace_back();
    else if (Open.empty() ||
             !(Text.starts_with("el") || Text.starts_with("endif")))
      continue;
    for (const size_t Index : Open.back()) {
      Tests[Index].End = Line.Begin;
      if (!Tests[Index].BranchEnd)
        Tests[Index].BranchEnd = Line.Begin;
    }
    if (Text.starts_with("endif")) {
      Open.pop_back();
    } else if (Text.contains("__CUDA_ARCH__")) {
      Open.back().push_back(Tests.size());
      Tests.push_back(std::move(Line));
    }
  }
  return Tests;
}

std::vector<const ArchTest *> ArchTests::inside(SourceRange Range) {
  const auto [Source, Begin] =
      File.sources().getDecomposedExpansionLoc(Range.getBegin());
  const auto [Last, End] =
      File.sources().getDecomposedExpansionLoc(Range.getEnd());
  std::vector<const ArchTest *> Result;
  if (Source.isValid() && Source == Last)
    for (const ArchTest &Test : in(Source))
      if (Begin < Test.Begin && Test.Begin < End)
        Result.push_back(&Test);
  return Result;
}

std::vector<const ArchTest *> ArchTests::around(SourceLocation Location) {
  const auto [Source, Offset] =
      File.sources().getDecomposedExpansionLoc(Location);
  std::vector<const ArchTest *> Result;
  if (Source.isValid())
    for (const ArchTest &Test : llvm::reverse(in(Source)))
      if (Test.Begin < Offset && Offset < Test.End)
        Result.push_back(&Test);
  return Result;
}

StringRef sourceText(SourceRange Range, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  return Lexer::getSourceText(SM.getExpansionRange(Range), SM,
                              Context.getLangOpts());
}

bool mentionsSide(const Decl &Code) {
  const StringRef Text =
      sourceText(Code.getSourceRange(), Code.getASTContext());
  const auto *Function = dyn_cast<FunctionDecl>(&Code);
  // A function for both sides often tests a macro that stands for the side.
  const bool Shared =
      Function && (Function->isConstexpr() ||
                   executionSpace(*Function) == ExecutionSpace::Both);
  return Text.contains("__CUDA_ARCH") || Text.contains("NV_IF_") ||
         Text.contains("NV_DISPATCH_") || Text.contains("_IF_ON_") ||
         (Shared && (Text.contains("#if") || Text.contains("# if")));
}

} // namespace cudatidy
