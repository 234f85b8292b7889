// Finds block-wide barriers that some threads of a block pass by, by running
// the kernel's integer code for a sample of its threads in step.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

struct KernelInputs {
  /// Grid x, y, z and block x, y, z, then the arguments.
  std::vector<std::optional<int64_t>> Numbers;
  /// Whether to run the grid's last block rather than its first.
  bool LastBlock = false;
};

struct Divergence {
  const Expr *Barrier;
  /// The condition that kept a thread away.
  SourceLocation Cause;
  /// threadIdx.x, y and z of a thread that arrives, and of one that does not.
  std::array<int64_t, 3> Arrives, Stays;
  Notes Calls;
};

/// Gives only certain ones: the thread that stays away is kept by a condition
/// whose value is known. \p Inputs must have the block's size along x.
std::vector<Divergence> runLanes(Unit &File, const FunctionDecl &Kernel,
                                 const KernelInputs &Inputs);

} // namespace cudatidy
