// A folder of files that any run may read, add to or delete at any time. Every
// entry is checked before use, so damage or loss is only a miss.
#pragma once

#include "driver/Archive.h"
#include "driver/Dependencies.h"

namespace cudatidy {

class Cache {
public:
  /// Where \p Directory is empty or unwritable, a temporary folder serves this
  /// run alone. Paths under \p Root are stored relative to it.
  Cache(StringRef Directory, unsigned Megabytes, std::string Root);
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;
  /// Evicts what is over the limit.
  ~Cache();

  StringRef root() const { return Root; }
  bool isTemporary() const { return Temporary; }
  /// Begins the path of every entry. Empty if nothing can be stored.
  StringRef prefix() const { return Prefix; }

  /// A key for \p Identity that no other build of cuda-tidy has.
  std::string key(StringRef Identity) const;

  template <class T> std::optional<T> load(StringRef Key) const {
    const std::optional<std::string> Bytes = read(Key);
    return Bytes ? unpack<T>(*Bytes) : std::nullopt;
  }
  template <class T> void store(StringRef Key, const T &Value) {
    write(Key, pack(Value));
  }

  /// Stores a list of dependencies, which many entries may share by its ID.
  std::string storeDependencies(Dependencies List);
  bool dependenciesHold(ArrayRef<std::string> IDs);

  /// Blobs are named by their contents, and Clang reads them in place.
  std::optional<std::string> storeBlob(StringRef Bytes) const;
  std::string blobPath(StringRef ID) const { return Prefix + ID.str(); }
  bool blobIsWhole(StringRef ID);
  /// Counts a blob that a worker stored towards the limit.
  void noteBlob(StringRef ID);

  std::string portable(StringRef Text) const;
  std::string local(StringRef Path) const;

private:
  std::optional<std::string> read(StringRef Key) const;
  void write(StringRef Key, StringRef Bytes);

  std::string Folder;
  std::string Prefix;
  std::string Root;
  std::string BuildID;
  uint64_t Limit;
  uint64_t Written = 0;
  bool Temporary = false;
  DependencyChecker Disk;
  llvm::StringMap<bool> Verified;
};

} // namespace cudatidy
