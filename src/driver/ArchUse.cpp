#include "driver/ArchUse.h"

#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {
namespace {

constexpr StringRef ArchMacro = "__CUDA_ARCH__";

enum class Taint : uint8_t { None, Stepwise, Arbitrary };

class Tracker : public PPCallbacks {
public:
  Tracker(Preprocessor &PP, ArchUse &Use)
      : PP(PP), SM(PP.getSourceManager()), Use(Use) {
    for (const std::string &Name : Use.Stepwise)
      Tainted[Name] = Taint::Stepwise;
    for (const std::string &Name : Use.Arbitrary)
      Tainted[Name] = Taint::Arbitrary;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    const StringRef Text = Name.getIdentifierInfo()->getName();
    // A condition that spells the macro itself is judged whole, by its text.
    if (Text == ArchMacro && PP.isParsingIfOrElifDirective() &&
        Name.getLocation().isFileID())
      return;
    mention(taintOf(Text), Name.getLocation());
  }

  void If(SourceLocation Location, SourceRange, ConditionValueKind) override {
    Open.push_back({Location});
    test(Location);
  }
  void Elif(SourceLocation Location, SourceRange, ConditionValueKind,
            SourceLocation) override {
    test(Location);
  }
  void Ifdef(SourceLocation Location, const Token &Name,
             const MacroDefinition &) override {
    Open.push_back({Location});
    testDefined(Name);
  }
  void Ifndef(SourceLocation Location, const Token &Name,
              const MacroDefinition &Macro) override {
    Ifdef(Location, Name, Macro);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    testDefined(Name);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &) override {
    testDefined(Name);
  }

  /// Taints the macros of every branch, as the other passes take other ones.
  void Endif(SourceLocation Location, SourceLocation) override {
    if (Open.empty())
      return;
    const Conditional Closed = Open.pop_back_val();
    if (Closed.Depends == Taint::None)
      return;
    if (isProject(Location) && hasCode(Closed.Begin, Location))
      differs({Closed.Begin, Location}, Closed.Depends);
    StringRef Text = textBetween(Closed.Begin, Location);
    while (!(Text = Text.split('#').second.ltrim(" \t")).empty())
      if (Text.consume_front("define") || Text.consume_front("undef"))
        definedInABranch(Text.ltrim(" \t").take_while([](char C) {
          return isAsciiIdentifierContinue(C);
        }),
                         Closed);
      else if (Text.starts_with("include") ||
               (Text.consume_front("pragma") &&
                Text.ltrim(" \t").starts_with("p"))) // pack, push_macro, ...
        Use.Sensitive |= isProject(Location);
  }

  void SourceRangeSkipped(SourceRange Text, SourceLocation) override {
    if (isProject(Text.getBegin()))
      Use.Skipped.push_back(Text);
  }

  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override {
    const StringRef Text = Name.getIdentifierInfo()->getName();
    for (const Token &Part : Directive->getMacroInfo()->tokens())
      if (const IdentifierInfo *Word = Part.getIdentifierInfo())
        taint(Text, taintOf(Word->getName()));
    for (const Conditional &Around : Open)
      if (Around.Depends != Taint::None &&
          SM.isWrittenInSameFile(Around.Begin, Name.getLocation()))
        taint(Text, Around.Depends);
  }

private:
  struct Conditional {
    SourceLocation Begin;
    Taint Depends = Taint::None;
  };

  Taint taintOf(StringRef Name) const {
    if (Name.starts_with("__CUDA_ARCH_"))
      return Name == "__CUDA_ARCH_LIST__" ? Taint::None : Taint::Arbitrary;
    return Name == "CUDA_DOUBLE_MATH_FUNCTIONS" ? Taint::Stepwise
                                                : Tainted.lookup(Name);
  }

  void taint(StringRef Name, Taint How) {
    // The toolkit spells these anew among its tests, for other platforms.
    if (How <= taintOf(Name) || Name == "assert" || Name.starts_with("va_"))
      return;
    Tainted[Name] = How;
    (How == Taint::Stepwise ? Use.Stepwise : Use.Arbitrary).emplace(Name);
  }

  /// Where it is no macro in this pass, its uses show only as the name of
  /// something else.
  void definedInABranch(StringRef Name, const Conditional &Around) {
    taint(Name, Around.Depends);
    if (Name.empty() || !isProject(Around.Begin))
      return;
    const IdentifierInfo &Word = *PP.getIdentifierInfo(Name);
    Use.Sensitive |=
        Word.isKeyword(PP.getLangOpts()) || taintOf(Name) == Taint::None;
    if (!Word.hasMacroDefinition())
      Use.Varying.emplace(Name);
  }

  void mention(Taint How, SourceLocation Location) {
    if (How == Taint::None)
      return;
    if (PP.isParsingIfOrElifDirective())
      InCondition = std::max(InCondition, How);
    else if (isProject(Location))
      differs(SM.getExpansionLoc(Location), How);
  }

  void differs(SourceRange Text, Taint How) {
    Use.Unsettled.push_back(Text);
    Use.Exact |= How == Taint::Arbitrary;
  }

  /// Whether some branch has more than definitions of macros, whose own uses
  /// are followed.
  bool hasCode(SourceLocation Begin, SourceLocation End) const {
    Lexer Raw = lexerAt(Begin);
    bool InDirective = true;
    for (Token T;
         Raw.LexFromRawLexer(T), T.isNot(tok::eof) && T.getLocation() < End;) {
      if (T.isAtStartOfLine() && T.getLocation() != Begin)
        InDirective = T.is(tok::hash);
      if (!InDirective || (T.is(tok::raw_identifier) &&
                           llvm::is_contained({"include", "pragma", "error"},
                                              T.getRawIdentifier())))
        return true;
    }
    return false;
  }

  Lexer lexerAt(SourceLocation Location) const {
    const auto [File, Offset] = SM.getDecomposedLoc(Location);
    const StringRef Buffer = SM.getBufferData(File);
    return {SM.getLocForStartOfFile(File), PP.getLangOpts(), Buffer.begin(),
            Buffer.begin() + Offset, Buffer.end()};
  }

  bool isProject(SourceLocation Location) const {
    return !SM.isInSystemHeader(SM.getExpansionLoc(Location));
  }

  StringRef textBetween(SourceLocation Begin, SourceLocation End) const {
    const char *First = SM.getCharacterData(SM.getExpansionLoc(Begin));
    const char *Last = SM.getCharacterData(SM.getExpansionLoc(End));
    return {First, static_cast<size_t>(std::max<ptrdiff_t>(Last - First, 0))};
  }

  void depend(Taint How) {
    if (!Open.empty())
      Open.back().Depends = std::max({Open.back().Depends, How, InCondition});
    InCondition = Taint::None;
  }

  void testDefined(const Token &Name) {
    const StringRef Text = Name.getIdentifierInfo()->getName();
    depend(Text == ArchMacro ? Taint::Stepwise : taintOf(Text));
  }

  /// The words of the directive whose name is at \p Location.
  SmallVector<StringRef, 16> directiveWords(SourceLocation Location) const {
    const StringRef Buffer = SM.getBufferData(SM.getFileID(Location));
    Lexer Raw = lexerAt(Location);
    Token T;
    Raw.LexFromRawLexer(T);
    SmallVector<StringRef, 16> Words{"("};
    while (Raw.LexFromRawLexer(T), T.isNot(tok::eof) && !T.isAtStartOfLine())
      Words.push_back(Buffer.substr(
          Raw.getCurrentBufferOffset() - T.getLength(), T.getLength()));
    Words.push_back(")");
    return Words;
  }

  std::optional<unsigned> numberOf(StringRef Word) const {
    if (taintOf(Word) != Taint::None)
      return std::nullopt;
    if (const MacroInfo *Macro =
            isAsciiIdentifierStart(Word.front())
                ? PP.getMacroInfo(PP.getIdentifierInfo(Word))
                : nullptr;
        Macro && Macro->getNumTokens() == 1 && Macro->tokens()[0].isLiteral()) {
      unsigned Value = 0;
      return StringRef(PP.getSpelling(Macro->tokens()[0]))
                     .getAsInteger(0, Value)
                 ? std::nullopt
                 : std::optional(Value);
    }
    unsigned Value = 0;
    return Word.getAsInteger(0, Value) ? std::nullopt : std::optional(Value);
  }

  /// Judges `defined(__CUDA_ARCH__)` and `__CUDA_ARCH__ >= N` between logical
  /// operators as stepwise.
  Taint judgeArchMacro(ArrayRef<StringRef> Words, size_t At) {
    const auto IsEdge = [](StringRef Word) {
      return Word == "(" || Word == ")" || Word == "&&" || Word == "||";
    };
    const StringRef Before = Words[At - 1];
    if (Before == "defined" ||
        (At > 1 && Before == "(" && Words[At - 2] == "defined"))
      return Taint::Stepwise;
    if (At + 3 >= Words.size() || !IsEdge(Before) || !IsEdge(Words[At + 3]) ||
        !llvm::is_contained({"<", "<=", ">", ">=", "==", "!="}, Words[At + 1]))
      return Taint::Arbitrary;
    const std::optional<unsigned> Bound = numberOf(Words[At + 2]);
    if (!Bound)
      return Taint::Arbitrary;
    // A threshold T separates the values below T from the rest.
    if (Words[At + 1] != "<=" && Words[At + 1] != ">")
      Use.Thresholds.insert(*Bound);
    if (Words[At + 1] != "<" && Words[At + 1] != ">=")
      Use.Thresholds.insert(*Bound + 1);
    return Taint::Stepwise;
  }

  /// For `defined(X)` and `X < N` where X is the same in every pass.
  bool isFalse(ArrayRef<StringRef> Term) const {
    SmallVector<StringRef> Words(Term);
    llvm::erase_if(Words,
                   [](StringRef Word) { return Word == "(" || Word == ")"; });
    if (Words.size() == 2 && Words[0] == "defined")
      return taintOf(Words[1]) == Taint::None && !PP.isMacroDefined(Words[1]);
    if (Words.size() != 3 || (Words[1] != "<" && Words[1] != ">="))
      return false;
    const std::optional<unsigned> Left = numberOf(Words[0]);
    const std::optional<unsigned> Right = numberOf(Words[2]);
    return Left && Right && (*Left < *Right) != (Words[1] == "<");
  }

  /// Whether the condition is a conjunction with a term that is always false.
  bool isNeverTrue(ArrayRef<StringRef> Words) const {
    bool Never = false;
    int Depth = 0;
    size_t Begin = 0;
    for (size_t At = 0; At <= Words.size(); ++At) {
      const StringRef Word = At < Words.size() ? Words[At] : "&&";
      Depth += int{Word == "("} - int{Word == ")"};
      if (Depth == 0 && (Word == "||" || Word == "?"))
        return false;
      if (Depth == 0 && Word == "&&") {
        Never |= isFalse(Words.slice(Begin, At - Begin));
        Begin = At + 1;
      }
    }
    return Never;
  }

  void test(SourceLocation Location) {
    const SmallVector<StringRef, 16> Words = directiveWords(Location);
    if (isNeverTrue(ArrayRef(Words).drop_front().drop_back())) {
      InCondition = Taint::None;
      return;
    }
    Taint How = Taint::None;
    for (const auto &[At, Word] : llvm::enumerate(Words))
      How = std::max(How, Word == ArchMacro && isProject(Location)
                              ? judgeArchMacro(Words, At)
                              : taintOf(Word));
    depend(How);
  }

  Preprocessor &PP;
  const SourceManager &SM;
  ArchUse &Use;
  llvm::StringMap<Taint> Tainted;
  SmallVector<Conditional> Open;
  /// From the macros expanded in the condition now being read.
  Taint InCondition = Taint::None;
};

} // namespace

bool ArchUse::covers(nvcc::Architecture Analysed,
                     nvcc::Architecture Other) const {
  if (Exact)
    return Analysed == Other;
  return llvm::all_of(Thresholds, [&](unsigned Bound) {
    return (Analysed.Number * 10 < Bound) == (Other.Number * 10 < Bound);
  });
}

void trackArchUse(Preprocessor &PP, ArchUse &Use) {
  PP.addPPCallbacks(std::make_unique<Tracker>(PP, Use));
}

} // namespace cudatidy
