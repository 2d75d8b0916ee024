// The program uses API that current toolkits no longer have.
#include "analysis/syntax/RemovedUses.h"
#include "checks/Faults.h"

namespace cudalint {

static void detect(Inquiry& context, Faults& faults) {
  Site firstDispatch;
  for (const RemovedUse& use : findRemovedUses(context.program)) {
    if (use.version.empty()) {
      // A file's dispatches are mended together.
      if (!firstDispatch) firstDispatch = use.site;
      faults
          .add(use.site, {.severity = Severity::Error,
                          .message = "the PyTorch in use has removed this form of dispatch; use " +
                                     use.replacement})
          .causes = {{firstDispatch}};
      continue;
    }
    unsigned major = 0;
    llvm::StringRef(use.version).consumeInteger(10, major);
    // With no toolkit at hand, the program may still be built with an old one.
    const bool breaksBuild = major <= faults.options.target.toolkitMajor;
    Finding finding{
        .severity = breaksBuild ? Severity::Error : Severity::Warning,
        .message = llvm::formatv("CUDA {0} removed {1}{2}{4}; use {3}", use.version,
                                 use.replacement.starts_with("the form") ? "this form of " : "",
                                 quoted(use.name), use.replacement,
                                 use.isOnlyOnDevice ? " from device code" : "")};
    // The cudaThread functions were only renamed.
    const std::optional<Location> name = context.source.extent(use.site);
    if (use.isFunction && use.name.starts_with("cudaThread") && name &&
        context.source.text(*name) == use.name)
      finding.fix = Fix{"write " + quoted(use.replacement), {{*name, use.replacement}}};
    faults.add(use.site, std::move(finding));
  }
}

const Detectors kRemovedApi{.inProgram = detect};

} // namespace cudalint
