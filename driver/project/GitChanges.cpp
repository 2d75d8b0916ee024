#include "driver/project/GitChanges.h"

#include "driver/Failure.h"
#include "driver/FileKinds.h"
#include "driver/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

namespace cudalint {
namespace {

class Git {
public:
  Git(std::string program, std::string root)
      : program_(std::move(program)), root_(std::move(root)) {}

  /// Its output, or else its first line of complaint.
  llvm::Expected<std::string> run(llvm::ArrayRef<llvm::StringRef> words) const {
    llvm::SmallString<128> out;
    llvm::SmallString<128> err;
    for (llvm::SmallString<128>* file : {&out, &err})
      if (const std::error_code error =
              llvm::sys::fs::createTemporaryFile("cudalint", "txt", *file))
        return failure("cannot make a temporary file: {0}", error.message());
    const llvm::FileRemover outRemover(out);
    const llvm::FileRemover errRemover(err);
    llvm::SmallVector<llvm::StringRef> arguments{program_, "--no-optional-locks",
                                                 "--literal-pathspecs", "-C", root_};
    llvm::append_range(arguments, words);
    if (llvm::sys::ExecuteAndWait(program_, arguments, std::nullopt,
                                  {llvm::StringRef(), out.str(), err.str()}) == 0)
      return readFile(out);
    const std::string complaint = textOrEmpty(err);
    return failure("--changed: git {0} failed: {1}", words.front(),
                   llvm::StringRef(complaint).split('\n').first);
  }

  std::optional<std::string> line(llvm::ArrayRef<llvm::StringRef> words) const {
    const std::optional<std::string> output = expectedToOptional(run(words));
    return output ? std::optional(llvm::StringRef(*output).trim().str()) : std::nullopt;
  }

  std::string pathOf(llvm::StringRef name) const { return canonicalPath(joinPath(root_, name)); }

private:
  std::string program_, root_;
};

llvm::Expected<std::string> baseOf(const Git& git, const std::string& revision,
                                   GitChanges& changes) {
  llvm::Expected<std::string> output = git.run({"rev-parse", "--is-shallow-repository"});
  if (!output) return output.takeError();
  const bool isShallow = output->starts_with("true");
  const std::optional<std::string> commit =
      git.line({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  // Before the first commit, everything is new.
  if (!commit && revision == "HEAD")
    return git.line({"hash-object", "-t", "tree", "--stdin"}).value_or("");
  if (!commit)
    return failure("--changed: '{0}' is no commit of this repository{1}", revision,
                   isShallow ? "; the clone is shallow, so fetch that commit first" : "");
  if (const std::optional<std::string> fork = git.line({"merge-base", *commit, "HEAD"}))
    return *fork;
  changes.notice = {{},
                    "no common history with '" + revision + "' is here" +
                        (isShallow ? ", as the clone is shallow" : "") +
                        ", so every difference from it counts as a change"};
  return *commit;
}

/// From the headers of a patch's hunks, "@@ -3,2 +4,5 @@".
std::vector<std::pair<unsigned, unsigned>> newLinesIn(llvm::StringRef patch) {
  std::vector<std::pair<unsigned, unsigned>> lines;
  for (const llvm::StringRef line : llvm::split(patch, '\n')) {
    llvm::StringRef range = line.split(" +").second;
    unsigned first = 0;
    unsigned count = 1;
    if (!line.starts_with("@@ -") || range.consumeInteger(10, first) ||
        (range.consume_front(",") && range.consumeInteger(10, count)))
      continue;
    if (count > 0) lines.emplace_back(first, first + count - 1);
  }
  return lines;
}

void addNewFile(const std::string& path, GitChanges& changes) {
  changes.before[path] = "";
  changes.lines[path] = {{1, UINT_MAX}};
}

llvm::Error addChange(const Git& git, const std::string& base, char status, llvm::StringRef from,
                      llvm::StringRef to, GitChanges& changes) {
  if (status == 'A') {
    addNewFile(git.pathOf(to), changes);
    return llvm::Error::success();
  }
  llvm::Expected<std::string> text = git.run({"cat-file", "blob", base + ":" + from.str()});
  if (!text) return text.takeError();
  changes.before[git.pathOf(from)] = changes.before[git.pathOf(to)] = *text;
  changes.hasDeletions |= status == 'D';
  llvm::Expected<std::string> patch =
      git.run({"diff", "--no-ext-diff", "--no-textconv", "--no-color", "--text",
               "--ignore-cr-at-eol", "-M", "-U0", "--inter-hunk-context=0", base, "--", from, to});
  if (!patch) return patch.takeError();
  changes.lines[git.pathOf(to)] = newLinesIn(*patch);
  return llvm::Error::success();
}

} // namespace

bool GitChanges::touches(const Finding& finding) const {
  auto isChanged = [&](const auto& part) {
    const Location& at = part.location;
    const auto file = lines.find(at.file);
    return file != lines.end() && llvm::any_of(file->second, [&](const auto& range) {
             return range.first <= at.line && at.line <= range.second;
           });
  };
  return isChanged(finding) || llvm::any_of(finding.notes, isChanged);
}

llvm::Expected<GitChanges> changesSince(const std::string& revision,
                                        llvm::ArrayRef<std::string> paths) {
  const std::string real = canonicalPath(paths.front());
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("git");
  if (!program) return failure("--changed: git is not installed");
  const std::string folder =
      llvm::sys::fs::is_directory(real) ? real : llvm::sys::path::parent_path(real).str();
  llvm::Expected<std::string> root = Git(*program, folder).run({"rev-parse", "--show-toplevel"});
  if (!root) return root.takeError();
  const Git git(*program, llvm::StringRef(*root).drop_back().str());
  for (const std::string& path : paths)
    if (!isWithin(canonicalPath(path), git.pathOf(".")))
      return failure("--changed: '{0}' and '{1}' are not in one checkout", paths.front(), path);

  GitChanges changes;
  llvm::Expected<std::string> base = baseOf(git, revision, changes);
  if (!base) return base.takeError();
  llvm::Expected<std::string> listed = git.run({"diff", "--name-status", "-M", "-z", *base, "--"});
  if (!listed) return listed.takeError();
  for (llvm::StringRef rest = *listed; !rest.empty();) {
    auto next = [&] { return std::exchange(rest, rest.split('\0').second).split('\0').first; };
    const char status = next().front();
    const llvm::StringRef from = next();
    const llvm::StringRef to = status == 'R' ? next() : from;
    if (kindOf(to) == FileKind::Other) continue;
    if (llvm::Error error = addChange(git, *base, status, from, to, changes)) return error;
  }
  llvm::Expected<std::string> untracked =
      git.run({"ls-files", "--others", "--exclude-standard", "-z"});
  if (!untracked) return untracked.takeError();
  for (const llvm::StringRef name : llvm::split(*untracked, '\0'))
    if (kindOf(name) != FileKind::Other) addNewFile(git.pathOf(name), changes);
  return changes;
}

} // namespace cudalint
