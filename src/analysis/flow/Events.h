// Where do this file's pointers point, and how large are their allocations? The
// flow analysis answers with the events at which that matters.
#pragma once

#include "analysis/Unit.h"
#include "analysis/flow/Value.h"

namespace cudatidy::flow {

struct Event {
  enum class Kind : uint8_t {
    /// Pointer is used on a side that cannot reach it.
    Access,
    /// Pointer is the object, and its origin is where the other side built it.
    VirtualUse,
    Allocate,
    Copy,
    Fill,
    Free,
    Launch,
  };

  Kind Is;
  const Expr *Site;
  Side On = Side::Host;
  /// The destination, where there is also a source. Their places are gone.
  Value Pointer = {};
  Value Source = {};
  /// Bytes; for a launch, those of dynamic shared memory.
  Value Count = {};
  /// A copy's kind, or the value that is filled in.
  Value Detail = {};
  /// The library function that does it, or the kernel that is launched.
  const FunctionDecl *Function = nullptr;
  /// A launch's grid x, y, z and block x, y, z, then its arguments.
  std::vector<std::optional<int64_t>> Numbers = {};
  /// For the device's events: the launch, or the library call that makes one.
  const Expr *Launch = nullptr;
  /// The calls that lead here from where the analysis began, innermost first.
  Notes Calls = {};
};

class Events {
public:
  explicit Events(Unit &File);

  /// Those with the fewest calls behind them come first.
  auto of(Event::Kind Wanted) const {
    return llvm::make_filter_range(
        All, [Wanted](const Event &Each) { return Each.Is == Wanted; });
  }

private:
  std::vector<Event> All;
};

/// Whether the copy's kind puts its destination, and its source, on the wrong
/// side. Pinned and managed memory suit either.
std::pair<bool, bool> contradictions(const Event &Copy);

/// "the host's stack", and the like.
StringRef describe(Memory Where);
Note originOf(const Value &Pointer);

} // namespace cudatidy::flow
