#include "driver/Linter.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <deque>

namespace cudatidy {
namespace {

/// A run this small is a hook or a save, and the same files will come again.
constexpr size_t FewFiles = 4;

void showProgress(const Flags &Given, const Twine &Text) {
  if (!Given.Quiet && !Given.Timings &&
      llvm::sys::Process::StandardErrIsDisplayed())
    llvm::errs() << "\r\033[K" << Text;
}

} // namespace

bool Linter::usesShortcuts(const Target &Source) const {
  return !Given.Plain && !Source.Config->HasStockChecks;
}

std::string Linter::keyFor(const Target &Source) {
  std::string &Commands = PortableCommands[Source.CommandsHash];
  if (Commands.empty()) {
    for (const nvcc::Pass &Pass : Source.Commands->Passes)
      for (const std::string &Word : Pass.Arguments)
        Commands += pack(Store.portable(Word));
    Commands = hashOf(Commands);
  }
  // Header filters match whole paths, so their results hold in one place only.
  const tidy::ClangTidyOptions &Options = Source.Config->Options;
  const bool Filtered = Options.HeaderFilterRegex != ".*" ||
                        !Options.ExcludeHeaderFilterRegex.value_or("").empty();
  return Store.key(pack(Store.portable(Source.File),
                        Store.portable(canonicalPath(Source.File)),
                        Store.portable(Source.Directory), Commands,
                        Source.Config->Identity, Filtered ? Out.Root : ""));
}

bool Linter::reuse(Job &Work) {
  auto Kept =
      Store.isTemporary() ? std::nullopt : Store.load<Outcome>(Work.Key);
  if (!Kept)
    return false;
  if (!Store.dependenciesHold(Kept->DependencyIDs)) {
    Work.Expected = std::move(Kept->Passes);
    return false;
  }
  for (Finding &Each : Kept->Findings)
    Each.mapPaths([&](StringRef Path) { return Store.local(Path); });
  for (std::string &Header : Kept->ProjectHeaders)
    Header = Store.local(Header);
  ++Hits;
  publish(*Work.Source, std::move(*Kept), true);
  return true;
}

void Linter::prepare(Job &Work) {
  const Target &Source = *Work.Source;
  const auto Buffer = llvm::MemoryBuffer::getFile(Source.File);
  if (!Buffer || !Given.VfsOverlay.empty())
    return;
  const StringRef Text = (*Buffer)->getBuffer();
  Work.SourceHash = hashOf(Text);
  Work.Leading = scanPreamble(Text, llvm::sys::path::parent_path(Source.File),
                              *Source.Commands, Files);
  // Long files start first, so that no core is left with one at the end.
  constexpr uint64_t HeavyLibrary = 1 << 20;
  Work.Weight =
      Text.size() +
      (Text.contains("<thrust/") || Text.contains("<cub/") ? HeavyLibrary : 0);
}

int Linter::run(ArrayRef<Target> Targets) {
  Total += Targets.size();
  std::deque<Job> Jobs;
  for (const Target &Source : Targets) {
    Job Work{&Source, keyFor(Source)};
    if (!reuse(Work))
      prepare(Jobs.emplace_back(std::move(Work)));
  }
  // Each round runs the passes that the one before has shown to be needed.
  int Signal = 0;
  for (bool More = true; More && !Signal; Signal = Pool.run()) {
    More = false;
    std::vector<Layers::Client> Clients;
    for (Job &Work : Jobs) {
      if (!Work.Source)
        continue;
      const nvcc::Translation &Commands = *Work.Source->Commands;
      const bool Shortcuts = usesShortcuts(*Work.Source);
      for (const size_t Index :
           Work.Expected.empty() || Jobs.size() >= Given.Jobs
               ? nextPasses(Commands, Work.Done, !Given.Plain)
               : std::exchange(Work.Expected, {})) {
        More = true;
        ++Work.Running;
        ParseRequest Request{
            Work.Source, &Commands.Passes[Index], nullptr, 0, false,
            Shortcuts,   Given.VfsOverlay};
        Request.MayCoverHost = Shortcuts && Index == 0 &&
                               Commands.Language == nvcc::Dialect::Nvcc &&
                               !Commands.Passes.back().Device;
        if (Shortcuts)
          Clients.push_back({Request, &Work.Leading,
                             [this, &Work, Index](const ParseRequest &Ready) {
                               submit(Work, Index, Ready);
                             }});
        else
          submit(Work, Index, Request);
      }
    }
    Precompiled.serve(std::move(Clients),
                      !Store.isTemporary() && Jobs.size() <= FewFiles);
  }
  showProgress(Given, "");
  return Signal;
}

void Linter::submit(Job &Work, size_t Index, const ParseRequest &Request) {
  Pool.submit(
      Request.Pass->name() + " " + Out.relative(Work.Source->File), Work.Weight,
      [this, Request] { return pack(analyse(Request, Store)); },
      [this, &Work, Index, Request](WorkResult Ended) {
        std::optional<ParseResult> Result;
        if (Ended.Ended == WorkResult::State::Done)
          Result = unpack<ParseResult>(Ended.Text);
        if (!Result)
          Result.emplace().Errors.push_back(
              {"", 0, 0, 0, std::move(Ended.Text), ""});
        const bool Edited =
            llvm::any_of(Result->Read, [&](const Dependency &Each) {
              return Each.Path == Work.Source->File &&
                     Each.Hash != Work.SourceHash;
            });
        // A failure is the file's only if it happens without a layer, which
        // another run may have evicted.
        if (Request.Base && Ended.Ended != WorkResult::State::TimedOut &&
            (Edited || !Result->Errors.empty())) {
          if (Given.Timings && !Edited)
            llvm::errs() << "            again without layers, after: "
                         << Result->Errors.front().Message << "\n";
          ParseRequest Bare = Request;
          Bare.dropBase();
          submit(Work, Index, Bare);
          return;
        }
        accept(Work, Index, Request, std::move(*Result));
      });
}

void Linter::accept(Job &Work, size_t Index, const ParseRequest &Request,
                    ParseResult Result) {
  if (Request.Base) {
    llvm::append_range(Result.Read, Work.Leading.Lookups);
    llvm::append_range(Work.Kept.DependencyIDs, Request.Base->DependencyIDs);
    llvm::append_range(Work.Kept.ProjectHeaders, Request.Base->ProjectHeaders);
  }
  Work.Kept.DependencyIDs.push_back(
      Store.storeDependencies(std::exchange(Result.Read, {})));
  llvm::append_range(Work.Kept.ProjectHeaders,
                     std::exchange(Result.ProjectHeaders, {}));
  // A parse that died would only die again on the next pass.
  const bool Died =
      !Result.Errors.empty() && Result.Errors.front().File.empty();
  Work.Done.emplace(Index, std::move(Result));
  if (--Work.Running == 0 &&
      (Died ||
       nextPasses(*Work.Source->Commands, Work.Done, !Given.Plain).empty()))
    finish(Work);
}

void Linter::finish(Job &Work) {
  const Target &Source = *std::exchange(Work.Source, nullptr);
  Outcome Result = std::move(Work.Kept);
  for (const auto &Pass : Work.Done)
    if (Source.Commands->Passes[Pass.first].Device ||
        !Work.Done.begin()->second.CoveredHost)
      Result.Passes.push_back(Pass.first);
  Result.Findings = combinePasses(*Source.Commands, Work.Done);
  const auto Failed = llvm::find_if(
      Work.Done, [](const auto &Pass) { return !Pass.second.Errors.empty(); });
  const bool Whole = Failed == Work.Done.end();
  if (Whole && !Store.isTemporary()) {
    Outcome Portable = Result;
    for (Finding &Each : Portable.Findings)
      Each.mapPaths([&](StringRef Path) { return Store.portable(Path); });
    for (std::string &Header : Portable.ProjectHeaders)
      Header = Store.portable(Header);
    Store.store(Work.Key, Portable);
  }
  if (!Whole) {
    const std::vector<Remark> &Errors = Failed->second.Errors;
    Failure Lost{canonicalPath(Source.File), Errors.front().Message, {}};
    if (!Errors.front().File.empty()) {
      Lost.Cause += " (" + Source.Commands->Passes[Failed->first].name() +
                    " pass); the code that depends on this was not checked";
      Lost.Errors = Errors;
    }
    Out.Failures.push_back(std::move(Lost));
    if (!Given.FixErrors)
      for (Finding &Each : Result.Findings)
        Each.Fix.clear();
  }
  Work.Done.clear();
  publish(Source, std::move(Result), Whole);
}

void Linter::publish(const Target &Source, Outcome Result, bool Whole) {
  const auto IsWanted = [&](const Remark &Where) {
    return llvm::is_contained(Source.ForHeaders, Where.File);
  };
  for (Finding &Each : Result.Findings)
    if (Source.Requested || IsWanted(Each.Main) ||
        llvm::any_of(Each.Notes, IsWanted))
      Out.Findings.push_back(std::move(Each));
  for (const std::string &Header : Source.ForHeaders)
    if (Whole && llvm::none_of(Result.ProjectHeaders, [&](StringRef Path) {
          return canonicalPath(Path) == Header;
        }))
      MissedHeaders.push_back(Header);
  Out.Files.insert(canonicalPath(Source.File));
  showProgress(Given, "[" + Twine(++Finished) + "/" + Twine(Total) + "] " +
                          llvm::sys::path::filename(Source.File));
}

} // namespace cudatidy
