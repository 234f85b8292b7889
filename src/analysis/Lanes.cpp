#include "analysis/Lanes.h"

#include "analysis/Barriers.h"
#include "analysis/CudaApi.h"
#include "analysis/Integers.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/bit.h"

namespace cudatidy {
namespace {

constexpr unsigned LaneCount = 16;
constexpr unsigned MaxIterations = 40;
constexpr int64_t MaxSteps = 20000;

/// A bit for each sampled thread.
using Mask = uint32_t;
using Number = std::optional<int64_t>;
using Numbers = std::array<Number, LaneCount>;
using Position = std::array<int64_t, 3>;

Numbers uniform(Number Value) {
  Numbers Result;
  Result.fill(Value);
  return Result;
}

Mask lanesWhere(const Numbers &Values, bool Wanted) {
  Mask Result = 0;
  for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
    if (Values[Lane] && (*Values[Lane] != 0) == Wanted)
      Result |= 1U << Lane;
  return Result;
}

/// Who runs a statement: those certain to, and those who may.
struct Active {
  Mask Sure = 0;
  Mask Maybe = 0;

  Mask any() const { return Sure | Maybe; }
  void add(Active Other) {
    Sure |= Other.Sure;
    Maybe = (Maybe | Other.Maybe) & ~Sure;
  }
};

class Machine {
public:
  Machine(Unit &File, const KernelInputs &Inputs)
      : File(File), Context(File.context()), Inputs(Inputs) {
    const int64_t X = *input(3);
    const int64_t Y = input(4).value_or(1);
    const int64_t Total = X * Y * input(5).value_or(1);
    const int64_t Wanted[LaneCount] = {0,
                                       1,
                                       2,
                                       3,
                                       15,
                                       16,
                                       31,
                                       32,
                                       33,
                                       X - 1,
                                       X,
                                       Total / 4,
                                       (Total / 2) - 1,
                                       Total / 2,
                                       Total - 2,
                                       Total - 1};
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane) {
      const int64_t Rank = std::clamp<int64_t>(Wanted[Lane], 0, Total - 1);
      Threads[Lane] = {Rank % X, Rank / X % Y, Rank / X / Y};
    }
  }

  std::vector<Divergence> run(const FunctionDecl &Kernel) {
    for (const auto &[Index, Parameter] : llvm::enumerate(Kernel.parameters()))
      Variables[Parameter] = uniform(input(6 + Index));
    Now.Sure = (1U << LaneCount) - 1;
    Stack.push_back(&Kernel);
    execute(Kernel.getBody());
    return std::move(Found);
  }

private:
  Number input(size_t Index) const {
    return Index < Inputs.Numbers.size() ? Inputs.Numbers[Index] : std::nullopt;
  }

  Numbers builtin(StringRef Name, StringRef Member) const {
    const size_t Axis = StringRef("xyz").find(Member);
    if (Name == "gridDim" || Name == "blockDim")
      return uniform(input(Axis + (Name == "gridDim" ? 0 : 3)));
    if (Name == "blockIdx")
      return uniform(!Inputs.LastBlock ? 0
                     : input(Axis)     ? Number(*input(Axis) - 1)
                                       : std::nullopt);
    Numbers Result;
    if (Name == "threadIdx" && input(3 + Axis))
      for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
        Result[Lane] = Threads[Lane][Axis];
    return Result;
  }

  void assign(const VarDecl *Variable, const Numbers &Values) {
    if (!Variable || !Variable->hasLocalStorage() ||
        !Variable->getType()->isIntegralOrEnumerationType() ||
        Escaped.contains(Variable))
      return;
    Numbers &Held = Variables[Variable];
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
      if (Now.any() >> Lane & 1)
        Held[Lane] = (Now.Sure >> Lane & 1) || Held[Lane] == Values[Lane]
                         ? Values[Lane]
                         : std::nullopt;
  }

  Numbers apply(BinaryOperatorKind Operation, const Numbers &A,
                const Numbers &B, QualType Type) const {
    Numbers Result;
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
      if (const Number Exact = A[Lane] && B[Lane]
                                   ? foldIntegers(Operation, *A[Lane], *B[Lane])
                                   : std::nullopt)
        Result[Lane] = convertInteger(*Exact, Type, Context);
    return Result;
  }

  Numbers read(const Expr &Place) {
    const Expr *Plain = Place.IgnoreParens();
    if (const auto *Member = dyn_cast<MemberExpr>(Plain))
      if (const VarDecl *Object = namedVariable(Member->getBase());
          Object && !isUserCode(*Object))
        return builtin(Object->getName(), Member->getMemberDecl()->getName());
    const VarDecl *Variable =
        isa<DeclRefExpr>(Plain) ? namedVariable(Plain) : nullptr;
    if (Variable && Variable->getName() == "warpSize" && !isUserCode(*Variable))
      return uniform(32);
    if (const auto Known = Variables.find(Variable); Known != Variables.end())
      return Known->second;
    return Variable || isa<MemberExpr>(Plain)
               ? uniform(constantValue(Place, Context))
               : evaluate(Plain);
  }

  Numbers update(const Expr &Target, BinaryOperatorKind Operation,
                 const Numbers &Operand) {
    const bool Named = isa<DeclRefExpr>(Target.IgnoreParens());
    const Numbers Old = Named ? read(Target) : evaluate(&Target);
    const Numbers New = Operation == BO_Assign
                            ? Operand
                            : apply(Operation, Old, Operand, Target.getType());
    assign(Named ? namedVariable(&Target) : nullptr, New);
    return New;
  }

  Numbers binary(const BinaryOperator &Operation) {
    if (Operation.isAssignmentOp())
      return update(*Operation.getLHS(),
                    Operation.isCompoundAssignmentOp()
                        ? BinaryOperator::getOpForCompoundAssignment(
                              Operation.getOpcode())
                        : BO_Assign,
                    evaluate(Operation.getRHS()));
    const Numbers Left = evaluate(Operation.getLHS());
    if (!Operation.isLogicalOp()) {
      const Numbers Right = evaluate(Operation.getRHS());
      return Operation.isCommaOp() ? Right
                                   : apply(Operation.getOpcode(), Left, Right,
                                           Operation.getType());
    }
    const bool Decisive = Operation.getOpcode() == BO_LOr;
    const Active Before = std::exchange(Now, taking(Now, Left, !Decisive));
    Numbers Result = evaluate(Operation.getRHS());
    Now = Before;
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
      if (Left[Lane] == int64_t{Decisive} ||
          (!Left[Lane] && Result[Lane] != int64_t{Decisive}))
        Result[Lane] = Left[Lane];
    return Result;
  }

  Numbers unary(const UnaryOperator &Operation) {
    const Expr &Operand = *Operation.getSubExpr();
    if (Operation.isIncrementDecrementOp()) {
      const Numbers Old =
          isa<DeclRefExpr>(Operand.IgnoreParens()) ? read(Operand) : Numbers();
      const Numbers New = update(
          Operand, Operation.isIncrementOp() ? BO_Add : BO_Sub, uniform(1));
      return Operation.isPostfix() ? Old : New;
    }
    const Numbers Inner = evaluate(&Operand);
    if (Operation.getOpcode() == UO_Not)
      return apply(BO_Xor, uniform(-1), Inner, Operation.getType());
    if (Operation.getOpcode() == UO_LNot || Operation.getOpcode() == UO_Minus)
      return apply(Operation.getOpcode() == UO_LNot ? BO_EQ : BO_Sub,
                   uniform(0), Inner, Operation.getType());
    return {};
  }

  Numbers evaluate(const Expr *E) {
    --Steps;
    E = E->IgnoreParens();
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        return read(*Cast->getSubExpr());
      return apply(BO_Add, evaluate(Cast->getSubExpr()), uniform(0),
                   Cast->getType());
    }
    if (const auto *Operation = dyn_cast<BinaryOperator>(E))
      return binary(*Operation);
    if (const auto *Operation = dyn_cast<UnaryOperator>(E))
      return unary(*Operation);
    if (const auto *Call = dyn_cast<CallExpr>(E))
      return call(*Call);
    if (const auto *Property =
            dyn_cast<PseudoObjectExpr>(E)) // threadIdx.x in Clang's dialect
      if (const auto *Member =
              dyn_cast<MSPropertyRefExpr>(Property->getSyntacticForm()))
        if (const auto *Base = dyn_cast<OpaqueValueExpr>(Member->getBaseExpr());
            Base && namedVariable(Base->getSourceExpr()))
          return builtin(namedVariable(Base->getSourceExpr())->getName(),
                         Member->getPropertyDecl()->getName());
    if (isa<IntegerLiteral, CXXBoolLiteralExpr, ConstantExpr,
            SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr>(E))
      return uniform(constantValue(*E, Context));
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      // Named for more than its value, it may be written at any later time.
      if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
          Variable && !Variable->getType().isConstQualified()) {
        Escaped.insert(Variable);
        Variables.erase(Variable);
      }
      return isa<EnumConstantDecl>(Name->getDecl())
                 ? uniform(constantValue(*E, Context))
                 : Numbers();
    }
    const Active Before = Now;
    if (isa<AbstractConditionalOperator>(E))
      Now = {0, Now.any()};
    for (const Stmt *Child : E->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        evaluate(Operand);
      else if (!isa<LambdaExpr>(E))
        execute(Child);
    Now = Before;
    return {};
  }

  Numbers call(const CallExpr &Call) {
    SmallVector<Numbers, 4> Arguments;
    for (const Expr *Argument : parameterArguments(Call))
      Arguments.push_back(evaluate(Argument));
    if (isBlockBarrier(Call))
      arrive(Call);
    const FunctionDecl *Callee = Call.getDirectCallee();

    if (const auto *Member =
            dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParenImpCasts());
        Member && Callee && plainName(*Callee) == "thread_rank" &&
        !isUserCode(*Callee) && input(4) == 1 && input(5) == 1)
      if (const CXXRecordDecl *Group =
              Member->getBase()->getType()->getAsCXXRecordDecl();
          Group && plainName(*Group) == "thread_block")
        return builtin("threadIdx", "x");
    const FunctionDecl *Defined =
        Callee && isUserCode(*Callee) ? File.definition(*Callee) : nullptr;
    if (!Defined || llvm::is_contained(Stack, Defined) ||
        !File.trusts(*Defined, Side::Device) ||
        !(File.shared<Barriers>().hasAny(*Defined) ||
          (Call.getType()->isIntegerType() && Stack.size() < 3)))
      return {};
    for (const auto &[Parameter, Argument] :
         llvm::zip(Defined->parameters(), Arguments))
      Variables[Parameter] = Parameter->getType()->isIntegralOrEnumerationType()
                                 ? Argument
                                 : Numbers();
    const Active Before = Now;
    const Numbers Outer = std::exchange(Result, {});
    const Mask OuterAway = Away;
    Stack.push_back(Defined);
    Calls.insert(Calls.begin(),
                 {Call.getExprLoc(), describe(*Defined) + " is called here"});
    const Mask OuterUnsure = std::exchange(MayHaveReturned, 0);
    execute(Defined->getBody());
    MayHaveReturned = OuterUnsure;
    Calls.erase(Calls.begin());
    Stack.pop_back();
    Now = Before;
    Away = OuterAway;
    return std::exchange(Result, Outer);
  }

  /// Threads that have left the kernel are not waited for, so only those that a
  /// branch or a loop is known to keep away count.
  void arrive(const CallExpr &Barrier) {
    const Mask Missing = Away & ~Gone & ~Now.any();
    const Mask Arriving = Now.Sure | (Now.Maybe & Assumed);
    if (!Missing || !Arriving || Steps < 0 ||
        llvm::any_of(
            Found,
            [&](const Divergence &Each) { return Each.Barrier == &Barrier; }))
      return;
    const unsigned Absent = llvm::countr_zero(Missing);
    Found.push_back({&Barrier, Causes[Absent],
                     Threads[llvm::countr_zero(Arriving)], Threads[Absent],
                     Calls});
  }

  static Active taking(Active From, const Numbers &Condition, bool Branch) {
    const Mask Known = lanesWhere(Condition, Branch);
    return {From.Sure & Known, From.any() & ~lanesWhere(Condition, !Branch) &
                                   ~(From.Sure & Known)};
  }

  void keepAway(Mask Lanes, SourceLocation Cause) {
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
      if ((Lanes & ~Away) >> Lane & 1)
        Causes[Lane] = Cause;
    Away |= Lanes;
  }

  void leave() {
    if (Stack.size() == 1)
      Gone |= Now.any();
    MayHaveReturned |= Now.Maybe;
    Now = {};
  }

  /// A barrier in code that all threads alike may or may not run is judged as
  /// if they do.
  template <class Body> void assuming(const Numbers &Condition, Body Run) {
    const bool Alike =
        ((lanesWhere(Condition, true) | lanesWhere(Condition, false)) &
         Now.any()) == 0;
    const Mask Outer = std::exchange(
        Assumed, Alike ? Assumed | Now.Sure
                       : Assumed & (lanesWhere(Condition, true) |
                                    lanesWhere(Condition, false)));
    Run();
    Assumed = Outer;
  }

  bool exits(const Stmt *S) const {
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
      return exits(Block->body_back());
    return Stack.size() == 1 && isa_and_nonnull<ReturnStmt>(S);
  }

  void branch(const IfStmt &If) {
    execute(If.getInit());
    execute(If.getConditionVariableDeclStmt());
    if (If.isConsteval() || If.isConstexpr()) {
      execute(If.isConsteval()
                  ? nullptr
                  : If.getNondiscardedCase(Context).value_or(nullptr));
      return;
    }
    const Numbers Condition = evaluate(If.getCond());
    const Active Before = Now;
    Active After;
    const size_t Earlier = Found.size();
    assuming(Condition, [&] {
      for (const bool Taken : {true, false}) {
        const Mask Others =
            Before.any() & lanesWhere(Condition, !Taken) & ~Away;
        // A barrier in each branch is one bug.
        if (Found.size() == Earlier &&
            !exits(Taken ? If.getElse() : If.getThen()))
          keepAway(Others, If.getCond()->getExprLoc());
        Now = taking(Before, Condition, Taken);
        execute(Taken ? If.getThen() : If.getElse());
        Away &= ~Others;
        // Those who may take either branch come out of both.
        After.Sure |= Now.Maybe & After.Maybe & Before.Sure & ~MayHaveReturned &
                      ~MayHaveJumped;
        After.add(Now);
      }
    });
    Now = After;
  }

  void loop(const Expr *Condition, const Expr *Increment, const Stmt *Body,
            bool TestFirst, bool Counted = true) {
    const Active Before = Now;
    const Mask AwayBefore = Away;
    const Active OuterBroken = std::exchange(Broken, {});
    const Active OuterContinued = std::exchange(Continued, {});
    const Mask OuterJumped = std::exchange(MayHaveJumped, 0);
    // Once it is unsure who iterates, a few more rounds make unknown whatever
    // the loop changes.
    for (unsigned Round = 0, Unsure = 0; Now.any() && Unsure < 3 && Steps >= 0;
         ++Round) {
      Numbers Tested =
          Condition && (TestFirst || Round) ? evaluate(Condition) : uniform(1);
      if (!Counted || Round >= MaxIterations)
        Tested = {};
      keepAway(Now.any() & lanesWhere(Tested, false),
               Condition ? Condition->getExprLoc() : SourceLocation());
      assuming(Tested, [&] {
        Now = taking(Now, Tested, true);
        Unsure += Now.Sure == 0;
        const Mask AwayInRound = Away;
        execute(Body);
        Now.add(std::exchange(Continued, {}));
        Away = AwayInRound | (Away & Broken.Sure);
      });
      if (Increment && Now.any())
        evaluate(Increment);
    }
    const Mask Left = Stack.size() == 1 ? Gone : 0;
    Now = {Before.Sure & ~Left & ~MayHaveReturned, Before.any() & ~Left};
    Now.Maybe &= ~Now.Sure;
    Away = AwayBefore;
    Broken = OuterBroken;
    Continued = OuterContinued;
    MayHaveJumped = OuterJumped;
  }

  /// Follows a switch whose labels are all at the top of its body.
  void select(const SwitchStmt &Switch, const CompoundStmt &Body) {
    const Numbers Tested = evaluate(Switch.getCond());
    const auto Matching = [&](const SwitchCase &Label) {
      const auto *Case = dyn_cast<CaseStmt>(&Label);
      return apply(BO_EQ, Tested,
                   uniform(Case && !Case->getRHS()
                               ? constantValue(*Case->getLHS(), Context)
                               : std::nullopt),
                   Context.BoolTy);
    };
    const Active Before = std::exchange(Now, {});
    Active Unmatched = Before;
    for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
         Label = Label->getNextSwitchCase())
      if (isa<CaseStmt>(Label))
        Unmatched = taking(Unmatched, Matching(*Label), false);
    const Mask AwayBefore = Away;
    const Active OuterBroken = std::exchange(Broken, {});
    keepAway(Before.any() &
                 (lanesWhere(Tested, true) | lanesWhere(Tested, false)),
             Switch.getCond()->getExprLoc());
    for (const Stmt *Part : Body.body()) {
      for (; isa<SwitchCase>(Part); Part = cast<SwitchCase>(Part)->getSubStmt())
        Now.add(isa<DefaultStmt>(Part)
                    ? Unmatched
                    : taking(Before, Matching(*cast<SwitchCase>(Part)), true));
      execute(Part);
    }
    Broken = OuterBroken;
    Away = AwayBefore | (Away & Continued.Sure);
    const Mask Left = Continued.any() | MayHaveReturned | Gone;
    Now = {Before.Sure & ~Left,
           Before.any() & ~Continued.Sure & (Left | ~Before.Sure)};
  }

  void jump(Active &To, const Stmt &Jump) {
    keepAway(Now.Sure, Jump.getBeginLoc());
    MayHaveJumped |= Now.Maybe;
    To.add(std::exchange(Now, {}));
  }

  void execute(const Stmt *S) {
    if (!S || !Now.any() || Steps < 0)
      return;
    if (const auto *E = dyn_cast<Expr>(S)) {
      evaluate(E);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasLocalStorage()) {
          const Numbers Initial =
              Variable->hasInit() ? evaluate(Variable->getInit()) : Numbers();
          // Whoever can see a new variable has run its declaration.
          const Active Before = std::exchange(Now, {Now.any(), 0});
          assign(Variable, Initial);
          Now = Before;
        }
    } else if (const auto *If = dyn_cast<IfStmt>(S)) {
      branch(*If);
    } else if (const auto *For = dyn_cast<ForStmt>(S)) {
      execute(For->getInit());
      loop(For->getCond(), For->getInc(), For->getBody(), true);
    } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
      loop(While->getCond(), nullptr, While->getBody(), true);
    } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
      loop(Do->getCond(), nullptr, Do->getBody(), false);
    } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
      loop(nullptr, nullptr, Range->getBody(), true, /*Counted=*/false);
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(S);
               Switch && isa<CompoundStmt>(Switch->getBody())) {
      select(*Switch, *cast<CompoundStmt>(Switch->getBody()));
    } else if (isa<BreakStmt>(S)) {
      jump(Broken, *S);
    } else if (isa<ContinueStmt>(S)) {
      jump(Continued, *S);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      const Numbers Values =
          Return->getRetValue() ? evaluate(Return->getRetValue()) : Numbers();
      for (unsigned Lane = 0; Lane < LaneCount; ++Lane)
        if (Now.Sure >> Lane & 1)
          Result[Lane] = Values[Lane];
      leave();
    } else if (isa<CompoundStmt, AttributedStmt, AsmStmt, NullStmt>(S)) {
      for (const Stmt *Child : S->children())
        execute(Child);
    } else {
      // A goto is not followed, and nor is what comes after it.
      Steps = -1;
    }
  }

  Unit &File;
  const ASTContext &Context;
  const KernelInputs &Inputs;
  std::array<Position, LaneCount> Threads{};
  llvm::DenseMap<const VarDecl *, Numbers> Variables;
  llvm::SmallPtrSet<const VarDecl *, 8> Escaped;
  Active Now, Broken, Continued;
  /// Known to be elsewhere in the kernel; and known or feared to have left it.
  Mask Away = 0, Gone = 0;
  Mask Assumed = 0, MayHaveReturned = 0, MayHaveJumped = 0;
  std::array<SourceLocation, LaneCount> Causes;
  Numbers Result;
  SmallVector<const FunctionDecl *> Stack;
  Notes Calls;
  int64_t Steps = MaxSteps;
  std::vector<Divergence> Found;
};

} // namespace

std::vector<Divergence> runLanes(Unit &File, const FunctionDecl &Kernel,
                                 const KernelInputs &Inputs) {
  return Machine(File, Inputs).run(Kernel);
}

} // namespace cudatidy
