// Which types cross between host and device, and where.
#pragma once

#include "analysis/Unit.h"

#include "llvm/ADT/MapVector.h"

namespace cudatidy {

class Boundary {
public:
  struct Crossing {
    Note Where;
    /// Only a pointer to it crosses, and the host may never look behind that.
    bool ThroughPointer;
  };

  explicit Boundary(Unit &File);

  /// By canonical element type: the project's classes, `long double` and
  /// pointers to members.
  const llvm::MapVector<const Type *, std::vector<Crossing>> &types() const {
    return Types;
  }

  /// Whether both sides see the bytes of an object of that type.
  bool isShared(const Type &Crossed);

private:
  void addKernel(const FunctionDecl &Kernel, SourceLocation Launch);
  void addCopy(const CallExpr &Call);
  void add(QualType Type, const Note &Where, bool ThroughPointer,
           llvm::SmallPtrSetImpl<const clang::Type *> &Seen,
           bool Inner = false);
  void add(QualType Type, const Note &Where);

  Unit &File;
  llvm::MapVector<const Type *, std::vector<Crossing>> Types;
  std::optional<llvm::DenseSet<const Type *>> TouchedOnHost;
};

} // namespace cudatidy
