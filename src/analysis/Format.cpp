#include "analysis/Format.h"

#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

bool Conversion::isInteger() const {
  return StringRef("diouxX").contains(Type);
}

std::string Conversion::unsupportedPart() const {
  if (Positional)
    return "numbered arguments";
  if (Grouping)
    return "the ' flag";
  if (StarPrecision)
    return "'*' as a precision";
  if (!Type)
    return "a '%' with no conversion";
  const bool IsFloat = StringRef("eEfFgGaA").contains(Type);
  if (!isInteger() && !IsFloat && !StringRef("csp").contains(Type))
    return "the '" + std::string(1, Type) + "' conversion";
  const bool Works =
      Length.empty() || (IsFloat && Length == "l") ||
      (isInteger() && (Length == "h" || Length == "l" || Length == "ll"));
  return Works ? ""
               : ("the '" + Length + "' length modifier" +
                  (isInteger() ? "" : " here"))
                     .str();
}

Slot Conversion::slot() const {
  if (isInteger())
    return Length.empty() || Length.starts_with("h") || Length == "I32"
               ? Slot::Int32
               : Slot::Int64;
  if (Type == 'c')
    return Slot::Int32;
  if (Type == 's')
    return Slot::String;
  return Type == 'p' ? Slot::Pointer : Slot::Double;
}

std::vector<Conversion> parseFormat(StringRef Format) {
  Format = Format.split('\0').first;
  std::vector<Conversion> Result;
  StringRef Rest = Format;
  const auto Offset = [&] {
    return static_cast<unsigned>(Format.size() - Rest.size());
  };
  const auto Skip = [&](StringRef Characters) {
    const StringRef Taken =
        Rest.take_while([&](char C) { return Characters.contains(C); });
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  };
  constexpr StringRef Digits = "0123456789";
  while (!(Rest = Rest.substr(Rest.find('%'))).empty()) {
    if (Rest.consume_front("%%"))
      continue;
    Conversion Next;
    Next.Begin = Offset();
    Rest = Rest.drop_front();
    const StringRef Start = Rest;
    Next.Positional = !Skip(Digits).empty() && Rest.consume_front("$");
    if (!Next.Positional)
      Rest = Start;
    Next.Grouping = Skip("#0-+ '").contains('\'');
    Next.StarWidth = Rest.consume_front("*");
    Skip(Digits);
    if (Rest.consume_front(".")) {
      Next.StarPrecision = Rest.consume_front("*");
      Skip(Digits);
    }
    Next.LengthBegin = Offset();
    if (!Rest.consume_front("I64") && !Rest.consume_front("I32"))
      Skip("hlzjtqL");
    Next.Length = Format.slice(Next.LengthBegin, Offset());
    Next.Type = Rest.empty() ? '\0' : Rest.front();
    Rest = Rest.substr(1);
    Next.End = Offset();
    Result.push_back(Next);
  }
  return Result;
}

} // namespace cudatidy
