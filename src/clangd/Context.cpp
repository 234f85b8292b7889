#include "clangd/Context.h"

#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

/// A place between two top-level declarations.
struct Cut {
  size_t Offset = 0;
  unsigned OpenConditionals = 0;
};

struct Include {
  /// With its quotes or brackets, in the file's text. Empty for a macro.
  StringRef Name;
  /// Right before the directive, unless that is inside a declaration.
  Cut Before;
  bool AtTopLevel = false;
};

StringRef includedName(StringRef Rest) {
  Rest = Rest.ltrim(" \t");
  if (!Rest.starts_with("\"") && !Rest.starts_with("<"))
    return {};
  return Rest.take_front(Rest.find_first_of("\">\n", 1) + 1);
}

std::vector<Include> scan(const std::string &Text) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.LineComment = Options.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Options, Text.data(), Text.data(),
            Text.data() + Text.size());
  std::vector<Include> Result;
  Cut Last;
  unsigned Conditionals = 0;
  int Braces = 0;
  bool Between = true;
  bool InDirective = false;
  bool AfterHash = false;
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
    const size_t End = Raw.getCurrentBufferOffset();
    if (T.isAtStartOfLine())
      InDirective = T.is(tok::hash);
    if (!InDirective) {
      Braces += T.is(tok::l_brace) - T.is(tok::r_brace);
      Between = Braces == 0 && T.isOneOf(tok::semi, tok::r_brace);
      if (Between && T.is(tok::semi))
        Last = {End, Conditionals};
    } else if (T.isAtStartOfLine()) {
      if (Between)
        Last = {End - T.getLength(), Conditionals};
    } else if (AfterHash && T.is(tok::raw_identifier)) {
      const StringRef Word = T.getRawIdentifier();
      Conditionals += Word.starts_with("if");
      Conditionals -= Word == "endif" && Conditionals;
      if (Word == "include")
        Result.push_back(
            {includedName(StringRef(Text).substr(End)), Last, Between});
    }
    AfterHash = InDirective && T.isAtStartOfLine();
  }
  return Result;
}

class Search {
public:
  Search(StringRef Header, StringRef Source, const nvcc::Translation &Commands)
      : Header(canonicalPath(Header)),
        Reachable(Includes.closure(Source, Commands).Files),
        FromHeader(Includes.closure(Header, Commands).Files) {}

  /// Nothing if \p File does not lead to the header.
  std::optional<std::string> from(const std::string &File) {
    if (File == Header)
      return "";
    if (!Reachable.contains(File) || !Visited.insert(File).second)
      return std::nullopt;
    const std::string Text =
        llvm::expectedToOptional(readText(File)).value_or("");
    const std::vector<Include> Directives = scan(Text);
    for (const Include &Each : Directives) {
      Uncertain |= Each.Name.empty();
      const std::optional<std::string> Deeper = from(resolve(Each.Name, File));
      if (!Deeper)
        continue;
      // The header reads this file itself, and a copy would repeat it.
      if (FromHeader.contains(File))
        return "";
      return copy(File, Text, Directives, Each.Before) +
             (Each.AtTopLevel ? *Deeper : "");
    }
    return std::nullopt;
  }

  /// An `#include MACRO` on the way may have read the header already.
  bool Uncertain = false;

private:
  /// The file that a quoted name finds in its includer's folder, if any.
  std::string beside(StringRef Name, StringRef Includer) const {
    if (!Name.consume_front("\""))
      return "";
    std::string File =
        canonicalPath(Name.drop_back(), path::parent_path(Includer));
    return Reachable.contains(File) ? File : "";
  }

  std::string resolve(StringRef Name, StringRef Includer) const {
    if (std::string File = beside(Name, Includer);
        !File.empty() || Name.size() < 2)
      return File;
    StringRef Tail = Name.drop_front().drop_back();
    while (Tail.consume_front("../") || Tail.consume_front("./"))
      ;
    const std::string Suffix = ("/" + Tail).str();
    if (StringRef(Header).ends_with(Suffix))
      return Header;
    for (const StringRef File : Reachable.keys())
      if (File.ends_with(Suffix))
        return File.str();
    return "";
  }

  /// The copy lies in another folder, so it names neighbours by their paths.
  std::string copy(StringRef File, StringRef Text, ArrayRef<Include> Directives,
                   Cut Until) const {
    std::string Result;
    size_t Done = 0;
    for (const Include &Each : Directives) {
      const std::string Neighbour = beside(Each.Name, File);
      if (Neighbour.empty())
        continue;
      const size_t At = Each.Name.data() - Text.data();
      if (At >= Until.Offset)
        break;
      Result += (Text.slice(Done, At) + "\"" + Neighbour + "\"").str();
      Done = At + Each.Name.size();
    }
    Result += (Text.slice(Done, Until.Offset) + "\n").str();
    for (unsigned I = 0; I < Until.OpenConditionals; ++I)
      Result += "#endif\n";
    return Result;
  }

  nvcc::IncludeScanner Includes;
  std::string Header;
  llvm::StringSet<> Reachable, FromHeader, Visited;
};

} // namespace

std::string textBefore(StringRef Header, StringRef Source,
                       const nvcc::Translation &Commands) {
  Search Way(Header, Source, Commands);
  const std::optional<std::string> Text = Way.from(canonicalPath(Source));
  return Text && !Way.Uncertain ? *Text : "";
}

} // namespace cudatidy
