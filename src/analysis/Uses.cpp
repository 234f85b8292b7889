#include "analysis/Uses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {
using Kind = FunctionUse::Kind;

bool isCallee(const Visit &At) {
  const Stmt *Child = At.Node;
  for (const Stmt *Parent : llvm::reverse(At.Parents)) {
    if (const auto *Call = dyn_cast<CallExpr>(Parent))
      return Call->getCallee() == Child && Call->getDirectCallee();
    if (!isa<ParenExpr, ImplicitCastExpr, UnaryOperator>(Parent))
      break;
    Child = Parent;
  }
  return false;
}

bool isVirtual(const CallExpr &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.getDirectCallee());
  const auto *Member = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  return Method && Method->isVirtual() && !(Member && Member->hasQualifier());
}

class Collector {
public:
  Uses Result;

  void visit(const Visit &At) {
    const Stmt *S = At.Node;
    if (!At.Dead && isNamedConstant(*S))
      Result.NamedConstants.push_back(cast<Expr>(S));
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      if (const FunctionDecl *Callee = Call->getDirectCallee())
        add(At, Callee,
            isa<CUDAKernelCallExpr>(Call) ? Kind::Launch
            : isVirtual(*Call)            ? Kind::VirtualCall
                                          : Kind::Call);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      add(At, Construct->getConstructor(), Kind::Call);
    } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(S)) {
      add(At, Inherited->getConstructor(), Kind::Call);
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S)) {
      destroy(Temporary->getType(), Temporary->getExprLoc(), At.Dead);
    } else if (const auto *New = dyn_cast<CXXNewExpr>(S)) {
      add(At, New->getOperatorNew(), Kind::Call);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S)) {
      add(At, Delete->getOperatorDelete(), Kind::Call);
      destroy(Delete->getDestroyedType(), Delete->getExprLoc(), At.Dead);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      if (!Lambda->isGenericLambda())
        add(At, Lambda->getCallOperator(), Kind::Lambda);
    } else if (const auto *Argument =
                   dyn_cast<SubstNonTypeTemplateParmExpr>(S)) {
      // A kernel given as a template argument is as good as launched.
      if (const auto *Function = dyn_cast_or_null<FunctionDecl>(
              Argument->getReplacement()->getReferencedDeclOfCallee());
          Function && Function->hasAttr<CUDAGlobalAttr>())
        add(At, Function, Kind::Address);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasLocalStorage())
          destroy(Variable->getType(), Variable->getLocation(), At.Dead);
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      name(At, *Reference->getDecl(), Reference->isNonOdrUse());
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      if (isa<VarDecl>(Member->getMemberDecl()))
        name(At, *Member->getMemberDecl(), Member->isNonOdrUse());

    } else if (const auto *Operation = dyn_cast<BinaryOperator>(S)) {
      if (Operation->getType()->isAnyComplexType() &&
          Operation->getOpcode() != BO_Assign && !At.Dead)
        Result.HostConstructs.push_back(Operation);
    } else if (isa<CXXThrowExpr>(S) && !At.Dead) {
      Result.HostConstructs.push_back(cast<Expr>(S));
    }
  }

  void destroy(QualType Type, SourceLocation Location, bool Dead) {
    const CXXRecordDecl *Class =
        Type.isNull() ? nullptr
                      : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
      if (const CXXDestructorDecl *Destructor = Class->getDestructor())
        Result.Functions.push_back(
            {Destructor, nullptr, Location, Kind::Call, Dead, false});
  }

private:
  void add(const Visit &At, const FunctionDecl *Function, Kind How) {
    const auto *Site = cast<Expr>(At.Node);
    if (Function)
      Result.Functions.push_back(
          {Function, Site, Site->getExprLoc(), How, At.Dead, At.Folded});
  }

  void name(const Visit &At, const ValueDecl &Named, bool ValueOnly) {
    if (const auto *Function = dyn_cast<FunctionDecl>(&Named);
        Function && !isCallee(At))
      add(At, Function, Kind::Address);
    const auto *Variable = dyn_cast<VarDecl>(&Named);
    if (At.Dead || !Variable || !Variable->hasGlobalStorage() ||
        (ValueOnly && Variable->getType()->isScalarType()))
      return;
    const auto *Site = cast<Expr>(At.Node);
    size_t First = At.Parents.size();
    while (First > 0 && isa<Expr>(At.Parents[First - 1]))
      --First;
    First -= First > 0;
    Result.Variables.push_back(
        {Variable, Site, At.Parents.drop_front(First).vec()});
  }
};

} // namespace

bool isNamedConstant(const Stmt &S) {
  const auto *Reference = dyn_cast<DeclRefExpr>(&S);
  if (!Reference)
    return isa<IntegerLiteral>(S) && S.getBeginLoc().isMacroID();
  const ValueDecl &Named = *Reference->getDecl();
  return (isa<EnumConstantDecl>(Named) ||
          (Reference->isNonOdrUse() && Named.getType()->isIntegerType())) &&
         Named.getDeclContext()->getRedeclContext()->isFileContext() &&
         !isa<VarTemplateSpecializationDecl>(Named);
}

bool VariableUse::needsStorage() const {
  const auto *Reference = dyn_cast<DeclRefExpr>(Site);
  if (!(Reference ? Reference->isNonOdrUse()
                  : cast<MemberExpr>(Site)->isNonOdrUse()))
    return true;
  // C++ reads an element of a constant array without the array; nvcc does not.
  for (const Stmt *Parent : llvm::reverse(Parents))
    if (!isa<ParenExpr, MemberExpr>(Parent)) {
      const auto *Cast = dyn_cast<CastExpr>(Parent);
      return Cast && Cast->getCastKind() == CK_ArrayToPointerDecay;
    }
  return false;
}

bool VariableUse::isOfEmptyClass() const {
  const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isEmpty();
}

Uses Uses::of(const Decl &Code) {
  Collector Found;
  walkEvaluated(Code, [&](const Visit &At) { Found.visit(At); });
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Code);
      Destructor && !Destructor->getParent()->isUnion()) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      Found.destroy(Field->getType(), Code.getLocation(), false);
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      Found.destroy(Base.getType(), Code.getLocation(), false);
  }
  return std::move(Found.Result);
}

} // namespace cudatidy
