// Format strings as the device's printf reads them. What works and what does
// not was measured on an H100.
#pragma once

#include "Llvm.h"

namespace cudatidy {

/// What a conversion takes from the argument buffer.
enum class Slot : uint8_t { Int32, Int64, Double, String, Pointer };

struct Conversion {
  /// Offsets of the `%`, of the length modifier, and past the conversion.
  unsigned Begin = 0, LengthBegin = 0, End = 0;
  StringRef Length;
  /// Zero if the string ends first.
  char Type = 0;
  bool StarWidth = false, StarPrecision = false;
  bool Positional = false, Grouping = false;

  /// The part that the device lacks, such as "the 'z' length modifier"; empty
  /// if all of it works.
  std::string unsupportedPart() const;
  bool isInteger() const;
  Slot slot() const;
};

/// Every conversion except `%%`, up to the first NUL.
std::vector<Conversion> parseFormat(StringRef Format);

/// The device prints no more arguments than this after the format.
constexpr unsigned MaxPrintfArguments = 32;

} // namespace cudatidy
