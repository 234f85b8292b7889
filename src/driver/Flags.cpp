#include "driver/Flags.h"

#include "Version.h"
#include "nvcc/Paths.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace cl = llvm::cl;

namespace cudatidy {
namespace {

cl::OptionCategory Ours("cuda-tidy options");
cl::OptionCategory Stock("Options shared with clang-tidy");

template <class T> struct Flag : cl::opt<T> {
  template <class... More>
  Flag(cl::OptionCategory &Group, StringRef Name, StringRef ValueName,
       StringRef Help, const More &...Rest)
      : cl::opt<T>(Name, cl::value_desc(ValueName), cl::desc(Help),
                   cl::cat(Group), Rest...) {}

  std::optional<T> given() const {
    return this->getNumOccurrences() ? std::optional<T>(*this) : std::nullopt;
  }
};
using Text = Flag<std::string>;
using Switch = Flag<bool>;
using Number = Flag<unsigned>;

cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...] [-- FLAGS]"),
                            cl::cat(Ours));
Number Jobs(Ours, "j", "N", "Files to analyse at once (default: all cores)",
            cl::Prefix);
Text CudaPath(Ours, "cuda-path", "DIR",
              "The CUDA toolkit to read headers from");
Text Explain(Ours, "explain", "CHECK", "Print a check's page");
Text ExportDatabase(Ours, "export-database", "DIR",
                    "Write a database that stock Clang tools can read");
Switch ShowCommands(Ours, "show-commands", "",
                    "Print the toolkit found and each file's Clang commands");
Flag<Format> Output(
    Ours, "format", "FORMAT", "How to print the report", cl::init(Format::Text),
    cl::values(
        clEnumValN(Format::Text, "text", "As clang-tidy does"),
        clEnumValN(Format::Json, "json", "For programs, and for --merge"),
        clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
        clEnumValN(Format::GitHub, "github", "GitHub Actions annotations"),
        clEnumValN(Format::GitLab, "gitlab", "GitLab code quality")));
Text Baseline(Ours, "baseline", "FILE",
              "Leave out the findings that FILE lists");
Text WriteBaseline(Ours, "write-baseline", "FILE",
                   "List the present findings in FILE");
Text ChangedSince(Ours, "changed-since", "REF",
                  "Analyse only what the changes since a git ref affect");
Text Shard(Ours, "shard", "I/N", "Analyse the I-th of N parts of the files");
Switch Merge(Ours, "merge", "", "Combine the JSON reports given as PATHs");
Text CacheDirectory(Ours, "cache-dir", "DIR",
                    "Where to keep the cache (default: ~/.cache/cuda-tidy)");
Number CacheSize(Ours, "cache-size", "MB", "The cache's limit (default: 4096)",
                 cl::init(4096));
Switch NoCache(Ours, "no-cache", "", "Neither read nor write the cache");
Switch Timings(Ours, "timings", "", "Print the CPU time of each parse");
Switch Plain(Ours, "plain", "",
             "Use no cache and no shortcut; the findings are the same");
Number Timeout(Ours, "timeout", "SECONDS",
               "Give up on one parse after this long (default: 300; 0: never)",
               cl::init(300));

Text BuildPath(Stock, "p", "BUILD", "The folder with compile_commands.json");
Text Checks(Stock, "checks", "GLOBS", "Checks to add, or with '-' to remove");
Text WarningsAsErrors(Stock, "warnings-as-errors", "GLOBS",
                      "Checks to print as errors");
Text HeaderFilter(Stock, "header-filter", "REGEX",
                  "Headers to report on (default: all of the project's)");
Text ExcludeHeaderFilter(Stock, "exclude-header-filter", "REGEX",
                         "Headers not to report on");
Switch SystemHeaders(Stock, "system-headers", "",
                     "Let stock checks report on system headers");
Text LineFilter(Stock, "line-filter", "JSON",
                "Report on these files and lines only");
Text Config(Stock, "config", "YAML", "Use this configuration, not .clang-tidy");
Text ConfigFile(Stock, "config-file", "FILE",
                "Read the configuration from FILE");
Switch Fix(Stock, "fix", "", "Apply the fixes");
Switch FixErrors(Stock, "fix-errors", "",
                 "Apply them even in files with compile errors");
Switch FixNotes(Stock, "fix-notes", "",
                "Also apply the fixes in stock checks' notes");
Text ExportFixes(Stock, "export-fixes", "FILE",
                 "Write the findings for clang-apply-replacements");
Switch ListChecks(Stock, "list-checks", "", "List the checks that are on");
Switch DumpConfig(Stock, "dump-config", "", "Print the configuration");
Switch VerifyConfig(Stock, "verify-config", "",
                    "Check the configuration and exit");
Switch AllowNoChecks(Stock, "allow-no-checks", "",
                     "Succeed when no check is on");
Switch Quiet(Stock, "quiet", "", "Print no progress or summary");
Switch UseColor(Stock, "use-color", "", "Use colour (default: on a terminal)");
Text VfsOverlay(Stock, "vfsoverlay", "FILE", "Read files through this overlay");
cl::list<std::string> ExtraArgs("extra-arg",
                                cl::desc("Append to the Clang command"),
                                cl::cat(Stock));
cl::list<std::string> ExtraArgsBefore("extra-arg-before",
                                      cl::desc("Prepend to the Clang command"),
                                      cl::cat(Stock));
cl::list<std::string> RemovedArgs("removed-arg",
                                  cl::desc("Remove from the Clang command"),
                                  cl::cat(Stock));

// Tools that call clang-tidy pass these, which have no effect here.
Text FormatStyle(Stock, "format-style", "STYLE", "", cl::Hidden);
Text Load(Stock, "load", "PLUGIN", "", cl::Hidden);
Text StoreProfile(Stock, "store-check-profile", "DIR", "", cl::Hidden);
Switch Profile(Stock, "enable-check-profile", "", "", cl::Hidden);
Switch Alpha(Stock, "allow-enabling-analyzer-alpha-checkers", "", "",
             cl::Hidden);

std::string cacheDirectory() {
  if (NoCache || Plain || !VfsOverlay.empty())
    return "";
  if (!CacheDirectory.empty())
    return absolutePath(CacheDirectory);
  SmallString<128> User;
  return llvm::sys::path::cache_directory(User) ? joinPath(User, "cuda-tidy")
                                                : "";
}

} // namespace

std::optional<Flags> parseFlags(ArrayRef<const char *> Arguments) {
  Flags Result;
  const ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Word) { return Word == "--"; });
  if (Own.size() < Arguments.size())
    Result.CompileFlags.emplace(Own.end() + 1, Arguments.end());

  cl::HideUnrelatedOptions({&Ours, &Stock});
  // Editors read the version of LLVM from a line of this form.
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "LLVM version " LLVM_VERSION_STRING "\ncuda-tidy " << Version
        << "\n";
  });
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Own.size()), Own.data(),
          "finds bugs where host meets device in CUDA code\n\n"
          "Exit status: 0 clean, 1 findings, 2 something could not be "
          "analysed.\n",
          &llvm::errs()))
    return std::nullopt;

  Result.Paths = Paths;
  Result.BuildPath = BuildPath;
  Result.CudaPath = CudaPath;
  Result.ExtraArgs = ExtraArgs;
  Result.ExtraArgsBefore = ExtraArgsBefore;
  Result.RemovedArgs = RemovedArgs;
  Result.ChangedSince = ChangedSince;
  Result.Shard = Shard;
  Result.VfsOverlay = VfsOverlay;
  Result.Checks = Checks.given();
  Result.WarningsAsErrors = WarningsAsErrors.given();
  Result.HeaderFilter = HeaderFilter.given();
  Result.ExcludeHeaderFilter = ExcludeHeaderFilter.given();
  Result.Config = Config;
  Result.ConfigFile = ConfigFile;
  Result.LineFilter = LineFilter;
  Result.SystemHeaders = SystemHeaders;
  Result.AllowNoChecks = AllowNoChecks;
  Result.Output = Output;
  Result.Colour = UseColor.given();
  Result.Quiet = Quiet;
  Result.Fix = Fix || FixErrors || FixNotes;
  Result.FixErrors = FixErrors;
  Result.FixNotes = FixNotes;
  Result.ExportFixes = ExportFixes;
  Result.Baseline = Baseline;
  Result.WriteBaseline = WriteBaseline;
  Result.Jobs =
      Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count();
  Result.TimeoutSeconds = Timeout;
  Result.CacheDirectory = cacheDirectory();
  Result.CacheMegabytes = CacheSize;
  Result.Plain = Plain;
  Result.Timings = Timings;
  Result.ListChecks = ListChecks;
  Result.DumpConfig = DumpConfig;
  Result.VerifyConfig = VerifyConfig;
  Result.ShowCommands = ShowCommands;
  Result.Merge = Merge;
  Result.Explain = Explain;
  Result.ExportDatabase = ExportDatabase;
  return Result;
}

} // namespace cudatidy
