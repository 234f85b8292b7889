#include "driver/Vocabulary.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {
namespace {

uint32_t hashName(StringRef Name) { return llvm::xxh3_64bits(Name); }

class MacroLister : public PPCallbacks {
public:
  MacroLister(const SourceManager &SM, std::vector<uint32_t> &Names)
      : SM(SM), Names(Names) {}

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (SM.isInSystemHeader(Name.getLocation()))
      Names.push_back(hashName(Name.getIdentifierInfo()->getName()));
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Old,
                      const MacroDirective *) override {
    if (Old)
      MacroDefined(Name, nullptr);
  }

private:
  const SourceManager &SM;
  std::vector<uint32_t> &Names;
};

} // namespace

void Vocabulary::watchMacros(Preprocessor &PP) {
  PP.addPPCallbacks(
      std::make_unique<MacroLister>(PP.getSourceManager(), Changed));
}

void Vocabulary::finish(const Preprocessor &PP) {
  for (const auto &Word : PP.getIdentifierTable())
    Mentioned.push_back(hashName(Word.first()));
  llvm::sort(Mentioned);
  llvm::sort(Changed);
}

bool Vocabulary::mentions(StringRef Name) const {
  return llvm::binary_search(Mentioned, hashName(Name));
}

bool Vocabulary::changes(StringRef Macro) const {
  return llvm::binary_search(Changed, hashName(Macro));
}

bool projectHasChanged(StringRef Macro, Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  for (const MacroDirective *Past =
           PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Macro));
       Past; Past = Past->getPrevious())
    if (Past->getLocation().isValid() &&
        !SM.isInSystemHeader(Past->getLocation()))
      return true;
  return false;
}

} // namespace cudatidy
