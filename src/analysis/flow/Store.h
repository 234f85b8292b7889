// The memory that the flow analysis follows: places, and what each one holds.
#pragma once

#include "analysis/flow/Value.h"

#include "llvm/ADT/ImmutableMap.h"

#include <deque>
#include <map>

namespace cudatidy::flow {

/// Maps places to values; an absent one is unknown. States share their
/// structure, so that a copy is free and a join costs what differs.
struct State {
  using Cells = llvm::ImmutableMap<unsigned, const Value *>;
  Cells Private{nullptr};
  /// Those under exposed roots, which an unseen call makes unknown all at once.
  Cells Exposed{nullptr};
};

class Store {
  // Declared first, since the states' nodes live in it.
  State::Cells::Factory Factory{/*Canonicalize=*/false};

public:
  State Now;

  /// The same place for the same \p Owner and \p Context.
  Place *root(const void *Owner, unsigned Context);
  Place *part(Place *Whole, const void *Key,
              std::optional<int64_t> Index = std::nullopt);

  Value get(const Place *At) const;
  void set(Place *At, const Value &New);
  /// Makes \p At and its parts unknown.
  void forget(Place *At);
  /// Forgets what \p Pointer leads to, through any pointers stored there.
  void forgetReachable(const Value &Pointer, bool Expose);
  void forgetExposed() { Now.Exposed = Factory.getEmptyMap(); }
  void expose(const Value &Pointer);
  void copy(Place *To, const Place *From, const Expr *Carrier = nullptr);

  /// Where every known element of an array of pointers points.
  Value anyElement(const Place &Array) const;
  void setSomeElement(Place &Array, const Value &New);

  /// Calls \p Visit for each known cell that \p Pointer leads to.
  void forEachReachable(
      const Value &Pointer,
      llvm::function_ref<void(Place &, const Value &)> Visit) const;

  Value join(const Value &A, const Value &B);
  /// Returns whether \p Into changed.
  bool join(State &Into, const State &Other);

  /// An unknown that is the same for the same arguments.
  unsigned symbol(const void *Site, unsigned Context);
  /// Any operation on integers, without regard to overflow.
  Value arithmetic(BinaryOperatorKind Operation, const Value &Left,
                   const Value &Right);

  /// For undoing what interpreting a kernel has exposed.
  size_t exposures() const { return Exposures.size(); }
  void undoExposures(size_t Kept);

private:
  bool join(State::Cells &Into, const State::Cells &Other);
  unsigned intern(std::vector<int64_t> Meaning);
  unsigned product(unsigned A, unsigned B);

  std::deque<Place> Places;
  std::deque<Value> Values;
  llvm::DenseMap<std::tuple<const void *, const void *, int64_t>, Place *>
      Index;
  std::vector<Place *> Exposures;
  std::map<std::vector<int64_t>, unsigned> Symbols;
  /// The factors of each symbol that is a product.
  llvm::DenseMap<unsigned, std::vector<int64_t>> Factors;
};

} // namespace cudatidy::flow
