#include "analysis/CudaApi.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;
using flow::Memory;

class DevicePointerOnHost : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    if (!File.judges(Side::Host))
      return;
    const auto &Events = File.shared<flow::Events>();
    // The uses of one allocation are one bug.
    llvm::MapVector<SourceLocation, std::vector<const Event *>> ByAllocation;
    for (const Event &Use : Events.of(Event::Kind::Access))
      if (Use.On == Side::Host)
        ByAllocation[Use.Pointer.Origin].push_back(&Use);
    for (const auto &[Origin, Uses] : ByAllocation) {
      const Event &First = *Uses.front();
      Notes Explanation = Notes{flow::originOf(First.Pointer)} + First.Calls;
      for (const Event *Other : ArrayRef(Uses).drop_front().take_front(8))
        Explanation.push_back(
            {Other->Site->getExprLoc(), "host code uses it here too"});
      report(First.Site->getExprLoc(), accessMessage(First.Function),
             Explanation);
    }
    for (const Event &Release : Events.of(Event::Kind::Free))
      checkRelease(Release);
  }

  static std::string accessMessage(const FunctionDecl *Through) {
    if (!Through)
      return "host code reads or writes device memory, and crashes; copy it "
             "with cudaMemcpy, or allocate it with cudaMallocManaged";
    if (plainName(*Through).starts_with("cuda"))
      return describe(*Through) +
             " stores its result from the host into device memory, and "
             "crashes; allocate into a host variable, then "
             "copy the pointer over with cudaMemcpy";
    return describe(*Through) +
           " runs on the host but gets device memory, and crashes; " +
           (isInNamespace(*Through, "thrust")
                ? "pass thrust::device as the policy"
                : "use cudaMemcpy or cudaMemset");
  }

  void checkRelease(const Event &Release) {
    const Memory Where = Release.Pointer.Where;
    const StringRef Used =
        Release.Function ? libraryName(*Release.Function) : "";
    const StringRef Right = Where == Memory::Device || Where == Memory::Managed
                                ? "cudaFree"
                            : Where == Memory::Pinned ? "cudaFreeHost"
                                                      : "";
    const bool ByRuntime = Used.starts_with("cuda");
    if (Where == Memory::Unknown || Right == Used ||
        (Right == "cudaFree" && Used == "cudaFreeAsync") ||
        (Right.empty() && !ByRuntime))
      return;
    const auto *Call = dyn_cast<CallExpr>(Release.Site);
    const auto Name =
        Call && !Used.empty() && !Right.empty() && Call->getNumArgs() == 1 &&
                Release.Calls.empty() && !Call->getExprLoc().isMacroID() &&
                (ByRuntime || Call->getArg(0)->getType()->isVoidPointerType())
            ? editable(Call->getCallee()->getSourceRange())
            : std::nullopt;
    report(Release.Site->getExprLoc(),
           (Used.empty() ? "'delete'" : "'" + Used.str() + "'") +
               " gets a pointer to " + flow::describe(Where) + ", so it " +
               (ByRuntime
                    ? "fails with cudaErrorInvalidValue and frees nothing; "
                    : "crashes or corrupts the heap; ") +
               (!Right.empty()          ? "use " + Right.str()
                : Where == Memory::Heap ? "use free or delete"
                                        : "remove the call"),
           Notes{flow::originOf(Release.Pointer)} + Release.Calls,
           Name ? Fixes{FixItHint::CreateReplacement(*Name, Right)} : Fixes());
  }
};

} // namespace

CUDA_TIDY_CHECK(DevicePointerOnHost)

} // namespace cudatidy
