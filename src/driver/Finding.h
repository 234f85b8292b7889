// What a run reports.
#pragma once

#include "Llvm.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <set>
#include <tuple>

namespace cudatidy {

/// A message at a place in a file. File is empty where there is no place.
struct Remark {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0; ///< In bytes, from 1.
  unsigned Offset = 0;
  std::string Message;
  std::string Source; ///< The text of the line.

  static auto fields(auto &R) {
    return std::tie(R.File, R.Line, R.Column, R.Offset, R.Message, R.Source);
  }
  auto operator<=>(const Remark &) const = default;
};

struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// Of the file as it was analysed; an edit applies to no other contents.
  std::string FileHash;
  /// The same range in lines and UTF-16 columns, as editors count.
  unsigned Line = 0, Column = 0, EndLine = 0, EndColumn = 0;

  static auto fields(auto &E) {
    return std::tie(E.File, E.Offset, E.Length, E.Text, E.FileHash, E.Line,
                    E.Column, E.EndLine, E.EndColumn);
  }
  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  Remark Main;
  std::string Check;
  bool IsError = false;
  std::vector<Remark> Notes;
  std::vector<Edit> Fix;

  static auto fields(auto &F) {
    return std::tie(F.Main, F.Check, F.IsError, F.Notes, F.Fix);
  }
  auto operator<=>(const Finding &) const = default;

  void mapPaths(llvm::function_ref<std::string(StringRef)> Map);
};

/// A file that could not be analysed, or not all of it.
struct Failure {
  std::string File;
  std::string Cause;
  std::vector<Remark> Errors;

  auto operator<=>(const Failure &) const = default;
};

struct Report {
  /// Paths in machine-readable reports are relative to this.
  std::string Root;
  std::set<std::string> Files;
  std::vector<Finding> Findings;
  std::vector<Failure> Failures;
  /// `I/N`, for a part of a run.
  std::string Shard;

  /// Sorts, and keeps one of the findings that are the same bug.
  void normalise();
  std::string relative(StringRef Path) const;
  /// One for each finding. It survives moved lines and another checkout path.
  Strings fingerprints() const;
};

/// The line of a finding without its blanks, as valid UTF-8.
std::string essence(const Remark &Where);
std::string asUtf8(StringRef Text);
/// The column after \p Before, in UTF-16 units.
unsigned editorColumn(StringRef Before);
std::string hashOf(StringRef Bytes);

} // namespace cudatidy
