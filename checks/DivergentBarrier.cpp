#include "analysis/Barriers.h"
#include "analysis/Lanes.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

#include <set>

namespace cudatidy {
namespace {

class DivergentBarrier : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    for (const Decl *Code : File.reach().userCode(Side::Device))
      if (const auto *Kernel = dyn_cast<FunctionDecl>(Code);
          Kernel && executionSpace(*Kernel) == ExecutionSpace::Kernel &&
          File.shared<Barriers>().hasConditional(*Kernel))
        checkKernel(File, *Kernel);
  }

  void checkKernel(Unit &File, const FunctionDecl &Kernel) {
    if (Launches.empty())
      for (const flow::Event &Launch :
           File.shared<flow::Events>().of(flow::Event::Kind::Launch))
        Launches[Launch.Function ? Launch.Function->getCanonicalDecl()
                                 : nullptr]
            .push_back(&Launch);
    std::set<std::vector<std::optional<int64_t>>> Tried;
    for (const flow::Event *Launch :
         Launches.lookup(Kernel.getCanonicalDecl())) {
      const auto Block = ArrayRef(Launch->Numbers).slice(3, 3);
      if (!llvm::all_of(Block,
                        [](std::optional<int64_t> Size) {
                          return Size > 0 && Size <= 1024;
                        }) ||
          !Tried.insert(Launch->Numbers).second)
        continue;
      for (const bool Last : {false, true})
        for (const Divergence &Found :
             runLanes(File, Kernel, {Launch->Numbers, Last}))
          complain(Found,
                   Notes{{Launch->Site->getExprLoc(), "with this launch"}} +
                       Launch->Calls);
    }
    if (!Tried.empty())
      return;
    // With no launch to go by, it has to happen in small blocks and large ones.
    const auto With = [&](int64_t Threads) {
      return runLanes(File, Kernel, {{{}, {}, {}, Threads}, false});
    };
    const std::vector<Divergence> Small = With(32);
    for (const Divergence &Found : Small.empty() ? Small : With(1024))
      if (llvm::any_of(Small, [&](const Divergence &Other) {
            return Other.Barrier == Found.Barrier;
          }))
        complain(Found, {});
  }

  static std::string thread(const std::array<int64_t, 3> &Index) {
    if (!Index[1] && !Index[2])
      return std::to_string(Index[0]);
    return ("(" + Twine(Index[0]) + ", " + Twine(Index[1]) + ", " +
            Twine(Index[2]) + ")")
        .str();
  }

  void complain(const Divergence &Found, const Notes &Launch) {
    // The barriers behind one condition are one bug.
    if (Causes.insert(Found.Cause).second)
      report(Found.Barrier->getExprLoc(),
             "only some threads of a block reach this barrier (thread " +
                 thread(Found.Arrives) + " does, thread " +
                 thread(Found.Stays) +
                 " does not), so the block can hang or race; move it to where "
                 "every thread passes",
             Notes{{Found.Cause, "threads part ways here"}} + Found.Calls +
                 Launch);
  }

  llvm::DenseMap<const FunctionDecl *, std::vector<const flow::Event *>>
      Launches;
  llvm::DenseSet<SourceLocation> Causes;
};

} // namespace

CUDA_TIDY_CHECK(DivergentBarrier)

} // namespace cudatidy
