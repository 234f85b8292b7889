#include "analysis/CudaApi.h"
#include "analysis/Integers.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;
using flow::Memory;

class LaunchConfig : public Check {
public:
  using Check::Check;

private:
  static constexpr int64_t MaxThreads = 1024;
  static constexpr int64_t MaxSharedWithoutOptIn = int64_t{48} * 1024;

  void inspect(Unit &File) override {
    if (!File.judges(Side::Device) && getLangOpts().CUDA)
      return;
    const auto &Events = File.shared<flow::Events>();
    for (const Event &Launch : Events.of(Event::Kind::Launch))
      if (Notes Why;
          const std::optional<std::string> Fault = faultOf(File, Launch, Why))
        report(Launch.Site->getExprLoc(),
               "the runtime refuses this launch, and the kernel never runs: " +
                   *Fault,
               Why + Launch.Calls);
    for (const Event &Use : Events.of(Event::Kind::Access))
      if (Use.Pointer.Where == Memory::DynamicShared && Use.Launch)
        report(Use.Launch->getExprLoc(),
               "the kernel uses dynamic shared memory but this launch reserves "
               "none, so it crashes or corrupts other "
               "shared data; give the bytes as the third launch argument",
               Notes{{Use.Site->getExprLoc(), "it is used here"},
                     flow::originOf(Use.Pointer)} +
                   Use.Calls);
  }

  std::optional<std::string> faultOf(Unit &File, const Event &Launch,
                                     Notes &Why) {
    static constexpr int64_t Limits[] = {INT32_MAX,  65535,      65535,
                                         MaxThreads, MaxThreads, 64};
    int64_t Threads = 1;
    for (const auto &[Index, Limit] : llvm::enumerate(Limits)) {
      const std::optional<int64_t> Size = Launch.Numbers[Index];
      if (Size && (*Size > Limit || (*Size == 0 && Launch.Calls.empty()))) {
        const bool Swapped = Index == 3 && Launch.Numbers[0] > 0 &&
                             Launch.Numbers[0] <= MaxThreads &&
                             *Launch.Numbers[0] % 32 == 0;
        return (Twine("the ") + (Index < 3 ? "grid" : "block") + "'s " +
                Twine("xyz"[Index % 3]) + " size is " + Twine(*Size) +
                ", and must be from 1 to " + Twine(Limit) +
                (Swapped ? "; the grid comes first, then the block"
                         : "; spread the work differently"))
            .str();
      }
      Threads *= Index < 3 ? 1 : Size.value_or(1);
    }
    if (Threads > MaxThreads)
      return "the block has " + std::to_string(Threads) +
             " threads, and the limit is 1024; make it smaller";
    if (!Launch.Function)
      return std::nullopt;
    if (const auto *Bounds = Launch.Function->getMostRecentDecl()
                                 ->getAttr<CUDALaunchBoundsAttr>())
      if (const std::optional<int64_t> Most =
              constantValue(*Bounds->getMaxThreads(), File.context());
          Most > 0 && Threads > *Most) {
        Why.push_back({Bounds->getLocation(), "the bound is set here"});
        return "the block has " + std::to_string(Threads) +
               " threads, and __launch_bounds__ allows " +
               std::to_string(*Most) + "; make them agree";
      }
    const int64_t Dynamic = Launch.Count.asConstant().value_or(0);
    const int64_t Static =
        Dynamic > 0 ? staticSharedBytes(File, *Launch.Function) : 0;
    if (Dynamic > 0 && Dynamic > MaxSharedWithoutOptIn - Static &&
        !mayOptIn(File, *Launch.Function))
      return "it asks for " + std::to_string(Dynamic) +
             " bytes of dynamic shared memory" +
             (Static ? " beside " + std::to_string(Static) + " of static"
                     : "") +
             ", and more than 48 KB needs cudaFuncSetAttribute with "
             "cudaFuncAttributeMaxDynamicSharedMemorySize first";
    return std::nullopt;
  }

  /// Of the arrays that the kernel's own body uses.
  static int64_t staticSharedBytes(Unit &File, const FunctionDecl &Kernel) {
    int64_t Bytes = 0;
    llvm::SmallPtrSet<const VarDecl *, 4> Seen;
    if (const FunctionDecl *Defined = File.definition(Kernel))
      for (const VariableUse &Use : File.uses(*Defined).Variables)
        if (memorySpace(*Use.Variable) == MemorySpace::Shared &&
            Use.Variable->getType()->isConstantArrayType() &&
            Seen.insert(Use.Variable).second)
          Bytes += sizeInBytes(Use.Variable->getType(), File.context());
    return Bytes;
  }

  /// Whether a runtime call that is given a kernel leaves its limit as it is.
  static bool leavesLimit(const CallExpr &Call, const FunctionDecl &Callee) {
    const StringRef Name = libraryName(Callee);
    if (Name != "cudaFuncSetAttribute")
      return Name.starts_with("cudaLaunch") ||
             Name.starts_with("cudaOccupancy") || Name.starts_with("cudaFunc");
    const auto *Attribute =
        dyn_cast<DeclRefExpr>(Call.getArg(1)->IgnoreParenImpCasts());
    return Attribute && isa<EnumConstantDecl>(Attribute->getDecl()) &&
           !plainName(*Attribute->getDecl()).contains("MaxDynamicShared");
  }

  void collectAddresses(const Uses &Body) {
    llvm::SmallPtrSet<const Expr *, 8> Harmless;
    for (const FunctionUse &Use : Body.Functions) {
      if (const auto *Call = dyn_cast_or_null<CallExpr>(Use.Site);
          Call && Use.isCall() && leavesLimit(*Call, *Use.Function))
        for (const Expr *Argument : Call->arguments())
          Harmless.insert(Argument->IgnoreParenCasts());
      else if (Use.How == FunctionUse::Kind::Address &&
               !Harmless.contains(Use.Site))
        Addressed.insert(Use.Function->getCanonicalDecl());
    }
  }

  /// An opt-in needs the kernel's address, which a header lets other files
  /// take.
  bool mayOptIn(Unit &File, const FunctionDecl &Kernel) {
    if (Addressed.insert(nullptr).second)
      for (const auto &Entry : File.reach().referenced())
        if (isUserCode(*Entry.first) && !isDeviceOnly(*Entry.first))
          collectAddresses(File.uses(*Entry.first));
    return Addressed.contains(Kernel.getCanonicalDecl()) ||
           (Kernel.isExternallyVisible() &&
            !File.sources().isInMainFile(Kernel.getFirstDecl()->getLocation()));
  }

  llvm::DenseSet<const FunctionDecl *> Addressed;
};

} // namespace

CUDA_TIDY_CHECK(LaunchConfig)

} // namespace cudatidy
