#include "checks/Check.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/YAMLParser.h"

namespace cudatidy {

void Check::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void Check::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  inspect(Unit::of(*Result.Context, *PP));
}

void Check::report(SourceLocation Location, const Twine &Message,
                   const Notes &Explanation, const Fixes &Fix) {
  const SourceManager &SM = PP->getSourceManager();
  Location = SM.getFileLoc(Location);
  if (Location.isInvalid() || !Reported.insert(Location).second)
    return;
  diag(Location, "%0") << Message.str() << ArrayRef(Fix);
  llvm::SmallDenseSet<SourceLocation> Shown{Location};
  for (const Note &Each : Explanation)
    if (Each.Location.isValid() &&
        Shown.insert(SM.getFileLoc(Each.Location)).second)
      diag(SM.getFileLoc(Each.Location), "%0", DiagnosticIDs::Note)
          << Each.Text;
}

std::optional<CharSourceRange> Check::editable(SourceRange Range) const {
  const CharSourceRange Characters =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                               PP->getSourceManager(), getLangOpts());
  return Characters.isValid() ? std::optional(Characters) : std::nullopt;
}

Fixes Check::surround(const Expr &E, const Twine &Before,
                      const Twine &After) const {
  const std::optional<CharSourceRange> Range = editable(E.getSourceRange());
  if (!Range)
    return {};
  return {FixItHint::CreateInsertion(Range->getBegin(), Before.str()),
          FixItHint::CreateInsertion(Range->getEnd(), After.str())};
}

bool Check::hasHeader(const Twine &Name) const {
  return llvm::any_of(PP->getHeaderSearchInfo().search_dir_range(),
                      [&](const DirectoryLookup &Directory) {
                        return PP->getFileManager()
                            .getOptionalFileRef(
                                (Directory.getName() + "/" + Name).str())
                            .has_value();
                      });
}

bool gpuReadsHostMemory(tidy::ClangTidyContext &Context) {
  // GCC and Clang mangle the accessors for a bool differently, so a build with
  // one cannot link them from an LLVM that was built with the other.
  const StringRef Text = tidy::ClangTidyCheck::OptionsView(
                             "cuda-host-pointer-on-device",
                             Context.getOptions().CheckOptions, &Context)
                             .get("GpuReadsHostMemory", "false");
  const std::optional<bool> Value =
      Text == "0" || Text == "1" ? Text == "1" : llvm::yaml::parseBool(Text);
  if (!Value)
    Context.configurationDiag("cuda-host-pointer-on-device.GpuReadsHostMemory "
                              "takes true or false, not '%0'",
                              DiagnosticIDs::Error)
        << Text;
  return Value.value_or(false);
}

Notes operator+(Notes First, const Notes &Second) {
  llvm::append_range(First, Second);
  return First;
}

Note declarationOf(const NamedDecl &D) {
  return {D.getLocation(), describe(D) + " is declared here"};
}

bool isInstantiated(const Decl &Code) {
  for (const DeclContext *Scope = dyn_cast<DeclContext>(&Code); Scope;
       Scope = Scope->getParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope);
        Function && Function->isTemplateInstantiation())
      return true;
  return false;
}

} // namespace cudatidy
