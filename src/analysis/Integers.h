// C++'s integer arithmetic on known values. Nothing is given where the result
// is undefined or does not fit.
#pragma once

#include "Llvm.h"

#include "clang/AST/OperationKinds.h"
#include "clang/AST/Type.h"

namespace cudatidy {

std::optional<int64_t> foldIntegers(BinaryOperatorKind Operation, int64_t A,
                                    int64_t B);
std::optional<int64_t> convertInteger(int64_t Value, QualType Type,
                                      const ASTContext &Context);

/// In bytes; zero for a type with no size, as after a compile error.
int64_t sizeInBytes(QualType Type, const ASTContext &Context);

} // namespace cudatidy
