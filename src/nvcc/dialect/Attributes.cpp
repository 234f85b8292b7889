// Attributes that the prelude relies on.
#include "analysis/Spaces.h"
#include "nvcc/dialect/Dialect.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/ParsedAttrInfo.h"

namespace cudatidy::nvcc {
namespace {

/// Gives a `__shared__` local its static storage, so that lambdas do not
/// capture it. The keyword would clash with a written `static` or `extern`.
struct StaticAttribute : ParsedAttrInfo {
  StaticAttribute() {
    static constexpr Spelling Names[] = {
        {AttributeCommonInfo::AS_GNU, "cuda_tidy_static"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->isLocalVarDecl() &&
        Variable->getStorageClass() == SC_None)
      Variable->setStorageClass(SC_Static);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<StaticAttribute>
    Registration("cuda_tidy_static", "");

} // namespace

void answerLambdaTrait(TagDecl &Definition) {
  auto *Trait = dyn_cast<ClassTemplateSpecializationDecl>(&Definition);
  if (!Trait || !Trait->getName().starts_with("__cuda_tidy_"))
    return;
  const CXXRecordDecl *Closure =
      Trait->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
  if (!Closure || !Closure->isLambda())
    return;
  const ExecutionSpace Wanted = Trait->getName() == "__cuda_tidy_device_lambda"
                                    ? ExecutionSpace::Device
                                    : ExecutionSpace::Both;
  if (isExtendedLambda(*Closure) &&
      executionSpace(*Closure->getLambdaCallOperator()) == Wanted)
    Trait->addAttr(FinalAttr::CreateImplicit(Trait->getASTContext(), {},
                                             FinalAttr::Keyword_final));
}

} // namespace cudatidy::nvcc
