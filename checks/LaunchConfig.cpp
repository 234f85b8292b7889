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
    if (Launch.Count.asConstant() > MaxSharedWithoutOptIn &&
        !mayOptIn(File, *Launch.Function))
      return "it asks for " + std::to_string(*Launch.Count.asConstant()) +
             " bytes of dynamic shared memory, and more than 48 KB needs "
             "cudaFuncSetAttribute with "
             "cudaFuncAttributeMaxDynamicSharedMemorySize first";
    return std::nullopt;
  }

  /// An opt-in needs the kernel's address, which a header lets other files
  /// take.
  bool mayOptIn(Unit &File, const FunctionDecl &Kernel) {
    if (Addressed.empty())
      for (const auto &Entry : File.reach().referenced())
        if (spaceOf(*Entry.first) != ExecutionSpace::Kernel &&
            spaceOf(*Entry.first) != ExecutionSpace::Device)
          for (const FunctionUse &Use : File.uses(*Entry.first).Functions)
            if (Use.How == FunctionUse::Kind::Address)
              Addressed.insert(Use.Function->getCanonicalDecl());
    return Addressed.contains(Kernel.getCanonicalDecl()) ||
           (Kernel.isExternallyVisible() &&
            !File.sources().isInMainFile(Kernel.getFirstDecl()->getLocation()));
  }

  llvm::DenseSet<const FunctionDecl *> Addressed;
};

} // namespace

CUDA_TIDY_CHECK(LaunchConfig)

} // namespace cudatidy
