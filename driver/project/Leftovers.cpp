#include "driver/project/Leftovers.h"

#include "checks/Check.h"
#include "driver/FileKinds.h"
#include "driver/Paths.h"
#include "driver/project/Suppressions.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

Completeness::Completeness(Project& project, const Selection& selection,
                           llvm::ArrayRef<FileReport> reports, llvm::ArrayRef<std::string> paths)
    : project_(project), reports_(reports), paths_(paths), index_(project.trees(), none_) {
  for (const Job& job : selection.jobs)
    if (!job.isCaller || selection.sources.contains(job.unit.path)) jobs_[job.unit.path] = &job;
  for (const FileReport& report : reports) {
    read_.insert(report.files.begin(), report.files.end());
    // A file whose kernels are switched off was checked only in part.
    if (const auto own = report.switchedOff.find(report.unit.path);
        own != report.switchedOff.end() && own->second)
      jobs_.erase(report.unit.path);
  }
}

bool Completeness::wasChecked(const std::string& file, const std::string& check) {
  if (!llvm::sys::fs::exists(file))
    return llvm::any_of(
        paths_, [&](const std::string& named) { return isWithin(file, canonicalPath(named)); });
  if (!read_.contains(file)) return false;
  auto hasRun = [&](const std::string& unit) {
    return jobs_.contains(unit) && jobs_[unit]->options.checks.contains(check);
  };
  // A header's findings come from the files that include it.
  std::vector<std::string> units;
  llvm::copy_if(index_.includersOf(file), std::back_inserter(units), [&](const std::string& other) {
    return !isHeader(other) && usesCuda(other, index_.textOf(other));
  });
  if (units.empty() || !isHeader(file)) units.push_back(file);
  // So do those that only a caller shows.
  auto isWhole = [&](const std::string& caller) {
    return expectedToOptional(project_.isExcluded(caller)).value_or(false) ||
           (project_.index() != nullptr && llvm::any_of(reports_, [&](const FileReport& report) {
              return report.unit.path == caller && report.errors.empty();
            }));
  };
  return llvm::all_of(units, [&](const std::string& unit) {
    return hasRun(unit) && llvm::all_of(project_.callersOf(unit), isWhole);
  });
}

std::vector<Finding> unusedSuppressions(llvm::ArrayRef<FileReport> reports, const Overlay& overlay,
                                        Completeness& completeness) {
  std::map<std::string, std::vector<std::pair<unsigned, llvm::StringRef>>> found; // By file.
  for (const FileReport& report : reports) {
    for (const std::string& file : report.files) found[file];
    for (const Finding& finding : report.result.findings)
      for (const Location* at :
           {&finding.location, finding.isInMacro ? &finding.notes.front().location : nullptr})
        if (at != nullptr) found[at->file].emplace_back(at->line, finding.check);
  }
  std::vector<Finding> unused;
  for (const auto& [file, places] : found) {
    const std::string text = overlay.contains(file) ? overlay.at(file) : textOrEmpty(file);
    const auto lines = llvm::to_vector(llvm::split(text, '\n'));
    for (const Suppressions::Entry& entry : Suppressions(text).entries) {
      const auto named = llvm::make_filter_range(
          allChecks(), [&](const Check& check) { return entry.names(check.name); });
      if (entry.pattern == "*" || named.empty() || entry.commentLine > lines.size() ||
          llvm::any_of(places,
                       [&](const auto& place) {
                         return entry.first <= place.first && place.first <= entry.last &&
                                entry.names(place.second);
                       }) ||
          !llvm::all_of(named, [&](const Check& check) {
            return completeness.wasChecked(file, check.name.str());
          }))
        continue;
      const llvm::StringRef line = lines[entry.commentLine - 1].rtrim('\r');
      const size_t column = std::min(line.find(entry.pattern), line.size());
      unused.push_back({.check = kUnusedNolint.str(),
                        .location = {file, entry.commentLine, unsigned(column + 1),
                                     unsigned(line.begin() + column - text.data()),
                                     unsigned(entry.pattern.size()), line.str()},
                        .message = "this NOLINT suppresses no finding of '" + entry.pattern + "'"});
    }
  }
  return unused;
}

} // namespace cudalint
