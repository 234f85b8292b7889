// A type's shape as self-contained source, laid out by Clang's two engines. No
// Windows SDK is needed.
#pragma once

#include "analysis/Spaces.h"

namespace clang {
class ASTUnit;
} // namespace clang

namespace cudatidy {

/// A change to try on every class of the shape.
enum class Remedy : uint8_t {
  None,
  EmptyBases,
  DropNoUniqueAddress,
  LeadingMember,
  PlainBases,
  NoVirtualFunctions
};

struct LayoutDifference {
  uint64_t HostSize = 0, DeviceSize = 0;
  /// The first member that moves, as `a.b`; empty if only the size differs.
  std::string Field;
  uint64_t HostOffset = 0, DeviceOffset = 0;
};

/// MSVC's layout against the Itanium one with Windows' type sizes.
class Mirror {
public:
  Mirror(const CXXRecordDecl &Class, Remedy Change);
  ~Mirror();

  /// \p Part is the class, or one of the project's classes inside it.
  std::optional<LayoutDifference> difference(const CXXRecordDecl &Part) const;

private:
  std::string typeName(QualType Type);
  std::string className(const CXXRecordDecl &Class);
  std::string members(const CXXRecordDecl &Class);
  std::string alias(const Twine &Type);

  const ASTContext &Context;
  Remedy Change;
  std::string Source;
  unsigned Aliases = 0;
  llvm::DenseMap<const CXXRecordDecl *, std::string> Names;
  std::unique_ptr<ASTUnit> Msvc, Itanium;
};

} // namespace cudatidy
