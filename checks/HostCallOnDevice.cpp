#include "analysis/Hazards.h"
#include "checks/Check.h"

namespace cudatidy {
namespace {

class HostCallOnDevice : public Check {
public:
  using Check::Check;

private:
  void inspect(Unit &File) override {
    if (!File.judges(Side::Device))
      return;
    for (const auto &Entry : File.reach().runningOn(Side::Device)) {
      // What a host constexpr function calls is cuda-relaxed-constexpr's.
      const auto *Caller = dyn_cast<FunctionDecl>(Entry.first);
      if (!Caller || executionSpace(*Caller) == ExecutionSpace::Host)
        continue;
      for (const FunctionUse &Use : File.uses(*Caller).Functions)
        if (Use.How == FunctionUse::Kind::Call && Use.runs() &&
            !Use.Function->isConsteval() && isHostOnly(*Use.Function))
          checkCall(File, *Caller, Use);
    }
  }

  void checkCall(Unit &File, const FunctionDecl &Caller,
                 const FunctionUse &Use) {
    const FunctionDecl &Callee = *Use.Function;
    const bool InLibrary = !isUserCode(Caller);
    if ((InLibrary && !isUserCode(Callee)) ||
        (File.isBuiltByClang() && Callee.getBuiltinID()))
      return;
    if (isHostConstexpr(Callee) && (!InLibrary || File.hasRelaxedConstexpr()))
      return;
    // nvcc never builds or destroys a __shared__ object, and drops empty calls.
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Callee) &&
        ((Callee.hasTrivialBody() && Callee.param_empty()) ||
         isSharedObject(Caller, Use)))
      return;
    const bool Refused = !InLibrary && !Callee.getBuiltinID() &&
                         executionSpace(Caller) != ExecutionSpace::Both &&
                         executionSpace(Caller) != ExecutionSpace::Inferred;
    report(File.reach().userLocation(Caller, Use.Location, Side::Device),
           "device code " + Twine(InLibrary ? "reaches" : "calls") +
               " the host-only function " + describe(Callee) +
               (Refused ? ", which nvcc refuses; "
                        : ": nvcc warns at most, and drops the code on that "
                          "path, so the kernel does less or nothing; ") +
               (isUserCode(Callee) ? "mark it __host__ __device__"
                                   : "use a version that the device has"),
           (isUserCode(Callee) ? Notes{declarationOf(Callee)} : Notes()) +
               File.reach().chain(Caller, Side::Device));
  }

  static bool isSharedObject(const FunctionDecl &Caller,
                             const FunctionUse &Use) {
    return llvm::any_of(Caller.decls(), [&](const Decl *Local) {
      const auto *Variable = dyn_cast<VarDecl>(Local);
      return Variable && Variable->getLocation() == Use.Location &&
             memorySpace(*Variable) == MemorySpace::Shared;
    });
  }
};

} // namespace

CUDA_TIDY_CHECK(HostCallOnDevice)

} // namespace cudatidy
