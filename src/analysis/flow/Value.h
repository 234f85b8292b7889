// What the flow analysis knows about a number or a pointer.
#pragma once

#include "analysis/Spaces.h"

#include "clang/AST/Expr.h"

namespace cudatidy::flow {

enum class Memory : uint8_t {
  Unknown,
  Stack,
  Heap,
  HostGlobal,
  Device,
  Pinned,
  Managed,
  /// An `extern __shared__` array.
  DynamicShared,
};

/// Whether it is ordinary host memory, which the GPU cannot reach.
inline bool isPageable(Memory Where) {
  return Where == Memory::Stack || Where == Memory::Heap ||
         Where == Memory::HostGlobal;
}

/// Factor times an unknown, or Factor alone where Symbol is zero.
struct Amount {
  int64_t Factor = 0;
  unsigned Symbol = 0;
  /// The `sizeof` that it is a multiple of.
  const UnaryExprOrTypeTraitExpr *Unit = nullptr;
  /// The size of the elements that it counts, or that an array of this many
  /// bytes was declared with.
  unsigned ElementSize = 0;

  bool operator==(const Amount &) const = default;
};

/// A variable or an allocation, or a part of one.
struct Place {
  unsigned ID = 0;
  Place *Root = nullptr;
  Place *Parent = nullptr;
  /// For an element of an array.
  std::optional<int64_t> Index = std::nullopt;
  /// Tells a part from its siblings, with Index.
  const void *Key = nullptr;
  std::vector<Place *> Parts = {};
  /// Of a root: code that is not seen may write to it.
  bool Exposed = false;
  /// Of a root: it may have been made reachable for the GPU.
  bool Registered = false;
};

/// An lvalue is its address, and so is an object.
struct Value {
  enum class Kind : uint8_t { Unknown, Integer, Null, Pointer, Function };

  Kind Is = Kind::Unknown;
  Memory Where = Memory::Unknown;
  /// It points somewhere within Target, not at it.
  bool Vague = false;
  /// It is vague, and not about which element of an array it points at.
  bool InField = false;
  /// It may not be the start of its allocation.
  bool Interior = false;
  /// An integer's value, or the bytes from a pointer to its allocation's end,
  /// at most. A pointer's is unknown if the factor is zero.
  Amount Number = {};
  Place *Target = nullptr;
  const FunctionDecl *Function = nullptr;
  /// Where the memory was allocated or declared.
  SourceLocation Origin = {};
  /// The lambda or the copy that took it towards the device.
  const Expr *Carrier = nullptr;

  bool operator==(const Value &) const = default;

  static Value integer(Amount Number) {
    return {.Is = Kind::Integer, .Number = Number};
  }
  static Value constant(int64_t Number) { return integer({Number}); }
  static Value null() { return {.Is = Kind::Null}; }
  static Value pointer(Place *Target, Memory Where = Memory::Unknown,
                       SourceLocation Origin = {}, Amount Bytes = {}) {
    return {.Is = Kind::Pointer,
            .Where = Where,
            .Number = Bytes,
            .Target = Target,
            .Origin = Origin};
  }

  bool isInteger() const { return Is == Kind::Integer; }
  bool isPointer() const { return Is == Kind::Pointer; }
  /// The place that it points at, if that is known exactly.
  Place *exact() const { return Vague ? nullptr : Target; }
  std::optional<int64_t> asConstant() const {
    return isInteger() && !Number.Symbol ? std::optional(Number.Factor)
                                         : std::nullopt;
  }
  std::optional<bool> truth() const {
    if (Is == Kind::Null)
      return false;
    return asConstant() ? std::optional(Number.Factor != 0) : std::nullopt;
  }
};

} // namespace cudatidy::flow
