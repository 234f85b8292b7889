// Everything that a parse learnt from the file system, including the files that
// it looked for and did not find.
#pragma once

#include "Llvm.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <tuple>

namespace cudatidy {

struct Dependency {
  enum class Kind : uint8_t { Missing, Directory, File };

  std::string Path;
  Kind Found = Kind::Missing;
  /// Of the contents, if they were read.
  std::string Hash;

  static auto fields(auto &D) { return std::tie(D.Path, D.Found, D.Hash); }
};

using Dependencies = std::vector<Dependency>;

class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// Files under \p Ignored, the cache's own, are not recorded.
  RecordingFileSystem(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Real,
                      std::string Ignored)
      : ProxyFileSystem(std::move(Real)), Ignored(std::move(Ignored)) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;

  Dependencies recorded() const;

private:
  Dependency *record(const Twine &Path,
                     const llvm::ErrorOr<llvm::vfs::Status> &Status);

  std::string Ignored;
  llvm::StringMap<Dependency> Seen;
};

/// Compares records with the disk, looking at each path once.
class DependencyChecker {
public:
  bool holds(const Dependency &Recorded);

private:
  llvm::StringMap<Dependency> Present;
};

} // namespace cudatidy
