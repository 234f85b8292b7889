// The table of nvcc's options.
#pragma once

#include "Llvm.h"

#include "llvm/ADT/ArrayRef.h"

namespace cudatidy::nvcc {

enum class Arity : uint8_t {
  Flag,
  Value,
  List, ///< Values separated by commas.
};

/// What an option means for reading the source.
enum class Effect : uint8_t {
  None,
  Joined,    ///< Becomes Option::Clang followed by each value.
  Path,      ///< Becomes Option::Clang and each value as an absolute path.
  HostFlags, ///< Options for the host compiler.
  PreInclude,
  Optimise,
  OptionsFile,
  Language,
  Standard,
  Architecture,
  GenerateCode,
  HostCompiler,
  Relocatable,
  DeviceDebug,
  DeviceOptimise,
  DefaultStream,
  TargetDirectory,
  DeviceOnly,
};

struct Option {
  StringRef Long;  ///< Follows `--`.
  StringRef Short; ///< Follows `-`.
  Arity Takes = Arity::Flag;
  Effect Does = Effect::None;
  StringRef Clang = "";
};

ArrayRef<Option> options();

struct OptionMatch {
  const Option *Found = nullptr;
  /// The value, where it is part of the same argument.
  std::optional<StringRef> Value;
};

OptionMatch matchOption(StringRef Argument);

} // namespace cudatidy::nvcc
