// Reads the JSON files that users give: databases, baselines and reports.
#pragma once

#include "nvcc/Paths.h"

#include "llvm/Support/JSON.h"

namespace cudatidy {

/// LLVM's parser would recurse until the stack ends.
inline bool nestsTooDeep(StringRef Json) {
  constexpr int MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Json.size() && Depth <= MaxDepth; ++At) {
    const char C = Json[At];
    At += C == '\\';
    InString ^= C == '"';
    if (!InString)
      Depth += int{C == '[' || C == '{'} - int{C == ']' || C == '}'};
  }
  return Depth > MaxDepth;
}

/// \p Kind names the file in errors, and \p Root its outermost value.
template <class T>
Expected<T> readJson(StringRef Path, StringRef Kind, const char *Root) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Expected<T> Parsed = nestsTooDeep(*Text) ? failure("it nests too deeply")
                                           : llvm::json::parse<T>(*Text, Root);
  if (!Parsed)
    return failure("malformed " + Kind + " '" + Path +
                   "': " + toString(Parsed.takeError()));
  return Parsed;
}

} // namespace cudatidy
