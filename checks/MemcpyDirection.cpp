#include "analysis/CudaApi.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {
using flow::Event;
using flow::Memory;

class MemcpyDirection : public Check {
public:
  using Check::Check;

private:
  /// In the order of cudaMemcpyKind.
  static constexpr StringRef Kinds[] = {
      "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

  void inspect(Unit &File) override {
    if (File.judges(Side::Host))
      for (const Event &Copy :
           File.shared<flow::Events>().of(Event::Kind::Copy))
        checkCopy(Copy);
  }

  void checkCopy(const Event &Copy) {
    const auto [WrongTo, WrongFrom] = flow::contradictions(Copy);
    // Measured: the runtime refuses host memory as the device's, and puts up
    // with the reverse.
    const bool Refused = (WrongTo && Copy.Pointer.Where != Memory::Device) ||
                         (WrongFrom && Copy.Source.Where != Memory::Device);
    if ((!WrongTo && !WrongFrom) ||
        (!Refused && isa<CXXDefaultArgExpr>(
                         argumentNamed(cast<CallExpr>(*Copy.Site), "kind"))))
      return;
    const auto Kind = static_cast<unsigned>(*Copy.Detail.asConstant());
    const bool WrongSymbol =
        symbolParameter(*Copy.Function) &&
        (plainName(*Copy.Function).contains("ToSymbol") ? WrongTo : WrongFrom);
    const bool Fails = Refused || WrongSymbol;
    std::string Facts;
    Notes Explanation;
    for (const auto &[Wrong, Role, Pointer] :
         {std::tuple(WrongTo, "destination", &Copy.Pointer),
          std::tuple(WrongFrom, "source", &Copy.Source)})
      if (Wrong) {
        Facts += (Twine(Facts.empty() ? "" : " and ") + "its " + Role + " is " +
                  (Pointer->Where == Memory::Device ? "" : "in ") +
                  flow::describe(Pointer->Where))
                     .str();
        Explanation.push_back(flow::originOf(*Pointer));
      }
    // Whether the kind or a pointer is the slip, the code does not say; so no
    // fix.
    const StringRef Right =
        Kinds[(Kind ^ unsigned{WrongTo}) ^ (unsigned{WrongFrom} << 1U)];
    report(Copy.Site->getExprLoc(),
           "the copy says " + Kinds[Kind] + ", but " + Facts +
               (Fails ? ", so it fails and copies nothing; "
                      : ", which CUDA leaves undefined; ") +
               (WrongTo && WrongFrom && (Kind == 1 || Kind == 2)
                    ? "swap the pointers, or use "
                    : "correct the pointer, or use ") +
               Right,
           Explanation + Copy.Calls);
  }
};

} // namespace

CUDA_TIDY_CHECK(MemcpyDirection)

} // namespace cudatidy
