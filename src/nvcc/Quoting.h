// Splits command lines into words.
#pragma once

#include "Llvm.h"

namespace cudatidy::nvcc {

enum class Quoting : uint8_t {
  Shell,
  Windows,
  /// nvcc's --options-file, where a single quote is not special.
  OptionsFile,
};

Strings splitCommand(StringRef Text, Quoting Rules = Quoting::Shell);

/// Whether \p Text ends inside quotes.
bool hasOpenQuote(StringRef Text, Quoting Rules);

/// Splits the value of one of nvcc's list options, at the commas that are
/// neither escaped nor inside double quotes.
Strings splitList(StringRef List);

} // namespace cudatidy::nvcc
