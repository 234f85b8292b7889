#include "driver/Dependencies.h"

#include "driver/Finding.h"

#include "llvm/Support/Path.h"

namespace vfs = llvm::vfs;

namespace cudatidy {
namespace {

/// Hashes the very bytes that Clang is given.
class HashedFile : public vfs::File {
public:
  HashedFile(std::unique_ptr<vfs::File> Real, Dependency &Record)
      : Real(std::move(Real)), Record(Record) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  llvm::ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool NullTerminated,
            bool) override {
    auto Buffer =
        Real->getBuffer(Name, Size, NullTerminated, /*IsVolatile=*/true);
    if (Buffer && Record.Hash.empty())
      Record.Hash = hashOf((*Buffer)->getBuffer());
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
  Dependency &Record;
};

Dependency::Kind kindOf(const llvm::ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return Dependency::Kind::Missing;
  return Status->isDirectory() ? Dependency::Kind::Directory
                               : Dependency::Kind::File;
}

} // namespace

Dependency *
RecordingFileSystem::record(const Twine &Path,
                            const llvm::ErrorOr<vfs::Status> &Status) {
  SmallString<256> Full;
  Path.toVector(Full);
  std::ignore = makeAbsolute(Full);
  llvm::sys::path::remove_dots(Full);
  if (!Ignored.empty() && Full.starts_with(Ignored))
    return nullptr;
  return &Seen.try_emplace(Full,
                           Dependency{std::string(Full), kindOf(Status), ""})
              .first->second;
}

llvm::ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  auto Status = ProxyFileSystem::status(Path);
  record(Path, Status);
  return Status;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  Dependency *Record =
      record(Path, File ? (*File)->status() : ProxyFileSystem::status(Path));
  if (!File || !Record)
    return File;
  return std::make_unique<HashedFile>(std::move(*File), *Record);
}

Dependencies RecordingFileSystem::recorded() const {
  Dependencies Result;
  for (const auto &Entry : Seen)
    Result.push_back(Entry.second);
  llvm::sort(Result, [](const Dependency &A, const Dependency &B) {
    return A.Path < B.Path;
  });
  return Result;
}

bool DependencyChecker::holds(const Dependency &Recorded) {
  const auto [Entry, New] = Present.try_emplace(Recorded.Path);
  Dependency &Now = Entry->second;
  if (New)
    Now.Found = kindOf(vfs::getRealFileSystem()->status(Recorded.Path));
  if (Now.Found != Recorded.Found || Recorded.Hash.empty())
    return Now.Found == Recorded.Found;
  if (Now.Hash.empty())
    if (const auto Buffer =
            llvm::MemoryBuffer::getFile(Recorded.Path, false, false))
      Now.Hash = hashOf((*Buffer)->getBuffer());
  return Now.Hash == Recorded.Hash;
}

} // namespace cudatidy
