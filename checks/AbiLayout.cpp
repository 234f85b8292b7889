#include "analysis/Boundary.h"
#include "analysis/Layout.h"
#include "analysis/flow/Events.h"
#include "checks/Check.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {
namespace {

/// Whether the vtable of a \p Class is used on the side that did not build it.
bool crashesOnVTable(const CXXRecordDecl &Class, Unit &File) {
  return llvm::any_of(
      File.shared<flow::Events>().of(flow::Event::Kind::VirtualUse),
      [&](const flow::Event &Use) {
        const auto *Cast = dyn_cast<CastExpr>(Use.Site);
        const CXXRecordDecl *Used =
            Cast
                ? Cast->getSubExpr()->getBestDynamicClassType()
                : cast<CXXMethodDecl>(cast<CallExpr>(Use.Site)->getCalleeDecl())
                      ->getParent();
        return Used &&
               (declaresSameEntity(Used, &Class) || Class.isDerivedFrom(Used) ||
                Used->isDerivedFrom(&Class));
      });
}

class AbiLayout : public Check {
public:
  AbiLayout(StringRef Name, tidy::ClangTidyContext *Context)
      : Check(Name, Context),
        HostABIs(Options.get("HostABIs", "msvc;itanium")) {
    SmallVector<StringRef> Names;
    llvm::SplitString(HostABIs, Names, ";, ");
    for (const StringRef Each : Names) {
      Msvc |= Each.equals_insensitive("msvc");
      Itanium |= Each.equals_insensitive("itanium");
      if (!Each.equals_insensitive("msvc") &&
          !Each.equals_insensitive("itanium"))
        configurationDiag(
            "cuda-abi-layout.HostABIs takes 'msvc' and 'itanium', not '%0'",
            DiagnosticIDs::Error)
            << Each;
    }
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "HostABIs", HostABIs);
  }

private:
  void inspect(Unit &File) override {
    // Clang's device pass adopts the host's layout.
    if (File.isBuiltByClang() || !getLangOpts().CPlusPlus)
      return;
    auto &Crossings = File.shared<Boundary>();
    llvm::SmallPtrSet<const CXXRecordDecl *, 4> Blamed;
    for (const auto &[Crossed, Places] : Crossings.types()) {
      const QualType Type(Crossed, 0);
      std::optional<LayoutMismatch> Found =
          Itanium ? mismatchWithItanium(Type, File.context()) : std::nullopt;
      const StringRef Host = Found ? "a Linux host" : "MSVC";
      if (!Found && Msvc)
        Found = mismatchWithMsvc(Type, File.context());
      if (!Found || !Crossings.isShared(*Crossed) ||
          (Found->Culprit && !Blamed.insert(Found->Culprit).second))
        continue;
      // Building the object where it is used mends both, and only the device's
      // pass knows of the crash.
      const bool MayCrash = getLangOpts().CUDA && Found->Culprit &&
                            Found->Culprit->isDynamicClass() &&
                            isEnabled("cuda-virtual-across-boundary");
      if (!File.judges(MayCrash ? Side::Device : Side::Host) ||
          (MayCrash && crashesOnVTable(*Found->Culprit, File)))
        continue;
      Notes Explanation{Found->Cause};
      for (const Boundary::Crossing &Place : ArrayRef(Places).take_front(8))
        Explanation.push_back(Place.Where);
      report(Places.front().Where.Location,
             message(describe(Type, File.context()), Host, *Found),
             Explanation);
    }
  }

  static std::string message(StringRef Type, StringRef Host,
                             const LayoutMismatch &Found) {
    const LayoutDifference &Difference = Found.Difference;
    std::string Text =
        llvm::formatv("{0} crosses between host and device, but {1} and the "
                      "device lay it out differently: "
                      "{2} against {3} bytes",
                      Type, Host, Difference.HostSize, Difference.DeviceSize);
    if (!Difference.Field.empty())
      Text += llvm::formatv(", with '{0}' at {1} against {2}", Difference.Field,
                            Difference.HostOffset, Difference.DeviceOffset);
    return Text + ", so each side misreads what the other wrote; " +
           Found.Advice;
  }

  StringRef HostABIs;
  bool Msvc = false;
  bool Itanium = false;
};

} // namespace

CUDA_TIDY_CHECK(AbiLayout)

} // namespace cudatidy
