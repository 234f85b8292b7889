// nvcc parses text that the host compiler has preprocessed, so it accepts
// spellings that Clang's preprocessor does not.
#include "nvcc/dialect/Dialect.h"

#include "clang/Lex/Lexer.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy::nvcc {
namespace {

/// A quick test that spares nearly every file the lexing.
bool mayHaveSpacedBrackets(StringRef Text) {
  for (const auto &[Pair, Third] : {std::pair("<<", "<"), std::pair(">>", ">")})
    for (size_t At = Text.find(Pair); At != StringRef::npos;
         At = Text.find(Pair, At + 2)) {
      const StringRef After = Text.substr(At + 2);
      if (!After.starts_with(Third) && After.ltrim().starts_with(Third) &&
          (*Third == '<' || Text.contains("<<<")))
        return true;
    }
  return Text.contains("< <");
}

/// Rewrites the three brackets that start at \p Begin, if that is what is
/// there, and returns the offset after them.
std::optional<size_t> joinThree(std::string &Text, size_t Begin, char Bracket) {
  size_t At[3] = {Begin};
  for (unsigned I = 1; I < 3; ++I) {
    At[I] = Text.find_first_not_of(" \t\r\n", At[I - 1] + 1);
    if (At[I] == std::string::npos || Text[At[I]] != Bracket)
      return std::nullopt;
  }
  const size_t Next = Text.find_first_not_of(" \t\r\n\\", At[2] + 1);
  if (Bracket == '>' && (Next == std::string::npos || Text[Next] != '('))
    return std::nullopt;
  // Rotating the blanks behind the brackets keeps the number of lines.
  std::stable_partition(Text.begin() + static_cast<ptrdiff_t>(Begin),
                        Text.begin() + static_cast<ptrdiff_t>(At[2]) + 1,
                        [&](char C) { return C == Bracket; });
  return At[2] + 1;
}

/// nvcc takes the operands of inline PTX with no comma between them. Gives the
/// blanks that can stand for one, as in `"r"(a) "l"(b)`.
SmallVector<size_t> missingOperandCommas(StringRef Text) {
  SmallVector<size_t> Blanks;
  for (size_t At = Text.find("\"("); At != StringRef::npos;
       At = Text.find("\"(", At + 2)) {
    StringRef Before = Text.take_front(At);
    if (Before.empty() || !StringRef("hrlfdn").contains(Before.back()))
      continue;
    Before = Before.drop_back().rtrim("=+");
    if (Before.consume_back(" \"") && Before.rtrim().ends_with(")") &&
        Text.take_front(At).rsplit(';').second.contains(':'))
      Blanks.push_back(Before.size());
  }
  return Blanks;
}

class Callbacks : public PPCallbacks {
public:
  explicit Callbacks(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {
    if (const auto Main = SM.getFileEntryRefForID(SM.getMainFileID()))
      mendSpelling(*Main);
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && !SrcMgr::isSystem(Kind) && !PP.alreadyIncluded(*File))
      mendSpelling(*File);
  }

  /// A macro that expands to `#pragma unroll` becomes one that stops short.
  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override {
    const MacroInfo &Old = *Directive->getMacroInfo();
    if (Old.isFunctionLike())
      return;
    const ArrayRef<Token> Kept =
        Old.tokens().take_until([](const Token &T) { return T.is(tok::hash); });
    if (Kept.size() + 1 >= Old.getNumTokens() ||
        PP.getSpelling(Old.getReplacementToken(Kept.size() + 1)) != "pragma")
      return;
    MacroInfo *New = PP.AllocateMacroInfo(Old.getDefinitionLoc());
    New->setDefinitionEndLoc(Old.getDefinitionEndLoc());
    New->setTokens(Kept, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(Name.getIdentifierInfo(), New);
  }

  /// The project's own code sees GCC, as under nvcc. Libraries see Clang, since
  /// they choose builtins by it.
  void FileChanged(SourceLocation Location, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    IdentifierInfo *Name = PP.getIdentifierInfo("__clang__");
    const bool Wanted = SrcMgr::isSystem(Kind);
    if (Wanted == Name->hasMacroDefinition() ||
        !PP.isMacroDefined("__CUDA_TIDY_GNUC__"))
      return;
    if (!Wanted) {
      PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                        UndefMacroDirective(Location));
      return;
    }
    for (MacroDirective *Past = PP.getLocalMacroDirectiveHistory(Name); Past;
         Past = Past->getPrevious())
      if (auto *Definition = dyn_cast<DefMacroDirective>(Past)) {
        PP.appendDefMacroDirective(Name, Definition->getInfo(), Location);
        return;
      }
  }

private:
  void mendSpelling(FileEntryRef File) {
    const auto Buffer = SM.getMemoryBufferForFileOrNone(File);
    if (!Buffer)
      return;
    const SmallVector<size_t> Commas =
        missingOperandCommas(Buffer->getBuffer());
    if (Commas.empty() && !mayHaveSpacedBrackets(Buffer->getBuffer()))
      return;
    std::string Text = Buffer->getBuffer().str();
    for (const size_t Blank : Commas)
      Text[Blank] = ',';
    if (joinLaunchBrackets(Text) || !Commas.empty())
      SM.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
  }

  Preprocessor &PP;
  SourceManager &SM;
};

} // namespace

bool joinLaunchBrackets(std::string &Text) {
  const std::string Original = Text;
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.LineComment = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Original.data(), Original.data(),
            Original.data() + Original.size());
  bool InLaunch = false;
  bool AfterOperator = false;
  size_t Done = 0;
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
    const size_t Begin = Raw.getCurrentBufferOffset() - T.getLength();
    const char Wanted = InLaunch ? '>' : '<';
    if (Begin >= Done && Original[Begin] == Wanted && !AfterOperator)
      if (const auto End = joinThree(Text, Begin, Wanted)) {
        Done = *End;
        InLaunch = !InLaunch;
      }
    InLaunch &= T.isNot(tok::semi);
    AfterOperator =
        T.is(tok::raw_identifier) && T.getRawIdentifier() == "operator";
  }
  return Text != Original;
}

void adaptPreprocessor(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Callbacks>(PP));
}

void ignoreLoopPragmas(Preprocessor &PP) {
  // nvcc only warns where these are misplaced or have an odd argument. Handlers
  // are removed by name, and the parser removes these ones when it ends.
  static EmptyPragmaHandler Ignored[] = {EmptyPragmaHandler("unroll"),
                                         EmptyPragmaHandler("nounroll")};
  for (EmptyPragmaHandler &Handler : Ignored) {
    PP.RemovePragmaHandler(&Handler);
    PP.AddPragmaHandler(&Handler);
  }
}

} // namespace cudatidy::nvcc
