#include "driver/SkippedText.h"

#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy {
namespace {

using Words = SmallVector<StringRef, 32>;

/// The tokens outside directives.
Words wordsOf(SourceRange Text, const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(Text.getBegin());
  const StringRef Buffer = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Buffer.begin(),
            Buffer.begin() + Offset, Buffer.end());
  Words Result;
  bool InDirective = false;
  for (Token T; Raw.LexFromRawLexer(T),
                T.isNot(tok::eof) && T.getLocation() < Text.getEnd();) {
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    if (!InDirective)
      Result.push_back(Buffer.substr(
          Raw.getCurrentBufferOffset() - T.getLength(), T.getLength()));
  }
  return Result;
}

bool isName(StringRef Word) { return isAsciiIdentifierStart(Word.front()); }

/// Whether \p Word is \p Wanted, or a macro that leads to it.
bool spells(StringRef Word, StringRef Wanted, const Preprocessor &PP,
            unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  if (Word == Wanted || !isName(Word) || Depth == MaxDepth)
    return Word == Wanted;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Word));
  return Macro && llvm::any_of(Macro->tokens(), [&](const Token &Part) {
           return spells(PP.getSpelling(Part), Wanted, PP, Depth + 1);
         });
}

/// Takes one declaration from \p Rest, and gives its words outside brackets,
/// with the opening bracket standing for each group.
std::optional<Words> takeDeclaration(ArrayRef<StringRef> &Rest) {
  Words Head;
  int Brackets = 0;
  int Angles = 0;
  while (!Rest.empty() && Brackets >= 0 && Angles >= 0) {
    const StringRef Word = Rest.consume_front();
    if (Word == ";" && Brackets == 0)
      return Angles == 0 ? std::optional(Head) : std::nullopt;
    const bool Outside = Brackets == 0 && Angles == 0;
    if (Outside)
      Head.push_back(Word == "<" && Rest.take_front().equals({">"}) ? "<>"
                                                                    : Word);
    Brackets += int{Word == "(" || Word == "[" || Word == "{"} -
                int{Word == ")" || Word == "]" || Word == "}"};
    const bool Comparison =
        llvm::is_contained(Head, "=") || llvm::is_contained(Head, "operator");
    if (Brackets == 0 && !Comparison)
      Angles += int{Word == "<"} - int{Word == ">"} - (Word == ">>" ? 2 : 0);
    if (Word == "}" && Brackets == 0 && Angles == 0 &&
        llvm::is_contained(Head, "("))
      return Head;
  }
  return std::nullopt;
}

bool isDormant(ArrayRef<StringRef> Head, const Preprocessor &PP) {
  const auto Has = [&](StringRef Wanted) {
    return llvm::any_of(
        Head, [&](StringRef Word) { return spells(Word, Wanted, PP); });
  };
  const bool Template = Head.take_front(2).equals({"template", "<"});
  // A macro with a semicolon holds declarations of its own.
  if (Has(";") || Has("virtual") || Has("namespace") || Has("friend") ||
      (!Template && Has("{") &&
       (Has("struct") || Has("class") || Has("union"))))
    return false;
  if (Has("(") && Has("__device__") && !Has("__host__"))
    return true;
  // The host's code can call an operator without naming it.
  return !Has("operator") && (Template || Has("typedef") || Has("using") ||
                              Has("constexpr") || Has("static_assert"));
}

/// Adds the names that stand where a declaration has its own.
void addNames(ArrayRef<StringRef> Head, Strings &Names) {
  for (; !Head.empty(); Head = Head.drop_front()) {
    const auto After = Head.drop_front().drop_while(
        [](StringRef Word) { return Word == "<" || Word == "<>"; });
    if (isName(Head[0]) &&
        (After.empty() || StringRef("([{=,:").contains(After[0])))
      Names.emplace_back(Head[0]);
    if (Head.size() > 1 && Head[1] == "=")
      return;
  }
}

} // namespace

std::optional<Strings> dormantDeclarations(SourceRange Text,
                                           const Preprocessor &PP) {
  const Words All = wordsOf(Text, PP);
  Strings Names;
  for (ArrayRef<StringRef> Rest = All; !Rest.empty();) {
    const std::optional<Words> Head = takeDeclaration(Rest);
    if (!Head || !(Head->empty() || isDormant(*Head, PP)))
      return std::nullopt;
    // A pointer to a function or an array has its name inside brackets.
    if (llvm::is_contained(*Head, "typedef") && llvm::is_contained(*Head, "("))
      return std::nullopt;
    addNames(*Head, Names);
  }
  return Names;
}

} // namespace cudatidy
