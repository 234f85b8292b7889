#include "driver/StockAdvice.h"

#include "analysis/Spaces.h"
#include "nvcc/Paths.h"

#include "clang-tidy/GlobList.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace cudatidy {
namespace {
using Region = StockAdvice::Region;

StringRef harmfulChecks(Region Kind) {
  switch (Kind) {
  case Region::KernelParameter: // A reference would point into the host's
                                // memory.
    return "performance-unnecessary-value-param,modernize-pass-by-value";
  case Region::DeviceFunction: // These bring in the host's standard library.
    return "*-avoid-c-arrays,modernize-use-std-*,modernize-use-ranges,"
           "modernize-make-*,modernize-use-integer-sign-comparison,"
           "modernize-min-max-use-initializer-list,readability-use-std-min-max,"
           "readability-use-anyofallof,*-no-malloc,*-vararg,"
           "cppcoreguidelines-owning-memory,boost-*,llvm-use-ranges";
  case Region::DeviceVariable: // The host writes them, and none has a
                               // constructor.
    return "*-avoid-c-arrays,misc-const-correctness,cppcoreguidelines-init-"
           "variables,"
           "cppcoreguidelines-avoid-non-const-global-variables,*-member-init,"
           "bugprone-dynamic-static-initializers";
  }
  return "";
}

class Finder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Finder(std::vector<StockAdvice::Span> &Spans) : Spans(Spans) {
    ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(const Decl *D) override {
    return !D || (!isa<TranslationUnitDecl>(D) && !isUserCode(*D)) ||
           ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitFunctionDecl(const FunctionDecl *Function) override {
    const ExecutionSpace Space = executionSpace(*Function);
    if (Space != ExecutionSpace::Host && Space != ExecutionSpace::Inferred)
      add(Region::DeviceFunction, *Function);
    if (Space == ExecutionSpace::Kernel)
      for (const ParmVarDecl *Parameter : Function->parameters())
        add(Region::KernelParameter, *Parameter);
    return true;
  }

  bool VisitVarDecl(const VarDecl *Variable) override {
    if (memorySpace(*Variable) != MemorySpace::Host)
      add(Region::DeviceVariable, *Variable);
    return true;
  }

private:
  void add(Region Kind, const Decl &D) {
    const SourceManager &SM = D.getASTContext().getSourceManager();
    const SourceLocation Begin = SM.getExpansionLoc(D.getBeginLoc());
    const SourceLocation End = SM.getExpansionRange(D.getEndLoc()).getEnd();
    if (Begin.isValid() && End.isValid())
      Spans.push_back({Kind, canonicalPath(SM.getFilename(Begin)),
                       SM.getFileOffset(Begin), SM.getFileOffset(End)});
  }

  std::vector<StockAdvice::Span> &Spans;
};

} // namespace

void StockAdvice::findDeviceCode(ASTContext &Context) {
  Finder(Spans).TraverseAST(Context);
}

bool StockAdvice::breaksDeviceCode(const Finding &Advice) const {
  const Remark &At = Advice.Main;
  return llvm::any_of(Spans, [&](const Span &Code) {
    return Code.Begin <= At.Offset && At.Offset <= Code.End &&
           Code.File == At.File &&
           tidy::GlobList(harmfulChecks(Code.Kind)).contains(Advice.Check);
  });
}

} // namespace cudatidy
