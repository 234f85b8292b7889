// Preprocessor tests of __CUDA_ARCH__, read from the source text so that they
// are known in precompiled headers and in skipped code too.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

/// An #if, #ifdef, #ifndef or #elif that spells __CUDA_ARCH__.
struct ArchTest {
  SourceLocation Location;
  /// The directive without blanks or comments, such as `ifdef__CUDA_ARCH__`.
  std::string Text;
  /// Offsets: of the directive, of the end of its branch, and of the #endif.
  unsigned Begin = 0, BranchEnd = 0, End = 0;
  /// Whether the branch holds more than directives, and whether that calls or
  /// launches anything.
  bool HasCode = false, HasCall = false;

  /// Whether it compares architectures, not just host with device.
  bool comparesVersions() const;
};

class ArchTests {
public:
  explicit ArchTests(Unit &File) : File(File) {}

  std::vector<const ArchTest *> inside(SourceRange Range);
  /// Innermost first.
  std::vector<const ArchTest *> around(SourceLocation Location);

private:
  const std::vector<ArchTest> &in(FileID Source);

  Unit &File;
  std::map<FileID, std::vector<ArchTest>> Known;
};

/// Whether the text of \p Code suggests that it differs between the passes.
bool mentionsSide(const Decl &Code);

/// The source text of \p Range, with macro uses unexpanded.
StringRef sourceText(SourceRange Range, const ASTContext &Context);

} // namespace cudatidy
