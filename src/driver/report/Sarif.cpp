// SARIF 2.1.0. Clang's own writer has no related locations, fixes or
// fingerprints.
#include "Version.h"
#include "driver/Help.h"
#include "driver/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <map>

using llvm::json::Array;
using llvm::json::Object;

namespace cudatidy {
namespace {

/// GitHub's code scanning refuses an upload that goes beyond these.
constexpr size_t MaxResults = 25000;
constexpr size_t MaxRelatedLocations = 100;
constexpr size_t MaxDescription = 1024;

Object text(StringRef Text) { return Object{{"text", asUtf8(Text)}}; }

/// In a message, brackets make links and braces make placeholders.
Object message(StringRef Text) {
  std::string Escaped;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Text.substr(At).starts_with("]("))
      Escaped += '\\';
    Escaped.append(Text[At] == '{' || Text[At] == '}' ? 2 : 1, Text[At]);
  }
  return text(Escaped);
}

Object artifact(StringRef File, const Report &Results) {
  const std::string Path = Results.relative(File);
  std::string Uri;
  for (const char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  if (StringRef(Path).starts_with("/"))
    return Object{{"uri", "file://" + Uri}};
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

Object location(const Remark &Where, const Report &Results) {
  const unsigned Column =
      editorColumn(StringRef(Where.Source).take_front(Where.Column - 1));
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(Where.File, Results)},
                        {"region", Object{{"startLine", Where.Line},
                                          {"startColumn", Column}}}}}};
}

Object fix(const Finding &Each, const Report &Results) {
  std::map<std::string, Array> ByFile;
  for (const Edit &Change : Each.Fix)
    ByFile[Change.File].push_back(
        Object{{"deletedRegion", Object{{"startLine", Change.Line},
                                        {"startColumn", Change.Column},
                                        {"endLine", Change.EndLine},
                                        {"endColumn", Change.EndColumn}}},
               {"insertedContent", text(Change.Text)}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File, Results)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", text("Apply the fix of " + Each.Check)},
                {"artifactChanges", std::move(Changes)}};
}

Object result(const Finding &Each, StringRef Fingerprint, size_t Rule,
              const Report &Results) {
  Object Result{
      {"ruleId", Each.Check},
      {"ruleIndex", Rule},
      {"level", Each.IsError ? "error" : "warning"},
      {"message", message(Each.Main.Message)},
      {"partialFingerprints", Object{{"cudaTidy/v1", Fingerprint.str()}}}};
  if (!Each.Main.File.empty())
    Result["locations"] = Array{location(Each.Main, Results)};
  Array Related;
  for (const Remark &Note :
       ArrayRef(Each.Notes).take_front(MaxRelatedLocations)) {
    Object Where = Note.File.empty() ? Object() : location(Note, Results);
    Where["id"] = Related.size();
    Where["message"] = message(Note.Message);
    Related.push_back(std::move(Where));
  }
  Result["relatedLocations"] = std::move(Related);
  if (!Each.Fix.empty())
    Result["fixes"] = Array{fix(Each, Results)};
  return Result;
}

Object rule(const std::string &Check) {
  std::string Summary = checkSummary(Check);
  std::string Page = checkPage(Check).str();
  if (Page.empty())
    Page = Summary =
        Check == FailureRule
            ? "A file could not be analysed, so bugs in it may be missed."
            : "clang-tidy's check " + Check + ".";
  const StringRef Short = StringRef(Summary).take_front(MaxDescription);
  return Object{
      {"id", Check},
      {"shortDescription", text(Short.split(". ").first)},
      {"fullDescription", text(Short)},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration",
       Object{{"level", Check == FailureRule ? "error" : "warning"}}}};
}

} // namespace

void printSarif(const Report &Results, raw_ostream &Out) {
  Report All;
  All.Root = Results.Root;
  Array Notifications;
  for (const Failure &Lost : Results.Failures) {
    const Finding Entry = asFinding(Lost, Results);
    Notifications.push_back(
        Object{{"level", "error"}, {"message", message(Entry.Main.Message)}});
    // Code scanning shows results alone, and only those that have a place.
    if (!Lost.File.empty())
      All.Findings.push_back(Entry);
  }
  llvm::append_range(All.Findings, Results.Findings);
  if (All.Findings.size() > MaxResults) {
    Notifications.push_back(Object{
        {"level", "warning"},
        {"message", text(std::to_string(All.Findings.size() - MaxResults) +
                         " more results are left out")}});
    All.Findings.resize(MaxResults);
  }

  Array Rules;
  llvm::StringMap<size_t> RuleIndex;
  for (const Finding &Each : All.Findings)
    if (RuleIndex.try_emplace(Each.Check, Rules.size()).second)
      Rules.push_back(rule(Each.Check));

  llvm::json::OStream Json(Out, 2);
  const auto WriteRun = [&] {
    Json.attribute("tool",
                   Object{{"driver", Object{{"name", "cuda-tidy"},
                                            {"semanticVersion", Version},
                                            {"version", Version},
                                            {"rules", std::move(Rules)}}}});
    Json.attribute(
        "invocations",
        Array{
            Object{{"executionSuccessful", Results.Failures.empty()},
                   {"toolExecutionNotifications", std::move(Notifications)}}});
    Json.attribute("columnKind", "utf16CodeUnits");
    // One at a time, since a tree of them all would take gigabytes.
    Json.attributeArray("results", [&] {
      for (const auto &[Each, Fingerprint] :
           llvm::zip_equal(All.Findings, All.fingerprints()))
        Json.value(result(Each, Fingerprint, RuleIndex.at(Each.Check), All));
    });
  };
  Json.object([&] {
    Json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Json.attribute("version", "2.1.0");
    Json.attributeArray("runs", [&] { Json.object(WriteRun); });
  });
  Out << "\n";
}

} // namespace cudatidy
