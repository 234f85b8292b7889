// What host code does with a device variable that it names.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

/// From the most harmful to the least: of several uses, the last one counts.
enum class Fate : uint8_t {
  Read,
  Written,
  Bound,     ///< To a reference.
  Addressed, ///< Its address is used as if it were the real one.
  Launched,  ///< Its address goes to a kernel.
  /// A symbol API gets another address than the variable's.
  WrongSymbol,
  Unknown,
  Harmless,
};

struct Destiny {
  Fate What = Fate::Read;
  /// The call that it goes to, if any.
  const CallExpr *Call = nullptr;
};

/// Follows references and addresses through locals, wrappers and returns.
Destiny followOnHost(Unit &File, const Decl &Code, const VariableUse &Use);

} // namespace cudatidy
