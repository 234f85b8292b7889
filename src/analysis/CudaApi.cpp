#include "analysis/CudaApi.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy {

StringRef libraryName(const FunctionDecl &Function) {
  StringRef Name = plainName(Function);
  if (isa<CXXMethodDecl>(Function) ||
      (isUserCode(*Function.getFirstDecl()) && !Function.getBuiltinID()))
    return "";
  Name.consume_front("__builtin_");
  for (const StringRef Suffix : {"_ptds", "_ptsz", "_v2"})
    Name.consume_back(Suffix);
  return Name;
}

std::optional<unsigned> parameterNamed(const FunctionDecl &Function,
                                       StringRef Name) {
  for (const FunctionDecl *Declaration : Function.redecls())
    for (const ParmVarDecl *Parameter : Declaration->parameters())
      if (Parameter->getName() == Name)
        return Parameter->getFunctionScopeIndex();
  return std::nullopt;
}

const Expr *argumentNamed(const CallExpr &Call, StringRef Name) {
  const auto Index = Call.getDirectCallee()
                         ? parameterNamed(*Call.getDirectCallee(), Name)
                         : std::nullopt;
  return Index && *Index < Call.getNumArgs() ? Call.getArg(*Index) : nullptr;
}

std::optional<unsigned> symbolParameter(const FunctionDecl &Function) {
  const StringRef Name = plainName(Function);
  if (!Name.starts_with("cuda") || !Name.contains("Symbol") ||
      libraryName(Function).empty())
    return std::nullopt;
  return parameterNamed(Function, "symbol");
}

ArrayRef<const Expr *> parameterArguments(const CallExpr &Call) {
  const bool HasObject = isa<CXXOperatorCallExpr>(Call) &&
                         isa_and_nonnull<CXXMethodDecl>(Call.getDirectCallee());
  return ArrayRef(Call.getArgs(), Call.getNumArgs()).drop_front(HasObject);
}

bool isIdentity(const FunctionDecl &Function) {
  return Function.getNumParams() == 1 &&
         llvm::is_contained({"forward", "move", "as_const", "launder"},
                            libraryName(Function));
}

} // namespace cudatidy
