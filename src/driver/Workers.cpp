#include "driver/Workers.h"

#include "driver/Signals.h"

#include "clang/Basic/Stack.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudatidy {
namespace {

volatile std::sig_atomic_t Interrupted = 0;

void handleSignals(void (*Handler)(int)) {
  for (const int Signal : StopSignals) {
    struct sigaction Action = {};
    // What nohup or the shell has told the run to ignore stays ignored.
    if (sigaction(Signal, nullptr, &Action) == 0 &&
        Action.sa_handler == SIG_IGN && Signal != SIGTERM)
      continue;
    Action = {};
    Action.sa_handler = Handler;
    sigaction(Signal, &Action, nullptr);
  }
}

[[noreturn]] void runChild(const std::function<std::string()> &Work, int Pipe,
                           pid_t Parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  // Standard output holds the report alone.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  // A new thread has a heap of its own. The gaps in the parent's would each
  // cost the copy of a page, and a large database leaves many.
  llvm::thread Worker(std::optional<unsigned>(DesiredStackSize),
                      [&] { Out << Work(); });
  const Uninterrupted LeftToTheWorker;
  Worker.join();
  _exit(0);
}

} // namespace

void Workers::submit(std::string Label, uint64_t Priority,
                     std::function<std::string()> Work,
                     std::function<void(WorkResult)> Done) {
  Queue.emplace(Priority,
                Task{std::move(Label), std::move(Work), std::move(Done)});
}

int Workers::run() {
  handleSignals([](int Signal) { Interrupted = Signal; });
  while (!Interrupted && !(Queue.empty() && Running.empty())) {
    if (Running.size() < Count && !Queue.empty())
      start(std::move(Queue.extract(Queue.begin()).mapped()));
    else
      collect();
  }
  // SIGTERM lets a worker finish the cache entry that it is writing.
  for (Task &Child : Running) {
    kill(Child.Process, SIGTERM);
    reap(Child, /*Kill=*/false);
  }
  Running.clear();
  handleSignals(SIG_DFL);
  return Interrupted;
}

void Workers::start(Task Next) {
  int Ends[2] = {-1, -1};
  const pid_t Parent = getpid();
  {
    // A signal must not reach the child while it has the parent's handlers.
    const Uninterrupted Guard;
    Next.Process = pipe2(Ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (Next.Process == 0)
      handleSignals(SIG_DFL);
  }
  if (Next.Process == 0)
    runChild(Next.Work, Ends[1], Parent);
  const std::string Problem = llvm::sys::StrError();
  close(Ends[1]);
  if (Next.Process < 0) {
    close(Ends[0]);
    Next.Done(
        {WorkResult::State::Crashed, "cannot start a worker: " + Problem});
    return;
  }
  Next.Pipe = Ends[0];
  if (TimeoutSeconds)
    Next.Deadline = Clock::now() + std::chrono::seconds(TimeoutSeconds);
  Running.push_back(std::move(Next));
}

void Workers::collect() {
  std::vector<pollfd> Pipes;
  for (const Task &Child : Running)
    Pipes.push_back({Child.Pipe, POLLIN, 0});
  constexpr int TickMilliseconds = 200;
  if (poll(Pipes.data(), Pipes.size(), TickMilliseconds) < 0)
    return;
  auto Child = Running.begin();
  for (const pollfd &Pipe : Pipes) {
    char Chunk[65536];
    const ssize_t Size = Pipe.revents ? read(Pipe.fd, Chunk, sizeof Chunk) : -1;
    if (Size > 0)
      Child->Output.append(Chunk, Size);
    const bool Late = Size < 0 && Clock::now() > Child->Deadline;
    if (Size != 0 && !Late) {
      ++Child;
      continue;
    }
    WorkResult Result = reap(*Child, Late);
    const auto Done = std::move(Child->Done);
    Child = Running.erase(Child);
    if (!Interrupted)
      Done(std::move(Result));
  }
}

WorkResult Workers::reap(Task &Child, bool Kill) const {
  if (Kill)
    kill(Child.Process, SIGKILL);
  close(Child.Pipe);
  int Status = 0;
  rusage Used = {};
  llvm::sys::RetryAfterSignal(-1, wait4, Child.Process, &Status, 0, &Used);
  if (ShowTimes) {
    timeval Total = {};
    timeradd(&Used.ru_utime, &Used.ru_stime, &Total);
    llvm::errs() << llvm::format("%4ld.%03ld s  ", Total.tv_sec,
                                 Total.tv_usec / 1000)
                 << Child.Label << "\n";
  }
  if (Kill)
    return {WorkResult::State::TimedOut, "it ran past the time limit of " +
                                             std::to_string(TimeoutSeconds) +
                                             " s (see --timeout)"};
  if (WIFSIGNALED(Status))
    return {WorkResult::State::Crashed, std::string("Clang crashed on it (") +
                                            strsignal(WTERMSIG(Status)) + ")"};
  if (WEXITSTATUS(Status) != 0)
    return {WorkResult::State::Crashed,
            "Clang crashed on it with a fatal error"};
  return {WorkResult::State::Done, std::move(Child.Output)};
}

} // namespace cudatidy
