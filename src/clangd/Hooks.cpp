// The functions that the linker puts between clangd's own; see CMakeLists.txt.
#include "analysis/Spaces.h"
#include "checks/Registry.h"
#include "clangd/Commands.h"
#include "nvcc/dialect/Dialect.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"

#define MANGLE_COMMAND                                                         \
  "_ZNK5clang6clangd14CommandManglerclERNS_"                                   \
  "7tooling14CompileCommandEN4llvm9StringRefE"
#define IS_FAST_CHECK "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
#define IS_RESERVED "_ZN5clang6clangd15hasReservedNameERKNS_4DeclE"
#define TIDY_OPTIONS                                                           \
  "_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_"        \
  "4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_"
#define PUBLISH "_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE"

namespace cudatidy::hooks {

using TidyProvider =
    llvm::function_ref<void(tidy::ClangTidyOptions &, StringRef)>;

void stockMangle(const void *Mangler, tooling::CompileCommand &Command,
                 StringRef File) asm("__real_" MANGLE_COMMAND);
std::optional<bool> stockIsFast(StringRef Check) asm("__real_" IS_FAST_CHECK);
bool stockIsReserved(const Decl &D) asm("__real_" IS_RESERVED);
tidy::ClangTidyOptions stockOptions(TidyProvider Provider,
                                    StringRef File) asm("__real_" TIDY_OPTIONS);
llvm::json::Value stockPublish(const void *Diagnostics) asm("__real_" PUBLISH);

void mangle(const void *Mangler, tooling::CompileCommand &Command,
            StringRef File) asm("__wrap_" MANGLE_COMMAND);
std::optional<bool> isFast(StringRef Check) asm("__wrap_" IS_FAST_CHECK);
bool isReserved(const Decl &D) asm("__wrap_" IS_RESERVED);
tidy::ClangTidyOptions options(TidyProvider Provider,
                               StringRef File) asm("__wrap_" TIDY_OPTIONS);
llvm::json::Value publish(const void *Diagnostics) asm("__wrap_" PUBLISH);

/// The user's .clangd file then edits the translated command.
void mangle(const void *Mangler, tooling::CompileCommand &Command,
            StringRef File) {
  translateForEditor(Command, File);
  stockMangle(Mangler, Command, File);
}

/// clangd skips the checks that it does not know to be fast.
std::optional<bool> isFast(StringRef Check) {
  return Check.starts_with("cuda-") ? true : stockIsFast(Check);
}

/// clangd leaves libraries' `__names` out of completion, and most of the
/// device's intrinsics have one.
bool isReserved(const Decl &D) {
  const auto *Function = D.getAsFunction();
  const bool IsIntrinsic =
      Function && nvcc::isNvccDialect(D.getLangOpts()) &&
      D.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      !plainName(*Function).starts_with("__cuda") &&
      !plainName(*Function).starts_with("__nv") &&
      executionSpace(*Function) != ExecutionSpace::Host;
  return !IsIntrinsic && stockIsReserved(D);
}

tidy::ClangTidyOptions options(TidyProvider Provider, StringRef File) {
  tidy::ClangTidyOptions Options = stockOptions(Provider, File);
  // There is no provider under --clang-tidy=false.
  if (Provider) {
    const std::string Written = Options.Checks.value_or("");
    Options.Checks = Written + "," + cudaPatterns(Written);
  }
  return Options;
}

/// clangd links each check to a page on LLVM's site, which has none for ours.
llvm::json::Value publish(const void *Diagnostics) {
  llvm::json::Value Message = stockPublish(Diagnostics);
  for (llvm::json::Value &Each :
       *Message.getAsObject()->getArray("diagnostics"))
    if (llvm::json::Object &Fields = *Each.getAsObject();
        Fields.getString("code").value_or("").starts_with("cuda-"))
      Fields.erase("codeDescription");
  return Message;
}

} // namespace cudatidy::hooks
