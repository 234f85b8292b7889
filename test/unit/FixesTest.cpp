#include "driver/Fixes.h"
#include "Scratch.h"

using testing::HasSubstr;

namespace cudatidy {
namespace {

class Fixes : public Scratch {
protected:
  Edit edit(StringRef Name, unsigned Offset, unsigned Length,
            const std::string &Text) const {
    return {path(Name), Offset, Length, Text, hashOf(read(Name))};
  }
  void offer(std::vector<Edit> Fix) {
    Results.Findings.emplace_back().Fix = std::move(Fix);
  }

  Report Results;
};

TEST_F(Fixes, OneThatConflictsIsSkippedWhole) {
  write("a", "0123456789");
  write("b", "other");
  offer({edit("a", 1, 3, "A")});
  offer({edit("b", 0, 1, "O"), edit("a", 2, 3, "B")});
  offer({edit("a", 8, 1, "C")});
  const FixCount Count = applyFixes(Results);
  EXPECT_EQ(std::pair(Count.Applied, Count.Conflicting), std::pair(2U, 1U));
  EXPECT_EQ(read("a"), "0A4567C9");
  EXPECT_EQ(read("b"), "other");
}

TEST_F(Fixes, AnEditThatTwoShareIsMadeOnce) {
  write("a", "x");
  offer({edit("a", 0, 0, "+")});
  offer({edit("a", 0, 0, "+")});
  applyFixes(Results);
  EXPECT_EQ(read("a"), "+x");
}

TEST_F(Fixes, NewLinesFollowTheFile) {
  write("a", "one\r\n");
  offer({edit("a", 0, 0, "zero\n")});
  applyFixes(Results);
  EXPECT_EQ(read("a"), "zero\r\none\r\n");
}

TEST_F(Fixes, AFileThatHasChangedIsLeftAlone) {
  write("a", "old");
  offer({edit("a", 0, 1, "X")});
  write("a", "new");
  EXPECT_EQ(applyFixes(Results).Applied, 0U);
  EXPECT_EQ(read("a"), "new");
  ASSERT_EQ(Results.Failures.size(), 1U);
  EXPECT_THAT(Results.Failures[0].Cause,
              HasSubstr("has changed since it was analysed"));
}

TEST_F(Fixes, AReadOnlyFileIsLeftAlone) {
  ASSERT_FALSE(llvm::sys::fs::setPermissions(write("a", "old"),
                                             llvm::sys::fs::all_read));
  offer({edit("a", 0, 1, "X")});
  applyFixes(Results);
  EXPECT_EQ(read("a"), "old");
  ASSERT_EQ(Results.Failures.size(), 1U);
  EXPECT_THAT(Results.Failures[0].Cause, HasSubstr("read-only"));
}

} // namespace
} // namespace cudatidy
