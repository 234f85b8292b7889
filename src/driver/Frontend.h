// What a worker does: one run of Clang.
#pragma once

#include "driver/ArchUse.h"
#include "driver/Cache.h"

#include "driver/Targets.h"
#include "driver/Vocabulary.h"

namespace cudatidy {

/// A chain of precompiled headers: the prelude, then leading includes.
struct Layer {
  struct Part {
    std::string Blob;
    /// Where each of the project's files begins in it.
    std::vector<unsigned> ProjectFiles;
    static auto fields(auto &P) { return std::tie(P.Blob, P.ProjectFiles); }
  };
  std::vector<Part> Parts;
  Strings DependencyIDs;
  Strings ProjectHeaders;
  ArchUse Use;
  /// For each header in it that some file has further down.
  std::vector<Vocabulary> EarlyNames;

  static auto fields(auto &L) {
    return std::tie(L.Parts, L.DependencyIDs, L.ProjectHeaders, L.Use,
                    L.EarlyNames);
  }
};

struct ParseRequest {
  const Target *Source = nullptr;
  const nvcc::Pass *Pass = nullptr;
  const Layer *Base = nullptr;
  /// How much of the file's beginning Base stands for.
  unsigned SkipBytes = 0;
  /// Whether to judge the host too, if its code is the same as the device's.
  bool MayCoverHost = false;
  bool Shortcuts = true;
  std::string VfsOverlay;
  /// Names in Base's early headers. It does not fit if the project makes one a
  /// macro.
  std::vector<StringRef> Reserved = {};

  void dropBase() {
    Base = nullptr;
    SkipBytes = 0;
    Reserved.clear();
  }
  bool isHostOfSeveral() const {
    return !Pass->Device && Source->Commands->Passes.size() > 1;
  }
};

/// A fact that has to be the same in every pass, and the finding if it is not.
struct FactRecord {
  std::string Key;
  std::string Value;
  Finding IfDifferent;
  static auto fields(auto &F) {
    return std::tie(F.Key, F.Value, F.IfDifferent);
  }
};

struct ParseResult {
  std::vector<Finding> Findings;
  std::vector<Remark> Errors;
  /// Where nothing depends on the side, no facts are gathered.
  bool HasFacts = false;
  std::vector<FactRecord> Facts;
  ArchUse Use;
  bool CoveredHost = false;
  Dependencies Read;
  Strings ProjectHeaders;
  /// For a layer; empty if it could not be built.
  Layer::Part Built;
  Vocabulary Names;

  static auto fields(auto &R) {
    return std::tie(R.Findings, R.Errors, R.HasFacts, R.Facts, R.Use,
                    R.CoveredHost, R.Read, R.ProjectHeaders, R.Built, R.Names);
  }
};

ParseResult analyse(const ParseRequest &Request, const Cache &Store);

/// Precompiles \p Directives on top of the request's base. With \p ListNames,
/// the result has their vocabulary.
ParseResult precompile(const ParseRequest &Request, StringRef Directives,
                       bool ListNames, const Cache &Store);

} // namespace cudatidy
