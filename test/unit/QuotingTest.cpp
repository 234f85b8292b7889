#include "nvcc/Quoting.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>
#include <random>

using testing::ElementsAre;

namespace cudatidy::nvcc {
namespace {

TEST(Quoting, ShellKeepsQuotedBackslashes) {
  EXPECT_THAT(splitCommand(R"('-DA=a\,b' "-DB=a\,b" -DC=a\\,b "\"" '' a\ b)"),
              ElementsAre(R"(-DA=a\,b)", R"(-DB=a\,b)", R"(-DC=a\,b)", "\"", "",
                          "a b"));
}

TEST(Quoting, OptionsFilesHaveNoSingleQuotes) {
  EXPECT_THAT(
      splitCommand("-I\"my inc\"\r\n-Io'brien -Ia\\ b", Quoting::OptionsFile),
      ElementsAre("-Imy inc", "-Io'brien", "-Ia b"));
  EXPECT_FALSE(hasOpenQuote("-Io'brien", Quoting::OptionsFile));
  EXPECT_TRUE(hasOpenQuote("-Io'brien", Quoting::Shell));
}

TEST(Quoting, WindowsKeepsBackslashes) {
  EXPECT_THAT(
      splitCommand(R"(-IC:\a\b -Xcompiler="/MD /EHsc")", Quoting::Windows),
      ElementsAre(R"(-IC:\a\b)", "-Xcompiler=/MD /EHsc"));
}

TEST(Quoting, Lists) {
  EXPECT_THAT(splitList(R"(A=1,,B=x\,y,C="a,b")"),
              ElementsAre("A=1", "B=x,y", R"(C="a,b")"));
}

std::string escaped(StringRef Word, StringRef Special) {
  std::string Result;
  for (const char C : Word)
    Result += Special.contains(C) ? std::string{'\\', C} : std::string{C};
  return Result;
}

TEST(QuotingProperty, SplittingUndoesQuoting) {
  constexpr StringRef Alphabet = "ab \t\"'\\,$=-\xE9";
  for (unsigned Seed = 0; Seed < 2000; ++Seed) {
    std::mt19937 Random(Seed);
    Strings Words(1 + (Random() % 5));
    Strings Quoted, Escaped, Listed;
    for (std::string &Word : Words) {
      for (unsigned Size = 1 + (Random() % 6); Size > 0; --Size)
        Word += Alphabet[Random() % Alphabet.size()];
      Quoted.push_back('"' + escaped(Word, "\"\\$") + '"');
      Escaped.push_back(escaped(Word, " \t\"'\\"));
      Listed.push_back(escaped(Word, ",\"\\"));
    }
    for (const Quoting Rules : {Quoting::Shell, Quoting::OptionsFile}) {
      ASSERT_EQ(splitCommand(llvm::join(Quoted, " "), Rules), Words) << Seed;
      ASSERT_EQ(splitCommand(llvm::join(Escaped, "\n"), Rules), Words) << Seed;
    }
    ASSERT_EQ(splitList(llvm::join(Listed, ",")), Words) << Seed;
  }
}

} // namespace
} // namespace cudatidy::nvcc
