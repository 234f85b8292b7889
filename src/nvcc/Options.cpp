#include "nvcc/Options.h"

#include "llvm/ADT/StringMap.h"

namespace cudatidy::nvcc {
namespace {
using enum Arity;
using enum Effect;

constexpr Option Table[] = {
    // These change how the source is read.
    {"cubin", "cubin", Flag, DeviceOnly},
    {"fatbin", "fatbin", Flag, DeviceOnly},
    {"ptx", "ptx", Flag, DeviceOnly},
    {"optix-ir", "optix-ir", Flag, DeviceOnly},
    {"ltoir", "ltoir", Flag, DeviceOnly},
    {"device-c", "dc", Flag, Relocatable, "true"},
    {"device-w", "dw", Flag, Relocatable, "false"},
    {"dlink-time-opt", "dlto", Flag, Relocatable, "true"},
    {"lto", "lto", Flag, Relocatable, "true"},
    {"pre-include", "include", List, PreInclude},
    {"define-macro", "D", List, Joined, "-D"},
    {"undefine-macro", "U", List, Joined, "-U"},
    {"include-path", "I", List, Path, "-I"},
    {"system-include", "isystem", List, Path, "-isystem"},
    {"compiler-bindir", "ccbin", Value, HostCompiler},
    {"target-directory", "target-dir", Value, TargetDirectory},
    {"device-debug", "G", Flag, DeviceDebug},
    {"optimize", "O", Value, Optimise},
    {"dopt", "dopt", Value, DeviceOptimise},
    {"ftemplate-depth", "ftemplate-depth", Value, Joined, "-ftemplate-depth="},
    {"no-exceptions", "noeh", Flag, Joined, "-fno-exceptions"},
    {"x", "x", Value, Language},
    {"std", "std", Value, Standard},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Flag, Joined,
     "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"extended-lambda", "extended-lambda", Flag, Joined,
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "expt-extended-lambda", Flag, Joined,
     "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"compiler-options", "Xcompiler", List, HostFlags},
    {"gpu-architecture", "arch", Value, Architecture},
    {"generate-code", "gencode", Value, GenerateCode},
    {"relocatable-device-code", "rdc", Value, Relocatable},
    {"default-stream", "default-stream", Value, DefaultStream},
    {"extensible-whole-program", "ewp", Flag, Joined, "-D__CUDACC_EWP__"},
    {"options-file", "optf", List, OptionsFile},
    // These do not. They are listed so that their values are skipped with them.
    {"allow-unsupported-compiler", "allow-unsupported-compiler"},
    {"archive-options", "Xarchive", List},
    {"archiver-binary", "arbin", Value},
    {"augment-host-linker-script", "aug-hls"},
    {"brief-diagnostics", "brief-diag", Value},
    {"cicc-options", "Xcicc", List},
    {"clean-targets", "clean"},
    {"compile", "c"},
    {"compile-as-tools-patch", "astoolspatch"},
    {"compress-mode", "compress-mode", Value},
    {"cuda", "cuda"},
    {"cudadevrt", "cudadevrt", Value},
    {"cudafe-options", "Xcudafe", List},
    {"cudart", "cudart", Value},
    {"debug", "g"},
    {"dependency-drive-prefix", "ddp", Value},
    {"dependency-output", "MF", Value},
    {"dependency-target-name", "MT", Value},
    {"device-entity-has-hidden-visibility",
     "device-entity-has-hidden-visibility", Value},
    {"device-link", "dlink"},
    {"device-stack-protector", "device-stack-protector", Value},
    {"diag-error", "diag-error", List},
    {"diag-suppress", "diag-suppress", List},
    {"diag-warn", "diag-warn", List},
    {"disable-warnings", "w"},
    {"display-error-number", "err-no"},
    {"dont-use-profile", "noprof"},
    {"drive-prefix", "dp", Value},
    {"dryrun", "dryrun"},
    {"entries", "e", List},
    {"extra-device-vectorization", "extra-device-vectorization"},
    {"fatbin-options", "Xfatbin", List},
    {"fdevice-sanitize", "fdevice-sanitize", Value},
    {"fdevice-syntax-only", "fdevice-syntax-only"},
    {"fdevice-time-trace", "fdevice-time-trace", Value},
    {"fmad", "fmad", Value},
    {"force-cl-env-setup", "force-cl-env-setup"},
    {"forward-unknown-opts", "forward-unknown-opts"},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker"},
    {"frandom-seed", "frandom-seed", Value},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value},
    {"ftz", "ftz", Value},
    {"gen-opt-lto", "gen-opt-lto"},
    {"generate-dependencies", "M"},
    {"generate-dependencies-with-compile", "MD"},
    {"generate-dependency-targets", "MP"},
    {"generate-line-info", "lineinfo"},
    {"generate-nonsystem-dependencies", "MM"},
    {"generate-nonsystem-dependencies-with-compile", "MMD"},
    {"gpu-code", "code", List},
    {"help", "h"},
    {"host-linker-script", "hls", Value},
    {"host-relocatable-link", "r"},
    {"input-drive-prefix", "idp", Value},
    {"jobserver", "jobserver"},
    {"jump-table-density", "jtd", Value},
    {"keep", "keep"},
    {"keep-device-functions", "keep-device-functions"},
    {"keep-dir", "keep-dir", Value},
    {"lib", "lib"},
    {"libdevice-directory", "ldir", Value},
    {"library", "l", List},
    {"library-path", "L", List},
    {"link", "link"},
    {"linker-options", "Xlinker", List},
    {"list-gpu-arch", "arch-ls"},
    {"list-gpu-code", "code-ls"},
    {"m64", "m64"},
    {"machine", "m", Value},
    {"maxrregcount", "maxrregcount", Value},
    {"no-align-double", "no-align-double"},
    {"no-compress", "no-compress"},
    {"no-device-link", "nodlink"},
    {"no-display-error-number", "no-err-no"},
    {"no-host-device-initializer-list", "nohdinitlist"},
    {"no-host-device-move-forward", "nohdmoveforward"},
    {"nvlink-options", "Xnvlink", List},
    {"nvvm-options", "Xnvvm", List},
    {"objdir-as-tempdir", "objtemp"},
    {"Ofast-compile", "Ofc", Value},
    {"optimization-info", "opt-info", List},
    {"output-directory", "odir", Value},
    {"output-file", "o", Value},
    {"prec-div", "prec-div", Value},
    {"prec-sqrt", "prec-sqrt", Value},
    {"preprocess", "E"},
    {"profile", "pg"},
    {"ptxas-options", "Xptxas", List},
    {"qpp-config", "qpp-config", Value},
    {"relocatable-link", "r"},
    {"relocatable-ptx", "reloc-ptx"},
    {"resource-usage", "res-usage"},
    {"restrict", "restrict"},
    {"run", "run"},
    {"run-args", "run-args", List},
    {"sanitize", "sanitize", Value},
    {"save-temps", "save-temps"},
    {"shared", "shared"},
    {"skip-ptx-semantics-check", "skip-ptx-semantics-check"},
    {"source-in-ptx", "src-in-ptx"},
    {"split-compile", "split-compile", Value},
    {"split-compile-extended", "split-compile-extended", Value},
    {"static-global-template-stub", "static-global-template-stub", Value},
    {"threads", "t", Value},
    {"time", "time", Value},
    {"use-local-env", "use-local-env"},
    {"use_fast_math", "use_fast_math"},
    {"verbose", "v"},
    {"verbose2", "v2"},
    {"version", "V"},
    {"version-ident", "dQ", Value},
    {"Wdefault-stream-launch", "Wdefault-stream-launch"},
    {"Werror", "Werror", List},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations"},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},
    {"Wreorder", "Wreorder"},
};

const Option *findSpelling(StringRef Spelling) {
  static const llvm::StringMap<const Option *> Index = [] {
    llvm::StringMap<const Option *> Result;
    for (const Option &Row : Table) {
      Result[("--" + Row.Long).str()] = &Row;
      Result[("-" + Row.Short).str()] = &Row;
    }
    return Result;
  }();
  return Index.lookup(Spelling);
}
} // namespace

ArrayRef<Option> options() { return Table; }

OptionMatch matchOption(StringRef Argument) {
  if (const Option *Exact = findSpelling(Argument))
    return {Exact, std::nullopt};
  const auto [Name, Rest] = Argument.split('=');
  if (const Option *Named = findSpelling(Name); Named && Named->Takes != Flag)
    return {Named, Rest};
  // Host flags such as -march and -xHost begin with one of nvcc's other
  // one-letter options, so only these take their value attached.
  for (const StringRef Prefix :
       {"-D", "-U", "-I", "-O", "-L", "-l", "-isystem"})
    if (Argument.starts_with(Prefix))
      return {findSpelling(Prefix), Argument.drop_front(Prefix.size())};
  if (Argument == "-xcu")
    return {findSpelling("-x"), "cu"};
  return {};
}

} // namespace cudatidy::nvcc
