#include "checks/Registry.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"

// A row for each check: its name, its class, and whether it is on by default.
// clang-format off
#define CUDA_TIDY_CHECKS(Row) \
  Row("cuda-abi-layout", AbiLayout, true) \
  Row("cuda-arch-divergence", ArchDivergence, true) \
  Row("cuda-byte-count", ByteCount, true) \
  Row("cuda-constexpr-ref", ConstexprRef, true) \
  Row("cuda-device-pointer-on-host", DevicePointerOnHost, true) \
  Row("cuda-device-var-on-host", DeviceVarOnHost, true) \
  Row("cuda-divergent-barrier", DivergentBarrier, true) \
  Row("cuda-host-call-on-device", HostCallOnDevice, true) \
  Row("cuda-host-pointer-on-device", HostPointerOnDevice, true) \
  Row("cuda-lambda-capture", LambdaCapture, true) \
  Row("cuda-launch-config", LaunchConfig, true) \
  Row("cuda-memcpy-direction", MemcpyDirection, true) \
  Row("cuda-printf-format", PrintfFormat, true) \
  Row("cuda-relaxed-constexpr", RelaxedConstexpr, true) \
  Row("cuda-unchecked-error", UncheckedError, false) \
  Row("cuda-virtual-across-boundary", VirtualAcrossBoundary, true)
// clang-format on

namespace cudatidy {

#define DECLARE(Name, Class, On)                                               \
  std::unique_ptr<tidy::ClangTidyCheck> create##Class(                         \
      StringRef, tidy::ClangTidyContext *);
CUDA_TIDY_CHECKS(DECLARE)

ArrayRef<CheckInfo> allChecks() {
#define LIST(Name, Class, On) {Name, create##Class, On},
  static constexpr CheckInfo Table[] = {CUDA_TIDY_CHECKS(LIST)};
  return Table;
}

SmallVector<StringRef> splitPatterns(StringRef Checks) {
  SmallVector<StringRef> Patterns;
  llvm::SplitString(Checks, Patterns, ", \t\r\n");
  return Patterns;
}

std::string cudaPatterns(StringRef Checks) {
  std::string Result = "cuda-*";
  for (const CheckInfo &Check : allChecks())
    if (!Check.OnByDefault)
      Result += (",-" + Check.Name).str();
  for (const StringRef Pattern : splitPatterns(Checks)) {
    if (!Pattern.ltrim('-').starts_with("cuda-"))
      continue;
    if (Pattern.starts_with("-") || !Pattern.contains('*')) {
      Result += ("," + Pattern).str();
      continue;
    }
    // A check that is off by default has to be named in full.
    for (const CheckInfo &Check : allChecks())
      if (Check.OnByDefault && tidy::GlobList(Pattern).contains(Check.Name))
        Result += ("," + Check.Name).str();
  }
  return Result;
}

namespace {

class Module : public tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheckFactory(Check.Name, Check.Create);
  }
};

const tidy::ClangTidyModuleRegistry::Add<Module>
    Registration("cuda-module",
                 "Checks for CUDA's boundary between host and device");

} // namespace
} // namespace cudatidy
