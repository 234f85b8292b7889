#include "driver/Routes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {
namespace {

/// A guess at a header of the project's, with those that come after it.
constexpr unsigned OwnStepCost = 60;
/// So many leading headers cost far more than the standard library's.
constexpr size_t ManySteps = 64;

class Walker {
public:
  explicit Walker(const Traveller &File)
      : Steps(File.Leading->Steps), Whole(File.Whole), StayPut(File.StayPut) {}

  StringRef due() const {
    return Next < Steps.size() ? StringRef(Steps[Next].Text) : "";
  }

  /// Each stage that could come next, with its cost.
  void offers(llvm::function_ref<void(StringRef, unsigned)> Offer) const {
    unsigned DueCost = OwnStepCost;
    for (const Outline::Include &Each : Whole.libraries())
      if (Each.Text == due())
        DueCost = Each.Cost;
      else if (Each.Earliest <= Place && Place < Each.Place &&
               !Taken.contains(Each.Text) &&
               !llvm::is_contained(StayPut, Each.Text))
        Offer(Each.Text, Each.Cost);
    if (!due().empty())
      Offer(due(), DueCost);
  }

  void take(StringRef Text, bool Early) {
    Stage New{Text.str(), Route.empty() ? 0 : Route.back().End, Early};
    const auto *Library = llvm::find_if(
        Whole.libraries(), [&](const auto &Each) { return Each.Text == Text; });
    if (Library != Whole.libraries().end())
      Taken.insert(Text);
    if (Text == due())
      pass(New);
    else
      New.Overtaken = Whole.between(Place, Library->Place);
    add(std::move(New));
  }

  /// Files that go on to read much the same would else part ways over which
  /// standard headers they begin with. Any of those may bring in any other.
  bool takeStandardHeaders() {
    Stage New{"", 0, /*Early=*/true};
    for (const StringRef Name : commonStandardHeaders())
      New.Text += includeLine("", Name);
    if (Steps.size() < ManySteps || Whole.opensLibrary() ||
        llvm::is_contained(StayPut, New.Text))
      return false;
    for (const StringRef Name : commonStandardHeaders())
      Taken.insert(includeLine("", Name));
    New.Overtaken = Whole.between(0, Whole.end());
    add(std::move(New));
    return true;
  }

  std::vector<Stage> Route;

private:
  void add(Stage New) {
    while (Taken.contains(due()))
      pass(New);
    Route.push_back(std::move(New));
  }
  void pass(Stage &By) {
    By.End = Steps[Next].End;
    Place = std::max(Place, Whole.placeAfter(Steps[Next++]));
  }

  ArrayRef<Preamble::Step> Steps;
  const Outline &Whole;
  ArrayRef<std::string> StayPut;
  size_t Next = 0;
  size_t Place = 0;
  llvm::StringSet<> Taken;
};

using Group = std::vector<Walker *>;

/// Sends each file to the stage that saves the group the most parsing.
llvm::MapVector<StringRef, Group> split(const Group &Together) {
  struct Demand {
    size_t Files = 0;
    size_t Due = 0;
    unsigned Cost = 0;
  };
  llvm::StringMap<Demand> Demands;
  for (const Walker *File : Together)
    File->offers([&](StringRef Text, unsigned Cost) {
      Demand &Known = Demands[Text];
      ++Known.Files;
      Known.Due += Text == File->due();
      Known.Cost = std::max(Known.Cost, Cost);
    });
  // What nearly all files have parts no others, least of all in its own place.
  // Each stage is built again behind every fork, so the costly ones go first.
  const size_t NearlyAll = Together.size() - (Together.size() / 10);
  const auto Merit = [&](StringRef Text) {
    const Demand &Known = Demands[Text];
    return std::tuple(Known.Due >= NearlyAll, Known.Files == Together.size(),
                      (Known.Files - 1) * Known.Cost * Known.Cost, Text);
  };
  llvm::MapVector<StringRef, Group> Parts;
  for (Walker *File : Together) {
    StringRef Best;
    File->offers([&](StringRef Text, unsigned) {
      if (Best.empty() || Merit(Text) > Merit(Best))
        Best = Text;
    });
    if (!Best.empty())
      Parts[Best].push_back(File);
  }
  return Parts;
}

} // namespace

std::vector<Stage> directRoute(const Preamble &Leading) {
  std::vector<Stage> Route;
  Route.reserve(Leading.Steps.size());
  for (const Preamble::Step &Step : Leading.Steps)
    Route.push_back({Step.Text, Step.End});
  return Route;
}

std::vector<std::vector<Stage>> sharedRoutes(ArrayRef<Traveller> Files) {
  std::vector<Walker> All(Files.begin(), Files.end());
  std::vector<Group> Pending(2);
  for (Walker &File : All)
    Pending[File.takeStandardHeaders() ? 1 : 0].push_back(&File);
  while (!Pending.empty()) {
    auto Parts = split(Pending.back());
    Pending.pop_back();
    for (auto &[Text, Part] : Parts) {
      if (Part.size() < 2)
        continue;
      const bool Early = llvm::any_of(
          Part, [&](const Walker *File) { return File->due() != Text; });
      for (Walker *File : Part)
        File->take(Text, Early);
      Pending.push_back(std::move(Part));
    }
  }
  std::vector<std::vector<Stage>> Routes;
  Routes.reserve(All.size());
  for (Walker &File : All)
    Routes.push_back(std::move(File.Route));
  return Routes;
}

} // namespace cudatidy
