// What holds for any format string, for the property tests and the fuzzer.
#pragma once

#include "analysis/Format.h"

namespace cudatidy {

/// Whether the conversions lie in order inside the text, agree with it, and
/// leave no `%` between them but doubled ones.
inline bool conversionsTile(StringRef Format) {
  const StringRef Text = Format.split('\0').first;
  const auto IsLiteral = [](StringRef Gap) {
    return Gap.count('%') == 2 * Gap.count("%%");
  };
  unsigned Done = 0;
  for (const Conversion &Each : parseFormat(Format)) {
    if (Each.Begin < Done || Each.LengthBegin <= Each.Begin ||
        Each.End < Each.LengthBegin || Each.End > Text.size())
      return false;
    const std::string Tail =
        Each.Length.str() + std::string(Each.Type ? 1 : 0, Each.Type);
    if (Text[Each.Begin] != '%' ||
        Text.slice(Each.LengthBegin, Each.End) != Tail ||
        !IsLiteral(Text.slice(Done, Each.Begin)) ||
        (!Each.Type && Each.unsupportedPart().empty()))
      return false;
    Done = Each.End;
  }
  return IsLiteral(Text.substr(Done));
}

} // namespace cudatidy
