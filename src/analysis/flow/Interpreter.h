// Runs one host function over Clang's CFG with abstract values. It goes into
// helpers, and into kernels that are given something that could go wrong,
// within a budget that grows with the function's size.
//
// Interpreter.cpp has the control flow, Expressions.cpp the language, Calls.cpp
// the project's functions and launches, Runtime.cpp the CUDA and C libraries,
// and Containers.cpp the C++ ones.
#pragma once

#include "analysis/flow/Events.h"
#include "analysis/flow/Store.h"
#include "analysis/flow/Summaries.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy::flow {

class Interpreter {
public:
  explicit Interpreter(Unit &File)
      : File(File), Context(File.context()),
        Functions(File.shared<Summaries>()) {}

  std::vector<Event> run(const FunctionDecl &Root);

private:
  struct Frame {
    const FunctionDecl *Function;
    Graph *Code;
    /// Stands for the chain of calls, and keeps its places apart from others'.
    unsigned ID;
    Frame *Caller;
    Value This;
    llvm::DenseMap<const Stmt *, Value> Values{0U};
    llvm::SmallSetVector<Place *, 8> Locals{};
    /// Of the block that is running.
    std::vector<Event> *Events = nullptr;
    /// Control does not go on, after a call that never returns.
    bool Stopped = false;
    /// The block that is running ends the program.
    bool Dying = false;
  };

  /// A call, whether it is written as one or is a constructor's or
  /// destructor's.
  struct Invocation {
    const FunctionDecl *Callee;
    /// Null for a destructor at the end of a scope.
    const Expr *Site;
    SourceLocation Location;
    Value This;
    SmallVector<Value, 8> Arguments;
    SmallVector<const Expr *, 8> Written;
  };

  // Interpreter.cpp
  /// Leaves the state as it is at the exit, if the function can return.
  std::vector<Event> execute(Frame &Call);
  void step(const CFGElement &Element);
  /// Which successors can follow; returns whether the branch is decided.
  bool choose(const CFGBlock &Block, SmallVectorImpl<bool> &Feasible);
  void emit(Event New);

  // Expressions.cpp
  Value valueOf(const Expr *E);
  Value evaluate(const Stmt &S);
  Value evaluateTree(const Expr *E);
  Value evaluateCast(const CastExpr &Cast);
  Value evaluateUnary(const UnaryOperator &Operation);
  Value evaluateBinary(const BinaryOperator &Operation);
  Value combine(BinaryOperatorKind Operation, const Expr &Site,
                const Expr &Left, const Value &A, const Value &B);
  Value evaluateMember(const MemberExpr &Member);
  Value evaluateList(const InitListExpr &List);
  Value evaluateLambda(const LambdaExpr &Lambda);
  Value evaluateName(const ValueDecl &Named, const Expr &Site);
  Value captured(const ValueDecl *Variable, const Expr &Site);
  Value addressOf(const VarDecl &Variable);
  /// The variable as kernels and the symbol APIs see it.
  Value deviceCopy(const VarDecl &Variable);
  Value field(Value Object, const FieldDecl &Member);
  Value advance(Value Pointer, const Value &Elements, QualType Element);
  Value firstElement(Value Array);
  Value temporary(const Expr &Site);
  Value unknown(QualType Type, const void *Site);
  Value load(const Value &Address, QualType Type, const Expr &Site);
  void store(const Value &Address, QualType Type, const Value &New,
             const Expr *Carrier = nullptr);
  void access(const Value &Address, const Expr &Site,
              const FunctionDecl *Through = nullptr,
              std::optional<Side> By = std::nullopt);
  void useVTable(const Value &Object, const Expr &Site);
  /// \p Pointer, with its memory unknown if it may have been registered.
  Value settled(Value Pointer);
  int64_t sizeOf(QualType Type) const;

  // Calls.cpp
  Value evaluateCall(const CallExpr &Call);
  Value evaluateConstruct(const CXXConstructExpr &Construct);
  Value construct(Invocation &Call);
  /// Of an array, the first element stands for all.
  void markBuilt(const Value &Object, QualType Type, SourceLocation Location);
  Value allocationOf(const CXXNewExpr &New);
  Value evaluateNew(const CXXNewExpr &New);
  void evaluateDelete(const CXXDeleteExpr &Delete);
  void destroy(const Value &Object, QualType Type, SourceLocation Location);
  Value invoke(const Invocation &Call);
  bool isWorthEntering(const Invocation &Call, const FunctionDecl &Defined);
  std::optional<Value> enter(const Invocation &Call,
                             const FunctionDecl &Defined,
                             const Expr *Launch = nullptr);
  Value skip(const Invocation &Call, const FunctionDecl *Defined);
  void forgetStatics();
  Value resultOf(const Invocation &Call);
  void launch(const Expr &Site, const Value &Kernel,
              ArrayRef<Value> Configuration, Invocation Call);
  void runOnDevice(const Invocation &Call, const Value &SharedBytes);

  // Runtime.cpp
  Value callLibrary(const Invocation &Call);
  bool callRuntime(const Invocation &Call, StringRef Name);
  void allocate(const Invocation &Call, Memory Where, StringRef SizeName);
  void copyBytes(const Value &To, const Value &From, const Value &Count,
                 const Expr &Written, const Expr *Carrier);
  Invocation unpackArguments(const Invocation &Launch);
  void readStrings(const Invocation &Printf);
  void registerMemory(const Value &Pointer);
  Value allocation(const Expr &Site, Memory Where, const Value &Bytes);
  Value argument(const Invocation &Call, StringRef Name) const;

  // Containers.cpp
  std::optional<Value> callContainer(const Invocation &Call);
  std::optional<Value> callUtility(const Invocation &Call, StringRef Name);
  Value storageOf(const Value &Container, const CXXRecordDecl &Class,
                  const Expr &Site, const Value *NewSize = nullptr);
  Value wrap(const Expr &Site, const Value &Pointer);
  Value unwrap(const Value &Argument, QualType Type);
  void callAlgorithm(const Invocation &Call);

  Unit &File;
  ASTContext &Context;
  Summaries &Functions;
  Store Cells;
  Frame *Current = nullptr;
  Side On = Side::Host;
  Value LaunchSharedBytes;
  /// How many more CFG elements the calls may cost.
  int64_t Budget = 0;
  int64_t DeviceBudget = 0;
  llvm::DenseMap<std::tuple<unsigned, const void *, const void *>, unsigned>
      FrameIDs;
  llvm::SetVector<Place *> Statics;
  /// Sizes that have been compared with something unknown.
  llvm::SmallDenseSet<int64_t> Compared;
  bool RegisteredUnknown = false;
};

/// The key of the part of an object that says which side built it.
extern const char VTableKey;

} // namespace cudatidy::flow
