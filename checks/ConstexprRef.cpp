#include "analysis/CudaApi.h"
#include "analysis/Hazards.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {

class ConstexprRef : public Check {
public:
  using Check::Check;

private:
  /// Where the reference or the address is hidden.
  struct Need {
    StringRef Deed = "binds a reference to";
    Notes Why;
    /// Whether a temporary would serve as well.
    bool TakesCopy = false;
  };

  void inspect(Unit &File) override {
    if (File.isBuiltByClang())
      return;
    for (const Decl *Code : File.reach().userCode(Side::Device))
      if (const auto *Function = dyn_cast<FunctionDecl>(Code))
        for (const VariableUse &Use : File.uses(*Code).Variables)
          if (livesOnHostOnly(*Use.Variable) &&
              Use.Variable->getType().isConstant(File.context()) &&
              Use.needsStorage())
            checkUse(File, *Function, Use);
  }

  void checkUse(Unit &File, const FunctionDecl &Function,
                const VariableUse &Use) {
    const VarDecl &Variable = *Use.Variable;
    const bool Silent = isHostConstexpr(Function);
    const std::optional<Need> Found = needOf(Use);
    // Where nvcc lets it through, nothing is ever read from an empty object.
    if (!Found || (Silent && Use.isOfEmptyClass()))
      return;
    const bool Scalar = Variable.getType()->isScalarType();
    const StringRef Advice =
        Scalar
            ? "pass a copy"
            : "copy it into a local constexpr variable, or mark it __device__";
    report(Use.Site->getExprLoc(),
           "device code " + Found->Deed + " the host constant " +
               describe(Variable) + ", which has no address on the device: " +
               (Silent ? "nvcc accepts this silently and the kernel crashes"
                       : "nvcc refuses it as undefined in device code") +
               "; " + Advice,
           Found->Why + Notes{declarationOf(Variable)} +
               File.reach().chain(Function, Side::Device),
           Scalar && Found->TakesCopy ? copy(*Use.Site, Function) : Fixes());
  }

  static Need asArgument(const FunctionDecl &Callee,
                         ArrayRef<const Expr *> Arguments, const Stmt *Given) {
    const size_t Index = llvm::find(Arguments, Given) - Arguments.begin();
    if (Index >= Callee.getNumParams())
      return {"calls a member function of",
              {{Callee.getLocation(),
                describe(Callee) + " gets its address as 'this'"}}};
    const ParmVarDecl &Parameter = *Callee.getParamDecl(Index);
    // A reference to a copy must not outlive the call.
    return {"binds a reference to",
            {{Parameter.getLocation(),
              describe(Callee) + " takes it by reference, as " +
                  describe(Parameter.getType(), Callee.getASTContext())}},
            !isa<CXXConstructorDecl>(Callee) &&
                Parameter.getType().getNonReferenceType().isConstQualified()};
  }

  /// Nothing if the use is one that nvcc turns into a value.
  static std::optional<Need> needOf(const VariableUse &Use) {
    const Stmt *Child = Use.Site;
    for (auto Parent = Use.Parents.rbegin(); Parent != Use.Parents.rend();
         Child = *Parent++) {
      if (const auto *Cast = dyn_cast<CastExpr>(*Parent)) {
        if (Cast->getCastKind() == CK_ArrayToPointerDecay)
          return Need{"indexes or points into", {}};
        if (Cast->getCastKind() == CK_LValueToRValue ||
            Cast->getCastKind() == CK_ToVoid)
          return std::nullopt;
      } else if (const auto *Member = dyn_cast<MemberExpr>(*Parent)) {
        if (const auto *Method =
                dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
            Method && Method->isInstance())
          return asArgument(*Method, {}, Child);
        if (!isa<FieldDecl>(Member->getMemberDecl()))
          return std::nullopt;
      } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(*Parent)) {
        if (Construct->getConstructor()->isCopyOrMoveConstructor() &&
            Construct->getConstructor()->isTrivial())
          return std::nullopt;
        return asArgument(*Construct->getConstructor(),
                          {Construct->getArgs(), Construct->getNumArgs()},
                          Child);
      } else if (const auto *Call = dyn_cast<CallExpr>(*Parent);
                 Call && Call->getDirectCallee()) {
        const auto *Method = dyn_cast<CXXMethodDecl>(Call->getDirectCallee());
        if (Method && isa<CXXOperatorCallExpr>(Call) &&
            (Method->isTrivial() ||
             (Method->isStatic() && Call->getArg(0) == Child)))
          return std::nullopt;
        Need Result = asArgument(*Call->getDirectCallee(),
                                 parameterArguments(*Call), Child);
        const bool Consumed = Parent + 1 != Use.Parents.rend() &&
                              isa<ImplicitCastExpr>(Parent[1]) &&
                              cast<Expr>(Parent[1])->isPRValue();
        Result.TakesCopy &= Consumed || (Call->isPRValue() &&
                                         !Call->getType()->isPointerType());
        return Result;
      } else if (isa<UnaryOperator>(*Parent)) {
        return Need{"takes the address of", {}};
      } else if (isa<DeclStmt>(*Parent)) {
        const auto *Bound =
            dyn_cast<VarDecl>(*cast<DeclStmt>(*Parent)->decl_begin());
        return Need{"binds a reference to",
                    {},
                    Bound && !Bound->getType()->getContainedAutoType()};
      } else if (!isa<ParenExpr, ConditionalOperator, CXXDefaultArgExpr>(
                     *Parent)) {
        return isa<Expr, ReturnStmt>(*Parent) ? std::optional(Need())
                                              : std::nullopt;
      }
    }
    return Need();
  }

  /// Unary plus copies, but would also promote.
  Fixes copy(const Expr &Name, const FunctionDecl &Function) const {
    const ASTContext &Context = Function.getASTContext();
    const QualType Type = Name.getType().getUnqualifiedType();
    if (Type->isEnumeralType() || Context.isPromotableIntegerType(Type))
      return isInstantiated(Function)
                 ? Fixes()
                 : surround(Name,
                            "static_cast<" +
                                Type.getAsString(Context.getPrintingPolicy()) +
                                ">(",
                            ")");
    return surround(Name, "+", "");
  }
};

} // namespace

CUDA_TIDY_CHECK(ConstexprRef)

} // namespace cudatidy
