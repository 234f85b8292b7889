// What the linker puts between Clang's own functions; see CMakeLists.txt.
#include "Llvm.h"

#include "clang/Sema/Sema.h"

#define CHECK_EXPRESSION                                                       \
  "_ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb"

namespace cudatidy::hooks {

void stockCheckExpression(Sema &S, Expr *E, SourceLocation Location,
                          bool IsConstexpr) asm("__real_" CHECK_EXPRESSION);
void checkExpression(Sema &S, Expr *E, SourceLocation Location,
                     bool IsConstexpr) asm("__wrap_" CHECK_EXPRESSION);

/// Clang looks for these warnings even when it is told to give none, which is
/// up to a sixth of the work on a kernel.
void checkExpression(Sema &S, Expr *E, SourceLocation Location,
                     bool IsConstexpr) {
  if (!S.getDiagnostics().getIgnoreAllWarnings())
    stockCheckExpression(S, E, Location, IsConstexpr);
}

} // namespace cudatidy::hooks
