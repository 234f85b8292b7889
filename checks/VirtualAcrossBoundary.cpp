#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;

class VirtualAcrossBoundary : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    // Which side built an object is known only by looking into kernels.
    if (!File.judges(Side::Device))
      return;
    for (const Event &Use :
         File.shared<flow::Events>().of(Event::Kind::VirtualUse)) {
      const bool OnDevice = Use.On == Side::Device;
      const StringRef Deed = isa<CallExpr>(Use.Site)
                                 ? "makes a virtual call on"
                                 : "reaches a virtual base of";
      Notes Explanation{{Use.Site->getExprLoc(), "the vtable is used here"},
                        {Use.Pointer.Origin, "the object is built here"}};
      if (Use.Pointer.Carrier)
        Explanation.push_back(
            {Use.Pointer.Carrier->getExprLoc(),
             "its bytes, with the vtable pointer, are copied here"});
      report((Use.Launch ? Use.Launch : Use.Site)->getExprLoc(),
             Twine(OnDevice ? "the kernel " : "host code ") + Deed +
                 " an object that the " + (OnDevice ? "host" : "device") +
                 " built, whose vtable is not on this side, so it crashes; "
                 "build the object on the side that uses it",
             Explanation + Use.Calls);
    }
  }
};

} // namespace

CUDA_TIDY_CHECK(VirtualAcrossBoundary)

} // namespace cudatidy
