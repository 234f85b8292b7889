// What the CUDA runtime's functions do with their arguments.
#pragma once

#include "analysis/Spaces.h"

#include "clang/AST/Expr.h"

namespace cudatidy {

/// The name of a library function without the suffix of a stream mode or of a
/// version; empty for the project's functions and for members.
StringRef libraryName(const FunctionDecl &Function);

/// The index of the parameter called \p Name in any declaration. The runtime
/// names its parameters consistently.
std::optional<unsigned> parameterNamed(const FunctionDecl &Function,
                                       StringRef Name);
const Expr *argumentNamed(const CallExpr &Call, StringRef Name);

/// For the twelve functions that take a device variable, which parameter it is.
std::optional<unsigned> symbolParameter(const FunctionDecl &Function);

/// The arguments of \p Call that go to parameters, without an operator's
/// object.
ArrayRef<const Expr *> parameterArguments(const CallExpr &Call);

/// Whether it returns its argument, as std::forward does.
bool isIdentity(const FunctionDecl &Function);

} // namespace cudatidy
