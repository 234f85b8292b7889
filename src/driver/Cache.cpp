#include "driver/Cache.h"

#include "driver/Finding.h"
#include "driver/Signals.h"
#include "nvcc/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace fs = llvm::sys::fs;

namespace cudatidy {
namespace {

/// LLVM's pruning considers the files whose names begin so, and no others.
constexpr StringRef EntryPrefix = "llvmcache-";
constexpr StringRef RootMark = "\1";

std::string ownBuildID() {
  auto Program = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(executablePath()));
  return Program ? llvm::toHex(llvm::object::getBuildID(Program->getBinary()))
                 : "";
}

/// Readers see the old file or the whole new one.
bool writeAtomically(StringRef Path, ArrayRef<StringRef> Parts) {
  const Uninterrupted Guard;
  auto File =
      llvm::expectedToOptional(fs::TempFile::create(Path + ".%%%%%%%%"));
  if (!File)
    return false;
  llvm::raw_fd_ostream Out(File->FD, /*shouldClose=*/false,
                           /*unbuffered=*/true);
  for (const StringRef Part : Parts)
    Out << Part;
  const bool Full = Out.has_error();
  Out.clear_error();
  return !llvm::errorToBool(Full ? File->discard() : File->keep(Path)) && !Full;
}

/// Eviction goes by access time, which most mounts do not keep up to date.
std::unique_ptr<llvm::MemoryBuffer> use(const std::string &Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, false, false);
  if (!Buffer)
    return nullptr;
  const timespec Times[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  utimensat(AT_FDCWD, Path.c_str(), Times, 0);
  return std::move(*Buffer);
}

} // namespace

Cache::Cache(StringRef Directory, unsigned Megabytes, std::string Root)
    : Folder(Directory), Root(std::move(Root)), BuildID(ownBuildID()),
      Limit(uint64_t{Megabytes} << 20) {
  if (Folder.empty() || BuildID.empty() || Limit == 0 ||
      fs::create_directories(Folder) || !fs::is_directory(Folder) ||
      !fs::can_write(Folder)) {
    SmallString<128> Unique;
    Folder = fs::createUniqueDirectory("cuda-tidy", Unique)
                 ? ""
                 : std::string(Unique);
    Temporary = true;
  }
  if (!Folder.empty())
    Prefix = joinPath(Folder, EntryPrefix);
}

Cache::~Cache() {
  if (Temporary) {
    if (!Folder.empty())
      std::ignore = fs::remove_directories(Folder);
    return;
  }
  if (Written == 0)
    return;
  llvm::CachePruningPolicy Policy;
  // Listing a large cache would be most of a small run's time.
  Policy.Interval = std::chrono::seconds(Written > Limit / 1000 ? 0 : 600);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = Limit;
  llvm::pruneCache(Folder, Policy);
}

std::string Cache::key(StringRef Identity) const {
  return hashOf(BuildID + Identity.str());
}

std::optional<std::string> Cache::read(StringRef Key) const {
  const auto Buffer = Prefix.empty() ? nullptr : use(blobPath(Key));
  if (!Buffer)
    return std::nullopt;
  const auto [Checksum, Bytes] = Buffer->getBuffer().split('\n');
  return Checksum == hashOf(Key.str() + hashOf(Bytes))
             ? std::optional(Bytes.str())
             : std::nullopt;
}

void Cache::write(StringRef Key, StringRef Bytes) {
  if (!Prefix.empty() &&
      writeAtomically(blobPath(Key),
                      {hashOf(Key.str() + hashOf(Bytes)), "\n", Bytes}))
    Written += Bytes.size();
}

std::string Cache::storeDependencies(Dependencies List) {
  if (Temporary)
    return "";
  // The folders above the root are no part of a checkout.
  llvm::erase_if(
      List, [&](const Dependency &Each) { return isUnder(Root, Each.Path); });
  for (Dependency &Each : List)
    Each.Path = portable(Each.Path);
  const std::string Bytes = pack(List);
  const std::string ID = key(Bytes);
  write(ID, Bytes);
  return ID;
}

bool Cache::dependenciesHold(ArrayRef<std::string> IDs) {
  return llvm::all_of(IDs, [&](const std::string &ID) {
    const auto [Entry, New] = Verified.try_emplace(ID, false);
    if (New)
      if (auto List = load<Dependencies>(ID))
        Entry->second = llvm::all_of(*List, [&](Dependency &Each) {
          Each.Path = local(Each.Path);
          return Disk.holds(Each);
        });
    return Entry->second;
  });
}

std::optional<std::string> Cache::storeBlob(StringRef Bytes) const {
  std::string ID = hashOf(Bytes);
  if (Prefix.empty() || !writeAtomically(blobPath(ID), Bytes))
    return std::nullopt;
  return ID;
}

bool Cache::blobIsWhole(StringRef ID) {
  const auto [Entry, New] = Verified.try_emplace(ID, false);
  if (New)
    if (const auto Buffer = use(blobPath(ID)))
      Entry->second = hashOf(Buffer->getBuffer()) == ID;
  return Entry->second;
}

void Cache::noteBlob(StringRef ID) {
  uint64_t Size = 0;
  if (!fs::file_size(blobPath(ID), Size))
    Written += Size;
  Verified[ID] = true;
}

std::string Cache::portable(StringRef Text) const {
  const auto [Before, After] = Text.split(Root);
  if (Before.size() == Text.size() || Before.contains('/') ||
      !(After.empty() || After.front() == '/'))
    return Text.str();
  return (Before + RootMark + After).str();
}

std::string Cache::local(StringRef Path) const {
  return Path.consume_front(RootMark) ? Root + Path.str() : Path.str();
}

} // namespace cudatidy
