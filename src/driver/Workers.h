// Runs each piece of work in a process of its own, so that a crash or an
// endless parse costs one file and its memory goes back at once.
#pragma once

#include "Llvm.h"

#include <chrono>
#include <functional>
#include <list>
#include <map>

namespace cudatidy {

struct WorkResult {
  enum class State : uint8_t { Done, Crashed, TimedOut };
  State Ended = State::Done;
  /// What the work returned, or the cause of its failure.
  std::string Text;
};

/// The calling process must have no other thread.
class Workers {
public:
  /// With \p ShowTimes, each label is printed with its work's CPU time.
  Workers(unsigned Count, unsigned TimeoutSeconds, bool ShowTimes)
      : Count(Count), TimeoutSeconds(TimeoutSeconds), ShowTimes(ShowTimes) {}

  /// \p Work runs in a child, higher priorities first. \p Done runs here, and
  /// may submit more.
  void submit(std::string Label, uint64_t Priority,
              std::function<std::string()> Work,
              std::function<void(WorkResult)> Done);

  /// Returns 0 when all is done, or the signal that interrupted it. No child
  /// outlives the call.
  int run();

private:
  using Clock = std::chrono::steady_clock;
  struct Task {
    std::string Label;
    std::function<std::string()> Work;
    std::function<void(WorkResult)> Done;
    int Process = 0;
    int Pipe = -1;
    Clock::time_point Deadline = Clock::time_point::max();
    std::string Output = "";
  };

  void start(Task Next);
  void collect();
  WorkResult reap(Task &Child, bool Kill) const;

  unsigned Count;
  unsigned TimeoutSeconds;
  bool ShowTimes;
  std::multimap<uint64_t, Task, std::greater<>> Queue;
  std::list<Task> Running;
};

} // namespace cudatidy
