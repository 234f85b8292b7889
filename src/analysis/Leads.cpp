#include "analysis/Leads.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

/// A plain host function is analysed whether or not anything calls it.
bool waitsForACall(const Decl *D) {
  if (const auto *Shadow = dyn_cast_or_null<UsingShadowDecl>(D))
    D = Shadow->getTargetDecl();
  const FunctionDecl *Function = D ? D->getAsFunction() : nullptr;
  return Function && isUserCode(*Function) && !Function->isImplicit() &&
         (Function->isTemplated() ||
          (Function->isUserProvided() &&
           (Function->isConstexpr() ||
            executionSpace(*Function) != ExecutionSpace::Host)));
}

/// Whether an initialiser is more than literals.
bool namesCode(const Stmt *S) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
  return S && ((Name && !isa<EnumConstantDecl>(Name->getDecl())) ||
               isa<CallExpr, CXXConstructExpr, CXXNewExpr, LambdaExpr>(S) ||
               llvm::any_of(S->children(), namesCode));
}

} // namespace

bool Leads::toNewCode(const FunctionDecl &Function) {
  return toUser(Function) &&
         (Function.isConstexpr() || !isInNamespace(Function, "std") ||
          leads(Function, Goal::CodeThatWaitsForACall));
}

bool Leads::leads(const Decl &D, Goal To) {
  auto &Answers = Known[static_cast<size_t>(To)];
  // A class that contains itself is taken for one that has such code.
  if (const auto [Entry, New] = Answers.try_emplace(&D, true); !New)
    return Entry->second;
  if (const auto *Type = dyn_cast<TagDecl>(&D);
      Type && isUserCode(D) && To == Goal::CodeThatWaitsForACall) {
    const bool Result = offersWaitingCode(*Type);
    return Answers[&D] = Result;
  }
  ArrayRef<TemplateArgument> Arguments;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (Function && Function->getTemplateSpecializationArgs())
    Arguments = Function->getTemplateSpecializationArgs()->asArray();
  else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Arguments = Class->getTemplateArgs().asArray();
  const DeclContext *Outer = D.getLexicalDeclContext()->isFileContext()
                                 ? D.getDeclContext()
                                 : D.getLexicalDeclContext();
  const bool Result = isUserCode(D) ||
                      (Function && Function->getDefinition() &&
                       isUserCode(*Function->getDefinition())) ||
                      llvm::any_of(Arguments,
                                   [&](const TemplateArgument &Each) {
                                     return leads(Each, To);
                                   }) ||
                      ((Outer->isRecord() || Outer->isFunctionOrMethod()) &&
                       leads(*cast<Decl>(Outer), To));
  return Answers[&D] = Result;
}

bool Leads::leads(const TemplateArgument &Argument, Goal To) {
  switch (Argument.getKind()) {
  case TemplateArgument::Pack:
    return llvm::any_of(
        Argument.pack_elements(),
        [&](const TemplateArgument &Each) { return leads(Each, To); });
  case TemplateArgument::Declaration:
    return leads(*Argument.getAsDecl(), To);
  case TemplateArgument::Template: {
    const TemplateDecl *Template = Argument.getAsTemplate().getAsTemplateDecl();
    return Template && isUserCode(*Template);
  }
  case TemplateArgument::Type: {
    const Type *Named = Argument.getAsType().getNonReferenceType().getTypePtr();
    while (Named->isPointerType() || Named->isArrayType())
      Named = Named->getPointeeOrArrayElementType();
    const TagDecl *Tag = Named->getAsTagDecl();
    return Tag && leads(*Tag, To);
  }
  default:
    return false;
  }
}

/// Among its members, those of its parts, and what a library finds by its type.
bool Leads::offersWaitingCode(const TagDecl &Type) {
  const auto *Around =
      dyn_cast_or_null<FunctionDecl>(Type.getParentFunctionOrMethod());
  if (hasWaitingOperators(*Type.getEnclosingNamespaceContext()) ||
      (Around && !Unit::hasRootsInside(*Around)))
    return true;
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Type.getDefinition());
  if (!Class)
    return false;
  const auto Offers = [&](QualType Part) {
    return !Part->getBaseElementTypeUnsafe()->isPointerType() &&
           leads(TemplateArgument(Part), Goal::CodeThatWaitsForACall);
  };
  return Class->isLambda() || isa<ClassTemplateSpecializationDecl>(Class) ||
         Class->getInstantiatedFromMemberClass() || Class->hasFriends() ||
         llvm::any_of(Class->decls(), waitsForACall) ||
         llvm::any_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return Offers(Base.getType());
                      }) ||
         llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Field) {
                        return Offers(Field->getType()) ||
                               namesCode(Field->getInClassInitializer());
                      }) ||
         llvm::any_of(Class->ctors(), [&](const CXXConstructorDecl *Builds) {
           return !Builds->isCopyOrMoveConstructor() &&
                  llvm::any_of(Builds->parameters(),
                               [&](const ParmVarDecl *Each) {
                                 return Offers(Each->getType()) ||
                                        namesCode(Each->getInit());
                               });
         });
}

bool Leads::hasWaitingOperators(const DeclContext &Namespace) {
  const auto [Entry, New] =
      Operators.try_emplace(Namespace.getPrimaryContext());
  if (!New)
    return Entry->second;
  ASTContext &Context = Namespace.getParentASTContext();
  SmallVector<DeclarationName> Names;
  for (const StringRef Name : {"swap", "iter_swap", "begin", "end", "get"})
    Names.push_back(&Context.Idents.get(Name));
  for (int Operator = OO_None + 1; Operator < NUM_OVERLOADED_OPERATORS;
       ++Operator)
    Names.push_back(Context.DeclarationNames.getCXXOperatorName(
        static_cast<OverloadedOperatorKind>(Operator)));
  return Entry->second = llvm::any_of(Names, [&](DeclarationName Name) {
           return llvm::any_of(Namespace.lookup(Name), waitsForACall);
         });
}

} // namespace cudatidy
