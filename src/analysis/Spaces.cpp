#include "analysis/Spaces.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

namespace cudatidy {
namespace {

struct Written {
  bool Host = false, Device = false, Global = false;
  bool Constant = false, Shared = false, Managed = false;
};

/// Clang's dialect adds attributes that nobody wrote, and marks them implicit.
Written writtenOn(const Decl &D) {
  Written Result;
  for (const Attr *A : D.attrs()) {
    if (A->isImplicit())
      continue;
    const auto *Annotation = dyn_cast<AnnotateAttr>(A);
    const StringRef Text = Annotation ? Annotation->getAnnotation() : "";
    Result.Host |= isa<CUDAHostAttr>(A) || Text == "cuda.host";
    Result.Device |= isa<CUDADeviceAttr>(A) || Text == "cuda.device";
    Result.Global |= isa<CUDAGlobalAttr>(A);
    Result.Constant |= isa<CUDAConstantAttr>(A) || Text == "cuda.constant";
    Result.Shared |= isa<CUDASharedAttr>(A) || Text == "cuda.shared";
    Result.Managed |= isa<HIPManagedAttr>(A) || Text == "cuda.managed";
  }
  return Result;
}

/// Clang's dialect drops `__managed__`, so only the source text has it.
bool isSpelledManaged(const VarDecl &Variable) {
  const SourceManager &SM = Variable.getASTContext().getSourceManager();
  const auto [File, Offset] =
      SM.getDecomposedExpansionLoc(Variable.getLocation());
  const StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of(";}") + 1).contains("__managed__");
}

const FunctionDecl *enclosingFunction(const CXXRecordDecl &Closure) {
  return dyn_cast_or_null<FunctionDecl>(Closure.getParentFunctionOrMethod());
}

bool hasDeviceNamesake(const DeclContext &Scope, DeclarationName Name) {
  return llvm::any_of(Scope.lookup(Name), [](const NamedDecl *Found) {
    const FunctionDecl *Function = Found->getUnderlyingDecl()->getAsFunction();
    return Function && writtenOn(*Function->getMostRecentDecl()).Device;
  });
}

/// The library functions that nvcc gives the device with no mark on them.
bool isLentToDevice(const FunctionDecl &Function) {
  ASTContext &Context = Function.getASTContext();
  const StringRef Name = plainName(Function);
  if (Function.isReplaceableGlobalAllocationFunction() ||
      Function.isReservedGlobalPlacementOperator())
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return plainName(*Method->getParent()) == "initializer_list";
  const bool InStd = isInNamespace(Function, "std");
  if (InStd && Function.getNumParams() == 1 &&
      (Name == "move" || Name == "forward"))
    return true;
  if (Name == "min" || Name == "max" || (Name == "swap" && InStd))
    return false;
  // The maths functions: the toolkit redeclares them, in the prelude's
  // namespace.
  const TranslationUnitDecl &Global = *Context.getTranslationUnitDecl();
  if (Name.empty() || !(InStd || Function.isExternC()))
    return false;
  const auto *Maths = Global.lookup(&Context.Idents.get("__cuda_tidy_std"))
                          .find_first<NamespaceDecl>();
  return hasDeviceNamesake(Global, Function.getDeclName()) ||
         (Maths && hasDeviceNamesake(*Maths, Function.getDeclName()));
}

/// Measured with nvcc 13.0: it drops the code around a call of one of these.
bool isMissingBuiltin(StringRef Name) {
  return Name.starts_with("ctz") || Name.starts_with("bswap") ||
         Name.starts_with("parity") ||
         llvm::is_contained({"memmove", "memcmp", "memchr", "strlen", "strcmp",
                             "isnormal", "fpclassify", "isgreater",
                             "add_overflow", "mul_overflow"},
                            Name);
}

} // namespace

ExecutionSpace executionSpace(const FunctionDecl &Function) {
  Written Marks = writtenOn(*Function.getMostRecentDecl());
  if (!Marks.Host && !Marks.Device && !Marks.Global)
    if (const FunctionDecl *Pattern =
            Function.getTemplateInstantiationPattern(false))
      Marks = writtenOn(*Pattern->getMostRecentDecl());
  if (Marks.Global)
    return ExecutionSpace::Kernel;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const bool IsLambda = Method && isLambdaCallOperator(Method);
  if (Method && !IsLambda &&
      (Method->isImplicit() || !Method->isUserProvided()))
    return ExecutionSpace::Inferred;
  if (Marks.Device)
    return Marks.Host ? ExecutionSpace::Both : ExecutionSpace::Device;
  if (Marks.Host || !IsLambda)
    return ExecutionSpace::Host;
  const FunctionDecl *Outer = enclosingFunction(*Method->getParent());
  // At namespace or class scope, a lambda goes with whoever calls it.
  const ExecutionSpace Space =
      Outer ? executionSpace(*Outer) : ExecutionSpace::Inferred;
  return Space == ExecutionSpace::Kernel ? ExecutionSpace::Device : Space;
}

MemorySpace memorySpace(const VarDecl &Variable) {
  if (Variable.hasLocalStorage() && !Variable.hasAttrs())
    return MemorySpace::Host;
  const Written Marks = writtenOn(*Variable.getMostRecentDecl());
  const LangOptions &Language = Variable.getLangOpts();
  if (Marks.Managed || (Language.CUDA && !Language.HIPStdPar &&
                        Variable.isFileVarDecl() && isSpelledManaged(Variable)))
    return MemorySpace::Managed;
  if (Marks.Shared)
    return MemorySpace::Shared;
  if (Marks.Constant)
    return MemorySpace::Constant;
  return Marks.Device ? MemorySpace::Device : MemorySpace::Host;
}

StringRef keyword(MemorySpace Space) {
  static constexpr StringRef Names[] = {"host", "__device__", "__constant__",
                                        "__shared__", "__managed__"};
  return Names[static_cast<size_t>(Space)];
}

bool isHostOnly(const FunctionDecl &Function) {
  if (executionSpace(Function) != ExecutionSpace::Host)
    return false;
  if (StringRef Name = plainName(Function); Name.consume_front("__builtin_"))
    return isMissingBuiltin(Name);
  if (Function.isImplicit() && Function.getBuiltinID())
    return false;
  return (isUserCode(Function) && !Function.isExternC()) ||
         !isLentToDevice(Function);
}

bool isExtendedLambda(const CXXRecordDecl &Closure) {
  const FunctionDecl *Outer = enclosingFunction(Closure);
  if (!Outer || !writtenOn(*Closure.getLambdaCallOperator()).Device)
    return false;
  const ExecutionSpace Space = executionSpace(*Outer);
  return Space == ExecutionSpace::Host || Space == ExecutionSpace::Both;
}

bool isUserCode(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return D.getLocation().isValid() &&
         !SM.isInSystemHeader(SM.getExpansionLoc(D.getLocation()));
}

bool isInNamespace(const Decl &D, StringRef Name) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return Outermost && Outermost->getName() == Name;
}

StringRef plainName(const NamedDecl &D) {
  return D.getIdentifier() ? D.getName() : StringRef();
}

static PrintingPolicy messagePolicy(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Policy.SuppressUnwrittenScope = true;
  Policy.SuppressInlineNamespace =
      static_cast<unsigned>(PrintingPolicy::SuppressInlineNamespaceMode::All);
  return Policy;
}

std::string describe(const NamedDecl &D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D);
      Method && Method->getParent()->isLambda())
    return "a lambda";
  // Template arguments would drown the name.
  std::string Name = D.getNameAsString();
  for (const DeclContext *Scope = D.getDeclContext();
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(Scope);
        Outer && !Scope->isInlineNamespace() && !plainName(*Outer).empty())
      Name = (plainName(*Outer) + "::" + Name).str();
  return "'" + Name + "'";
}

std::string describe(QualType Type, const ASTContext &Context) {
  return "'" + Type.getAsString(messagePolicy(Context)) + "'";
}

} // namespace cudatidy
