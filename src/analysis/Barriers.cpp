#include "analysis/Barriers.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy {

bool isBlockBarrier(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || (isUserCode(*Callee) && !Callee->getBuiltinID()))
    return false;
  if (plainName(*Callee).contains("_syncthreads"))
    return true;
  // cooperative_groups: block.sync() and sync(block).
  const auto *Member =
      dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParenImpCasts());
  const Expr *Group = Member                   ? Member->getBase()
                      : Call.getNumArgs() == 1 ? Call.getArg(0)
                                               : nullptr;
  const CXXRecordDecl *Class =
      Group ? Group->IgnoreImpCasts()->getType()->getAsCXXRecordDecl()
            : nullptr;
  return plainName(*Callee) == "sync" && Class &&
         plainName(*Class) == "thread_block";
}

Barriers::Reached Barriers::reachOf(const FunctionDecl &Function) {
  if (const auto [Entry, New] = Known.try_emplace(&Function); !New)
    return Entry->second;
  Reached Result;
  llvm::SmallPtrSet<const Stmt *, 4> Sites;
  for (const FunctionUse &Use : File.uses(Function).Functions) {
    const auto *Call = dyn_cast_or_null<CallExpr>(Use.Site);
    if (!Call || !Use.runs() || Use.How != FunctionUse::Kind::Call)
      continue;
    const FunctionDecl *Inner =
        isUserCode(*Use.Function) ? File.definition(*Use.Function) : nullptr;
    const Reached Called =
        Inner ? reachOf(*Inner) : Reached{isBlockBarrier(*Call), false};
    Result.Conditional |= Called.Conditional;
    if (Called.Any)
      Sites.insert(Call);
  }
  Result.Any = !Sites.empty();
  if (Result.Any && !Result.Conditional)
    walkEvaluated(Function, [&](const Visit &At) {
      Result.Conditional |=
          Sites.contains(At.Node) &&
          llvm::any_of(At.Parents,
                       llvm::IsaPred<IfStmt, ForStmt, WhileStmt, DoStmt,
                                     SwitchStmt, CXXForRangeStmt>);
    });
  return Known[&Function] = Result;
}

} // namespace cudatidy
