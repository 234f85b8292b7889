#include "nvcc/Toolkit.h"

#include "nvcc/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy::nvcc {
namespace {

constexpr StringRef HowToGetHeaders =
    "Only the headers are needed: `pip install nvidia-cuda-runtime "
    "nvidia-cuda-crt nvidia-cuda-cccl`, or `conda install -c conda-forge "
    "cuda-nvcc-impl`. --cuda-path DIR names a toolkit elsewhere";

std::string prefixOf(StringRef Program) {
  return path::parent_path(path::parent_path(Program)).str();
}

Strings includeDirectories(StringRef Root, StringRef TargetDirectory) {
  const bool Arm = llvm::Triple(llvm::sys::getProcessTriple()).isAArch64();
  const StringRef Native = Arm ? "sbsa-linux" : "x86_64-linux";
  for (const std::string &Candidate :
       {("targets/" + TargetDirectory + "/include").str(),
        ("targets/" + Native + "/include").str(), std::string("include"),
        std::string("cu13/include"), std::string("cuda_runtime/include")}) {
    if (!fs::exists(joinPath(Root, Candidate + "/cuda_runtime.h")))
      continue;
    Strings Result{canonicalPath(Candidate, Root)};
    if (fs::exists(joinPath(Result[0], "cccl")))
      Result.push_back(joinPath(Result[0], "cccl"));
    // NVIDIA's pip packages for CUDA 12 each have a folder of their own.
    if (Candidate == "cuda_runtime/include")
      for (const std::string &Other : expandGlob(joinPath(Root, "*/include")))
        if (!fs::equivalent(Other, Result[0]))
          Result.push_back(canonicalPath(Other));
    return Result;
  }
  return {};
}

/// nvcc's build number is in no header, but its package's records have it.
unsigned buildNumber(StringRef Root) {
  Strings Records;
  for (const StringRef Pattern :
       {"conda-meta/cuda-nvcc-tools-*", "dist-info/nvidia_cuda_nvcc-*",
        "../nvidia_cuda_nvcc*", "../../nvidia_cuda_nvcc*"})
    llvm::append_range(Records, expandGlob(joinPath(Root, Pattern)));
  if (auto Text =
          llvm::expectedToOptional(readText(joinPath(Root, "version.json"))))
    Records.push_back(*Text);
  const llvm::Regex Version("cuda[-_]nvcc[^./]*\\.[0-9]+\\.([0-9]+)");
  SmallVector<StringRef> Groups;
  unsigned Build = 0;
  for (const std::string &Record : Records)
    if (Version.match(Record, &Groups))
      Groups[1].getAsInteger(10, Build);
  return Build;
}

/// A prefix such as /usr/local may hold only links into the toolkit.
std::string linkedRoot(const std::string &Root, StringRef Header) {
  std::string Home = prefixOf(Header);
  if (path::filename(path::parent_path(Home)) == "targets")
    Home = prefixOf(Home);
  return fs::exists(joinPath(Home, "bin/nvcc")) ? Home : Root;
}

std::optional<Toolkit> inspect(StringRef Root, StringRef FoundBy,
                               const ToolkitHints &Hints) {
  Toolkit Result;
  Result.IncludeDirectories = includeDirectories(Root, Hints.TargetDirectory);
  if (llvm::none_of(Result.IncludeDirectories, [](StringRef Directory) {
        return fs::exists(joinPath(Directory, "crt/host_defines.h"));
      }))
    return std::nullopt;
  const std::string Header =
      canonicalPath("cuda_runtime_api.h", Result.IncludeDirectories[0]);
  auto Api = llvm::MemoryBuffer::getFile(Header);
  if (!Api)
    return std::nullopt;
  StringRef Text =
      (*Api)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  if (Text.consumeInteger(10, Version))
    return std::nullopt;
  Result.Root = linkedRoot(canonicalPath(Root), Header);
  Result.FoundBy = FoundBy;
  Result.Major = Version / 1000;
  Result.Minor = Version % 1000 / 10;
  Result.Build = buildNumber(Result.Root);
  return Result;
}

} // namespace

std::vector<std::pair<std::string, std::string>> usualPlaces() {
  std::vector<std::pair<std::string, std::string>> Places;
  const auto Variable = [](StringRef Name) {
    return llvm::sys::Process::GetEnv(Name).value_or("");
  };
  for (const char *Name :
       {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDAToolkit_ROOT"})
    Places.emplace_back(Variable(Name), std::string("$") + Name);
  if (const auto Nvcc = findProgram(Variable("CUDACXX"), ""))
    Places.emplace_back(prefixOf(canonicalPath(*Nvcc)), "$CUDACXX");
  if (const auto Nvcc = findProgram("nvcc", ""))
    Places.emplace_back(prefixOf(canonicalPath(*Nvcc)), "nvcc on $PATH");
  for (const StringRef Pattern :
       {"/usr/local/cuda", "/opt/cuda", "/usr/local/cuda-*", "/usr",
        "/opt/nvidia/hpc_sdk/*/*/cuda"})
    for (Strings Roots = expandGlob(Pattern);
         const std::string &Root : llvm::reverse(Roots))
      Places.emplace_back(Root, "a usual place");
  Places.emplace_back(Variable("CONDA_PREFIX"), "$CONDA_PREFIX");

  const std::string Own = prefixOf(executablePath());
  Places.emplace_back(joinPath(path::parent_path(Own), "nvidia"),
                      "pip packages");
  Strings Environments{Own, Variable("VIRTUAL_ENV"), Variable("CONDA_PREFIX"),
                       joinPath(Variable("HOME"), ".local")};
  if (const auto Python = findProgram("python3", ""))
    Environments.push_back(prefixOf(*Python));
  Environments.emplace_back("/usr/local");
  for (const std::string &Environment : Environments)
    if (!Environment.empty())
      for (const std::string &Root :
           expandGlob(joinPath(Environment, "lib/python3*/*-packages/nvidia")))
        Places.emplace_back(Root, "pip packages");
  return Places;
}

std::set<Architecture> Toolkit::architectures(StringRef Set) const {
  if (Set != "all" && Set != "all-major")
    return {{Major >= 13 || Set == "native" ? 75U : 52U, 0}};
  struct Row {
    unsigned Number, First, Last;
  };
  constexpr unsigned Now = ~0U;
  static constexpr Row Supported[] = {
      {50, 0, 1299},     {52, 0, 1299},    {53, 0, 1299},    {60, 0, 1299},
      {61, 0, 1299},     {62, 0, 1299},    {70, 0, 1299},    {72, 0, 1299},
      {75, 0, Now},      {80, 0, Now},     {86, 0, Now},     {87, 0, Now},
      {88, 1300, Now},   {89, 0, Now},     {90, 0, Now},     {100, 1208, Now},
      {101, 1208, 1299}, {103, 1209, Now}, {110, 1300, Now}, {120, 1208, Now},
      {121, 1209, Now}};
  const unsigned Version = (Major * 100) + Minor;
  std::set<Architecture> Result;
  for (const Row &Known : Supported)
    if (Known.First <= Version && Version <= Known.Last &&
        (Set == "all" || Known.Number % 10 == 0 || Result.empty()))
      Result.insert({Known.Number, 0});
  return Result;
}

Expected<Toolkit> findToolkit(const ToolkitHints &Hints) {
  std::string Problem = "no CUDA toolkit found";
  const auto Accept = [&](StringRef Root,
                          StringRef FoundBy) -> std::optional<Toolkit> {
    std::optional<Toolkit> Found =
        Root.empty() ? std::nullopt : inspect(Root, FoundBy, Hints);
    if (!Found || Found->Major >= 12)
      return Found;
    Problem = llvm::formatv(
        "the toolkit in '{0}' is CUDA {1}.{2}, and 12.0 or later is needed",
        Found->Root, Found->Major, Found->Minor);
    return std::nullopt;
  };
  if (!Hints.Override.empty()) {
    Problem = "no CUDA headers (cuda_runtime.h and crt/) under '" +
              Hints.Override + "'";
    if (auto Found = Accept(Hints.Override, "--cuda-path"))
      return *Found;
    return failure("--cuda-path: " + Problem + ". " + HowToGetHeaders);
  }
  if (!Hints.Nvcc.empty())
    for (const std::string &Nvcc : {canonicalPath(Hints.Nvcc), Hints.Nvcc})
      if (auto Found = Accept(prefixOf(Nvcc), "the command's nvcc"))
        return *Found;
  for (const auto &[Root, FoundBy] : usualPlaces())
    if (auto Found = Accept(Root, FoundBy))
      return *Found;
  return failure(Problem + ". " + HowToGetHeaders);
}

} // namespace cudatidy::nvcc
