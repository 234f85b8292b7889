// Takes targets through the cache and the workers to a report.
#pragma once

#include "driver/Layers.h"
#include "driver/Passes.h"

namespace cudatidy {

class Linter {
public:
  Linter(const Flags &Given, Report &Out)
      : Given(Given), Out(Out),
        Store(Given.CacheDirectory, Given.CacheMegabytes, Out.Root),
        Pool(Given.Jobs, Given.TimeoutSeconds, Given.Timings),
        Precompiled(Store, Pool, Files) {}

  /// Returns 0, or the signal that interrupted it.
  int run(ArrayRef<Target> Targets);

  /// Headers that were to be analysed through a file that did not include them.
  Strings takeMissedHeaders() { return std::exchange(MissedHeaders, {}); }
  unsigned cacheHits() const { return Hits; }

private:
  /// What the cache keeps for a target.
  struct Outcome {
    Strings DependencyIDs;
    std::vector<Finding> Findings;
    Strings ProjectHeaders;
    /// The passes that it took, which it will likely take after an edit.
    std::vector<size_t> Passes;
    static auto fields(auto &O) {
      return std::tie(O.DependencyIDs, O.Findings, O.ProjectHeaders, O.Passes);
    }
  };

  struct Job {
    const Target *Source = nullptr;
    std::string Key;
    Preamble Leading = {};
    std::string SourceHash = "";
    uint64_t Weight = 0;
    PassResults Done = {};
    /// To start together, before the first has shown that they are needed.
    std::vector<size_t> Expected = {};
    unsigned Running = 0;
    Outcome Kept = {};
  };

  bool usesShortcuts(const Target &Source) const;
  std::string keyFor(const Target &Source);
  bool reuse(Job &Work);
  void prepare(Job &Work);
  void submit(Job &Work, size_t Index, const ParseRequest &Request);
  void accept(Job &Work, size_t Index, const ParseRequest &Request,
              ParseResult Result);
  void finish(Job &Work);
  void publish(const Target &Source, Outcome Result, bool Whole);

  const Flags &Given;
  Report &Out;
  Cache Store;
  Workers Pool;
  Headers Files;
  Layers Precompiled;

  llvm::StringMap<std::string> PortableCommands;
  Strings MissedHeaders;
  size_t Total = 0;
  size_t Finished = 0;
  unsigned Hits = 0;
};

} // namespace cudatidy
