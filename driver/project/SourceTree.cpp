#include "driver/project/SourceTree.h"

#include "driver/FileKinds.h"
#include "driver/Paths.h"
#include "driver/project/PathPatterns.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudalint {
namespace {

/// Keeps a search that starts in a home folder from reading the whole disk.
constexpr size_t kMaxSearchedFiles = 200'000;
constexpr size_t kMaxUnmarkedFiles = 2'000;
constexpr unsigned kSecondsForGit = 60;

PathPatterns ignoredIn(const std::string& folder) {
  PathPatterns patterns(folder);
  for (const char* name : {".git/info/exclude", ".gitignore"}) {
    const std::string text = textOrEmpty(joinPath(folder, name));
    // Git skips a line that it cannot read.
    for (const llvm::StringRef line :
         llvm::split(llvm::StringRef(text).ltrim("\xEF\xBB\xBF"), '\n'))
      consumeError(patterns.add(line));
  }
  return patterns;
}

/// The files that a checkout tracks, or nothing if git does not say.
std::optional<std::set<std::string>> trackedIn(const std::string& checkout) {
  const llvm::ErrorOr<std::string> git = llvm::sys::findProgramByName("git");
  llvm::SmallString<128> output;
  if (!git || fs::createTemporaryFile("cudalint", "txt", output)) return std::nullopt;
  const llvm::FileRemover removal(output);
  // A checkout's configuration may name a program to run as its monitor. A hook's environment may
  // name another checkout's index.
  if (llvm::sys::ExecuteAndWait(
          *git, {"git", "-C", checkout, "-c", "core.fsmonitor=false", "ls-files", "-z"},
          llvm::ArrayRef<llvm::StringRef>(), {llvm::StringRef(), output.str(), llvm::StringRef()},
          kSecondsForGit) != 0)
    return std::nullopt;
  std::set<std::string> files;
  const std::string names = textOrEmpty(output);
  for (const llvm::StringRef name : llvm::split(names, '\0'))
    files.insert(joinPath(checkout, name));
  return files;
}

class Walk {
public:
  Walk(const std::string& root, size_t limit) : root_(root), limit_(limit) {}

  Listing run() {
    collect(root_, ignoredAbove(root_), false);
    // After the real folders, so that those keep their place in the order.
    for (size_t i = 0; i < links_.size(); ++i) // NOLINT(modernize-loop-convert): the list grows
      if (const std::string target = canonicalPath(links_[i]); !isWithin(root_, target))
        collect(target, ignoredAbove(target), false);
      else if (target != root_)
        listing_.skipped.emplace_back(links_[i], "it is a link to a folder above it");
    return std::move(listing_);
  }

private:
  using Ignored = std::vector<PathPatterns>;

  static Ignored ignoredAbove(const std::string& folder) {
    Ignored ignored;
    const std::string top = folderWith(folder, ".git").value_or(folder);
    for (llvm::StringRef above = folder; above.size() > top.size();) {
      above = path::parent_path(above);
      ignored.insert(ignored.begin(), ignoredIn(above.str()));
    }
    return ignored;
  }

  /// The files that git tracks at or below a path, if it says.
  std::optional<std::vector<llvm::StringRef>> trackedAt(const std::string& entry) {
    const std::optional<std::string> checkout = folderWith(path::parent_path(entry), ".git");
    if (!checkout) return std::nullopt;
    const auto [known, isNew] = tracked_.try_emplace(*checkout);
    if (isNew) known->second = trackedIn(*checkout);
    if (!known->second) return std::nullopt;
    const std::set<std::string>& files = *known->second;
    std::vector<llvm::StringRef> found(files.lower_bound(entry + "/"),
                                       files.lower_bound(entry + "0"));
    if (files.contains(entry)) found.emplace_back(entry);
    return found;
  }

  /// Whether to leave out an entry that is hidden or ignored.
  bool skips(const std::string& entry, bool isFolder, bool isHidden) {
    auto isCuda = [](llvm::StringRef file) { return kindOf(file) == FileKind::Cuda; };
    if (path::filename(entry) == ".git" || (!isFolder && kindOf(entry) == FileKind::Other))
      return true;
    const auto tracked = trackedAt(entry);
    if (!isHidden && tracked) return tracked->empty();
    if (tracked ? llvm::any_of(*tracked, isCuda) : isFolder ? !isHidden : isCuda(entry))
      listing_.skipped.emplace_back(entry, isHidden ? "it is hidden" : ".gitignore names it");
    return true;
  }

  void collect(const std::string& folder, Ignored ignored, bool isIgnored) {
    if (!seen_.insert(folder).second) return;
    ignored.push_back(ignoredIn(folder));
    std::vector<std::pair<std::string, fs::file_type>> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
         entry.increment(error))
      entries.emplace_back(entry->path(), entry->type());
    if (error) listing_.unreadable.emplace_back(folder, error.message());
    llvm::sort(entries);
    for (const auto& [entry, type] : entries) {
      if (listing_.files.size() >= limit_) return;
      const bool isFolder = type == fs::file_type::directory_file ||
                            (type != fs::file_type::regular_file && fs::is_directory(entry));
      std::optional<bool> isNamed;
      for (const PathPatterns& patterns : llvm::reverse(ignored))
        if (!isNamed) isNamed = patterns.excludes(entry, isFolder);
      const bool isOut = isIgnored || isNamed.value_or(false);
      const bool isHidden = path::filename(entry).starts_with(".");
      if ((isOut || isHidden) && skips(entry, isFolder, isHidden)) continue;
      if (!isFolder)
        listing_.files.push_back(entry);
      else if (fs::is_symlink_file(entry))
        links_.push_back(entry);
      else
        collect(entry, ignored, isOut);
    }
  }

  const std::string& root_;
  size_t limit_;
  Listing listing_;
  std::set<std::string> seen_;
  std::vector<std::string> links_;
  std::map<std::string, std::optional<std::set<std::string>>> tracked_;
};

} // namespace

Listing filesUnder(const std::string& folder, size_t limit) { return Walk(folder, limit).run(); }

std::optional<std::string> SourceTrees::markedRootOf(llvm::StringRef file) const {
  for (const char* mark : {".git", ".cudalint.yaml"})
    if (auto root = folderWith(path::parent_path(file), mark)) return root;
  for (const std::string& named : folders_)
    if (named != "/" && isWithin(file, named)) return named;
  return std::nullopt;
}

std::string SourceTrees::rootOf(llvm::StringRef file) const {
  const std::string here = canonicalPath(".");
  return markedRootOf(file).value_or(
      here != "/" && isWithin(file, here) ? here : path::parent_path(file).str());
}

const std::vector<std::string>& SourceTrees::treeOf(const std::string& root, size_t limit) {
  const auto [tree, isNew] = trees_.try_emplace({root, limit});
  if (isNew) tree->second = filesUnder(root, limit).files;
  return tree->second;
}

const std::vector<std::string>& SourceTrees::filesAround(llvm::StringRef file) {
  if (const auto root = markedRootOf(file)) return treeOf(*root, kMaxSearchedFiles);
  if (const auto& tree = treeOf(rootOf(file), kMaxUnmarkedFiles); tree.size() < kMaxUnmarkedFiles)
    return tree;
  const auto [neighbours, isNew] = trees_.try_emplace({path::parent_path(file).str(), 0});
  std::error_code error;
  for (fs::directory_iterator entry(path::parent_path(file), error), end;
       isNew && !error && entry != end; entry.increment(error))
    neighbours->second.push_back(entry->path());
  if (isNew) llvm::sort(neighbours->second);
  return neighbours->second;
}

std::optional<std::string> SourceTrees::findHeader(llvm::StringRef name, llvm::StringRef from) {
  while (name.consume_front("../") || name.consume_front("./")) {
  }
  const std::string ending = "/" + name.str();
  auto rankOf = [&](llvm::StringRef file) {
    const long shared =
        std::mismatch(path::begin(from), path::end(from), path::begin(file), path::end(file))
            .first -
        path::begin(from);
    return std::tuple(file.ends_with(ending), shared, -long(file.size()));
  };
  std::optional<std::string> nearest;
  for (const llvm::StringRef file : treeOf(rootOf(from), kMaxSearchedFiles))
    if (file.ends_with_insensitive(ending) && (!nearest || rankOf(file) > rankOf(*nearest)))
      nearest = file.str();
  return nearest;
}

} // namespace cudalint
