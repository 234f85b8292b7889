#include "FormatInvariant.h"

#include <gtest/gtest.h>
#include <printf.h>
#include <random>

namespace cudatidy {
namespace {

TEST(FormatProperty, ConversionsTileAnyText) {
  using namespace std::string_view_literals;
  constexpr auto Alphabet = "%%%%dfsn hlzI6432$*.'-\0\xE9"sv;
  for (unsigned Seed = 0; Seed < 20000; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Format;
    for (unsigned Size = Random() % 16; Size > 0; --Size)
      Format += Alphabet[Random() % Alphabet.size()];
    ASSERT_TRUE(conversionsTile(Format)) << Format;
  }
}

Slot slotOf(int GlibcType) {
  switch (GlibcType & ~PA_FLAG_MASK) {
  case PA_DOUBLE:
    return Slot::Double;
  case PA_STRING:
    return Slot::String;
  case PA_POINTER:
    return Slot::Pointer;
  default:
    return GlibcType & (PA_FLAG_LONG | PA_FLAG_LONG_LONG) ? Slot::Int64
                                                          : Slot::Int32;
  }
}

TEST(FormatProperty, ValidFormatsTakeTheArgumentsThatGlibcExpects) {
  for (unsigned Seed = 0; Seed < 5000; ++Seed) {
    std::mt19937 Random(Seed);
    const auto Pick = [&](std::initializer_list<const char *> Choices) {
      return Choices.begin()[Random() % Choices.size()];
    };
    std::string Format;
    for (unsigned Count = Random() % 6; Count > 0; --Count) {
      Format += Pick({"%", "a %", "%%%", "%%d%"});
      Format += Pick({"", "-", "+ ", "#0"});
      Format += Pick({"", "12", "*"});
      Format += Pick({"", ".", ".3", ".*"});
      Format += Pick({"d", "hi", "hhu", "lx", "zu", "jd", "tX", "f", "lg", "A",
                      "c", "s", "p"});
    }
    std::vector<int> Types(18);
    Types.resize(
        parse_printf_format(Format.c_str(), Types.size(), Types.data()));
    std::vector<Slot> Wanted(Types.size());
    std::ranges::transform(Types, Wanted.begin(), slotOf);
    std::vector<Slot> Found;
    for (const Conversion &Each : parseFormat(Format)) {
      Found.insert(Found.end(), Each.StarWidth + Each.StarPrecision,
                   Slot::Int32);
      Found.push_back(Each.slot());
    }
    ASSERT_EQ(Found, Wanted) << Format;
  }
}

} // namespace
} // namespace cudatidy
