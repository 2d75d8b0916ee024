#include "driver/project/Project.h"

#include "driver/Failure.h"
#include "driver/FileKinds.h"
#include "driver/Paths.h"
#include "driver/frontend/SourceLimits.h"
#include "driver/project/Suppressions.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SaveAndRestore.h>

namespace path = llvm::sys::path;

namespace cudalint {
namespace {

/// By the extension of a link too, since that is the name that the compiler gets.
Language languageOf(llvm::StringRef given, llvm::StringRef file) {
  const FileKind kind = kindOf(given) == FileKind::Other ? kindOf(file) : kindOf(given);
  return kind == FileKind::C ? Language::C : kind == FileKind::Cxx ? Language::Cxx : Language::Cuda;
}

std::string textOf(const std::string& file) {
  return expectedToOptional(readSource(file)).value_or("");
}

/// Whether a text has a kernel or a launch, and with `always`, one that is under no `#if`.
bool hasKernels(const std::string& text, bool always) {
  if (!llvm::StringRef(text).contains("__global__") && !llvm::StringRef(text).contains("<<<"))
    return false;
  const Outline outline = readOutline(text);
  return llvm::any_of(llvm::concat<const Outline::Place>(outline.kernels, outline.launches),
                      [&](const Outline::Place& place) {
                        return !always || outline.conditionsOf(place.branch).empty();
                      });
}

/// A source that another includes is often no program by itself.
void markIncludedSources(llvm::MutableArrayRef<Job> jobs) {
  std::multimap<llvm::StringRef, Job*> byName;
  for (Job& job : jobs)
    if (!isHeader(job.unit.path) && !job.hasCommand)
      byName.emplace(path::filename(job.unit.path), &job);
  for (const Job& job : jobs.size() > 1 ? jobs : llvm::MutableArrayRef<Job>()) {
    const std::string text = textOf(job.unit.path);
    if (llvm::none_of(std::array{".cu\"", ".cu>", ".cpp\"", ".c\""},
                      [&](const char* end) { return llvm::StringRef(text).contains(end); }))
      continue;
    for (const Outline::Include& include : readOutline(text).includes)
      for (const auto& [name, other] :
           llvm::make_range(byName.equal_range(path::filename(include.name))))
        other->isIncidental |=
            other != &job && SourceIndex::mayName(include, job.unit.path, other->unit.path);
  }
}

bool isWorthAnalysing(const std::string& file) {
  const FileKind kind = kindOf(file);
  if (kind == FileKind::Header) return hasKernels(textOf(file), false);
  return kind != FileKind::Other && (usesCuda(file, "") || usesCuda(file, textOf(file)));
}

} // namespace

bool usesCuda(llvm::StringRef file, llvm::StringRef content) {
  if (kindOf(file) == FileKind::Cuda || kindOf(file) == FileKind::CudaHeader) return true;
  const llvm::Regex use(
      "(^|[^A-Za-z0-9_])(cuda|cu|cublas|cufft|curand|cusparse|cusolver|cudnn|nccl)"
      "[A-Z][A-Za-z0-9_]*[ \t]*\\(|<<<.*>>>|__global__|__device__");
  return use.match(content);
}

void forEachLocation(Finding& finding, llvm::function_ref<void(Location&)> visitor) {
  visitor(finding.location);
  for (Note& note : finding.notes) visitor(note.location);
  for (Claim::Expression* site : Claim::expressionsOf(finding.claim)) visitor(site->location);
  for (Claim::Meeting& meeting : finding.claim.meetings) {
    visitor(meeting.call);
    if (meeting.mask) visitor(*meeting.mask);
  }
  if (finding.witness && finding.witness->excerpt)
    for (Excerpt::Part& part : finding.witness->excerpt->parts) visitor(part.text);
  if (finding.claim.declaration) visitor(*finding.claim.declaration);
  if (finding.fix)
    for (Edit& edit : finding.fix->edits) visitor(edit.location);
  if (finding.missingCheck)
    for (Edit& edit : finding.missingCheck->fix.edits) visitor(edit.location);
}

llvm::Expected<std::unique_ptr<Project>> Project::open(Overrides overrides,
                                                       llvm::ArrayRef<std::string> paths) {
  llvm::Expected<Toolkit> toolkit = findToolkit(overrides.cudaPath);
  if (!toolkit) return toolkit.takeError();
  if (llvm::Error error = findTorch(overrides.torchPath, canonicalPath(".")).takeError())
    return error;
  llvm::StringSet<> checks;
  if (llvm::Error error = selectChecks(overrides.checks, checks)) return error;
  std::vector<std::string> folders;
  for (const std::string& named : paths)
    if (llvm::sys::fs::is_directory(named)) folders.push_back(canonicalPath(named));
  PathPatterns excluded(canonicalPath("."));
  for (const std::string& pattern : overrides.excluded)
    if (llvm::Error error = excluded.add(pattern)) return error;
  auto project = std::unique_ptr<Project>(
      new Project(std::move(overrides), std::move(*toolkit), std::move(folders)));
  project->excluded_ = std::move(excluded);
  return project;
}

llvm::Expected<const Configuration*> Project::configurationFor(llvm::StringRef file) {
  const std::string folder = folderWith(path::parent_path(file), kConfigurationName).value_or("");
  if (!configurations_.contains(folder)) {
    llvm::Expected<Configuration> loaded =
        folder.empty() ? Configuration() : loadConfiguration(joinPath(folder, kConfigurationName));
    if (!loaded) return loaded.takeError();
    configurations_.emplace(folder, std::move(*loaded));
  }
  return &configurations_.at(folder);
}

llvm::Expected<const Database*> Project::databaseFor(llvm::StringRef file) {
  const auto [place, isNew] = databasePaths_.try_emplace(path::parent_path(file).str());
  if (isNew)
    place->second =
        overrides_.database.empty() ? Database::locate(place->first) : overrides_.database;
  const std::optional<std::string> found = place->second;
  if (!found) return nullptr;
  if (!databases_.contains(*found)) {
    llvm::Expected<Database> loaded = Database::load(*found);
    if (!loaded) return loaded.takeError();
    databases_.emplace(*found, std::move(*loaded));
  }
  if (databases_.at(*found).isEmpty() && !overrides_.database.empty())
    return failure("the compilation database in '{0}' is empty", *found);
  return databases_.at(*found).isEmpty() ? nullptr : &databases_.at(*found);
}

llvm::Expected<bool> Project::isExcluded(const std::string& path) {
  llvm::Expected<const Configuration*> configuration = configurationFor(path);
  if (!configuration) return configuration.takeError();
  return (*configuration)->excluded.excludesFile(path) || excluded_.excludesFile(path);
}

llvm::Expected<std::set<std::string>> Project::baselinesOf(llvm::ArrayRef<Job> jobs) {
  std::set<std::string> baselines;
  for (const Job& job : jobs) {
    llvm::Expected<const Configuration*> configuration = configurationFor(job.unit.path);
    if (!configuration) return configuration.takeError();
    if (!(*configuration)->baseline.empty()) baselines.insert((*configuration)->baseline);
  }
  return baselines;
}

llvm::Error Project::addFlags(Job& job, const Configuration& configuration) {
  using enum BuildFlags::Source;
  Unit& unit = job.unit;
  llvm::Expected<const Database*> database = databaseFor(unit.path);
  if (!database) return database.takeError();
  BuildFlags& flags = unit.flags;
  auto addFromEnvironment = [&](const char* name) {
    const std::string text = llvm::sys::Process::GetEnv(name).value_or("");
    // Under `--verify`, nvcc reads them itself.
    const llvm::SaveAndRestore unchanged(flags.nvcc);
    return flags.add(unit.language == Language::Cuda ? splitArguments(text)
                                                     : std::vector<std::string>(),
                     "", File);
  };
  if (llvm::Error error = addFromEnvironment("NVCC_PREPEND_FLAGS")) return error;
  const Database::Command* command =
      *database ? (*database)->commandFor(unit.path, unit.language == Language::Cuda) : nullptr;
  if (command != nullptr) {
    if (llvm::Error error = flags.add(command->arguments, command->folder, File)) return error;
    job.hasCommand = (*database)->lists(unit.path);
    flags.areComplete = job.hasCommand && command->isNvcc;
    if (!job.hasCommand) flags.isCuda.reset();
  }
  if (llvm::Error error = flags.add(configuration.flags, configuration.folder, File)) return error;
  if (llvm::Error error = flags.add(overrides_.flags, "", CommandLine)) return error;
  // A build can give any file to nvcc, and no other compiler takes a kernel.
  if (unit.language != Language::Cuda &&
      (flags.isCuda ? *flags.isCuda : hasKernels(textOf(unit.path), true)))
    unit.language = Language::Cuda;

  if (command == nullptr) {
    const BuildFlags guessed =
        buildFiles_.flagsFor(unit.path, unit.language == Language::Cuda, trees_.rootOf(unit.path));
    llvm::append_range(flags.includes, guessed.includes);
    if (flags.standard.empty()) flags.standard = guessed.standard;
    // Whoever gives a macro has chosen a configuration.
    if (flags.macros.empty()) {
      flags.macros = guessed.macros;
      unit.guessedMacros = flags.macros.size();
    }
  }
  return addFromEnvironment("NVCC_APPEND_FLAGS");
}

std::optional<std::string> Project::databaseCommandFor(const std::string& file) {
  const Database* database = expectedToOptional(databaseFor(file)).value_or(nullptr);
  return database != nullptr ? std::nullopt
                             : buildFiles_.databaseCommandFor(file, trees_.rootOf(file));
}

llvm::Expected<Job> Project::jobFor(const std::string& given) {
  const std::string file = canonicalPath(given);
  llvm::Expected<const Configuration*> found = configurationFor(file);
  if (!found) return found.takeError();
  const Configuration& configuration = **found;
  Job job{{.path = file, .language = languageOf(given, file), .toolkit = toolkit_},
          {.checks = configuration.checks,
           .analysis = overrides_.analysis,
           .reportsReleaseCalls = configuration.reportsReleaseCalls,
           .allowsPageableMemory = configuration.allowsPageableMemory,
           .countsRules = overrides_.countsRules,
           .preparesRuns = overrides_.preparesRuns},
          configuration.checkMacro};
  const auto [torch, isNew] = torchFolders_.try_emplace(path::parent_path(file).str());
  if (isNew)
    if (llvm::Error error = findTorch(overrides_.torchPath, torch->first).moveInto(torch->second))
      return error;
  job.unit.torch.folders = torch->second;
  if (llvm::Error error = addFlags(job, configuration)) return error;
  cantFail(selectChecks(overrides_.checks, job.options.checks));
  job.options.target = job.unit.flags.target;
  job.options.target.toolkitMajor = toolkit_.major;
  job.options.target.gpu = overrides_.gpu ? overrides_.gpu : configuration.gpu;
  return job;
}

llvm::Expected<Job> Project::jobFor(const FileReport& report) {
  llvm::Expected<Job> job = jobFor(report.unit.path);
  if (job) job->unit = report.unit;
  if (job) job->spokenFor = report.spokenFor;
  if (job) job->isInBulk = true;
  return job;
}

llvm::Error Project::addJobs(const Candidates& candidates, Selection& selection) {
  std::map<std::string, size_t> places;
  for (const auto& [name, isNamed] : candidates) {
    llvm::Expected<bool> excluded = isExcluded(canonicalPath(name));
    if (!excluded) return excluded.takeError();
    selection.excluded += *excluded && isNamed ? 1 : 0;
    if (*excluded) continue;
    llvm::Expected<Job> job = jobFor(name);
    if (!job) return job.takeError();
    job->isIncidental = !isNamed && isHeader(name);
    job->isInBulk = candidates.size() > kMaxFilesAtHand;
    const auto [place, isNew] = places.try_emplace(job->unit.path, selection.jobs.size());
    if (isNew) selection.jobs.push_back(*job);
    if (!job->isIncidental) selection.sources.insert(job->unit.path);
    Job& known = selection.jobs[place->second];
    known.isIncidental &= job->isIncidental;
    known.unit.language = std::min(known.unit.language, job->unit.language);
  }
  markIncludedSources(selection.jobs);
  for (const auto& [file, database] : databases_)
    if (database.isEmpty())
      selection.notices.push_back(
          {{},
           "the compilation database '" + relativePath(file, canonicalPath(".")) +
               "' is empty, and was not used; write it again from a clean build"});
  return llvm::Error::success();
}

llvm::Expected<Selection> Project::select(llvm::ArrayRef<std::string> paths) {
  Selection selection;
  Candidates candidates;
  auto matters = [&](const std::string& entry) {
    return !expectedToOptional(isExcluded(joinPath(entry, "*"))).value_or(false);
  };
  for (const std::string& named : paths) {
    if (!llvm::sys::fs::is_directory(named)) {
      candidates.emplace_back(named, true);
      continue;
    }
    const std::string here = canonicalPath(".");
    const Listing listing = filesUnder(canonicalPath(named));
    for (const std::string& file : listing.files)
      if (isWorthAnalysing(file))
        candidates.emplace_back(file, false);
      else if (kindOf(file) < FileKind::CudaHeader)
        selection.sources.insert(canonicalPath(file));
    for (const auto& [folder, cause] : listing.unreadable)
      if (matters(folder))
        selection.errors.push_back({{},
                                    llvm::formatv("cannot read the folder '{0}': {1}",
                                                  relativePath(folder, here), cause)});
    for (const auto& [entry, reason] : listing.skipped)
      if (matters(entry))
        selection.notices.push_back(
            {{},
             llvm::formatv("skipped '{0}', because {1}; name it to have it checked",
                           relativePath(entry, here), reason)});
  }
  if (llvm::Error error = addJobs(candidates, selection)) return error;
  return selection;
}

llvm::Expected<Selection> Project::selectAffected(llvm::ArrayRef<std::string> paths) {
  const Overlay none;
  SourceIndex index(trees_, none);
  Selection selection;
  Candidates candidates;
  for (const std::string& changed : paths) {
    if (llvm::sys::fs::is_directory(changed) || !llvm::sys::fs::exists(changed))
      return failure("--affected takes files, and '{0}' is not one", changed);
    const std::string file = canonicalPath(changed);
    const bool isCuda = isWorthAnalysing(changed);
    if (isCuda) candidates.emplace_back(changed, false);
    if (kindOf(file) < FileKind::CudaHeader) selection.sources.insert(file);
    // A source that has no CUDA of its own may still get it from the header.
    const bool bringsCuda = isCuda || usesCuda(file, index.textOf(file));
    for (const std::string& includer : index.includersOf(file))
      if (isWorthAnalysing(includer) || (bringsCuda && !isHeader(includer)))
        candidates.emplace_back(includer, false);
      else if (!isHeader(includer))
        selection.sources.insert(includer);
  }
  if (llvm::Error error = addJobs(candidates, selection)) return error;
  return selection;
}

/// Gives every file its canonical path.
static FileReport normalized(FileReport report) {
  std::map<std::string, std::string> names;
  auto canonical = [&](const std::string& file) {
    const auto [known, isNew] = names.try_emplace(file);
    if (isNew) known->second = canonicalPath(file);
    return known->second;
  };
  auto normalize = [&](Location& location) {
    if (location.isValid()) location.file = canonical(location.file);
  };
  for (auto& [rule, notes] : report.result.statistics.silenced)
    for (Note& note : notes) normalize(note.location);
  for (LaunchCoverage& launch : report.result.statistics.launches) {
    normalize(launch.location);
    if (!launch.kernelFile.empty()) launch.kernelFile = canonical(launch.kernelFile);
  }
  for (const auto& [file, decisions] : std::exchange(report.result.statistics.accesses, {}))
    for (const auto [place, decision] : decisions)
      report.result.statistics.accesses[canonical(file)][place].include(decision);
  for (Note& error : llvm::make_second_range(report.brokenLinks)) normalize(error.location);
  llvm::for_each(report.result.statistics.unlaunchedKernels, normalize);
  for (auto& [file, note] : report.switchedOff)
    if (note) normalize(note->location);
  for (Finding& finding : report.result.findings) forEachLocation(finding, normalize);
  for (CudaCall& call : report.result.calls) normalize(call.location);
  llvm::for_each(report.result.tensors, normalize);
  for (Note& note :
       llvm::concat<Note>(report.errors, report.notices, report.result.statistics.giveUps))
    normalize(note.location);
  return report;
}

void Project::analyseEach(llvm::ArrayRef<Job> jobs, const Overlay& overlay,
                          llvm::function_ref<void(FileReport)> take,
                          llvm::function_ref<void(size_t)> onProgress, Preambles* preambles) {
  const Surroundings surroundings{
      overlay,
      index(),
      [this](const std::string& file) { return expectedToOptional(jobFor(file)); },
      [this](llvm::StringRef name, llvm::StringRef from) { return trees_.findHeader(name, from); },
      cache_ && preambles == nullptr ? &*cache_ : nullptr,
      preambles};
  analyseRoots(
      jobs, surroundings, overrides_.workers,
      [&](FileReport report) { take(normalized(std::move(report))); }, onProgress);
}

std::vector<FileReport> Project::analyseAll(llvm::ArrayRef<Job> jobs, const Overlay& overlay) {
  std::vector<FileReport> reports;
  analyseEach(jobs, overlay, [&](FileReport report) { reports.push_back(std::move(report)); });
  return reports;
}

FileReport Project::analyse(const Job& job, const Overlay& overlay, Preambles* preambles) {
  FileReport only;
  analyseEach(job, overlay, [&](FileReport report) { only = std::move(report); }, {}, preambles);
  return only;
}

/// The source that a finding's file is a part of.
static const std::string& unitOf(const Finding& finding, const FileReport& report) {
  if (!llvm::is_contained(report.files, finding.location.file))
    for (const auto& [source, files] : report.linked)
      if (llvm::is_contained(files, finding.location.file)) return source;
  return report.unit.path;
}

llvm::Expected<std::vector<Finding>> Project::findingsOf(llvm::ArrayRef<FileReport> reports,
                                                         const Overlay& overlay) {
  std::map<std::string, Suppressions> suppressions;
  auto isSuppressed = [&](const Finding& finding, const Location& at) {
    auto known = suppressions.find(at.file);
    if (known == suppressions.end()) {
      const auto edited = overlay.find(at.file);
      known = suppressions
                  .emplace(at.file, edited != overlay.end() ? edited->second : textOrEmpty(at.file))
                  .first;
    }
    return known->second.covers(finding.check, at.line);
  };
  std::vector<Finding> findings;
  for (const FileReport& report : reports)
    for (Finding finding : report.result.findings) {
      llvm::Expected<const Configuration*> configuration = configurationFor(finding.location.file);
      if (!configuration) return configuration.takeError();
      if (cantFail(isExcluded(finding.location.file)) || isSuppressed(finding, finding.location) ||
          (finding.isInMacro && isSuppressed(finding, finding.notes.front().location)))
        continue;
      if (const auto severity = (*configuration)->severities.find(finding.check);
          severity != (*configuration)->severities.end())
        finding.severity = severity->second;
      finding.unit = unitOf(finding, report);
      if (finding.unit != report.unit.path) {
        llvm::StringSet<> checks = (*configuration)->checks;
        cantFail(selectChecks(overrides_.checks, checks));
        if (!checks.contains(finding.check)) continue;
      }
      findings.push_back(std::move(finding));
    }
  sortAndMerge(findings);
  return findings;
}

} // namespace cudalint
