#include "driver/Fixes.h"

#include "driver/Signals.h"

#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {
namespace {

struct PendingFile {
  std::string Text;
  std::string Problem;
  tooling::Replacements Edits;
};

PendingFile open(const Edit &First) {
  PendingFile Result;
  const auto Buffer = llvm::MemoryBuffer::getFile(First.File);
  const auto Mode = fs::getPermissions(First.File);
  if (!Buffer || !Mode)
    Result.Problem = "it cannot be read";
  else if (hashOf(Result.Text = (*Buffer)->getBuffer()) != First.FileHash)
    Result.Problem = "it has changed since it was analysed";
  else if (!fs::can_write(First.File) || !(*Mode & fs::all_write))
    Result.Problem = "it is read-only";
  return Result;
}

tooling::Replacement replacement(const Edit &Change, bool Crlf = false) {
  SmallVector<StringRef> Lines;
  StringRef(Change.Text).split(Lines, '\n');
  for (StringRef &Line : Lines)
    Line = Crlf ? Line.rtrim('\r') : Line;
  return {Change.File, Change.Offset, Change.Length,
          llvm::join(Lines, Crlf ? "\r\n" : "\n")};
}

llvm::Error rewrite(StringRef Path, const PendingFile &File) {
  Expected<std::string> Text =
      tooling::applyAllReplacements(File.Text, File.Edits);
  if (!Text)
    return Text.takeError();
  Expected<fs::TempFile> Copy =
      fs::TempFile::create(Path + ".cuda-tidy-%%%%%%");
  if (!Copy)
    return Copy.takeError();
  llvm::raw_fd_ostream Out(Copy->FD, /*shouldClose=*/false,
                           /*unbuffered=*/true);
  Out << *Text;
  fs::file_status Old;
  std::error_code Problem =
      Out.has_error() ? Out.error() : fs::status(Path, Old);
  Out.clear_error();
  if (Problem)
    return llvm::joinErrors(llvm::errorCodeToError(Problem), Copy->discard());
  // Only root may give a file away, and the fix stands without that.
  std::ignore =
      fs::changeFileOwnership(Copy->FD, Old.getUser(), Old.getGroup());
  std::ignore = fs::setPermissions(Copy->FD, Old.permissions());
  return Copy->keep(Path);
}

tooling::DiagnosticMessage message(const Remark &Where) {
  tooling::DiagnosticMessage Result(Where.Message);
  Result.FilePath = Where.File;
  Result.FileOffset = Where.Offset;
  return Result;
}

} // namespace

FixCount applyFixes(Report &Results) {
  FixCount Count;
  std::map<std::string, PendingFile> Files;
  for (const Finding &Each : Results.Findings) {
    std::map<std::string, tooling::Replacements> Trial;
    bool Possible = !Each.Fix.empty();
    bool Conflicts = false;
    for (const Edit &Change : Each.Fix) {
      if (!Files.contains(Change.File))
        Files.emplace(Change.File, open(Change));
      const PendingFile &File = Files.at(Change.File);
      Possible &= File.Problem.empty();
      tooling::Replacements &Edits =
          Trial.try_emplace(Change.File, File.Edits).first->second;
      const tooling::Replacement New =
          replacement(Change, StringRef(File.Text).contains("\r\n"));
      if (!llvm::is_contained(Edits, New))
        Conflicts |= llvm::errorToBool(Edits.add(New));
    }
    if (!Possible)
      continue;
    ++(Conflicts ? Count.Conflicting : Count.Applied);
    if (!Conflicts)
      for (auto &[Path, Edits] : Trial)
        Files.at(Path).Edits = std::move(Edits);
  }
  // A fix may span files, so all of them are written or none.
  const Uninterrupted Guard;
  for (auto &[Path, File] : Files) {
    if (!File.Edits.empty())
      File.Problem = toString(rewrite(Path, File));
    if (!File.Problem.empty())
      Results.Failures.push_back(
          {Path, "its fixes were not applied: " + File.Problem, {}});
  }
  return Count;
}

llvm::Error exportFixes(const Report &Results, StringRef Path) {
  using Level = tooling::Diagnostic::Level;
  tooling::TranslationUnitDiagnostics Unit;
  if (!Results.Files.empty())
    Unit.MainSourceFile = *Results.Files.begin();
  for (const Finding &Each : Results.Findings) {
    tooling::Diagnostic &Entry = Unit.Diagnostics.emplace_back(
        Each.Check, Each.IsError ? Level::Error : Level::Warning, Results.Root);
    Entry.Message = message(Each.Main);
    for (const Edit &Change : Each.Fix)
      if (auto Error = Entry.Message.Fix[Change.File].add(replacement(Change)))
        return Error;
    for (const Remark &Note : Each.Notes)
      Entry.Notes.push_back(message(Note));
  }
  for (const Failure &Each : Results.Failures)
    for (const Remark &Error :
         Each.Errors.empty()
             ? std::vector<Remark>{{Each.File, 1, 1, 0, Each.Cause, ""}}
             : Each.Errors)
      Unit.Diagnostics
          .emplace_back("clang-diagnostic-error", Level::Error, Results.Root)
          .Message = message(Error);
  return llvm::writeToOutput(Path, [&](raw_ostream &Out) {
    llvm::yaml::Output Yaml(Out);
    Yaml << Unit;
    return llvm::Error::success();
  });
}

} // namespace cudatidy
