#include "driver/Help.h"

namespace cudatidy {

StringRef checkPage(StringRef Check) {
  static const std::vector<std::pair<StringRef, StringRef>> Pages = {
#include "Pages.inc"
  };
  for (const auto &[Name, Text] : Pages)
    if (Name == Check)
      return Text;
  return "";
}

std::string checkSummary(StringRef Check) {
  std::string Summary =
      checkPage(Check).split("\n\n").second.split("\n\n").first.str();
  llvm::replace(Summary, '\n', ' ');
  return Summary;
}

} // namespace cudatidy
