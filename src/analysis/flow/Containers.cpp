// A vector, a smart pointer or an iterator is modelled as the one pointer that
// it holds, stored in the object's own place. An empty vector holds zero.
#include "analysis/CudaApi.h"
#include "analysis/flow/Interpreter.h"

#include "clang/AST/DeclTemplate.h"

namespace cudatidy::flow {
namespace {

QualType typeArgument(const CXXRecordDecl &Class, unsigned Index) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance || Index >= Instance->getTemplateArgs().size() ||
      Instance->getTemplateArgs()[Index].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[Index].getAsType();
}

StringRef className(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Class && !isUserCode(*Class) ? plainName(*Class) : "";
}

bool isVector(StringRef Name) {
  return llvm::is_contained(
      {"vector", "vector_base", "host_vector", "device_vector"}, Name);
}

bool isSmartPointer(StringRef Name) {
  return llvm::is_contained(
      {"unique_ptr", "shared_ptr", "__shared_ptr", "__shared_ptr_access"},
      Name);
}

bool isDeviceIterator(QualType Type) {
  const StringRef Name = className(Type);
  return Name == "device_ptr" ||
         (Name == "normal_iterator" &&
          isDeviceIterator(typeArgument(
              *Type.getNonReferenceType()->getAsCXXRecordDecl(), 0)));
}

/// Its allocator says where a vector keeps its elements.
Memory memoryOf(const CXXRecordDecl &Vector) {
  const QualType Allocator = typeArgument(Vector, 1);
  if (className(Allocator) == "device_allocator")
    return Memory::Device;
  return className(Allocator) == "allocator" &&
                 isInNamespace(*Allocator->getAsCXXRecordDecl(), "std")
             ? Memory::Heap
             : Memory::Unknown;
}

/// The side that a Thrust execution policy chooses.
std::optional<Side> policySide(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const std::string Name = Class ? Class->getQualifiedNameAsString() : "";
  if (StringRef(Name).contains("cuda_cub::"))
    return Side::Device;
  return StringRef(Name).contains("::cpp::") ||
                 StringRef(Name).ends_with("seq_t")
             ? std::optional(Side::Host)
             : std::nullopt;
}

const CXXMethodDecl *soleCallOperator(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !isUserCode(*Class))
    return nullptr;
  const auto Found = Class->getDefinition()->lookup(
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  return Found.isSingleResult() ? dyn_cast<CXXMethodDecl>(Found.front())
                                : nullptr;
}

/// How many elements a vector has once it is built or assigned from these.
Value sizeGivenBy(ArrayRef<Value> Arguments, ArrayRef<const Expr *> Written) {
  if (Written.empty())
    return Value::constant(0);
  if (Written[0]->getType()->isIntegerType())
    return Arguments[0];
  const auto *List = dyn_cast<CXXStdInitializerListExpr>(Written[0]);
  const auto *Array =
      List ? dyn_cast<ConstantArrayType>(
                 List->getSubExpr()->getType().getCanonicalType())
           : nullptr;
  return Array && Array->getElementType()->isArithmeticType()
             ? Value::constant(Array->getSExtSize())
             : Value();
}

/// The variable that \p Call calls a member of.
const VarDecl *objectOf(const Stmt &Call) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    return namedVariable(Member->getImplicitObjectArgument());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  return Operator && Operator->getOperator() == OO_Subscript
             ? namedVariable(Operator->getArg(0))
             : nullptr;
}

/// Whether the object of \p Call is a local that \p Function has so far only
/// called members of. Not every write through an alias is followed.
bool hasNoAlias(const Expr &Call, const FunctionDecl &Function, Graph &Code) {
  if (!Code.Unaliased) {
    auto &Calls = Code.Unaliased.emplace();
    llvm::DenseMap<const Decl *, int> OtherUses;
    walkEvaluated(Function, [&](const Visit &At) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(At.Node))
        ++OtherUses[Name->getDecl()];
      else if (const VarDecl *Object = objectOf(*At.Node);
               Object && OtherUses[Object]-- == 0 && Object->isLocalVarDecl() &&
               Object->hasLocalStorage() && Object->getType()->isRecordType() &&
               Object->getDeclContext() == &Function)
        Calls.insert(At.Node);
    });
  }
  return Code.Unaliased->contains(&Call);
}

} // namespace

Value Interpreter::wrap(const Expr &Site, const Value &Pointer) {
  if (!Site.getType()->isRecordType())
    return Pointer;
  const Value Object = temporary(Site);
  Cells.set(Object.Target, Pointer);
  return Object;
}

Value Interpreter::unwrap(const Value &Argument, QualType Type) {
  if (Type->isPointerType())
    return Argument;
  const StringRef Name = className(Type);
  const bool Holds = isSmartPointer(Name) || isDeviceIterator(Type) ||
                     Name == "pointer" || Name == "__normal_iterator";
  return Holds ? Cells.get(Argument.exact()) : Value();
}

Value Interpreter::storageOf(const Value &Container, const CXXRecordDecl &Class,
                             const Expr &Site, const Value *NewSize) {
  if (const Value Held = Cells.get(Container.exact());
      Held.isPointer() && !NewSize)
    return Held;
  const Value Count = NewSize && NewSize->isInteger()
                          ? *NewSize
                          : unknown(Context.getSizeType(), &Site);
  Place *Elements = Cells.root(&Site, ~Current->ID);
  Cells.forget(Elements);
  Value Storage = firstElement(Value::pointer(
      Elements, memoryOf(Class),
      Container.Origin.isValid() ? Container.Origin : Site.getExprLoc(),
      Cells
          .arithmetic(BO_Mul, Count,
                      Value::constant(sizeOf(typeArgument(Class, 0))))
          .Number));
  Storage.Number.ElementSize = sizeOf(typeArgument(Class, 0));
  // A vector that was made elsewhere may have been registered there.
  Elements->Registered |= Functions.registersMemory();
  Cells.set(Container.exact(), Storage);
  // A vector of the caller's may hold bytes that came from the device.
  if (Storage.Where == Memory::Heap && Container.Where == Memory::Stack &&
      !Container.Vague)
    markBuilt(Storage, typeArgument(Class, 0), Storage.Origin);
  return Storage;
}

std::optional<Value> Interpreter::callContainer(const Invocation &Call) {
  const auto &Method = cast<CXXMethodDecl>(*Call.Callee);
  const CXXRecordDecl &Class = *Method.getParent();
  const StringRef Owner = plainName(Class);
  const StringRef Name = plainName(Method);
  const OverloadedOperatorKind Operator = Method.getOverloadedOperator();
  const bool Builds = isa<CXXConstructorDecl>(Method);
  const QualType First =
      Call.Written.empty() ? QualType() : Call.Written[0]->getType();
  const QualType Element = typeArgument(Class, 0);
  if (Element.isNull() ||
      !(isInNamespace(Class, "std") || isInNamespace(Class, "thrust")))
    return std::nullopt;

  if (Owner == "basic_string" && (Name == "c_str" || Name == "data") &&
      className(typeArgument(Class, 2)) == "allocator" && On == Side::Host)
    return Value::pointer(nullptr, Memory::Heap,
                          Call.This.Origin.isValid() ? Call.This.Origin
                                                     : Call.Location);

  if ((isVector(Owner) && !Element->isBooleanType()) || Owner == "array") {
    const auto Storage = [&] {
      return Owner == "array" ? firstElement(Call.This)
                              : storageOf(Call.This, Class, *Call.Site);
    };
    if (Owner != "array" && (Builds || Name == "resize" || Name == "assign"))
      if (const Value Size = sizeGivenBy(Call.Arguments, Call.Written);
          Size.isInteger() || (!First.isNull() && First->isIntegerType())) {
        // Where it is not known which vector this is, any of them may change.
        store(Call.This, Context.getSizeType(), Value::constant(0));
        if (Size.asConstant() != 0)
          storageOf(Call.This, Class, *Call.Site, &Size);
        return Value();
      }
    if (Owner != "array" && Cells.get(Call.This.exact()).asConstant() == 0 &&
        hasNoAlias(*Call.Site, *Current->Function, *Current->Code)) {
      if (Name == "size" || Name == "empty")
        return Value::constant(Name == "empty");
      if ((Name == "data" || Operator == OO_Subscript) &&
          memoryOf(Class) == Memory::Heap)
        return Value::pointer(
            nullptr, Memory::Heap,
            Call.This.Origin.isValid() ? Call.This.Origin : Call.Location,
            {.ElementSize = static_cast<unsigned>(sizeOf(Element))});
    }
    if (Name == "data" || Name == "begin" || Name == "cbegin")
      return wrap(*Call.Site, Storage());
    if (Name == "end" || Name == "cend")
      return wrap(*Call.Site, advance(Storage(), {}, Element));
    if ((Operator == OO_Subscript || Name == "at" || Name == "front") &&
        Call.Site->isGLValue())
      return advance(Storage(),
                     Call.Arguments.empty() ? Value::constant(0)
                                            : Call.Arguments[0],
                     Element);
    if (Name == "size" && sizeOf(Element)) {
      Value Count =
          Owner == "array"
              ? Value::constant(sizeOf(Context.getCanonicalTagType(&Class)) /
                                sizeOf(Element))
              : Cells.arithmetic(BO_Div, Value::integer(Storage().Number),
                                 Value::constant(sizeOf(Element)));
      Count.Number.Unit = nullptr;
      Count.Number.ElementSize = sizeOf(Element);
      return Count.Number.Factor ? Count : Value();
    }
    // Building a host vector from a range reads it.
    if ((Builds || Name == "assign") && Owner == "vector" && !First.isNull() &&
        First->isPointerType())
      access(Call.Arguments[0], *Call.Site, &Method);
    return Operator == OO_Subscript ? std::optional(resultOf(Call))
                                    : std::nullopt;
  }

  if (!isSmartPointer(Owner) && Owner != "device_ptr" && Owner != "pointer")
    return std::nullopt;
  if ((Builds || Name == "reset") && !First.isNull()) {
    const Value Held = unwrap(Call.Arguments[0], First);
    if (First->isPointerType() && Call.Arguments.size() == 1 &&
        On == Side::Host &&
        (Owner == "unique_ptr"
             ? className(typeArgument(Class, 1)) == "default_delete"
             : isSmartPointer(Owner)) &&
        !Element->isRecordType())
      emit({.Is = Event::Kind::Free,
            .Site = Call.Site,
            .Pointer = Held,
            .Function = &Method});
    store(Call.This, Context.VoidPtrTy, Held);
    return Value();
  }
  const Value Held = Cells.get(Call.This.exact());
  if (Name == "get" ||
      (isSmartPointer(Owner) && (Operator == OO_Arrow || Operator == OO_Star)))
    return Held.isPointer() ? Held : resultOf(Call);
  if (isSmartPointer(Owner) && Operator == OO_Subscript)
    return advance(Held, Call.Arguments[0], Call.Site->getType());
  return std::nullopt;
}

std::optional<Value> Interpreter::callUtility(const Invocation &Call,
                                              StringRef Name) {
  if (Call.Written.empty() && !Name.starts_with("make_"))
    return std::nullopt;
  if (Name == "raw_pointer_cast" || Name == "device_pointer_cast") {
    const Value Given =
        Call.Written[0]->isGLValue() &&
                Call.Written[0]->getType()->isPointerType()
            ? Cells.get(Call.Arguments[0].exact())
            : unwrap(Call.Arguments[0], Call.Written[0]->getType());
    return wrap(*Call.Site, Given);
  }
  if (Name == "swap" && Call.Arguments.size() == 2 &&
      Call.Arguments[0].exact() && Call.Arguments[1].exact()) {
    Place *Spare = temporary(*Call.Site).Target;
    Cells.copy(Spare, Call.Arguments[0].Target);
    Cells.copy(Call.Arguments[0].Target, Call.Arguments[1].Target);
    Cells.copy(Call.Arguments[1].Target, Spare);
    return Value();
  }
  const CXXRecordDecl *Result = Call.Site->getType()->getAsCXXRecordDecl();
  if ((Name != "make_unique" && Name != "make_shared") || !Result ||
      typeArgument(*Result, 0).isNull())
    return std::nullopt;
  const QualType Made = typeArgument(*Result, 0);
  const CXXRecordDecl *Class =
      Made->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  const auto HasOwnNew = [&](const CXXRecordDecl *Each) {
    return !Each->lookup(Context.DeclarationNames.getCXXOperatorName(OO_New))
                .empty();
  };
  if (Class && Class->hasDefinition() &&
      (HasOwnNew(Class) || !Class->forallBases(std::not_fn(HasOwnNew))))
    return std::nullopt;
  for (const Value &Argument : Call.Arguments)
    if (Class)
      Cells.forgetReachable(Argument, true);
  const Value Bytes =
      Made->isArrayType() && !Call.Arguments.empty()
          ? Cells.arithmetic(
                BO_Mul, Call.Arguments[0],
                Value::constant(sizeOf(Context.getBaseElementType(Made))))
          : Value();
  return wrap(*Call.Site, allocation(*cast<CallExpr>(Call.Site)->getCallee(),
                                     Memory::Heap, Bytes));
}

/// An algorithm uses its ranges, and runs its functors, on the side that its
/// policy or its iterators choose.
void Interpreter::callAlgorithm(const Invocation &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  const bool Thrust = isInNamespace(Callee, "thrust");
  const StringRef Name = libraryName(Callee);
  const bool HasPolicy =
      Thrust && Callee.getNumParams() &&
      className(Callee.getParamDecl(0)->getType()) == "execution_policy_base";
  const auto Parameters = Callee.parameters().drop_front(HasPolicy);
  const bool TakesRange =
      (Thrust || isInNamespace(Callee, "std")) &&
      Callee.isTemplateInstantiation() && !Name.empty() &&
      Parameters.size() >= 2 && !Parameters[0]->getType()->isReferenceType() &&
      !Name.starts_with("make_") && Name != "distance" &&
      (Name.ends_with("_n") ||
       Context.hasSameType(Parameters[0]->getType(), Parameters[1]->getType()));
  std::optional<Side> Where;
  if (TakesRange && HasPolicy)
    Where = policySide(Call.Written[0]->IgnoreImplicit()->getType());
  else if (TakesRange && isDeviceIterator(Parameters[0]->getType()))
    Where = Thrust && !Name.contains("copy") ? std::optional(Side::Device)
                                             : std::nullopt;
  else if (TakesRange && llvm::none_of(Parameters, [](const ParmVarDecl *Each) {
             return className(Each->getType()).ends_with("iterator") ||
                    isDeviceIterator(Each->getType());
           }))
    Where = Side::Host;

  for (const auto &[Argument, Written, Parameter] :
       llvm::zip(Call.Arguments, Call.Written, Callee.parameters())) {
    const QualType Type = Written->getType();
    // A value to store or to look for is passed by reference.
    if (Where && !Parameter->getType()->isReferenceType() &&
        (Where == Side::Device || Type->isPointerType()))
      access(unwrap(Argument, Type), *Call.Site, &Callee, Where);
    const CXXMethodDecl *Functor =
        isIdentity(Callee) || isInNamespace(Callee, "std") ||
                Name.starts_with("make_") || isa<CXXConstructorDecl>(Callee)
            ? nullptr
            : soleCallOperator(Type);
    if (Functor && (Where == Side::Device ||
                    executionSpace(*Functor) == ExecutionSpace::Device)) {
      const Value Copy = temporary(*Call.Site);
      Cells.copy(Copy.Target, Argument.exact());
      runOnDevice({Functor, Call.Site, Call.Location, Copy, {}, {}}, {});
    }
  }
}

} // namespace cudatidy::flow
