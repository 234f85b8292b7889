#include "analysis/flow/Interpreter.h"

#include "clang/Analysis/FlowSensitive/DataflowWorklist.h"

namespace cudatidy::flow {
namespace {

constexpr int64_t BaseBudget = 20000;
constexpr int64_t BudgetPerElement = 20;

bool endsInThrow(const CFGBlock &Block) {
  return !Block.empty() && Block.back().getAs<CFGStmt>() &&
         isa<CXXThrowExpr>(Block.back().castAs<CFGStmt>().getStmt());
}

} // namespace

std::vector<Event> Interpreter::run(const FunctionDecl &Root) {
  Graph *Code = Functions.graphOf(Root);
  if (!Code)
    return {};
  Budget = DeviceBudget =
      BaseBudget + (BudgetPerElement * static_cast<int64_t>(Code->Size));
  Frame Top{&Root, Code, 0, nullptr, {}};
  Current = &Top;
  Top.This = unknown(Context.VoidPtrTy, &Root);
  for (const ParmVarDecl *Parameter : Root.parameters())
    if (!Parameter->getType()->isRecordType())
      Cells.set(addressOf(*Parameter).Target,
                unknown(Parameter->getType(), Parameter->getTypeSourceInfo()));
  std::vector<Event> Found = execute(Top);
  Current = nullptr;
  return Found;
}

std::vector<Event> Interpreter::execute(Frame &Call) {
  Graph &Code = *Call.Code;
  const unsigned Count = Code.Blocks->getNumBlockIDs();
  struct BlockState {
    std::optional<State> AtLoopHead;
    std::optional<State> After;
    SmallVector<bool, 2> Feasible;
    bool Decided = false;
    /// From its last run, which is the one that holds for every iteration.
    std::vector<Event> Events;
  };
  std::vector<BlockState> Blocks(Count);
  Call.Values.reserve(Code.Size);
  std::optional<State> AtExit;
  ForwardDataflowWorklist Pending(*Code.Blocks, Code.Order.get());
  Pending.enqueueBlock(&Code.Blocks->getEntry());
  while (const CFGBlock *Block = Pending.dequeue()) {
    BlockState &Own = Blocks[Block->getBlockID()];
    std::optional<State> Before = Block == &Code.Blocks->getEntry()
                                      ? std::optional(Cells.Now)
                                      : Own.AtLoopHead;
    bool Changed = !Own.AtLoopHead;
    for (const CFGBlock *Previous : Block->preds()) {
      const BlockState *From =
          Previous ? &Blocks[Previous->getBlockID()] : nullptr;
      if (!From || !From->After ||
          !From->Feasible[llvm::find(Previous->succs(), Block) -
                          Previous->succ_begin()])
        continue;
      if (Before)
        Changed |= Cells.join(*Before, *From->After);
      else
        Before = From->After;
    }
    if (!Before || !Changed)
      continue;
    if (Code.IsLoopHead[Block->getBlockID()])
      Own.AtLoopHead = Before;
    if (Block == &Code.Blocks->getExit())
      AtExit = Before;

    Cells.Now = *Before;
    Own.Events.clear();
    Call.Events = &Own.Events;
    Call.Stopped = false;
    Call.Dying = Block->hasNoReturnElement();
    for (const CFGElement &Element : *Block)
      if (!Call.Stopped)
        step(Element);
    if (Call.Caller)
      (On == Side::Host ? Budget : DeviceBudget) -=
          static_cast<int64_t>(Block->size()) + 1;
    Own.After.reset();
    if (Call.Stopped || Block->hasNoReturnElement() || endsInThrow(*Block))
      continue;
    Own.Decided = choose(*Block, Own.Feasible);
    Own.After = Cells.Now;
    for (const auto &[Next, Feasible] :
         llvm::zip_equal(Block->succs(), Own.Feasible))
      if (Feasible)
        Pending.enqueueBlock(Next);
  }

  Call.Stopped = !AtExit;
  if (AtExit)
    Cells.Now = *AtExit;
  std::vector<Event> Found;
  for (const CFGBlock *Block : *Code.Order) {
    std::vector<Event> &Events = Blocks[Block->getBlockID()].Events;
    // A helper may be told, in a way that is not followed here, which kind of
    // pointer it has been given.
    if (Events.empty() ||
        (Call.Caller &&
         llvm::any_of(Code.modeSwitchesOf(*Block), [&](const CFGBlock *Branch) {
           return !Blocks[Branch->getBlockID()].Decided;
         })))
      continue;
    llvm::move(Events, std::back_inserter(Found));
  }
  return Found;
}

void Interpreter::step(const CFGElement &Element) {
  if (const auto Statement = Element.getAs<CFGStmt>()) {
    const Value Result = evaluate(*Statement->getStmt());
    Current->Values[Statement->getStmt()] = Result;
  } else if (const auto Member = Element.getAs<CFGInitializer>()) {
    const CXXCtorInitializer &Initialiser = *Member->getInitializer();
    const Value Initial = valueOf(Initialiser.getInit());
    if (Initialiser.isMemberInitializer())
      store(field(Current->This, *Initialiser.getMember()),
            Initialiser.getMember()->getType(), Initial);
  } else if (const auto End = Element.getAs<CFGAutomaticObjDtor>()) {
    destroy(addressOf(*End->getVarDecl()), End->getVarDecl()->getType(),
            End->getVarDecl()->getLocation());
  }
}

bool Interpreter::choose(const CFGBlock &Block,
                         SmallVectorImpl<bool> &Feasible) {
  Feasible.clear();
  for (const CFGBlock *Next : Block.succs())
    Feasible.push_back(Next != nullptr);
  const Expr *Condition =
      Block.getTerminator().isStmtBranch() ? Block.getLastCondition() : nullptr;
  if (llvm::count(Feasible, true) < 2 || !Condition)
    return llvm::count(Feasible, true) < 2;
  const Value Tested = valueOf(Condition);
  if (isa<SwitchStmt>(Block.getTerminatorStmt())) {
    if (!Tested.asConstant())
      return false;
    // The last successor is the default.
    const auto *Taken = std::find_if(
        Block.succ_begin(), Block.succ_end() - 1, [&](const CFGBlock *Next) {
          const auto *Label =
              Next ? dyn_cast_or_null<CaseStmt>(Next->getLabel()) : nullptr;
          return Label &&
                 constantValue(*Label->getLHS(), Context) <=
                     Tested.asConstant() &&
                 Tested.asConstant() <= constantValue(Label->getRHS()
                                                          ? *Label->getRHS()
                                                          : *Label->getLHS(),
                                                      Context);
        });
    for (const auto &[Next, Open] : llvm::zip_equal(Block.succs(), Feasible))
      Open = Next && &Next == Taken;
    return true;
  }
  if (const std::optional<bool> Truth = Tested.truth();
      Truth && Feasible.size() == 2) {
    Feasible[*Truth ? 1 : 0] = false;
    return true;
  }
  // A size that is compared with the device's limit is not certain to be used.
  const auto *Comparison =
      dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
  if (Comparison && Comparison->isRelationalOp() && On == Side::Host &&
      isa<IfStmt>(Block.getTerminatorStmt()))
    for (const Expr *Operand : {Comparison->getLHS(), Comparison->getRHS()})
      if (const std::optional<int64_t> Size = valueOf(Operand).asConstant();
          Size > 1024)
        Compared.insert(*Size);
  return false;
}

void Interpreter::emit(Event New) {
  New.Pointer = settled(New.Pointer);
  New.Source = settled(New.Source);
  New.Pointer.Target = New.Source.Target = nullptr;
  Current->Events->push_back(std::move(New));
}

} // namespace cudatidy::flow
