// Visits the code of a function that is evaluated at run time.
#pragma once

#include "Llvm.h"

#include "clang/AST/Expr.h"

namespace cudatidy {

struct Visit {
  const Stmt *Node;
  /// Outermost first.
  ArrayRef<const Stmt *> Parents;
  /// Compiled, but behind a constant condition or after a return.
  bool Dead;
  /// A call that is a constant expression. Its operands are not visited.
  bool Folded;
};

/// \p Code is a function's definition or a variable with an initialiser.
/// Default arguments and initialisers are entered; the bodies of lambdas,
/// unevaluated and constant-evaluated operands and discarded branches are not.
void walkEvaluated(const Decl &Code,
                   llvm::function_ref<void(const Visit &)> Callback);

std::optional<int64_t> constantValue(const Expr &E, const ASTContext &Context);

/// The value of `typeid(A) == typeid(B)`, by which templates choose a branch.
std::optional<bool> typeComparison(const Expr &E, const ASTContext &Context);

/// The variable that \p E names, through parentheses and casts.
const VarDecl *namedVariable(const Expr *E);

} // namespace cudatidy
