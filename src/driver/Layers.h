// Decides which leading headers are worth precompiling, builds them once, and
// hands each parse the deepest layer that fits it.
#pragma once

#include "driver/Frontend.h"
#include "driver/Preamble.h"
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

  Layers(Cache &Store, Workers &Pool) : Store(Store), Pool(Pool) {}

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
  /// Keys[N] names the layer that holds the first N steps.
  struct Route {
    Client Who;
    Strings Keys;
    std::vector<size_t> Stops;
    size_t Reached = 0;
  };

  Strings keysFor(const Client &Who) const;
  const Layer *stored(const std::string &Key);
  void standOn(Route &Way, size_t Depth, const Layer &Base) const;
  void advance(const std::shared_ptr<Route> &Way, size_t Stop);
  void build(const Route &Way, size_t Depth);

  Cache &Store;
  Workers &Pool;
  std::map<std::string, Node> Nodes;
  llvm::StringSet<> LookedUp;
};

} // namespace cudatidy
