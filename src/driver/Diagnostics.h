// Turns Clang's diagnostics into findings that outlive the parse.
#pragma once

#include "driver/Finding.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// Gives offsets their lines, from the files as they are on disk.
class SourceReader {
public:
  explicit SourceReader(llvm::vfs::FileSystem &Files) : Files(Files) {}

  Remark remark(StringRef File, unsigned Offset, StringRef Message);
  Finding finding(const tidy::ClangTidyError &Error, bool FixNotes);

private:
  struct Source {
    std::string Path;
    std::string Text;
    std::vector<unsigned> LineStarts;
  };
  const Source &source(StringRef File);

  llvm::vfs::FileSystem &Files;
  llvm::StringMap<Source> Sources;
};

/// Keeps compile errors apart from findings, out of reach of NOLINT and of the
/// header and line filters.
class DiagnosticCollector : public tidy::ClangTidyDiagnosticConsumer {
public:
  DiagnosticCollector(tidy::ClangTidyContext &Context, SourceReader &Reader,
                      std::vector<Remark> &Errors)
      : ClangTidyDiagnosticConsumer(Context, nullptr,
                                    /*RemoveIncompatibleErrors=*/false),
        Context(Context), Reader(Reader), Errors(Errors) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

private:
  tidy::ClangTidyContext &Context;
  SourceReader &Reader;
  std::vector<Remark> &Errors;
  bool InError = false;
};

} // namespace cudatidy
