#include "nvcc/Paths.h"

#include "llvm/ADT/STLExtras.h"

namespace clang::clangd {
class SymbolIndex;

int clangdMain(int Count, char **Arguments);

namespace remote {
/// clangd's own answer in builds without gRPC, which would more than double
/// what the server depends on.
std::unique_ptr<SymbolIndex> getClient(StringRef Address, StringRef IndexRoot);
} // namespace remote

class SymbolIndex {};

std::unique_ptr<SymbolIndex> remote::getClient(StringRef, StringRef) {
  llvm::errs() << "cuda-clangd: remote indexes are not supported\n";
  return nullptr;
}
} // namespace clang::clangd

int main(int Count, char **Arguments) {
  std::vector<char *> Words(Arguments, Arguments + Count);
  std::string Resources = "--resource-dir=" + cudatidy::resourceDirectory();
  if (llvm::none_of(Words, [](llvm::StringRef Word) { return Word.ltrim('-').starts_with("resource-dir"); }))
    Words.push_back(Resources.data());
  Words.push_back(nullptr);
  return clang::clangd::clangdMain(static_cast<int>(Words.size()) - 1, Words.data());
}
