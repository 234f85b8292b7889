// Attaches the dialect to each parse, through Clang's plugin registry.
#include "nvcc/dialect/Dialect.h"
#include "nvcc/dialect/Templates.h"

#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

namespace cudatidy::nvcc {
namespace {

/// Errors for code that nvcc accepts, after which Clang's AST is still whole.
constexpr unsigned Tolerated[] = {
    // Inline assembly is ptxas's to judge.
    diag::err_asm_invalid_escape,
    diag::err_asm_invalid_input_constraint,
    diag::err_asm_invalid_output_constraint,
    diag::err_asm_invalid_type_in_input,
    diag::err_asm_invalid_input_size,
    diag::err_asm_invalid_output_size,
    diag::err_asm_unknown_register_name,
    diag::err_asm_invalid_operand_number,
    diag::err_asm_tying_incompatible_types,
    // The device has more types than Clang's target knows.
    diag::err_target_unsupported_type,
    diag::err_type_unsupported,
    diag::err_thread_unsupported,
    diag::err_cuda_vla,
    diag::err_cuda_device_exceptions,
    diag::err_va_arg_in_device,
    // Laxities of GCC and of nvcc's front end.
    diag::err_found_in_dependent_base,
    diag::err_found_later_in_class,
    diag::err_variable_object_no_init,
    diag::err_typecheck_ordered_comparison_of_pointer_and_zero,
    diag::err_attribute_wrong_decl_type,
    diag::err_attribute_not_type_attr,
    diag::err_attributes_not_allowed,
    diag::err_template_kw_refers_to_non_template,
    diag::err_kern_is_nonstatic_method,
};

class DialectConsumer : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override {
    PP = &S.getPreprocessor();
    Templates = TemplateErrors::install(S);
    adaptBuiltins(S);
    ignoreLoopPragmas(S.getPreprocessor());
    for (const unsigned ID : Tolerated)
      S.getDiagnostics().setSeverity(ID, diag::Severity::Ignored, {});
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *D) override {
    Templates->instantiated(*D);
  }

  /// These come from a precompiled header, before there is a Sema.
  void HandleInterestingDecl(DeclGroupRef) override {}

  /// Each instantiated body arrives here, explicit instantiations included.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *Function = dyn_cast<FunctionDecl>(D)) {
        Templates->instantiated(*Function);
        Templates->retry(*Function);
      }
    return true;
  }

  void HandleTagDeclDefinition(TagDecl *D) override { answerLambdaTrait(*D); }

  /// clangd skips the bodies in headers unless a consumer wants them, and the
  /// checks follow calls into the project's own.
  bool shouldSkipFunctionBody(Decl *D) override {
    return !PP->getPreprocessorOpts().GeneratePreamble ||
           PP->getSourceManager().isInSystemHeader(D->getLocation());
  }

private:
  const Preprocessor *PP = nullptr;
  TemplateErrors *Templates = nullptr;
};

class DialectAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    adaptPreprocessor(Compiler.getPreprocessor());
    // Host code is read for the device's target too, and keeps its own long
    // double.
    if (const TargetInfo *Host = Compiler.getAuxTarget()) {
      TargetInfo &Target = Compiler.getTarget();
      Target.LongDoubleWidth = Host->LongDoubleWidth;
      Target.LongDoubleAlign = Host->LongDoubleAlign;
      Target.LongDoubleFormat = Host->LongDoubleFormat;
    }
    return std::make_unique<DialectConsumer>();
  }

  /// Clang leaves the plugin out of a parse when this returns false.
  bool ParseArgs(const CompilerInstance &Compiler, const Strings &) override {
    return isNvccDialect(Compiler.getLangOpts());
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<DialectAction>
    Registration("cuda-tidy-nvcc", "reads CUDA as nvcc does");

} // namespace
} // namespace cudatidy::nvcc
