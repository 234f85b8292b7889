#include "nvcc/dialect/Templates.h"

#include "Llvm.h"

#include "clang/Basic/DiagnosticIDs.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::nvcc {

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
  }
  if (Holding)
    return;
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  Next.HandleDiagnostic(Level, Info);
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
