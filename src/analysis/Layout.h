// Whether host and device lay a type out alike, and if not, why.
#pragma once

#include "analysis/Mirror.h"
#include "analysis/Unit.h"

namespace cudatidy {

struct LayoutMismatch {
  LayoutDifference Difference;
  /// The innermost class that differs; null for a scalar.
  const CXXRecordDecl *Culprit = nullptr;
  Note Cause;
  std::string Advice;
};

/// Only shapes that NVIDIA documents, or has been bitten by, are judged: the
/// device's layout on Windows cannot be measured here.
std::optional<LayoutMismatch> mismatchWithMsvc(QualType Type,
                                               const ASTContext &Context);

/// nvcc makes `long double` a `double` on the device; Linux hosts give it 16
/// bytes.
std::optional<LayoutMismatch> mismatchWithItanium(QualType Type,
                                                  const ASTContext &Context);

/// The project's class that \p Type is, or is an array of.
const CXXRecordDecl *userClass(QualType Type);

/// The types of the bases and fields.
SmallVector<QualType> partsOf(const CXXRecordDecl &Class);

} // namespace cudatidy
