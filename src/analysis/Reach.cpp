#include "analysis/Reach.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudatidy {
namespace {
using Kind = FunctionUse::Kind;

constexpr size_t MaxChainNotes = 12;

/// A constexpr function may never run at all, and a lambda runs with the
/// function that it is in.
bool isHostRoot(const Decl &Code) {
  if (spaceOf(Code) != ExecutionSpace::Host || !isUserCode(Code))
    return false;
  if (const auto *Variable = dyn_cast<VarDecl>(&Code))
    return Variable->hasInit() && !Variable->isConstexpr();
  const auto &Function = cast<FunctionDecl>(Code);
  return !Function.isConstexpr() && !isLambdaCallOperator(&Function);
}

/// No other file can call it, and it has no side until it is called.
bool existsOnlyIfUsed(const FunctionDecl &Function) {
  return executionSpace(Function) == ExecutionSpace::Both &&
         (Function.isInlined() || !Function.isExternallyVisible());
}

/// Pairs the virtual calls made on a side with the classes built there.
class Overriders {
public:
  void note(const FunctionUse &Use, Reach::Step From,
            llvm::function_ref<void(const FunctionDecl &, Reach::Step)> Run) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Use.Function);
    if (!Method || !Method->getParent()->isPolymorphic())
      return;
    if (isa<CXXConstructorDecl>(Method) && Built.insert(Method->getParent()))
      for (const auto &[Called, Where] : Calls)
        dispatch(*Called, *Method->getParent(), Where, Run);
    if (Use.How == Kind::VirtualCall && Calls.insert({Method, From}).second)
      for (const CXXRecordDecl *Class : Built)
        dispatch(*Method, *Class, From, Run);
  }

private:
  static void
  dispatch(const CXXMethodDecl &Called, const CXXRecordDecl &Class,
           Reach::Step From,
           llvm::function_ref<void(const FunctionDecl &, Reach::Step)> Run) {
    if (Class.isDerivedFrom(Called.getParent()))
      if (const CXXMethodDecl *Final =
              Called.getCorrespondingMethodInClass(&Class))
        Run(*Final, From);
  }

  llvm::SetVector<const CXXRecordDecl *> Built;
  llvm::MapVector<const CXXMethodDecl *, Reach::Step> Calls;
};

} // namespace

ExecutionSpace spaceOf(const Decl &Code) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Code))
    return memorySpace(*Variable) == MemorySpace::Host ? ExecutionSpace::Host
                                                       : ExecutionSpace::Device;
  return executionSpace(cast<FunctionDecl>(Code));
}

bool isDeviceOnly(const Decl &Code) {
  return spaceOf(Code) == ExecutionSpace::Device ||
         spaceOf(Code) == ExecutionSpace::Kernel;
}

bool bodyShapesCallers(const FunctionDecl &Function) {
  return Function.isConstexpr() ||
         Function.getDeclaredReturnType()->getContainedAutoType();
}

Reach::Reach(Unit &File) : File(File), Library(File.shared<Leads>()) {
  std::vector<const Decl *> Pending;
  std::vector<const FunctionDecl *> DeviceCode;
  for (const Decl *Root : File.roots()) {
    const auto *Function = dyn_cast<FunctionDecl>(Root);
    if (Function && existsOnlyIfUsed(*Function))
      continue;
    if (Function && isDeviceOnly(*Function)) {
      if (Referenced.insert({Function->getFirstDecl(), {}}).second)
        DeviceCode.push_back(Function);
    } else if (const Decl *Code = Function ? enter(*Function) : Root) {
      if (Referenced.insert({Code, {}}).second)
        Pending.push_back(Code);
    }
  }
  discover(Pending, &DeviceCode);
  SeenByHost = Referenced.size();
  spread(Side::Host, llvm::filter_to_vector(Pending, [](const Decl *Code) {
           return isHostRoot(*Code);
         }));
  if (!File.judges(Side::Device))
    return;

  std::vector<const Decl *> Roots = std::move(Pending);
  Pending.clear();
  for (const FunctionDecl *Function : DeviceCode)
    if (const FunctionDecl *Defined = enter(*Function))
      Pending.push_back(Defined);
  discover(Pending, nullptr);
  llvm::append_range(Roots, Pending);
  llvm::erase_if(Roots, [](const Decl *Code) {
    return spaceOf(*Code) != ExecutionSpace::Kernel &&
           !(isDeviceOnly(*Code) && isUserCode(*Code));
  });
  // Kernels go first, so that a chain of calls starts at one where it can.
  const auto Others =
      std::stable_partition(Roots.begin(), Roots.end(), [](const Decl *Code) {
        return spaceOf(*Code) == ExecutionSpace::Kernel;
      });
  std::vector<const Decl *> Ordered(Roots.begin(), Others);
  Ordered.push_back(nullptr);
  Ordered.insert(Ordered.end(), Others, Roots.end());
  spread(Side::Device, Ordered);
}

/// Extends \p Pending with all that it refers to. Device-only functions are set
/// aside in \p DeviceCode, if that is given.
void Reach::discover(std::vector<const Decl *> &Pending,
                     std::vector<const FunctionDecl *> *DeviceCode) {
  const auto Add = [&](const FunctionDecl &Function, Step From) {
    if (!Library.toNewCode(Function))
      return;
    const bool DeviceOnly = isDeviceOnly(Function);
    if (DeviceOnly &&
        !Referenced.insert({Function.getFirstDecl(), From}).second)
      return;
    if (DeviceOnly && DeviceCode)
      DeviceCode->push_back(&Function);
    else if (const FunctionDecl *Defined = enter(Function);
             Defined &&
             (DeviceOnly || Referenced.insert({Defined, From}).second))
      Pending.push_back(Defined);
  };
  for (size_t Next = 0; Next < Pending.size();
       ++Next) { // NOLINT(modernize-loop-convert): it grows.
    const Decl *Code = Pending[Next];
    for (const FunctionUse &Use : File.uses(*Code).Functions) {
      if (Use.Folded)
        continue;
      Add(*Use.Function, {Code, Use.Location});
      // Building an object brings in all its virtual functions.
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Use.Function);
          Constructor && Constructor->getParent()->isPolymorphic())
        for (const CXXMethodDecl *Method : Constructor->getParent()->methods())
          if (Method->isVirtual() && !Method->isImplicit())
            Add(*Method, {Code, Use.Location});
    }
  }
}

/// A null among \p Roots separates those to exhaust first from the others.
void Reach::spread(Side Where, ArrayRef<const Decl *> Roots) {
  Graph &Running = Where == Side::Host ? Host : Device;
  const auto Run = [&](const FunctionDecl &Function, Step From) {
    if (!mayRunOn(Function, Where) || !Library.toNewCode(Function))
      return;
    if (Where != File.passSide() && Where == Side::Host &&
        !isUserCode(Function) &&
        executionSpace(Function) == ExecutionSpace::Both)
      HostIncomplete = true;
    else if (const FunctionDecl *Defined = enter(Function);
             Defined && File.trusts(*Defined, Where))
      Running.insert({Defined, From});
  };
  Overriders Virtuals;
  size_t Next = 0;
  const auto Exhaust = [&] {
    for (; Next < Running.size(); ++Next) {
      const Decl *Code = (Running.begin() + Next)->first;
      for (const FunctionUse &Use : File.uses(*Code).Functions) {
        const bool Merely = Use.How == Kind::Lambda &&
                            (Where == Side::Device ||
                             spaceOf(*Use.Function) != ExecutionSpace::Host);
        if (!Use.runs() || Merely)
          continue;
        Run(*Use.Function, {Code, Use.Location});
        Virtuals.note(Use, {Code, Use.Location}, Run);
      }
    }
  };
  for (const Decl *Root : Roots) {
    if (!Root)
      Exhaust();
    else if (File.trusts(*Root, Where))
      Running.insert({Root, {}});
  }
  Exhaust();
}

bool Reach::mayRunOn(const FunctionDecl &Function, Side Where) const {
  switch (executionSpace(Function)) {
  case ExecutionSpace::Host:
    return Where == Side::Host ||
           (Function.isConstexpr() &&
            (File.hasRelaxedConstexpr() || !isHostOnly(Function)));
  case ExecutionSpace::Device:
    return Where == Side::Device;
  case ExecutionSpace::Kernel:
    return false;
  case ExecutionSpace::Both:
  case ExecutionSpace::Inferred:
    return true;
  }
  return false;
}

const FunctionDecl *Reach::enter(const FunctionDecl &Function) {
  return Library.toNewCode(Function) ? File.definition(Function) : nullptr;
}

std::vector<const Decl *> Reach::userCode(Side Where) const {
  std::vector<const Decl *> Result;
  if (File.judges(Where))
    for (const auto &Entry : runningOn(Where))
      if (isUserCode(*Entry.first))
        Result.push_back(Entry.first);
  return Result;
}

/// A library's kernel, and the way to it, are known only as references.
const Reach::Step *Reach::stepTo(const Decl &Code, Side Where) const {
  const Graph &Running = runningOn(Where);
  if (const auto *Found = Running.find(&Code);
      Found != Running.end() && Found->second.Caller)
    return &Found->second;
  const auto *Function = dyn_cast<FunctionDecl>(&Code);
  if (!Function || (isUserCode(Code) && !Function->isTemplateInstantiation()))
    return nullptr;
  const auto *Found =
      Referenced.find(isDeviceOnly(Code) ? Function->getFirstDecl() : Function);
  return Found != Referenced.end() && Found->second.Caller ? &Found->second
                                                           : nullptr;
}

Notes Reach::chain(const Decl &Code, Side Where) const {
  Notes Result;
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  const Decl *Callee = &Code;
  for (const Step *From = nullptr;
       Seen.insert(Callee).second && (From = stepTo(*Callee, Where));
       Callee = From->Caller) {
    if (!isUserCode(*From->Caller))
      continue;
    const bool Kernel = spaceOf(*Callee) == ExecutionSpace::Kernel;
    const bool FromKernel = spaceOf(*From->Caller) == ExecutionSpace::Kernel;
    std::string Text = describe(cast<NamedDecl>(*Callee)) +
                       (Kernel ? " is launched from " : " is called from ") +
                       (FromKernel ? "the kernel " : "") +
                       describe(cast<NamedDecl>(*From->Caller)) + " here";
    // A long chain keeps its beginning and its root.
    if (Result.size() == MaxChainNotes)
      Result.pop_back();
    Result.push_back({From->Location, std::move(Text)});
    if (Kernel)
      break;
  }
  return Result;
}

SourceLocation Reach::userLocation(const Decl &Code, SourceLocation Location,
                                   Side Where) const {
  if (isUserCode(Code))
    return Location;
  const Notes Calls = chain(Code, Where);
  return Calls.empty() ? SourceLocation() : Calls.front().Location;
}

} // namespace cudatidy
