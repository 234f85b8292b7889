#include "nvcc/Command.h"

#include "nvcc/Options.h"
#include "nvcc/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudatidy::nvcc {
namespace {

/// Bounds the work that a chain of response files can cause.
constexpr unsigned MaxResponseFiles = 1000;

/// nvcc hands its values to a shell, which takes off one more pair of quotes.
StringRef unquote(StringRef Text) {
  if (Text.size() >= 2 && Text.front() == Text.back() &&
      StringRef("\"'").contains(Text.front()))
    return Text.drop_front().drop_back();
  return Text;
}

class Parser {
public:
  Parser(StringRef Directory, FileReader Read)
      : Directory(Directory), Read(Read) {}

  llvm::Error parse(ArrayRef<std::string> Arguments) {
    for (size_t I = 0; I < Arguments.size(); ++I) {
      const StringRef Argument = Arguments[I];
      if (Argument.starts_with("@")) {
        if (auto Error = include(Argument.drop_front(), Quoting::Shell))
          return Error;
        continue;
      }
      if (takeWrapperOption(Argument))
        continue;
      auto [Row, Value] = matchOption(Argument);
      if (!Row) {
        I += forward(Arguments.drop_front(I));
        continue;
      }
      if (Row->Takes != Arity::Flag && !Value) {
        if (++I == Arguments.size())
          return failure("nvcc option '" + Argument + "' has no value");
        Value = Arguments[I];
      }
      const StringRef Text = Value.value_or("");
      for (const std::string &Item :
           Row->Takes == Arity::List ? splitList(Text) : Strings{Text.str()})
        if (auto Error = apply(*Row, Item))
          return Error;
    }
    return llvm::Error::success();
  }

  Command finish() {
    // nvcc puts the host compiler's flags before its own.
    const Strings Own = std::exchange(Result.Flags, {});
    for (size_t I = 0; I < HostFlags.size(); ++I)
      I += takeHostFlag(ArrayRef(HostFlags).drop_front(I));
    llvm::append_range(Result.Flags, Own);
    if (Result.Relocatable)
      Result.Flags.emplace_back("-D__CUDACC_RDC__");
    if (DeviceDebug && !DeviceOptimise)
      Result.Flags.emplace_back("-D__CUDACC_DEBUG__");
    if (PerThreadStream)
      Result.Flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    addLastArchitecture();
    return std::move(Result);
  }

private:
  llvm::Error apply(const Option &Row, StringRef Value) {
    switch (Row.Does) {
    case Effect::None:
      break;
    case Effect::Joined:
      if (Row.Takes == Arity::Flag || !Value.empty())
        Result.Flags.push_back((Row.Clang + Value).str());
      break;
    case Effect::PreInclude:
      addPreInclude(Value);
      break;
    case Effect::Optimise:
      addOptimisation(Value);
      break;
    case Effect::Path:
      addPath(Row.Clang, Value);
      break;
    case Effect::HostFlags:
      llvm::append_range(HostFlags, splitCommand(Value));
      break;
    case Effect::OptionsFile:
      return include(Value, Quoting::OptionsFile);
    case Effect::Language:
      Result.Language = Value == "cuda" ? "cu" : Value;
      break;
    case Effect::Standard:
      Result.Standard = Value;
      break;
    case Effect::Architecture:
      LastArchitecture = Value;
      break;
    case Effect::GenerateCode:
      addGenerateCode(Value);
      break;
    case Effect::HostCompiler:
      Result.HostCompiler = unquote(Value);
      break;
    case Effect::Relocatable:
      Result.Relocatable = Row.Clang == "true" || Value == "true";
      break;
    case Effect::DeviceDebug:
      DeviceDebug = true;
      break;
    case Effect::DeviceOptimise:
      DeviceOptimise = Value == "on";
      break;
    case Effect::DefaultStream:
      PerThreadStream = Value == "per-thread";
      break;
    case Effect::TargetDirectory:
      Result.TargetDirectory = Value;
      break;
    case Effect::DeviceOnly:
      Result.DeviceOnly = true;
      break;
    }
    return llvm::Error::success();
  }

  llvm::Error include(StringRef Name, Quoting Rules) {
    const std::string Path = absolutePath(unquote(Name), Directory);
    if (llvm::is_contained(OpenFiles, Path))
      return failure("response file '" + Path + "' includes itself");
    if (++FilesRead > MaxResponseFiles)
      return failure("the command reads more than " + Twine(MaxResponseFiles) +
                     " response files");
    Expected<std::string> Text = Read(Path);
    if (!Text)
      return failure("response file: " + toString(Text.takeError()));
    if (StringRef(*Text).contains('\0') || hasOpenQuote(*Text, Rules))
      return failure("response file '" + Path +
                     "' is malformed: it has a NUL byte or an unclosed quote");
    OpenFiles.push_back(Path);
    llvm::Error Error = parse(splitCommand(*Text, Rules));
    OpenFiles.pop_back();
    return Error;
  }

  /// Clang's spellings, which editors and TensorFlow's wrapper use.
  bool takeWrapperOption(StringRef Argument) {
    if (Argument.consume_front("--cuda-gpu-arch=") ||
        Argument.consume_front("--offload-arch=")) {
      addArchitecture(Argument);
      return true;
    }
    if (Argument.consume_front("--cuda-path=")) {
      Result.CudaPath = absolutePath(Argument, Directory);
      return true;
    }
    if (!Argument.consume_front("-nvcc_options="))
      return false;
    if (Argument.ends_with("relaxed-constexpr"))
      Result.Flags.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
    return true;
  }

  /// Hands an argument that nvcc does not know to the host compiler, and
  /// returns how many more belong to it.
  unsigned forward(ArrayRef<std::string> Arguments) {
    const StringRef Flag = Arguments.front();
    if (!Flag.starts_with("-"))
      return 0;
    const bool TakesNext =
        Arguments.size() > 1 &&
        llvm::is_contained(
            {"-Xclang", "-include-pch", "-iquote", "-idirafter", "--sysroot"},
            Flag);
    llvm::append_range(HostFlags, Arguments.take_front(TakesNext ? 2 : 1));
    return TakesNext;
  }

  /// Keeps the first of \p Flags if it changes how the source is read, and
  /// returns how many more arguments it used. All else is dropped, so that a
  /// database cannot make Clang load or write a file.
  unsigned takeHostFlag(ArrayRef<std::string> Flags) {
    StringRef Flag = Flags.front();
    if (Flag == "-Xclang" || Flag == "-include-pch")
      return Flags.size() > 1;
    for (const StringRef Name :
         {"-I", "-isystem", "-iquote", "-idirafter", "--sysroot", "-D", "-U",
          "-include", "/D", "/I"}) {
      if (!Flag.starts_with(Name))
        continue;
      StringRef Value = Flag.drop_front(Name.size());
      const bool Separate = Value.empty() && Flags.size() > 1;
      if (Separate)
        Value = Flags[1];
      Value.consume_front("=");
      if (Value.empty())
        return Separate;
      if (Name == "--sysroot")
        Result.Flags.push_back("--sysroot=" + absolutePath(Value, Directory));
      else if (Name == "-include")
        addPreInclude(Value);
      else if (Name == "-D" || Name == "-U")
        Result.Flags.push_back((Name + Value).str());
      else if (Name == "/D")
        Result.Flags.push_back(("-D" + Value).str());
      else
        addPath(Name == "/I" ? "-I" : Name, Value);
      return Separate;
    }
    static const llvm::Regex Kept(
        "^-(pthread|f(no-)?(exceptions|rtti|signed-char|unsigned-char|"
        "short-enums|short-wchar|char8_t|operator-names|ms-extensions)|"
        "m(arch|cpu)=.+|m(no-)?(sse[234]?|ssse3|sse4[.][12]|avx2?|avxvnni|"
        "avx512(f|cd|vl|bw|dq|vbmi2?|vnni|bf16|fp16)|amx-(tile|int8|bf16)|"
        "fma|bmi2?|f16c|aes|popcnt|lzcnt|pclmul))$");
    if (Kept.match(Flag))
      Result.Flags.push_back(Flag.str());
    else if (Flag.consume_front("-O"))
      addOptimisation(Flag);
    else if (Flag == "-fopenmp")
      Result.Flags.emplace_back("-D_OPENMP=201511");
    else if (Flag.consume_front("-std=") && Result.Standard.empty())
      Result.Standard = Flag;
    return 0;
  }

  void addPath(StringRef Flag, StringRef Path) {
    if (!unquote(Path).empty())
      Result.Flags.push_back(Flag.str() +
                             absolutePath(unquote(Path), Directory));
  }

  /// The file is looked for in the command's folder, then on the include path.
  void addPreInclude(StringRef Name) {
    Name = unquote(Name);
    if (Name.empty())
      return;
    const std::string Local = absolutePath(Name, Directory);
    const bool IsLocal = llvm::expectedToOptional(Read(Local)).has_value();
    // Joined to the flag, a name such as `-pch` would spell another option.
    Result.Flags.push_back(
        "-include" + (IsLocal || Name.starts_with("-") ? Local : Name.str()));
  }

  void addOptimisation(StringRef Level) {
    Result.Flags.push_back(llvm::is_contained({"0", "1", "2", "3", "s"}, Level)
                               ? ("-O" + Level).str()
                               : "-O2");
  }

  void addArchitecture(StringRef Name) {
    if (const auto Parsed = Architecture::parse(Name))
      Result.Architectures.insert(*Parsed);
  }

  void addGenerateCode(StringRef Specification) {
    const StringRef Rest = Specification.split("arch=").second.ltrim("\"\\[");
    addArchitecture(
        Rest.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; }));
  }

  void addLastArchitecture() {
    const auto Parsed = Architecture::parse(LastArchitecture);
    if (!Parsed) {
      Result.ArchitectureSet = LastArchitecture;
      return;
    }
    Result.Architectures.insert(*Parsed);
    // -arch=sm_90a also makes portable PTX for plain 90.
    if (Parsed->Suffix)
      Result.Architectures.insert({Parsed->Number, 0});
  }

  StringRef Directory;
  FileReader Read;
  Command Result;
  Strings HostFlags;
  Strings OpenFiles;
  std::string LastArchitecture;
  unsigned FilesRead = 0;
  bool DeviceDebug = false;
  bool DeviceOptimise = false;
  bool PerThreadStream = false;
};

} // namespace

std::optional<Architecture> Architecture::parse(StringRef Name) {
  Architecture Result;
  if (!(Name.consume_front("sm_") || Name.consume_front("compute_") ||
        Name.consume_front("lto_")) ||
      Name.consumeInteger(10, Result.Number) || Result.Number == 0 ||
      Result.Number > 9999 || !(Name.empty() || Name == "a" || Name == "f"))
    return std::nullopt;
  Result.Suffix = Name.empty() ? '\0' : Name.front();
  return Result;
}

std::string Architecture::name() const {
  return "sm_" + std::to_string(Number) + std::string(Suffix ? 1 : 0, Suffix);
}

bool isNvccOnly(StringRef Argument) {
  static const llvm::Regex Pattern(
      "^--?(gencode|generate-code|arch(=|$)|gpu-architecture|Xcompiler|"
      "compiler-options|expt-|extended-lambda|ccbin|rdc=|dc$|use_fast_math|"
      "lineinfo|options-file|forward-unknown|nvcc_options|Xptxas|Xcudafe)");
  return Pattern.match(Argument);
}

Expected<Command> parseCommand(ArrayRef<std::string> Arguments,
                               StringRef Directory, FileReader Read) {
  Parser Reader(Directory, Read);
  if (auto Error = Reader.parse(Arguments))
    return Error;
  return Reader.finish();
}

} // namespace cudatidy::nvcc
