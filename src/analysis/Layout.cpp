#include "analysis/Layout.h"

#include "analysis/Conditionals.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {
namespace {

struct Shape {
  Note Cause;
  Remedy Change;
  std::string Advice;
};

void collectEmptyBases(const CXXRecordDecl &Class,
                       SmallVectorImpl<const CXXRecordDecl *> &Out) {
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (const CXXRecordDecl *Part = userClass(Base.getType())) {
      if (Part->isEmpty())
        Out.push_back(Part);
      collectEmptyBases(*Part, Out);
    }
}

bool beginsWith(const CXXRecordDecl *Class, const CXXRecordDecl &Base) {
  return Class &&
         (Class == &Base || Class->isDerivedFrom(&Base) ||
          (!Class->field_empty() &&
           beginsWith(userClass(Class->field_begin()->getType()), Base)));
}

/// The shapes of \p Class itself that are known to differ.
std::vector<Shape> shapesOf(const CXXRecordDecl &Class) {
  std::vector<Shape> Result;
  const std::string Name = describe(Class);
  for (const FieldDecl *Field : Class.fields()) {
    if (Field->getType()->getBaseElementTypeUnsafe()->isMemberPointerType())
      Result.push_back(
          {{Field->getLocation(), "MSVC gives this pointer to member half the "
                                  "size that the device does"},
           Remedy::None,
           "store an offset or an index in place of the pointer to member"});
    if (Field->hasAttr<NoUniqueAddressAttr>())
      Result.push_back(
          {{Field->getLocation(),
            "MSVC ignores [[no_unique_address]], and the device does not"},
           Remedy::DropNoUniqueAddress,
           "remove [[no_unique_address]]"});
  }
  SmallVector<const CXXRecordDecl *> Empty;
  collectEmptyBases(Class, Empty);
  for (const CXXRecordDecl *Base : Empty)
    if (!Class.field_empty() &&
        beginsWith(userClass(Class.field_begin()->getType()), *Base))
      Result.push_back(
          {{Class.field_begin()->getLocation(),
            "this first member holds the empty base " + describe(*Base) +
                " again; the device moves it, and MSVC does not"},
           Remedy::LeadingMember,
           "put a member without the base " + describe(*Base) + " first in " +
               Name});
  if (Empty.size() > 1)
    Result.push_back(
        {{Class.bases_begin()->getBeginLoc(),
          Name + " has several empty bases, which MSVC and the device overlap "
                 "differently"},
         Remedy::EmptyBases,
         "mark " + Name + " and its bases __declspec(empty_bases) for MSVC"});
  if (Class.getNumVBases())
    Result.push_back(
        {{Class.vbases_begin()->getBeginLoc(),
          "MSVC and the device place this virtual base differently"},
         Remedy::PlainBases,
         "make the base non-virtual"});
  if (Class.isPolymorphic())
    Result.push_back({{Class.getLocation(),
                       Name + " has virtual functions, and MSVC and the device "
                              "pad such classes differently"},
                      Remedy::NoVirtualFunctions,
                      "pass the data in a struct without virtual functions"});
  return Result;
}

/// The project's classes in \p Class, innermost first.
void collectClasses(const CXXRecordDecl *Class,
                    llvm::SetVector<const CXXRecordDecl *> &Out) {
  if (!Class || Out.contains(Class))
    return;
  for (const QualType Part : partsOf(*Class))
    collectClasses(userClass(Part), Out);
  Out.insert(Class);
}

bool isLongDouble(QualType Type) {
  return Type->getBaseElementTypeUnsafe()->isSpecificBuiltinType(
      BuiltinType::LongDouble);
}

/// Size and alignment in bytes, where `long double` takes \p Wide. Fields are
/// placed one after the other, and those with \p Offsets are listed.
std::pair<uint64_t, uint64_t>
measure(QualType Type, uint64_t Wide, const ASTContext &Context,
        std::vector<std::pair<StringRef, uint64_t>> *Offsets = nullptr) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    const auto [Size, Alignment] =
        measure(Array->getElementType(), Wide, Context, Offsets);
    return {Size * Array->getZExtSize(), Alignment};
  }
  if (isLongDouble(Type))
    return {Wide, Wide};
  llvm::SetVector<const CXXRecordDecl *> Classes;
  collectClasses(userClass(Type), Classes);
  if (llvm::none_of(Classes, [](const CXXRecordDecl *Class) {
        return llvm::any_of(partsOf(*Class), isLongDouble);
      }))
    return {Context.getTypeSizeInChars(Type).getQuantity(),
            Context.getTypeAlignInChars(Type).getQuantity()};
  const CXXRecordDecl &Class = *Classes.back();
  uint64_t End = Class.isDynamicClass() ? 8 : 0;
  uint64_t Strictest = std::max(Class.getMaxAlignment() / 8, 1U);
  const auto Place = [&](QualType Part, StringRef Name) {
    const auto [Size, Alignment] = measure(Part, Wide, Context);
    const uint64_t Offset = Class.isUnion() ? 0 : llvm::alignTo(End, Alignment);
    End = std::max(End, Offset + Size);
    Strictest = std::max(Strictest, Alignment);
    if (Offsets && !Name.empty())
      Offsets->emplace_back(Name, Offset);
  };
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (!Base.getType()->getAsCXXRecordDecl()->isEmpty())
      Place(Base.getType(), "");
  for (const FieldDecl *Field : Class.fields())
    Place(Field->getType(), Field->getName());
  return {llvm::alignTo(End, Strictest), Strictest};
}

} // namespace

const CXXRecordDecl *userClass(QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  return Class && !Class->isInvalidDecl() && !Class->isDependentType() &&
                 isUserCode(*Class)
             ? Class
             : nullptr;
}

SmallVector<QualType> partsOf(const CXXRecordDecl &Class) {
  SmallVector<QualType> Parts;
  for (const CXXBaseSpecifier &Base : Class.bases())
    Parts.push_back(Base.getType());
  for (const FieldDecl *Field : Class.fields())
    Parts.push_back(Field->getType());
  return Parts;
}

std::optional<LayoutMismatch> mismatchWithMsvc(QualType Type,
                                               const ASTContext &Context) {
  if (Type->getBaseElementTypeUnsafe()->isMemberPointerType()) {
    const uint64_t Size =
        Type->getBaseElementTypeUnsafe()->isMemberFunctionPointerType() ? 16
                                                                        : 8;
    return LayoutMismatch{
        {Size / 2, Size, "", 0, 0},
        nullptr,
        {},
        "pass an offset or an index in place of the pointer to member"};
  }
  const CXXRecordDecl *Class = userClass(Type);
  llvm::SetVector<const CXXRecordDecl *> Classes;
  collectClasses(Class, Classes);
  if (!Class || Class->isEmpty() ||
      llvm::all_of(Classes, [](const CXXRecordDecl *Each) {
        return shapesOf(*Each).empty();
      }))
    return std::nullopt;
  // On Windows such a class has another definition than the one seen here.
  if (llvm::any_of(Classes, [&](const CXXRecordDecl *Each) {
        const StringRef Text = sourceText(Each->getSourceRange(), Context);
        return Text.contains("_MSC_VER") || Text.contains("_WIN");
      }))
    return std::nullopt;
  const Mirror AsWritten(*Class, Remedy::None);
  const std::optional<LayoutDifference> Difference =
      AsWritten.difference(*Class);
  if (!Difference)
    return std::nullopt;
  for (const CXXRecordDecl *Culprit : Classes) {
    const std::vector<Shape> Shapes = shapesOf(*Culprit);
    if (Shapes.empty() || !AsWritten.difference(*Culprit))
      continue;
    for (const Shape &Each : Shapes)
      if (Each.Change == Remedy::None ||
          !Mirror(*Class, Each.Change).difference(*Class))
        return LayoutMismatch{*Difference, Culprit, Each.Cause, Each.Advice};
    return LayoutMismatch{
        *Difference, Culprit, Shapes.front().Cause,
        "pass the data in a struct with no bases and no virtual functions"};
  }
  return std::nullopt;
}

std::optional<LayoutMismatch> mismatchWithItanium(QualType Type,
                                                  const ASTContext &Context) {
  LayoutMismatch Result;
  llvm::SetVector<const CXXRecordDecl *> Classes;
  collectClasses(userClass(Type), Classes);
  for (const CXXRecordDecl *Class : Classes)
    for (const FieldDecl *Field : Class->fields())
      if (!Result.Culprit && isLongDouble(Field->getType())) {
        Result.Culprit = Class;
        Result.Cause = {Field->getLocation(),
                        "the device treats this 'long double' as a 'double'"};
      }
  if (!Result.Culprit && !isLongDouble(Type))
    return std::nullopt;
  const QualType Element = Context.getBaseElementType(Type);
  std::vector<std::pair<StringRef, uint64_t>> OnHost;
  std::vector<std::pair<StringRef, uint64_t>> OnDevice;
  LayoutDifference &Difference = Result.Difference;
  Difference.HostSize = measure(Element, 16, Context, &OnHost).first;
  Difference.DeviceSize = measure(Element, 8, Context, &OnDevice).first;
  for (const auto &[Host, Device] : llvm::zip_equal(OnHost, OnDevice))
    if (Difference.Field.empty() && Host.second != Device.second)
      std::tie(Difference.Field, Difference.HostOffset,
               Difference.DeviceOffset) =
          std::tuple(Host.first.str(), Host.second, Device.second);
  if (Difference.Field.empty() && Difference.HostSize == Difference.DeviceSize)
    return std::nullopt;
  Result.Advice = "use 'double' in place of 'long double'";
  return Result;
}

} // namespace cudatidy
