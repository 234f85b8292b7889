// nvcc knows many functions that no header declares, and each toolkit adds
// more.
#include "nvcc/dialect/Dialect.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Builtins.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace cudatidy::nvcc {
namespace {

/// Stands in for a builtin as an object that can be called with anything.
class BuiltinSource : public ExternalSemaSource {
public:
  explicit BuiltinSource(Sema &S) : S(S) {}

  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    if (!Name || Result.isForRedeclaration() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName ||
        !isBuiltin(Name->getName(), Result.getNameLoc()))
      return false;
    VarDecl *&StandIn = StandIns[Name];
    if (!StandIn)
      StandIn = declare(Name);
    if (!StandIn)
      return false;
    Result.addDecl(StandIn);
    return true;
  }

private:
  bool isBuiltin(StringRef Name, SourceLocation Use) const {
    if (!Name.starts_with("__"))
      return false;
    // The compiler's own headers call builtins of any name.
    if (S.getCurFunctionDecl() && Use.isValid()) {
      const SourceManager &SM = S.getSourceManager();
      const StringRef File = SM.getFilename(SM.getExpansionLoc(Use));
      if (SM.isInSystemHeader(Use) &&
          (File.contains("/crt/") || File.contains("/sm_")))
        return true;
    }
    for (const StringRef Prefix : {"__nv_", "__nvvm_", "__mma_"})
      if (Name.starts_with(Prefix))
        return true;
    return Name.substr(3).starts_with("mma_");
  }

  VarDecl *declare(IdentifierInfo *Name) {
    ASTContext &Context = S.getASTContext();
    TranslationUnitDecl *Unit = Context.getTranslationUnitDecl();
    const auto *Class = Unit->lookup(&Context.Idents.get("__cuda_tidy_builtin"))
                            .find_first<CXXRecordDecl>();
    if (!Class)
      return nullptr;
    const QualType Type = Context.getCanonicalTagType(Class);
    auto *Variable = VarDecl::Create(
        Context, Unit, Class->getLocation(), Class->getLocation(), Name, Type,
        Context.getTrivialTypeSourceInfo(Type), SC_Extern);
    Variable->setImplicit();
    return Variable;
  }

  Sema &S;
  llvm::DenseMap<IdentifierInfo *, VarDecl *> StandIns;
};

} // namespace

void adaptBuiltins(Sema &S) {
  // Clang lets only its own device functions call the NVPTX builtins. With a
  // precompiled header they are already forgotten.
  const Builtin::Context &Builtins = S.getASTContext().BuiltinInfo;
  for (const auto &Entry : S.getPreprocessor().getIdentifierTable()) {
    IdentifierInfo *Name = Entry.getValue();
    const unsigned ID = Name ? Name->getBuiltinID() : 0;
    if (ID && Builtins.isTSBuiltin(ID) && !Builtins.isAuxBuiltinID(ID))
      Name->clearBuiltinID();
  }
  S.addExternalSource(llvm::makeIntrusiveRefCnt<BuiltinSource>(S));
}

} // namespace cudatidy::nvcc
