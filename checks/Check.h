// What every check has in common.
#pragma once

#include "analysis/Reach.h"

#include "clang-tidy/ClangTidyCheck.h"

namespace cudatidy {

using Fixes = std::vector<FixItHint>;

/// A check runs once for a file, on the analyses in its unit.
class Check : public tidy::ClangTidyCheck {
public:
  Check(StringRef Name, tidy::ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Tidy(*Context) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *Given,
                           Preprocessor *) final {
    PP = Given;
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;

protected:
  virtual void inspect(Unit &File) = 0;

  /// Reports once for a place, however many instantiations have the bug.
  void report(SourceLocation Location, const Twine &Message,
              const Notes &Explanation = {}, const Fixes &Fix = {});

  /// The characters of \p Range, unless a macro's body wrote some of them.
  std::optional<CharSourceRange> editable(SourceRange Range) const;
  /// Puts text around an expression, or gives nothing if it is not editable.
  Fixes surround(const Expr &E, const Twine &Before, const Twine &After) const;

  /// Whether `#include <Name>` would find a file.
  bool hasHeader(const Twine &Name) const;
  bool isEnabled(StringRef Other) const { return Tidy.isCheckEnabled(Other); }

private:
  tidy::ClangTidyContext &Tidy;
  Preprocessor *PP = nullptr;
  llvm::DenseSet<SourceLocation> Reported;
};

/// cuda-host-pointer-on-device's option, which holds for captured pointers too.
bool gpuReadsHostMemory(tidy::ClangTidyContext &Context);

Notes operator+(Notes First, const Notes &Second);
Note declarationOf(const NamedDecl &D);

/// Whether one piece of source text may stand for several types in \p Code.
bool isInstantiated(const Decl &Code);

} // namespace cudatidy

/// Defines the function that Registry.cpp's table names for a check.
#define CUDA_TIDY_CHECK(Class)                                                 \
  std::unique_ptr<clang::tidy::ClangTidyCheck> create##Class(                  \
      llvm::StringRef Name, clang::tidy::ClangTidyContext *Context) {          \
    return std::make_unique<Class>(Name, Context);                             \
  }
