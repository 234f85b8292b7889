#include "analysis/CudaApi.h"
#include "analysis/Format.h"
#include "analysis/flow/Interpreter.h"

namespace cudatidy::flow {
namespace {

/// Whether it reads or writes through each of its pointer arguments.
bool touchesMemory(StringRef Name) {
  return Name.starts_with("atomic") || Name.starts_with("__ld") ||
         Name.starts_with("__st") ||
         llvm::is_contained({"memcpy", "memmove", "memset", "memcmp", "bzero",
                             "strcpy", "strncpy", "strlen", "strcmp", "fread",
                             "fwrite", "qsort", "puts", "fputs"},
                            Name);
}

/// Whether a library of NVIDIA's hands this parameter to its kernels.
bool isDeviceArray(const FunctionDecl &Function, StringRef Parameter) {
  const StringRef Name = plainName(Function);
  if (Name.starts_with("cublas"))
    return !Name.contains("Set") && !Name.contains("Get") &&
           !Name.starts_with("cublasXt") &&
           llvm::is_contained({"A", "B", "C", "x", "y"}, Parameter);
  if (Name.starts_with("cufftExec"))
    return Parameter == "idata" || Parameter == "odata";
  return isInNamespace(Function, "cub") && Parameter.starts_with("d_") &&
         Parameter != "d_temp_storage" && !Parameter.contains("ptr");
}

/// Words a 2D copy as a flat one: all of it, for a side whose rows lie end to
/// end, and else one row, with the pitches for room.
void flatten(Event &Copy, const Amount &Width, const Value &Total,
             const Value &ToPitch, const Value &FromPitch) {
  const auto Multiple = [&](const Value &Pitch) {
    return Pitch.isInteger() && Pitch.Number.Symbol == Width.Symbol
               ? Pitch.Number.Factor
               : 0;
  };
  const bool Dense =
      Multiple(ToPitch) == Width.Factor || Multiple(FromPitch) == Width.Factor;
  Copy.Count = Dense ? Total : Value::integer(Width);
  for (const auto &[Room, Pitch] : {std::tie(Copy.Pointer.Number, ToPitch),
                                    std::tie(Copy.Source.Number, FromPitch)})
    if (!Dense || Multiple(Pitch) != Width.Factor)
      Room = !Dense && Multiple(Pitch) > Width.Factor ? Pitch.Number : Amount();
}

} // namespace

Value Interpreter::argument(const Invocation &Call, StringRef Name) const {
  const std::optional<unsigned> Index = parameterNamed(*Call.Callee, Name);
  return Index && *Index < Call.Arguments.size() ? Call.Arguments[*Index]
                                                 : Value();
}

Value Interpreter::allocation(const Expr &Site, Memory Where,
                              const Value &Bytes) {
  Place *Own = Cells.root(&Site, Current->ID);
  Cells.forget(Own);
  // Pointers in it are set before they are used.
  if (Where == Memory::Heap)
    Cells.set(Cells.part(Own, nullptr, 0), Value::null());
  return firstElement(
      Value::pointer(Own, Where, Site.getExprLoc(),
                     Bytes.isInteger() ? Bytes.Number : Amount()));
}

void Interpreter::allocate(const Invocation &Call, Memory Where,
                           StringRef SizeName) {
  const Value Bytes = argument(Call, SizeName);
  const Value New = allocation(*Call.Site, Where, Bytes);
  access(Call.Arguments[0], *Call.Site, Call.Callee);
  for (const Value &Other : llvm::drop_begin(Call.Arguments))
    Cells.forget(Other.Target);
  store(Call.Arguments[0], Context.VoidPtrTy, New);
  emit({.Is = Event::Kind::Allocate,
        .Site = Call.Site,
        .Pointer = New,
        .Count = Bytes,
        .Function = Call.Callee});
}

/// Carries over what is known of the objects copied.
void Interpreter::copyBytes(const Value &To, const Value &From,
                            const Value &Count, const Expr &Written,
                            const Expr *Carrier) {
  const QualType Given = Written.IgnoreParenCasts()->getType();
  const int64_t Size = Given->isPointerType() || Given->isArrayType()
                           ? sizeOf({Given->getPointeeOrArrayElementType(), 0})
                           : 0;
  const bool One = Size && Count.asConstant() == Size;
  if (To.Target && !One)
    Cells.forget(To.exact() && To.Target->Parent ? To.Target->Parent
                                                 : To.Target);
  if (!Size || !Count.isInteger() || Count.Number.Factor < Size || !To.exact())
    Cells.forget(To.Target);
  else if (!One && To.Target->Index == 0 && From.exact() &&
           From.Target->Index == 0)
    Cells.copy(To.Target->Parent, From.Target->Parent, Carrier);
  else
    Cells.copy(To.Target, From.exact(), Carrier);
}

/// cudaLaunchKernel takes an array of the addresses of the kernel's arguments.
Interpreter::Invocation Interpreter::unpackArguments(const Invocation &Launch) {
  Invocation Result{nullptr, Launch.Site, Launch.Location, {}, {}, {}};
  if (const FunctionDecl *Kernel = Launch.Arguments[0].Function)
    for (const auto &[Index, Parameter] :
         llvm::enumerate(Kernel->parameters())) {
      const Value Address =
          Cells.get(advance(Launch.Arguments[3], Value::constant(Index),
                            Context.VoidPtrTy)
                        .exact());
      Result.Arguments.push_back(Parameter->getType()->isRecordType()
                                     ? Address
                                     : Cells.get(Address.exact()));
    }
  return Result;
}

void Interpreter::readStrings(const Invocation &Printf) {
  const auto *Format =
      dyn_cast<StringLiteral>(Printf.Written[0]->IgnoreParenImpCasts());
  if (!Format || Format->getCharByteWidth() != 1)
    return;
  size_t Next = 0;
  for (const Conversion &Spec : parseFormat(Format->getString())) {
    Next += 1 + Spec.StarWidth + Spec.StarPrecision;
    if (Spec.Type == 's' && !Spec.Positional && Next < Printf.Arguments.size())
      access(Printf.Arguments[Next], *Printf.Written[Next]);
  }
}

void Interpreter::registerMemory(const Value &Pointer) {
  if (Pointer.Target && Pointer.Where != Memory::Unknown)
    Pointer.Target->Root->Registered = true;
  else
    RegisteredUnknown = true;
}

/// Returns whether the function's effects are fully dealt with.
bool Interpreter::callRuntime(const Invocation &Call, StringRef Name) {
  Name.consume_back("Async");
  if (Name == "cudaMalloc" || Name == "cudaMallocPitch") {
    // A fourth argument names a pool, which may be the host's.
    const bool Pooled = parameterNamed(*Call.Callee, "memPool").has_value();
    allocate(Call, Pooled ? Memory::Unknown : Memory::Device, "size");
  } else if (Name == "cudaMallocManaged") {
    allocate(Call, Memory::Managed, "size");
  } else if (Name == "cudaMallocHost" || Name == "cudaHostAlloc") {
    allocate(Call, Memory::Pinned, "size");
  } else if (Name == "cudaGetSymbolAddress") {
    const VarDecl *Symbol = namedVariable(Call.Written[1]);
    const bool OnDevice =
        Symbol && (memorySpace(*Symbol) == MemorySpace::Device ||
                   memorySpace(*Symbol) == MemorySpace::Constant);
    allocate(Call, OnDevice ? Memory::Device : Memory::Unknown, "size");
  } else if (Name.ends_with("HostRegister")) {
    registerMemory(Call.Arguments[0]);
  } else if (Name == "cudaFree" || Name == "cudaFreeHost") {
    emit({.Is = Event::Kind::Free,
          .Site = Call.Site,
          .Pointer = Call.Arguments[0],
          .Function = Call.Callee});
  } else if (Name == "cudaMemset" || Name == "cudaMemset2D") {
    access(Call.Arguments[0], *Call.Site, Call.Callee, Side::Device);
    emit({.Is = Event::Kind::Fill,
          .Site = Call.Site,
          .Pointer = Call.Arguments[0],
          .Count = argument(Call, "count"),
          .Detail = argument(Call, "value"),
          .Function = Call.Callee});
    return false;
  } else if (llvm::is_contained({"cudaMemcpy", "cudaMemcpy2D",
                                 "cudaMemcpyToSymbol", "cudaMemcpyFromSymbol"},
                                Name)) {
    Event Copy{.Is = Event::Kind::Copy,
               .Site = Call.Site,
               .Pointer = argument(Call, "dst"),
               .Source = argument(Call, "src"),
               .Count = argument(Call, "count"),
               .Detail = argument(Call, "kind"),
               .Function = Call.Callee};
    const std::optional<unsigned> Source = parameterNamed(*Call.Callee, "src");
    if (const std::optional<unsigned> Index = symbolParameter(*Call.Callee))
      if (const VarDecl *Symbol = namedVariable(Call.Written[*Index]);
          Symbol && memorySpace(*Symbol) != MemorySpace::Host) {
        const Value Whole = deviceCopy(*Symbol);
        (Source ? Copy.Pointer : Copy.Source) = advance(
            Symbol->getType()->isArrayType() ? firstElement(Whole) : Whole,
            argument(Call, "offset"), Context.CharTy);
      }
    // What comes back from a variable, any kernel may have written.
    copyBytes(Copy.Pointer, Source ? Copy.Source : Value(), Copy.Count,
              *Call.Written[Source.value_or(0)], Call.Site);
    // It may have gone to any device variable.
    if (Source && symbolParameter(*Call.Callee) && !Copy.Pointer.Target)
      Cells.forgetExposed();
    // A width with a `sizeof` in it is in bytes, and may cover any part.
    if (const Value Width = argument(Call, "width");
        Width.isInteger() && Width.Number.Factor > 0 && !Width.Number.Unit)
      flatten(Copy, Width.Number,
              Cells.arithmetic(BO_Mul, Width, argument(Call, "height")),
              argument(Call, "dpitch"), argument(Call, "spitch"));
    emit(std::move(Copy));
  } else {
    if ((Name == "cudaLaunchKernel" || Name == "cudaLaunchCooperativeKernel") &&
        Call.Arguments.size() > 4)
      launch(*Call.Site, Call.Arguments[0],
             {Call.Arguments[1], Call.Arguments[2], Call.Arguments[4]},
             unpackArguments(Call));
    return false;
  }
  return true;
}

Value Interpreter::callLibrary(const Invocation &Call) {
  if (!Call.Site)
    return {};
  const FunctionDecl &Callee = *Call.Callee;
  const StringRef Name = libraryName(Callee);
  if (isIdentity(Callee) ||
      llvm::is_contained(
          {"addressof", "__addressof", "expect", "assume_aligned"}, Name))
    return Call.Arguments[0];
  if (On == Side::Host && Name.starts_with("cu") && !Call.Arguments.empty() &&
      callRuntime(Call, Name))
    return resultOf(Call);
  if (Callee.isExternC() || Callee.getBuiltinID()) {
    const Memory Heap = On == Side::Host ? Memory::Heap : Memory::Unknown;
    if (Name == "malloc" || Name == "aligned_alloc")
      return allocation(*Call.Site, Heap, Call.Arguments.back());
    if (Name == "calloc")
      return allocation(
          *Call.Site, Heap,
          Cells.arithmetic(BO_Mul, Call.Arguments[0], Call.Arguments[1]));
    if (Name == "posix_memalign") {
      store(Call.Arguments[0], Context.VoidPtrTy,
            allocation(*Call.Site, Heap, Call.Arguments[2]));
      return resultOf(Call);
    }
    if (Name == "free" && On == Side::Host)
      emit({.Is = Event::Kind::Free,
            .Site = Call.Site,
            .Pointer = Call.Arguments[0],
            .Function = &Callee});
  }
  if (const std::optional<Value> Result = isa<CXXMethodDecl>(Callee)
                                              ? callContainer(Call)
                                              : callUtility(Call, Name))
    return *Result;

  for (const auto &[Index, Argument] : llvm::enumerate(Call.Arguments)) {
    if (!Argument.isPointer() ||
        !Call.Written[Index]->getType()->isPointerType())
      continue;
    if (touchesMemory(Name))
      access(Argument, *Call.Site, &Callee);
    else if (On == Side::Host && Index < Callee.getNumParams() &&
             isDeviceArray(Callee, Callee.getParamDecl(Index)->getName()))
      access(Argument, *Call.Site, &Callee, Side::Device);
  }
  if (llvm::is_contained({"min", "max", "clamp"}, Name))
    for (const auto &[Argument, Written] :
         llvm::zip(Call.Arguments, Call.Written))
      if (Written->isGLValue())
        access(Argument, *Written);
  if (Name == "printf")
    readStrings(Call);
  if (Name == "memcpy" || Name == "memmove") {
    copyBytes(Call.Arguments[0], Call.Arguments[1], Call.Arguments[2],
              *Call.Written[1], nullptr);
    return Call.Arguments[0];
  }
  if (On == Side::Host)
    callAlgorithm(Call);

  // A class or a template may keep the address that it is given, or call back.
  const bool MayKeep = !Callee.isExternC();
  bool CallsBack = false;
  for (const auto &[Argument, Written] :
       llvm::zip(Call.Arguments, Call.Written)) {
    const QualType Type = Written->getType();
    const QualType Pointee =
        Type->isPointerType() ? Type->getPointeeType() : Type;
    const CXXRecordDecl *Class = Pointee->getAsCXXRecordDecl();
    const bool Callable = Argument.Function || (Class && Class->isLambda());
    CallsBack |= Callable;
    if (Callable || !Pointee.isConstQualified() || Pointee->isPointerType()) {
      // A pointer that is passed by const reference stays as it is.
      if (Type.isConstQualified() && Type->isPointerType())
        Cells.forgetReachable(Cells.get(Argument.exact()), MayKeep);
      else
        Cells.forgetReachable(Argument,
                              MayKeep && (Callable || Type->isPointerType()));
    }
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && (!Method->isConst() || Method->isOverloadedOperator()))
    Cells.forgetReachable(Call.This, false);
  if (CallsBack && On == Side::Host) {
    Cells.forgetExposed();
    forgetStatics();
  }
  return resultOf(Call);
}

} // namespace cudatidy::flow
