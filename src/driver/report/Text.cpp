#include "driver/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

#include <map>

namespace cudatidy {
namespace {
using Colour = raw_ostream::Colors;

/// Source text must not steer the terminal or start a line of its own.
std::string withoutControls(std::string Text) {
  std::ranges::replace_if(
      Text, [](unsigned char C) { return C < ' ' || C == 0x7F; }, ' ');
  return Text;
}

std::string printable(StringRef Text) { return withoutControls(asUtf8(Text)); }

void printExcerpt(const Remark &Where, raw_ostream &Out) {
  constexpr size_t Context = 200;
  const size_t Caret = Where.Column - 1;
  const size_t Begin = Caret > Context ? Caret - Context : 0;
  const StringRef Source = Where.Source;
  const std::string Before = printable(Source.slice(Begin, Caret));
  const int Width = llvm::sys::unicode::columnWidthUTF8(Before);
  Out << llvm::format_decimal(Where.Line, 5) << " | "
      << printable(Source.slice(Begin, Caret + Context)) << "\n      | ";
  Out.indent(Width < 0 ? Before.size() : Width).changeColor(Colour::GREEN, true)
      << "^";
  Out.resetColor() << "\n";
}

void print(const Remark &Where, StringRef Level, Colour Shade, StringRef Check,
           raw_ostream &Out) {
  if (!Where.File.empty())
    Out.changeColor(Colour::SAVEDCOLOR, true)
        << withoutControls(Where.File) << ":" << Where.Line << ":"
        << Where.Column << ": ";
  Out.changeColor(Shade, true) << Level << ": ";
  Out.resetColor();
  if (!Check.empty())
    Out.changeColor(Colour::SAVEDCOLOR, true);
  Out << printable(Where.Message);
  if (!Check.empty())
    Out << " [" << Check << "]";
  Out.resetColor() << "\n";
  if (!Where.Source.empty())
    printExcerpt(Where, Out);
}

} // namespace

void printText(const Report &Results, raw_ostream &Out) {
  for (const Finding &Each : Results.Findings) {
    if (Each.IsError)
      print(Each.Main, "error", Colour::RED,
            Each.Check + ",-warnings-as-errors", Out);
    else
      print(Each.Main, "warning", Colour::MAGENTA, Each.Check, Out);
    for (const Remark &Note : Each.Notes)
      print(Note, "note", Colour::CYAN, "", Out);
  }
  std::set<Remark> Printed;
  for (const Failure &Lost : Results.Failures) {
    for (const Remark &Error : Lost.Errors)
      if (Printed.insert(Error).second)
        print(Error, "error", Colour::RED, "clang-diagnostic-error", Out);
    if (Lost.Errors.empty() && !Lost.File.empty())
      print(asFinding(Lost, Results).Main, "error", Colour::RED, FailureRule,
            Out);
  }
}

void printFailures(const Report &Results, raw_ostream &Out) {
  // A missing toolkit or header fails every file in the same words.
  constexpr unsigned MaxRepeats = 5;
  std::map<StringRef, unsigned> Repeats;
  for (const Failure &Lost : Results.Failures)
    if (++Repeats[Lost.Cause] <= MaxRepeats)
      Out << "cuda-tidy: error: "
          << printable(asFinding(Lost, Results).Main.Message) << "\n";
  for (const auto &[Cause, Count] : Repeats)
    if (Count > MaxRepeats)
      Out << "cuda-tidy: error: and " << Count - MaxRepeats
          << " more: " << printable(Cause) << "\n";
}

Finding asFinding(const Failure &Lost, const Report &Results) {
  Finding Result;
  Result.Main = {Lost.File, 1, 1, 0, "", ""};
  if (!Lost.Errors.empty() && Lost.Errors[0].File == Lost.File)
    Result.Main = Lost.Errors[0];
  Result.Main.Message = (Lost.File.empty() ? ""
                                           : Results.relative(Lost.File) +
                                                 " could not be analysed: ") +
                        Lost.Cause;
  Result.Check = FailureRule;
  Result.IsError = true;
  Result.Notes = Lost.Errors;
  return Result;
}

} // namespace cudatidy
