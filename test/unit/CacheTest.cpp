#include "driver/Cache.h"
#include "Scratch.h"
#include "driver/Finding.h"

namespace cudatidy {
namespace {

using Caches = Scratch;

TEST_F(Caches, AnyDamageIsAMiss) {
  Cache Store(Root, 1, "/project");
  const Strings Value{"one", std::string("\0\xFF", 2)};
  Store.store("key", Value);
  ASSERT_EQ(Store.load<Strings>("key"), Value);
  const std::string Name =
      llvm::sys::path::filename(Store.blobPath("key")).str();
  const std::string Whole = read(Name);
  for (size_t At = 0; At < Whole.size(); ++At) {
    write(Name, Whole.substr(0, At));
    EXPECT_FALSE(Store.load<Strings>("key")) << "cut at " << At;
    std::string Flipped = Whole;
    Flipped[At] ^= 1;
    write(Name, Flipped);
    EXPECT_FALSE(Store.load<Strings>("key")) << "flipped at " << At;
  }
  write(Name + "2", Whole);
  EXPECT_FALSE(Store.load<Strings>("key2"));
}

TEST_F(Caches, EvictionKeepsToTheLimitAndToItsOwnFiles) {
  write("notes.txt", "the user's");
  {
    Cache Store(Root, 1, "/project");
    for (int Index = 0; Index < 10; ++Index)
      Store.store(std::to_string(Index), std::string(300'000, 'x'));
  }
  EXPECT_EQ(expandGlob(path("llvmcache-*")).size(), 3U);
  EXPECT_EQ(read("notes.txt"), "the user's");
}

TEST_F(Caches, OnlyPathsUnderTheRootMove) {
  const Cache Before(Root, 1, "/a/project");
  const Cache After(Root, 1, "/b");
  EXPECT_EQ(After.local(Before.portable("/a/project/x.h")), "/b/x.h");
  EXPECT_EQ(After.local(Before.portable("/a/project2/x.h")), "/a/project2/x.h");
  EXPECT_EQ(After.local(Before.portable("/c/a/project/x.h")),
            "/c/a/project/x.h");
}

TEST(Archive, RecordsSurviveAndCutOnesAreRefused) {
  Finding Record;
  Record.Main = {"caf\xE9.cu", 1, 300, 4'000'000'000U, "text", ""};
  Record.IsError = true;
  Record.Notes.resize(2);
  const std::string Bytes = pack(Record);
  EXPECT_EQ(unpack<Finding>(Bytes), Record);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(unpack<Finding>(StringRef(Bytes).take_front(Size))) << Size;
}

} // namespace
} // namespace cudatidy
