#include "driver/Layers.h"

namespace cudatidy {

Strings Layers::keysFor(const Client &Who) const {
  const Target &Source = *Who.Request.Source;
  // Only the commands translated from nvcc's can be free of relative paths.
  const bool Absolute =
      Source.Commands->Language == nvcc::Dialect::Nvcc &&
      !Source.Config->Options.ExtraArgs &&
      !Source.Config->Options.ExtraArgsBefore &&
      llvm::none_of(Who.Request.Pass->Arguments, [](StringRef Word) {
        return Word.consume_front("-include") && !Word.starts_with("/");
      });
  Strings Keys{Store.key(pack(Who.Request.Pass->Arguments,
                              Absolute ? "" : Source.Directory,
                              Store.prefix().str(), Store.root().str()))};
  for (const Preamble::Step &Step : Who.Leading->Steps)
    Keys.push_back(hashOf(Keys.back() + Step.Text));
  return Keys;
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

void Layers::standOn(Route &Way, size_t Depth, const Layer &Base) const {
  Way.Reached = Depth;
  Way.Who.Request.Base = &Base;
  Way.Who.Request.SkipBytes = Depth ? Way.Who.Leading->Steps[Depth - 1].End : 0;
}

void Layers::serve(std::vector<Client> Clients, bool ForNextEdit) {
  std::vector<std::shared_ptr<Route>> Routes;
  llvm::StringMap<unsigned> Users;
  for (Client &Who : Clients) {
    Strings Keys = keysFor(Who);
    for (const std::string &Key : Keys)
      ++Users[Key];
    Routes.push_back(
        std::make_shared<Route>(Route{std::move(Who), std::move(Keys), {}, 0}));
  }
  for (const auto &Way : Routes) {
    const Strings &Keys = Way->Keys;
    for (size_t Depth = Keys.size(); Depth-- > 0;) {
      if (const Layer *Base = stored(Keys[Depth])) {
        standOn(*Way, Depth, *Base);
        break;
      }
      // A layer costs about one parse of its headers, so it pays from the
      // second user on. It goes where its users part ways.
      const bool Last = Depth + 1 == Keys.size();
      const unsigned Sharing = Users[Keys[Depth]];
      if ((ForNextEdit && (Last || Depth == 0)) ||
          (Sharing > 1 && (Last || Sharing > Users[Keys[Depth + 1]])))
        Way->Stops.insert(Way->Stops.begin(), Depth);
    }
    advance(Way, 0);
  }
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
    if (Next.Built)
      standOn(*Way, Depth, *Next.Built);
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
    Directives += Way.Who.Leading->Steps[Step].Text;
  const ParseRequest Request = Way.Who.Request;
  std::string Label = Request.Pass->name() + " precompile " +
                      (Request.Base ? "" : "prelude ") + Directives;
  llvm::replace(Label, '\n', ' ');
  Pool.submit(
      std::move(Label), UINT64_MAX,
      [this, Request, Directives] {
        return pack(precompile(Request, Directives, Store));
      },
      [this, Base = Request.Base,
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
          Store.store(Key, New);
        }
        Finished.Settled = true;
        for (const auto &Continue : std::exchange(Finished.Waiting, {}))
          Continue();
      });
}

} // namespace cudatidy
