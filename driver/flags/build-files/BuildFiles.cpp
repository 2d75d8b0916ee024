#include "driver/flags/build-files/BuildFiles.h"

#include "driver/Paths.h"
#include "driver/flags/build-files/Readers.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudalint {

std::string readBuildFile(const std::string& path) {
  constexpr uint64_t kMaxBytes = uint64_t(2) << 20;
  uint64_t size = 0;
  if (fs::file_size(path, size) || size > kMaxBytes) return "";
  std::string text = textOrEmpty(path);
  std::erase(text, '\r');
  return llvm::StringRef(text).ltrim("\xEF\xBB\xBF").str();
}

/// Keeps of a compiler's arguments those that can only change how a file is read.
static BuildFlags plainFlagsOf(Words words, llvm::StringRef folder, llvm::StringRef root) {
  // Nothing may make cudalint read an options file.
  for (std::string& word : words)
    if (llvm::is_contained(word, kUnknownValue) || llvm::Regex("@|optf|options-file").match(word))
      word = "unknown";
  BuildFlags all;
  BuildFlags kept;
  if (errorToBool(all.add(words, folder, BuildFlags::Source::File))) return kept;
  for (const BuildFlags::Folder& include : all.includes)
    if (fs::is_directory(include.path) &&
        std::ranges::count(kept.includes, include.path, &BuildFlags::Folder::path) == 0)
      kept.includes.push_back({include.path, include.isSystem || !isWithin(include.path, root)});
  // Those of Windows would select headers that are not here.
  const llvm::Regex isName("^-[DU][A-Za-z_][A-Za-z0-9_]*($|[=(])");
  const llvm::Regex isDropped("^-D(unknown|_*WIN(32|64|DOWS)|_FORTIFY_SOURCE)($|=)");
  llvm::copy_if(all.macros, std::back_inserter(kept.macros), [&](const std::string& macro) {
    return isName.match(macro) && !isDropped.match(macro);
  });
  if (llvm::Regex("^(c|gnu)\\+\\+2[03ab]$").match(all.standard)) kept.standard = all.standard;
  return kept;
}

std::vector<std::pair<BuildFiles::Kind, std::string>> BuildFiles::around(const std::string& source,
                                                                         llvm::StringRef root) {
  std::vector<std::pair<Kind, std::string>> found;
  for (llvm::StringRef folder = path::parent_path(source);
       !folder.empty() && isWithin(folder, root); folder = path::parent_path(folder)) {
    const auto [own, isNew] = byFolder_.try_emplace(folder.str());
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; isNew && !error && entry != end;
         entry.increment(error))
      if (const llvm::StringRef name = path::filename(entry->path()); name == "CMakeLists.txt")
        own->second.emplace_back(CMake, entry->path());
      else if (llvm::is_contained({"GNUmakefile", "makefile", "Makefile"}, name))
        own->second.emplace_back(Make, entry->path());
      else if (name == "setup.py")
        own->second.emplace_back(Setuptools, entry->path());
      else if (name.ends_with(".vcxproj"))
        own->second.emplace_back(VisualStudio, entry->path());
    llvm::sort(own->second);
    llvm::append_range(found, own->second);
  }
  return found;
}

BuildFlags BuildFiles::flagsFor(const std::string& source, bool isCuda, llvm::StringRef root) {
  const std::vector<std::pair<Kind, std::string>> files = around(source, root);
  Words lists;
  for (const auto& [kind, file] : llvm::reverse(files))
    if (kind == CMake) lists.push_back(file);
  for (const auto& [kind, file] : files) {
    const Words words = kind == CMake  ? readCMakeLists(std::exchange(lists, {}), source, isCuda)
                        : kind == Make ? readMakefile(file, source, isCuda)
                        : kind == Setuptools ? readSetupScript(file)
                                             : readVisualStudioProject(file, source);
    if (BuildFlags flags = plainFlagsOf(words, path::parent_path(file), root);
        !flags.includes.empty() || !flags.macros.empty() || !flags.standard.empty())
      return flags;
  }
  return {};
}

std::optional<std::string> BuildFiles::databaseCommandFor(const std::string& source,
                                                          llvm::StringRef root) {
  for (const auto& [kind, file] : around(source, root))
    if (kind != VisualStudio)
      return std::array{"cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "bear -- make -B",
                        "bear -- python setup.py build_ext --force"}[kind];
  return std::nullopt;
}

} // namespace cudalint
