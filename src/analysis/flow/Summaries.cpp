#include "analysis/flow/Summaries.h"

#include "analysis/CudaApi.h"
#include "analysis/Integers.h"
#include "analysis/Reach.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy::flow {
namespace {

constexpr size_t MaxGlobals = 32;

bool mentionsStatus(const Stmt *S) {
  if (const auto *E = dyn_cast_or_null<Expr>(S))
    if (const EnumDecl *Enum =
            E->getType().isNull() ? nullptr : E->getType()->getAsEnumDecl();
        Enum && !isUserCode(*Enum)) {
      const std::string Name = E->getType().getAsString();
      return StringRef(Name).contains_insensitive("error") ||
             StringRef(Name).contains_insensitive("status") ||
             StringRef(Name).contains_insensitive("result");
    }
  return S && !isa<CallExpr>(S) && llvm::any_of(S->children(), mentionsStatus);
}

bool givesUp(const CFGBlock *Block) {
  return Block && Block->isInevitablySinking();
}

bool isModeSwitch(const CFGBlock &Branch) {
  const Expr *Condition = Branch.getLastCondition();
  if (!Condition ||
      isa_and_nonnull<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(
          Branch.getTerminatorStmt()) ||
      mentionsStatus(Condition) || llvm::any_of(Branch.succs(), givesUp))
    return false;
  Condition = Condition->IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Condition);
      Not && Not->getOpcode() == UO_LNot)
    Condition = Not->getSubExpr()->IgnoreParenImpCasts();
  const auto *Comparison = dyn_cast<BinaryOperator>(Condition);
  if (!Comparison || !Comparison->isComparisonOp())
    return !Condition->getType()->isPointerType() &&
           !isa<ArraySubscriptExpr>(Condition);
  if (Comparison->isRelationalOp() ||
      Comparison->getLHS()->getType()->isPointerType())
    return false;
  // An equality is harmless where it picks a thread or an iteration, or tests
  // an element of the data.
  const auto IsIndex = [](const Expr *E) {
    E = E->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return namedVariable(Member->getBase()) &&
             !isUserCode(*namedVariable(Member->getBase()));
    const VarDecl *Variable = namedVariable(E);
    return isa<BinaryOperator, ArraySubscriptExpr>(E) ||
           (Variable && Variable->isLocalVarDecl() &&
            Variable->getType()->isIntegerType() &&
            !Variable->getType()->isEnumeralType() &&
            !Variable->getType()->isBooleanType());
  };
  return !IsIndex(Comparison->getLHS()) && !IsIndex(Comparison->getRHS());
}

bool isNull(const Expr &E, ASTContext &Context) {
  return E.IgnoreParenCasts()->isNullPointerConstant(
             Context, Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

/// Nothing if \p Use only reads or clears the pointer; else the cudaMalloc call
/// that sets it, or null for any other use.
std::optional<const CallExpr *> valueGiven(const VariableUse &Use) {
  const Stmt *Parent = Use.Parents.empty() ? nullptr : Use.Parents.back();
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Parent);
      Cast && Cast->getCastKind() == CK_LValueToRValue)
    return std::nullopt;
  if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Parent);
      Assignment && Assignment->getOpcode() == BO_Assign &&
      isNull(*Assignment->getRHS(), Use.Variable->getASTContext()))
    return std::nullopt;
  for (const Stmt *Outer : llvm::reverse(Use.Parents))
    if (const auto *Call = dyn_cast<CallExpr>(Outer))
      return Call->getDirectCallee() &&
                     libraryName(*Call->getDirectCallee()) == "cudaMalloc" &&
                     Call->getArg(0)->IgnoreParenCasts() == Parent
                 ? Call
                 : nullptr;
  return nullptr;
}

/// Whether a function of NVIDIA's takes more than numbers, handles and places
/// for such answers.
bool takesData(const FunctionDecl &Function) {
  return llvm::any_of(Function.parameters(), [](const ParmVarDecl *Parameter) {
    QualType Target = Parameter->getType()->getPointeeType();
    if (Target.isNull() || Target->isIntegralOrEnumerationType())
      return false;
    while (Target->isPointerType())
      Target = Target->getPointeeType();
    const RecordDecl *Record = Target->getAsRecordDecl();
    return !Record ||
           (Record->getDefinition() &&
            plainName(*Record) != "cudaDeviceProp") ||
           isUserCode(*Record);
  });
}

void findDestinations(const FunctionDecl &Function, Graph &Result) {
  const auto Add = [&](const Expr *Initialiser, auto Destination) {
    if (Initialiser && isa<CXXConstructExpr>(Initialiser->IgnoreImplicit()))
      Result.Destinations[Initialiser->IgnoreImplicit()] = Destination;
  };
  for (const CFGBlock *Block : *Result.Blocks)
    for (const CFGElement &Element : *Block) {
      ++Result.Size;
      const Stmt *S = Element.getAs<CFGStmt>()
                          ? Element.castAs<CFGStmt>().getStmt()
                          : nullptr;
      if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(S)) {
        const auto *Variable = dyn_cast<VarDecl>(Declaration->getSingleDecl());
        if (!Variable || !Variable->hasInit())
          continue;
        if (Variable->getType()->getBaseElementTypeUnsafe()->isRecordType())
          Add(Variable->getInit(), Variable);
        if (const auto *Call = dyn_cast<CallExpr>(
                Variable->getInit()->IgnoreUnlessSpelledInSource());
            Call && Variable->isStaticLocal())
          Result.RunOnce.insert(Call);
      } else if (const auto *New = dyn_cast_or_null<CXXNewExpr>(S);
                 New && !New->isArray()) {
        Add(New->getInitializer(), New);
      }
    }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initialiser : Constructor->inits())
      if (!Initialiser->isIndirectMemberInitializer())
        Add(Initialiser->getInit(), Initialiser);
}

} // namespace

bool isDynamicShared(const VarDecl &Variable) {
  return memorySpace(Variable) == MemorySpace::Shared &&
         Variable.getType()->isIncompleteArrayType();
}

SmallVector<const CFGBlock *> Graph::modeSwitchesOf(const CFGBlock &Block) {
  if (!Dependencies)
    Dependencies = std::make_unique<ControlDependencyCalculator>(Blocks.get());
  SmallVector<const CFGBlock *> Result;
  for (const CFGBlock *Branch :
       Dependencies->getControlDependencies(const_cast<CFGBlock *>(&Block)))
    if (isModeSwitch(*Branch))
      Result.push_back(Branch);
  return Result;
}

const Summary &Summaries::of(const FunctionDecl &Defined) {
  const auto [Entry, New] = Known.try_emplace(&Defined);
  Summary &Result = Entry->second;
  if (!New)
    return Result;
  const Uses &Body = File.uses(Defined);
  for (const VariableUse &Use : Body.Variables) {
    Result.UsesDynamicShared |= isDynamicShared(*Use.Variable);
    if (isUserCode(*Use.Variable) &&
        !Use.Variable->getType().isConstQualified())
      Result.Globals.insert(Use.Variable->getCanonicalDecl());
  }
  const bool OnDevice = isDeviceOnly(Defined);
  for (const FunctionUse &Use : Body.Functions) {
    if (!Use.runs())
      continue;
    const FunctionDecl &Callee = *Use.Function;
    const ExecutionSpace Space = executionSpace(Callee);
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
    Result.BuildsPolymorphic |=
        Constructor && Constructor->getParent()->isDynamicClass();
    if (Space == ExecutionSpace::Kernel ||
        (Space == ExecutionSpace::Device && !OnDevice)) {
      Result.UsesCuda = true;
    } else if (!isUserCode(Callee)) {
      Result.ChangesMemory |=
          plainName(Callee).starts_with("cuda") &&
          (plainName(Callee).contains_insensitive("alloc") ||
           plainName(Callee).contains("Register") ||
           plainName(Callee).contains("Symbol"));
      Result.UsesCuda |=
          (plainName(Callee).starts_with("cu") && takesData(Callee)) ||
          isInNamespace(Callee, "thrust") || isInNamespace(Callee, "cub");
    } else if (const FunctionDecl *Inner = File.definition(Callee);
               Inner && Use.How != FunctionUse::Kind::VirtualCall) {
      const Summary &Called = of(*Inner);
      Result.UsesCuda |= Called.UsesCuda;
      Result.ChangesMemory |= Called.ChangesMemory;
      Result.CallsUnseenCode |= Called.CallsUnseenCode;
      Result.UsesDynamicShared |= Called.UsesDynamicShared;
      Result.BuildsPolymorphic |= Called.BuildsPolymorphic;
      if (&Called != &Result && Result.Globals.size() <= MaxGlobals)
        Result.Globals.insert_range(Called.Globals);
    } else {
      Result.CallsUnseenCode |= !Callee.isTrivial();
    }
  }
  Result.CallsUnseenCode |= Result.Globals.size() > MaxGlobals;
  return Result;
}

Graph *Summaries::graphOf(const FunctionDecl &Defined) {
  const auto [Entry, New] = Graphs.try_emplace(&Defined);
  Graph &Result = Entry->second;
  if (New) {
    CFG::BuildOptions Options;
    Options.AddInitializers = Options.AddImplicitDtors = true;
    Options.setAllAlwaysAdd();
    Result.Blocks =
        CFG::buildCFG(&Defined, Defined.getBody(), &File.context(), Options);
  }
  if (!New || !Result.Blocks)
    return Result.Blocks ? &Result : nullptr;
  Result.Order = std::make_unique<PostOrderCFGView>(Result.Blocks.get());
  Result.IsLoopHead.resize(Result.Blocks->getNumBlockIDs());
  std::vector<bool> Seen(Result.Blocks->getNumBlockIDs());
  for (const CFGBlock *Block : *Result.Order) {
    Seen[Block->getBlockID()] = true;
    for (const CFGBlock *Next : Block->succs())
      if (Next && Seen[Next->getBlockID()])
        Result.IsLoopHead[Next->getBlockID()] = true;
  }
  findDestinations(Defined, Result);
  return &Result;
}

const CallExpr *Summaries::soleAllocation(const VarDecl &Pointer) {
  const Expr *Initial = Pointer.getAnyInitializer();
  if (Pointer.isExternallyVisible() ||
      (Initial && !isNull(*Initial, File.context())))
    return nullptr;
  if (!Allocations) {
    Allocations.emplace();
    for (const auto &Entry : File.reach().referenced())
      if (isUserCode(*Entry.first) && !isDeviceOnly(*Entry.first))
        for (const VariableUse &Use : File.uses(*Entry.first).Variables)
          if (const std::optional<const CallExpr *> Source = valueGiven(Use))
            if (const auto [Known, New] = Allocations->try_emplace(
                    Use.Variable->getCanonicalDecl(), *Source);
                !*Source)
              Known->second = nullptr;
  }
  return Allocations->lookup(Pointer.getCanonicalDecl());
}

std::optional<int64_t> Summaries::constant(const Expr &E) {
  const auto [Entry, New] = Constants.try_emplace(&E);
  if (New)
    Entry->second = constantValue(E, File.context());
  return Entry->second;
}

Amount Summaries::extentOf(const VarDecl &Variable) {
  const auto [Entry, New] = Extents.try_emplace(&Variable);
  Amount &Bytes = Entry->second;
  const ASTContext &Context = File.context();
  if (New && !Variable.getType()->isReferenceType())
    Bytes.Factor = sizeInBytes(Variable.getType(), Context);
  if (New && Bytes.Factor)
    Bytes.ElementSize =
        sizeInBytes(Context.getBaseElementType(Variable.getType()), Context);
  return Bytes;
}

bool Summaries::registersMemory() {
  if (!Registers)
    Registers = llvm::any_of(
        File.reach().runningOn(Side::Host), [&](const auto &Entry) {
          return llvm::any_of(
              File.uses(*Entry.first).Functions, [](const FunctionUse &Use) {
                return libraryName(*Use.Function).ends_with("HostRegister");
              });
        });
  return *Registers;
}

} // namespace cudatidy::flow
