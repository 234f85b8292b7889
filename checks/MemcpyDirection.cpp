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
  /// In the order of cudaMemcpyKind, whose bits say "from" and "to" the device.
  static constexpr StringRef Kinds[] = {
      "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

  void inspect(Unit &File) override {
    if (File.judges(Side::Host))
      for (const Event &Copy :
           File.shared<flow::Events>().of(Event::Kind::Copy))
        if (const std::optional<int64_t> Kind = Copy.Detail.asConstant();
            Kind >= 0 && Kind <= 3)
          checkCopy(Copy, static_cast<unsigned>(*Kind));
  }

  /// Pinned and managed memory suit either kind.
  static std::optional<bool> isOnDevice(const flow::Value &Pointer) {
    return Pointer.Where == Memory::Device || flow::isPageable(Pointer.Where)
               ? std::optional(Pointer.Where == Memory::Device)
               : std::nullopt;
  }

  void checkCopy(const Event &Copy, unsigned Kind) {
    const Expr *Written = argumentNamed(cast<CallExpr>(*Copy.Site), "kind");
    const std::optional<bool> To = isOnDevice(Copy.Pointer);
    const std::optional<bool> From = isOnDevice(Copy.Source);
    const bool WrongTo = To && *To != bool(Kind & 1);
    const bool WrongFrom = From && *From != bool(Kind & 2);
    // Measured: the runtime refuses host memory as the device's, and puts up
    // with the reverse.
    const bool Fails = (WrongTo && !*To) || (WrongFrom && !*From) ||
                       symbolParameter(*Copy.Function);
    if ((!WrongTo && !WrongFrom) ||
        (isa<CXXDefaultArgExpr>(Written) && (WrongTo ? *To : *From)))
      return;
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
               (WrongTo && WrongFrom && To != From
                    ? "swap the pointers, or use "
                    : "correct the pointer, or use ") +
               Right,
           Explanation + Copy.Calls);
  }
};

} // namespace

CUDA_TIDY_CHECK(MemcpyDirection)

} // namespace cudatidy
