// nvcc looks into a template's body only when it is instantiated, and projects
// carry broken ones that never are. By then it knows which names are types, and
// so needs no `typename` in `X<T>::Type(...)`.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cudatidy::nvcc {

/// Holds back the errors in a function template's body until it is needed.
class TemplateErrors : public clang::DiagnosticConsumer {
public:
  /// The result belongs to \p S's diagnostics engine.
  static TemplateErrors *install(clang::Sema &S);

  void instantiated(const clang::FunctionDecl &Function);
  /// Instantiates \p Function again if its template was mended meanwhile.
  void retry(clang::FunctionDecl &Function);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void EndSourceFile() override { Next.EndSourceFile(); }

private:
  explicit TemplateErrors(clang::Sema &S);

  /// Returns whether the code is read in full despite this error.
  bool mend(const clang::Diagnostic &Error);

  clang::Sema &S;
  clang::DiagnosticConsumer &Next;
  std::unique_ptr<clang::DiagnosticConsumer> Owned;
  llvm::DenseMap<const clang::FunctionDecl *,
                 std::vector<clang::StoredDiagnostic>>
      Held;
  llvm::DenseSet<const clang::FunctionDecl *> ToRetry;
  bool Holding = false;
  bool Releasing = false;
};

} // namespace cudatidy::nvcc
