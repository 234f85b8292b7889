#include "driver/Frontend.h"

#include "analysis/ArchFacts.h"
#include "analysis/Reach.h"
#include "driver/Diagnostics.h"
#include "driver/StockAdvice.h"
#include "driver/Varying.h"

#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

namespace vfs = llvm::vfs;

namespace cudatidy {
namespace {

/// Notes each of the project's files as it is entered.
class ProjectFileLister : public PPCallbacks {
public:
  ProjectFileLister(const SourceManager &SM, ParseResult &Result)
      : SM(SM), Result(Result) {}

  void FileChanged(SourceLocation Location, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    if (Reason != EnterFile || SrcMgr::isSystem(Kind) ||
        SM.getFilename(Location).empty())
      return;
    Result.Built.ProjectFiles.push_back(Location.getRawEncoding());
    SmallString<256> Path(SM.getFilename(Location));
    SM.getFileManager().makeAbsolutePath(Path);
    Result.ProjectHeaders.emplace_back(Path);
  }

private:
  const SourceManager &SM;
  ParseResult &Result;
};

/// Skips the library bodies that Unit::definition never gives out, and the
/// device's where another pass reads them.
class BodySkipper : public ASTConsumer {
public:
  explicit BodySkipper(bool SkipsDevice) : SkipsDevice(SkipsDevice) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return (!D->isTemplated() && !isUserCode(*D)) ||
           (SkipsDevice && D->getAsFunction() &&
            isDeviceOnly(*D->getAsFunction()));
  }

private:
  bool SkipsDevice;
};

class ArchUseSettler : public ASTConsumer {
public:
  ArchUseSettler(ArchUse &Use, const Preprocessor &PP) : Use(Use), PP(PP) {}
  void HandleTranslationUnit(ASTContext &Context) override {
    findVarying(Use, Context, PP);
  }

private:
  ArchUse &Use;
  const Preprocessor &PP;
};

/// Sets Clang up for a request, and collects what it says.
class Session {
public:
  Session(const ParseRequest &Request, const Cache &Store)
      : Request(Request), Store(Store), Disk(openDisk()),
        Files(llvm::makeIntrusiveRefCnt<RecordingFileSystem>(
            Disk, Store.prefix().str())),
        Tidy(std::make_unique<tidy::DefaultOptionsProvider>(config().Global,
                                                            config().Options)),
        Reader(*Disk), Collector(Tidy, Reader, Result.Errors) {
    if (Request.Base)
      Result.Use = Request.Base->Use;
  }

  const Settings &config() const { return *Request.Source->Config; }

  /// Runs \p Action over \p File, whose text is \p Contents if that is given.
  void run(FrontendAction &Action, StringRef File,
           std::optional<StringRef> Contents) {
    noteBottomOfStack();
    auto OwnOptions = std::make_unique<DiagnosticOptions>();
    OwnOptions->IgnoreWarnings = true;
    const auto DriverEngine = CompilerInstance::createDiagnostics(
        *Disk, *OwnOptions, &Collector, false);
    DiagnosticOptions TidyOptions;
    DiagnosticsEngine TidyEngine(DiagnosticIDs::create(), TidyOptions,
                                 &Collector, false);
    Tidy.setDiagnosticsEngine(std::move(OwnOptions), &TidyEngine);

    std::vector<const char *> Words;
    for (const std::string &Word : Request.Pass->Arguments)
      Words.push_back(Word.c_str());
    const std::string Input = File.str();
    Words.push_back(Input.c_str());
    CreateInvocationOptions How;
    How.Diags = DriverEngine;
    How.VFS = Disk;
    std::shared_ptr<CompilerInvocation> Invocation =
        createInvocation(Words, How);
    if (!Invocation || !Result.Errors.empty()) {
      fail("Clang refuses the command");
      return;
    }
    adjust(*Invocation);
    if (Contents)
      Invocation->getPreprocessorOpts().addRemappedFile(
          File,
          llvm::MemoryBuffer::getMemBufferCopy(*Contents, File).release());

    // The process ends with the parse, so the compiler is never torn down.
    auto &Compiler = *new CompilerInstance(std::move(Invocation));
    Compiler.createVirtualFileSystem(Files, &Collector);
    Compiler.createDiagnostics(&Collector, false);
    // The rest of a file is still analysed when a header is missing.
    Compiler.getDiagnostics().setFatalsAsError(true);
    if (!Compiler.ExecuteAction(Action))
      fail("Clang could not parse it");
    for (const tidy::ClangTidyError &Error : Collector.take())
      Result.Findings.push_back(Reader.finding(Error, config().FixNotes));
    Result.Read = Files->recorded();
    llvm::BuryPointer(&Compiler);
  }

  /// The consumers that both kinds of run begin with.
  std::vector<std::unique_ptr<ASTConsumer>> watch(CompilerInstance &Compiler) {
    Preprocessor &PP = Compiler.getPreprocessor();

    PP.addPPCallbacks(std::make_unique<ProjectFileLister>(
        Compiler.getSourceManager(), Result));
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(
        std::make_unique<BodySkipper>(Request.isHostOfSeveral()));
    if (Request.Pass->Device) {
      trackArchUse(PP, Result.Use);
      Consumers.push_back(std::make_unique<ArchUseSettler>(Result.Use, PP));
    }
    return Consumers;
  }

  void fail(StringRef Cause) {
    if (Result.Errors.empty())
      Result.Errors.push_back(Reader.remark("", 0, Cause));
  }

  const ParseRequest &Request;
  const Cache &Store;
  ParseResult Result;
  IntrusiveRefCntPtr<vfs::FileSystem> Disk;
  IntrusiveRefCntPtr<RecordingFileSystem> Files;
  tidy::ClangTidyContext Tidy;
  SourceReader Reader;
  DiagnosticCollector Collector;

private:
  IntrusiveRefCntPtr<vfs::FileSystem> openDisk() {
    IntrusiveRefCntPtr<vfs::FileSystem> Real = vfs::createPhysicalFileSystem();
    if (!Request.VfsOverlay.empty()) {
      auto Text = Real->getBufferForFile(Request.VfsOverlay);
      auto Overlay =
          Text ? vfs::getVFSFromYAML(std::move(*Text), nullptr,
                                     Request.VfsOverlay, nullptr, Real)
               : nullptr;
      if (Overlay)
        Real = std::move(Overlay);
      else
        Result.Errors.push_back({"", 0, 0, 0,
                                 "--vfsoverlay: '" + Request.VfsOverlay +
                                     "' is missing or malformed",
                                 ""});
    }
    // A build folder that is gone matters only if a path is relative to it.
    std::ignore = Real->setCurrentWorkingDirectory(Request.Source->Directory);
    return Real;
  }

  void adjust(CompilerInvocation &Invocation) const {
    Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
    Invocation.getDiagnosticOpts().ErrorLimit = 0;
    Invocation.getDiagnosticOpts().ShowCarets = false;
    FrontendOptions &Frontend = Invocation.getFrontendOpts();
    Frontend.DisableFree = true;
    Frontend.SkipFunctionBodies = Request.Shortcuts;
    Frontend.IncludeTimestamps = false;
    PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
    // The cache has compared contents, which is stricter than Clang's test.
    Preprocessing.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
    if (Request.Base) {
      Preprocessing.ImplicitPCHInclude =
          Store.blobPath(Request.Base->Parts.back().Blob);
      Preprocessing.Macros.clear();
      Preprocessing.Includes.clear();
    }
  }
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(Session &Run, bool ListNames)
      : Run(Run), ListNames(ListNames) {}

  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (ListNames)
      Run.Result.Names.watchMacros(Compiler.getPreprocessor());
    auto Consumers = Run.watch(Compiler);
    Consumers.push_back(std::make_unique<PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), "", "", Buffer,
        Compiler.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (ListNames)
      Run.Result.Names.finish(getCompilerInstance().getPreprocessor());
  }

  Session &Run;
  bool ListNames;
};

/// Opens the unit that the checks will share, just before they run.
class UnitOpener : public SemaConsumer {
public:
  UnitOpener(Session &Run, CompilerInstance &Compiler)
      : Run(Run), Compiler(Compiler) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    const ParseRequest &Request = Run.Request;
    for (const StringRef Name : Request.Reserved)
      if (projectHasChanged(Name, Compiler.getPreprocessor()))
        Run.fail(
            ("the project defines '" + Name + "', which a shared header names")
                .str());
    Unit::Setup How;
    if (Request.Shortcuts) {
      Sema &S = Compiler.getSema();
      S.TUScope = S.getCurScope();
      How.Instantiate = [&S](FunctionDecl &Function) {
        S.InstantiateFunctionDefinition(Function.getPointOfInstantiation(),
                                        &Function);
      };
      How.Precompiled = precompiledDeclarations(Context);
      // The checks find their own way, and the matchers would load everything.
      Context.setTraversalScope({});
    }
    How.HostIsSame = !Run.Result.Use.Sensitive;
    How.OwnSideOnly = !Request.MayCoverHost || !How.HostIsSame;
    Unit &File = Unit::open(Context, Compiler.getPreprocessor(), How);
    if (How.HostIsSame && hostRestsOnVarying(File, Run.Result.Use))
      File.leaveHostToItsPass(How.HostIsSame = false);
    else if (!How.OwnSideOnly && File.reach().hostIsIncomplete())
      File.leaveHostToItsPass(How.HostIsSame);
    Run.Result.CoveredHost = File.judges(Side::Host);
    Run.Result.HasFacts = hasFacts(How.HostIsSame);
    if (Run.Result.HasFacts && Run.Tidy.isCheckEnabled(ArchDivergenceName))
      for (const ArchFact &Fact : collectArchFacts(File))
        record(Fact, Context.getSourceManager());
  }

private:
  /// The plain path compares the passes even where nothing should differ.
  bool hasFacts(bool HostIsSame) const {
    const ParseRequest &Request = Run.Request;
    return Request.isHostOfSeveral() || !HostIsSame ||
           (!Request.Shortcuts && Request.Pass->Device);
  }

  std::vector<Decl *> precompiledDeclarations(ASTContext &Context) const {
    if (!Run.Request.Base)
      return {};
    const SourceManager &SM = Context.getSourceManager();
    ASTReader &Loaded = *Compiler.getASTReader();
    SmallVector<Decl *> Found;
    for (const Layer::Part &Part : Run.Request.Base->Parts) {
      auto &Module = *Loaded.getModuleManager().lookupByFileName(
          Run.Store.blobPath(Part.Blob));
      for (const unsigned Start : Part.ProjectFiles) {
        const FileID File = SM.getFileID(Loaded.TranslateSourceLocation(
            Module, SourceLocation::getFromRawEncoding(Start)));
        Loaded.FindFileRegionDecls(File, 0, SM.getFileIDSize(File), Found);
      }
    }
    return {Found.begin(), Found.end()};
  }

  /// Words the fact's finding now, while NOLINT and the filters can be asked.
  void record(const ArchFact &Fact, const SourceManager &SM) {
    FactRecord Record{Fact.Key, Fact.Value, {}};
    if (!Fact.Message.empty()) {
      Run.Tidy.diag(ArchDivergenceName, SM.getFileLoc(Fact.Location), "%0")
          << Fact.Message;
      for (const Note &Each : Fact.Notes)
        Run.Tidy.diag(ArchDivergenceName, SM.getFileLoc(Each.Location), "%0",
                      DiagnosticIDs::Note)
            << Each.Text;
      for (const tidy::ClangTidyError &Error : Run.Collector.take())
        Record.IfDifferent = Run.Reader.finding(Error, false);
    }
    Run.Result.Facts.push_back(std::move(Record));
  }

  Session &Run;
  CompilerInstance &Compiler;
};

class AnalyseAction : public ASTFrontendAction {
public:
  explicit AnalyseAction(Session &Run) : Run(Run), Checks(Run.Tidy) {}

  StockAdvice Advice;

private:
  /// A prefix leaves templates uninstantiated until the analysis asks for them.
  TranslationUnitKind getTranslationUnitKind() override {
    return Run.Request.Shortcuts ? TU_Prefix : TU_Complete;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    if (Run.Request.SkipBytes)
      Compiler.getPreprocessor().setSkipMainFilePreamble(Run.Request.SkipBytes,
                                                         /*StartOfLine=*/false);
    auto Consumers = Run.watch(Compiler);
    Consumers.push_back(std::make_unique<UnitOpener>(Run, Compiler));
    Consumers.push_back(Checks.createASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (Run.config().HasStockChecks)
      Advice.findDeviceCode(getCompilerInstance().getASTContext());
  }

  Session &Run;
  tidy::ClangTidyASTConsumerFactory Checks;
};

} // namespace

ParseResult analyse(const ParseRequest &Request, const Cache &Store) {
  Session Run(Request, Store);
  AnalyseAction Action(Run);
  Run.run(Action, Request.Source->File, std::nullopt);
  llvm::erase_if(Run.Result.Findings, [&](const Finding &F) {
    return Action.Advice.breaksDeviceCode(F);
  });
  return std::move(Run.Result);
}

ParseResult precompile(const ParseRequest &Request, StringRef Directives,
                       bool ListNames, const Cache &Store) {
  Session Run(Request, Store);
  PrecompileAction Action(Run, ListNames);
  // Each layer of a chain needs a name of its own, in a folder with no headers.
  const size_t Depth = Request.Base ? Request.Base->Parts.size() : 0;
  Run.run(Action, Store.blobPath("layer" + std::to_string(Depth)), Directives);
  if (Run.Result.Errors.empty() && Action.Buffer->IsComplete)
    Run.Result.Built.Blob =
        Store
            .storeBlob({Action.Buffer->Data.data(), Action.Buffer->Data.size()})
            .value_or("");
  return std::move(Run.Result);
}

} // namespace cudatidy
