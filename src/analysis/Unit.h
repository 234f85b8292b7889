// One parsed file, and the analyses that all checks share for it.
#pragma once

#include "analysis/Spaces.h"
#include "analysis/Uses.h"

#include "clang/AST/ASTContext.h"

#include <functional>
#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

struct Note {
  SourceLocation Location;
  std::string Text;
};
using Notes = std::vector<Note>;

class Reach;

class Unit {
public:
  struct Setup {
    /// Set where templates have been left to instantiate on demand.
    std::function<void(FunctionDecl &)> Instantiate;
    /// The project's top-level declarations from precompiled headers.
    std::vector<Decl *> Precompiled;
    /// Another pass reports on the other side.
    bool OwnSideOnly = false;
    /// What the host runs is known to read the same in every pass.
    bool HostIsSame = false;
  };

  static Unit &open(ASTContext &Context, Preprocessor &PP, Setup How);
  /// The context's unit, which lives as long as the context does.
  static Unit &of(ASTContext &Context, Preprocessor &PP);

  /// Stops judging the host, and drops the analyses that rested on that.
  void leaveHostToItsPass(bool HostIsSame);

  ASTContext &context() const { return Context; }
  const SourceManager &sources() const { return Context.getSourceManager(); }

  /// The side that the file was preprocessed for.
  Side passSide() const { return PassSide; }
  /// Whether this pass reports what goes wrong on \p Where.
  bool judges(Side Where) const;
  /// Whether \p Code reads here as it does in \p Where's own pass.
  bool trusts(const Decl &Code, Side Where) const;
  bool hasRelaxedConstexpr() const { return RelaxedConstexpr; }
  /// Clang, unlike nvcc, gives the device its own copy of constants and of
  /// constexpr functions.
  bool isBuiltByClang() const { return BuiltByClang; }

  /// The project's functions that exist whether or not this file uses them, and
  /// its global variables, in source order.
  ArrayRef<const Decl *> roots();
  /// Whether the methods of its local classes are roots too.
  static bool hasRootsInside(const FunctionDecl &Function);

  /// The declaration with the body. Of a library's functions, only templates
  /// and constexpr ones are looked into.
  const FunctionDecl *definition(const FunctionDecl &Function);

  const Uses &uses(const Decl &Code);
  const Reach &reach();

  /// An analysis that is built from the unit when it is first asked for.
  template <class T> T &shared() {
    static const char Key = 0;
    if (!Analyses.contains(&Key)) {
      auto Built = std::make_shared<T>(*this);
      Analyses[&Key] = std::move(Built);
    }
    return *static_cast<T *>(Analyses[&Key].get());
  }

private:
  Unit(ASTContext &Context, Preprocessor &PP, Setup How);

  ASTContext &Context;
  Setup How;
  Side PassSide;
  bool RelaxedConstexpr;
  bool BuiltByClang;
  std::optional<std::vector<const Decl *>> Roots;
  llvm::DenseMap<const Decl *, std::unique_ptr<Uses>> KnownUses;
  mutable llvm::DenseMap<const Decl *, bool> SideTests;
  std::map<const void *, std::shared_ptr<void>> Analyses;
};

} // namespace cudatidy
