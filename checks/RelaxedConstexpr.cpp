#include "analysis/Hazards.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {

class RelaxedConstexpr : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    if (File.isBuiltByClang())
      return;
    for (const Decl *Code : File.reach().userCode(Side::Device)) {
      // A finding stands where device code enters the host's functions.
      const auto *Function = dyn_cast<FunctionDecl>(Code);
      if (!Function || isHostConstexpr(*Function))
        continue;
      for (const FunctionUse &Use : File.uses(*Code).Functions)
        if (Use.isCall() && !Use.Dead && isHostConstexpr(*Use.Function))
          checkCall(File, *Function, Use);
    }
  }

  void checkCall(Unit &File, const FunctionDecl &Caller,
                 const FunctionUse &Use) {
    const FunctionDecl &Callee = *Use.Function;
    if (!File.hasRelaxedConstexpr()) {
      const bool Refused = executionSpace(Caller) == ExecutionSpace::Device ||
                           executionSpace(Caller) == ExecutionSpace::Kernel;
      if (Refused || !Use.Folded)
        report(Use.Location,
               "device code calls the host constexpr function " +
                   describe(Callee) + " at run time, " +
                   (Refused ? "which nvcc refuses; "
                            : "and nvcc only warns and drops the call; ") +
                   advice(Callee),
               File.reach().chain(Caller, Side::Device));
    } else if (const std::optional<Hazard> Found =
                   Use.Folded ? std::nullopt
                              : File.shared<Hazards>().behind(Use)) {
      report(Use.Location,
             "device code calls the host constexpr function " +
                 describe(Callee) + ", which " + Found->Deed + ": " +
                 Found->Effect + "; " + advice(Callee),
             Found->Path + File.reach().chain(Caller, Side::Device));
    }
  }

  std::string advice(const FunctionDecl &Callee) const {
    if (isUserCode(Callee))
      return "mark it __host__ __device__ and keep host-only code out of its "
             "device path";
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    const NamedDecl *Subject =
        Method ? static_cast<const NamedDecl *>(Method->getParent()) : &Callee;
    // An operator goes with the class that it works on.
    if (!Method && Callee.isOverloadedOperator())
      if (const CXXRecordDecl *Operand = Callee.getParamDecl(0)
                                             ->getType()
                                             .getNonReferenceType()
                                             ->getAsCXXRecordDecl())
        Subject = Operand;
    StringRef Name = plainName(*Subject);
    Name.consume_front("basic_");
    const std::string Header =
        isInNamespace(Callee, "std") ? counterpartHeader(Name) : "";
    const std::string Intrinsic =
        Name == "bit_cast" ? "an intrinsic such as __uint_as_float" : "";
    if (Header.empty())
      return Intrinsic.empty() ? "use a __device__ function in its place"
                               : "use " + Intrinsic +
                                     " (cuda::std::bit_cast needs CUDA 12.8)";
    return ("use cuda::std::" + Name + " from <" + Header + ">" +
            (Intrinsic.empty() ? "" : ", or ") + Intrinsic)
        .str();
  }

  /// The public header of the user's own toolkit that has cuda::std::Name.
  std::string counterpartHeader(StringRef Name) const {
    if (hasHeader("cuda/std/" + Name))
      return ("cuda/std/" + Name).str();
    if (Name == "numeric_limits")
      return "cuda/std/limits";
    for (const StringRef Group :
         {"bit", "algorithm", "numeric", "utility", "memory"})
      if (hasHeader("cuda/std/__" + Group + "/" + Name + ".h"))
        for (const StringRef Prefix : {"cuda/std/", "cuda/std/__"})
          if (const std::string Header =
                  (Prefix + Group + (Prefix.ends_with("_") ? "_" : "")).str();
              hasHeader(Header))
            return Header;
    return "";
  }
};

} // namespace

CUDA_TIDY_CHECK(RelaxedConstexpr)

} // namespace cudatidy
