// What makes Clang read a file as nvcc would.
#include "driver/Paths.h"
#include "driver/frontend/ParsedFile.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint {

static std::string archNumber(Architecture architecture) {
  return std::to_string(architecture.capability * 10);
}

/// include/cudalint_nvcc_macros.h sets the rest. A switch that the flags do not show is taken to be
/// on unless they are complete, since code may insist on it.
static void addNvccMacros(const BuildFlags& flags, std::vector<std::string>& arguments) {
  auto has = [&](const char* name) { return flags.switches.contains(name); };
  const std::array macros{
      std::pair("__CUDACC_DEBUG__", has("device-debug")),
      std::pair("__CUDACC_EWP__", has("extensible-whole-program")),
      std::pair("__CUDALINT_NO_RDC__", !flags.isSeparable.value_or(!flags.areComplete)),
      std::pair("__CUDALINT_NO_RELAXED_CONSTEXPR__",
                flags.areComplete && !has("expt-relaxed-constexpr")),
      std::pair("__CUDALINT_NO_EXTENDED_LAMBDA__",
                flags.areComplete && !has("extended-lambda") && !has("expt-extended-lambda"))};
  for (const auto& [name, isDefined] : macros)
    if (isDefined) arguments.push_back(std::string("-D") + name);

  std::vector<Architecture> sources = flags.target.sources;
  if (sources.empty()) sources.push_back(analysedArchitecture(flags.target));
  llvm::sort(sources, [](Architecture a, Architecture b) { return a.capability < b.capability; });
  std::vector<std::string> numbers;
  llvm::transform(sources, std::back_inserter(numbers), archNumber);
  arguments.push_back("-D__CUDA_ARCH_LIST__=" +
                      llvm::join(numbers.begin(), llvm::unique(numbers), ","));
}

std::vector<std::string> clangArguments(const Unit& unit) {
  const BuildFlags& flags = unit.flags;
  std::vector<std::string> arguments{"-x", std::array{"cuda", "c++", "c"}[size_t(unit.language)],
                                     "-w"};
  const bool usesTorch = unit.torch.use != TorchHeaders::Unused;
  // Today's PyTorch needs C++17, whatever an older extension asks for.
  const llvm::StringRef version = llvm::StringRef(flags.standard).take_back(2);
  const bool fitsLanguage =
      !flags.standard.empty() &&
      llvm::StringRef(flags.standard).contains("++") == (unit.language != Language::C) &&
      !(usesTorch && (version < "17" || version == "98"));
  if (fitsLanguage || unit.language != Language::C)
    arguments.push_back("-std=" + (!fitsLanguage     ? "gnu++17"
                                   : version == "03" ? "gnu++11"
                                                     : flags.standard));
  // GCC and nvcc only warn of these.
  arguments.insert(
      arguments.end(),
      {"-Wno-register", "-Wno-narrowing", "-Wno-reserved-user-defined-literal",
       "-Wno-non-pod-varargs", "-Wno-return-mismatch",
       "-Wno-missing-template-arg-list-after-template-kw", "-Wno-dynamic-exception-spec",
       "-Wno-address-of-temporary", "-Wno-invalid-constexpr", "-Wno-elaborated-enum-base",
       "-Wno-implicit-function-declaration", "-Wno-static-float-init", "-Wno-parentheses",
       "-Wno-incompatible-pointer-types", "-Wno-incompatible-function-pointer-types",
       "-Wno-int-conversion", "-Wno-implicit-int", "-fdeclspec"});
  llvm::append_range(arguments, flags.processor);
  if (flags.isOptimized) arguments.emplace_back("-D__CUDALINT_OPTIMIZE__");
  if (unit.language == Language::Cxx)
    arguments.insert(arguments.end(),
                     {"-include", resourcePath("include/cudalint_host_compiler.h")});
  if (unit.language == Language::Cuda) {
    const unsigned major = unit.toolkit.isInstalled() ? unit.toolkit.major : 13;
    arguments.insert(arguments.end(),
                     {"--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc",
                      "--cuda-path=" + resourcePath("include"),
                      "-D__CUDACC_VER_MAJOR__=" + std::to_string(major),
                      "-D__CUDACC_VER_MINOR__=" + std::to_string(unit.toolkit.minor),
                      "-D__CUDACC_VER_BUILD__=0", "-include",
                      resourcePath("include/cudalint_dialect.h")});
    addNvccMacros(flags, arguments);
  }
  // A toolkit's folder in the user's flags would mix another version's headers with these.
  for (const BuildFlags::Folder& folder : flags.includes)
    if (!llvm::sys::fs::exists(joinPath(folder.path, "cuda_runtime_api.h")))
      arguments.insert(
          arguments.end(),
          {folder.isSystem || isTorchFolder(folder.path) ? "-isystem" : "-I", folder.path});
  for (const std::string& folder : unit.toolkit.includes)
    arguments.insert(arguments.end(), {"-isystem", folder});
  for (const std::string& folder : usesTorch ? unit.torch.folders : std::vector<std::string>())
    arguments.insert(arguments.end(), {"-isystem", folder});
  if (usesTorch)
    arguments.insert(arguments.end(),
                     {"-include", resourcePath("include/cudalint_removed_torch.h")});
  // Projects keep copies of these libraries among their own headers.
  for (const char* library : {"cub/", "cutlass/", "cute/", "pybind11/", "thrust/"})
    arguments.push_back(std::string("--system-header-prefix=") + library);
  llvm::append_range(arguments, torchMacros(unit));
  llvm::append_range(arguments, flags.macros);
  for (const std::string& header : flags.preIncludes)
    arguments.insert(arguments.end(), {"-include", header});
  return arguments;
}

Unit deviceViewOf(Unit unit, const BuildTarget& target) {
  const Architecture architecture = analysedArchitecture(target);
  std::vector<std::string>& macros = unit.flags.macros;
  macros.push_back("-D" + kDeviceViewMacro.str() + "=" + archNumber(architecture));
  if (architecture.suffix != 0)
    macros.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + archNumber(architecture));
  if (architecture.suffix == 'a')
    macros.insert(macros.end(),
                  {"-D__CUDA_ARCH_SPECIFIC__=" + archNumber(architecture),
                   "-D__CUDA_ARCH_FEAT_SM" + std::to_string(architecture.capability) + "_ALL"});
  return unit;
}

} // namespace cudalint
