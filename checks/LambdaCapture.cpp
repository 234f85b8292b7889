#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;

class LambdaCapture : public Check {
public:
  LambdaCapture(StringRef Name, tidy::ClangTidyContext *Context)
      : Check(Name, Context), GpuReadsHostMemory(gpuReadsHostMemory(*Context)) {
  }

private:
  void inspect(Unit &File) override {
    if (GpuReadsHostMemory || !File.judges(Side::Device))
      return;
    for (const Event &Use :
         File.shared<flow::Events>().of(Event::Kind::Access)) {
      const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Use.Pointer.Carrier);
      if (!Lambda || !Use.Launch || !flow::isPageable(Use.Pointer.Where))
        continue;
      const auto *Member =
          dyn_cast<MemberExpr>(Use.Site->IgnoreParenImpCasts());
      while (Member &&
             isa<MemberExpr>(Member->getBase()->IgnoreParenImpCasts()) &&
             !Member->isArrow() &&
             !Member->getMemberDecl()->getType()->isReferenceType())
        Member = cast<MemberExpr>(Member->getBase()->IgnoreParenImpCasts());
      const bool ThroughThis =
          Member &&
          isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) &&
          llvm::any_of(Lambda->captures(), [](const auto &Each) {
            return Each.getCaptureKind() == LCK_This;
          });
      report(Lambda->getBeginLoc(),
             "this device lambda reaches " + flow::describe(Use.Pointer.Where) +
                 " through " +
                 (ThroughThis ? "the 'this' pointer that it captures"
                              : "a pointer or reference that it captures") +
                 ", so the kernel crashes with an illegal address; " +
                 (ThroughThis
                      ? "copy the members into locals first, or capture '*this'"
                      : "capture the value, or a pointer to device memory"),
             Notes{{Use.Site->getExprLoc(), "device code uses it here"},
                   flow::originOf(Use.Pointer)} +
                 Use.Calls);
    }
  }

  bool GpuReadsHostMemory;
};

} // namespace

CUDA_TIDY_CHECK(LambdaCapture)

} // namespace cudatidy
