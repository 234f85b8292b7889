// What the flow analysis needs to know of a function before running it.
#pragma once

#include "analysis/Unit.h"
#include "analysis/flow/Value.h"

#include "clang/Analysis/Analyses/Dominators.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::flow {

/// Covers all that the function calls.
struct Summary {
  /// It launches a kernel, or hands CUDA a pointer to data.
  bool UsesCuda = false;
  /// It allocates or registers memory through CUDA.
  bool ChangesMemory = false;
  bool CallsUnseenCode = false;
  bool UsesDynamicShared = false;
  bool BuildsPolymorphic = false;
  /// The variables with static storage that it may write.
  llvm::SmallSetVector<const VarDecl *, 4> Globals;
};

struct Graph {
  std::unique_ptr<CFG> Blocks;
  std::unique_ptr<PostOrderCFGView> Order;
  /// By block ID: whether a loop comes back to it.
  std::vector<bool> IsLoopHead;
  size_t Size = 0;
  /// What each constructor call builds: a variable, a new-expression, or a
  /// constructor's member or base.
  llvm::DenseMap<const Expr *,
                 llvm::PointerUnion<const VarDecl *, const CXXNewExpr *,
                                    const CXXCtorInitializer *>>
      Destinations;

  /// The calls that give static locals their values.
  llvm::SmallPtrSet<const Expr *, 2> RunOnce;
  /// The calls of a local's members before which nothing else has named it.
  std::optional<llvm::DenseSet<const Stmt *>> Unaliased;

  /// The branches that decide whether \p Block runs and that may be a switch
  /// between modes, such as `if (on_gpu)`, rather than a bound or an error
  /// check.
  SmallVector<const CFGBlock *> modeSwitchesOf(const CFGBlock &Block);

private:
  std::unique_ptr<ControlDependencyCalculator> Dependencies;
};

class Summaries {
public:
  explicit Summaries(Unit &File) : File(File) {}

  const Summary &of(const FunctionDecl &Defined);
  /// Null if Clang cannot build one.
  Graph *graphOf(const FunctionDecl &Defined);
  /// The cudaMalloc call for a pointer of this file's own that is given nothing
  /// else, anywhere.
  const CallExpr *soleAllocation(const VarDecl &Pointer);
  /// Whether the file makes any host memory reachable for the GPU.
  bool registersMemory();

  // Loops and calls come by the same code many times, so these are remembered.
  std::optional<int64_t> constant(const Expr &E);
  Amount extentOf(const VarDecl &Variable);

private:
  Unit &File;
  std::map<const FunctionDecl *, Summary> Known;
  std::map<const FunctionDecl *, Graph> Graphs;
  llvm::DenseMap<const Expr *, std::optional<int64_t>> Constants;
  llvm::DenseMap<const VarDecl *, Amount> Extents;
  std::optional<bool> Registers;
  /// Null where the pointer gets other values too.
  std::optional<llvm::DenseMap<const VarDecl *, const CallExpr *>> Allocations;
};

bool isDynamicShared(const VarDecl &Variable);

} // namespace cudatidy::flow
