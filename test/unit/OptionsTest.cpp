#include "nvcc/Options.h"

#include <gtest/gtest.h>

namespace cudatidy::nvcc {
namespace {

TEST(Options, BothSpellingsOfARowMeanTheSame) {
  for (const Option &Row : options())
    for (const std::string &Spelling :
         {("--" + Row.Long).str(), ("-" + Row.Short).str()}) {
      const Option *Found = matchOption(Spelling).Found;
      ASSERT_NE(Found, nullptr) << Spelling;
      EXPECT_TRUE(std::tie(Found->Takes, Found->Does, Found->Clang) ==
                  std::tie(Row.Takes, Row.Does, Row.Clang))
          << Spelling;
    }
}

TEST(Options, HostFlagsAreNotTakenForNvccs) {
  for (const char *Flag :
       {"-march=native", "-xHost", "-traditional", "-Wall", "-fPIC"})
    EXPECT_EQ(matchOption(Flag).Found, nullptr) << Flag;
}

} // namespace
} // namespace cudatidy::nvcc
