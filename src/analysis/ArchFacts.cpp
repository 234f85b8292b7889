#include "analysis/ArchFacts.h"

#include "analysis/Boundary.h"
#include "analysis/Conditionals.h"
#include "analysis/CudaApi.h"
#include "analysis/Layout.h"
#include "analysis/Reach.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {
namespace {

constexpr StringRef Instantiated = "instantiated";

/// The project's declarations that a declaration's text names.
struct NamedDeclarations : ConstDynamicRecursiveASTVisitor {
  SmallVector<const Decl *> Found;
  SmallVector<SourceLocation> MacroBodies;

  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    return add(E->getDecl());
  }
  bool VisitTypedefType(const TypedefType *T) override {
    return add(T->getDecl());
  }
  bool VisitTagType(const TagType *T) override {
    return add(T->getDecl()->getDefinitionOrSelf());
  }
  bool VisitIntegerLiteral(const IntegerLiteral *E) override {
    MacroBodies.push_back(E->getLocation());
    return true;
  }
  bool VisitBuiltinTypeLoc(BuiltinTypeLoc T) override {
    MacroBodies.push_back(T.getBeginLoc());
    return true;
  }
  bool add(const Decl *D) {
    if (isUserCode(*D) && !isa<FunctionDecl>(D))
      Found.push_back(D);
    return true;
  }
};

class Collector {
public:
  explicit Collector(Unit &File)
      : File(File), Context(File.context()), Tests(File.shared<ArchTests>()),
        IsHost(File.passSide() == Side::Host) {}

  std::vector<ArchFact> collect() {
    for (const auto &[Code, From] : File.reach().referenced()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Code);
          Variable && memorySpace(*Variable) != MemorySpace::Host)
        addVariable(*Variable);
      else if (spaceOf(*Code) == ExecutionSpace::Kernel && isUserCode(*Code))
        addKernel(cast<FunctionDecl>(*Code), From);
      else if (const auto *Method = dyn_cast<CXXMethodDecl>(Code);
               Method && Method->getParent()->isLambda() && isUserCode(*Code) &&
               isExtendedLambda(*Method->getParent()))
        addCaptures(*Method);
    }
    auto &Crossings = File.shared<Boundary>();
    for (const auto &[Crossed, Places] : Crossings.types())
      if (const CXXRecordDecl *Class = userClass({Crossed, 0});
          Class && (!IsHost || Crossings.isShared(*Crossed)))
        addLayout(*Class, Places.front().Where);
    for (const Decl *Code : File.reach().userCode(File.passSide())) {
      if (IsHost)
        addHostConstants(*Code);
      else
        for (const Expr *Constant : File.uses(*Code).NamedConstants)
          addConstant(*Constant);
    }
    return std::move(Facts);
  }

private:
  /// The test that \p D depends on, or else its own place.
  SourceLocation blame(const Decl &D) {
    SmallVector<const Decl *> Pending{&D};
    llvm::SmallPtrSet<const Decl *, 8> Seen{&D};
    for (size_t Next = 0; Next < Pending.size();
         ++Next) { // NOLINT(modernize-loop-convert): it grows.
      const Decl &Current = *Pending[Next];
      NamedDeclarations Named;
      Named.MacroBodies.push_back(Current.getLocation());
      SmallVector<const Decl *> Parts{&Current};
      if (const auto *Function = dyn_cast<FunctionDecl>(&Current))
        Parts.assign(Function->param_begin(), Function->param_end());
      if (const auto *Class = dyn_cast<RecordDecl>(&Current)) {
        Parts.assign(Class->field_begin(), Class->field_end());
        for (const ArchTest *Test : Tests.inside(Class->getSourceRange()))
          if (llvm::none_of(Class->decls(), [&](const Decl *Member) {
                return Member->getAsFunction() &&
                       llvm::is_contained(
                           Tests.inside(Member->getSourceRange()), Test);
              }))
            return Test->Location;
      }
      for (const Decl *Part : Parts)
        Named.TraverseDecl(Part);
      for (const SourceLocation Place : Named.MacroBodies)
        if (const auto Around =
                Tests.around(File.sources().getSpellingLoc(Place));
            !Around.empty())
          return Around.front()->Location;
      for (const Decl *Other : Named.Found)
        if (Seen.insert(Other).second)
          Pending.push_back(Other);
    }
    return D.getLocation();
  }

  bool isNew(const std::string &Key) { return Keys.insert(Key).second; }

  std::string typeText(QualType Type) const {
    return describe(Type.getCanonicalType(), Context);
  }

  void add(std::string Key, const std::string &Value, const NamedDecl &About,
           const Twine &Message, Notes Extra = {}) {
    if (!isNew(Key))
      return;
    ArchFact &Fact = Facts.emplace_back(
        ArchFact{std::move(Key), Value, {}, "", std::move(Extra)});
    if (!IsHost)
      return;
    Fact.Location = blame(About);
    Fact.Message = Message.str();
    if (Fact.Location != About.getLocation())
      Fact.Notes.insert(
          Fact.Notes.begin(),
          {About.getLocation(), describe(About) + " is declared here"});
  }

  void addVariable(const VarDecl &Variable) {
    // A constant that only the device reads may well vary.
    if (Variable.getType().isConstant(Context))
      return;
    const std::string Type = typeText(Variable.getType());
    add("variable " + describe(Variable), Type, Variable,
        "the type of " + describe(Variable) + " depends on __CUDA_ARCH__: " +
            Type + " on the host, " + DeviceValueMark +
            " on the device, so each side misreads what the other wrote; "
            "declare it alike in both passes");
  }

  void addKernel(const FunctionDecl &Kernel, Reach::Step From) {
    std::string Name;
    llvm::raw_string_ostream Stream(Name);
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.AnonymousTagLocations = false;
    Kernel.getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
    const std::string Line = std::to_string(
        File.sources().getExpansionLineNumber(Kernel.getLocation()));
    std::string Signature;
    for (const ParmVarDecl *Parameter : Kernel.parameters())
      Signature +=
          (Signature.empty() ? "" : ", ") + typeText(Parameter->getType());
    // Overloads differ in their line, unless a macro writes them.
    if (!Kernel.getLocation().isMacroID())
      add("signature " + Name + Line, Signature, Kernel,
          "the parameters of the kernel " + describe(Kernel) +
              " depend on __CUDA_ARCH__: " + Signature + " on the host, " +
              DeviceValueMark +
              " on the device, so the launch finds no such kernel; declare "
              "them alike in both passes");
    if (!Kernel.isTemplateInstantiation() || !isNew("kernel " + Name))
      return;
    ArchFact &Fact = Facts.emplace_back(
        ArchFact{"kernel " + Name, Instantiated.str(), From.Location, "", {}});
    if (IsHost && From.Caller && isUserCode(*From.Caller))
      explainMissingKernel(Fact, Kernel, From);
  }

  void addCaptures(const CXXMethodDecl &Lambda) {
    const SourceLocation Place = Lambda.getParent()->getLocation();
    const auto Inside = Tests.inside(Lambda.getSourceRange());
    if (Inside.empty())
      return;
    std::string Captures;
    for (const LambdaCapture &Each : Lambda.getParent()->captures())
      Captures +=
          (Captures.empty() ? "" : ", ") +
          (Each.capturesVariable() ? Each.getCapturedVar()->getName() : "this")
              .str();
    const auto [Source, Offset] =
        File.sources().getDecomposedExpansionLoc(Place);
    const std::string Key = ("captures " +
                             File.sources()
                                 .getFilename(Inside.front()->Location)
                                 .rsplit('/')
                                 .second +
                             Twine(Offset))
                                .str();
    if (!isNew(Key))
      return;
    ArchFact &Fact = Facts.emplace_back(ArchFact{
        Key,
        "[" + Captures + "]",
        Place,
        "",
        {{Inside.front()->Location, "this test decides what it names"}}});
    if (IsHost)
      Fact.Message =
          "what this lambda captures depends on __CUDA_ARCH__: " + Fact.Value +
          " on the host, " + DeviceValueMark.str() +
          " on the device, so the kernel misreads it; name the same variables "
          "in both passes";
  }

  void explainMissingKernel(ArchFact &Fact, const FunctionDecl &Kernel,
                            Reach::Step From) {
    const Reach::Graph &Referenced = File.reach().referenced();
    const ArchTest *Hiding = nullptr;
    for (Reach::Step At = From; At.Caller; At = Referenced.lookup(At.Caller))
      for (const ArchTest *Test : Tests.around(At.Location)) {
        // Leaving a kernel out for some GPUs is sound if the host asks first.
        if (Test->comparesVersions())
          return;
        Hiding = Hiding ? Hiding : Test;
      }
    Fact.Message =
        "the host launches an instantiation of " + describe(Kernel) +
        " that the device's pass never sees, because of __CUDA_ARCH__, so it "
        "has no device code and the launch fails; "
        "make both passes name the same instantiation";
    if (Hiding)
      Fact.Notes.push_back(
          {Hiding->Location,
           "this test hides the launch from the device's pass"});
    walkEvaluated(*From.Caller, [&](const Visit &At) {
      const auto *Reference = dyn_cast<DeclRefExpr>(At.Node);
      if (Hiding || !Reference ||
          !declaresSameEntity(Reference->getDecl(), &Kernel))
        return;
      NamedDeclarations Named;
      Named.TraverseStmt(Reference);
      for (const Decl *Argument : Named.Found)
        if (const SourceLocation Cause = blame(*Argument);
            Cause != Argument->getLocation())
          Fact.Notes.push_back(
              {Cause, "a template argument depends on this test"});
    });
  }

  void addLayout(const CXXRecordDecl &Class, const Note &Crossing) {
    const QualType Type = Context.getCanonicalTagType(&Class);
    if (Class.isEmpty() || !Class.hasNameForLinkage())
      return;
    std::string Layout =
        std::to_string(Context.getTypeSizeInChars(Type).getQuantity()) +
        " bytes";
    for (const FieldDecl *Field : Class.fields())
      Layout += ", " + Field->getName().str() +
                (Field->getType()->isFloatingType() ? " (floating)" : "") +
                " at " + std::to_string(Context.getFieldOffset(Field) / 8);
    add("layout " + typeText(Type), Layout, Class,
        "the layout of " + typeText(Type) +
            " depends on __CUDA_ARCH__ (host: " + Layout +
            "; device: " + DeviceValueMark +
            "), so each side misreads what the other wrote; give it the same "
            "members in both passes",
        {Crossing});
  }

  void addConstant(const Expr &Use) {
    const SourceManager &SM = File.sources();
    const auto *Reference = dyn_cast<DeclRefExpr>(&Use);
    const SourceLocation Defined = Reference
                                       ? Reference->getDecl()->getLocation()
                                       : SM.getSpellingLoc(Use.getExprLoc());
    if (Use.getType()->isBooleanType() || SM.isInSystemHeader(Defined) ||
        !SeenConstants.insert(Defined).second)
      return;
    SourceLocation InMacro = Use.getExprLoc();
    while (!Reference && SM.isMacroArgExpansion(InMacro))
      InMacro = SM.getImmediateSpellingLoc(InMacro);
    const std::optional<int64_t> Value = constantValue(Use, Context);
    if (!Value ||
        (!Reference && (InMacro.isFileID() || Tests.around(Defined).empty())))
      return;
    const std::string Name =
        Reference ? describe(*Reference->getDecl())
                  : "'" +
                        Lexer::getImmediateMacroName(InMacro, SM,
                                                     Context.getLangOpts())
                            .str() +
                        "'";
    if (!isNew("constant " + Name))
      return;
    ArchFact &Fact = Facts.emplace_back(
        ArchFact{"constant " + Name, std::to_string(*Value), {}, "", {}});
    if (!IsHost)
      return;
    Fact.Location = Reference ? blame(*Reference->getDecl())
                              : Tests.around(Defined).front()->Location;
    Fact.Message = Name +
                   " depends on __CUDA_ARCH__, which the host's pass never "
                   "defines: the host sets up the launch with " +
                   Fact.Value + ", and device code computes with " +
                   DeviceValueMark.str() +
                   "; use one value, or pass it to the kernel";
    Fact.Notes = {{Defined, "the host's value is defined here"},
                  {Use.getExprLoc(), "the host uses it here"}};
  }

  /// The constants that go into launches and sizes, also by way of locals.
  void addHostConstants(const Decl &Code) {
    const Uses &Body = File.uses(Code);

    SmallVector<const Stmt *> Pending;
    for (const FunctionUse &Use : Body.Functions)
      if (Use.How == FunctionUse::Kind::Launch ||
          (Use.Site && libraryName(*Use.Function).starts_with("cudaM")))
        Pending.push_back(Use.Site);
    llvm::SmallPtrSet<const VarDecl *, 8> Locals;
    while (!Pending.empty()) {
      const Stmt *S = Pending.pop_back_val();
      if (!S || isa<LambdaExpr>(S))
        continue;
      if (isNamedConstant(*S))
        addConstant(cast<Expr>(*S));
      if (const VarDecl *Local =
              isa<DeclRefExpr>(S) ? namedVariable(cast<Expr>(S)) : nullptr;
          Local && Local->isLocalVarDecl() && Locals.insert(Local).second)
        Pending.push_back(Local->getInit());
      llvm::append_range(Pending, S->children());
    }
  }

  Unit &File;
  ASTContext &Context;
  ArchTests &Tests;
  bool IsHost;
  std::vector<ArchFact> Facts;
  llvm::StringSet<> Keys;
  llvm::DenseSet<SourceLocation> SeenConstants;
};

} // namespace

std::vector<ArchFact> collectArchFacts(Unit &File) {
  return Collector(File).collect();
}

bool factsConflict(StringRef OnHost, std::optional<StringRef> OnDevice) {
  return OnDevice ? *OnDevice != OnHost : OnHost == Instantiated;
}

} // namespace cudatidy
