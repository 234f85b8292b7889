// The signals that ask a run to stop.
#pragma once

#include <csignal>

namespace cudatidy {

inline constexpr int StopSignals[] = {SIGINT, SIGTERM, SIGHUP};

/// Holds them back while it lives, so that no file is left half written.
class Uninterrupted {
public:
  Uninterrupted() {
    sigset_t Held;
    sigemptyset(&Held);
    for (const int Signal : StopSignals)
      sigaddset(&Held, Signal);
    sigprocmask(SIG_BLOCK, &Held, &Before);
  }
  Uninterrupted(const Uninterrupted &) = delete;
  Uninterrupted &operator=(const Uninterrupted &) = delete;
  ~Uninterrupted() { sigprocmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before;
};

} // namespace cudatidy
