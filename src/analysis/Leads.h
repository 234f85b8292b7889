// Which library code can lead back to the project's?
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

class Leads {
public:
  explicit Leads(Unit &) {}

  /// Whether it is the project's, or a template argument names something that
  /// is. No other library code can call the project's.
  bool toUser(const Decl &D) { return leads(D, Goal::AnyCode); }

  /// As toUser, but false for the standard library's host functions where all
  /// that they could call is analysed anyway.
  bool toNewCode(const FunctionDecl &Function);

private:
  enum class Goal : uint8_t { AnyCode, CodeThatWaitsForACall };

  bool leads(const Decl &D, Goal To);
  bool leads(const TemplateArgument &Argument, Goal To);
  bool offersWaitingCode(const TagDecl &Type);
  bool hasWaitingOperators(const DeclContext &Namespace);

  llvm::DenseMap<const Decl *, bool> Known[2];
  llvm::DenseMap<const DeclContext *, bool> Operators;
};

} // namespace cudatidy
