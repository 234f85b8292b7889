#include "analysis/Mirror.h"

#include "analysis/Conditionals.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace cudatidy {
namespace {

/// A portable project spells `__declspec(empty_bases)` through a macro that is
/// empty here, so any unexplained macro in the class's head may be it.
bool mayHaveEmptyBases(const CXXRecordDecl &Class) {
  const CXXRecordDecl *Written = Class.getTemplateInstantiationPattern();
  if (!Written)
    Written = &Class;
  const StringRef Head =
      sourceText({Written->getInnerLocStart(), Written->getLocation()},
                 Class.getASTContext());
  StringRef Between = Head.drop_until([](char C) { return isWhitespace(C); });
  Between.consume_back(plainName(*Written));
  Between = Between.trim();
  return Class.hasAttr<EmptyBasesAttr>() ||
         Between.contains_insensitive("empty") ||
         (!Between.empty() && !Between.contains('(') &&
          !Between.contains('[') && !Between.contains(':'));
}

/// Likewise, a macro can give MSVC its own spelling of the attribute.
bool isPortablySpelled(const NoUniqueAddressAttr &Attribute,
                       const SourceManager &SM) {
  const SourceLocation Location = Attribute.getLocation();
  const StringRef Header =
      SM.getBufferData(SM.getFileID(SM.getSpellingLoc(Location)));
  return Location.isMacroID() &&
         (Header.contains("msvc::") || Header.contains("_MSC_VER"));
}

std::unique_ptr<ASTUnit> compile(StringRef Source, StringRef Triple) {
  IgnoringDiagConsumer Quiet;
  auto Result = tooling::buildASTFromCodeWithArgs(
      Source,
      {"-std=c++20", "-w", "-nostdinc", "-fdeclspec",
       ("--target=" + Triple).str()},
      "shape.cpp", "clang", std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {}, &Quiet);
  if (!Result || Result->getDiagnostics().hasErrorOccurred())
    return nullptr;
  Result->getDiagnostics().setClient(new IgnoringDiagConsumer,
                                     /*ShouldOwnClient=*/true);
  return Result;
}

/// Each scalar of a class with its offset in bytes; of an array, the first.
void flatten(const CXXRecordDecl &Class, uint64_t Start,
             const std::string &Prefix, bool Complete,
             std::vector<std::pair<std::string, uint64_t>> &Out) {
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
        !Base.isVirtual())
      flatten(*Part, Start + Layout.getBaseClassOffset(Part).getQuantity(),
              Prefix, false, Out);
  for (const FieldDecl *Field : Class.fields()) {
    const uint64_t Offset =
        Start + (Layout.getFieldOffset(Field->getFieldIndex()) / 8);
    const std::string Name = Prefix + Field->getName().split('_').second.str();
    const CXXRecordDecl *Inner =
        Field->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Inner || !Inner->isEmpty())
      Out.emplace_back(Name, Offset);
    if (Inner)
      flatten(*Inner, Offset, Name + ".", true, Out);
  }
  if (Complete)
    for (const CXXBaseSpecifier &Base : Class.vbases()) {
      const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
      flatten(*Part, Start + Layout.getVBaseClassOffset(Part).getQuantity(),
              Prefix, false, Out);
    }
}

} // namespace

Mirror::Mirror(const CXXRecordDecl &Class, Remedy Change)
    : Context(Class.getASTContext()), Change(Change) {
  className(Class);
  Msvc = compile(Source, "x86_64-pc-windows-msvc");
  Itanium = compile(Source, "x86_64-w64-mingw32");
}

Mirror::~Mirror() = default;

std::string Mirror::alias(const Twine &Type) {
  std::string Name = "A" + std::to_string(Aliases++);
  Source += ("using " + Name + " = " + Type + ";\n").str();
  return Name;
}

std::string Mirror::typeName(QualType Type) {
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return alias(typeName(Array->getElementType()) + "[" +
                 Twine(Sized ? Sized->getZExtSize() : 0) + "]");
  }
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    return className(*Class->getDefinition());
  if (Type->isMemberPointerType()) {
    if (!StringRef(Source).contains("struct Owner"))
      Source += "struct Owner {};\n";
    return alias(Type->isMemberFunctionPointerType() ? "void (Owner::*)()"
                                                     : "int Owner::*");
  }
  // Scalars keep the size that they have here: it is the same for both sides.
  switch (Type->isReferenceType() ? 64 : Context.getTypeSize(Type)) {
  case 8:
    return "char";
  case 16:
    return "short";
  case 32:
    return "int";
  case 64:
    return "long long";
  default:
    return alias("long long[" + Twine(Context.getTypeSize(Type) / 64) + "]");
  }
}

std::string Mirror::members(const CXXRecordDecl &Class) {
  std::string Text;
  if (Change != Remedy::NoVirtualFunctions &&
      llvm::any_of(Class.methods(), [](const CXXMethodDecl *Method) {
        return Method->isVirtual();
      }))
    Text += "virtual void method();";
  if (Change == Remedy::LeadingMember && Class.getNumBases() &&
      !Class.field_empty() && !Class.field_begin()->getType()->isScalarType())
    Text += "int f_reserved;";
  for (const FieldDecl *Field : Class.fields()) {
    if (const auto *Attribute = Field->getAttr<NoUniqueAddressAttr>();
        Attribute && Change != Remedy::DropNoUniqueAddress &&
        !isPortablySpelled(*Attribute, Context.getSourceManager()))
      Text += "[[no_unique_address]] ";
    if (Field->getMaxAlignment())
      Text += formatv("__attribute__((aligned({0}))) ",
                      Field->getMaxAlignment() / 8);
    Text += typeName(Field->getType());
    if (!Field->isUnnamedBitField())
      Text += formatv(" f{0}_{1}", Field->getFieldIndex(), Field->getName());
    if (Field->isBitField())
      Text += formatv(" : {0}", Field->getBitWidthValue());
    Text += ";";
  }
  return Text;
}

std::string Mirror::className(const CXXRecordDecl &Class) {
  if (const auto Known = Names.find(&Class); Known != Names.end())
    return Known->second;
  const std::string Name = "C" + std::to_string(Names.size());
  Names[&Class] = Name;
  // Windows has other definitions of library types, so these are just bytes.
  if (!isUserCode(Class)) {
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
    Source += formatv("struct alignas({0}) {1} {{ char bytes[{2}]; };\n",
                      Layout.getAlignment().getQuantity(), Name,
                      Layout.getSize().getQuantity());
    return Name;
  }
  std::string Head = Class.isUnion() ? "union " : "struct ";
  if (Change == Remedy::EmptyBases || mayHaveEmptyBases(Class))
    Head += "__declspec(empty_bases) ";
  if (Class.getMaxAlignment())
    Head +=
        formatv("__attribute__((aligned({0}))) ", Class.getMaxAlignment() / 8);
  Head += Name;
  for (const CXXBaseSpecifier &Base : Class.bases())
    Head += (&Base == Class.bases_begin() ? " : " : ", ") +
            std::string(Base.isVirtual() && Change != Remedy::PlainBases
                            ? "virtual "
                            : "") +
            typeName(Base.getType());
  const std::string Body = members(Class);
  const auto *Packing = Class.getAttr<MaxFieldAlignmentAttr>();
  const unsigned Pack = Class.hasAttr<PackedAttr>() ? 1
                        : Packing ? Packing->getAlignment() / 8
                                  : 0;
  Source += formatv("#pragma pack({0})\n{1} {{ {2} };\n#pragma pack()\n",
                    Pack ? std::to_string(Pack) : "", Head, Body);
  return Name;
}

std::optional<LayoutDifference>
Mirror::difference(const CXXRecordDecl &Part) const {
  if (!Msvc || !Itanium || !Names.contains(&Part))
    return std::nullopt;
  const auto Measure = [&](ASTUnit &Parsed, uint64_t &Size) {
    ASTContext &Other = Parsed.getASTContext();
    const auto *Class = Other.getTranslationUnitDecl()
                            ->lookup(&Other.Idents.get(Names.lookup(&Part)))
                            .find_first<CXXRecordDecl>();
    Size = Other.getASTRecordLayout(Class).getSize().getQuantity();
    std::vector<std::pair<std::string, uint64_t>> Fields;
    flatten(*Class, 0, "", true, Fields);
    return Fields;
  };
  LayoutDifference Result;
  const auto OnHost = Measure(*Msvc, Result.HostSize);
  const auto OnDevice = Measure(*Itanium, Result.DeviceSize);
  for (const auto &[Host, Device] : llvm::zip_equal(OnHost, OnDevice))
    if (Host.second != Device.second) {
      std::tie(Result.Field, Result.HostOffset) = Host;
      Result.DeviceOffset = Device.second;
      return Result;
    }
  return Result.HostSize != Result.DeviceSize ? std::optional(Result)
                                              : std::nullopt;
}

} // namespace cudatidy
