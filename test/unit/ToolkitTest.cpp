#include "nvcc/Toolkit.h"
#include "Scratch.h"

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

namespace cudatidy::nvcc {
namespace {

class Toolkits : public Scratch {
protected:
  static Toolkit find(const std::string &Override, const std::string &Nvcc = "",
                      const std::string &Target = "") {
    return llvm::cantFail(findToolkit({Override, Nvcc, Target}));
  }
};

TEST_F(Toolkits, TheOverrideThenTheCommandsNvccThenTheEnvironment) {
  for (const std::string Name : {"override", "command", "environment"})
    writeToolkit(Name + "/include");
  setVariable("CUDA_PATH", path("environment"));
  const std::string Nvcc = write("command/bin/nvcc");
  EXPECT_EQ(find(path("override"), Nvcc).Root, path("override"));
  EXPECT_EQ(find("", Nvcc).Root, path("command"));
  EXPECT_EQ(find("", path("gone/bin/nvcc")).Root, path("environment"));
}

TEST_F(Toolkits, ALinkToNvccLeadsToItsToolkit) {
  writeToolkit("cuda/include");
  write("bin/other");
  ASSERT_FALSE(
      llvm::sys::fs::create_link(write("cuda/bin/nvcc"), path("bin/nvcc")));
  EXPECT_EQ(find("", path("bin/nvcc")).Root, path("cuda"));
}

TEST_F(Toolkits, APrefixOfLinksLeadsToItsToolkit) {
  writeToolkit("cuda/targets/x86_64-linux/include");
  write("cuda/bin/nvcc");
  write("cuda/version.json", R"("cuda_nvcc": {"version": "13.0.88"})");
  const std::string Wrapper = write("prefix/bin/nvcc");
  ASSERT_FALSE(llvm::sys::fs::create_link(
      path("cuda/targets/x86_64-linux/include"), path("prefix/include")));
  EXPECT_EQ(find("", Wrapper).Root, path("cuda"));
  EXPECT_EQ(find("", Wrapper).Build, 88U);
}

TEST_F(Toolkits, CondaAndTargetDirectories) {
  writeToolkit("env/targets/x86_64-linux/include", 12040);
  writeToolkit("env/targets/sbsa-linux/include", 12040);
  writeToolkit("env/targets/other/include", 12040);
  write("env/conda-meta/cuda-nvcc-tools-12.4.131-h0.json");
  const Toolkit Found = find(path("env"));
  EXPECT_EQ(std::tuple(Found.Major, Found.Minor, Found.Build),
            std::tuple(12U, 4U, 131U));
  EXPECT_THAT(find(path("env"), "", "other").IncludeDirectories,
              ElementsAre(path("env/targets/other/include")));
}

TEST_F(Toolkits, PipPackagesOfCuda13) {
  writeToolkit("nvidia/cu13/include");
  write("nvidia/cu13/include/cccl/thrust/version.h");
  EXPECT_THAT(find(path("nvidia")).IncludeDirectories,
              ElementsAre(path("nvidia/cu13/include"),
                          path("nvidia/cu13/include/cccl")));
}

TEST_F(Toolkits, PipPackagesOfCuda12) {
  write("nvidia/cuda_runtime/include/cuda_runtime.h");
  write("nvidia/cuda_runtime/include/cuda_runtime_api.h",
        "#define CUDART_VERSION 12060");
  write("nvidia/cuda_nvcc/include/crt/host_defines.h");
  EXPECT_THAT(find(path("nvidia")).IncludeDirectories,
              ElementsAre(path("nvidia/cuda_runtime/include"),
                          path("nvidia/cuda_nvcc/include")));
}

TEST_F(Toolkits, ActiveEnvironmentsAreSearched) {
  write("venv/lib/python3.12/site-packages/nvidia/__init__.py");
  setVariable("VIRTUAL_ENV", path("venv"));
  setVariable("CONDA_PREFIX", path("conda"));
  EXPECT_THAT(
      usualPlaces(),
      AllOf(Contains(Pair(path("venv/lib/python3.12/site-packages/nvidia"),
                          "pip packages")),
            Contains(Pair(path("conda"), "$CONDA_PREFIX"))));
}

TEST_F(Toolkits, OneThatIsTooOldIsPassedOverUnlessNamed) {
  writeToolkit("old/include", 11080);
  writeToolkit("new/include");
  setVariable("CUDA_PATH", path("new"));
  EXPECT_EQ(find("", write("old/bin/nvcc")).Root, path("new"));
  EXPECT_THAT(errorOf(findToolkit({path("old"), "", ""})),
              HasSubstr("is CUDA 11.8, and 12.0 or later is needed"));
}

TEST_F(Toolkits, WithoutHeadersItSaysHowToGetThem) {
  EXPECT_THAT(errorOf(findToolkit({Root, "", ""})),
              AllOf(HasSubstr("no CUDA headers"), HasSubstr("pip install")));
}

} // namespace
} // namespace cudatidy::nvcc
