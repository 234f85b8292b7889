#include "driver/Finding.h"

#include "driver/Archive.h"
#include "nvcc/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

void Finding::mapPaths(llvm::function_ref<std::string(StringRef)> Map) {
  Main.File = Map(Main.File);
  for (Remark &Note : Notes)
    Note.File = Map(Note.File);
  for (Edit &Change : Fix)
    Change.File = Map(Change.File);
}

void Report::normalise() {
  const auto Bug = [](const Finding &F) {
    // Our checks word one bug differently for each instantiation that has it.
    const bool Ours = StringRef(F.Check).starts_with("cuda-");
    return std::tuple(StringRef(F.Main.File), F.Main.Offset, StringRef(F.Check),
                      Ours ? StringRef() : StringRef(F.Main.Message));
  };
  llvm::sort(Findings, [&](const Finding &A, const Finding &B) {
    return Bug(A) != Bug(B) ? Bug(A) < Bug(B) : A < B;
  });
  Findings.erase(llvm::unique(Findings,
                              [&](const Finding &A, const Finding &B) {
                                return Bug(A) == Bug(B);
                              }),
                 Findings.end());
  llvm::sort(Failures);
  Failures.erase(llvm::unique(Failures,
                              [](const Failure &A, const Failure &B) {
                                return !A.File.empty() && A.File == B.File;
                              }),
                 Failures.end());
}

std::string Report::relative(StringRef Path) const {
  if (Path.size() > Root.size() && isUnder(Path, Root))
    Path = Path.drop_front(Root.size()).ltrim('/');
  return asUtf8(Path);
}

Strings Report::fingerprints() const {
  llvm::StringMap<unsigned> Copies;
  Strings Result;
  for (const Finding &F : Findings) {
    const std::string Key =
        pack(F.Check, relative(F.Main.File), essence(F.Main));
    Result.push_back(hashOf(pack(Key, Copies[Key]++)));
  }
  return Result;
}

std::string essence(const Remark &Where) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Where.Source, Words);
  return asUtf8(llvm::join(Words, " "));
}

std::string asUtf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

unsigned editorColumn(StringRef Before) {
  SmallVector<llvm::UTF16> Units;
  llvm::convertUTF8ToUTF16String(asUtf8(Before), Units);
  return Units.size() + 1;
}

std::string hashOf(StringRef Bytes) {
  const llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

} // namespace cudatidy
