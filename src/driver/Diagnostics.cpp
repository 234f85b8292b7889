#include "driver/Diagnostics.h"

#include "nvcc/Paths.h"

#include "clang/Basic/SourceManager.h"

namespace cudatidy {

const SourceReader::Source &SourceReader::source(StringRef File) {
  const auto [Entry, New] = Sources.try_emplace(File);
  Source &Result = Entry->second;
  if (!New)
    return Result;
  SmallString<256> Path(File);
  std::ignore = Files.makeAbsolute(Path);
  Result.Path = canonicalPath(Path);
  if (const auto Buffer = Files.getBufferForFile(Path))
    Result.Text = (*Buffer)->getBuffer();
  const StringRef Text = Result.Text;
  Result.LineStarts.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At).starts_with("\r\n")))
      Result.LineStarts.push_back(At + 1);
  return Result;
}

Remark SourceReader::remark(StringRef File, unsigned Offset,
                            StringRef Message) {
  if (File.empty())
    return {"", 0, 0, 0, Message.str(), ""};
  const Source &In = source(File);
  Offset = std::max(Offset, In.LineStarts.front());
  const auto Line = static_cast<unsigned>(
      llvm::upper_bound(In.LineStarts, Offset) - In.LineStarts.begin());
  const unsigned Start = In.LineStarts[Line - 1];
  const StringRef Text = StringRef(In.Text).substr(Start).take_until(
      [](char C) { return C == '\n' || C == '\r'; });
  return {In.Path, Line, Offset - Start + 1, Offset, Message.str(), Text.str()};
}

Finding SourceReader::finding(const tidy::ClangTidyError &Error,
                              bool FixNotes) {
  Finding Result;
  Result.Main = remark(Error.Message.FilePath, Error.Message.FileOffset,
                       Error.Message.Message);
  Result.Check = Error.DiagnosticName;
  Result.IsError = Error.IsWarningAsError;
  for (const tooling::DiagnosticMessage &Note : Error.Notes)
    Result.Notes.push_back(
        remark(Note.FilePath, Note.FileOffset, Note.Message));
  const auto Position = [&](StringRef File, unsigned Offset) {
    const Remark At = remark(File, Offset, "");
    return std::pair(
        At.Line, editorColumn(StringRef(At.Source).take_front(At.Column - 1)));
  };
  if (const auto *Fix = tidy::getFixIt(Error, FixNotes))
    for (const auto &[File, Replacements] : *Fix)
      for (const tooling::Replacement &Part : Replacements) {
        const Source &In = source(File);
        Edit Change{In.Path, Part.getOffset(), Part.getLength(),
                    Part.getReplacementText().str(), hashOf(In.Text)};
        std::tie(Change.Line, Change.Column) = Position(File, Change.Offset);
        std::tie(Change.EndLine, Change.EndColumn) =
            Position(File, Change.Offset + Change.Length);
        Result.Fix.push_back(std::move(Change));
      }
  llvm::sort(Result.Fix);
  return Result;
}

void DiagnosticCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                           const Diagnostic &Info) {
  constexpr size_t MaxErrors = 10;
  if (Level != DiagnosticsEngine::Note)
    InError = Level >= DiagnosticsEngine::Error ||
              Context.getCheckName(Info.getID()) == "clang-tidy-config";
  if (!InError) {
    ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
    return;
  }
  if (Level == DiagnosticsEngine::Note || Errors.size() >= MaxErrors)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager()) {
    Errors.push_back(Reader.remark(
        "", 0, Message.str().split(" [clang-tidy-config]").first));
    return;
  }
  const SourceManager &SM = Info.getSourceManager();
  const SourceLocation Location = SM.getFileLoc(Info.getLocation());
  Errors.push_back(Reader.remark(SM.getFilename(Location),
                                 SM.getFileOffset(Location), Message));
}

} // namespace cudatidy
