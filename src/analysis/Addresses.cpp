#include "analysis/Addresses.h"

#include "analysis/CudaApi.h"
#include "analysis/Reach.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

/// How an expression relates to the variable.
struct Form {
  bool IsPointer = false;
  /// It is some later part of the variable.
  bool Inside = false;
};

class Follower {
public:
  explicit Follower(Unit &File) : File(File) {}

  Destiny follow(const Decl &Code, const Stmt *Child,
                 ArrayRef<const Stmt *> Parents, Form Shape) {
    for (const Stmt *Parent : llvm::reverse(Parents)) {
      if (const std::optional<Destiny> End = step(Code, *Child, *Parent, Shape))
        return *End;
      Child = Parent;
    }
    // A member's or a global's initialiser.
    const auto *Last = dyn_cast<Expr>(Child);
    return Last ? escapes(Last->getType(), Shape) : Destiny{Fate::Harmless};
  }

private:
  static Destiny misused(Form Shape, const CallExpr *Call = nullptr) {
    return {Shape.IsPointer ? Fate::Addressed : Fate::Bound, Call};
  }

  /// An untyped address is how the C form of the symbol APIs names a variable.
  static Destiny escapes(QualType As, Form Shape,
                         const CallExpr *Call = nullptr) {
    return As.getNonReferenceType()->isVoidPointerType()
               ? Destiny{Fate::Unknown}
               : misused(Shape, Call);
  }

  std::optional<Destiny> step(const Decl &Code, const Stmt &Child,
                              const Stmt &Parent, Form &Shape) {
    if (const auto *Cast = dyn_cast<CastExpr>(&Parent)) {
      if (Cast->getCastKind() == CK_ToVoid)
        return Destiny{Fate::Harmless};
      if (Cast->getCastKind() == CK_LValueToRValue && !Shape.IsPointer)
        return Destiny{Fate::Read};
      Shape.IsPointer |= Cast->getCastKind() == CK_ArrayToPointerDecay;
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Parent)) {
      if (Unary->isIncrementDecrementOp())
        return Shape.IsPointer ? misused(Shape) : Destiny{Fate::Written};
      Shape.IsPointer = Unary->getOpcode() != UO_Deref;
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Parent)) {
      Shape = {
          false,
          Shape.Inside ||
              constantValue(*Element->getIdx(), File.context()).value_or(0) !=
                  0};
    } else if (const auto *Member = dyn_cast<MemberExpr>(&Parent)) {
      const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
      if (!Field)
        return Member->getMemberDecl()->isCXXInstanceMember()
                   ? misused(Shape)
                   : Destiny{Fate::Harmless};
      Shape = {false,
               Shape.Inside || File.context().getFieldOffset(Field) != 0};
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent)) {
      return binary(Code, Child, *Binary, Shape);
    } else if (const auto *Call = dyn_cast<CallExpr>(&Parent)) {
      if (!Call->getDirectCallee() || !isIdentity(*Call->getDirectCallee()))
        return passed(Child, *Call, Shape);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Parent)) {
      return Construct->getConstructor()->isCopyOrMoveConstructor()
                 ? Destiny{Fate::Read}
                 : escapes(cast<Expr>(Child).getType(), Shape);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Parent)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->getInit() == &Child)
          return held(Code, *Variable, Shape);
    } else if (isa<ReturnStmt>(Parent)) {
      return returned(cast<FunctionDecl>(Code), Shape);
    } else if (isa<InitListExpr, LambdaExpr>(Parent)) {
      return escapes(cast<Expr>(Child).getType(), Shape);
    } else if (!isa<Expr>(Parent)) {
      return Shape.IsPointer ? misused(Shape) : Destiny{Fate::Harmless};
    }
    return std::nullopt;
  }

  std::optional<Destiny> binary(const Decl &Code, const Stmt &Child,
                                const BinaryOperator &Operation, Form &Shape) {
    if (Operation.isAssignmentOp() && Operation.getLHS() == &Child)
      return Shape.IsPointer ? misused(Shape) : Destiny{Fate::Written};
    if (Operation.getOpcode() == BO_Assign) {
      const VarDecl *Holder = namedVariable(Operation.getLHS());
      return Holder && Holder->isLocalVarDecl()
                 ? held(Code, *Holder, Shape)
                 : escapes(Operation.getType(), Shape);
    }
    if (Operation.isCommaOp())
      return Operation.getLHS() == &Child
                 ? std::optional(Destiny{Fate::Harmless})
                 : std::nullopt;
    Shape.Inside = true;
    return Operation.getType()->isPointerType() ? std::nullopt
                                                : std::optional(misused(Shape));
  }

  Destiny passed(const Stmt &Child, const CallExpr &Call, Form Shape) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    const ArrayRef<const Expr *> Arguments = parameterArguments(Call);
    const auto Index = static_cast<unsigned>(llvm::find(Arguments, &Child) -
                                             Arguments.begin());
    if (isa<CUDAKernelCallExpr>(Call))
      return {Fate::Launched, &Call};
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
        Operator && Operator->isAssignmentOp() && !Shape.IsPointer)
      return {Index == 0 ? Fate::Read : Fate::Written};
    if (!Callee)
      return escapes(cast<Expr>(Child).getType(), Shape, &Call);
    if (Index >= Callee->getNumParams())
      return misused(Shape, &Call);
    const QualType Parameter = Callee->getParamDecl(Index)->getType();
    // The template takes the variable, and the C form its address.
    if (symbolParameter(*Callee) == Index)
      return {Shape.Inside || Shape.IsPointer == Parameter->isReferenceType()
                  ? Fate::WrongSymbol
                  : Fate::Harmless,
              &Call};
    if (!isUserCode(*Callee))
      return misused(Shape, &Call);
    const FunctionDecl *Wrapper = File.definition(*Callee);
    if (!Wrapper)
      return plainName(*Callee).contains_insensitive("symbol")
                 ? Destiny{Fate::Unknown}
                 : escapes(Parameter, Shape, &Call);
    Destiny Result = held(*Wrapper, *Wrapper->getParamDecl(Index), Shape);
    Result.Call = &Call;
    return Result;
  }

  /// The least harmful fate among the expressions in \p Code that match.
  Destiny best(const Decl &Code, Form Shape, Destiny Result,
               llvm::function_ref<bool(const Stmt &)> Matches) {
    walkEvaluated(Code, [&](const Visit &At) {
      if (!Matches(*At.Node))
        return;
      const Destiny Next = follow(Code, At.Node, At.Parents, Shape);
      const bool Discarded = Next.What == Fate::Harmless && !Next.Call;
      if (Next.What > Result.What && !Discarded)
        Result = Next;
    });
    return Result;
  }

  Destiny held(const Decl &Code, const VarDecl &Holder, Form Shape) {
    const auto [Entry, New] = Followed.try_emplace(&Holder, misused(Shape));
    if (!New)
      return Entry->second;
    bool Captured = false;
    const Destiny Result =
        best(Code, Shape, misused(Shape), [&](const Stmt &S) {
          if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
            Captured |= llvm::any_of(
                Lambda->captures(), [&](const LambdaCapture &Capture) {
                  return Capture.capturesVariable() &&
                         Capture.getCapturedVar() == &Holder;
                });
          return isa<DeclRefExpr>(S) &&
                 cast<DeclRefExpr>(S).getDecl() == &Holder;
        });
    return Followed[&Holder] = Captured && Result.What < Fate::Unknown
                                   ? Destiny{Fate::Unknown}
                                   : Result;
  }

  Destiny returned(const FunctionDecl &Function, Form Shape) {
    Destiny Result = escapes(Function.getReturnType(), Shape);
    if (!Followed.try_emplace(&Function, Result).second)
      return Followed[&Function];
    for (const auto &Caller : File.reach().runningOn(Side::Host))
      Result = best(*Caller.first, Shape, Result, [&](const Stmt &S) {
        return isa<CallExpr>(S) &&
               declaresSameEntity(cast<CallExpr>(S).getDirectCallee(),
                                  &Function);
      });
    return Followed[&Function] = Result;
  }

  Unit &File;
  llvm::DenseMap<const Decl *, Destiny> Followed;
};

} // namespace

Destiny followOnHost(Unit &File, const Decl &Code, const VariableUse &Use) {
  return Follower(File).follow(Code, Use.Site, Use.Parents, {});
}

} // namespace cudatidy
