#include "analysis/Printf.h"

#include "analysis/CudaApi.h"

namespace cudatidy {
namespace {

bool isText(QualType Type) {
  Type = Type.getNonReferenceType();
  return (Type->isPointerType() || Type->isArrayType()) &&
         Type->getPointeeOrArrayElementType()->isCharType();
}

/// The literals that \p E can be.
void collectFormats(const Expr *E, bool Shared, const ASTContext &Context,
                    std::vector<PrintfCall> &Out) {
  E = E->IgnoreParenCasts();
  if (const auto *Literal = dyn_cast<StringLiteral>(E);
      Literal && Literal->getCharByteWidth() == 1) {
    Out.push_back({Literal, nullptr, Shared});
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    const std::optional<int64_t> Known =
        constantValue(*Choice->getCond(), Context);
    if (Known != 0)
      collectFormats(Choice->getTrueExpr(), true, Context, Out);
    if (Known.value_or(0) == 0)
      collectFormats(Choice->getFalseExpr(), true, Context, Out);
  } else if (Expr::EvalResult Value;
             !E->isValueDependent() && E->getType()->isPointerType() &&
             E->EvaluateAsRValue(Value, Context) && Value.Val.isLValue() &&
             Value.Val.getLValueOffset().isZero()) {
    if (const auto *Base = dyn_cast_or_null<StringLiteral>(
            Value.Val.getLValueBase().dyn_cast<const Expr *>()))
      collectFormats(Base, true, Context, Out);
  } else if (const VarDecl *Variable = namedVariable(E);
             Variable && !isa<ParmVarDecl>(Variable) &&
             Variable->getAnyInitializer()) {
    bool Changes = !Variable->getType().isConstant(Context);
    if (const auto *Owner = dyn_cast_or_null<FunctionDecl>(
            Variable->getParentFunctionOrMethod());
        Owner && Changes) {
      Changes = Variable->getType()->isArrayType();
      walkEvaluated(*Owner, [&](const Visit &At) {
        if (isa<DeclRefExpr>(At.Node) &&
            namedVariable(cast<Expr>(At.Node)) == Variable)
          Changes |= !isa<ImplicitCastExpr>(At.Parents.back());
      });
    }
    if (!Changes && namedVariable(Variable->getAnyInitializer()) != Variable)
      collectFormats(Variable->getAnyInitializer(), true, Context, Out);
  }
}

const Expr *throughForwarding(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreParenCasts());
  return Call && Call->getDirectCallee() && isIdentity(*Call->getDirectCallee())
             ? Call->getArg(0)
             : E;
}

} // namespace

const CallExpr *PrintfCalls::forwarded(const FunctionDecl &Function,
                                       unsigned Parameter) {
  const auto [Entry, New] =
      Wrappers.try_emplace({&Function, Parameter}, nullptr);
  const FunctionDecl *Wrapper = New ? File.definition(Function) : nullptr;
  if (!Wrapper)
    return Entry->second;
  std::vector<const CallExpr *> Found;
  for (const FunctionUse &Use : File.uses(*Wrapper).Functions) {
    const auto *Call = dyn_cast_or_null<CallExpr>(Use.Site);
    if (!Call || !Use.isCall() || !Use.runs())
      continue;
    for (const auto &[Index, Argument] :
         llvm::enumerate(parameterArguments(*Call)))
      if (namedVariable(throughForwarding(Argument)) ==
              Wrapper->getParamDecl(Parameter) &&
          Index < Use.Function->getNumParams())
        if (const CallExpr *Inner = libraryName(*Use.Function) == "printf"
                                        ? Call
                                        : forwarded(*Use.Function, Index))
          Found.push_back(Inner);
  }
  // Which of several calls a format is meant for cannot be told.
  return Entry->second = Found.size() == 1 ? Found.front() : nullptr;
}

std::vector<PrintfCall> PrintfCalls::behind(const CallExpr &Call) {
  const FunctionDecl &Callee = *Call.getDirectCallee();
  std::vector<PrintfCall> Result;
  for (const auto &[Index, Argument] : llvm::enumerate(
           parameterArguments(Call).take_front(Callee.getNumParams()))) {
    if (!isText(Callee.getParamDecl(Index)->getType()))
      continue;
    std::vector<PrintfCall> Formats;
    collectFormats(Argument, false, File.context(), Formats);
    if (Formats.empty())
      continue;
    if (const CallExpr *Inner =
            libraryName(Callee) == "printf" ? &Call : forwarded(Callee, Index))
      for (const PrintfCall &Each : Formats)
        Result.push_back({Each.Format, Inner, Each.FormatIsShared});
  }
  return Result;
}

bool fitsSlot(const Expr &Argument, Slot Wanted, const ASTContext &Context) {
  QualType Type = Argument.getType();
  if (Argument.containsErrors() || Type->isIncompleteType())
    return true;
  // A struct of one member travels as that member, but without promotion.
  while (const RecordDecl *Record = Type->getAsRecordDecl()) {
    if (Record->field_empty() || !llvm::hasSingleElement(Record->fields()))
      return false;
    Type = Record->field_begin()->getType();
  }
  const uint64_t Bits = Context.getTypeSize(Type);
  const bool Integer = Type->isIntegralOrEnumerationType();
  const bool Pointer = Type->isPointerType() || Type->isNullPtrType();
  switch (Wanted) {
  case Slot::Int32:
    return Integer &&
           (Bits == 32 || (Bits < 32 && !Argument.getType()->isRecordType()));
  case Slot::Int64:
  case Slot::Pointer:
    return Pointer || (Integer && Bits == 64);
  case Slot::Double:
    return Type->isRealFloatingType() && Bits >= 64;
  case Slot::String:
    return Pointer;
  }
  return true;
}

} // namespace cudatidy
