// Finds the printf calls that a call amounts to, and what their arguments are.
#pragma once

#include "analysis/Format.h"
#include "analysis/Unit.h"

namespace cudatidy {

struct PrintfCall {
  /// Written in the call that was asked about.
  const StringLiteral *Format;
  /// The call of printf itself, which may be inside a wrapper.
  const CallExpr *Call;
  /// Whether the format is one of several that a condition chooses from, or is
  /// held by a variable that other calls may use.
  bool FormatIsShared;

  ArrayRef<const Expr *> arguments() const {
    return ArrayRef(Call->getArgs(), Call->getNumArgs()).drop_front();
  }
};

class PrintfCalls {
public:
  explicit PrintfCalls(Unit &File) : File(File) {}

  std::vector<PrintfCall> behind(const CallExpr &Call);

private:
  /// The one printf that a function's parameter goes to as its format.
  const CallExpr *forwarded(const FunctionDecl &Function, unsigned Parameter);

  Unit &File;
  std::map<std::pair<const FunctionDecl *, unsigned>, const CallExpr *>
      Wrappers;
};

/// Whether the device prints \p Argument rightly from \p Wanted.
bool fitsSlot(const Expr &Argument, Slot Wanted, const ASTContext &Context);

} // namespace cudatidy
