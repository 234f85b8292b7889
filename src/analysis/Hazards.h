// What a host constexpr function reaches that the device cannot run.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

struct Hazard {
  /// Completes "which ...": "calls the host function 'f'".
  std::string Deed;
  /// What nvcc's code does there instead.
  StringRef Effect;
  /// From the first call down to the deed itself.
  Notes Path;
};

class Hazards {
public:
  explicit Hazards(Unit &File) : File(File) {}

  /// The nearest hazard that \p Call can run into.
  std::optional<Hazard> behind(const FunctionUse &Call);

private:
  std::optional<Hazard>
  within(const FunctionDecl &Function,
         llvm::function_ref<bool(const Expr *)> Reachable);

  Unit &File;
  llvm::DenseMap<const FunctionDecl *, std::optional<Hazard>> Known;
};

/// Whether nvcc compiles it for the device only under --expt-relaxed-constexpr.
bool isHostConstexpr(const FunctionDecl &Function);

/// Whether device code that needs the storage of \p Variable has none.
bool livesOnHostOnly(const VarDecl &Variable);

} // namespace cudatidy
