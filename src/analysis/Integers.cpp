#include "analysis/Integers.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy {

std::optional<int64_t> foldIntegers(BinaryOperatorKind Operation, int64_t A,
                                    int64_t B) {
  int64_t Result = 0;
  const bool Divisible = B != 0 && (B != -1 || A != INT64_MIN);
  const bool Shiftable = A >= 0 && B >= 0 && B < 63;
  switch (Operation) {
  case BO_Add:
    return llvm::AddOverflow(A, B, Result) ? std::nullopt
                                           : std::optional(Result);
  case BO_Sub:
    return llvm::SubOverflow(A, B, Result) ? std::nullopt
                                           : std::optional(Result);
  case BO_Mul:
    return llvm::MulOverflow(A, B, Result) ? std::nullopt
                                           : std::optional(Result);
  case BO_Div:
    return Divisible ? std::optional(A / B) : std::nullopt;
  case BO_Rem:
    return Divisible ? std::optional(A % B) : std::nullopt;
  case BO_Shl:
    return Shiftable ? foldIntegers(BO_Mul, A, int64_t{1} << B) : std::nullopt;
  case BO_Shr:
    return Shiftable ? std::optional(A >> B) : std::nullopt;
  case BO_And:
    return A & B;
  case BO_Or:
    return A | B;
  case BO_Xor:
    return A ^ B;
  case BO_EQ:
    return A == B;
  case BO_NE:
    return A != B;
  case BO_LT:
    return A < B;
  case BO_GT:
    return A > B;
  case BO_LE:
    return A <= B;
  case BO_GE:
    return A >= B;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> convertInteger(int64_t Value, QualType Type,
                                      const ASTContext &Context) {
  if (Type->isBooleanType())
    return Value != 0;
  if (!Type->isIntegralOrEnumerationType())
    return std::nullopt;
  const unsigned Bits = std::min(Context.getIntWidth(Type), 64U);
  if (Type->isSignedIntegerOrEnumerationType())
    return llvm::SignExtend64(Value, Bits);
  const auto Wrapped = static_cast<int64_t>(Value & llvm::maxUIntN(Bits));
  return Wrapped < 0 ? std::nullopt : std::optional(Wrapped);
}

int64_t sizeInBytes(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isUndeducedType() || Type->containsErrors() ||
      Type->isPlaceholderType() || Type->isIncompleteType() ||
      Type->isFunctionType() || Type->isDependentType() ||
      !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl()
             ? 0
             : Context.getTypeSizeInChars(Type).getQuantity();
}

} // namespace cudatidy
