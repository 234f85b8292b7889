#include "driver/Baseline.h"

#include "nvcc/JsonFile.h"

namespace json = llvm::json;

namespace cudatidy {
namespace {

constexpr int FormatVersion = 1;

struct Entry {
  std::string File, Check, Code;
  uint64_t Count = 0;
};

bool fromJSON(const json::Value &Value, Entry &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("file", Out.File) &&
         Fields.map("check", Out.Check) && Fields.map("code", Out.Code) &&
         Fields.map("count", Out.Count);
}

struct Contents {
  int Version = 0;
  std::vector<Entry> Entries;
};

bool fromJSON(const json::Value &Value, Contents &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("version", Out.Version) &&
         (Out.Version != FormatVersion || Fields.map("findings", Out.Entries));
}

} // namespace

Baseline::Key Baseline::keyOf(const Report &Results, const Finding &Each) {
  return {Results.relative(Each.Main.File), Each.Check, essence(Each.Main)};
}

Baseline::Baseline(const Report &Results) {
  for (const Finding &Each : Results.Findings)
    ++Counts[keyOf(Results, Each)];
}

Expected<Baseline> Baseline::read(StringRef Path) {
  Expected<Contents> Parsed = readJson<Contents>(Path, "baseline", "baseline");
  if (!Parsed)
    return Parsed.takeError();
  if (Parsed->Version != FormatVersion)
    return failure(
        "baseline '" + Path + "' has format version " + Twine(Parsed->Version) +
        ", and this cuda-tidy reads version " + Twine(FormatVersion));
  Baseline Result;
  for (const Entry &Each : Parsed->Entries)
    Result.Counts[{Each.File, Each.Check, Each.Code}] += Each.Count;
  return Result;
}

llvm::Error Baseline::write(StringRef Path) const {
  json::Array Entries;
  for (const auto &[Where, Count] : Counts) {
    const auto &[File, Check, Code] = Where;
    Entries.push_back(json::Object{
        {"file", File}, {"check", Check}, {"code", Code}, {"count", Count}});
  }
  return llvm::writeToOutput(Path, [&](raw_ostream &Out) {
    json::OStream(Out, 2).value(json::Object{{"version", FormatVersion},
                                             {"findings", std::move(Entries)}});
    Out << "\n";
    return llvm::Error::success();
  });
}

size_t Baseline::subtractFrom(Report &Results) const {
  std::map<Key, uint64_t> Left = Counts;
  return std::erase_if(Results.Findings, [&](const Finding &Each) {
    const auto Known = Left.find(keyOf(Results, Each));
    if (Known == Left.end() || Known->second == 0)
      return false;
    --Known->second;
    return true;
  });
}

} // namespace cudatidy
