#include "driver/Config.h"

#include "checks/Registry.h"
#include "driver/Archive.h"
#include "driver/Finding.h"
#include "nvcc/Paths.h"

#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

namespace path = llvm::sys::path;
using clang::tidy::ClangTidyOptions;

namespace cudatidy {
namespace {

Expected<ClangTidyOptions> parseOptions(StringRef Text, StringRef Origin) {
  // Older clang-tidy wrote this key into every configuration that it dumped.
  const std::string Current =
      llvm::Regex("^AnalyzeTemporaryDtors:.*$", llvm::Regex::Newline)
          .sub("", Text);
  std::string Problem;
  auto Parsed = tidy::parseConfigurationWithDiags(
      llvm::MemoryBufferRef(Current, Origin),
      [&](const llvm::SMDiagnostic &Error) {
        if (Problem.empty())
          Problem =
              ("line " + Twine(Error.getLineNo()) + ": " + Error.getMessage())
                  .str();
      });
  if (!Parsed)
    return failure("malformed configuration '" + Origin + "': " + Problem);
  return *Parsed;
}

Expected<ClangTidyOptions> readOptions(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  return parseOptions(*Text, Path);
}

bool isOurs(StringRef Pattern) {
  return Pattern.ltrim('-').starts_with("cuda-");
}

Strings checkNames(StringRef Patterns, bool WithStock) {
  if (WithStock) {
    ClangTidyOptions Options;
    Options.Checks = Patterns;
    return tidy::getCheckNames(Options, false, false);
  }
  const tidy::GlobList Enabled(Patterns);
  Strings Names;
  for (const CheckInfo &Check : allChecks())
    if (Enabled.contains(Check.Name))
      Names.push_back(Check.Name.str());
  return Names;
}

/// A misspelt name would otherwise leave a check off without a word.
llvm::Error verifyPattern(StringRef Pattern) {
  const StringRef Name = Pattern.ltrim("- ");
  if (Name == "*" || Name.starts_with("clang-diagnostic") ||
      !checkNames(Name, !isOurs(Name)).empty())
    return llvm::Error::success();
  const auto Distance = [&](StringRef Known) {
    return Known.edit_distance(Name);
  };
  const Strings Known = checkNames("*", true);
  return failure("no check matches '" + Name + "'; did you mean '" +
                 *llvm::min_element(Known,
                                    [&](StringRef A, StringRef B) {
                                      return Distance(A) < Distance(B);
                                    }) +
                 "'?");
}

llvm::Error verifyOption(StringRef Key) {
  const auto [Check, Option] = Key.split('.');
  if (auto Error = verifyPattern(Check))
    return Error;
  ClangTidyOptions Alone;
  Alone.Checks = Check;
  if (!tidy::getCheckOptions(Alone, false, false).contains(Key))
    return failure(Check + " has no option '" + Option +
                   "'; --explain lists its options");
  return llvm::Error::success();
}

/// Clang's driver runs a program to ask which GPU is installed, and a pull
/// request can write both that program and a configuration file.
bool mayRunProgram(StringRef Argument) {
  static const llvm::Regex Pattern(
      "^--config|-arch-tool|-arch=.*native|^(--target=|-f.*targets=.*|--"
      "offload.*=.*)?(nvptx|amdgcn)");
  return Pattern.match(Argument);
}

void append(std::optional<Strings> &To, const Strings &More) {
  if (!More.empty())
    llvm::append_range(To ? *To : To.emplace(), More);
}

} // namespace

Expected<Configuration> Configuration::create(const Flags &Given) {
  Configuration Result(Given);
  if (tidy::parseLineFilter(Given.LineFilter, Result.Global))
    return failure("malformed --line-filter");
  if (!Given.Config.empty() && !Given.ConfigFile.empty())
    return failure("--config and --config-file exclude each other");
  if (!Given.Config.empty() || !Given.ConfigFile.empty())
    if (auto Error =
            (Given.Config.empty() ? readOptions(Given.ConfigFile)
                                  : parseOptions(Given.Config, "--config"))
                .moveInto(Result.Explicit))
      return Error;
  const std::string Checks = Given.Checks.value_or("");
  // Editors turn off stock checks of other LLVM versions by name.
  for (const StringRef Pattern : splitPatterns(Checks))
    if (isOurs(Pattern) || !Pattern.starts_with("-"))
      if (auto Error = verifyPattern(Pattern))
        return failure("--checks: " + toString(std::move(Error)));
  return Result;
}

Expected<ClangTidyOptions> Configuration::fromFiles(StringRef Directory) {
  for (; !Directory.empty(); Directory = path::parent_path(Directory)) {
    const std::string Path = joinPath(Directory, ".clang-tidy");
    if (!llvm::sys::fs::is_regular_file(Path))
      continue;
    Expected<ClangTidyOptions> Own = readOptions(Path);
    if (!Own || !Own->InheritParentConfig.value_or(false))
      return Own;
    Expected<ClangTidyOptions> Parent = fromFiles(path::parent_path(Directory));
    if (Parent)
      Parent->mergeWith(*Own, 1);
    return Parent;
  }
  return ClangTidyOptions();
}

Expected<Settings> Configuration::settle(const ClangTidyOptions &Stored) const {
  const std::string Written = Stored.Checks.value_or("");
  const SmallVector<StringRef> Patterns = splitPatterns(Written);

  // Most .clang-tidy files were written for a project's C++ alone. One that
  // asks for a CUDA check is meant for us, and its stock checks are a request.
  const bool WantsStock =
      Explicit || llvm::any_of(Patterns, [](StringRef Pattern) {
        return Pattern.starts_with("cuda-");
      });
  // Editors hand over lists with the stock checks of other LLVM versions.
  const bool VerifiesStock = Given.VerifyConfig || (WantsStock && !Explicit);
  for (const StringRef Pattern : Patterns)
    if (isOurs(Pattern) || (VerifiesStock && !Pattern.starts_with("-")))
      if (auto Error = verifyPattern(Pattern))
        return failure("configuration: " + toString(std::move(Error)));
  for (const StringRef Key : Stored.CheckOptions.keys())
    if (isOurs(Key))
      if (auto Error = verifyOption(Key))
        return failure("CheckOptions: " + toString(std::move(Error)));
  std::string Checks = "-*," +
                       (WantsStock && !Written.empty() ? Written + "," : "") +
                       cudaPatterns(Written);
  if (Given.Checks)
    Checks += "," + *Given.Checks;

  Settings Result;
  Result.Global = Global;
  Result.FixNotes = Given.FixNotes;
  Result.EnabledChecks = checkNames(
      Checks, llvm::any_of(splitPatterns(Checks), [](StringRef Pattern) {
        return !isOurs(Pattern) && !Pattern.starts_with("-");
      }));
  Result.HasStockChecks = !llvm::all_of(Result.EnabledChecks, isOurs);
  ClangTidyOptions &Options = Result.Options;
  Options = ClangTidyOptions::getDefaults().merge(Stored, 1);
  if (!Result.HasStockChecks)
    for (auto &Option : llvm::make_early_inc_range(Options.CheckOptions))
      if (!isOurs(Option.getKey()))
        Options.CheckOptions.erase(Option.getKey());
  Options.Checks = Checks;
  if (Given.WarningsAsErrors)
    Options.WarningsAsErrors = Given.WarningsAsErrors;
  if (Given.HeaderFilter)
    Options.HeaderFilterRegex = Given.HeaderFilter;
  else if (!WantsStock || Options.HeaderFilterRegex.value_or("").empty())
    Options.HeaderFilterRegex = ".*";
  if (Given.ExcludeHeaderFilter)
    Options.ExcludeHeaderFilterRegex = Given.ExcludeHeaderFilter;
  if (Given.SystemHeaders)
    Options.SystemHeaders = true;
  append(Options.ExtraArgs, Given.ExtraArgs);
  append(Options.ExtraArgsBefore, Given.ExtraArgsBefore);
  append(Options.RemovedArgs, Given.RemovedArgs);
  for (const auto &Extra : {Stored.ExtraArgs, Stored.ExtraArgsBefore})
    for (const StringRef Word : Extra.value_or(Strings()))
      if (mayRunProgram(Word))
        return failure("configuration: '" + Word +
                       "' could make Clang run a program");
  for (const auto &Filter :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (std::string Problem;
        Filter && !Filter->empty() && !llvm::Regex(*Filter).isValid(Problem))
      return failure("malformed header filter '" + *Filter + "': " + Problem);
  Result.Identity = hashOf(pack(tidy::configurationAsText(Options),
                                Given.LineFilter, Given.FixNotes));
  return Result;
}

Expected<const Settings *> Configuration::forFile(StringRef File) {
  const std::string Directory = path::parent_path(File).str();
  if (const auto Known = ByDirectory.find(Directory);
      Known != ByDirectory.end())
    return Known->second;
  ClangTidyOptions Stored;
  if (!Explicit || Explicit->InheritParentConfig.value_or(false))
    if (auto Error = fromFiles(Directory).moveInto(Stored))
      return Error;
  if (Explicit)
    Stored.mergeWith(*Explicit, 2);
  const std::string Contents = tidy::configurationAsText(Stored);
  if (!ByContents.contains(Contents)) {
    Expected<Settings> Settled = settle(Stored);
    if (!Settled)
      return Settled.takeError();
    ByContents.emplace(Contents, std::move(*Settled));
  }
  return ByDirectory[Directory] = &ByContents.at(Contents);
}

} // namespace cudatidy
