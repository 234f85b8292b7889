#include "driver/report/Formats.h"

#include "nvcc/JsonFile.h"

namespace json = llvm::json;

namespace cudatidy {

constexpr int FormatVersion = 1;

static bool mapCount(json::ObjectMapper &Fields, llvm::StringLiteral Name,
                     unsigned &Out) {
  uint64_t Value = 0;
  const bool Found = Fields.map(Name, Value);
  Out = Value;
  return Found;
}

static bool fromJSON(const json::Value &Value, Remark &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("file", Out.File) &&
         mapCount(Fields, "line", Out.Line) &&
         mapCount(Fields, "column", Out.Column) &&
         mapCount(Fields, "offset", Out.Offset) &&
         Fields.map("message", Out.Message) && Fields.map("source", Out.Source);
}

static bool fromJSON(const json::Value &Value, Edit &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("file", Out.File) &&
         mapCount(Fields, "offset", Out.Offset) &&
         mapCount(Fields, "length", Out.Length) &&
         Fields.map("text", Out.Text) && Fields.map("fileHash", Out.FileHash) &&
         mapCount(Fields, "line", Out.Line) &&
         mapCount(Fields, "column", Out.Column) &&
         mapCount(Fields, "endLine", Out.EndLine) &&
         mapCount(Fields, "endColumn", Out.EndColumn);
}

static bool fromJSON(const json::Value &Value, Finding &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Level;
  const bool Valid =
      fromJSON(Value, Out.Main, Where) && Fields.map("check", Out.Check) &&
      Fields.map("level", Level) && Fields.map("notes", Out.Notes) &&
      Fields.map("fix", Out.Fix);
  Out.IsError = Level == "error";
  return Valid;
}

static bool fromJSON(const json::Value &Value, Failure &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("file", Out.File) &&
         Fields.map("cause", Out.Cause) && Fields.map("errors", Out.Errors);
}

static bool fromJSON(const json::Value &Value, Report &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (int Version = 0;
      Fields && Fields.map("version", Version) && Version != FormatVersion) {
    Where.report("unknown format version");
    return false;
  }
  Strings Files;
  const bool Valid = Fields && Fields.map("files", Files) &&
                     Fields.map("findings", Out.Findings) &&
                     Fields.map("failures", Out.Failures) &&
                     Fields.mapOptional("shard", Out.Shard);
  Out.Files.insert(Files.begin(), Files.end());
  return Valid;
}

namespace {

json::Object toJson(const Remark &Where, const Report &Results) {
  return json::Object{{"file", Results.relative(Where.File)},
                      {"line", Where.Line},
                      {"column", Where.Column},
                      {"offset", Where.Offset},
                      {"message", asUtf8(Where.Message)},
                      {"source", asUtf8(Where.Source)}};
}

json::Object toJson(const Edit &Change, const Report &Results) {
  return json::Object{{"file", Results.relative(Change.File)},
                      {"offset", Change.Offset},
                      {"length", Change.Length},
                      {"text", asUtf8(Change.Text)},
                      {"fileHash", Change.FileHash},
                      {"line", Change.Line},
                      {"column", Change.Column},
                      {"endLine", Change.EndLine},
                      {"endColumn", Change.EndColumn}};
}

template <class T>
json::Array toJson(const std::vector<T> &List, const Report &Results) {
  json::Array Result;
  for (const T &Element : List)
    Result.push_back(toJson(Element, Results));
  return Result;
}

llvm::Error verifyShards(const std::set<std::string> &Shards) {
  for (const StringRef Shard : Shards) {
    unsigned Count = 0;
    Shard.split('/').second.getAsInteger(10, Count);
    for (unsigned Index = 1; Index <= Count; ++Index)
      if (const std::string Name = (Twine(Index) + "/" + Twine(Count)).str();
          !Shards.contains(Name))
        return failure("--merge: the report of shard " + Name + " is missing");
  }
  return llvm::Error::success();
}

} // namespace

void printJson(const Report &Results, raw_ostream &Out) {
  json::OStream Json(Out, 2);
  Json.objectBegin();
  Json.attribute("version", FormatVersion);
  if (!Results.Shard.empty())
    Json.attribute("shard", Results.Shard);
  Json.attributeArray("files", [&] {
    for (const std::string &File : Results.Files)
      Json.value(Results.relative(File));
  });
  Json.attributeArray("findings", [&] {
    for (const auto &[Each, Fingerprint] :
         llvm::zip_equal(Results.Findings, Results.fingerprints())) {
      json::Object Entry = toJson(Each.Main, Results);
      Entry["check"] = Each.Check;
      Entry["level"] = Each.IsError ? "error" : "warning";
      Entry["fingerprint"] = Fingerprint;
      Entry["notes"] = toJson(Each.Notes, Results);
      Entry["fix"] = toJson(Each.Fix, Results);
      Json.value(std::move(Entry));
    }
  });
  Json.attributeArray("failures", [&] {
    for (const Failure &Lost : Results.Failures)
      Json.value(json::Object{{"file", Results.relative(Lost.File)},
                              {"cause", asUtf8(Lost.Cause)},
                              {"errors", toJson(Lost.Errors, Results)}});
  });
  Json.objectEnd();
  Out << "\n";
}

llvm::Error mergeJson(ArrayRef<std::string> Paths, Report &Results) {
  if (Paths.empty())
    return failure("--merge needs the JSON reports to combine");
  const auto Locate = [&](StringRef Path) {
    return Path.empty() ? "" : absolutePath(Path, Results.Root);
  };
  std::set<std::string> Shards;
  for (const std::string &Path : Paths) {
    Expected<Report> Part = readJson<Report>(Path, "report", "report");
    if (!Part)
      return Part.takeError();
    Shards.insert(Part->Shard);
    for (const std::string &File : Part->Files)
      Results.Files.insert(Locate(File));
    for (Finding &Each : Part->Findings)
      Results.Findings.emplace_back(std::move(Each)).mapPaths(Locate);
    for (Failure &Lost : Part->Failures) {
      Lost.File = Locate(Lost.File);
      for (Remark &Error : Lost.Errors)
        Error.File = Locate(Error.File);
      Results.Failures.push_back(std::move(Lost));
    }
  }
  return verifyShards(Shards);
}

} // namespace cudatidy
