#include "analysis/Boundary.h"

#include "analysis/CudaApi.h"
#include "analysis/Layout.h"
#include "analysis/Reach.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

const Type *element(QualType Of) {
  return Of->getBaseElementTypeUnsafe()
      ->getCanonicalTypeUnqualified()
      .getTypePtr();
}

} // namespace

Boundary::Boundary(Unit &File) : File(File) {
  const Reach &Code = File.reach();
  // A kernel that is no template is there to be launched, from this file or
  // not.
  for (const Decl *Root : File.roots())
    if (const auto *Kernel = dyn_cast<FunctionDecl>(Root);
        Kernel && executionSpace(*Kernel) == ExecutionSpace::Kernel)
      addKernel(*Kernel, {});
  for (const auto &[Function, From] : Code.runningOn(Side::Host)) {
    const Uses &Body = File.uses(*Function);
    for (const FunctionUse &Use : Body.Functions) {
      if (executionSpace(*Use.Function) == ExecutionSpace::Kernel)
        addKernel(*Use.Function,
                  Code.userLocation(*Function, Use.Location, Side::Host));
      else if (const auto *Call = dyn_cast_or_null<CallExpr>(Use.Site);
               Call && Use.runs() && isUserCode(*Function))
        addCopy(*Call);
    }
    for (const VariableUse &Use : Body.Variables)
      if (const MemorySpace Space = memorySpace(*Use.Variable);
          Space != MemorySpace::Host && isUserCode(*Use.Variable))
        add(Use.Variable->getType(),
            {Use.Variable->getLocation(),
             ("the host uses this " + keyword(Space) + " variable").str()});
  }
}

void Boundary::addKernel(const FunctionDecl &Kernel, SourceLocation Launch) {
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    const Note Declared{Parameter->getLocation(),
                        "the kernel " + describe(Kernel) + " takes it here"};
    if (Launch.isValid())
      add(Parameter->getType(), {Launch, "it goes to a kernel here"});
    if (isUserCode(Kernel))
      add(Parameter->getType(), Declared);
  }
}

void Boundary::addCopy(const CallExpr &Call) {
  if (!Call.getDirectCallee() ||
      !libraryName(*Call.getDirectCallee()).starts_with("cudaMemcpy"))
    return;
  constexpr int64_t HostToHost = 0;
  constexpr int64_t DeviceToDevice = 3;
  const Expr *Direction = argumentNamed(Call, "kind");
  const std::optional<int64_t> Kind =
      Direction ? constantValue(*Direction, File.context()) : HostToHost;
  if (Kind == HostToHost || Kind == DeviceToDevice)
    return;
  for (const StringRef Name : {"dst", "src"})
    if (const Expr *Argument = argumentNamed(Call, Name))
      if (const QualType Given = Argument->IgnoreParenCasts()->getType();
          Given->isPointerType() || Given->isArrayType())
        add({Given->getPointeeOrArrayElementType(), 0},
            {Call.getExprLoc(), "it is copied between host and device here"});
}

void Boundary::add(QualType Type, const Note &Where) {
  llvm::SmallPtrSet<const clang::Type *, 8> Seen;
  add(Type, Where, false, Seen);
}

/// An \p Inner type is part of one that is listed, so only what it points to is
/// new.
void Boundary::add(QualType Type, const Note &Where, bool ThroughPointer,
                   llvm::SmallPtrSetImpl<const clang::Type *> &Seen,
                   bool Inner) {
  const clang::Type *Plain = element(Type);
  if (Plain->isPointerType() || Plain->isReferenceType()) {
    add(Plain->getPointeeType(), Where, true, Seen);
    return;
  }
  const CXXRecordDecl *Class = Plain->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  if ((!Class && !Plain->isMemberPointerType() &&
       !Plain->isSpecificBuiltinType(BuiltinType::LongDouble)) ||
      (Class && Class->isInvalidDecl()) || !Seen.insert(Plain).second)
    return;
  // A closure or a library's class only carries the project's types across.
  const bool Carrier = Class && (Class->isLambda() || !isUserCode(*Class));
  if (!Carrier && !Inner) {
    std::vector<Crossing> &Known = Types[Plain];
    if (Known.size() < 64)
      Known.push_back({Where, ThroughPointer});
  }
  if (Class)
    for (const QualType Part : partsOf(*Class))
      if (isUserCode(*Class) || !Part->isScalarType() || Part->isPointerType())
        add(Part, Where, ThroughPointer, Seen, !Carrier);
}

bool Boundary::isShared(const Type &Crossed) {
  if (llvm::any_of(Types.lookup(&Crossed),
                   [](const Crossing &Each) { return !Each.ThroughPointer; }))
    return true;
  if (!TouchedOnHost) {
    TouchedOnHost.emplace();
    for (const auto &Entry : File.reach().runningOn(Side::Host))
      walkEvaluated(*Entry.first, [&](const Visit &At) {
        if (const auto *Member = dyn_cast<MemberExpr>(At.Node);
            Member && isa<FieldDecl>(Member->getMemberDecl())) {
          const QualType Base =
              Member->getBase()->IgnoreParenImpCasts()->getType();
          TouchedOnHost->insert(
              element(Base->isPointerType() ? Base->getPointeeType() : Base));
        } else if (isa<CXXConstructExpr, InitListExpr, ArraySubscriptExpr>(
                       At.Node)) {
          TouchedOnHost->insert(element(cast<Expr>(At.Node)->getType()));
        }
      });
  }
  return TouchedOnHost->contains(&Crossed);
}

} // namespace cudatidy
