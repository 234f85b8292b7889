// Spelling and finding files.
#pragma once

#include "Llvm.h"

namespace cudatidy {

/// \p Path made absolute against \p Directory (by default the current one),
/// without `.` or `..`. Symbolic links stay unless a `..` crosses one.
std::string absolutePath(StringRef Path, StringRef Directory = "");

/// The one name of a file: absolute, with symbolic links resolved.
std::string canonicalPath(StringRef Path, StringRef Directory = "");

std::string joinPath(StringRef Directory, const Twine &Rest);
bool isUnder(StringRef Path, StringRef Directory);

/// The existing paths that match a pattern with `*` in it, in version order.
Strings expandGlob(StringRef Pattern);

/// Where a command's program lives. It is only looked at, never run.
std::optional<std::string> findProgram(StringRef Name, StringRef Directory);

/// The contents of a text file, without its byte-order mark.
Expected<std::string> readText(StringRef Path);

std::string executablePath();
/// The folder with the prelude and Clang's built-in headers.
std::string resourceDirectory();

} // namespace cudatidy
