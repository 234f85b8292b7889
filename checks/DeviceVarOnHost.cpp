#include "analysis/Addresses.h"
#include "analysis/CudaApi.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {

class DeviceVarOnHost : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    for (const Decl *Code : File.reach().userCode(Side::Host)) {
      const Uses &Body = File.uses(*Code);
      for (const VariableUse &Use : Body.Variables)
        checkVariable(File, *Code, Use);
      for (const FunctionUse &Use : Body.Functions) {
        if (Use.Dead)
          continue;
        if (Use.How == FunctionUse::Kind::Address &&
            executionSpace(*Use.Function) == ExecutionSpace::Device)
          report(
              Use.Location,
              "host code takes the address of the __device__ function " +
                  describe(*Use.Function) +
                  " and gets that of a stand-in, so a kernel that calls it "
                  "crashes; store the address in a "
                  "__device__ variable and fetch it with cudaMemcpyFromSymbol",
              Notes{declarationOf(*Use.Function)} +
                  File.reach().chain(*Code, Side::Host));
        else if (Use.isCall() && symbolParameter(*Use.Function))
          checkSymbol(cast<CallExpr>(*Use.Site));
      }
    }
  }

  void checkVariable(Unit &File, const Decl &Code, const VariableUse &Use) {
    const VarDecl &Variable = *Use.Variable;
    const MemorySpace Space = memorySpace(Variable);
    if (Space == MemorySpace::Host || Space == MemorySpace::Managed ||
        !isUserCode(Variable) || !Use.needsStorage() || Use.isOfEmptyClass())
      return;
    const Destiny End = followOnHost(File, Code, Use);
    const bool Constant = Variable.getType().isConstant(File.context()) &&
                          Variable.getAnyInitializer();
    if (End.What >= Fate::Unknown || (End.What == Fate::Read && Constant &&
                                      !Variable.getType()->isArrayType()))
      return;
    const std::string Subject =
        ("the " + keyword(Space) + " variable " + describe(Variable)).str();
    report(Use.Site->getExprLoc(),
           message(End, Subject, Space, Constant, isCopiedFrom(End, Use)),
           Notes{declarationOf(Variable)} +
               File.reach().chain(Code, Side::Host),
           End.What == Fate::WrongSymbol ? nameDirectly(*End.Call, *Use.Site)
                                         : Fixes());
  }

  static bool isCopiedFrom(const Destiny &End, const VariableUse &Use) {
    const Expr *Source = End.Call ? argumentNamed(*End.Call, "src") : nullptr;
    return Source && llvm::is_contained(Use.Parents, Source);
  }

  static std::string message(const Destiny &End, const std::string &Subject,
                             MemorySpace Space, bool Constant,
                             bool CopiedFrom) {
    const auto Mend = [&](StringRef Usual) {
      if (Space == MemorySpace::Shared)
        return std::string("; only a running block can reach it");
      return Constant ? "; give the host a constant of its own"
                      : ("; use " + Usual).str();
    };
    switch (End.What) {
    case Fate::Read:
      return "host code reads " + Subject +
             " and gets the value of a host stand-in, not the device's" +
             Mend("cudaMemcpyFromSymbol");
    case Fate::Written:
      return "host code writes " + Subject +
             " and changes only a host stand-in, which no kernel sees" +
             Mend("cudaMemcpyToSymbol");
    case Fate::Bound:
      return "host code binds a reference to " + Subject +
             " and gets a host stand-in, not the object that kernels use" +
             Mend("cudaMemcpyFromSymbol or cudaMemcpyToSymbol");
    case Fate::Launched:
      return "the kernel gets the address of the host stand-in for " + Subject +
             " and crashes when it uses it; name the variable in the kernel, "
             "or use cudaGetSymbolAddress";
    case Fate::WrongSymbol:
      return "the runtime gets another address than that of " + Subject +
             " and fails with cudaErrorInvalidSymbol; pass the variable "
             "itself, with no '&', cast or index";
    default:
      return "host code takes the address of " + Subject +
             " and gets that of a host stand-in, not the device's" +
             Mend(CopiedFrom ? "cudaGetSymbolAddress or cudaMemcpyFromSymbol"
                             : "cudaGetSymbolAddress or cudaMemcpyToSymbol");
    }
  }

  /// Turns `&d` or `(void *)&d` into `d`.
  Fixes nameDirectly(const CallExpr &Call, const Expr &Name) const {
    const Expr *Argument = symbolParameter(*Call.getDirectCallee())
                               ? argumentNamed(Call, "symbol")
                               : nullptr;
    const Expr *Inner = Argument ? Argument->IgnoreParenCasts() : nullptr;
    if (const auto *Address = dyn_cast_or_null<UnaryOperator>(Inner);
        Address && Address->getOpcode() == UO_AddrOf)
      Inner = Address->getSubExpr()->IgnoreParens();
    const auto Whole =
        Inner == &Name ? editable(Argument->getSourceRange()) : std::nullopt;
    const auto Kept = editable(Name.getSourceRange());
    if (!Whole || !Kept)
      return {};
    return {FixItHint::CreateRemoval(CharSourceRange::getCharRange(
                Whole->getBegin(), Kept->getBegin())),
            FixItHint::CreateRemoval(CharSourceRange::getCharRange(
                Kept->getEnd(), Whole->getEnd()))};
  }

  void checkSymbol(const CallExpr &Call) {
    const Expr *Symbol = argumentNamed(Call, "symbol")->IgnoreParenCasts();
    if (isa<StringLiteral>(Symbol)) {
      report(Symbol->getExprLoc(),
             "a string does not name a device variable, so the call fails with "
             "cudaErrorInvalidSymbol; pass the variable itself");
      return;
    }
    // A local that holds a device variable's address is reported where it gets
    // it.
    const VarDecl *Variable = namedVariable(Symbol);
    const unsigned Index = *symbolParameter(*Call.getDirectCallee());
    if (Variable && memorySpace(*Variable) == MemorySpace::Host &&
        !isa<ParmVarDecl>(Variable) &&
        Call.getDirectCallee()
            ->getParamDecl(Index)
            ->getType()
            ->isReferenceType() &&
        getLangOpts().HIPStdPar && !Variable->getType()->isReferenceType() &&
        !Variable->hasExternalStorage() &&
        !(Variable->isLocalVarDecl() && Variable->hasInit() &&
          Variable->getType()->isPointerType()))
      report(Symbol->getExprLoc(),
             describe(*Variable) + " is a host variable, not a __device__ or "
                                   "__constant__ one, so the call fails with "
                                   "cudaErrorInvalidSymbol; for memory from "
                                   "cudaMalloc, use cudaMemcpy",
             {declarationOf(*Variable)});
  }
};

} // namespace

CUDA_TIDY_CHECK(DeviceVarOnHost)

} // namespace cudatidy
