// What one function's run-time code refers to, gathered in one walk for all the
// checks.
#pragma once

#include "analysis/Walk.h"

namespace cudatidy {

struct FunctionUse {
  enum class Kind : uint8_t { Call, VirtualCall, Launch, Address, Lambda };

  const FunctionDecl *Function;
  /// Null for a destructor that runs at the end of a scope.
  const Expr *Site;
  SourceLocation Location;
  Kind How;
  bool Dead;
  bool Folded;

  bool isCall() const { return How == Kind::Call || How == Kind::VirtualCall; }
  bool runs() const { return !Dead && !Folded; }
};

/// A variable with static storage, other than a scalar constant's value.
struct VariableUse {
  const VarDecl *Variable;
  const Expr *Site;
  /// Up to the enclosing statement, outermost first.
  std::vector<const Stmt *> Parents;

  /// Whether the variable itself is needed, not just a constant's value.
  bool needsStorage() const;
  /// Whether the variable is a tag, with no bytes to read.
  bool isOfEmptyClass() const;
};

/// Whether it is an integer with a name outside any template: a constant's or a
/// macro's.
bool isNamedConstant(const Stmt &S);

struct Uses {
  std::vector<FunctionUse> Functions;
  std::vector<VariableUse> Variables;
  /// `throw`, and arithmetic on `_Complex`, which the device cannot run.
  std::vector<const Expr *> HostConstructs;

  std::vector<const Expr *> NamedConstants;

  static Uses of(const Decl &Code);
};

} // namespace cudatidy
