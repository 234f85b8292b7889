// Which space the user wrote on a declaration, in nvcc's dialect or Clang's.
#pragma once

#include "Llvm.h"

#include "clang/AST/DeclCXX.h"

namespace cudatidy {

enum class Side : uint8_t { Host, Device };

enum class ExecutionSpace : uint8_t {
  Host,
  Device,
  Both,
  Kernel,
  /// An implicit or defaulted member, which runs wherever it is called.
  Inferred,
};

enum class MemorySpace : uint8_t { Host, Device, Constant, Shared, Managed };

/// A lambda with no space of its own has that of the function around it.
ExecutionSpace executionSpace(const FunctionDecl &Function);

/// Host for every variable without a space, locals of device code included.
MemorySpace memorySpace(const VarDecl &Variable);
StringRef keyword(MemorySpace Space);

/// Whether device code has no version of \p Function, unless it is constexpr
/// and --expt-relaxed-constexpr lends it one.
bool isHostOnly(const FunctionDecl &Function);

/// Whether it is a lambda with `__device__` in a function that the host can
/// run.
bool isExtendedLambda(const CXXRecordDecl &Closure);

/// Whether it is the project's, not the toolkit's or the system's.
bool isUserCode(const Decl &D);

/// Whether the outermost namespace around \p D is \p Name.
bool isInNamespace(const Decl &D, StringRef Name);

/// Empty for operators, constructors and the like.
StringRef plainName(const NamedDecl &D);

/// `'ns::name'`, or "a lambda", for messages.
std::string describe(const NamedDecl &D);
std::string describe(QualType Type, const ASTContext &Context);

} // namespace cudatidy
