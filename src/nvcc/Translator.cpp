#include "nvcc/Translator.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Triple.h"

namespace path = llvm::sys::path;
using llvm::formatv;

namespace cudatidy::nvcc {
namespace {

void add(Strings &To, std::initializer_list<StringRef> Words) {
  for (const StringRef Word : Words)
    To.push_back(Word.str());
}

std::string environment(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

/// A device or a pipe that a database names might never end.
Expected<std::string> readRegularFile(StringRef Path) {
  if (llvm::sys::fs::exists(Path) && !llvm::sys::fs::is_regular_file(Path))
    return failure("'" + Path + "' is not a regular file");
  return readText(Path);
}

StringRef programName(StringRef Program) {
  StringRef Name = path::filename(Program, path::Style::windows);
  Name.consume_back_insensitive(".exe");
  return Name;
}

/// The command from its compiler on.
ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Command) {
  static constexpr StringRef Launchers[] = {"ccache", "sccache", "buildcache",
                                            "distcc", "icecc",   "env"};
  while (Command.size() > 1) {
    const StringRef Name = programName(Command[0]);
    if (Name == "kokkos_launch_compiler" && Command.size() > 3)
      Command = Command.drop_front(3);
    else if (llvm::is_contained(Launchers, Name) ||
             (Command[0].find('=') < Command[0].find('/')))
      Command = Command.drop_front();
    else
      break;
  }
  return Command;
}

bool isNvcc(ArrayRef<std::string> Command) {
  const StringRef Name = programName(Command.front());
  // Qt Creator puts `clang` before nvcc's flags. A real Clang lets some short
  // ones pass, such as -lineinfo, as options of its own.
  const auto ShowsNvcc = [&](StringRef Word) {
    return isNvccOnly(Word) &&
           (!Name.contains("clang") || Word.starts_with("--") ||
            Word.starts_with("-gencode") || Word.starts_with("-arch="));
  };
  return Name.contains("nvcc") || Name.contains("crosstool_wrapper") ||
         llvm::any_of(Command, ShowsNvcc);
}

/// The value of the last -x.
StringRef language(ArrayRef<std::string> Command) {
  StringRef Result;
  for (size_t I = 1; I < Command.size(); ++I) {
    StringRef Word = Command[I];
    if ((Word == "-x" || Word == "--x") && I + 1 < Command.size())
      Result = Command[++I];
    else if (Word.consume_front("--x=") || Word.consume_front("-x=") ||
             (Word.starts_with("-xc") && Word.consume_front("-x")))
      Result = Word;
  }
  return Result;
}

void addSystemDirectory(Strings &Arguments, const std::string &Directory) {
  // Naming /usr/include would break #include_next.
  if (Directory != "/usr/include" &&
      !llvm::is_contained(Arguments, "-isystem" + Directory))
    Arguments.push_back("-isystem" + Directory);
}

void addToolkitHeaders(Strings &Arguments, const Toolkit &Cuda) {
  for (const std::string &Directory : Cuda.IncludeDirectories)
    addSystemDirectory(Arguments, Directory);
  // A project's own copy of these is a library all the same.
  for (const StringRef Library : {"thrust/", "cub/", "cuda/std/"})
    Arguments.push_back(("--system-header-prefix=" + Library).str());
}

/// The flags that take execution spaces away from Clang; see docs/design.md.
/// Both sides are read for the device's target, where Clang accepts inline PTX
/// in kernels and holds back its objections to host-only constructs.
void addDialect(Strings &Arguments, const Translation &Result) {
  add(Arguments, {"-xcuda",
                  "--cuda-device-only",
                  "--cuda-gpu-arch=sm_90",
                  "-nocudainc",
                  "-nocudalib",
                  "--cuda-path-ignore-env",
                  "-fgpu-rdc",
                  "-Xclang",
                  "--hipstdpar",
                  "-Xclang",
                  "-fno-cuda-host-device-constexpr",
                  "-Xclang",
                  "-target-sdk-version=12.9",
                  "-Xclang",
                  "-fcuda-allow-variadic-functions",
                  "-fno-spell-checking",
                  "-fgnu-keywords",
                  "-fbracket-depth=2048",
                  "-fconstexpr-steps=16777216",
                  "-U__CUDA_ARCH__",
                  "-D__NVCC__",
                  "-D__CUDACC__",
                  "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1",
                  "-D__NV_NO_HOST_COMPILER_CHECK=1"});
  const Toolkit &Cuda = *Result.Cuda;
  for (const StringRef Prefix : {"__CUDACC_VER", "__CUDA_API_VER"}) {
    Arguments.push_back(formatv("-D{0}_MAJOR__={1}", Prefix, Cuda.Major));
    Arguments.push_back(formatv("-D{0}_MINOR__={1}", Prefix, Cuda.Minor));
  }
  Arguments.push_back(formatv("-D__CUDACC_VER_BUILD__={0}", Cuda.Build));
  if (std::pair(Cuda.Major, Cuda.Minor) >= std::pair(12U, 8U))
    Arguments.emplace_back("-D__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
  if (!Result.Host.IsClang) {
    const llvm::VersionTuple &Gcc = Result.Host.GccVersion;
    Arguments.push_back(formatv("-D__CUDA_TIDY_GNUC__={0}", Gcc.getMajor()));
    Arguments.push_back(
        formatv("-D__CUDA_TIDY_GNUC_MINOR__={0}", Gcc.getMinor().value_or(1)));
  }
}

void addArchitectureMacros(Strings &Arguments, Architecture Device,
                           const Toolkit &Cuda) {
  const unsigned Value = Device.Number * 10;
  Arguments.push_back(formatv("-D__CUDA_ARCH__={0}", Value));
  Arguments.emplace_back("-DCUDA_DOUBLE_MATH_FUNCTIONS");
  if (Device.Suffix == 'a')
    Arguments.push_back(formatv("-D__CUDA_ARCH_FEAT_SM{0}_ALL", Device.Number));
  if (!Device.Suffix || std::pair(Cuda.Major, Cuda.Minor) < std::pair(12U, 9U))
    return;
  Arguments.push_back(formatv("-D__CUDA_ARCH_FAMILY_SPECIFIC__={0}", Value));
  if (Device.Suffix == 'a')
    Arguments.push_back(formatv("-D__CUDA_ARCH_SPECIFIC__={0}", Value));
}

std::string architectureList(const std::set<Architecture> &Architectures) {
  Strings Values;
  for (const Architecture &Device : Architectures)
    Values.push_back(std::to_string(Device.Number * 10));
  Values.erase(llvm::unique(Values), Values.end());
  return "-D__CUDA_ARCH_LIST__=" + llvm::join(Values, ",");
}

/// Whether a Clang or GCC option bears on how the source is read. Options that
/// run programs, load code or write files never do; as those are many, one with
/// a value is kept only by name.
bool affectsReading(const llvm::opt::Arg &Argument) {
  using namespace options;
  const llvm::opt::Option &Option = Argument.getOption();
  const auto IsAny = [&](std::initializer_list<ID> Options) {
    return llvm::any_of(Options, [&](ID Each) { return Option.matches(Each); });
  };
  // For a GPU's target, Clang runs a program to ask which one is installed.
  if (Option.matches(OPT_target))
    return !llvm::Triple(llvm::Triple::normalize(Argument.getValue())).isGPU();
  if (IsAny({OPT_D,
             OPT_U,
             OPT_I,
             OPT_isystem,
             OPT_iquote,
             OPT_idirafter,
             OPT_include,
             OPT_imacros,
             OPT_O_Group,
             OPT_std_EQ,
             OPT_stdlib_EQ,
             OPT__sysroot_EQ,
             OPT_isysroot,
             OPT_gcc_toolchain,
             OPT_gcc_install_dir_EQ,
             OPT_march_EQ,
             OPT_mcpu_EQ,
             OPT_fopenmp_EQ,
             OPT_ftemplate_depth_EQ,
             OPT_fconstexpr_depth_EQ,
             OPT_fconstexpr_steps_EQ,
             OPT_fbracket_depth_EQ,
             OPT_fpack_struct_EQ,
             OPT_fgnuc_version_EQ,
             OPT_fgpu_default_stream_EQ,
             OPT_pthread,
             OPT_ansi,
             OPT_nostdinc,
             OPT_nostdincxx,
             OPT_no_offload_inc,
             OPT_fgpu_rdc}))
    return true;
  return Argument.getNumValues() == 0 && !Option.hasFlag(Unsupported) &&
         IsAny({OPT_f_Group, OPT_m_Group}) &&
         !Option.getName().contains("module") &&
         !Option.getName().contains("offload") &&
         !Option.matches(OPT_ftime_trace);
}

/// Folders become absolute, so that equal commands mean the same everywhere.
void addOption(Strings &To, const llvm::opt::Arg &Argument,
               const llvm::opt::ArgList &All, StringRef Directory) {
  using namespace options;
  const llvm::opt::Option &Option = Argument.getOption();
  if (llvm::is_contained<unsigned>(
          {OPT_I, OPT_isystem, OPT_iquote, OPT_idirafter}, Option.getID())) {
    To.push_back(Option.getPrefixedName().str() +
                 absolutePath(Argument.getValue(), Directory));
    return;
  }
  llvm::opt::ArgStringList Words;
  Argument.render(All, Words);
  llvm::append_range(To, Words);
}

} // namespace

bool isPlainSource(StringRef File) {
  return llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".C"},
                            path::extension(File));
}

bool isNvccCommand(const tooling::CompileCommand &Command) {
  return !Command.CommandLine.empty() &&
         isNvcc(withoutLaunchers(Command.CommandLine));
}

bool compilesCuda(const tooling::CompileCommand &Command) {
  const ArrayRef<std::string> Words = withoutLaunchers(Command.CommandLine);
  if (Words.empty())
    return path::extension(Command.Filename) == ".cu";
  if (const StringRef Language = language(Words);
      Language == "cu" || Language == "cuda")
    return true;
  const StringRef Name = programName(Words.front());
  // Kokkos' wrapper, and its launcher, compile C++ files as CUDA.
  if (Name == "nvcc_wrapper" ||
      (llvm::is_contained(Words, "-DKOKKOS_DEPENDENCE") && isNvcc(Words)))
    return path::extension(Command.Filename) != ".c";
  return language(Words).empty() && path::extension(Command.Filename) == ".cu";
}

tooling::CompileCommand defaultCommand(StringRef File,
                                       ArrayRef<std::string> Flags) {
  Strings Words{"nvcc"};
  if (llvm::none_of(Flags, isNvccOnly))
    add(Words, {"--extended-lambda", "--expt-relaxed-constexpr"});
  llvm::append_range(Words, Flags);
  // Editors name C++ for every file that they hand over.
  if (!isPlainSource(File))
    add(Words, {"-x", "cu"});
  // Projects keep their headers in a few places above a source file.
  for (StringRef Directory = path::parent_path(File); Directory.size() > 1;
       Directory = path::parent_path(Directory)) {
    const bool Top = llvm::sys::fs::exists(joinPath(Directory, ".git"));
    for (const StringRef Name : {"include", "inc", "src", "common", "Common"})
      if (Directory != "/usr" && Directory != "/usr/local" &&
          llvm::sys::fs::is_directory(joinPath(Directory, Name)))
        Words.push_back("-I" + joinPath(Directory, Name));
    if (Top) {
      Words.push_back(("-I" + Directory).str());
      break;
    }
  }
  return {absolutePath("."), File, std::move(Words), ""};
}

Expected<Translation>
Translator::translate(const tooling::CompileCommand &Command) {
  const ArrayRef<std::string> Words = withoutLaunchers(Command.CommandLine);
  if (Words.empty())
    return failure("its compile command is empty");
  return isNvcc(Words) ? fromNvcc(Command, Words) : fromClang(Command, Words);
}

Expected<Toolkit> Translator::toolkit(const ToolkitHints &Hints) {
  if (const auto Known = Toolkits.find(Hints); Known != Toolkits.end())
    return Known->second;
  Expected<Toolkit> Found = findToolkit(Hints);
  if (Found)
    Toolkits.emplace(Hints, *Found);
  return Found;
}

Expected<Strings> Translator::start(Translation &Result, StringRef Compiler,
                                    StringRef Directory) {
  const std::string Key = Compiler.contains('/')
                              ? absolutePath(Compiler, Directory)
                              : Compiler.str();
  if (!Compilers.contains(Key)) {
    Expected<HostCompiler> Found = findHostCompiler(Key, Directory);
    if (!Found)
      return Found.takeError();
    Compilers.emplace(Key, *Found);
  }
  Result.Host = Compilers.at(Key);
  Strings Arguments{"clang++",
                    "-fsyntax-only",
                    "-w",
                    "-Wno-everything",
                    "-resource-dir=" + Resources,
                    "--gcc-install-dir=" + Result.Host.GccDirectory,
                    "-idirafter" +
                        joinPath(Result.Host.GccDirectory, "include")};
  if (!Result.Host.Sysroot.empty())
    Arguments.push_back("--sysroot=" + Result.Host.Sysroot);
  return Arguments;
}

Expected<Translation> Translator::fromNvcc(const tooling::CompileCommand &Entry,
                                           ArrayRef<std::string> Arguments) {
  Strings Words = splitCommand(environment("NVCC_PREPEND_FLAGS"));
  llvm::append_range(Words, Arguments.drop_front());
  llvm::append_range(Words, splitCommand(environment("NVCC_APPEND_FLAGS")));
  Expected<Command> Parsed =
      parseCommand(Words, Entry.Directory, readRegularFile);
  if (!Parsed)
    return Parsed.takeError();

  Translation Result;
  if (Parsed->HostCompiler.empty())
    Parsed->HostCompiler = environment("NVCC_CCBIN");
  Expected<Strings> Common =
      start(Result, Parsed->HostCompiler, Entry.Directory);
  if (!Common)
    return Common.takeError();
  const bool IsNvccItself = programName(Arguments[0]) == "nvcc";
  Expected<Toolkit> Cuda =
      toolkit({CudaPath.empty() ? Parsed->CudaPath : CudaPath,
               IsNvccItself && Arguments[0] != "nvcc"
                   ? absolutePath(Arguments[0], Entry.Directory)
                   : "",
               Parsed->TargetDirectory});
  if (!Cuda)
    return Cuda.takeError();
  Result.Cuda = *Cuda;

  const bool IsCuda = Parsed->Language == "cu" || compilesCuda(Entry);
  const bool IsC = !IsCuda && path::extension(Entry.Filename) == ".c";
  if (IsCuda) {
    addDialect(*Common, Result);
    // Named by hand, Clang's headers come without its CUDA wrappers.
    Common->insert(
        Common->begin() + 1,
        {"-nobuiltininc", "-idirafter" + joinPath(Resources, "include")});
    Common->push_back("-include" + joinPath(Resources, "prelude.h"));
  } else {
    Result.Language = Dialect::Plain;
    add(*Common, {IsC ? "-xc" : "-xc++", "-D__NVCC__"});
  }
  if (!IsC)
    Common->push_back(
        "-std=" + (Parsed->Standard.empty() ? "gnu++17" : Parsed->Standard));
  // nvcc searches the toolkit's main folder before the project's -isystem ones.
  addSystemDirectory(*Common, Cuda->IncludeDirectories.front());
  // Qt Creator names the project's folder as each CUDA file's precompiled
  // header.
  llvm::erase_if(Parsed->Flags, [](StringRef Flag) {
    return Flag.consume_front("-include") && path::is_absolute(Flag) &&
           llvm::sys::fs::is_directory(Flag);
  });
  llvm::append_range(*Common, Parsed->Flags);
  addToolkitHeaders(*Common, *Cuda);

  if (IsCuda) {
    if (Parsed->Architectures.empty() || !Parsed->ArchitectureSet.empty())
      Parsed->Architectures.merge(Cuda->architectures(Parsed->ArchitectureSet));
    Common->push_back(architectureList(Parsed->Architectures));
    for (const Architecture &Device : Parsed->Architectures) {
      Result.Passes.push_back({Device, *Common});
      addArchitectureMacros(Result.Passes.back().Arguments, Device, *Cuda);
    }
  }
  if (!IsCuda || !Parsed->DeviceOnly)
    Result.Passes.push_back({std::nullopt, std::move(*Common)});
  return Result;
}

Expected<Translation>
Translator::fromClang(const tooling::CompileCommand &Entry,
                      ArrayRef<std::string> Arguments) {
  llvm::BumpPtrAllocator Allocator;
  SmallVector<const char *> Words;
  for (const std::string &Word : Arguments.drop_front())
    Words.push_back(Word.c_str());
  llvm::cl::ExpansionContext Expansion(Allocator,
                                       llvm::cl::TokenizeGNUCommandLine);
  if (auto Error =
          Expansion.setCurrentDir(Entry.Directory).expandResponseFiles(Words))
    return failure("response file: " + toString(std::move(Error)));
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const llvm::opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount,
      llvm::opt::Visibility(options::ClangOption));
  for (const StringRef Input : Parsed.getAllArgValues(options::OPT_INPUT))
    if (Input.starts_with("@"))
      return failure("response file '" + Input.drop_front() +
                     "' does not exist");

  Translation Result;
  Expected<Strings> Common = start(Result, Arguments[0], Entry.Directory);
  if (!Common)
    return Common.takeError();
  // Clang's driver would add this, but knows no pip or conda layout.
  if (compilesCuda(Entry) && !Parsed.hasArg(options::OPT_no_offload_inc))
    add(*Common, {"-nocudainc", "-include__clang_cuda_runtime_wrapper.h"});
  for (const llvm::opt::Arg *Argument : Parsed)
    if (affectsReading(*Argument))
      addOption(*Common, *Argument, Parsed, Entry.Directory);

  const StringRef OwnPath = Parsed.getLastArgValue(options::OPT_cuda_path_EQ);
  Expected<Toolkit> Cuda = toolkit(
      {CudaPath,
       OwnPath.empty()
           ? ""
           : joinPath(absolutePath(OwnPath, Entry.Directory), "bin/nvcc"),
       ""});
  if (!compilesCuda(Entry)) {
    Result.Language = Dialect::Plain;
    Result.Cuda = llvm::expectedToOptional(std::move(Cuda));
    const bool IsC = path::extension(Entry.Filename) == ".c" &&
                     !programName(Arguments[0]).contains("++");
    Common->emplace_back(IsC ? "-xc" : "-xc++");
    if (Result.Cuda)
      addToolkitHeaders(*Common, *Result.Cuda);
    Result.Passes.push_back({std::nullopt, std::move(*Common)});
    return Result;
  }
  if (!Cuda)
    return Cuda.takeError();
  Result.Language = Dialect::Clang;
  Result.Cuda = *Cuda;
  add(*Common, {"-xcuda", "-nocudalib", "--no-cuda-version-check",
                "-D__CUDA_TIDY_BUILT_BY_CLANG__", "--cuda-path=" + Cuda->Root,
                "-Xclang", "-target-sdk-version=12.9"});
  addToolkitHeaders(*Common, *Cuda);

  std::set<Architecture> Architectures;
  for (const std::string &List :
       Parsed.getAllArgValues(options::OPT_offload_arch_EQ))
    for (const StringRef Name : llvm::split(List, ','))
      if (const auto Device = Architecture::parse(Name))
        Architectures.insert(*Device);
  if (Architectures.empty())
    Architectures = Cuda->architectures("");
  for (const Architecture &Device : Architectures) {
    Result.Passes.push_back({Device, *Common});
    add(Result.Passes.back().Arguments,
        {"--cuda-device-only", "--cuda-gpu-arch=" + Device.name()});
  }
  add(*Common,
      {"--cuda-host-only", "--cuda-gpu-arch=" + Architectures.begin()->name()});
  Result.Passes.push_back({std::nullopt, std::move(*Common)});
  return Result;
}

} // namespace cudatidy::nvcc
