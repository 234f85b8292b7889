// Files and environment variables that last for one test.
#pragma once

#include "nvcc/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <fstream>
#include <gmock/gmock.h>
#include <map>

namespace cudatidy {

class Scratch : public testing::Test {
protected:
  void SetUp() override {
    SmallString<128> Unique;
    ASSERT_FALSE(
        llvm::sys::fs::createUniqueDirectory("cuda-tidy-test", Unique));
    Root = canonicalPath(Unique);
  }

  void TearDown() override {
    for (const auto &[Name, Value] : Saved)
      Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string path(const Twine &Name) const { return joinPath(Root, Name); }

  std::string write(const Twine &Name, StringRef Text = "") const {
    std::string Path = path(Name);
    EXPECT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::ofstream(Path, std::ios::binary) << Text.str();
    return Path;
  }

  std::string read(const Twine &Name) const {
    return llvm::cantFail(readText(path(Name)));
  }

  void setVariable(const std::string &Name, const std::string &Value) {
    Saved.try_emplace(Name, llvm::sys::Process::GetEnv(Name));
    setenv(Name.c_str(), Value.c_str(), 1);
  }

  /// The headers by which a toolkit is known.
  void writeToolkit(const std::string &Include,
                    unsigned Version = 13000) const {
    write(Include + "/cuda_runtime.h");
    write(Include + "/crt/host_defines.h");
    write(Include + "/cuda_runtime_api.h",
          "#define CUDART_VERSION  " + std::to_string(Version));
  }

  std::string Root;

private:
  std::map<std::string, std::optional<std::string>> Saved;
};

template <class T> std::string errorOf(Expected<T> Result) {
  return Result ? "no error" : toString(Result.takeError());
}

} // namespace cudatidy
