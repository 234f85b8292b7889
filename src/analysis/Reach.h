// On which sides does this code run, and why?
#pragma once

#include "analysis/Leads.h"

#include "llvm/ADT/MapVector.h"

namespace cudatidy {

class Reach {
public:
  /// How code was first come to. A root has no caller.
  struct Step {
    const Decl *Caller = nullptr;
    SourceLocation Location;
  };
  /// Function definitions and initialised globals, nearest to a root first.
  using Graph = llvm::MapVector<const Decl *, Step>;

  explicit Reach(Unit &File);

  /// Library code is in it only where it can lead back to the project's.
  const Graph &runningOn(Side Where) const {
    return Where == Side::Host ? Host : Device;
  }

  /// The project's code that runs on \p Where, if this pass judges that side.
  std::vector<const Decl *> userCode(Side Where) const;

  /// All that the file refers to, run or not. Kernels are listed by their first
  /// declaration, and are looked into only if this pass judges the device.
  const Graph &referenced() const { return Referenced; }

  /// The part of it that the host's pass has too.
  ArrayRef<Graph::value_type> referencedByHost() const {
    return {Referenced.begin(), SeenByHost};
  }

  /// The calls in the project's code that lead to \p Code, innermost first.
  Notes chain(const Decl &Code, Side Where) const;

  /// \p Location if \p Code is the project's; otherwise the last call that the
  /// project makes on the way there.
  SourceLocation userLocation(const Decl &Code, SourceLocation Location,
                              Side Where) const;

  /// In a device pass, the host's way through a library cannot be followed.
  bool hostIsIncomplete() const { return HostIncomplete; }

private:
  void discover(std::vector<const Decl *> &Pending,
                std::vector<const FunctionDecl *> *DeviceCode);
  void spread(Side Where, ArrayRef<const Decl *> Roots);
  bool mayRunOn(const FunctionDecl &Function, Side Where) const;
  const FunctionDecl *enter(const FunctionDecl &Function);

  const Step *stepTo(const Decl &Code, Side Where) const;

  Unit &File;
  Leads &Library;
  Graph Referenced, Host, Device;
  size_t SeenByHost = 0;

  bool HostIncomplete = false;
};

/// The space of a function, or of the initialiser of a variable.
ExecutionSpace spaceOf(const Decl &Code);
/// Whether it is a kernel, or other code that the host never runs.
bool isDeviceOnly(const Decl &Code);
/// Whether code that never runs it can still see its value or its deduced type.
bool bodyShapesCallers(const FunctionDecl &Function);

} // namespace cudatidy
