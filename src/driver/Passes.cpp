#include "driver/Passes.h"

#include "analysis/ArchFacts.h"

namespace cudatidy {
namespace {

bool isCovered(const nvcc::Translation &Commands, size_t Index,
               const PassResults &Done, ArrayRef<size_t> Planned) {
  const std::optional<nvcc::Architecture> &Wanted =
      Commands.Passes[Index].Device;
  if (!Wanted)
    return Done.begin()->second.CoveredHost;
  const auto Covers = [&](const ArchUse &Use, size_t Other) {
    const auto &Device = Commands.Passes[Other].Device;
    return Device && Use.covers(*Device, *Wanted);
  };
  return llvm::any_of(Done, [&](const auto &Entry) {
    // One that looks like a planned pass waits for that pass's verdict.
    return Covers(Entry.second.Use, Entry.first) ||
           (Commands.Passes[Entry.first].Device &&
            llvm::any_of(Planned, [&](size_t Other) {
              return Covers(Entry.second.Use, Other);
            }));
  });
}

void compareFacts(const ParseResult &Host, const ParseResult &Device,
                  std::vector<Finding> &Findings) {
  if (!Device.HasFacts)
    return;
  llvm::StringMap<StringRef> OnDevice;
  for (const FactRecord &Fact : Device.Facts)
    OnDevice.try_emplace(Fact.Key, Fact.Value);
  for (const FactRecord &Fact : Host.Facts) {
    const auto Other = OnDevice.find(Fact.Key);
    const std::optional<StringRef> Value =
        Other == OnDevice.end() ? std::nullopt : std::optional(Other->second);
    if (Fact.IfDifferent.Check.empty() || !factsConflict(Fact.Value, Value))
      continue;
    Findings.push_back(Fact.IfDifferent);
    std::string &Message = Findings.back().Main.Message;
    if (const size_t At = Message.find(DeviceValueMark);
        At != std::string::npos)
      Message.replace(At, DeviceValueMark.size(), Value.value_or(""));
  }
}

} // namespace

std::vector<size_t> nextPasses(const nvcc::Translation &Commands,
                               const PassResults &Done, bool Shortcuts) {
  // Clang's own dialect resolves overloads by side, so its passes always
  // differ.
  Shortcuts &= Commands.Language == nvcc::Dialect::Nvcc;
  if (Shortcuts && Done.empty())
    return {0};
  std::vector<size_t> Next;
  for (size_t Index = 0; Index < Commands.Passes.size(); ++Index)
    if (!Done.contains(Index) &&
        !(Shortcuts && isCovered(Commands, Index, Done, Next)))
      Next.push_back(Index);
  return Next;
}

std::vector<Finding> combinePasses(const nvcc::Translation &Commands,
                                   const PassResults &Done) {
  std::vector<Finding> Findings;
  const auto Host = Commands.Passes.back().Device
                        ? Done.end()
                        : Done.find(Commands.Passes.size() - 1);
  for (auto Pass = Done.begin(); Pass != Done.end(); ++Pass) {
    llvm::append_range(Findings, Pass->second.Findings);
    if (Host != Done.end() && Pass != Host && Host->second.Errors.empty() &&
        Pass->second.Errors.empty())
      compareFacts(Host->second, Pass->second, Findings);
  }
  return Findings;
}

} // namespace cudatidy
