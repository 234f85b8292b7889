#include "analysis/CudaApi.h"
#include "analysis/flow/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::flow {
namespace {

constexpr unsigned MaxDepth = 12;
constexpr size_t ManyCalls = 16;

bool isDim3(const CXXRecordDecl &Class) {
  return plainName(Class) == "dim3" && !isUserCode(Class);
}

/// The method that a call runs, if that does not depend on the object's vtable.
const FunctionDecl *staticTarget(const CXXMethodDecl &Method,
                                 const CallExpr &Call, const Expr &Object) {
  const auto *Member = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  if (!Method.isVirtual() || (Member && Member->hasQualifier()))
    return &Method;
  return Method.getDevirtualizedMethod(&Object, /*IsAppleKext=*/false);
}

} // namespace

Value Interpreter::evaluateCall(const CallExpr &Call) {
  if (const std::optional<bool> Same = typeComparison(Call, Context))
    return Value::constant(*Same);
  const Value Target = valueOf(Call.getCallee());
  Invocation Made{Call.getDirectCallee() ? Call.getDirectCallee()
                                         : Target.Function,
                  &Call,
                  Call.getExprLoc(),
                  {},
                  {},
                  {}};
  for (const Expr *Argument : parameterArguments(Call)) {
    Made.Arguments.push_back(valueOf(Argument));
    Made.Written.push_back(Argument);
  }
  if (const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    SmallVector<Value> Configuration;
    for (const Expr *Argument : Kernel->getConfig()->arguments())
      Configuration.push_back(evaluateTree(Argument));
    launch(Call, {.Function = Made.Callee}, Configuration, Made);
    return {};
  }
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
  const Expr *Object = Member ? Member->getImplicitObjectArgument()
                       : Made.Written.size() < Call.getNumArgs()
                           ? Call.getArg(0)
                           : nullptr;
  Made.This = valueOf(Object);
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
      Method && Object) {
    if (Method->isTrivial() && (Method->isCopyAssignmentOperator() ||
                                Method->isMoveAssignmentOperator())) {
      access(Made.Arguments[0], *Made.Written[0]);
      access(Made.This, *Object);
      store(Made.This, Method->getFunctionObjectParameterType(),
            Made.Arguments[0]);
      return Made.This;
    }
    if (!staticTarget(*Method, Call, *Object) && isUserCode(*Method)) {
      useVTable(Made.This, Call);
      return skip(Made, nullptr);
    }
    if (const FunctionDecl *Final = staticTarget(*Method, Call, *Object))
      Made.Callee = Final;
  }
  if (Made.Callee && Made.Callee->isConstexpr() &&
      Call.getType()->isIntegralOrEnumerationType() && isUserCode(*Made.Callee))
    if (const std::optional<int64_t> Number = Functions.constant(Call))
      return Value::constant(*Number);
  return invoke(Made);
}

Value Interpreter::evaluateConstruct(const CXXConstructExpr &Construct) {
  Invocation Made{Construct.getConstructor(),
                  &Construct,
                  Construct.getExprLoc(),
                  {},
                  {},
                  {}};
  for (const Expr *Argument : Construct.arguments()) {
    Made.Arguments.push_back(valueOf(Argument));
    Made.Written.push_back(Argument);
  }
  const auto Destination = Current->Code->Destinations.lookup(&Construct);
  const auto *Initialiser =
      dyn_cast_if_present<const CXXCtorInitializer *>(Destination);
  if (const auto *Variable = dyn_cast_if_present<const VarDecl *>(Destination))
    Made.This = addressOf(*Variable);
  else if (const auto *New =
               dyn_cast_if_present<const CXXNewExpr *>(Destination))
    Made.This = Current->Values[New] = allocationOf(*New);
  else if (Initialiser)
    Made.This = Initialiser->isMemberInitializer()
                    ? field(Current->This, *Initialiser->getMember())
                    : Current->This;
  else
    Made.This = temporary(Construct);
  if (Construct.getType()->isArrayType()) {
    markBuilt(firstElement(Made.This),
              Context.getBaseElementType(Construct.getType()), Made.Location);
    return Made.This;
  }
  const auto &Constructor = *Construct.getConstructor();
  if (Constructor.isTrivial() && Constructor.isCopyOrMoveConstructor()) {
    if (!Constructor.getParent()->isEmpty())
      access(Made.Arguments[0], *Made.Written[0]);
    // A base shares its place with the rest of the object, which is built
    // later.
    store(Made.This, Construct.getType(), Made.Arguments[0]);
    return Made.This;
  }
  if (!Initialiser || Initialiser->isMemberInitializer())
    Cells.forget(Made.This.Target);
  return construct(Made);
}

Value Interpreter::construct(Invocation &Call) {
  const auto &Constructor = cast<CXXConstructorDecl>(*Call.Callee);
  const CXXRecordDecl &Class = *Constructor.getParent();
  if (isDim3(Class) && Call.Arguments.size() == 3) {
    for (const auto &[Field, Argument] :
         llvm::zip(Class.fields(), Call.Arguments))
      store(field(Call.This, *Field), Field->getType(), Argument);
  } else if (!Constructor.isTrivial()) {
    invoke(Call);
  }
  markBuilt(Call.This, Context.getCanonicalTagType(&Class), Call.Location);
  return Call.This;
}

void Interpreter::markBuilt(const Value &Object, QualType Type,
                            SourceLocation Location) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->isDynamicClass() ||
      !isUserCode(*Class) || !Object.Target)
    return;
  Value Built = Value::constant(static_cast<int64_t>(On));
  Built.Origin = Location;
  Place *At =
      Object.Vague ? Cells.part(Object.Target, nullptr, 0) : Object.Target;
  Cells.set(Cells.part(At, &VTableKey), Built);
}

Value Interpreter::allocationOf(const CXXNewExpr &New) {
  const FunctionDecl *Operator = New.getOperatorNew();
  if (!Operator)
    return {};
  if (Operator->isReservedGlobalPlacementOperator())
    return valueOf(New.getPlacementArg(0));
  Value Bytes = Value::constant(sizeOf(New.getAllocatedType()));
  if (New.isArray())
    Bytes = Cells.arithmetic(BO_Mul, Bytes,
                             valueOf(New.getArraySize().value_or(nullptr)));
  Bytes.Number.ElementSize = sizeOf(New.getAllocatedType());
  if (!isUserCode(*Operator->getMostRecentDecl()) &&
      !isa<CXXMethodDecl>(Operator))
    return allocation(New, On == Side::Host ? Memory::Heap : Memory::Unknown,
                      Bytes);
  Invocation Own{Operator, &New, New.getExprLoc(), {}, {Bytes}, {nullptr}};
  for (const Expr *Argument : New.placement_arguments()) {
    Own.Arguments.push_back(valueOf(Argument));
    Own.Written.push_back(Argument);
  }
  return isUserCode(*Operator) ? invoke(Own) : Value();
}

Value Interpreter::evaluateNew(const CXXNewExpr &New) {
  const Expr *Initialiser = New.getInitializer();
  if (Initialiser &&
      Current->Code->Destinations.contains(Initialiser->IgnoreImplicit()))
    return Current->Values.lookup(&New);
  const Value Object = allocationOf(New);
  if (Initialiser && !New.isArray())
    store(Object, New.getAllocatedType(), valueOf(Initialiser));
  else if (Initialiser)
    markBuilt(Object, New.getAllocatedType(), New.getExprLoc());
  return Object;
}

void Interpreter::evaluateDelete(const CXXDeleteExpr &Delete) {
  const Value Object = valueOf(Delete.getArgument());
  const FunctionDecl *Operator = Delete.getOperatorDelete();
  const CXXRecordDecl *Class =
      Delete.getDestroyedType().isNull()
          ? nullptr
          : Delete.getDestroyedType()->getAsCXXRecordDecl();
  // A virtual destructor chooses the operator delete.
  const bool Virtual =
      Class && Class->hasDefinition() && Class->isPolymorphic();
  if (Operator && !isUserCode(*Operator->getMostRecentDecl()) &&
      !isa<CXXMethodDecl>(Operator) && !Virtual && On == Side::Host)
    emit({.Is = Event::Kind::Free, .Site = &Delete, .Pointer = Object});
  if (!Delete.isArrayForm() && !Virtual && Object.Where != Memory::Device)
    destroy(Object, Delete.getDestroyedType(), Delete.getExprLoc());
}

void Interpreter::destroy(const Value &Object, QualType Type,
                          SourceLocation Location) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && isUserCode(*Class) &&
      Class->getDestructor() && Class->getDestructor()->isUserProvided())
    invoke({Class->getDestructor(), nullptr, Location, Object, {}, {}});
}

Value Interpreter::invoke(const Invocation &Call) {
  // Through a pointer, a kernel can be called with no launch, and does not run.
  if (!Call.Callee || executionSpace(*Call.Callee) == ExecutionSpace::Kernel)
    return skip(Call, nullptr);
  if (!isUserCode(*Call.Callee) || Call.Callee->getBuiltinID())
    return callLibrary(Call);
  const FunctionDecl *Defined = File.definition(*Call.Callee);
  if (Defined && isWorthEntering(Call, *Defined))
    if (const std::optional<Value> Result = enter(Call, *Defined))
      return *Result;
  return skip(Call, Defined);
}

/// A function is also run on its own, so entering it pays only if something
/// known goes in or can come out.
bool Interpreter::isWorthEntering(const Invocation &Call,
                                  const FunctionDecl &Defined) {
  const QualType Result = Defined.getReturnType();
  if (Defined.isNoReturn() ||
      (Current->Caller && Current->Code->RunOnce.contains(Call.Site)))
    return false;
  if (!Current->Dying &&
      (isa<CXXMethodDecl>(Defined) || Result->isPointerType() ||
       Result->isReferenceType() || Result->isRecordType()))
    return true;
  const Summary &Known = Functions.of(Defined);
  const auto IsKnown = [&](const Value &Pointer) {
    bool Found = false;
    Cells.forEachReachable(Pointer, [&](Place &, const Value &Held) {
      Found |= Held.Where != Memory::Unknown || Held.asConstant();
    });
    return Found;
  };
  if (On == Side::Device
          ? Known.UsesDynamicShared
          : llvm::any_of(Known.Globals, [&](const VarDecl *Global) {
              return Global->getType()->isPointerType() ||
                     IsKnown(addressOf(*Global));
            }))
    return true;
  // A long predicate is hardly ever decided, and matters for what it reads.
  if (On == Side::Host && Result->isBooleanType() && !Known.UsesCuda &&
      File.uses(Defined).Functions.size() > ManyCalls)
    return llvm::any_of(Call.Arguments, [&](const Value &Argument) {
      bool Found = Argument.Where == Memory::Device;
      Cells.forEachReachable(Argument, [&](Place &, const Value &Held) {
        Found |= Held.Where == Memory::Device;
      });
      return Found;
    });
  bool AllConstant = Result->isIntegralOrEnumerationType();
  for (const auto &[Argument, Parameter] :
       llvm::zip(Call.Arguments, Defined.parameters())) {
    AllConstant &= Argument.asConstant().has_value();
    const QualType Pointee = Parameter->getType()->getPointeeType();
    const bool Numbers = !Pointee.isNull() &&
                         (Pointee->isArithmeticType() || Pointee->isVoidType());
    const bool Placed = On == Side::Host && !Known.UsesCuda
                            ? Argument.Where == Memory::Device
                            : Argument.Where != Memory::Unknown;
    if (Argument.isPointer()
            ? Placed || (!Numbers && Argument.Target &&
                         ((!Argument.Target->Root->Exposed &&
                           (Pointee.isNull() || !Pointee.isConstQualified())) ||
                          (Known.ChangesMemory && !Pointee.isNull() &&
                           Pointee->isPointerType()) ||
                          IsKnown(Argument)))
            : Known.UsesCuda && (Argument.asConstant() || Argument.Function))
      return true;
  }
  return AllConstant;
}

/// Gives nothing if the function cannot be run here.
std::optional<Value> Interpreter::enter(const Invocation &Call,
                                        const FunctionDecl &Defined,
                                        const Expr *Launch) {
  unsigned Depth = 0;
  for (const Frame *Outer = Current; Outer; Outer = Outer->Caller)
    if (Outer->Function == &Defined || ++Depth > MaxDepth)
      return std::nullopt;
  if ((On == Side::Host ? Budget : DeviceBudget) < 0 ||
      !File.trusts(Defined, On) || Defined.isVariadic() ||
      (executionSpace(Defined) ==
           (On == Side::Host ? ExecutionSpace::Device : ExecutionSpace::Host) &&
       !Defined.isConstexpr()))
    return std::nullopt;
  Graph *Code = Functions.graphOf(Defined);
  if (!Code)
    return std::nullopt;
  const void *Site =
      Call.Site ? static_cast<const void *>(Call.Site) : Call.This.Target;
  const unsigned ID =
      FrameIDs.try_emplace({Current->ID, Site, &Defined}, FrameIDs.size() + 1)
          .first->second;
  Frame Inner{&Defined, Code, ID, Current, Call.This};
  Frame &Outer = *std::exchange(Current, &Inner);
  for (const auto &[Parameter, Argument] :
       llvm::zip(Defined.parameters(), Call.Arguments))
    store(addressOf(*Parameter), Parameter->getType(), Argument);
  Place *Returned = Cells.root(&Defined, ID);
  Cells.forget(Returned);
  std::vector<Event> Found = execute(Inner);
  Current = &Outer;
  Outer.Stopped |= Inner.Stopped && !Launch;

  Value Result = Cells.get(Returned);
  if (Defined.getReturnType()->isRecordType() && Call.Site)
    Cells.copy((Result = temporary(*Call.Site)).Target, Returned);
  else if (Result.Is == Value::Kind::Unknown ||
           (Result.Target && Inner.Locals.contains(Result.Target->Root)))
    Result = resultOf(Call);
  Cells.forget(Returned);
  for (Place *Local : Inner.Locals)
    Cells.forget(Local);
  for (Event &Each : Found) {
    if (Launch)
      Each.Launch = Launch;
    Each.Calls.push_back({Call.Location, cudatidy::describe(Defined) +
                                             (Launch ? " is launched here"
                                                     : " is called here")});
    Outer.Events->push_back(std::move(Each));
  }
  return Result;
}

/// Takes a call as one that may do anything that its summary allows.
Value Interpreter::skip(const Invocation &Call, const FunctionDecl *Defined) {
  const Summary *Known = Defined ? &Functions.of(*Defined) : nullptr;
  const bool Unseen = !Known || Known->CallsUnseenCode;
  const bool MayKeep =
      Unseen || !Known->Globals.empty() || isa<CXXMethodDecl>(Defined);
  for (const auto &[Argument, Written] :
       llvm::zip(Call.Arguments, Call.Written)) {
    const QualType Type = Written ? Written->getType() : Context.VoidPtrTy;
    const QualType Pointee =
        Type->isPointerType() ? Type->getPointeeType() : Type;
    // Code that is given untyped memory, or that calls CUDA, may register it.
    if (Type->isPointerType() && Argument.Target &&
        (Known ? Known->UsesCuda && Functions.registersMemory()
               : Type->isVoidPointerType()))
      Argument.Target->Root->Registered = true;
    if (!Pointee.isConstQualified() || !Pointee->isArithmeticType())
      Cells.forgetReachable(Argument, MayKeep);
  }
  Cells.forgetReachable(Call.This, MayKeep);
  if (Known)
    for (const VarDecl *Global : Known->Globals)
      Cells.forgetReachable(addressOf(*Global), false);
  if (Unseen && On == Side::Host) {
    Cells.forgetExposed();
    // Another file's function cannot name this one's statics.
    if (!Call.Callee || Defined || Call.Callee->isVirtualAsWritten())
      forgetStatics();
  }
  return resultOf(Call);
}

void Interpreter::forgetStatics() {
  for (Place *Static : Statics)
    Cells.forget(Static);
}

Value Interpreter::resultOf(const Invocation &Call) {
  if (!Call.Site || isa<CXXConstructExpr>(Call.Site))
    return {};
  if (Call.Site->isGLValue())
    return unknown(Context.VoidPtrTy, Call.Site);
  return Call.Site->getType()->isRecordType()
             ? temporary(*Call.Site)
             : unknown(Call.Site->getType(), Call.Site);
}

void Interpreter::launch(const Expr &Site, const Value &Kernel,
                         ArrayRef<Value> Configuration, Invocation Call) {
  if (On == Side::Device || Configuration.size() < 3)
    return;
  Event Launched{.Is = Event::Kind::Launch,
                 .Site = &Site,
                 .Count = Configuration[2],
                 .Function = Kernel.Function};
  const auto *Dim3 = Context.getTranslationUnitDecl()
                         ->lookup(&Context.Idents.get("dim3"))
                         .find_first<CXXRecordDecl>();
  if (!Dim3 || !Dim3->hasDefinition())
    return;
  for (const Value &Extent : Configuration.take_front(2))
    for (const FieldDecl *Axis : Dim3->getDefinition()->fields())
      Launched.Numbers.push_back(
          Cells.get(field(Extent, *Axis).exact()).asConstant());
  for (std::optional<int64_t> &Size : Launched.Numbers)
    if (Size && Compared.contains(*Size))
      Size.reset();
  if (Compared.contains(Launched.Count.asConstant().value_or(0)))
    Launched.Count = {};
  for (const Value &Argument : Call.Arguments)
    Launched.Numbers.push_back(Argument.asConstant());
  emit(std::move(Launched));
  Call.Callee = Kernel.Function;
  runOnDevice(Call, Configuration[2]);
}

/// The host's state afterwards is the same whether or not the kernel is run,
/// but for which side built each object, so that every pass follows the host
/// alike.
void Interpreter::runOnDevice(const Invocation &Call,
                              const Value &SharedBytes) {
  SmallVector<Value, 8> Given = Call.Arguments;
  Given.push_back(Call.This);
  const FunctionDecl *Defined =
      Call.Callee && File.judges(Side::Device) && isUserCode(*Call.Callee)
          ? File.definition(*Call.Callee)
          : nullptr;
  SmallVector<Value> Variables;
  if (Defined)
    for (const VarDecl *Global : Functions.of(*Defined).Globals)
      if (memorySpace(*Global) == MemorySpace::Device ||
          memorySpace(*Global) == MemorySpace::Constant)
        Variables.push_back(deviceCopy(*Global));
  bool Risky = false;
  for (const Value &Argument : llvm::concat<const Value>(Given, Variables)) {
    Risky |= isPageable(Argument.Where);
    Cells.forEachReachable(Argument, [&](Place &At, const Value &Held) {
      Risky |= isPageable(Held.Where) || At.Key == &VTableKey;
    });
  }
  SmallVector<std::pair<Place *, Value>> VTables;
  if (Defined && (Risky || Functions.of(*Defined).BuildsPolymorphic ||
                  (SharedBytes.asConstant() == 0 &&
                   Functions.of(*Defined).UsesDynamicShared))) {
    const llvm::SaveAndRestore Before(Cells.Now);
    const llvm::SaveAndRestore Where(On, Side::Device);
    const llvm::SaveAndRestore Shared(LaunchSharedBytes, SharedBytes);
    const size_t Exposures = Cells.exposures();
    if (enter(Call, *Defined, Call.Site))
      for (const Value &Argument : Given)
        Cells.forEachReachable(Argument, [&](Place &At, const Value &Held) {
          if (At.Key == &VTableKey)
            VTables.emplace_back(&At, Held);
        });
    Cells.undoExposures(Exposures);
  }
  for (const Value &Argument : Given)
    if (!isPageable(Argument.Where))
      Cells.forgetReachable(Argument, false);
  for (const Value &Variable : Variables)
    Cells.forget(Variable.Target);
  for (const auto &[At, Built] : VTables)
    Cells.set(At, Built);
}

} // namespace cudatidy::flow
