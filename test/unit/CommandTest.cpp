#include "CommandInvariant.h"
#include "Scratch.h"
#include "nvcc/Options.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace cudatidy::nvcc {
namespace {

using Files = std::map<std::string, std::string>;

Expected<Command> tryParse(const Strings &Words, const Files &Disk = {}) {
  return parseCommand(Words, "/b",
                      [&](StringRef Path) -> Expected<std::string> {
                        const auto Found = Disk.find(Path.str());
                        if (Found == Disk.end())
                          return failure("no " + Path);
                        return Found->second;
                      });
}

Command parse(StringRef Line, const Files &Disk = {}) {
  return llvm::cantFail(tryParse(splitCommand(Line), Disk));
}

Strings architectures(StringRef Line) {
  Strings Names;
  for (const Architecture &Each : parse(Line).Architectures)
    Names.push_back(Each.name());
  return Names;
}

TEST(Command, ValuesFollowASpaceOrEqualsOrTheLetter) {
  EXPECT_THAT(parse("-DA -D B -D=C --define-macro D --define-macro=E").Flags,
              ElementsAre("-DA", "-DB", "-DC", "-DD", "-DE"));
}

TEST(Command, ListsSplitAtCommas) {
  EXPECT_THAT(parse(R"(-DA=1,B=2 -I a,../c '-DF=f(a\,b)')").Flags,
              ElementsAre("-DA=1", "-DB=2", "-I/b/a", "-I/c", "-DF=f(a,b)"));
}

TEST(Command, HostFlagsComeFirst) {
  EXPECT_THAT(
      parse("-Iown -Xcompiler '-Ihost -Wall,-D,X' -iquote q -pthread").Flags,
      ElementsAre("-I/b/host", "-DX", "-iquote/b/q", "-pthread", "-I/b/own"));
}

TEST(Command, OtherToolsValuesAreNotReadAsFlags) {
  EXPECT_THAT(parse("-Xptxas -O3 -Xcudafe -DX -Xlinker -Ia -Werror "
                    "all-warnings -MT -DY -o -DZ")
                  .Flags,
              IsEmpty());
}

TEST(Command, UnknownOptionsAndInputsAreSkipped) {
  EXPECT_THAT(
      parse("--from-the-future -new=1 /Data/a.cu /Include/b.o -DA").Flags,
      ElementsAre("-DA"));
}

TEST(Command, TheLastStandardAndArchitectureWin) {
  EXPECT_EQ(parse("-std=c++14 --std c++20").Standard, "c++20");
  EXPECT_THAT(architectures("-arch=sm_70 -arch sm_80 -code=sm_86"),
              ElementsAre("sm_80"));
}

TEST(Command, EachGencodeIsAnArchitecture) {
  EXPECT_THAT(
      architectures("'--generate-code=arch=compute_80,code=[compute_80,sm_86]' "
                    "-gencode code=sm_90a,arch=compute_90a "
                    "-gencode=arch=compute_80,code=sm_80"),
      ElementsAre("sm_80", "sm_90a"));
}

TEST(Command, PreIncludesAreFoundInTheFolderFirst) {
  EXPECT_THAT(parse("-include here.h,elsewhere.h", {{"/b/here.h", ""}}).Flags,
              ElementsAre("-include/b/here.h", "-includeelsewhere.h"));
}

TEST(Command, ResponseFilesNest) {
  EXPECT_THAT(parse("-DA -optf one,sub/two -DE",
                    {{"/b/one", "-DB --options-file sub/two"},
                     {"/b/sub/two", "-I\"my inc\""}})
                  .Flags,
              ElementsAre("-DA", "-DB", "-I/b/my inc", "-I/b/my inc", "-DE"));
}

TEST(Command, ErrorsNameTheCause) {
  EXPECT_THAT(errorOf(tryParse({"-I"})), HasSubstr("'-I' has no value"));
  EXPECT_THAT(errorOf(tryParse({"-optf", "a"})), HasSubstr("no /b/a"));
  EXPECT_THAT(errorOf(tryParse({"-optf", "a"},
                               {{"/b/a", "-optf c"}, {"/b/c", "-optf ./a"}})),
              HasSubstr("'/b/a' includes itself"));
  EXPECT_THAT(errorOf(tryParse({"-optf", "a"}, {{"/b/a", "-I\"open"}})),
              HasSubstr("unclosed quote"));
}

TEST(Command, ResponseFilesCannotMultiplyWithoutBound) {
  Files Disk{{"/b/40", ""}};
  for (int Level = 0; Level < 40; ++Level)
    Disk["/b/" + std::to_string(Level)] =
        llvm::formatv("-optf {0},{0}", Level + 1);
  EXPECT_THAT(errorOf(tryParse({"-optf", "0"}, Disk)),
              HasSubstr("more than 1000 response files"));
}

auto meaning(const Command &Parsed) {
  return std::tie(Parsed.Flags, Parsed.Architectures, Parsed.ArchitectureSet,
                  Parsed.Language, Parsed.Standard, Parsed.HostCompiler,
                  Parsed.TargetDirectory, Parsed.Relocatable,
                  Parsed.DeviceOnly);
}

constexpr const char *Values[] = {"a",
                                  "A=1,B",
                                  "sm_90a",
                                  "true",
                                  "x y",
                                  "-DX",
                                  "-pch",
                                  "arch=compute_80,code=sm_80",
                                  "-fplugin=p.so",
                                  "2",
                                  ""};

TEST(CommandProperty, SpellingAndResponseFilesChangeNothing) {
  for (unsigned Seed = 0; Seed < 2000; ++Seed) {
    std::mt19937 Random(Seed);
    Strings Short, Long, Effective;
    for (int Count = 0; Count < 12; ++Count) {
      // The options that have an effect come first in the table.
      const Option &Row =
          options()[Random() % (Count % 2 ? 40 : options().size())];
      if (Row.Does == Effect::OptionsFile)
        continue;
      const std::string Value = Values[Random() % std::size(Values)];
      Strings Words{("-" + Row.Short).str()};
      Long.push_back(("--" + Row.Long).str());
      if (Row.Takes != Arity::Flag) {
        Words.push_back(Value);
        Long.back() += "=" + Value;
      }
      llvm::append_range(Short, Words);
      if (Row.Does != Effect::None)
        llvm::append_range(Effective, Words);
    }
    const Files Disk{
        {"/b/rsp", Long.empty() ? "" : '"' + llvm::join(Long, "\"\n\"") + '"'}};
    const Command Wanted = llvm::cantFail(tryParse(Short));
    for (const Strings &Same : {Long, Effective, Strings{"-optf", "rsp"}})
      ASSERT_TRUE(meaning(llvm::cantFail(tryParse(Same, Disk))) ==
                  meaning(Wanted))
          << llvm::join(Same, " ") << ", seed " << Seed;
  }
}

TEST(CommandProperty, OnlyHarmlessFlagsReachClang) {
  constexpr const char *Words[] = {
      "-Xcompiler", "-Xclang",   "-load",  "-include",  "-include-pch", "-D",
      "-I",         "-O",        "-mllvm", "--sysroot", "-o",           "-MF",
      "-Wp,-MD,f",  "-fmodules", "-B.",    "'"};
  size_t Seen = 0;
  for (unsigned Seed = 0; Seed < 5000; ++Seed) {
    std::mt19937 Random(Seed);
    Strings Line;
    for (int Count = 0; Count < 8; ++Count)
      Line.emplace_back(Random() % 3 ? Words[Random() % std::size(Words)]
                                     : Values[Random() % std::size(Values)]);
    if (const auto Parsed = llvm::expectedToOptional(tryParse(Line)))
      for (const std::string &Flag : Parsed->Flags) {
        ASSERT_TRUE(isHarmless(Flag))
            << Flag << " from " << llvm::join(Line, " ");
        ++Seen;
      }
  }
  EXPECT_GT(Seen, 1000U);
}

} // namespace
} // namespace cudatidy::nvcc
