#include "driver/Varying.h"

#include "analysis/Reach.h"
#include "driver/SkippedText.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

namespace cudatidy {
namespace {

/// Varying lists a declaration that was parsed so, and a skipped one by its
/// name. Two declarations with one name and offset only make the answer
/// cautious.
std::string keyOf(const NamedDecl &D) {
  const Decl *Pattern = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Pattern = Function->getTemplateInstantiationPattern(false);
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    Pattern = Class->getTemplateInstantiationPattern();
  else if (const auto *Variable = dyn_cast<VarDecl>(&D))
    Pattern = Variable->getTemplateInstantiationPattern();
  const SourceLocation First =
      (Pattern ? Pattern : &D)->getCanonicalDecl()->getLocation();
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return (plainName(D) + "@" +
          Twine(SM.getDecomposedExpansionLoc(First).second))
      .str();
}

bool surrounds(SourceRange Outer, SourceRange Inner) {
  return Outer.getBegin() < Inner.getBegin() && Inner.getEnd() < Outer.getEnd();
}

/// Ranges that do not overlap. Within one file, locations are in the order of
/// their offsets.
class Spans {
public:
  explicit Spans(std::vector<SourceRange> All) {
    llvm::sort(All, [](SourceRange A, SourceRange B) {
      return A.getBegin() < B.getBegin();
    });
    for (const SourceRange Each : All)
      if (Outermost.empty() || Outermost.back().getEnd() < Each.getEnd())
        Outermost.push_back(Each);
  }

  ArrayRef<SourceRange> all() const { return Outermost; }

  ArrayRef<SourceRange> overlapping(SourceRange Text) const {
    const auto *First = llvm::partition_point(all(), [&](SourceRange Each) {
      return Each.getEnd() < Text.getBegin();
    });
    return ArrayRef(First, all().end()).take_while([&](SourceRange Each) {
      return Each.getBegin() <= Text.getEnd();
    });
  }

private:
  std::vector<SourceRange> Outermost;
};

class Finder {
public:
  Finder(ArchUse &Use, const Preprocessor &PP, const SourceManager &SM)
      : Use(Use), PP(PP), SM(SM), Differing(Use.Unsettled) {}

  void run(const TranslationUnitDecl &All) {
    visit(All);
    const Spans Inside(std::move(Leaves));
    // A macro that declares nothing here may declare anything elsewhere.
    for (const SourceRange Text : Differing.all())
      if (Text.getBegin() == Text.getEnd() && Inside.overlapping(Text).empty())
        unknownAt(Text);
    for (const SourceRange Text : Use.Skipped) {
      if (Use.Sensitive || Differing.overlapping(Text).empty() ||
          !Inside.overlapping(Text).empty())
        continue;
      const std::optional<Strings> Names = dormantDeclarations(Text, PP);
      if (!Names)
        unknownAt(Text);
      else if (const CXXRecordDecl *Class = classAround(Text))
        Use.Varying.insert(keyOf(*Class));
      else
        Use.Varying.insert(Names->begin(), Names->end());
    }
  }

private:
  SourceRange textOf(SourceRange Range) const {
    return SM.getExpansionRange(Range).getAsRange();
  }

  void visit(const Decl &Outer) {
    if (Use.Sensitive || Outer.isImplicit() ||
        (!isa<TranslationUnitDecl, LinkageSpecDecl>(Outer) &&
         !isUserCode(Outer)))
      return;
    if (isa<TranslationUnitDecl, LinkageSpecDecl, NamespaceDecl>(Outer)) {
      for (const Decl *Member : cast<DeclContext>(Outer).noload_decls())
        visit(*Member);
      return;
    }
    SourceRange Text = textOf(Outer.getSourceRange());
    const Decl *D = &Outer;
    if (const auto *Friend = dyn_cast<FriendDecl>(D);
        Friend && Friend->getFriendDecl())
      D = Friend->getFriendDecl();
    if (const auto *Template = dyn_cast<TemplateDecl>(D);
        Template && Template->getTemplatedDecl())
      D = Template->getTemplatedDecl();
    for (const Attr *Mark : D->attrs())
      if (!Mark->isInherited() && Mark->getLocation().isValid())
        Text = {
            std::min(Text.getBegin(), SM.getExpansionLoc(Mark->getLocation())),
            std::max(Text.getEnd(), SM.getExpansionLoc(Mark->getLocation()))};
    const ArrayRef<SourceRange> Met = Differing.overlapping(Text);
    if (Met.empty())
      return;
    // Traits and overloads can tell whether a class has a member.
    if (const auto *Owner =
            dyn_cast<CXXRecordDecl>(Outer.getLexicalDeclContext());
        Owner && surrounds(Met.front(), Text))
      Use.Varying.insert(keyOf(*Owner));
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
        Class && Class->getBraceRange().isValid()) {
      visitClass(*Class, Text, Met);
      return;
    }
    Leaves.push_back(Text);
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      for (const SourceRange Each : Met)
        visitFunction(*Function, Text, Each);
    else if (isa<UsingDirectiveDecl, NamespaceAliasDecl>(D))
      Use.Sensitive = true;
    else if (const auto *Using = dyn_cast<BaseUsingDecl>(D))
      Use.Varying.emplace(plainName(*Using));
    else if (const auto *Named = dyn_cast<NamedDecl>(D))
      Use.Varying.insert(keyOf(*Named));
  }

  void visitClass(const CXXRecordDecl &Class, SourceRange Text,
                  ArrayRef<SourceRange> Met) {
    const SourceRange Members = textOf(Class.getBraceRange());
    Leaves.emplace_back(Text.getBegin(), Members.getBegin());
    Classes.push_back(&Class);
    if (!Members.fullyContains({Met.front().getBegin(), Met.back().getEnd()}))
      Use.Varying.insert(keyOf(Class));
    for (const Decl *Member : Class.decls())
      visit(*Member);
  }

  void visitFunction(const FunctionDecl &Function, SourceRange Text,
                     SourceRange Differs) {
    if (const auto *Bounds = Function.getAttr<CUDALaunchBoundsAttr>();
        Bounds && textOf(Bounds->getRange()).fullyContains(Differs))
      return;
    const Stmt *Body =
        Function.doesThisDeclarationHaveABody() ? Function.getBody() : nullptr;
    const bool InBody = Body && Body->getBeginLoc().isFileID() &&
                        textOf(Body->getSourceRange()).fullyContains(Differs);

    // With other specifiers, it may be one of the host's functions.
    Use.Sensitive |=
        !InBody && !surrounds(Differs, Text) && !Function.isTemplated();
    if (!InBody || !isDeviceOnly(Function) || bodyShapesCallers(Function))
      Use.Varying.insert(keyOf(Function));
  }

  const CXXRecordDecl *classAround(SourceRange Text) const {
    for (const CXXRecordDecl *Class : llvm::reverse(Classes))
      if (textOf(Class->getBraceRange()).fullyContains(Text))
        return Class;
    return nullptr;
  }

  /// Inside a class template, even unknown members wait for an instantiation.
  void unknownAt(SourceRange Text) {
    if (const CXXRecordDecl *Class = classAround(Text);
        Class && Class->isTemplated())
      Use.Varying.insert(keyOf(*Class));
    else
      Use.Sensitive = true;
  }

  ArchUse &Use;
  const Preprocessor &PP;
  const SourceManager &SM;
  Spans Differing;
  /// Of the declarations that meet differing text: all but a class's members.
  std::vector<SourceRange> Leaves;
  std::vector<const CXXRecordDecl *> Classes;
};

} // namespace

void findVarying(ArchUse &Use, const ASTContext &Context,
                 const Preprocessor &PP) {
  if (!Use.Sensitive && !Use.Unsettled.empty())
    Finder(Use, PP, Context.getSourceManager())
        .run(*Context.getTranslationUnitDecl());
}

bool varies(const NamedDecl &D, const ArchUse &Use) {
  return Use.Varying.contains(plainName(D)) ||
         (isUserCode(D) && Use.Varying.contains(keyOf(D)));
}

} // namespace cudatidy
