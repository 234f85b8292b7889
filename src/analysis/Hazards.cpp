#include "analysis/Hazards.h"

#include "analysis/CudaApi.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

constexpr StringRef Dropped =
    "nvcc silently drops that path, so the result is wrong";
constexpr StringRef Unchecked = "nvcc silently drops that path, so the error "
                                "goes unnoticed and the code runs on";
constexpr StringRef Traps =
    "the device has no such variable, so the kernel crashes";

/// The expressions of \p Function that the constant arguments of a call rule
/// out.
llvm::DenseSet<const Stmt *> ruledOut(const FunctionDecl &Function,
                                      ArrayRef<const Expr *> Arguments) {
  ASTContext &Context = Function.getASTContext();
  llvm::DenseSet<const Stmt *> Result;
  if (Arguments.size() != Function.getNumParams() ||
      llvm::none_of(Arguments,
                    [&](const Expr *E) { return E->isEvaluatable(Context); }))
    return Result;
  walkEvaluated(Function, [&](const Visit &At) {
    if (!At.Parents.empty() && Result.contains(At.Parents.back()))
      Result.insert(At.Node);
    const auto *If = dyn_cast<IfStmt>(At.Node);
    const auto *Choice = dyn_cast<ConditionalOperator>(At.Node);
    const Expr *Condition = If       ? If->getCond()
                            : Choice ? Choice->getCond()
                                     : nullptr;
    APValue Value;
    if (!Condition ||
        !Condition->EvaluateWithSubstitution(Value, Context, &Function,
                                             Arguments) ||
        !Value.isInt())
      return;
    if (Value.getInt().getBoolValue())
      Result.insert(If ? If->getElse() : Choice->getFalseExpr());
    else
      Result.insert(If ? If->getThen() : Choice->getTrueExpr());
  });
  Result.erase(nullptr);
  return Result;
}

} // namespace

bool isHostConstexpr(const FunctionDecl &Function) {
  return Function.isConstexpr() && !Function.isConsteval() &&
         isHostOnly(Function) && !plainName(Function).starts_with("__builtin_");
}

bool livesOnHostOnly(const VarDecl &Variable) {
  if (memorySpace(Variable) != MemorySpace::Host || Variable.isStaticLocal() ||
      Variable.isImplicit())
    return false;
  // The toolkit declares threadIdx and its kin as plain extern constants.
  return isUserCode(Variable) || Variable.isConstexpr() ||
         !Variable.getType().isConstQualified();
}

std::optional<Hazard>
Hazards::within(const FunctionDecl &Function,
                llvm::function_ref<bool(const Expr *)> Reachable) {
  const Uses &Body = File.uses(Function);
  for (const Expr *Construct :
       llvm::make_filter_range(Body.HostConstructs, Reachable)) {
    if (isa<CXXThrowExpr>(Construct))
      return Hazard{"can throw",
                    Unchecked,
                    {{Construct->getExprLoc(), "the 'throw' is here"}}};
    return Hazard{"computes with '_Complex'",
                  Dropped,
                  {{Construct->getExprLoc(), "the arithmetic is here"}}};
  }
  for (const VariableUse &Use : Body.Variables) {
    // The project's own constants are cuda-constexpr-ref's to report.
    const bool Constant = Use.Variable->getType().isConstant(File.context());
    if (livesOnHostOnly(*Use.Variable) && Use.needsStorage() &&
        !(Constant && isUserCode(Function)) && !Use.isOfEmptyClass() &&
        Reachable(Use.Site))
      return Hazard{"uses the host variable " + describe(*Use.Variable),
                    Traps,
                    {{Use.Site->getExprLoc(),
                      describe(*Use.Variable) + " is used here"}}};
  }
  for (const FunctionUse &Use : Body.Functions) {
    if (!Use.runs() || !Use.isCall() || !Reachable(Use.Site))
      continue;
    const FunctionDecl &Callee = *Use.Function;
    const Note Here{Use.Location, describe(Function) + " calls " +
                                      describe(Callee) + " here"};
    if (isHostOnly(Callee) && !Callee.isConsteval() &&
        !isHostConstexpr(Callee)) {
      const bool Throws = plainName(Callee).contains("throw");
      return Hazard{Throws ? "can throw"
                           : "calls the host function " + describe(Callee),
                    Throws ? Unchecked : Dropped,
                    {Here}};
    }
    if (!isHostConstexpr(Callee) &&
        executionSpace(Callee) != ExecutionSpace::Inferred)
      continue;
    if (std::optional<Hazard> Deeper = behind(Use)) {
      // Of a library's inner calls, only the last says anything.
      if (isUserCode(Function))
        Deeper->Path.insert(Deeper->Path.begin(), Here);
      return Deeper;
    }
  }
  return std::nullopt;
}

std::optional<Hazard> Hazards::behind(const FunctionUse &Call) {
  const FunctionDecl *Function = File.definition(*Call.Function);
  if (!Function || !File.trusts(*Function, Side::Device))
    return std::nullopt;
  if (Known.try_emplace(Function).second) {
    std::optional<Hazard> Found =
        within(*Function, [](const Expr *) { return true; });
    Known[Function] = std::move(Found);
  }
  const auto *Site = dyn_cast_or_null<CallExpr>(Call.Site);
  if (!Known[Function] || !Site)
    return Known[Function];
  const llvm::DenseSet<const Stmt *> Skipped =
      ruledOut(*Function, parameterArguments(*Site));
  if (Skipped.empty())
    return Known[Function];
  // Forgetting the result meanwhile ends a recursion.
  std::optional<Hazard> General = std::exchange(Known[Function], std::nullopt);
  std::optional<Hazard> Result =
      within(*Function, [&](const Expr *E) { return !Skipped.contains(E); });
  Known[Function] = std::move(General);
  return Result;
}

} // namespace cudatidy
