#include "nvcc/Paths.h"

#include "llvm/ADT/STLExtras.h"

namespace clang::clangd {
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

int main(int Count, char **Arguments) {
  std::vector<char *> Words(Arguments, Arguments + Count);
  std::string Resources = "--resource-dir=" + cudatidy::resourceDirectory();
  if (llvm::none_of(Words, [](llvm::StringRef Word) {
        return Word.ltrim('-').starts_with("resource-dir");
      }))
    Words.push_back(Resources.data());
  Words.push_back(nullptr);
  return clang::clangd::clangdMain(static_cast<int>(Words.size()) - 1,
                                   Words.data());
}
