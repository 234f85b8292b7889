// Decides which leading headers are worth precompiling, builds them once, and
// hands each parse the deepest layer that fits it.
#pragma once

#include "driver/Frontend.h"
#include "driver/Routes.h"
#include "driver/Workers.h"

namespace cudatidy {

class Layers {
public:
  struct Client {
    ParseRequest Request;
    const Preamble *Leading = nullptr;
    /// Called with the request's Base and SkipBytes filled in.
    std::function<void(ParseRequest)> Ready;
  };

  Layers(Cache &Store, Workers &Pool, Headers &Files)
      : Store(Store), Pool(Pool), Files(Files) {}

  /// With \p ForNextEdit, the prelude and a file's whole preamble are kept
  /// even if no other file shares them.
  void serve(std::vector<Client> Clients, bool ForNextEdit);

private:
  struct Node {
    std::optional<Layer> Built;
    bool Started = false;
    bool Settled = false;
    std::vector<std::function<void()>> Waiting;
  };
  /// Keys[N] names the layer that holds the first N stages.
  struct Route {
    Client Who;
    /// The headers that have proved unfit to come early in this file.
    Strings StayPut = {};
    std::vector<Stage> Stages = {};
    Strings Keys = {};
    std::vector<size_t> Stops = {};
    size_t Reached = 0;
  };

  std::string commandKey(const ParseRequest &Request) const;
  static void follow(Route &Way, std::vector<Stage> Stages);
  void plan(ArrayRef<std::shared_ptr<Route>> Routes, bool ForNextEdit);
  void regroup(ArrayRef<std::shared_ptr<Route>> Routes);
  const Layer *stored(const std::string &Key);
  size_t meetEarlierFiles(const Strings &Keys);
  static bool standOn(Route &Way, size_t Depth, const Layer &Base);
  void advance(const std::shared_ptr<Route> &Way, size_t Stop);
  void build(const Route &Way, size_t Depth);

  Cache &Store;
  Workers &Pool;
  Headers &Files;
  std::map<std::string, Node> Nodes;
  /// Those whose layer proved unfit, until they are planned again together.
  std::vector<std::shared_ptr<Route>> Refused;
  llvm::StringSet<> LookedUp;
};

} // namespace cudatidy
