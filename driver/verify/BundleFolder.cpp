#include "driver/verify/BundleFolder.h"

#include "driver/Failure.h"
#include "driver/FileKinds.h"
#include "driver/Paths.h"
#include "driver/Writing.h"
#include "driver/project/SourceTree.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace cudalint {
namespace {

constexpr uintmax_t kMaxProjectBytes = uintmax_t(8) << 30;
constexpr size_t kMaxProjectFiles = 200000;

bool holds(const fs::path& folder, const char* name) {
  return llvm::sys::fs::exists((folder / name).string());
}

/// Generated build files name the user's own tree, and would build that and write to it. Python's
/// environments are used where they are.
bool isLeftOut(const fs::path& path) {
  const fs::path name = path.filename();
  const bool isOfCMake =
      holds(path.parent_path(), "CMakeCache.txt") &&
      llvm::is_contained({"CMakeCache.txt", "CMakeFiles", "Makefile", "build.ninja",
                          "cmake_install.cmake", "CTestTestfile.cmake"},
                         name);
  return name == ".git" || name == "__pycache__" || isOfCMake || holds(path, "pyvenv.cfg") ||
         holds(path, "conda-meta") || holds(path, "meson-private") ||
         (holds(path, "CMakeCache.txt") && !holds(path, "CMakeLists.txt")) ||
         (holds(path, "manifest.json") && isPlan(textOrEmpty((path / "plan").string())));
}

llvm::Expected<std::vector<fs::directory_entry>> entriesOf(const std::string& project,
                                                           const std::string& bundle) {
  std::vector<fs::directory_entry> entries;
  uintmax_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator next(project, error), end; !error && next != end;
       next.increment(error)) {
    if (next->path() == bundle || isLeftOut(next->path())) {
      next.disable_recursion_pending();
      continue;
    }
    if (!next->is_symlink() && next->is_regular_file()) bytes += next->file_size();
    entries.push_back(*next);
    if (bytes > kMaxProjectBytes || entries.size() > kMaxProjectFiles)
      return failure("cannot copy '{0}': it has more than {1} GiB or {2} files", project,
                     kMaxProjectBytes >> 30, kMaxProjectFiles);
  }
  if (error) return failure("cannot copy '{0}': {1}", project, error.message());
  return entries;
}

/// Sources become newer than all else, so that what was built from them is built again.
llvm::Error copyProject(llvm::ArrayRef<fs::directory_entry> entries, const fs::path& project,
                        const fs::path& copy) {
  std::error_code error;
  fs::create_directories(copy, error);
  for (const fs::directory_entry& entry : entries) {
    const fs::path target = copy / entry.path().lexically_relative(project);
    if (entry.is_symlink()) {
      const fs::path real = fs::weakly_canonical(
          entry.path().parent_path() / fs::read_symlink(entry.path(), error), error);
      fs::create_symlink(isWithin(real.string(), project.string())
                             ? real.lexically_relative(entry.path().parent_path())
                             : real,
                         target, error);
    } else if (entry.is_directory()) {
      fs::create_directory(target, error);
    } else if (entry.is_regular_file() && fs::copy_file(entry.path(), target, error)) {
      fs::permissions(target, fs::perms::owner_write, fs::perm_options::add, error);
      if (kindOf(target.string()) == FileKind::Other)
        fs::last_write_time(target, entry.last_write_time(), error);
    }
    if (error) return failure("cannot copy '{0}': {1}", entry.path().string(), error.message());
  }
  return llvm::Error::success();
}

llvm::Error clearForBundle(const std::string& folder) {
  if (!llvm::sys::fs::exists(folder)) return llvm::Error::success();
  std::error_code error;
  const bool isEmpty = fs::directory_iterator(folder, error) == fs::directory_iterator();
  if (error) return failure("cannot write a bundle to '{0}': {1}", folder, error.message());
  if (!isEmpty && !isPlan(textOrEmpty(joinPath(folder, "plan"))))
    return failure("'{0}' holds other files; name a new folder for the bundle", folder);
  // The runner clears its other results, which count for nothing without this one.
  fs::remove(joinPath(folder, "results/results.json"), error);
  return llvm::Error::success();
}

} // namespace

llvm::Error writeBundle(const Bundle& bundle, const std::string& folder,
                        const std::string& project) {
  const std::string copy = joinPath(folder, kCopyFolder);
  std::vector<fs::directory_entry> entries;
  if (!project.empty()) {
    // A build leaves files there that nothing tells from the user's own.
    if (llvm::sys::fs::exists(copy))
      return failure("'{0}' holds a copy of a project already; remove it, or name a new folder",
                     folder);
    if (llvm::Error error = entriesOf(project, canonicalPath(folder)).moveInto(entries))
      return error;
  }
  if (llvm::Error error = clearForBundle(folder)) return error;
  // First, so that a bundle whose writing fails is still known as one.
  if (llvm::Error error = writeFile(joinPath(folder, "plan"), bundle.files.at("plan")))
    return error;
  if (!project.empty())
    if (llvm::Error error = copyProject(entries, project, copy)) return error;
  for (const auto& [name, content] : bundle.files)
    if (llvm::Error error = writeFile(joinPath(folder, name), content)) return error;
  for (const std::string& file : filesUnder(canonicalPath(resourcePath("runtime"))).files)
    if (llvm::Error error =
            writeFile(joinPath(joinPath(folder, "runtime"), llvm::sys::path::filename(file)),
                      textOrEmpty(file)))
      return error;
  return llvm::Error::success();
}

} // namespace cudalint
