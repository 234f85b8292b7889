#include "driver/Layers.h"

namespace cudatidy {

std::string Layers::commandKey(const ParseRequest &Request) const {
  const Target &Source = *Request.Source;
  // Only the commands translated from nvcc's can be free of relative paths.
  const bool Absolute =
      Source.Commands->Language == nvcc::Dialect::Nvcc &&
      !Source.Config->Options.ExtraArgs &&
      !Source.Config->Options.ExtraArgsBefore &&
      llvm::none_of(Request.Pass->Arguments, [](StringRef Word) {
        return Word.consume_front("-include") && !Word.starts_with("/");
      });
  // Clang ignores a system folder that is named again.
  llvm::StringSet<> System;
  Strings Words;
  for (const std::string &Word : Request.Pass->Arguments) {
    StringRef Folder = Word;
    const bool IsSystem = Folder.consume_front("-isystem");
    const bool Searched =
        (IsSystem || Folder.consume_front("-I")) && Folder.starts_with("/");
    if (!Searched || !System.contains(Files.folder(Folder)))
      Words.push_back(Word);
    if (Searched && IsSystem)
      System.insert(Files.folder(Folder));
  }
  return Store.key(pack(Words, Absolute ? "" : Source.Directory,
                        Store.prefix().str(), Store.root().str()));
}

void Layers::follow(Route &Way, std::vector<Stage> Stages) {
  Way.Stages = std::move(Stages);
  Way.Keys.resize(1);
  for (const Stage &Next : Way.Stages)
    Way.Keys.push_back(hashOf(pack(Way.Keys.back(), Next.Text, Next.Early)));
}

void Layers::regroup(ArrayRef<std::shared_ptr<Route>> Routes) {
  llvm::StringMap<std::vector<Route *>> ByCommand;
  for (const auto &Way : Routes)
    if (Way->Who.Request.VfsOverlay.empty() &&
        (Way->Stages.empty() || !stored(Way->Keys.back())))
      ByCommand[Way->Keys.front()].push_back(Way.get());
  for (const auto &[Key, Alike] : ByCommand) {
    if (Alike.size() < 2)
      continue;
    std::vector<Traveller> Plans;
    for (const Route *Way : Alike) {
      const Target &Source = *Way->Who.Request.Source;
      Plans.push_back({Way->Who.Leading,
                       Outline(Source.File, *Source.Commands, Files),
                       Way->StayPut});
    }
    for (auto &&[Way, Stages] : llvm::zip_equal(Alike, sharedRoutes(Plans)))
      follow(*Way, std::move(Stages));
  }
}

const Layer *Layers::stored(const std::string &Key) {
  Node &Known = Nodes[Key];
  if (!Store.isTemporary() && !Known.Started && LookedUp.insert(Key).second)
    if (auto Found = Store.load<Layer>(Key);
        Found && Store.dependenciesHold(Found->DependencyIDs) &&
        llvm::all_of(Found->Parts, [&](const Layer::Part &Part) {
          return Store.blobIsWhole(Part.Blob);
        })) {
      Known.Built = std::move(Found);
      Known.Started = Known.Settled = true;
    }
  return Known.Built ? &*Known.Built : nullptr;
}

/// Returns how many stages a file of an earlier run had in common with \p Keys,
/// as run-clang-tidy and hooks give a project a few files at a time.
size_t Layers::meetEarlierFiles(const Strings &Keys) {
  constexpr size_t Remembered = 4096;
  const std::string Name = hashOf("met " + Keys.front());
  Strings Met = Store.load<Strings>(Name).value_or(Strings());
  const size_t Known =
      llvm::partition_point(Keys,
                            [&](const std::string &Key) {
                              return llvm::is_contained(Met, Key);
                            }) -
      Keys.begin();
  if (Met.size() > Remembered)
    Met.clear();
  Met.insert(Met.end(),
             Keys.begin() + static_cast<ptrdiff_t>(Met.empty() ? 0 : Known),
             Keys.end());
  Store.store(Name, Met);
  return std::max<size_t>(Known, 1) - 1;
}

/// Refuses if text that a header has overtaken tests a macro of that header's.
bool Layers::standOn(Route &Way, size_t Depth, const Layer &Base) {
  const size_t Known = Way.StayPut.size();
  std::vector<StringRef> Reserved;
  const auto IsEarly = [](const Stage &Each) { return Each.Early; };
  for (const auto &[Each, Names] : llvm::zip(
           llvm::make_filter_range(Way.Stages, IsEarly), Base.EarlyNames)) {
    if (llvm::any_of(Each.Overtaken.Tested,
                     [&](StringRef Name) { return Names.changes(Name); }))
      Way.StayPut.push_back(Each.Text);
    llvm::copy_if(Each.Overtaken.Changed, std::back_inserter(Reserved),
                  [&](StringRef Name) { return Names.mentions(Name); });
  }
  if (Way.StayPut.size() > Known)
    return false;
  Way.Who.Request.Reserved = std::move(Reserved);
  Way.Reached = Depth;
  Way.Who.Request.Base = &Base;
  Way.Who.Request.SkipBytes = Depth ? Way.Stages[Depth - 1].End : 0;
  return true;
}

void Layers::serve(std::vector<Client> Clients, bool ForNextEdit) {
  std::vector<std::shared_ptr<Route>> Routes;
  Routes.reserve(Clients.size());
  for (Client &Who : Clients)
    Routes.push_back(std::make_shared<Route>(Route{std::move(Who)}));
  plan(Routes, ForNextEdit);
}

void Layers::plan(ArrayRef<std::shared_ptr<Route>> Routes, bool ForNextEdit) {
  for (const auto &Way : Routes) {
    *Way = {std::move(Way->Who), std::move(Way->StayPut)};
    Way->Who.Request.dropBase();
    Way->Keys = {commandKey(Way->Who.Request)};
    follow(*Way, directRoute(*Way->Who.Leading));
  }
  if (!ForNextEdit)
    regroup(Routes);
  llvm::StringMap<unsigned> Users;
  for (const auto &Way : Routes)
    for (const std::string &Key : Way->Keys)
      ++Users[Key];
  for (const auto &Way : Routes) {
    const Strings &Keys = Way->Keys;
    const size_t Common =
        ForNextEdit && !stored(Keys.back()) ? meetEarlierFiles(Keys) : 0;
    for (size_t Depth = Keys.size(); Depth-- > 0;) {
      if (const Layer *Base = stored(Keys[Depth]);
          Base && standOn(*Way, Depth, *Base))
        break;
      // A layer costs about one parse of its headers, so it pays from the
      // second user on. It goes where its users part ways.
      const bool Last = Depth + 1 == Keys.size();
      const unsigned Sharing = Users[Keys[Depth]];
      // An early stage has a layer of its own, which lists no names but its.
      const bool Border = Last || Way->Stages[Depth].Early ||
                          (Depth && Way->Stages[Depth - 1].Early);
      if ((ForNextEdit && (Last || Depth == 0 || Depth == Common)) ||
          (Sharing > 1 && (Border || Sharing > Users[Keys[Depth + 1]])))
        Way->Stops.insert(Way->Stops.begin(), Depth);
    }
    advance(Way, 0);
  }
  if (!Refused.empty())
    plan(std::exchange(Refused, {}), false);
}

void Layers::advance(const std::shared_ptr<Route> &Way, size_t Stop) {
  if (Stop == Way->Stops.size() || Store.prefix().empty()) {
    Way->Who.Ready(Way->Who.Request);
    return;
  }
  const size_t Depth = Way->Stops[Stop];
  Node &Next = Nodes[Way->Keys[Depth]];
  const auto Continue = [this, Way, Stop, Depth, &Next] {
    // Headers that do not parse alone are left to the file itself.
    if (Next.Built && !standOn(*Way, Depth, *Next.Built))
      Refused.push_back(Way);
    else
      advance(Way, Next.Built ? Stop + 1 : Way->Stops.size());
  };
  if (Next.Settled) {
    Continue();
    return;
  }
  Next.Waiting.emplace_back(Continue);
  if (!std::exchange(Next.Started, true))
    build(*Way, Depth);
}

void Layers::build(const Route &Way, size_t Depth) {
  std::string Directives;
  for (size_t Step = Way.Reached; Step < Depth; ++Step)
    Directives += Way.Stages[Step].Text;
  const bool Early = Depth && Way.Stages[Depth - 1].Early;
  const ParseRequest Request = Way.Who.Request;
  std::string Label = Request.Pass->name() + " precompile " +
                      (Request.Base ? "" : "prelude ") + Directives;
  llvm::replace(Label, '\n', ' ');
  Pool.submit(
      std::move(Label), UINT64_MAX,
      [this, Request, Directives, Early] {
        return pack(precompile(Request, Directives, Early, Store));
      },
      [this, Early, Base = Request.Base,
       Key = Way.Keys[Depth]](const WorkResult &Work) {
        Node &Finished = Nodes[Key];
        auto Result = Work.Ended == WorkResult::State::Done
                          ? unpack<ParseResult>(Work.Text)
                          : std::nullopt;
        if (Result && !Result->Built.Blob.empty()) {
          Layer &New = Finished.Built.emplace(Base ? *Base : Layer());
          Store.noteBlob(Result->Built.Blob);
          New.Parts.push_back(std::move(Result->Built));
          New.DependencyIDs.push_back(
              Store.storeDependencies(std::move(Result->Read)));
          llvm::append_range(New.ProjectHeaders, Result->ProjectHeaders);
          New.Use = std::move(Result->Use);
          if (Early)
            New.EarlyNames.push_back(std::move(Result->Names));
          Store.store(Key, New);
        }
        Finished.Settled = true;
        for (const auto &Continue : std::exchange(Finished.Waiting, {}))
          Continue();
        plan(std::exchange(Refused, {}), false);
      });
}

} // namespace cudatidy
