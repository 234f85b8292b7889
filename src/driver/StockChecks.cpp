// Links clang-tidy's own checks. Its header for this needs a configuration
// header that distributions do not install.

namespace clang::tidy {
extern volatile int AbseilModuleAnchorSource, AlteraModuleAnchorSource,
    AndroidModuleAnchorSource, BoostModuleAnchorSource,
    BugproneModuleAnchorSource, CERTModuleAnchorSource,
    ConcurrencyModuleAnchorSource, CppCoreGuidelinesModuleAnchorSource,
    DarwinModuleAnchorSource, FuchsiaModuleAnchorSource,
    GoogleModuleAnchorSource, HICPPModuleAnchorSource,
    LinuxKernelModuleAnchorSource, LLVMModuleAnchorSource,
    LLVMLibcModuleAnchorSource, MiscModuleAnchorSource,
    ModernizeModuleAnchorSource, MPIModuleAnchorSource, ObjCModuleAnchorSource,
    OpenMPModuleAnchorSource, PerformanceModuleAnchorSource,
    PortabilityModuleAnchorSource, ReadabilityModuleAnchorSource,
    ZirconModuleAnchorSource;

[[maybe_unused]] static const int Anchors =
    AbseilModuleAnchorSource + AlteraModuleAnchorSource +
    AndroidModuleAnchorSource + BoostModuleAnchorSource +
    BugproneModuleAnchorSource + CERTModuleAnchorSource +
    ConcurrencyModuleAnchorSource + CppCoreGuidelinesModuleAnchorSource +
    DarwinModuleAnchorSource + FuchsiaModuleAnchorSource +
    GoogleModuleAnchorSource + HICPPModuleAnchorSource +
    LinuxKernelModuleAnchorSource + LLVMModuleAnchorSource +
    LLVMLibcModuleAnchorSource + MiscModuleAnchorSource +
    ModernizeModuleAnchorSource + MPIModuleAnchorSource +
    ObjCModuleAnchorSource + OpenMPModuleAnchorSource +
    PerformanceModuleAnchorSource + PortabilityModuleAnchorSource +
    ReadabilityModuleAnchorSource + ZirconModuleAnchorSource;
} // namespace clang::tidy
