#include "nvcc/HostCompiler.h"
#include "Scratch.h"

#include "llvm/TargetParser/Host.h"

namespace cudatidy::nvcc {
namespace {

class HostCompilers : public Scratch {
protected:
  const std::string Machine =
      StringRef(llvm::sys::getProcessTriple()).split('-').first.str();
};

TEST_F(HostCompilers, TheNameChoosesTheVersion) {
  const std::string Gcc = "lib/gcc/" + Machine + "-linux-gnu/";
  for (const std::string Version : {"9", "11", "14"})
    write(Gcc + Version + "/crtbegin.o");
  // The newest has a C compiler alone.
  write("include/c++/9/vector");
  write("include/c++/11/vector");
  write("bin/gcc");
  write("bin/g++-9");
  EXPECT_EQ(llvm::cantFail(findHostCompiler("bin/g++-9", Root)).GccDirectory,
            path(Gcc + "9"));
  EXPECT_EQ(llvm::cantFail(findHostCompiler(path("bin"), "")).GccDirectory,
            path(Gcc + "11"));
}

TEST_F(HostCompilers, CondasBringsItsOwnCLibrary) {
  const std::string Triple = Machine + "-conda-linux-gnu";
  write("lib/gcc/" + Triple + "/13.3.0/include/c++/vector");
  write(Triple + "/sysroot/usr/include/stdio.h");
  const HostCompiler Found =
      llvm::cantFail(findHostCompiler(write("bin/" + Triple + "-c++"), ""));
  EXPECT_EQ(Found.GccVersion, llvm::VersionTuple(13, 3, 0));
  EXPECT_EQ(Found.Sysroot, path(Triple + "/sysroot"));
}

TEST_F(HostCompilers, AMissingOneGivesTheDefault) {
  EXPECT_EQ(llvm::cantFail(findHostCompiler(path("gone/g++"), "")).GccDirectory,
            llvm::cantFail(findHostCompiler("", "")).GccDirectory);
}

} // namespace
} // namespace cudatidy::nvcc
