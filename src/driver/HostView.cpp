// Follows every name in the host's code to its declaration, and on from there.
#include "analysis/Reach.h"
#include "driver/Varying.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {
namespace {

class HostView : public ConstDynamicRecursiveASTVisitor {
public:
  HostView(Unit &File, const ArchUse &Use)
      : Code(File.reach()), Library(File.shared<Leads>()), Use(Use) {
    ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = true;
  }

  bool restsOnVarying() {
    for (const auto &[D, From] : Code.referencedByHost()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      // A constant, like a device function, counts once the host names it.
      if (Variable ? !Variable->getType().isConstant(D->getASTContext()) ||
                         Code.runningOn(Side::Host).contains(D)
                   : spaceOf(*D) != ExecutionSpace::Device)
        add(cast<NamedDecl>(D));
      if (!Variable && !isDeviceOnly(*D))
        readBody(*cast<FunctionDecl>(D));
    }
    for (size_t Next = 0; Next < Named.size() && !Found;) {
      read(*Named[Next++]);
      if (Next == Named.size())
        lookUpDependentNames();
    }
    return Found;
  }

private:
  bool add(const NamedDecl *D) {
    if (D && !isa<NamespaceDecl>(D) && Seen.insert(D).second) {
      Found |= varies(*D, Use);
      if (Library.toUser(*D))
        Named.push_back(D);
    }
    return !Found;
  }

  void read(const NamedDecl &D) {
    add(dyn_cast<TagDecl>(D.getDeclContext()));
    if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
      readFunction(*Function);
    } else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
      readClass(*Class);
    } else if (const auto *Template = dyn_cast<TemplateDecl>(&D);
               Template && !isa<ConceptDecl, TypeAliasTemplateDecl>(D)) {
      readTemplate(*Template);
    } else {
      if (const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(&D))
        add(Instance->getSpecializedTemplate());
      if (const auto *Variable = dyn_cast<VarDecl>(&D))
        TraverseStmt(Variable->getAnyInitializer());
      TraverseDecl(&D);
    }
  }

  void readFunction(const FunctionDecl &Function) {
    if (const TypeSourceInfo *Signature = Function.getTypeSourceInfo())
      TraverseTypeLoc(Signature->getTypeLoc());
    TraverseStmt(Function.getTrailingRequiresClause().ConstraintExpr);
    if (const FunctionDecl *Defined = Function.getDefinition();
        Defined && bodyShapesCallers(*Defined) && !Defined->isTemplated())
      readBody(*Defined);
    if (Function.getTemplateSpecializationKind() ==
        TSK_ExplicitInstantiationDefinition)
      readWordsOf(Function);
    // Another pass may choose an overload that this one has ruled out.
    if (isUserCode(Function))
      for (const NamedDecl *Overload :
           Function.getDeclContext()->getRedeclContext()->lookup(
               Function.getDeclName()))
        if (isa<FunctionTemplateDecl>(Overload))
          add(Overload);
  }

  /// Clang does not keep an explicit instantiation's arguments as written.
  void readWordsOf(const FunctionDecl &Instance) {
    ASTContext &Context = Instance.getASTContext();
    const SourceManager &SM = Context.getSourceManager();
    const auto [Source, Offset] =
        SM.getDecomposedSpellingLoc(Instance.getPointOfInstantiation());
    SmallVector<StringRef> Words;
    llvm::SplitString(SM.getBufferData(Source).substr(Offset).split(';').first,
                      Words, " \t\r\n<>(),:*&+-/");
    for (const StringRef Word : Words)
      for (const DeclContext *Scope = Instance.getDeclContext(); Scope;
           Scope = Scope->getParent())
        for (const NamedDecl *Meant :
             Scope->getRedeclContext()->lookup(&Context.Idents.get(Word)))
          add(Meant);
  }

  void readBody(const FunctionDecl &Defined) {
    if (!Bodies.insert(&Defined).second)
      return;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Defined))
      for (const CXXCtorInitializer *Initialiser : Constructor->inits())
        TraverseConstructorInitializer(Initialiser);
    TraverseStmt(Defined.getBody());
  }

  /// What decides its layout and its identity.
  void readClass(const CXXRecordDecl &Class) {
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(&Class))
      add(Instance->getSpecializedTemplate());
    if (Class.getDefinition() != &Class || Class.isTemplated()) {
      add(Class.getDefinition());
      return;
    }
    if (isUserCode(Class))
      Classes.push_back(&Class);
    for (const Attr *Mark : Class.attrs())
      TraverseAttr(Mark);
    for (const CXXBaseSpecifier &Base : Class.bases())
      TraverseCXXBaseSpecifier(Base);
    for (const FieldDecl *Field : Class.fields())
      add(Field);
    if (Class.isPolymorphic())
      for (const CXXMethodDecl *Method : Class.methods())
        if (Method->isVirtual())
          add(Method);
  }

  /// What decides its arguments, and which of its specializations is taken.
  void readTemplate(const TemplateDecl &Template) {
    for (const NamedDecl *Parameter : *Template.getTemplateParameters())
      TraverseDecl(Parameter);
    TraverseStmt(Template.getTemplateParameters()->getRequiresClause());
    if (const FunctionDecl *Pattern = Template.getAsFunction())
      readFunction(*Pattern);
    if (!isUserCode(Template))
      return;
    if (const auto *Types = dyn_cast<ClassTemplateDecl>(&Template))
      readSpecializations<ClassTemplatePartialSpecializationDecl>(*Types);
    if (const auto *Variables = dyn_cast<VarTemplateDecl>(&Template))
      readSpecializations<VarTemplatePartialSpecializationDecl>(*Variables);
    if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(&Template))
      for (const FunctionDecl *Instance : Functions->specializations())
        readArguments(Instance->getTemplateSpecializationArgsAsWritten());
  }

  template <class Partial, class Family>
  void readSpecializations(const Family &Template) {
    SmallVector<Partial *> Partials;
    Template.getPartialSpecializations(Partials);
    for (const Partial *Each : Partials)
      readArguments(Each->getTemplateArgsAsWritten());
    for (const auto *Instance : Template.specializations())
      readArguments(Instance->getTemplateArgsAsWritten());
  }

  void readArguments(const ASTTemplateArgumentListInfo *Written) {
    if (Written)
      for (const TemplateArgumentLoc &Each : Written->arguments())
        TraverseTemplateArgumentLoc(Each);
  }

  /// A name such as `T::value` may stand for that member of any class here.
  void lookUpDependentNames() {
    for (const CXXRecordDecl *Class : Classes)
      for (const DeclarationName Name : Dependent)
        for (const NamedDecl *Member : Class->lookup(Name))
          add(Member);
  }

  bool TraverseLambdaExpr(const LambdaExpr *E) override {
    for (const Expr *Capture : E->capture_inits())
      TraverseStmt(Capture);
    return isDeviceOnly(*E->getCallOperator()) || TraverseStmt(E->getBody());
  }
  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    return add(E->getFoundDecl()) && add(E->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *E) override {
    return add(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(const CXXConstructExpr *E) override {
    return add(E->getConstructor());
  }
  bool VisitConceptReference(const ConceptReference *Concept) override {
    return add(Concept->getNamedConcept());
  }
  bool VisitOverloadExpr(const OverloadExpr *E) override {
    return llvm::all_of(E->decls(), [&](const NamedDecl *Candidate) {
      const FunctionDecl *Function = Candidate->getAsFunction();
      if (Function && Function->isConstexpr())
        readBody(*Function);
      return add(Function) && add(Candidate);
    });
  }
  bool
  VisitDependentScopeDeclRefExpr(const DependentScopeDeclRefExpr *E) override {
    Dependent.insert(E->getDeclName());
    return true;
  }
  bool VisitDependentNameType(const DependentNameType *T) override {
    Dependent.insert(T->getIdentifier());
    return true;
  }
  bool VisitTypedefType(const TypedefType *T) override {
    return add(T->getDecl());
  }
  bool VisitUsingType(const UsingType *T) override {
    return add(T->getDecl()) && TraverseType(T->desugar());
  }
  bool VisitTagType(const TagType *T) override { return add(T->getDecl()); }
  bool VisitTemplateSpecializationType(
      const TemplateSpecializationType *T) override {
    const TemplateDecl *Template = T->getTemplateName().getAsTemplateDecl();
    if (const auto *Family = dyn_cast_or_null<ClassTemplateDecl>(Template);
        Family && T->isDependentType() && isUserCode(*Family) &&
        Families.insert(Family).second)
      for (const CXXRecordDecl *Instance : Family->specializations())
        add(Instance);
    if (const auto *Alias = dyn_cast_or_null<TypeAliasTemplateDecl>(Template))
      add(Alias->getTemplatedDecl());
    return add(Template) && (!T->isSugared() || TraverseType(T->desugar()));
  }

  const Reach &Code;
  Leads &Library;
  const ArchUse &Use;
  bool Found = false;
  std::vector<const NamedDecl *> Named;
  llvm::DenseSet<const Decl *> Seen, Bodies, Families;
  std::vector<const CXXRecordDecl *> Classes;
  llvm::SetVector<DeclarationName> Dependent;
};

} // namespace

bool hostRestsOnVarying(Unit &File, const ArchUse &Use) {
  return Use.Sensitive ||
         (!Use.Varying.empty() && HostView(File, Use).restsOnVarying());
}

} // namespace cudatidy
