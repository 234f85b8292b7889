// The reports that GitHub and GitLab show beside the code.
#include "driver/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace json = llvm::json;

namespace cudatidy {
namespace {

/// Percent-encodes what would end a workflow command's message or property.
std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (const char C : asUtf8(Text))
    Result += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1))
                                  : std::string(1, C);
  return Result;
}

Report withFailures(Report Results) {
  for (const Failure &Lost : Results.Failures)
    Results.Findings.push_back(asFinding(Lost, Results));
  return Results;
}

} // namespace

void printGitHub(const Report &Results, raw_ostream &Out) {
  for (const Finding &Each : withFailures(Results).Findings) {
    std::string Text = Each.Main.Message;
    for (const Remark &Note : Each.Notes)
      Text += "\n" + Results.relative(Note.File) + ":" +
              std::to_string(Note.Line) + ": " + Note.Message;
    Out << (Each.IsError ? "::error " : "::warning ");
    if (!Each.Main.File.empty())
      Out << "file=" << escape(Results.relative(Each.Main.File), "%\r\n:,")
          << ",line=" << Each.Main.Line << ",col=" << Each.Main.Column << ",";
    Out << "title=" << escape(Each.Check, "%\r\n:,")
        << "::" << escape(Text, "%\r\n") << "\n";
  }
}

void printGitLab(const Report &Results, raw_ostream &Out) {
  const Report All = withFailures(Results);
  const Strings Fingerprints = All.fingerprints();
  json::OStream Json(Out, 2);
  Json.arrayBegin();
  for (const auto &[Each, Fingerprint] :
       llvm::zip_equal(All.Findings, Fingerprints))
    Json.value(json::Object{
        {"description", asUtf8(Each.Main.Message)},
        {"check_name", Each.Check},
        {"fingerprint", Fingerprint},
        {"severity", Each.IsError ? "blocker" : "major"},
        {"location",
         json::Object{{"path", Each.Main.File.empty()
                                   ? "."
                                   : All.relative(Each.Main.File)},
                      {"lines", json::Object{{"begin", Each.Main.Line}}}}}});
  Json.arrayEnd();
  Out << "\n";
}

} // namespace cudatidy
