#include "nvcc/dialect/Templates.h"

#include "Llvm.h"

#include "clang/AST/ASTLambda.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::nvcc {
namespace {

/// Turns the call at \p Where under \p Code into `typename X<T>::Type(...)`.
bool addTypename(Stmt &Code, SourceLocation Where, ASTContext &Context) {
  for (Stmt *&Child : Code.children()) {
    auto *Call = dyn_cast_or_null<CallExpr>(Child);
    const auto *Name =
        Call ? dyn_cast<DependentScopeDeclRefExpr>(Call->getCallee()) : nullptr;
    if (!Name || Name->getBeginLoc() != Where) {
      if (Child && addTypename(*Child, Where, Context))
        return true;
      continue;
    }
    const QualType Type = Context.getDependentNameType(
        ElaboratedTypeKeyword::Typename, Name->getQualifier(),
        Name->getDeclName().getAsIdentifierInfo());
    TypeSourceInfo *Written = Context.CreateTypeSourceInfo(Type);
    auto Places = Written->getTypeLoc().castAs<DependentNameTypeLoc>();
    Places.setElaboratedKeywordLoc(Where);
    Places.setQualifierLoc(Name->getQualifierLoc());
    Places.setNameLoc(Name->getLocation());
    Child = CXXUnresolvedConstructExpr::Create(
        Context, Type, Written, Name->getEndLoc(),
        {Call->getArgs(), Call->getNumArgs()}, Call->getRParenLoc(),
        /*IsListInit=*/false);
    return true;
  }
  return false;
}

} // namespace

TemplateErrors::TemplateErrors(Sema &S)
    : S(S), Next(*S.getDiagnostics().getClient()),
      Owned(S.getDiagnostics().takeClient()) {}

TemplateErrors *TemplateErrors::install(Sema &S) {
  auto *Filter = new TemplateErrors(S);
  S.getDiagnostics().setClient(Filter, /*ShouldOwnClient=*/true);
  return Filter;
}

void TemplateErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    // After a syntax error, nothing says where the body really ends.
    const bool Semantic = Info.getID() >= diag::DIAG_START_SEMA &&
                          Info.getID() < diag::DIAG_START_ANALYSIS;
    const FunctionDecl *Function =
        Semantic && Level == DiagnosticsEngine::Error && !Releasing
            ? S.getCurFunctionDecl()
            : nullptr;
    Holding = Function && Function->isTemplated() &&
              !Function->getParentFunctionOrMethod() &&
              !S.inTemplateInstantiation();
    if (Holding)
      Held[Function->getCanonicalDecl()].emplace_back(Level, Info);
    else
      Holding = mend(Info);
  }
  if (Holding)
    return;
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  Next.HandleDiagnostic(Level, Info);
}

bool TemplateErrors::mend(const Diagnostic &Error) {
  if (Error.getID() != diag::err_typename_missing ||
      !S.inTemplateInstantiation())
    return false;
  // Clang offers a fix where it recovers by itself, as in a `sizeof`.
  if (Error.getNumFixItHints())
    return true;
  // Clang does not always say when it has finished a generic lambda.
  const auto Active = llvm::reverse(S.CodeSynthesisContexts);
  const auto Innermost = llvm::find_if(Active, [](const auto &Each) {
    return Each.Kind == Sema::CodeSynthesisContext::TemplateInstantiation;
  });
  const auto *Function = Innermost == Active.end()
                             ? nullptr
                             : dyn_cast<FunctionDecl>(Innermost->Entity);
  const FunctionDecl *Pattern =
      Function && !isLambdaCallOperator(Function)
          ? Function->getTemplateInstantiationPattern()
          : nullptr;
  if (!Pattern)
    return false;
  SmallVector<Stmt *> Code{Pattern->getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Pattern))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      Code.push_back(Each->getInit());
  const bool Mended = llvm::any_of(Code, [&](Stmt *Part) {
    return Part && addTypename(*Part, Error.getLocation(), S.getASTContext());
  });
  if (Mended)
    ToRetry.insert(Function);
  return Mended;
}

void TemplateErrors::retry(FunctionDecl &Function) {
  if (!ToRetry.erase(&Function))
    return;
  Function.setInvalidDecl(false);
  Function.setBody(nullptr);
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    Constructor->setNumCtorInitializers(0);
  if (Function.getDeclaredReturnType()->getContainedAutoType())
    S.getASTContext().adjustDeducedFunctionResultType(
        &Function, Function.getDeclaredReturnType());
  S.InstantiateFunctionDefinition(Function.getPointOfInstantiation(), &Function,
                                  /*Recursive=*/false,
                                  /*DefinitionRequired=*/true);
}

void TemplateErrors::instantiated(const FunctionDecl &Function) {
  const FunctionDecl *Pattern =
      Held.empty() ? nullptr : Function.getTemplateInstantiationPattern(false);
  const auto Found =
      Pattern ? Held.find(Pattern->getCanonicalDecl()) : Held.end();
  if (Found == Held.end())
    return;
  const llvm::SaveAndRestore Release(Releasing, true);
  DiagnosticsEngine &Engine = S.getDiagnostics();
  for (const StoredDiagnostic &Error : std::exchange(Found->second, {}))
    Engine.Report(Error.getLocation(),
                  Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << Error.getMessage();
}

} // namespace cudatidy::nvcc
