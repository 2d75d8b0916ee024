#include "driver/frontend/TorchHeaders.h"

#include "driver/Failure.h"
#include "driver/Paths.h"
#include "driver/frontend/Outline.h"
#include "driver/frontend/Parse.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudalint {
namespace {

constexpr llvm::StringLiteral kTorchMark = "ATen/core/TensorBase.h";
constexpr llvm::StringLiteral kFrontendFolder = "torch/csrc/api/include";
constexpr llvm::StringLiteral kBindingsMark = "pybind11/pybind11.h";
constexpr size_t kMaxHeadersRead = 200;

bool has(llvm::StringRef folder, llvm::StringRef name) {
  return fs::exists(joinPath(folder, name));
}

/// The folders such as `python3.12` in a folder, newest first.
std::vector<std::string> versionsIn(const std::string& folder) {
  std::vector<std::string> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (path::filename(entry->path()).starts_with("python3")) found.push_back(entry->path());
  llvm::sort(found, [](llvm::StringRef a, llvm::StringRef b) { return a.compare_numeric(b) > 0; });
  return found;
}

/// Where an environment may keep a package's headers. Conda has them beside all others.
std::vector<std::string> includeFoldersOf(const std::string& prefix, llvm::StringRef package) {
  std::vector<std::string> folders;
  for (const char* libraries : {"lib", "lib64"})
    for (const std::string& version : versionsIn(joinPath(prefix, libraries)))
      for (const char* site : {"/site-packages/", "/dist-packages/"})
        folders.push_back(version + site + package.str() + "/include");
  folders.push_back(joinPath(prefix, "include"));
  return folders;
}

std::vector<std::string> environmentsFor(llvm::StringRef folder) {
  std::vector<std::string> prefixes;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (const auto value = llvm::sys::Process::GetEnv(variable); value && !value->empty())
      prefixes.push_back(absolutePath(*value));
  if (const auto holder = folderWith(folder, ".venv"))
    prefixes.push_back(joinPath(*holder, ".venv"));
  if (const auto python = llvm::sys::findProgramByName("python3")) {
    prefixes.push_back(absolutePath("../..", absolutePath(*python)));
    if (llvm::SmallString<128> home; path::home_directory(home))
      prefixes.push_back(joinPath(home, ".local"));
    prefixes.push_back(absolutePath("../..", canonicalPath(*python)));
    if (prefixes.back() == "/usr") prefixes.emplace_back("/usr/local");
  }
  return prefixes;
}

/// A virtual environment's Python is a link to the one that has the headers.
std::optional<std::string> pythonFolderOf(llvm::ArrayRef<std::string> prefixes) {
  for (const std::string& prefix : prefixes)
    for (const std::string& base :
         {prefix, absolutePath("../..", canonicalPath(joinPath(prefix, "bin/python3")))})
      for (const std::string& folder : versionsIn(joinPath(base, "include")))
        if (has(folder, "Python.h")) return folder;
  return std::nullopt;
}

std::vector<std::string> foldersAround(const std::string& include,
                                       std::vector<std::string> prefixes) {
  std::vector<std::string> folders{include, joinPath(include, kFrontendFolder)};
  prefixes.emplace_back("/usr");
  for (const std::string& prefix : prefixes)
    for (const std::string& folder : includeFoldersOf(prefix, "pybind11"))
      if (folders.size() == 2 && !has(include, kBindingsMark) && has(folder, kBindingsMark))
        folders.push_back(folder);
  if (const auto python = pythonFolderOf(prefixes)) folders.push_back(*python);
  return folders;
}

bool provides(const TorchHeaders& torch, llvm::StringRef header) {
  return llvm::any_of(torch.folders, [&](llvm::StringRef folder) { return has(folder, header); });
}

} // namespace

llvm::Expected<std::vector<std::string>> findTorch(llvm::StringRef requested,
                                                   llvm::StringRef folder) {
  if (requested == "none") return std::vector<std::string>();
  std::vector<std::string> prefixes = environmentsFor(folder);
  if (!requested.empty()) prefixes.insert(prefixes.begin(), absolutePath(requested));
  for (llvm::ArrayRef rest(prefixes); !rest.empty(); rest = rest.drop_front()) {
    for (const std::string& include : includeFoldersOf(rest.front(), "torch"))
      if (has(include, kTorchMark)) return foldersAround(include, rest);
    if (!requested.empty())
      return failure("--torch-path: no PyTorch in '{0}' (include/{1} is missing)", requested,
                     kTorchMark);
  }
  return std::vector<std::string>();
}

bool isTorchFolder(llvm::StringRef folder) {
  return has(folder, kTorchMark) || has(folder, "torch/ordered_dict.h") || has(folder, "pymacro.h");
}

TorchHeaders::Use torchUseOf(llvm::StringRef header) {
  if (llvm::is_contained({"torch/extension.h", "torch/torch.h", "torch/all.h", "torch/python.h"},
                         header))
    return TorchHeaders::Frontend;
  return llvm::is_contained({"torch", "ATen", "c10", "THC"}, header.split('/').first)
             ? TorchHeaders::Tensors
             : TorchHeaders::Unused;
}

void detectTorch(Unit& unit, const std::string& text) {
  TorchHeaders& torch = unit.torch;
  if (unit.language == Language::C) return;
  for (const BuildFlags::Folder& folder : unit.flags.includes)
    if (has(folder.path, kTorchMark) && !llvm::is_contained(torch.folders, folder.path)) {
      torch.folders = foldersAround(folder.path, environmentsFor(path::parent_path(unit.path)));
      for (const BuildFlags::Folder& other : unit.flags.includes)
        if (has(other.path, "Python.h"))
          torch.folders.insert(torch.folders.begin() + 2, other.path);
      break;
    }
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> files;
  files.insert(unit.path);
  for (size_t i = 0; i < std::min(files.size(), kMaxHeadersRead) && !torch.folders.empty() &&
                     torch.use != TorchHeaders::Frontend;
       ++i) {
    const Outline outline = readOutline(i == 0 ? text : textOrEmpty(files[i]));
    std::vector<std::string> folders{path::parent_path(files[i]).str()};
    for (const BuildFlags::Folder& folder : unit.flags.includes) folders.push_back(folder.path);
    for (const Outline::Include& include : outline.includes) {
      if (!outline.conditionsOf(include.branch).empty()) continue;
      const auto holder =
          llvm::find_if(folders, [&](llvm::StringRef folder) { return has(folder, include.name); });
      if (provides(torch, include.name))
        torch.use = std::max(torch.use, torchUseOf(include.name));
      else if (holder != folders.end())
        files.insert(absolutePath(include.name, *holder));
    }
  }
}

std::string sharedTorchText(const TorchHeaders& torch) {
  std::vector<const char*> headers{"ATen/ATen.h", "torch/types.h"};
  if (torch.use == TorchHeaders::Frontend)
    headers = {provides(torch, "Python.h") && provides(torch, kBindingsMark) ? "torch/extension.h"
                                                                             : "torch/all.h"};
  std::string text;
  for (const char* header : headers) text += std::string("#include <") + header + ">\n";
  return text + "#if __has_include(<cublas_v2.h>) && __has_include(<cusparse.h>)\n"
                "#include <ATen/cuda/CUDAContext.h>\n#include <c10/cuda/CUDAGuard.h>\n#endif\n";
}

std::vector<std::string> torchMacros(const Unit& unit) {
  if (unit.torch.use == TorchHeaders::Unused || unit.flags.areComplete) return {};
  std::vector<std::string> macros{"-DTORCH_API_INCLUDE_EXTENSION_H",
                                  "-DTORCH_EXTENSION_NAME=extension"};
  // A build of PyTorch for the CPU has all other headers of the CUDA build.
  if (!provides(unit.torch, "c10/cuda/impl/cuda_cmake_macros.h"))
    macros.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  if (unit.language == Language::Cuda && !unit.torch.hasHalfOperators)
    macros.insert(macros.end(),
                  {"-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF_CONVERSIONS__",
                   "-D__CUDA_NO_BFLOAT16_CONVERSIONS__", "-D__CUDA_NO_HALF2_OPERATORS__"});
  return macros;
}

} // namespace cudalint
