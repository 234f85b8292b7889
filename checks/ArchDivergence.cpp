// The part of the check that one pass can give. What differs between the passes
// is in analysis/ArchFacts.h, and the linter compares it.
#include "analysis/Conditionals.h"
#include "checks/Check.h"

#include "clang/AST/ASTLambda.h"

namespace cudatidy {
namespace {

class ArchDivergence : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    // Some projects mark a function __host__ __device__ in that pass alone.
    if (!File.judges(Side::Device))
      return;
    auto &Tests = File.shared<ArchTests>();
    for (const auto &Entry : File.reach().referenced()) {
      const auto *Function = dyn_cast<FunctionDecl>(Entry.first);
      if (!Function || !isUserCode(*Function) || Function->isConstexpr() ||
          isLambdaCallOperator(Function) ||
          executionSpace(*Function) != ExecutionSpace::Host ||
          !Function->getBody())
        continue;
      for (const ArchTest *Test :
           Tests.inside(Function->getBody()->getSourceRange()))
        if (expectsDevice(*Test) && !isInDeviceCode(*Test, *Function, Tests))
          report(Test->Location,
                 "__CUDA_ARCH__ is never defined for the host function " +
                     describe(*Function) +
                     ", so this test gives the same answer on every GPU; ask "
                     "cudaDeviceGetAttribute for the "
                     "compute capability, or test __CUDACC__");
    }
  }

  /// Hiding host code from the device's pass is sound, and so is a test that
  /// provides for the host.
  static bool expectsDevice(const ArchTest &Test) {
    const StringRef Text = Test.Text;
    if (!Test.HasCode || Text.contains("ndef") || Text.contains("!defined") ||
        Text.contains("!(") || Text.contains("||"))
      return false;
    return Test.comparesVersions() ||
           (Test.HasCall && !Text.contains("!") && !Text.contains("=="));
  }

  static bool isInDeviceCode(const ArchTest &Test, const FunctionDecl &Function,
                             ArchTests &Tests) {
    return llvm::any_of(Function.decls(), [&](const Decl *Local) {
      const auto *Class = dyn_cast<CXXRecordDecl>(Local);
      const Decl *Code =
          Class && Class->isLambda() ? Class->getLambdaCallOperator() : Local;
      return Class &&
             llvm::is_contained(Tests.inside(Code->getSourceRange()), &Test);
    });
  }
};

} // namespace

CUDA_TIDY_CHECK(ArchDivergence)

} // namespace cudatidy
