#include "analysis/Printf.h"
#include "checks/Check.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {
namespace {

class PrintfFormat : public Check {
public:
  using Check::Check;

private:
  /// The first problem of a call, and the edits that mend all of them.
  struct Verdict {
    std::string Message;
    const Expr *Argument = nullptr;
    Fixes Fix;
    bool Fixable = true;

    void add(const Twine &Problem, const Expr *About, const Fixes &Edits) {
      if (Message.empty())
        std::tie(Message, Argument) = std::pair(Problem.str(), About);
      Fixable &= !Edits.empty();
      llvm::append_range(Fix, Edits);
    }
  };

  void inspect(Unit &File) override {
    Context = &File.context();
    for (const Decl *Code : File.reach().userCode(Side::Device))
      for (const FunctionUse &Use : File.uses(*Code).Functions)
        if (const auto *Call = dyn_cast_or_null<CallExpr>(Use.Site);
            Call && Use.isCall() && Use.runs())
          for (const PrintfCall &Printf :
               File.shared<PrintfCalls>().behind(*Call)) {
            Generic = isInstantiated(*Code);
            const Verdict Found = judge(Printf, *Call);
            if (Found.Message.empty())
              continue;
            Notes Explanation;
            if (Printf.Call != Call)
              Explanation.push_back({Printf.Call->getExprLoc(),
                                     "the format goes to printf here"});
            else if (Found.Argument)
              Explanation.push_back(
                  {Found.Argument->getBeginLoc(), "the argument is here"});
            report(Call->getExprLoc(), Found.Message,
                   Explanation + File.reach().chain(*Code, Side::Device),
                   Found.Fixable && !Printf.FormatIsShared ? Found.Fix
                                                           : Fixes());
          }
  }

  Verdict judge(const PrintfCall &Printf, const CallExpr &Written) const {
    const StringRef Format = Printf.Format->getString();
    const ArrayRef<const Expr *> Arguments = Printf.arguments();
    Verdict Result;
    if (Arguments.size() > MaxPrintfArguments)
      Result.add(
          "device printf takes at most " + Twine(MaxPrintfArguments) +
              " arguments after the format, and prints garbage for the other " +
              Twine(Arguments.size() - MaxPrintfArguments) + "; split the call",
          nullptr, {});
    size_t Next = 0;
    for (const Conversion &Spec : parseFormat(Format)) {
      // A stray '%' prints as it is, and matters only to the arguments after
      // it.
      if (!llvm::isAlpha(Spec.Type) && Next >= Arguments.size())
        continue;
      const std::string Text =
          "'" + Format.slice(Spec.Begin, Spec.End).str() + "'";
      if (Spec.StarWidth && Next < Arguments.size() &&
          !fitsSlot(*Arguments[Next], Slot::Int32, *Context))
        Result.add("the width of " + Text +
                       " is not an 'int', so device printf garbles the output; "
                       "cast it",
                   Arguments[Next], {});
      Next += Spec.StarWidth + Spec.StarPrecision;
      const Expr *Argument =
          Next < Arguments.size() ? Arguments[Next] : nullptr;
      const Expr *Source =
          Argument ? asWritten(Printf, Written, Next) : nullptr;
      ++Next;
      if (const std::string Lacking = Spec.unsupportedPart(); !Lacking.empty())
        Result.add(
            "device printf lacks " + Lacking + ": " + Text +
                " can print a wrong value, and garbles every later argument; " +
                advice(Spec, Argument),
            Argument, mend(*Printf.Format, Spec, Argument, Source));
      else if (!Argument)
        Result.add(Text + " has no argument, so device printf prints garbage "
                          "for it; pass one",
                   nullptr, {});
      else if (!fitsSlot(*Argument, Spec.slot(), *Context))
        Result.add(
            Text + " does not fit its argument of type " + typeName(*Argument) +
                (Spec.Type == 's' ? ", so the kernel crashes; "
                                  : ", so device printf can print a wrong "
                                    "value, and garbles later arguments; ") +
                advice(Spec, Argument),
            Argument, mend(*Printf.Format, Spec, Argument, Source));
    }
    // A wrapper or a choice of formats may pass more than one format needs.
    if (Next < Arguments.size() && !Printf.FormatIsShared &&
        (Printf.Call == &Written || asWritten(Printf, Written, Next)))
      Result.add("the format has no conversion for " +
                     Twine(Arguments.size() - Next) +
                     " of the arguments, which device printf never prints; add "
                     "or remove them",
                 Arguments[Next], {});
    return Result;
  }

  std::string typeName(const Expr &Argument) const {
    const QualType Type = Argument.IgnoreImpCasts()->getType();
    // Clang has a name of its own for what `sizeof` gives.
    return describe(isa<PredefinedSugarType>(Type) ? Type.getCanonicalType()
                                                   : Type.getUnqualifiedType(),
                    *Context);
  }

  /// The argument in the user's own call that becomes printf's \p Index.
  static const Expr *asWritten(const PrintfCall &Printf,
                               const CallExpr &Written, size_t Index) {
    if (Printf.Call == &Written)
      return Printf.arguments()[Index];
    const size_t FromEnd = Printf.arguments().size() - Index;
    const auto *Parameter =
        dyn_cast_or_null<ParmVarDecl>(namedVariable(Printf.arguments()[Index]));
    const FunctionDecl *Wrapper = Written.getDirectCallee();
    if (!Parameter || !Wrapper->isTemplateInstantiation() ||
        FromEnd > Wrapper->getNumParams() ||
        Wrapper->getParamDecl(Wrapper->getNumParams() - FromEnd) != Parameter)
      return nullptr;
    return Written.getArg(Written.getNumArgs() - FromEnd);
  }

  /// The length and type that print \p Argument on Linux and on Windows.
  std::string rightEnding(const Conversion &Spec, const Expr *Argument) const {
    if (!Argument || Spec.Positional || Spec.Grouping || Spec.StarPrecision)
      return "";
    const QualType Type = Argument->getType();
    if (Type->isRealFloatingType())
      return std::string(
          1, StringRef("eEfFgGaA").contains(Spec.Type) ? Spec.Type : 'g');
    if (Type->isPointerType())
      return Spec.Type == 's' ? "" : "p";
    if (!Type->isIntegralOrEnumerationType() ||
        Context->getTypeSize(Type) > 64 ||
        !StringRef("diouxXeEfFgGs").contains(Spec.Type))
      return "";
    const char Natural = Type->isSignedIntegerOrEnumerationType() ? 'd' : 'u';
    const char Letter =
        StringRef("oxX").contains(Spec.Type) || Spec.Length == "hh" ? Spec.Type
                                                                    : Natural;
    return (Context->getTypeSize(Type) == 64 ? "ll" : "") +
           std::string(1, Letter);
  }

  std::string advice(const Conversion &Spec, const Expr *Argument) const {
    if (const std::string Ending = rightEnding(Spec, Argument); !Ending.empty())
      return "use '%" + Ending + "'";
    return Argument && Argument->getType()->isRecordType()
               ? "convert it, or pass its members"
               : "write the format without it";
  }

  Fixes mend(const StringLiteral &Format, const Conversion &Spec,
             const Expr *Argument, const Expr *Source) const {
    const std::string Ending = rightEnding(Spec, Argument);
    if (Ending.empty() || !Source)
      return {};
    const Expr &Value = *Source->IgnoreImpCasts();
    const bool Fixed = isa<UnaryExprOrTypeTraitExpr>(Value.IgnoreParens());
    // Another instantiation may have another type here.
    if (Generic && !Fixed &&
        !(Spec.slot() == Slot::Int64 && StringRef(Ending).starts_with("ll")))
      return {};
    const auto Byte = [&](unsigned Offset) {
      return Format.getLocationOfByte(Offset, Context->getSourceManager(),
                                      getLangOpts(), Context->getTargetInfo());
    };
    const SourceLocation Begin = Byte(Spec.LengthBegin);
    const SourceLocation Last = Byte(Spec.End - 1);
    const SourceManager &SM = Context->getSourceManager();
    // A macro's body has other users, and an escape has another length.
    if (SM.getFileLoc(Begin) != SM.getSpellingLoc(Begin) ||
        Begin.getLocWithOffset(
            static_cast<int>(Spec.End - 1 - Spec.LengthBegin)) != Last)
      return {};
    Fixes Result{FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(
            SM.getSpellingLoc(Begin),
            SM.getSpellingLoc(Last).getLocWithOffset(1)),
        Ending)};
    const StringRef Cast = castFor(Spec, Ending, Value.getType());
    if (Cast.empty())
      return Result;
    const Fixes Wrapped = surround(Value, "static_cast<" + Cast + ">(", ")");
    llvm::append_range(Result, Wrapped);
    return Wrapped.empty() ? Fixes() : Result;
  }

  /// `long` has 32 bits on Windows, and `hh` narrowed the value.
  static StringRef castFor(const Conversion &Spec, StringRef Ending,
                           QualType Type) {
    if (Spec.Length == "hh" && Spec.isInteger()) {
      const bool Signed = Spec.Type == 'd' || Spec.Type == 'i';
      return Type->isCharType() && Type->isSignedIntegerType() == Signed ? ""
             : Signed ? "signed char"
                      : "unsigned char";
    }
    if (!Ending.starts_with("ll") ||
        Type->isSpecificBuiltinType(BuiltinType::LongLong) ||
        Type->isSpecificBuiltinType(BuiltinType::ULongLong))
      return "";
    return Type->isSignedIntegerOrEnumerationType() ? "long long"
                                                    : "unsigned long long";
  }

  const ASTContext *Context = nullptr;
  bool Generic = false;
};

} // namespace

CUDA_TIDY_CHECK(PrintfFormat)

} // namespace cudatidy
