#include "analysis/Unit.h"

#include "analysis/Conditionals.h"
#include "analysis/Reach.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

#include <mutex>

namespace cudatidy {
namespace {

/// clangd parses several files at once.
struct OpenUnits {
  std::mutex Lock;
  llvm::DenseMap<const void *, std::unique_ptr<Unit>> ByContext;

  static OpenUnits &get() {
    static auto &All = *new OpenUnits;
    return All;
  }
};

class RootFinder {
public:
  llvm::SetVector<const Decl *> Found;

  void add(const Decl &D) {
    if (D.isInvalidDecl() || (!isa<LinkageSpecDecl>(D) && !isUserCode(D)) ||
        !Seen.insert(&D).second)
      return;
    if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
      if ((Function->doesThisDeclarationHaveABody() ||
           Function->hasSkippedBody()) &&
          !Function->isTemplated() && !Function->isImplicit())
        Found.insert(Function);
      if (Unit::hasRootsInside(*Function))
        for (const Decl *Local : Function->decls())
          if (const auto *Class = dyn_cast<CXXRecordDecl>(Local);
              Class && !Class->isLambda())
            add(*Class);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      if (!Variable->isTemplated())
        Found.insert(Variable);
    } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
      for (const FunctionDecl *Instance : Template->specializations())
        addExplicit(*Instance);
    } else if (const auto *Family = dyn_cast<ClassTemplateDecl>(&D)) {
      if (Family->isThisDeclarationADefinition())
        for (const CXXRecordDecl *Instance : Family->specializations())
          for (const CXXMethodDecl *Method : Instance->methods())
            addExplicit(*Method);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
      if (Friend->getFriendDecl())
        add(*Friend->getFriendDecl());
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D) &&
               !D.isTemplated()) {
      for (const Decl *Member : cast<DeclContext>(D).decls())
        add(*Member);
    }
  }

private:
  void addExplicit(const FunctionDecl &Function) {
    if (Function.getTemplateSpecializationKind() ==
        TSK_ExplicitInstantiationDefinition)
      Found.insert(&Function);
  }

  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

Unit::Unit(ASTContext &Context, Preprocessor &PP, Setup How)
    : Context(Context), How(std::move(How)),
      PassSide(Context.getLangOpts().CUDA && PP.isMacroDefined("__CUDA_ARCH__")
                   ? Side::Device
                   : Side::Host),
      RelaxedConstexpr(PP.isMacroDefined("__CUDACC_RELAXED_CONSTEXPR__") ||
                       !Context.getLangOpts().HIPStdPar),
      BuiltByClang(PP.isMacroDefined("__CUDA_TIDY_BUILT_BY_CLANG__")) {
  this->How.OwnSideOnly |= PP.isMacroDefined("__CUDA_TIDY_OWN_SIDE__");
}

Unit &Unit::open(ASTContext &Context, Preprocessor &PP, Setup How) {
  OpenUnits &All = OpenUnits::get();
  const std::scoped_lock Guard(All.Lock);
  std::unique_ptr<Unit> &Slot = All.ByContext[&Context];
  if (!Slot)
    Context.AddDeallocation(
        [](void *Key) {
          const std::scoped_lock Guard(OpenUnits::get().Lock);
          OpenUnits::get().ByContext.erase(Key);
        },
        &Context);
  Slot.reset(new Unit(Context, PP, std::move(How)));
  return *Slot;
}

Unit &Unit::of(ASTContext &Context, Preprocessor &PP) {
  {
    OpenUnits &All = OpenUnits::get();
    const std::scoped_lock Guard(All.Lock);
    if (const auto Known = All.ByContext.find(&Context);
        Known != All.ByContext.end())
      return *Known->second;
  }
  return open(Context, PP, {});
}

void Unit::leaveHostToItsPass(bool HostIsSame) {
  How.OwnSideOnly = true;
  How.HostIsSame = HostIsSame;
  Analyses.clear();
}

bool Unit::judges(Side Where) const {
  return Where == PassSide || (!How.OwnSideOnly && Context.getLangOpts().CUDA);
}

bool Unit::trusts(const Decl &Code, Side Where) const {
  if (Where == PassSide || (Where == Side::Host && How.HostIsSame))
    return true;
  const auto [Known, New] = SideTests.try_emplace(&Code);
  if (New)
    Known->second = mentionsSide(Code);
  return !Known->second;
}

bool Unit::hasRootsInside(const FunctionDecl &Function) {
  return executionSpace(Function) == ExecutionSpace::Host &&
         !Function.isConstexpr() && !Function.isTemplated() &&
         !Function.getTemplateInstantiationPattern() &&
         !Function.getParentFunctionOrMethod();
}

ArrayRef<const Decl *> Unit::roots() {
  if (Roots)
    return *Roots;
  RootFinder Finder;
  for (const Decl *D : How.Precompiled)
    Finder.add(*D);
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    Finder.add(*D);
  // The order decides which chain of calls a finding shows, so it must not
  // depend on what was precompiled.
  const SourceManager &SM = sources();
  std::vector<std::pair<std::tuple<bool, StringRef, unsigned>, const Decl *>>
      Sorted;
  for (const Decl *D : Finder.Found) {
    const auto [File, Offset] = SM.getDecomposedExpansionLoc(D->getLocation());
    const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    Sorted.push_back(
        {{File != SM.getMainFileID(),
          Entry ? Entry->getName().rsplit('/').second : "", Offset},
         D});
  }
  llvm::stable_sort(Sorted, llvm::less_first());
  Roots.emplace();
  llvm::append_range(*Roots, llvm::make_second_range(Sorted));
  return *Roots;
}

const FunctionDecl *Unit::definition(const FunctionDecl &Function) {
  const FunctionDecl *Defined = nullptr;
  if (How.Instantiate && !Function.isDefined() && !Function.isInvalidDecl() &&
      (Function.isImplicitlyInstantiable() ||
       Function.getTemplateSpecializationKind() ==
           TSK_ExplicitInstantiationDefinition))
    How.Instantiate(const_cast<FunctionDecl &>(Function));
  if (!Function.hasBody(Defined) || !Defined->getBody() ||
      Defined->isInvalidDecl() || Defined->isTemplated())
    return nullptr;
  const bool Open = Defined->isConstexpr() || Defined->isImplicit() ||
                    Defined->isTemplateInstantiation() ||
                    Defined->getTemplateInstantiationPattern() ||
                    isUserCode(*Defined);
  return Open ? Defined : nullptr;
}

const Uses &Unit::uses(const Decl &Code) {
  std::unique_ptr<Uses> &Known = KnownUses[&Code];
  if (!Known)
    Known = std::make_unique<Uses>(Uses::of(Code));
  return *Known;
}

const Reach &Unit::reach() { return shared<Reach>(); }

} // namespace cudatidy
