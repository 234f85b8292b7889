#include "nvcc/Options.h"

#include <gtest/gtest.h>

namespace cudatidy::nvcc {
namespace {

TEST(Options, EachSpellingNamesItsOwnRow) {
  for (const Option &Row : options()) {
    EXPECT_EQ(matchOption(("--" + Row.Long).str()).Found, &Row)
        << Row.Long.str();
    EXPECT_EQ(matchOption(("-" + Row.Short).str()).Found, &Row)
        << Row.Short.str();
  }
}

TEST(Options, HostFlagsAreNotTakenForNvccs) {
  for (const char *Flag :
       {"-march=native", "-xHost", "-traditional", "-Wall", "-fPIC"})
    EXPECT_EQ(matchOption(Flag).Found, nullptr) << Flag;
}

} // namespace
} // namespace cudatidy::nvcc
