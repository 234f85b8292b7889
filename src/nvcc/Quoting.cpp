#include "nvcc/Quoting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace cudatidy::nvcc {
namespace {

struct Split {
  Strings Words;
  char OpenQuote = 0;
};

bool isEscapable(char Next, char Quote, Quoting Rules) {
  if (Rules == Quoting::OptionsFile)
    return true;
  return !Quote || (Quote == '"' && StringRef("\"\\$`\n").contains(Next));
}

/// LLVM's tokeniser drops every backslash, also the quoted one of nvcc's `\,`.
Split split(StringRef Text, Quoting Rules) {
  Split Result;
  char &Quote = Result.OpenQuote;
  bool InWord = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    const bool Escapes = C == '\\' && At + 1 < Text.size() &&
                         isEscapable(Text[At + 1], Quote, Rules);
    if (Escapes && Text[At + 1] == '\n') {
      ++At;
      continue;
    }
    if (!Quote && llvm::isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Result.Words.emplace_back();
    if (Escapes)
      Result.Words.back() += Text[++At];
    else if (Quote && C == Quote)
      Quote = 0;
    else if (!Quote && (C == '"' || (C == '\'' && Rules == Quoting::Shell)))
      Quote = C;
    else
      Result.Words.back() += C;
  }
  return Result;
}

} // namespace

Strings splitCommand(StringRef Text, Quoting Rules) {
  if (Rules != Quoting::Windows)
    return split(Text, Rules).Words;
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeWindowsCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

bool hasOpenQuote(StringRef Text, Quoting Rules) {
  return split(Text, Rules).OpenQuote != 0;
}

Strings splitList(StringRef List) {
  Strings Items(1);
  bool Quoted = false;
  for (size_t At = 0; At < List.size(); ++At) {
    const char C = List[At];
    Quoted ^= C == '"';
    if (C == '\\' && At + 1 < List.size() &&
        StringRef(",\"\\").contains(List[At + 1]))
      Items.back() += List[++At];
    else if (C == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  llvm::erase(Items, "");
  return Items;
}

} // namespace cudatidy::nvcc
