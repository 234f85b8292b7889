#include "analysis/Integers.h"
#include "analysis/flow/Interpreter.h"

#include "clang/AST/ASTLambda.h"

namespace cudatidy::flow {
namespace {

/// Elements past this one are not told apart.
constexpr int64_t MaxTrackedIndex = 32;

Value converted(const Value &From, QualType Type, const ASTContext &Context) {
  if (Type->isBooleanType())
    return From.truth() ? Value::constant(*From.truth()) : Value();
  if (!From.asConstant())
    return From;
  const std::optional<int64_t> Number =
      convertInteger(From.Number.Factor, Type, Context);
  return Number ? Value::integer(
                      {*Number, 0, From.Number.Unit, From.Number.ElementSize})
                : Value();
}

/// The `sizeof` that a constant's definition multiplies by.
const UnaryExprOrTypeTraitExpr *unitOf(const Expr *E, unsigned Depth = 0) {
  if (!E || Depth > 8)
    return nullptr;
  E = E->IgnoreParenCasts();
  if (const auto *Operation = dyn_cast<BinaryOperator>(E)) {
    const auto *Right = unitOf(Operation->getRHS(), Depth + 1);
    if (Right)
      return Operation->getOpcode() == BO_Div ? nullptr : Right;
    return unitOf(Operation->getLHS(), Depth + 1);
  }
  const VarDecl *Variable = namedVariable(E);
  return Variable ? unitOf(Variable->getAnyInitializer(), Depth + 1)
                  : dyn_cast<UnaryExprOrTypeTraitExpr>(E);
}

} // namespace

const char VTableKey = 0;

Value Interpreter::valueOf(const Expr *E) {
  if (!E)
    return {};
  E = E->IgnoreParens();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return valueOf(Full->getSubExpr());
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(E))
    return evaluateTree(isa<CXXDefaultArgExpr>(E)
                            ? cast<CXXDefaultArgExpr>(E)->getExpr()
                            : cast<CXXDefaultInitExpr>(E)->getExpr());
  // In a condition, the CFG has a branch for these and no element.
  if (const auto *Logical = dyn_cast<BinaryOperator>(E);
      Logical && Logical->isLogicalOp()) {
    const bool Decisive = Logical->getOpcode() == BO_LOr;
    const std::optional<bool> Left = valueOf(Logical->getLHS()).truth();
    const std::optional<bool> Right =
        Left == Decisive ? Left : valueOf(Logical->getRHS()).truth();
    return Right && (Left || *Right == Decisive) ? Value::constant(*Right)
                                                 : Value();
  }
  const auto Known = Current->Values.find(E);
  if (Known != Current->Values.end())
    return Known->second;
  return isa<ConstantExpr, CXXBindTemporaryExpr, ImplicitValueInitExpr>(E)
             ? evaluate(*E)
             : Value();
}

/// For expressions that are not in the function's CFG.
Value Interpreter::evaluateTree(const Expr *E) {
  if (!isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(E))
    for (const Stmt *Child : E->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        evaluateTree(Operand);
  if (isa<ParenExpr, ExprWithCleanups, CXXDefaultArgExpr, CXXDefaultInitExpr>(
          E))
    return valueOf(E);
  const Value Result = evaluate(*E);
  return Current->Values[E] = Result;
}

Value Interpreter::evaluate(const Stmt &S) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return evaluateCast(*Cast);
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return evaluateCall(*Call);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return evaluateBinary(*Binary);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return evaluateConstruct(*Construct);
  const auto *E = dyn_cast<Expr>(&S);
  switch (S.getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return evaluateName(*cast<DeclRefExpr>(S).getDecl(), *E);
  case Stmt::MemberExprClass:
    return evaluateMember(cast<MemberExpr>(S));
  case Stmt::UnaryOperatorClass:
    return evaluateUnary(cast<UnaryOperator>(S));
  case Stmt::InitListExprClass:
    return evaluateList(cast<InitListExpr>(S));
  case Stmt::LambdaExprClass:
    return evaluateLambda(cast<LambdaExpr>(S));
  case Stmt::CXXNewExprClass:
    return evaluateNew(cast<CXXNewExpr>(S));
  case Stmt::CXXDeleteExprClass:
    evaluateDelete(cast<CXXDeleteExpr>(S));
    return {};
  case Stmt::CXXThisExprClass:
    return isLambdaCallOperator(Current->Function) ? captured(nullptr, *E)
                                                   : Current->This;
  case Stmt::ArraySubscriptExprClass: {
    const auto &Element = cast<ArraySubscriptExpr>(S);
    return advance(valueOf(Element.getBase()), valueOf(Element.getIdx()),
                   Element.getType());
  }
  case Stmt::ConditionalOperatorClass: {
    const auto &Choice = cast<ConditionalOperator>(S);
    if (const std::optional<bool> Truth = valueOf(Choice.getCond()).truth())
      return valueOf(*Truth ? Choice.getTrueExpr() : Choice.getFalseExpr());
    return Cells.join(valueOf(Choice.getTrueExpr()),
                      valueOf(Choice.getFalseExpr()));
  }
  case Stmt::MaterializeTemporaryExprClass: {
    const Expr &Inner = *cast<MaterializeTemporaryExpr>(S).getSubExpr();
    Value Object =
        Inner.getType()->isRecordType() ? valueOf(&Inner) : temporary(*E);
    if (!Inner.getType()->isRecordType())
      store(Object, Inner.getType(), valueOf(&Inner));
    return On == Side::Host
               ? Value::pointer(Object.exact(), Memory::Stack, E->getExprLoc())
               : Object;
  }
  case Stmt::CXXBindTemporaryExprClass:
    return valueOf(cast<CXXBindTemporaryExpr>(S).getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return evaluateTree(cast<SubstNonTypeTemplateParmExpr>(S).getReplacement());
  case Stmt::StringLiteralClass:
    return On == Side::Host
               ? Value::pointer(nullptr, Memory::HostGlobal, E->getExprLoc())
               : Value();
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    if (E->getType()->isPointerType())
      return Value::null();
    return E->getType()->isIntegralOrEnumerationType() ? Value::constant(0)
                                                       : Value();
  case Stmt::IntegerLiteralClass:
  case Stmt::CXXBoolLiteralExprClass:
  case Stmt::CharacterLiteralClass:
  case Stmt::ConstantExprClass:
  case Stmt::SizeOfPackExprClass:
  case Stmt::UnaryExprOrTypeTraitExprClass:
    if (const std::optional<int64_t> Number = Functions.constant(*E))
      return Value::integer(
          {*Number, 0, dyn_cast<UnaryExprOrTypeTraitExpr>(E)});
    return {};
  case Stmt::DeclStmtClass:
    if (const auto *Variable =
            dyn_cast<VarDecl>(cast<DeclStmt>(S).getSingleDecl());
        Variable && Variable->hasLocalStorage()) {
      // A pointer that is set on some paths only is used on those alone.
      const bool Unset =
          !Variable->hasInit() && Variable->getType()->isPointerType();
      store(addressOf(*Variable), Variable->getType(),
            Unset ? Value::null() : valueOf(Variable->getInit()));
    }
    return {};
  case Stmt::ReturnStmtClass:
    if (const Expr *Result = cast<ReturnStmt>(S).getRetValue())
      store(Value::pointer(Cells.root(Current->Function, Current->ID)),
            Current->Function->getReturnType(), valueOf(Result));
    return {};
  default:
    // Whatever is not understood may write through its operands.
    if (!isa<ParenExpr, ExprWithCleanups, CXXDefaultArgExpr,
             CXXDefaultInitExpr>(S) &&
        (E || isa<AsmStmt>(S)))
      for (const Stmt *Child : S.children())
        Cells.forgetReachable(valueOf(dyn_cast_or_null<Expr>(Child)),
                              /*Expose=*/true);
    return {};
  }
}

Value Interpreter::evaluateCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  Value From = valueOf(&Operand);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    if (Operand.getType().isConstQualified() &&
        Cast.getType()->isIntegralOrEnumerationType())
      if (const std::optional<int64_t> Number = Functions.constant(Cast))
        return Value::integer({*Number, 0, unitOf(&Operand)});
    access(From, Operand);
    return Cast.getType()->isRecordType() ? From
                                          : load(From, Operand.getType(), Cast);
  case CK_ArrayToPointerDecay:
    return firstElement(From);
  case CK_NullToPointer:
    return Value::null();
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return converted(From, Cast.getType(), Context);
  case CK_FloatingToIntegral:
    if (const std::optional<int64_t> Number = constantValue(Cast, Context))
      return Value::constant(*Number);
    return unknown(Cast.getType(), &Cast);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    // A variable's own class says where its virtual bases are.
    if (const VarDecl *Whole = namedVariable(&Operand);
        llvm::any_of(
            Cast.path(),
            [](const CXXBaseSpecifier *Base) { return Base->isVirtual(); }) &&
        !(Whole && Whole->getType()->isRecordType()) &&
        !isa<CXXConstructorDecl>(Current->Function))
      useVTable(From, Cast);
    return From;
  case CK_Dynamic:
    useVTable(From, Cast);
    return From;
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_BaseToDerived:
  case CK_FunctionToPointerDecay:
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
    return From;
  case CK_PointerToIntegral:
    Cells.expose(From);
    return {};
  default:
    return {};
  }
}

Value Interpreter::evaluateUnary(const UnaryOperator &Operation) {
  const Expr &Operand = *Operation.getSubExpr();
  Value Inner = valueOf(&Operand);
  if (Operation.isIncrementDecrementOp()) {
    access(Inner, Operand);
    const Value Old = load(Inner, Operand.getType(), Operation);
    store(Inner, Operand.getType(),
          combine(Operation.isIncrementOp() ? BO_Add : BO_Sub, Operation,
                  Operand, Old, Value::constant(1)));
    return Operation.isPostfix() ? Old : Inner;
  }
  switch (Operation.getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Inner;
  case UO_LNot:
    return Inner.truth() ? Value::constant(!*Inner.truth()) : Value();
  case UO_Minus:
    return converted(Cells.arithmetic(BO_Sub, Value::constant(0), Inner),
                     Operation.getType(), Context);
  default:
    return {};
  }
}

Value Interpreter::combine(BinaryOperatorKind Operation, const Expr &Site,
                           const Expr &Left, const Value &A, const Value &B) {
  if (Site.getType()->isPointerType()) {
    const QualType Element = Site.getType()->getPointeeType();
    if (!Left.getType()->isPointerType())
      return advance(B, A, Element);
    return advance(A,
                   Operation == BO_Add
                       ? B
                       : Cells.arithmetic(BO_Sub, Value::constant(0), B),
                   Element);
  }
  if (A.Is == Value::Kind::Null && B.Is == Value::Kind::Null &&
      BinaryOperator::isEqualityOp(Operation))
    return Value::constant(Operation == BO_EQ);
  const Value Result =
      converted(Cells.arithmetic(Operation, A, B), Site.getType(), Context);
  return Result.isInteger() || Site.getType()->isBooleanType()
             ? Result
             : unknown(Site.getType(), &Site);
}

Value Interpreter::evaluateBinary(const BinaryOperator &Operation) {
  if (Operation.isLogicalOp())
    return {};
  const Expr &Left = *Operation.getLHS();
  const Value A = valueOf(&Left);
  Value B = valueOf(Operation.getRHS());
  if (Operation.isCommaOp())
    return B;
  if (Operation.isPtrMemOp()) {
    Cells.forgetReachable(A, /*Expose=*/true);
    return {};
  }
  if (!Operation.isAssignmentOp())
    return combine(Operation.getOpcode(), Operation, Left, A, B);
  access(A, Left);
  if (Operation.isCompoundAssignmentOp())
    B = combine(
        BinaryOperator::getOpForCompoundAssignment(Operation.getOpcode()),
        Operation, Left, load(A, Left.getType(), Left), B);
  store(A, Left.getType(), B);
  // In C, an assignment gives the value.
  return Operation.isGLValue() ? A : B;
}

Value Interpreter::evaluateMember(const MemberExpr &Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return isa<CXXMethodDecl>(Member.getMemberDecl())
               ? Value()
               : evaluateName(*Member.getMemberDecl(), Member);
  const Value Address = field(valueOf(Member.getBase()), *Field);
  if (!Field->getType()->isReferenceType() && Member.isGLValue())
    return Address;
  access(Address, Member);
  return Field->getType()->isRecordType()
             ? Address
             : load(Address, Field->getType(), Member);
}

Value Interpreter::evaluateList(const InitListExpr &List) {
  if (List.isTransparent() || List.getType()->isScalarType()) {
    if (List.getNumInits())
      return valueOf(List.getInit(0));
    return List.getType()->isPointerType()
               ? Value::null()
               : converted(Value::constant(0), List.getType(), Context);
  }
  const Value Object = temporary(List);
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  ArrayRef<Expr *> Initialisers = List.inits();
  Initialisers = Initialisers.drop_front(
      std::min<size_t>(Class ? Class->getNumBases() : 0, Initialisers.size()));
  if (Record && !Record->isUnion() &&
      llvm::none_of(Record->fields(), [](const FieldDecl *Each) {
        return Each->isUnnamedBitField();
      })) {
    for (const auto &[Field, Initialiser] :
         llvm::zip(Record->fields(), Initialisers))
      store(field(Object, *Field), Field->getType(), valueOf(Initialiser));
  } else {
    for (const auto &[Index, Initialiser] : llvm::enumerate(Initialisers)) {
      if (Record || Index >= MaxTrackedIndex)
        Cells.expose(valueOf(Initialiser));
      else if (Initialiser && !Initialiser->getType()->isArithmeticType())
        store(Value::pointer(Cells.part(Object.Target, nullptr, Index)),
              Initialiser->getType(), valueOf(Initialiser));
    }
  }
  return Object;
}

Value Interpreter::evaluateLambda(const LambdaExpr &Lambda) {
  const Value Closure = temporary(Lambda);
  const Expr *Carrier =
      isExtendedLambda(*Lambda.getLambdaClass()) ? &Lambda : nullptr;
  for (const auto &[Field, Initialiser] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    store(field(Closure, *Field), Field->getType(), valueOf(Initialiser),
          Carrier);
  return Closure;
}

Value Interpreter::evaluateName(const ValueDecl &Named, const Expr &Site) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    return {.Is = Value::Kind::Function, .Function = Function};
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named))
    return Value::constant(
        Enumerator->getInitVal().extOrTrunc(64).getSExtValue());
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable)
    return {};
  if (Variable->hasLocalStorage() && isLambdaCallOperator(Current->Function) &&
      (Variable->isInitCapture() ||
       !declaresSameEntity(cast<Decl>(Variable->getDeclContext()),
                           Current->Function)))
    if (const Value Capture = captured(Variable, Site);
        Capture.isPointer() || Variable->getDeclContext() != Current->Function)
      return Capture;
  const Value Address = addressOf(*Variable);
  return Variable->getType()->isReferenceType()
             ? load(Address, Variable->getType(), Site)
             : Address;
}

/// The address of a captured variable, or with none the captured `this`.
Value Interpreter::captured(const ValueDecl *Variable, const Expr &Site) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *This = nullptr;
  cast<CXXMethodDecl>(Current->Function)
      ->getParent()
      ->getCaptureFields(Fields, This);
  const FieldDecl *Field = Variable ? Fields.lookup(Variable) : This;
  if (!Field)
    return {};
  const Value Address = field(Current->This, *Field);
  const bool Indirect = Variable ? Field->getType()->isReferenceType()
                                 : Field->getType()->isPointerType();
  return Indirect ? load(Address, Field->getType(), Site) : Address;
}

Value Interpreter::addressOf(const VarDecl &Variable) {
  const Amount Bytes = Functions.extentOf(Variable);
  if (Variable.hasLocalStorage()) {
    Place *Own = Cells.root(&Variable, Current->ID);
    Current->Locals.insert(Own);
    return Value::pointer(Own,
                          On == Side::Host ? Memory::Stack : Memory::Unknown,
                          Variable.getLocation(), Bytes);
  }
  if (isDynamicShared(Variable))
    return Value::pointer(nullptr, Memory::DynamicShared,
                          Variable.getLocation());
  if (memorySpace(Variable) == MemorySpace::Managed)
    return Value::pointer(nullptr, Memory::Managed, Variable.getLocation(),
                          Bytes);

  if (On == Side::Device && (memorySpace(Variable) == MemorySpace::Device ||
                             memorySpace(Variable) == MemorySpace::Constant))
    return deviceCopy(Variable);
  // A device variable named on the host is cuda-device-var-on-host's to report.
  if (memorySpace(Variable) != MemorySpace::Host || On == Side::Device ||
      !isUserCode(Variable))
    return {};
  Place *Own = Cells.root(Variable.getCanonicalDecl(), 0);
  if (Variable.isExternallyVisible())
    Own->Exposed = true;
  else
    Statics.insert(Own);
  // Any function may have registered it.
  Own->Registered |= Functions.registersMemory();
  return Value::pointer(Own, Memory::HostGlobal, Variable.getLocation(), Bytes);
}

Value Interpreter::deviceCopy(const VarDecl &Variable) {
  Place *Own = Cells.root(Variable.getCanonicalDecl(), 0);
  Own->Exposed = true;
  return Value::pointer(Own,
                        memorySpace(Variable) == MemorySpace::Managed
                            ? Memory::Managed
                            : Memory::Device,
                        Variable.getLocation(), {sizeOf(Variable.getType())});
}

Value Interpreter::field(Value Object, const FieldDecl &Member) {
  if (!Object.isPointer())
    return {};
  if (Member.getParent()->isUnion())
    Object.Vague = true;
  else if (Object.exact())
    Object.Target = Cells.part(Object.Target, &Member);
  Object.InField = Object.Vague;
  Object.Interior = true;
  return Object;
}

Value Interpreter::firstElement(Value Array) {
  if (Array.exact())
    Array.Target = Cells.part(Array.Target, nullptr, 0);
  return Array;
}

Value Interpreter::advance(Value Pointer, const Value &Elements,
                           QualType Element) {
  const std::optional<int64_t> Steps = Elements.asConstant();
  if (!Pointer.isPointer() || Steps == 0)
    return Pointer.isPointer() ? Pointer : Value();
  const std::optional<int64_t> Bytes =
      Steps ? foldIntegers(BO_Mul, *Steps, sizeOf(Element)) : std::nullopt;
  if (Bytes > 0 && !Pointer.Number.Symbol && *Bytes < Pointer.Number.Factor)
    Pointer.Number.Factor -= *Bytes;
  else if (Pointer.Interior)
    Pointer.Number = {};
  Pointer.Interior = true;
  Place *At = Pointer.exact();
  // Stepping by bytes does not land on the elements that are known.
  if (At && At->Index && Steps && *Steps > 0 &&
      *At->Index + *Steps < MaxTrackedIndex && sizeOf(Element) > 1) {
    Pointer.Target = Cells.part(At->Parent, nullptr, *At->Index + *Steps);
  } else if (At) {
    Pointer.Target = At->Parent ? At->Parent : At;
    Pointer.Vague = true;
  }
  return Pointer;
}

Value Interpreter::temporary(const Expr &Site) {
  Place *Own = Cells.root(&Site, Current->ID);
  Cells.forget(Own);
  Current->Locals.insert(Own);
  return Value::pointer(Own);
}

/// A value about which nothing is known, except that it is equal to itself.
Value Interpreter::unknown(QualType Type, const void *Site) {
  if (Type->isIntegralOrEnumerationType())
    return Value::integer({1, Cells.symbol(Site, Current->ID)});
  if (!Type->isPointerType() && !Type->isReferenceType())
    return {};
  Place *Pointee = Cells.root(Site, ~Current->ID);
  Pointee->Exposed = true;
  Cells.forget(Pointee);
  return firstElement(Value::pointer(Pointee));
}

Value Interpreter::load(const Value &Address, QualType Type, const Expr &Site) {
  if (Type.isVolatileQualified() ||
      (!Type->isIntegralOrEnumerationType() && !Type->isPointerType() &&
       !Type->isReferenceType()))
    return {};
  if (Type->isPointerType() && Address.Vague && !Address.InField &&
      Address.Target)
    if (const Value Any = Cells.anyElement(*Address.Target);
        Any.Where != Memory::Unknown)
      return Any;
  Value Held = Cells.get(Address.exact());
  // The bytes may have been stored as another type.
  if (Held.Is != Value::Kind::Unknown &&
      Held.isInteger() == Type->isIntegralOrEnumerationType())
    return Held;
  Held = unknown(Type, &Site);
  if (const VarDecl *Variable =
          Address.Where == Memory::HostGlobal && Held.isPointer()
              ? namedVariable(&Site)
              : nullptr)
    if (const CallExpr *Allocation = Functions.soleAllocation(*Variable))
      Held =
          Value::pointer(Held.Target, Memory::Device, Allocation->getExprLoc());
  Cells.set(Address.exact(), Held);
  return Held;
}

void Interpreter::store(const Value &Address, QualType Type, const Value &New,
                        const Expr *Carrier) {
  const bool IsObject = Type->isRecordType() || Type->isArrayType();
  if (Place *At = Address.exact()) {
    if (IsObject) {
      Cells.copy(At, New.exact(), Carrier);
      return;
    }
    Value Stored = New;
    if (Carrier)
      Stored.Carrier = Carrier;
    Cells.set(At, Stored);
    return;
  }
  if (IsObject)
    Cells.forEachReachable(
        New, [&](Place &, const Value &Held) { Cells.expose(Held); });
  else if (New.Where == Memory::Stack)
    Cells.expose(New);
  if (Address.Target && Type->isPointerType() && !Address.InField)
    Cells.setSomeElement(*Address.Target, New);
  else if (Address.Target)
    Cells.forget(Address.Target);
  else if (!Type->isFloatingType() &&
           (Address.Where == Memory::Unknown || isPageable(Address.Where)) &&
           On == Side::Host)
    Cells.forgetExposed();
}

Value Interpreter::settled(Value Pointer) {
  if (isPageable(Pointer.Where) &&
      (RegisteredUnknown || (Pointer.Target ? Pointer.Target->Root->Registered
                                            : Functions.registersMemory())))
    Pointer.Where = Memory::Unknown;
  return Pointer;
}

void Interpreter::access(const Value &Address, const Expr &Site,
                         const FunctionDecl *Through, std::optional<Side> By) {
  const Side Who = By.value_or(On);
  const bool Wrong =
      Who == Side::Host
          ? Address.Where == Memory::Device
          : (isPageable(Address.Where) && isPageable(settled(Address).Where)) ||
                (Address.Where == Memory::DynamicShared &&
                 LaunchSharedBytes.asConstant() == 0);
  if (Wrong)
    emit({.Is = Event::Kind::Access,
          .Site = &Site,
          .On = Who,
          .Pointer = Address,
          .Function = Through});
}

void Interpreter::useVTable(const Value &Object, const Expr &Site) {
  const size_t Before = Current->Events->size();
  access(Object, Site);
  Place *At = Object.Vague && Object.Target
                  ? Cells.part(Object.Target, nullptr, 0)
                  : Object.Target;
  const Value Built = At ? Cells.get(Cells.part(At, &VTableKey)) : Value();
  if (Current->Events->size() == Before && Built.asConstant() &&
      Built.asConstant() != static_cast<int64_t>(On))
    emit({.Is = Event::Kind::VirtualUse,
          .Site = &Site,
          .On = On,
          .Pointer = Built});
}

int64_t Interpreter::sizeOf(QualType Type) const {
  return sizeInBytes(Type, Context);
}

} // namespace cudatidy::flow
