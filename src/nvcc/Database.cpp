#include "nvcc/Database.h"

#include "nvcc/JsonFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace json = llvm::json;

namespace cudatidy::nvcc {
namespace {

constexpr StringRef FileName = "compile_commands.json";

struct JsonEntry {
  std::string Directory;
  std::string File;
  std::optional<std::string> Command;
  Strings Arguments;
};

bool fromJSON(const json::Value &Value, JsonEntry &Entry, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("directory", Entry.Directory) &&
         Fields.map("file", Entry.File) &&
         Fields.map("command", Entry.Command) &&
         (Entry.Command ? Fields.mapOptional("arguments", Entry.Arguments)
                        : Fields.map("arguments", Entry.Arguments));
}

bool isWindowsCommand(StringRef Command) {
  const StringRef Program = Command.starts_with("\"")
                                ? Command.drop_front().split('"').first
                                : Command.split(' ').first;
  return Program.ends_with_insensitive(".exe") ||
         Program.substr(1).starts_with(":");
}

size_t commonPrefix(StringRef A, StringRef B) {
  return std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
         A.begin();
}

} // namespace

Expected<Database> Database::load(StringRef Path) {
  Database Result;
  Result.Path = absolutePath(Path);
  if (!fs::is_regular_file(Path) && !Path.ends_with(".json"))
    Result.Path = joinPath(Result.Path, FileName);
  // Clang's own loader cannot tell Windows quoting entry by entry, and accepts
  // much that is not JSON.
  auto Parsed = readJson<std::vector<JsonEntry>>(
      Result.Path, "compilation database", "entries");
  if (!Parsed)
    return failure(
        toString(Parsed.takeError()) +
        (fs::exists(Result.Path)
             ? ""
             : "; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, "
               "and `bear -- make` does for a Makefile"));
  for (JsonEntry &Entry : *Parsed) {
    if (Entry.Arguments.empty() && Entry.Command)
      Entry.Arguments = splitCommand(
          *Entry.Command,
          isWindowsCommand(*Entry.Command) ? Quoting::Windows : Quoting::Shell);
    const std::string Directory =
        absolutePath(Entry.Directory, path::parent_path(Result.Path));
    const std::string File = absolutePath(Entry.File, Directory);
    Result.ByFile[canonicalPath(File)].push_back(Result.Entries.size());
    Result.Entries.emplace_back(Directory, File, std::move(Entry.Arguments),
                                "");
    if (compilesCuda(Result.Entries.back()))
      Result.Cuda.push_back(Result.Entries.size() - 1);
  }
  return Result;
}

std::optional<std::string> Database::find(StringRef Directory) {
  for (; !Directory.empty(); Directory = path::parent_path(Directory)) {
    for (const StringRef Folder :
         {".", "build", "build*", "_build", "cmake-build-*", "out", "build/*",
          "out/build/*"}) {
      // Glob characters in the folder's own name stand for themselves.
      std::string Escaped;
      for (const char C : Directory)
        Escaped += StringRef("*?[\\").contains(C) ? std::string{'\\', C}
                                                  : std::string{C};
      const Strings Found =
          expandGlob(joinPath(Escaped, Folder + "/" + FileName));
      if (!Found.empty())
        return absolutePath(Found.front());
    }
    if (fs::is_directory(joinPath(Directory, ".git")))
      break;
  }
  return std::nullopt;
}

std::vector<tooling::CompileCommand>
Database::entriesFor(StringRef File) const {
  std::vector<tooling::CompileCommand> Result;
  for (const size_t Index : ByFile.lookup(canonicalPath(File)))
    Result.push_back(Entries[Index]);
  return Result;
}

std::vector<const tooling::CompileCommand *>
Database::nearest(StringRef File) const {
  std::vector<std::vector<const tooling::CompileCommand *>> ByPrefix(
      File.size() + 1);
  for (const size_t Index : Cuda)
    ByPrefix[commonPrefix(Entries[Index].Filename, File)].push_back(
        &Entries[Index]);
  std::vector<const tooling::CompileCommand *> Result;
  for (const auto &Equals : llvm::reverse(ByPrefix))
    llvm::append_range(Result, Equals);
  return Result;
}

const tooling::CompileCommand *
Database::includerOf(StringRef Header, Translator &Commands,
                     IncludeScanner &Includes) const {
  const std::string Wanted = canonicalPath(Header);
  for (const tooling::CompileCommand *Entry : nearest(Header))
    if (const auto Translated =
            llvm::expectedToOptional(Commands.translate(*Entry)))
      if (Includes.closure(Entry->Filename, *Translated).Files.contains(Wanted))
        return Entry;
  return nullptr;
}

tooling::CompileCommand borrowCommand(tooling::CompileCommand Entry,
                                      StringRef File) {
  Entry.Filename = File;
  Entry.CommandLine.insert(
      Entry.CommandLine.end(),
      {"-x", isPlainSource(File) && isNvccCommand(Entry) ? "c++" : "cuda"});
  return Entry;
}

} // namespace cudatidy::nvcc
