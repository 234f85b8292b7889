#include "driver/Targets.h"

#include "driver/Archive.h"
#include "driver/Git.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

bool hasExtension(StringRef File, std::initializer_list<StringRef> Extensions) {
  return llvm::is_contained(Extensions, path::extension(File));
}

bool isSource(StringRef File) {
  return hasExtension(File, {".cu"}) || nvcc::isPlainSource(File);
}

Strings cudaFilesBeside(StringRef File) {
  Strings Result;
  std::error_code Error;
  for (fs::directory_iterator It(path::parent_path(File), Error), End;
       It != End && !Error; It.increment(Error))
    if (hasExtension(It->path(), {".cu"}) && It->path() != File)
      Result.push_back(It->path());
  llvm::sort(Result);
  return Result;
}

void applyExtraArguments(nvcc::Translation &Commands,
                         const tidy::ClangTidyOptions &Options) {
  for (nvcc::Pass &Pass : Commands.Passes) {
    Strings &Words = Pass.Arguments;
    for (const std::string &Removed : Options.RemovedArgs.value_or(Strings()))
      llvm::erase(Words, Removed);
    if (Options.ExtraArgsBefore)
      Words.insert(Words.begin() + 1, Options.ExtraArgsBefore->begin(),
                   Options.ExtraArgsBefore->end());
    llvm::append_range(Words, Options.ExtraArgs.value_or(Strings()));
  }
}

} // namespace

Expected<std::vector<Target>> Selection::select() {
  if (auto Error = openDatabase())
    return Error;
  if (Given.Paths.empty()) {
    if (!Project)
      return failure("no compile_commands.json found. Configure with `cmake -B "
                     "build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON`, or name the "
                     "files: `cuda-tidy src/`");
    for (const tooling::CompileCommand &Entry : Project->entries())
      if (nvcc::compilesCuda(Entry))
        add(Entry);
  }
  for (const std::string &Name : Given.Paths) {
    const std::string Path = absolutePath(Name);
    if (fs::is_directory(Path))
      addDirectory(Path);
    else
      addFile(Path);
  }
  // Last, so that a header goes through a file that is analysed anyway.
  addHeaders();
  Out.Root = findRoot();
  if (Targets.empty() && Out.Failures.empty() && Skipped.empty())
    return failure("nothing to analyse: no CUDA file is in " +
                   (Given.Paths.empty() ? "'" + Project->path().str() + "'"
                                        : "the paths given"));
  if (auto Error = keepChanged())
    return Error;
  if (auto Error = keepShard())
    return Error;
  return std::move(Targets);
}

std::vector<Target> Selection::alone(ArrayRef<std::string> Missed) {
  Targets.clear();
  TargetIndex.clear();
  for (const std::string &Header : Missed)
    addUnlisted(Header);
  return std::move(Targets);
}

llvm::Error Selection::openDatabase() {
  if (Given.CompileFlags)
    return llvm::Error::success();
  std::optional<std::string> Path;
  if (!Given.BuildPath.empty())
    Path = Given.BuildPath;
  else
    Path = nvcc::Database::find(
        absolutePath(Given.Paths.empty() ? "." : Given.Paths[0]));
  if (!Path && !Given.Paths.empty() &&
      isUnder(absolutePath(Given.Paths[0]), absolutePath(".")))
    Path = nvcc::Database::find(absolutePath("."));
  return Path ? nvcc::Database::load(*Path).moveInto(Project)
              : llvm::Error::success();
}

void Selection::addDirectory(const std::string &Directory) {
  const std::string Real = canonicalPath(Directory);
  bool Listed = false;
  if (Project)
    for (const tooling::CompileCommand &Entry : Project->entries())
      if (nvcc::compilesCuda(Entry) &&
          isUnder(canonicalPath(Entry.Filename), Real)) {
        add(Entry);
        Listed = true;
      }
  // Where the build compiles some of a folder, it has chosen which files.
  if (Listed)
    return;
  Strings Files;
  std::error_code Error;
  for (fs::recursive_directory_iterator It(Directory, Error, false), End;
       It != End && !Error; It.increment(Error)) {
    const StringRef Name = path::filename(It->path());
    if (Name.starts_with(".") || Name == "CMakeFiles")
      It.no_push();
    else if (hasExtension(Name, {".cu", ".cuh"}))
      Files.push_back(It->path());
  }
  if (Error)
    Out.Failures.push_back(
        {Directory, "cannot read the folder: " + Error.message(), {}});
  llvm::sort(Files);
  for (const std::string &File : Files)
    addFile(File);
}

void Selection::addFile(const std::string &File) {
  const auto Entries = Project ? Project->entriesFor(File)
                               : std::vector<tooling::CompileCommand>();
  for (const tooling::CompileCommand &Entry : Entries)
    add(Entry);
  if (!Entries.empty())
    return;
  // Projects also #include .cu files that they never compile alone.
  if (fs::exists(File) &&
      (!isSource(File) || (Project && hasExtension(File, {".cu"}))))
    Headers.push_back(File);
  else
    addUnlisted(File);
}

void Selection::addHeaders() {
  std::set<std::string> Pending;
  for (const std::string &Header : Headers)
    Pending.insert(canonicalPath(Header));
  const auto Claim = [&](Target &Includer) {
    for (const auto &File :
         Scanner.closure(Includer.File, *Includer.Commands).Files)
      if (Pending.erase(File.getKey().str()))
        Includer.ForHeaders.push_back(File.getKey().str());
  };
  for (Target &Each : Targets)
    if (!Pending.empty())
      Claim(Each);

  // A file that includes none of the pending headers is scanned only once.
  llvm::StringSet<> Useless;
  const auto Includes = [&](const tooling::CompileCommand &Command,
                            StringRef Header) {
    if (Useless.contains(Command.Filename))
      return false;
    const auto Translated =
        llvm::expectedToOptional(Commands.translate(Command));
    const llvm::StringSet<> Files =
        Translated ? Scanner.closure(Command.Filename, *Translated).Files
                   : llvm::StringSet<>();
    if (llvm::none_of(Files.keys(), [&](StringRef File) {
          return Pending.contains(File.str());
        }))
      Useless.insert(Command.Filename);
    return Files.contains(Header);
  };
  for (const std::string &Header : Headers) {
    const std::string Real = canonicalPath(Header);
    const auto Serves = [&](const tooling::CompileCommand &Command) {
      if (Includes(Command, Real))
        if (Target *Includer = add(Command, /*Requested=*/false))
          Claim(*Includer);
      return !Pending.contains(Real);
    };
    if (!Pending.contains(Real))
      continue;
    const bool Served =
        Project
            ? llvm::any_of(Project->nearest(Header),
                           [&](const auto *Entry) { return Serves(*Entry); })
            : llvm::any_of(cudaFilesBeside(Header), [&](StringRef Sibling) {
                return Serves(nvcc::defaultCommand(
                    Sibling, Given.CompileFlags.value_or(Strings())));
              });
    if (!Served) {
      Pending.erase(Real);
      addUnlisted(Header);
    }
  }
}

void Selection::addUnlisted(const std::string &File) {
  if (fs::exists(File) && !isSource(File) && !hasExtension(File, {".cuh"}) &&
      !nvcc::mentionsCuda(File)) {
    Skipped.push_back(File);
    return;
  }
  const auto Neighbours = Project
                              ? Project->nearest(File)
                              : std::vector<const tooling::CompileCommand *>();
  add(Neighbours.empty()
          ? nvcc::defaultCommand(File, Given.CompileFlags.value_or(Strings()))
          : nvcc::borrowCommand(*Neighbours.front(), File));
}

Target *Selection::add(const tooling::CompileCommand &Command, bool Requested) {
  const auto Fail = [&](llvm::Error Error) {
    Out.Failures.push_back(
        {canonicalPath(Command.Filename), toString(std::move(Error)), {}});
    return nullptr;
  };
  if (Given.VfsOverlay.empty() && !fs::is_regular_file(Command.Filename))
    return Fail(failure(fs::exists(Command.Filename)
                            ? "it is not a regular file"
                            : "no such file"));
  Expected<const Settings *> Options = Config.forFile(Command.Filename);
  if (!Options)
    return Fail(Options.takeError());
  Expected<nvcc::Translation> Translated = Commands.translate(Command);
  if (!Translated)
    return Fail(Translated.takeError());
  applyExtraArguments(*Translated, (*Options)->Options);

  Target New{Command.Filename, Command.Directory, nullptr, "", *Options, {},
             Requested};
  for (const nvcc::Pass &Pass : Translated->Passes)
    New.CommandsHash = hashOf(pack(New.CommandsHash, Pass.Arguments));
  auto &Shared = Translations[New.CommandsHash];
  if (!Shared)
    Shared = std::make_shared<const nvcc::Translation>(std::move(*Translated));
  New.Commands = Shared;
  const auto [Index, IsNew] = TargetIndex.try_emplace(
      New.CommandsHash + canonicalPath(New.File), Targets.size());
  if (IsNew)
    Targets.push_back(std::move(New));
  return &Targets[Index->second];
}

std::string Selection::findRoot() const {
  std::string Current = canonicalPath(".");
  std::optional<std::string> Common;
  const auto Meet = [&](StringRef File) {
    const std::string Directory = canonicalPath(path::parent_path(File));
    if (!Common)
      Common = Directory;
    while (!isUnder(Directory, *Common))
      Common = path::parent_path(*Common).str();
  };
  if (const auto Tree = workTreeOf(Current);
      Tree && llvm::any_of(Targets, [&](const Target &T) {
        return isUnder(canonicalPath(T.File), *Tree);
      }))
    return *Tree;
  // The database's files, so that the root is the same whichever were named.
  if (Project)
    for (const tooling::CompileCommand &Entry : Project->entries())
      Meet(Entry.Filename);
  else
    for (const Target &Each : Targets)
      Meet(Each.File);
  if (!Common)
    return Current;
  if (const auto Tree = workTreeOf(*Common))
    return *Tree;
  if (Project) {
    const std::string Build = canonicalPath(path::parent_path(Project->path()));
    for (const StringRef Candidate :
         {StringRef(Build), path::parent_path(Build)})
      if (Candidate.size() > 1 && isUnder(*Common, Candidate))
        return Candidate.str();
  }
  return Current != "/" && isUnder(*Common, Current) ? Current : *Common;
}

llvm::Error Selection::keepChanged() {
  if (Given.ChangedSince.empty())
    return llvm::Error::success();
  Expected<Strings> Changed = changedFiles(Out.Root, Given.ChangedSince);
  if (!Changed)
    return failure("--changed-since: " + toString(Changed.takeError()));
  // These reach files without being included by them, as does a deleted header.
  const bool ReachesAll = llvm::any_of(*Changed, [](StringRef File) {
    return path::filename(File) == ".clang-tidy" ||
           (!fs::exists(File) &&
            hasExtension(File, {".h", ".hpp", ".cuh", ".inl", ".inc"}));
  });
  if (!ReachesAll)
    llvm::erase_if(Targets, [&](const Target &Each) {
      const auto Closure = Scanner.closure(Each.File, *Each.Commands);
      return llvm::none_of(*Changed, [&](StringRef File) {
        return Closure.Files.contains(File) ||
               (Closure.Open && !isSource(File));
      });
    });
  return llvm::Error::success();
}

llvm::Error Selection::keepShard() {
  if (Given.Shard.empty())
    return llvm::Error::success();
  const auto [First, Second] = StringRef(Given.Shard).split('/');
  unsigned Index = 0;
  unsigned Count = 0;
  if (First.getAsInteger(10, Index) || Second.getAsInteger(10, Count) ||
      Index < 1 || Index > Count)
    return failure("--shard takes I/N with I from 1 to N, not '" + Given.Shard +
                   "'");
  Out.Shard = (Twine(Index) + "/" + Twine(Count)).str();
  std::map<std::string, unsigned> Position;
  for (const Target &Each : Targets)
    Position[Each.File] = 0;
  unsigned Next = 0;
  for (auto &Entry : Position)
    Entry.second = Next++;
  llvm::erase_if(Targets, [&](const Target &Each) {
    return Position[Each.File] % Count != Index - 1;
  });
  return llvm::Error::success();
}

} // namespace cudatidy
