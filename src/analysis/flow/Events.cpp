#include "analysis/flow/Events.h"

#include "analysis/Reach.h"
#include "analysis/flow/Interpreter.h"

namespace cudatidy::flow {

Events::Events(Unit &File) {
  auto &Functions = File.shared<Summaries>();
  const auto Matters = [&](const Summary &Code) {
    return Code.UsesCuda ||
           llvm::any_of(Code.Globals, [&](const VarDecl *Global) {
             return Global->getType()->isPointerType() &&
                    Functions.soleAllocation(*Global);
           });
  };
  for (const auto &Entry : File.reach().runningOn(Side::Host))
    if (const auto *Function = dyn_cast<FunctionDecl>(Entry.first);
        Function && isUserCode(*Function) && Matters(Functions.of(*Function)))
      llvm::append_range(All, Interpreter(File).run(*Function));
  llvm::stable_sort(All, [](const Event &A, const Event &B) {
    return A.Calls.size() < B.Calls.size();
  });
}

std::pair<bool, bool> contradictions(const Event &Copy) {
  // The bits of cudaMemcpyKind say "to" and "from" the device.
  const int64_t Kind = Copy.Detail.asConstant().value_or(-1);
  const auto Contradicts = [&](const Value &Pointer, int64_t Bit) {
    return Kind >= 0 && Kind <= 3 &&
           (Kind & Bit ? isPageable(Pointer.Where)
                       : Pointer.Where == Memory::Device);
  };
  return {Contradicts(Copy.Pointer, 1), Contradicts(Copy.Source, 2)};
}

StringRef describe(Memory Where) {
  static constexpr StringRef Names[] = {
      "memory",         "the host's stack",     "the host's heap",
      "a host global",  "device memory",        "pinned host memory",
      "managed memory", "dynamic shared memory"};
  return Names[static_cast<size_t>(Where)];
}

Note originOf(const Value &Pointer) {
  const bool Declared = Pointer.Where == Memory::Stack ||
                        Pointer.Where == Memory::HostGlobal ||
                        Pointer.Where == Memory::DynamicShared;
  return {
      Pointer.Origin,
      Declared
          ? "it points to the object declared here"
          : ("it points to " + describe(Pointer.Where) + " from here").str()};
}

} // namespace cudatidy::flow
