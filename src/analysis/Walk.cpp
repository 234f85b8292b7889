#include "analysis/Walk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy {
namespace {

class Walker {
public:
  Walker(const ASTContext &Context,
         llvm::function_ref<void(const Visit &)> Callback)
      : Context(Context), Callback(Callback) {}

  /// Returns whether control can go on after \p S.
  bool walk(const Stmt *S, bool Dead) {
    if (!S || isUnevaluated(*S))
      return true;
    const bool Folded = folds(*S);
    const auto *Read = dyn_cast<ImplicitCastExpr>(S);
    Callback({Folded && Read ? Read->getSubExpr()->IgnoreParens() : S, Parents,
              Dead, Folded});
    if (Folded)
      return true;
    Parents.push_back(S);
    const bool Continues = walkChildren(*S, Dead);
    Parents.pop_back();
    return Continues;
  }

private:
  static bool isUnevaluated(const Stmt &S) {
    if (const auto *TypeId = dyn_cast<CXXTypeidExpr>(&S))
      return !TypeId->isPotentiallyEvaluated();
    if (const auto *Call = dyn_cast<CallExpr>(&S);
        Call && Call->getDirectCallee() && Call->getBuiltinCallee())
      return Call->isUnevaluatedBuiltinCall(
          Call->getDirectCallee()->getASTContext());
    return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr,
               RequiresExpr, ConceptSpecializationExpr, RecoveryExpr>(S);
  }

  static bool callsConstexpr(const Expr &E) {
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
      return Construct->getConstructor()->isConstexpr() &&
             !Construct->getConstructor()->getParent()->isDynamicClass();
    const auto *Call = dyn_cast<CallExpr>(&E);
    return Call && Call->getDirectCallee() &&
           Call->getDirectCallee()->isConstexpr();
  }

  /// A call that gives a reference folds only together with the read of it.
  bool folds(const Stmt &S) const {
    const auto *E = dyn_cast<Expr>(&S);
    if (!E || !E->isPRValue() || E->isValueDependent() ||
        E->getType()->isVoidType())
      return false;
    const auto *Read = dyn_cast<ImplicitCastExpr>(E);
    if (!callsConstexpr(Read && Read->getCastKind() == CK_LValueToRValue
                            ? *Read->getSubExpr()->IgnoreParens()
                            : *E))
      return false;
    APValue Value;
    return E->isCXX11ConstantExpr(Context, &Value) &&
           !(Value.isLValue() &&
             Value.getLValueBase().dyn_cast<const ValueDecl *>());
  }

  /// A quick test that spares most conditions the evaluator.
  static bool readsAVariable(const Expr &Whole) {
    const Expr *E = Whole.IgnoreParens();
    if (const auto *Operation = dyn_cast<BinaryOperator>(E))
      return (Operation->isComparisonOp() || Operation->isAdditiveOp() ||
              Operation->isMultiplicativeOp()) &&
             (readsAVariable(*Operation->getLHS()) ||
              readsAVariable(*Operation->getRHS()));
    if (const auto *Not = dyn_cast<UnaryOperator>(E))
      return Not->getOpcode() == UO_LNot && readsAVariable(*Not->getSubExpr());
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    if (!Cast || Cast->getCastKind() != CK_LValueToRValue)
      return Cast && readsAVariable(*Cast->getSubExpr());
    if (const auto *Member = dyn_cast<MemberExpr>(Cast->getSubExpr());
        Member && Member->isArrow())
      return isa<FieldDecl>(Member->getMemberDecl()) &&
             readsAVariable(*Member->getBase());
    const auto *Name =
        dyn_cast<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens());
    return Name && !Name->getType().isConstQualified();
  }

  std::optional<bool> truth(const Expr *Condition) const {
    bool Value = false;
    if (!Condition || Condition->isValueDependent() ||
        readsAVariable(*Condition))
      return std::nullopt;
    return Condition->EvaluateAsBooleanCondition(Value, Context)
               ? Value
               : typeComparison(*Condition, Context);
  }

  bool walkIf(const IfStmt &If, bool Dead) {
    walk(If.getInit(), Dead);
    if (If.isConsteval())
      return walk(If.isNegatedConsteval() ? If.getThen() : If.getElse(), Dead);
    if (If.isConstexpr())
      return walk(If.getNondiscardedCase(Context).value_or(nullptr), Dead);
    walk(If.getConditionVariableDeclStmt(), Dead);
    walk(If.getCond(), Dead);
    const std::optional<bool> Known = truth(If.getCond());
    const bool AfterThen =
        walk(If.getThen(), Dead || Known == false) && Known != false;
    const bool AfterElse =
        walk(If.getElse(), Dead || Known == true) && Known != true;
    return AfterThen || AfterElse;
  }

  bool walkBlock(const CompoundStmt &Block, bool Dead) {
    bool Continues = true;
    for (const Stmt *Child : Block.body()) {
      Continues |= isa<SwitchCase, LabelStmt>(Child);
      Continues &= walk(Child, Dead || !Continues);
    }
    return Continues;
  }

  void walkDeclarations(const DeclStmt &Statement, bool Dead) {
    for (const Decl *D : Statement.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D)) {
        const QualType Type = Variable->getType();
        if (Type->isReferenceType() || Type->isPointerType() ||
            !Variable->isUsableInConstantExpressions(Context))
          walk(Variable->getInit(), Dead);
      }
  }

  bool walkChildren(const Stmt &S, bool Dead) {
    if (const auto *If = dyn_cast<IfStmt>(&S))
      return walkIf(*If, Dead);
    if (const auto *Block = dyn_cast<CompoundStmt>(&S))
      return walkBlock(*Block, Dead);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      walkDeclarations(*Declarations, Dead);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      for (const Expr *Capture : Lambda->capture_inits())
        walk(Capture, Dead);
    } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S)) {
      walk(Argument->getExpr(), Dead);
    } else if (const auto *Initialiser = dyn_cast<CXXDefaultInitExpr>(&S)) {
      walk(Initialiser->getExpr(), Dead);
    } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(&S)) {
      walk(Loop->getCommonExpr()->getSourceExpr(), Dead);
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S)) {
      const std::optional<bool> Known = truth(Choice->getCond());
      walk(Choice->getCond(), Dead);
      walk(Choice->getTrueExpr(), Dead || Known == false);
      walk(Choice->getFalseExpr(), Dead || Known == true);
    } else if (const auto *Logical = dyn_cast<BinaryOperator>(&S);
               Logical && Logical->isLogicalOp()) {
      walk(Logical->getLHS(), Dead);
      walk(Logical->getRHS(), Dead || truth(Logical->getLHS()) ==
                                          (Logical->getOpcode() == BO_LOr));
    } else if (!isa<SubstNonTypeTemplateParmExpr>(S)) {
      for (const Stmt *Child : S.children())
        walk(Child, Dead);
    }
    return !isa<ReturnStmt>(S);
  }

  const ASTContext &Context;
  llvm::function_ref<void(const Visit &)> Callback;
  SmallVector<const Stmt *, 32> Parents;
};

} // namespace

void walkEvaluated(const Decl &Code,
                   llvm::function_ref<void(const Visit &)> Callback) {
  Walker Walk(Code.getASTContext(), Callback);
  if (const auto *Variable = dyn_cast<VarDecl>(&Code))
    Walk.walk(Variable->getInit(), false);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Code))
    for (const CXXCtorInitializer *Initialiser : Constructor->inits())
      Walk.walk(Initialiser->getInit(), false);
  Walk.walk(Code.getBody(), false);
}

std::optional<int64_t> constantValue(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().extOrTrunc(64).getSExtValue();
}

std::optional<bool> typeComparison(const Expr &E, const ASTContext &Context) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(E.IgnoreParenImpCasts());
  if (!Call || (Call->getOperator() != OO_EqualEqual &&
                Call->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  const auto *Left =
      dyn_cast<CXXTypeidExpr>(Call->getArg(0)->IgnoreParenImpCasts());
  const auto *Right =
      dyn_cast<CXXTypeidExpr>(Call->getArg(1)->IgnoreParenImpCasts());
  if (!Left || !Right || Left->isPotentiallyEvaluated() ||
      Right->isPotentiallyEvaluated())
    return std::nullopt;
  const auto Named = [&](const CXXTypeidExpr &Id) {
    return Id.isTypeOperand() ? Id.getTypeOperand(Context)
                              : Id.getExprOperand()->getType();
  };
  return Context.hasSameUnqualifiedType(Named(*Left), Named(*Right)) ==
         (Call->getOperator() == OO_EqualEqual);
}

const VarDecl *namedVariable(const Expr *E) {
  const auto *Reference =
      E ? dyn_cast<DeclRefExpr>(E->IgnoreParenCasts()) : nullptr;
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

} // namespace cudatidy
