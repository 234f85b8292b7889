#include "driver/Baseline.h"
#include "driver/Export.h"
#include "driver/Fixes.h"
#include "driver/Git.h"
#include "driver/Help.h"
#include "driver/Linter.h"
#include "driver/report/Formats.h"

#include "clang-tidy/ClangTidy.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <malloc.h>

using llvm::errs;
using llvm::outs;

namespace cudatidy {
namespace {

enum ExitStatus : uint8_t { Clean = 0, HasFindings = 1, NotAnalysed = 2 };

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

class Program {
public:
  explicit Program(const Flags &Given) : Given(Given) {}

  int run() {
    const std::string Current = canonicalPath(".");
    Results.Root = workTreeOf(Current).value_or(Current);
    if (auto Error = dispatch())
      Results.Failures.push_back({"", toString(std::move(Error)), {}});
    if (Signal) {
      std::ignore = std::raise(Signal);
      return NotAnalysed;
    }
    if (Reports)
      print();
    outs().flush();
    if (outs().has_error()) {
      Results.Failures.push_back(
          {"", "cannot write the report: " + outs().error().message(), {}});
      outs().clear_error();
    }
    printFailures(Results, errs());
    if (!Given.Quiet && !Summary.empty())
      errs() << "cuda-tidy: " << Summary << "\n";
    if (!Results.Failures.empty())
      return NotAnalysed;
    return Results.Findings.empty() ? Clean : HasFindings;
  }

private:
  llvm::Error dispatch() {
    if (!Given.Explain.empty())
      return explain();
    // IDEs ask clang-tidy's compiler where its built-in headers are.
    if (Given.CompileFlags &&
        llvm::is_contained(*Given.CompileFlags, "-print-resource-dir")) {
      outs() << resourceDirectory() << "\n";
      return llvm::Error::success();
    }
    const bool Describes =
        Given.ListChecks || Given.DumpConfig || Given.VerifyConfig;
    Reports = !Describes && !Given.ShowCommands && Given.ExportDatabase.empty();
    Expected<Configuration> Config = Configuration::create(Given);
    if (!Config)
      return Config.takeError();
    if (Describes)
      return describe(*Config);
    std::optional<Baseline> Known;
    if (!Given.Baseline.empty())
      if (auto Error = Baseline::read(Given.Baseline).moveInto(Known))
        return Error;
    if (auto Error =
            Given.Merge ? mergeJson(Given.Paths, Results) : lint(*Config))
      return Error;
    return Reports && !Signal ? conclude(Known) : llvm::Error::success();
  }

  llvm::Error explain() const {
    const StringRef Page = checkPage(Given.Explain);
    if (Page.empty())
      return failure("no CUDA check is called '" + Given.Explain +
                     "'; --list-checks names them");
    outs() << Page;
    return llvm::Error::success();
  }

  llvm::Error describe(Configuration &Config) const {
    Expected<const Settings *> Found = Config.forFile(
        absolutePath(Given.Paths.empty() ? "-" : Given.Paths[0]));
    if (!Found)
      return Found.takeError();
    if (Given.ListChecks) {
      outs() << "Enabled checks:";
      for (const std::string &Name : (*Found)->EnabledChecks)
        outs() << "\n    " << Name;
      outs() << "\n\n";
    } else if (Given.DumpConfig) {
      tidy::ClangTidyOptions Options = (*Found)->Options;
      Options.CheckOptions = tidy::getCheckOptions(Options, false, false);
      outs() << tidy::configurationAsText(Options) << "\n";
    } else {
      outs() << "No config errors detected.\n";
    }
    return llvm::Error::success();
  }

  llvm::Error lint(Configuration &Config) {
    Selection Files(Given, Config, Results);
    Expected<std::vector<Target>> Targets = Files.select();
    if (!Targets)
      return Targets.takeError();
    if (Given.ShowCommands)
      showCommands(*Targets, Files.databasePath(), outs());
    if (!Given.ExportDatabase.empty())
      return exportDatabase(*Targets, Given.ExportDatabase,
                            Files.databasePath());
    if (!Reports)
      return llvm::Error::success();

    const size_t Idle = std::erase_if(*Targets, [](const Target &Each) {
      return Each.Config->EnabledChecks.empty();
    });
    if (Idle && Targets->empty() && !Given.AllowNoChecks)
      return failure("no check is on, so nothing was analysed");
    if (!Given.Quiet) {
      for (const std::string &File : Files.skipped())
        errs() << "cuda-tidy: skipped " << Results.relative(File)
               << ": it has no CUDA code, and no CUDA file includes it\n";
      if (Files.databasePath().empty() && !Given.CompileFlags &&
          !Targets->empty())
        errs() << "cuda-tidy: no compile_commands.json, so default flags are "
                  "used; for the "
                  "project's own, run `cmake -B build "
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON`\n";
    }
#ifdef __GLIBC__
    // Each worker is a fork, whose cost grows with what a large database left.
    malloc_trim(0);
#endif
    Linter Run(Given, Results);
    Signal = Run.run(*Targets);
    if (!Signal)
      Signal = Run.run(Files.alone(Run.takeMissedHeaders()));
    CacheHits = Run.cacheHits();
    return llvm::Error::success();
  }

  llvm::Error conclude(const std::optional<Baseline> &Known) {
    Results.normalise();
    size_t Listed = 0;
    if (!Given.WriteBaseline.empty()) {
      if (!Results.Failures.empty())
        return failure("the baseline was not written, since it would lack the "
                       "files that could not be analysed");
      const Baseline Present(Results);
      if (auto Error = Present.write(Given.WriteBaseline))
        return Error;
      Listed = Present.subtractFrom(Results);
    } else if (Known) {
      Listed = Known->subtractFrom(Results);
    }
    summarise(Listed);
    if (!Given.ExportFixes.empty())
      if (auto Error = exportFixes(Results, Given.ExportFixes))
        return Error;
    if (Given.Fix) {
      const FixCount Count = applyFixes(Results);
      Summary += "; fixed " + std::to_string(Count.Applied);
      if (Count.Conflicting)
        Summary += ", and left " + std::to_string(Count.Conflicting) +
                   " whose fixes overlap (run again)";
    }
    return llvm::Error::success();
  }

  void summarise(size_t Listed) {
    if (Results.Files.empty() && Results.Failures.empty()) {
      Summary = "nothing to analyse";
      return;
    }
    const size_t Whole =
        Results.Files.size() -
        llvm::count_if(Results.Failures, [&](const Failure &Lost) {
          return Results.Files.contains(Lost.File);
        });
    Summary = counted(Results.Findings.size(), "finding") + ", " +
              counted(Whole, "file") + " analysed";
    if (CacheHits)
      Summary += " (" + std::to_string(CacheHits) + " from the cache)";
    if (!Results.Failures.empty())
      Summary += ", " + std::to_string(Results.Failures.size()) +
                 " could not be analysed";
    if (Listed)
      Summary += "; " + counted(Listed, "finding") + " in the baseline";
  }

  void print() const {
    switch (Given.Output) {
    case Format::Text:
      outs().enable_colors(Given.Colour.value_or(
          outs().has_colors() && !llvm::sys::Process::GetEnv("NO_COLOR")));
      printText(Results, outs());
      break;
    case Format::Json:
      printJson(Results, outs());
      break;
    case Format::Sarif:
      printSarif(Results, outs());
      break;
    case Format::GitHub:
      printGitHub(Results, outs());
      break;
    case Format::GitLab:
      printGitLab(Results, outs());
      break;
    }
  }

  const Flags &Given;
  Report Results;
  /// Whether this run is one that prints a report.
  bool Reports = false;
  int Signal = 0;
  unsigned CacheHits = 0;
  std::string Summary;
};

} // namespace
} // namespace cudatidy

int main(int Count, const char **Arguments) {
  const auto Given =
      cudatidy::parseFlags({Arguments, static_cast<size_t>(Count)});
  if (!Given)
    return cudatidy::NotAnalysed;
  // Past a file size limit, a write to the cache has to fail, not kill.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  return cudatidy::Program(*Given).run();
}
