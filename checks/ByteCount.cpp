#include "analysis/CudaApi.h"
#include "analysis/Integers.h"
#include "analysis/Walk.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {
using flow::Event;

const BinaryOperator *asSum(const Expr *E) {
  const auto *Sum = dyn_cast<BinaryOperator>(E->IgnoreParenCasts());
  return Sum && Sum->isAdditiveOp() ? Sum : nullptr;
}

/// The length and the element type in `n * sizeof(T)`, `new T[n]` or
/// `vector<T>(n)`.
std::pair<const Expr *, QualType> arrayIn(const Stmt &Code) {
  if (const auto *Product = dyn_cast<BinaryOperator>(&Code);
      Product && Product->getOpcode() == BO_Mul)
    for (const auto &[Length, Other] :
         {std::pair(Product->getLHS(), Product->getRHS()),
          std::pair(Product->getRHS(), Product->getLHS())})
      if (const auto *Size =
              dyn_cast<UnaryExprOrTypeTraitExpr>(Other->IgnoreParenCasts());
          Size && Size->getKind() == UETT_SizeOf)
        return {Length, Size->getTypeOfArgument()};
  if (const auto *New = dyn_cast<CXXNewExpr>(&Code))
    return {New->getArraySize().value_or(nullptr), New->getAllocatedType()};
  if (const auto *Built = dyn_cast<CXXConstructExpr>(&Code))
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(
            Built->getConstructor()->getParent());
        Class && Built->getNumArgs() && !isUserCode(*Class) &&
        plainName(*Class).ends_with("vector") &&
        Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
      return {Built->getArg(0), Class->getTemplateArgs()[0].getAsType()};
  return {};
}

/// Whether its function never changes \p Number, and takes it, give or take
/// something, for the length of an array whose elements are more than bytes.
bool countsElements(const VarDecl &Number) {
  const auto *Function =
      dyn_cast_or_null<FunctionDecl>(Number.getParentFunctionOrMethod());
  bool Counts = false;
  bool Changes = false;
  if (Function)
    walkEvaluated(*Function, [&](const Visit &At) {
      if (const auto [Length, Element] = arrayIn(*At.Node); Length)
        Counts |= sizeInBytes(Element, Number.getASTContext()) > 1 &&
                  namedVariable(asSum(Length) ? asSum(Length)->getLHS()
                                              : Length) == &Number;
      if (const auto *Write = dyn_cast<BinaryOperator>(At.Node))
        Changes |= Write->isAssignmentOp() &&
                   namedVariable(Write->getLHS()) == &Number;
    });
  return Counts && !Changes;
}

class ByteCount : public Check {
public:
  using Check::Check;

private:
  /// A pointer that a count applies to.
  struct Buffer {
    flow::Value Pointer;
    const Expr *Written;
    QualType Element;
    int64_t ElementSize;
  };

  void inspect(Unit &File) override {
    if (!File.judges(Side::Host))
      return;
    Context = &File.context();
    const auto &Events = File.shared<flow::Events>();
    for (const Event &New : Events.of(Event::Kind::Allocate))
      if (checkAllocation(New))
        Blamed.insert(New.Pointer.Origin);
    for (const Event &Fill : Events.of(Event::Kind::Fill)) {
      checkFillValue(Fill);
      // The size of the wrong pointer is no second bug.
      if (!flow::isPageable(Fill.Pointer.Where))
        checkCount(Fill, {buffer(Fill, Fill.Pointer, "devPtr")});
    }
    for (const Event &Copy : Events.of(Event::Kind::Copy))
      if (const auto [To, From] = flow::contradictions(Copy);
          !(To && flow::isPageable(Copy.Pointer.Where)) &&
          !(From && flow::isPageable(Copy.Source.Where)))
        checkCount(Copy, {buffer(Copy, Copy.Pointer, "dst"),
                          buffer(Copy, Copy.Source, "src")});
  }

  int64_t sizeOf(QualType Type) const { return sizeInBytes(Type, *Context); }

  static QualType elementOf(QualType Type) {
    return Type->isPointerType() || Type->isArrayType()
               ? QualType(Type->getPointeeOrArrayElementType()
                              ->getBaseElementTypeUnsafe(),
                          0)
               : QualType();
  }

  Buffer buffer(const Event &Use, const flow::Value &Pointer,
                StringRef Name) const {
    const Expr *Written = argumentNamed(cast<CallExpr>(*Use.Site), Name);
    Written =
        (Written ? Written : argumentNamed(cast<CallExpr>(*Use.Site), "symbol"))
            ->IgnoreParenCasts();
    const QualType Element = elementOf(Written->getType());
    return {Pointer, Written, Element, sizeOf(Element)};
  }

  /// `* sizeof(*p)` after the count, where both are simple enough to extend.
  Fixes scale(const Event &Use, StringRef Name, QualType Element) const {
    const Expr *Count = argumentNamed(cast<CallExpr>(*Use.Site), Name);
    const std::string Type =
        Element.getUnqualifiedType().getAsString(Context->getPrintingPolicy());
    if (!Use.Calls.empty() || !Count || !Element->isBuiltinType() ||
        isa<SubstTemplateTypeParmType>(Element))
      return {};
    const bool Simple =
        !isa<BinaryOperator, ConditionalOperator>(Count->IgnoreImpCasts()) &&
        !Count->getBeginLoc().isMacroID();
    return surround(*Count, Simple ? "" : "(",
                    (Simple ? "" : ")") + (" * sizeof(" + Type + ")"));
  }

  /// `n + 1 * sizeof(T)`, written in the call or in a variable that it names.
  bool checkPrecedence(const Event &Use, StringRef Name, int64_t ElementSize,
                       int64_t Room = 0) {
    const flow::Amount &Count = Use.Count.Number;
    const Expr *Bytes = argumentNamed(cast<CallExpr>(*Use.Site), Name);
    if (!Bytes || !Count.Unit || ElementSize <= 1)
      return false;
    if (const VarDecl *Named = namedVariable(Bytes); Named && Named->getInit())
      Bytes = Named->getInit();
    const BinaryOperator *Sum = asSum(Bytes);
    const auto *Product =
        Sum ? dyn_cast<BinaryOperator>(Sum->getRHS()->IgnoreImpCasts())
            : nullptr;
    if (!Product || Product->getOpcode() != BO_Mul ||
        Product->getRHS()->IgnoreImpCasts() != Count.Unit ||
        sizeOf(Count.Unit->getTypeOfArgument()) != ElementSize)
      return false;
    const std::optional<int64_t> Extra =
        constantValue(*Product->getLHS(), *Context);
    const std::optional<int64_t> Length =
        constantValue(*Sum->getLHS(), *Context);
    const VarDecl *Number = namedVariable(Sum->getLHS());
    const bool WouldFit =
        Extra && Length && Room && Room % ElementSize == 0 &&
        foldIntegers(Sum->getOpcode(), *Length, *Extra) == Room / ElementSize;
    if (!WouldFit && !(Extra && Number && countsElements(*Number)))
      return false;
    report(Use.Site->getExprLoc(),
           describe(*Use.Function) +
               " is given too few bytes, since 'sizeof' multiplies only the "
               "last term of a number of elements; put that number in "
               "parentheses",
           Notes{{Sum->getOperatorLoc(), "this is done after multiplying"}} +
               Use.Calls);
    return true;
  }

  bool checkAllocation(const Event &New) {
    const QualType Out = elementOf(
        cast<CallExpr>(*New.Site).getArg(0)->IgnoreParenCasts()->getType());
    const QualType Element = Out.isNull() ? Out : elementOf(Out);
    const int64_t Size = sizeOf(Element);
    const flow::Amount &Count = New.Count.Number;
    if (!New.Count.isInteger() || Size <= 1)
      return false;
    if (checkPrecedence(New, "size", Size))
      return true;
    const std::string Mend =
        "; multiply the number of elements by the size of " +
        describe(Element, *Context);
    const QualType Unit =
        Count.Unit ? Count.Unit->getTypeOfArgument() : QualType();
    if (Count.ElementSize == Size) {
      report(New.Site->getExprLoc(),
             "the allocation gets a number of elements where bytes are due, so "
             "it is too small and is overrun" +
                 Mend,
             New.Calls, scale(New, "size", Element));
      return true;
    }
    if (Unit.isNull() || sizeOf(Unit) >= Size || Count.Factor != sizeOf(Unit) ||
        !((Unit->isPointerType() &&
           Context->hasSameUnqualifiedType(Unit->getPointeeType(), Element)) ||
          (Unit->isArithmeticType() && Element->isArithmeticType() &&
           sizeOf(Unit) > 1)))
      return false;
    report(New.Site->getExprLoc(),
           "the allocation is sized for " + describe(Unit, *Context) +
               " but holds " + describe(Element, *Context) +
               ", so it is too small and is overrun" + Mend,
           Notes{{Count.Unit->getExprLoc(), "the 'sizeof' is here"}} +
               New.Calls);
    return true;
  }

  void checkFillValue(const Event &Fill) {
    const std::optional<int64_t> Value = Fill.Detail.asConstant();
    const bool Floating = argumentNamed(cast<CallExpr>(*Fill.Site), "value")
                              ->IgnoreParenImpCasts()
                              ->getType()
                              ->isFloatingType();
    if (!Value || *Value == 0)
      return;
    // A word that repeats one byte, such as 0x7f7f7f7f, comes out as meant.
    const auto Word = static_cast<uint32_t>(*Value);
    const uint32_t Byte = Word & 0xFFU;
    if (!Floating && ((*Value >= -128 && *Value <= 255) ||
                      Word == Byte * 0x0101U || Word == Byte * 0x01010101U))
      return;
    report(
        Fill.Site->getExprLoc(),
        "cudaMemset repeats one byte, so the memory is filled with the byte " +
            Twine(Byte) +
            " and not with this value; fill it from a kernel or with "
            "thrust::fill",
        Fill.Calls);
  }

  /// Whether its size was given as elements, rather than as a bare number.
  static bool isMeasured(const Buffer &Each) {
    const flow::Amount &Bytes = Each.Pointer.Number;
    return Bytes.Unit || Bytes.ElementSize || Each.ElementSize == 1;
  }

  void checkCount(const Event &Use, ArrayRef<Buffer> Buffers) {
    if (!Use.Count.isInteger() ||
        llvm::any_of(Buffers, [&](const Buffer &Each) {
          return Blamed.contains(Each.Pointer.Origin);
        }))
      return;
    const flow::Amount &Count = Use.Count.Number;
    if (const flow::Value &To = Use.Pointer;
        To.Where == flow::Memory::Heap && To.Number.ElementSize &&
        !To.Number.Factor && Count.Factor > 0) {
      report(Use.Site->getExprLoc(),
             describe(*Use.Function) +
                 " writes to an empty vector or array, which has no room for "
                 "the data; give it a size first",
             Notes{{To.Origin, "it is from here"}} + Use.Calls);
      return;
    }
    // Sizes compare where they are multiples of the same unknown.
    const auto Room = [&](const Buffer &Each) {
      return Each.Pointer.isPointer() &&
                     Each.Pointer.Number.Symbol == Count.Symbol
                 ? Each.Pointer.Number.Factor
                 : 0;
    };
    for (const Buffer &Each : Buffers)
      if (Room(Each) > 0 && Count.Factor > Room(Each)) {
        const std::string Sizes =
            Count.Symbol ? "more bytes than"
                         : std::to_string(Count.Factor) + " bytes, but " +
                               std::to_string(Room(Each)) + " is all that";
        report(Use.Site->getExprLoc(),
               describe(*Use.Function) + " is given " + Sizes + " the " +
                   (&Each == Buffers.begin() ? "destination" : "source") +
                   " has, so it " +
                   (flow::isPageable(Each.Pointer.Where)
                        ? "overruns host memory"
                        : "fails with cudaErrorInvalidValue") +
                   "; make the two sizes agree",
               Notes{{Each.Pointer.Origin, "its size is set here"}} +
                   Use.Calls);
        return;
      }
    // A count that fills one of the two exactly is meant.
    const bool Exact = llvm::any_of(Buffers, [&](const Buffer &Each) {
      return Room(Each) == Count.Factor && !Each.Pointer.Interior &&
             (Count.Unit || isMeasured(Each));
    });
    for (const Buffer &Each : Buffers)
      if (!Exact && Each.ElementSize > 0 &&
          (checkPrecedence(Use, "count", Each.ElementSize, Room(Each)) ||
           checkUnit(Use, Each, Room(Each), Buffers)))
        return;
  }

  bool checkUnit(const Event &Use, const Buffer &Each, int64_t Room,
                 ArrayRef<Buffer> All) {
    const flow::Amount &Count = Use.Count.Number;
    const QualType Unit =
        Count.Unit ? Count.Unit->getTypeOfArgument() : QualType();
    const int64_t UnitSize = Count.Unit ? sizeOf(Unit) : 1;
    if (UnitSize == 0 || llvm::any_of(All, [&](const Buffer &Other) {
          return Other.ElementSize && (Other.Element->isPointerType() ||
                                       (Other.ElementSize == UnitSize &&
                                        Other.ElementSize != Each.ElementSize));
        }))
      return false;
    const Notes Why =
        (Count.Unit ? Notes{{Count.Unit->getExprLoc(), "the 'sizeof' is here"}}
                    : Notes()) +
        Notes{{Each.Pointer.Origin, "the buffer is from here"}} + Use.Calls;
    const std::string Effect =
        ", so it covers only a part of the data; multiply the number of "
        "elements by the size of " +
        describe(Each.Element, *Context);
    const bool OfThePointer = Count.Unit && !Count.Unit->isArgumentType() &&
                              Unit->isPointerType() &&
                              namedVariable(Each.Written) &&
                              namedVariable(Count.Unit->getArgumentExpr()) ==
                                  namedVariable(Each.Written);
    const bool Single = !Count.Symbol && Count.Factor == UnitSize;
    if (OfThePointer &&
        (Each.ElementSize > UnitSize ||
         (Single && (Each.ElementSize < UnitSize || Room > UnitSize)))) {
      report(Use.Site->getExprLoc(),
             describe(*Use.Function) +
                 " is given the size of the pointer, not of what it points to" +
                 Effect,
             Why);
      return true;
    }
    if (const CXXRecordDecl *Holder =
            Single && Count.Unit ? Unit->getAsCXXRecordDecl() : nullptr;
        Holder && !isUserCode(*Holder) && !Each.Element->isRecordType() &&
        (plainName(*Holder).ends_with("vector") ||
         plainName(*Holder).ends_with("_ptr"))) {
      report(Use.Site->getExprLoc(),
             describe(*Use.Function) +
                 " is given the size of the container object, not of its "
                 "elements" +
                 Effect,
             Why);
      return true;
    }
    const bool Whole = isMeasured(Each) && !Each.Pointer.Interior && !Single &&
                       Count.Factor / UnitSize * Each.ElementSize == Room &&
                       Count.Factor % UnitSize == 0;
    if (UnitSize >= Each.ElementSize ||
        !(Whole || Count.ElementSize == Each.ElementSize))
      return false;
    if (!Count.Unit && (Count.Symbol || Count.ElementSize ||
                        Count.Factor != Each.ElementSize)) {
      report(Use.Site->getExprLoc(),
             describe(*Use.Function) +
                 " is given a number of elements where bytes are due" + Effect,
             Why, scale(Use, "count", Each.Element));
      return true;
    }
    // A vector type may be copied by its components.
    if (!Count.Unit ||
        !(Unit->isPointerType() || Each.Element->isArithmeticType()))
      return false;
    report(Use.Site->getExprLoc(),
           describe(*Use.Function) + " counts in units of " +
               describe(Unit, *Context) +
               ", which is smaller than the elements" + Effect,
           Why);
    return true;
  }

  const ASTContext *Context = nullptr;
  /// Allocations already reported; the copies that overrun them are the same
  /// bug.
  llvm::DenseSet<SourceLocation> Blamed;
};

} // namespace

CUDA_TIDY_CHECK(ByteCount)

} // namespace cudatidy
