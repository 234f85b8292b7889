#include "analysis/CudaApi.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {

class UncheckedError : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    for (const Decl *Code : File.reach().userCode(Side::Host)) {
      walkEvaluated(*Code, [&](const Visit &At) {
        const auto *Call = dyn_cast<CallExpr>(At.Node);
        if (Call && !At.Dead && Call->getDirectCallee() &&
            returnsError(*Call) && isDiscarded(At))
          report(Call->getExprLoc(),
                 "the cudaError_t from " + describe(*Call->getDirectCallee()) +
                     " is discarded, so a failure goes unnoticed or is blamed "
                     "on a later call; check it, or cast it to void");
      });
      for (const FunctionUse &Use : File.uses(*Code).Functions)
        if (llvm::SmallPtrSet<const Decl *, 8> Seen;
            Use.How == FunctionUse::Kind::Launch && Use.runs() &&
            !isFetchedAfter(File, *Code, Use, Seen))
          report(Use.Location,
                 "the error of this launch is never fetched, so a refused "
                 "launch goes unnoticed; call cudaGetLastError after it");
    }
  }

  static bool returnsError(const CallExpr &Call) {
    const EnumDecl *Enum = Call.getType()->getAsEnumDecl();
    // Calling this for nothing is how an error is cleared.
    return Enum && plainName(*Enum) == "cudaError" &&
           libraryName(*Call.getDirectCallee()) != "cudaGetLastError";
  }

  static bool isDiscarded(const Visit &At) {
    const Stmt *Child = At.Node;
    for (const Stmt *Parent : llvm::reverse(At.Parents)) {
      if (const auto *Comma = dyn_cast<BinaryOperator>(Parent);
          Comma && Comma->isCommaOp() && Comma->getLHS() == Child)
        return true;
      if (const auto *If = dyn_cast<IfStmt>(Parent))
        return If->getCond() != Child;
      if (const auto *Loop = dyn_cast<ForStmt>(Parent))
        return Loop->getCond() != Child;
      if (!isa<ParenExpr, ExprWithCleanups>(Parent))
        return !isa<Expr, DeclStmt, ReturnStmt>(Parent) &&
               !(isa<SwitchStmt>(Parent) && !isa<CompoundStmt>(Child)) &&
               !(At.Parents.size() > 1 && isa<StmtExpr>(At.Parents.end()[-2]));
      Child = Parent;
    }
    return false;
  }

  bool fetches(Unit &File, const FunctionDecl &Function) {
    const StringRef Name = libraryName(Function);
    if (!isUserCode(Function))
      return Name == "cudaGetLastError" || Name == "cudaPeekAtLastError";
    const FunctionDecl *Defined =
        executionSpace(Function) == ExecutionSpace::Host
            ? File.definition(Function)
            : nullptr;
    if (const auto [Entry, New] = Fetching.try_emplace(Defined, false);
        !New || !Defined)
      return Entry->second;
    const bool Result = llvm::any_of(
        File.uses(*Defined).Functions, [&](const FunctionUse &Use) {
          return Use.isCall() && fetches(File, *Use.Function);
        });
    return Fetching[Defined] = Result;
  }

  /// Later in the function, or after each of its calls in this file.
  bool isFetchedAfter(Unit &File, const Decl &Code, const FunctionUse &Start,
                      llvm::SmallPtrSetImpl<const Decl *> &Seen) {
    const std::vector<FunctionUse> &All = File.uses(Code).Functions;
    if (std::any_of(
            &Start + 1, All.data() + All.size(), [&](const FunctionUse &Use) {
              return Use.isCall() && Use.runs() && fetches(File, *Use.Function);
            }))
      return true;
    bool Called = false;
    if (Seen.insert(&Code).second)
      for (const auto &Caller : File.reach().runningOn(Side::Host))
        for (const FunctionUse &Use : File.uses(*Caller.first).Functions)
          if (declaresSameEntity(Use.Function, &Code)) {
            if (!isFetchedAfter(File, *Caller.first, Use, Seen))
              return false;
            Called = true;
          }
    return Called;
  }

  llvm::DenseMap<const FunctionDecl *, bool> Fetching;
};

} // namespace

CUDA_TIDY_CHECK(UncheckedError)

} // namespace cudatidy
