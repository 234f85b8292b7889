// Which functions wait at a barrier for the whole block.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

class Barriers {
public:
  explicit Barriers(Unit &File) : File(File) {}

  /// Whether \p Function can reach a barrier under a condition or in a loop.
  bool hasConditional(const FunctionDecl &Function) {
    return reachOf(Function).Conditional;
  }
  bool hasAny(const FunctionDecl &Function) { return reachOf(Function).Any; }

private:
  struct Reached {
    bool Any = false, Conditional = false;
  };
  Reached reachOf(const FunctionDecl &Function);

  Unit &File;
  llvm::DenseMap<const FunctionDecl *, Reached> Known;
};

bool isBlockBarrier(const CallExpr &Call);

} // namespace cudatidy
