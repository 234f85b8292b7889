#include "driver/Outline.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudatidy {

static bool isInName(char C) { return isAsciiIdentifierContinue(C); }

static void addNames(StringRef Text, std::vector<StringRef> &Names) {
  for (; !(Text = Text.drop_until(isInName)).empty();
       Text = Text.drop_while(isInName))
    Names.push_back(Text.take_while(isInName));
}

static void addMacroUse(ArrayRef<Directive> Lines, MacroUse &Found) {
  for (const Directive &Line : Lines) {
    const StringRef Rest = Line.Rest;
    const StringRef Name = Rest.take_while(isInName);
    // A library calls no function in capitals.
    const bool Shouted =
        Rest.substr(Name.size()).starts_with("(") && Name == Name.upper();
    if ((Line.Name == "define" && !Shouted) || Line.Name == "undef")
      Found.Changed.push_back(Name);
    else if (StringRef(Line.Name).contains("if"))
      addNames(Rest, Found.Tested);
  }
}

class Outline::Reader {
public:
  Reader(Outline &Out, const nvcc::Translation &Commands, Headers &Files)
      : Out(Out), Files(Files), Search(Commands, Files) {}

  /// \p Certain says that no condition stands between the main file and this.
  void read(StringRef Path, bool Certain, unsigned Nesting) {
    constexpr unsigned MaxNesting = 200;
    if (Nesting > MaxNesting || Surely.contains(Path) ||
        !(Certain ? Surely : Perhaps).insert(Path).second)
      return;
    const ArrayRef<Directive> Lines = Files.directives(Path);
    const bool Guarded = Lines.size() > 2 && Lines[0].Name == "ifndef" &&
                         Lines[1].Name == "define" &&
                         Lines[0].Rest == Lines[1].Rest &&
                         Lines[2].Name != "endif";
    // The open conditionals, each null if a layer could not repeat it.
    SmallVector<const Directive *> Open;
    const Directive *Begin = Lines.begin();
    for (const Directive &Line : Lines) {
      const StringRef Name = Line.Name;
      if (Name.starts_with("if") && !(Guarded && &Line == Lines.begin()))
        Open.push_back(canMove(Line) ? &Line : nullptr);
      else if (Name.starts_with("el") && !Open.empty())
        Open.back() = nullptr;
      else if (Name == "endif" && !Open.empty())
        Open.pop_back();
      if (Name == "using") {
        Earliest = Out.Stretches.size() + 1;
        Out.OpensLibrary = true;
      }
      if (!Name.starts_with("include"))
        continue;
      Out.Stretches.emplace_back(std::exchange(Begin, &Line), &Line);
      const std::string Found =
          canMove(Line)
              ? Search.find(Line.Rest, llvm::sys::path::parent_path(Path))
              : "";
      if (!Found.empty())
        read(Found, Certain && Open.empty(), Nesting + 1);
      else if (mayConfigureLibraries(Line))
        Earliest = Out.Stretches.size() + 1;
      // A header's conditions are mostly for other platforms.
      else if (Certain && canMove(Line) && (Nesting == 0 || Open.empty()))
        addLibrary(Line.Rest, Open);
      if (Nesting == 0)
        Out.AfterOffset[Line.End] = Out.Stretches.size();
    }
    Out.Stretches.emplace_back(Begin, Lines.end());
    if (Certain)
      Out.AfterHeader[includeLine(Path, "")] = Out.Stretches.size();
  }

private:
  /// Another party's framework, as far as its name tells.
  static bool mayConfigureLibraries(const Directive &Line) {
    const StringRef Spelling = Line.Rest;
    // As in STD_HEADER(cstdint), a macro may choose among standard libraries.
    if (!canMove(Line))
      return !libraryHeader(
          Spelling.drop_until([](char C) { return C == '('; }));
    const StringRef Name = Spelling.drop_front().drop_back();
    return Name.contains('/') && !libraryHeader(Spelling) &&
           !llvm::is_contained({"sys", "GL", "GLUT", "OpenGL", "nvtx3"},
                               Name.split('/').first);
  }

  void addLibrary(StringRef Spelling, ArrayRef<const Directive *> Conditions) {
    const std::optional<Library> Known = libraryHeader(Spelling);
    if (!Known || Known->Cost == 0 || llvm::is_contained(Conditions, nullptr))
      return;
    std::string Text = includeLine("", Spelling);
    for (const Directive *Test : llvm::reverse(Conditions))
      Text = ("#" + Twine(Test->Name) + " " + Test->Rest + "\n" + Text +
              "#endif\n")
                 .str();
    if (!Surely.insert(Text).second)
      return;
    MacroUse Guards;
    for (const Directive *Test : Conditions)
      addMacroUse(*Test, Guards);
    size_t From = Conditions.empty() ? Earliest : Out.Stretches.size();
    for (; From > Earliest; --From) {
      MacroUse Passed;
      addMacroUse(Out.Stretches[From - 1], Passed);
      if (std::ranges::find_first_of(Passed.Changed, Guards.Tested) !=
          Passed.Changed.end())
        break;
    }
    Out.Libraries.push_back(
        {std::move(Text), Known->Cost, Out.Stretches.size(), From});
  }

  Outline &Out;
  Headers &Files;
  HeaderSearch Search;
  llvm::StringSet<> Surely, Perhaps;
  size_t Earliest = 0;
};

Outline::Outline(StringRef File, const nvcc::Translation &Commands,
                 Headers &Files) {
  Reader(*this, Commands, Files).read(File, /*Certain=*/true, 0);
}

size_t Outline::placeAfter(const Preamble::Step &Step) const {
  const auto Later = AfterOffset.upper_bound(Step.End);
  return std::max(AfterHeader.lookup(Step.Text),
                  Later == AfterOffset.begin() ? 0 : std::prev(Later)->second);
}

MacroUse Outline::between(size_t From, size_t To) const {
  MacroUse Result;
  for (size_t Place = From; Place < To; ++Place)
    addMacroUse(Stretches[Place], Result);
  // An #if also tests what its macros stand for.
  llvm::StringSet<> Expanded;
  for (size_t Place = To; Place-- > 0;)
    for (const Directive &Line : llvm::reverse(Stretches[Place])) {
      const bool Expands =
          Line.Name == "define"
              ? Expanded.contains(StringRef(Line.Rest).take_while(isInName))
              : Place >= From && (Line.Name == "if" || Line.Name == "elif");
      if (!Expands)
        continue;
      std::vector<StringRef> Names{""};
      addNames(Line.Rest, Names);
      for (const auto &[Before, Name] :
           llvm::zip(Names, llvm::drop_begin(Names)))
        if (Before != "defined")
          Expanded.insert(Name);
      llvm::append_range(Result.Tested, llvm::drop_begin(Names));
    }
  return Result;
}

} // namespace cudatidy
