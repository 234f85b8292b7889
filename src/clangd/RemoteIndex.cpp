// Stands in for clangd's remote index client, which would make the server
// depend on gRPC and Protocol Buffers.
#include "Llvm.h"

#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace clang::clangd {

/// clangd installs no headers. No object of this type is made or deleted here.
class SymbolIndex {};

namespace remote {
std::unique_ptr<SymbolIndex> getClient(StringRef, StringRef) {
  llvm::errs() << "cuda-clangd: remote indexes are not supported\n";
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd
