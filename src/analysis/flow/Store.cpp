#include "analysis/flow/Store.h"

#include "analysis/Integers.h"

namespace cudatidy::flow {
namespace {

/// Tags for the meanings of symbols; operators have their own numbers.
constexpr int64_t SiteTag = -1;
constexpr int64_t ProductTag = -2;

} // namespace

Place *Store::root(const void *Owner, unsigned Context) {
  Place *&Known = Index[{nullptr, Owner, Context}];
  if (!Known) {
    Known = &Places.emplace_back(Place{static_cast<unsigned>(Places.size())});
    Known->Root = Known;
  }
  return Known;
}

Place *Store::part(Place *Whole, const void *Key,
                   std::optional<int64_t> Element) {
  Place *&Known = Index[{Whole, Key, Element.value_or(0)}];
  if (!Known) {
    Known = &Places.emplace_back(Place{static_cast<unsigned>(Places.size()),
                                       Whole->Root, Whole, Element, Key});
    Whole->Parts.push_back(Known);
  }
  return Known;
}

Value Store::get(const Place *At) const {
  const Value *const *Found =
      At ? (At->Root->Exposed ? Now.Exposed : Now.Private).lookup(At->ID)
         : nullptr;
  return Found ? **Found : Value();
}

void Store::set(Place *At, const Value &New) {
  if (!At || get(At) == New)
    return;
  State::Cells &Cells = At->Root->Exposed ? Now.Exposed : Now.Private;
  Cells = New.Is == Value::Kind::Unknown
              ? Factory.remove(Cells, At->ID)
              : Factory.add(Cells, At->ID, &Values.emplace_back(New));
}

void Store::forget(Place *At) {
  if (!At)
    return;
  set(At, {});
  for (Place *Part : At->Parts)
    forget(Part);
}

void Store::forEachReachable(
    const Value &Pointer,
    llvm::function_ref<void(Place &, const Value &)> Visit) const {
  SmallVector<Place *> Pending;
  llvm::SmallPtrSet<Place *, 8> Seen;
  const auto Follow = [&](const Value &Next) {
    // A pointer to an element leads to its neighbours too.
    Place *Target = Next.Target && Next.Target->Index && !Next.Vague
                        ? Next.Target->Parent
                        : Next.Target;
    if (Target && Seen.insert(Target).second)
      Pending.push_back(Target);
  };
  Follow(Pointer);
  while (!Pending.empty()) {
    Place *At = Pending.pop_back_val();
    if (const Value Held = get(At); Held.Is != Value::Kind::Unknown) {
      Visit(*At, Held);
      Follow(Held);
    }
    llvm::append_range(Pending, At->Parts);
  }
}

void Store::forgetReachable(const Value &Pointer, bool Expose) {
  SmallVector<std::pair<Place *, Value>> Cells;
  forEachReachable(Pointer, [&](Place &At, const Value &Held) {
    Cells.emplace_back(&At, Held);
  });
  for (const auto &[At, Held] : Cells)
    set(At, {});
  if (!Expose)
    return;
  expose(Pointer);
  for (const auto &[At, Held] : Cells)
    expose(Held);
}

void Store::expose(const Value &Pointer) {
  if (Pointer.Target && !std::exchange(Pointer.Target->Root->Exposed, true))
    Exposures.push_back(Pointer.Target->Root);
}

void Store::undoExposures(size_t Kept) {
  for (Place *Root : llvm::drop_begin(Exposures, Kept))
    Root->Exposed = false;
  Exposures.resize(Kept);
}

void Store::copy(Place *To, const Place *From, const Expr *Carrier) {
  if (!To || To == From)
    return;
  // Read first: either place may be a part of the other.
  SmallVector<std::pair<SmallVector<const Place *, 4>, Value>> Cells;
  SmallVector<const Place *, 4> Path;
  const auto Read = [&](const auto &Self, const Place *At) -> void {
    if (const Value Held = get(At); Held.Is != Value::Kind::Unknown)
      Cells.emplace_back(Path, Held);
    for (const Place *Part : At->Parts) {
      Path.push_back(Part);
      Self(Self, Part);
      Path.pop_back();
    }
  };
  if (From)
    Read(Read, From);
  forget(To);
  for (auto &[Steps, Held] : Cells) {
    Place *At = To;
    for (const Place *Step : Steps)
      At = part(At, Step->Key, Step->Index);
    if (Carrier)
      Held.Carrier = Carrier;
    set(At, Held);
  }
}

Value Store::anyElement(const Place &Array) const {
  Value Result;
  for (const Place *Element : Array.Parts) {
    const Value Held = get(Element);
    if (!Element->Index || !Held.isPointer() ||
        (Result.isPointer() && Result.Where != Held.Where))
      return {};
    Result = Value::pointer(nullptr, Held.Where, Held.Origin);
    Result.Carrier = Held.Carrier;
  }
  return Result;
}

void Store::setSomeElement(Place &Array, const Value &New) {
  set(&Array, {});
  for (Place *Element : Array.Parts) {
    const Value Old = get(Element);
    forget(Element);
    if (Element->Index)
      set(Element, join(Old, New));
  }
}

Value Store::join(const Value &A, const Value &B) {
  if (A == B || (A.isPointer() && B.Is == Value::Kind::Null))
    return A;
  if (B.isPointer() && A.Is == Value::Kind::Null)
    return B;
  if (A.isInteger() && B.isInteger() && A.Number.Factor == B.Number.Factor &&
      A.Number.Symbol == B.Number.Symbol)
    return Value::integer({A.Number.Factor, A.Number.Symbol});
  Value Result = A.isPointer() && B.isPointer() ? A : Value();
  if (A.Target != B.Target || A.Vague != B.Vague || !Result.isPointer()) {
    Result.Vague = Result.isPointer() && A.Target && B.Target &&
                   A.Target->Root == B.Target->Root;
    Result.Target = Result.Vague ? A.Target->Root : nullptr;
    Result.InField = Result.Vague;
    // A write through the result could go to either.
    if (!Result.Vague) {
      expose(A);
      expose(B);
    }
  }
  if (A.Where != B.Where && !(isPageable(A.Where) && isPageable(B.Where)))
    Result.Where = Memory::Unknown;
  if (!Result.Target && ((A.Target && A.Target->Root->Registered) ||
                         (B.Target && B.Target->Root->Registered)))
    Result.Where = Memory::Unknown;
  if (A.Number != B.Number)
    Result.Number = {};
  Result.Interior |= Result.isPointer() && B.Interior;
  return Result;
}

bool Store::join(State::Cells &Into, const State::Cells &Other) {
  const State::Cells Before = Into;
  auto *Theirs = Other.getRootWithoutRetain();
  const auto Visit = [&](const auto &Self, State::Cells::TreeTy *Node) -> void {
    if (!Node)
      return;
    const auto [ID, Held] = Node->getValue();
    auto *Match = Theirs ? Theirs->find(ID) : nullptr;
    if (Match == Node)
      return;
    const Value Both = join(*Held, Match ? *Match->getValue().second : Value());
    if (Both.Is == Value::Kind::Unknown)
      Into = Factory.remove(Into, ID);
    else if (Both != *Held)
      Into = Factory.add(Into, ID, &Values.emplace_back(Both));
    Self(Self, Node->getLeft());
    Self(Self, Node->getRight());
  };
  Visit(Visit, Before.getRootWithoutRetain());
  return Into.getRootWithoutRetain() != Before.getRootWithoutRetain();
}

bool Store::join(State &Into, const State &Other) {
  const bool Changed = join(Into.Private, Other.Private);
  return join(Into.Exposed, Other.Exposed) || Changed;
}

unsigned Store::intern(std::vector<int64_t> Meaning) {
  return Symbols.try_emplace(std::move(Meaning), Symbols.size() + 1)
      .first->second;
}

unsigned Store::symbol(const void *Site, unsigned Context) {
  return intern({SiteTag, reinterpret_cast<intptr_t>(Site), Context});
}

unsigned Store::product(unsigned A, unsigned B) {
  if (!A || !B)
    return A + B;
  std::vector<int64_t> All{ProductTag};
  for (const unsigned Each : {A, B}) {
    if (const auto Known = Factors.find(Each);
        Known != Factors.end() && Known->second.size() < 8)
      llvm::append_range(All, llvm::drop_begin(Known->second));
    else
      All.push_back(Each);
  }
  llvm::sort(All);
  const unsigned Result = intern(All);
  Factors[Result] = std::move(All);
  return Result;
}

Value Store::arithmetic(BinaryOperatorKind Operation, const Value &Left,
                        const Value &Right) {
  if (!Left.isInteger() || !Right.isInteger())
    return {};
  const Amount &A = Left.Number;
  const Amount &B = Right.Number;
  const bool Scales = Operation == BO_Mul || Operation == BO_Add ||
                      Operation == BO_Sub || Operation == BO_Shl;
  const auto *Unit = !Scales  ? (B.Unit ? nullptr : A.Unit)
                     : A.Unit ? A.Unit
                              : B.Unit;
  const std::optional<int64_t> Factor =
      foldIntegers(Operation, A.Factor, B.Factor);
  if (!A.Symbol && !B.Symbol)
    return Factor ? Value::integer({*Factor, 0,
                                    BinaryOperator::isComparisonOp(Operation)
                                        ? nullptr
                                        : Unit})
                  : Value();
  if (BinaryOperator::isComparisonOp(Operation))
    return {};
  if (Factor && Operation == BO_Mul)
    return Value::integer(
        {*Factor, *Factor ? product(A.Symbol, B.Symbol) : 0, Unit});
  if (Factor && Operation == BO_Div && !B.Symbol && A.Factor % B.Factor == 0)
    return Value::integer({*Factor, A.Symbol, Unit});
  return Value::integer(
      {1, intern({Operation, A.Factor, A.Symbol, B.Factor, B.Symbol}), Unit});
}

} // namespace cudatidy::flow
