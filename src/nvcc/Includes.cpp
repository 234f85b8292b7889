#include "nvcc/Includes.h"

#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudatidy::nvcc {
namespace scan = dependency_directives_scan;

bool mentionsCuda(StringRef File) {
  const std::string Text =
      llvm::expectedToOptional(readText(File)).value_or("");
  return llvm::any_of(
      std::initializer_list<StringRef>{"__global__", "__device__",
                                       "__constant__", "<<<", "cuda_runtime"},
      [&](StringRef Word) { return StringRef(Text).contains(Word); });
}

const Strings &IncludeScanner::directives(StringRef File) {
  const auto [Entry, New] = Directives.try_emplace(File);
  if (!New)
    return Entry->second;
  const std::string Text =
      llvm::expectedToOptional(readText(File)).value_or("");
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Found;
  if (scanSourceForDependencyDirectives(Text, Tokens, Found))
    Entry->second.emplace_back();
  for (const scan::Directive &Directive : Found) {
    if ((Directive.Kind != scan::pp_include &&
         Directive.Kind != scan::pp_include_next) ||
        Directive.Tokens.size() < 3)
      continue;
    const scan::Token &Name = Directive.Tokens[2];
    Entry->second.push_back(Name.is(tok::raw_identifier)
                                ? ""
                                : Text.substr(Name.Offset, Name.Length - 1));
  }
  return Entry->second;
}

StringRef IncludeScanner::resolve(const std::string &Path) {
  const auto [Entry, New] = Resolved.try_emplace(Path);
  if (New && llvm::sys::fs::is_regular_file(Path))
    Entry->second = canonicalPath(Path);
  return Entry->second;
}

IncludeScanner::Closure IncludeScanner::closure(StringRef File,
                                                const Translation &Commands) {
  const auto IsToolkits = [&](StringRef Path) {
    return Commands.Cuda && isUnder(Path, Commands.Cuda->IncludeDirectories[0]);
  };
  Strings Search{""};
  Strings Forced;
  const Strings &Arguments = Commands.Passes.front().Arguments;
  for (size_t I = 0; I < Arguments.size(); ++I)
    for (const StringRef Flag :
         {"-I", "-isystem", "-iquote", "-idirafter", "-include"}) {
      StringRef Value = Arguments[I];
      if (!Value.consume_front(Flag))
        continue;
      if (Value.empty() && I + 1 < Arguments.size())
        Value = Arguments[I + 1];
      if (Flag == "-include")
        Forced.push_back(("\"" + Value).str());
      else if (!IsToolkits(Value))
        Search.push_back(Value.str());
    }

  Closure Result;
  Strings Pending{canonicalPath(File)};
  Result.Files.insert(Pending.back());
  const auto Follow = [&](StringRef Directive) {
    const bool Quoted = Directive.starts_with("\"");
    if (!Directive.empty())
      for (const std::string &Directory :
           ArrayRef(Search).drop_front(!Quoted)) {
        const StringRef Name = Directive.drop_front();
        const StringRef Header = resolve(
            Name.starts_with("/") ? Name.str() : joinPath(Directory, Name));
        // Every match counts, so the order of the search does not matter.
        if (!Header.empty() && !IsToolkits(Header) &&
            Result.Files.insert(Header).second)
          Pending.push_back(Header.str());
      }
    Result.Open |= Directive.empty();
  };
  Search[0] = llvm::sys::path::parent_path(File);
  llvm::for_each(Forced, Follow);
  while (!Pending.empty()) {
    const std::string Current = std::move(Pending.back());
    Pending.pop_back();
    Search[0] = llvm::sys::path::parent_path(Current);
    llvm::for_each(directives(Current), Follow);
  }
  return Result;
}

} // namespace cudatidy::nvcc
