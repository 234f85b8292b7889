#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;

class HostPointerOnDevice : public Check {
public:
  HostPointerOnDevice(StringRef Name, tidy::ClangTidyContext *Context)
      : Check(Name, Context), GpuReadsHostMemory(gpuReadsHostMemory(*Context)) {
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "GpuReadsHostMemory",
                  StringRef(GpuReadsHostMemory ? "true" : "false"));
  }

private:
  void inspect(Unit &File) override {
    if (GpuReadsHostMemory)
      return;
    for (const Event &Use :
         File.shared<flow::Events>().of(Event::Kind::Access)) {
      if (Use.On != Side::Device || !flow::isPageable(Use.Pointer.Where) ||
          !File.judges(Use.Launch ? Side::Device : Side::Host) ||
          (Use.Launch && isa_and_nonnull<LambdaExpr>(Use.Pointer.Carrier) &&
           isEnabled("cuda-lambda-capture")))
        continue;
      const std::string Advice = "; copy the data to memory from cudaMalloc, "
                                 "or allocate it with cudaMallocManaged";
      if (!Use.Launch) {
        report(Use.Site->getExprLoc(),
               describe(*Use.Function) +
                   " works on the device but gets a pointer to " +
                   flow::describe(Use.Pointer.Where) +
                   ", which the GPU cannot reach, so the call fails" + Advice,
               Notes{flow::originOf(Use.Pointer)} + Use.Calls);
        continue;
      }
      Notes Explanation{flow::originOf(Use.Pointer),
                        {Use.Site->getExprLoc(), "device code uses it here"}};
      if (Use.Pointer.Carrier)
        Explanation.push_back(
            {Use.Pointer.Carrier->getExprLoc(),
             "the pointer, not what it points to, goes to the device here"});
      report(Use.Launch->getExprLoc(),
             "the kernel uses a pointer to " +
                 flow::describe(Use.Pointer.Where) +
                 ", which the GPU cannot reach, so it crashes with an illegal "
                 "address" +
                 Advice,
             Explanation + Use.Calls);
    }
  }

  bool GpuReadsHostMemory;
};

} // namespace

CUDA_TIDY_CHECK(HostPointerOnDevice)

} // namespace cudatidy
