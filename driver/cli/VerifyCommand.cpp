// `--verify`, `--bundle` and `cudalint verdicts`: the files and processes around runtime-verify.
#include "checks/reporting/Wording.h"
#include "driver/JsonFile.h"
#include "driver/cli/Commands.h"
#include "driver/verify/BundleFolder.h"
#include "driver/verify/Subjects.h"
#include "runtime-verify/Verdicts.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <csignal>

namespace fs = llvm::sys::fs;

namespace cudalint {
namespace {

constexpr unsigned kProgramSeconds = 30, kCommandSeconds = 1800;
constexpr size_t kLinesShown = 12;
constexpr size_t kMaxLineLength = 200;

std::string runnerPath() { return resourcePath("../../libexec/cudalint-runner"); }

/// A few lines of a text, set off from cudalint's own output: the first, or for a `failure` those
/// from its first error on, or else the last.
std::string excerpt(llvm::StringRef text, bool isFailure = false) {
  const auto all = llvm::to_vector(llvm::split(text.rtrim(), '\n'));
  llvm::ArrayRef<llvm::StringRef> lines = all;
  if (isFailure) {
    const llvm::Regex error("[:)] (fatal )?error( #[-0-9D]+)?:|undefined reference");
    lines = lines.drop_until([&](llvm::StringRef line) { return error.match(line); });
    if (lines.empty()) lines = llvm::ArrayRef(all).take_back(kLinesShown);
  }
  std::string shown;
  for (const llvm::StringRef line : lines.take_front(kLinesShown))
    shown += "  | " + printable(line.take_front(kMaxLineLength)) + "\n";
  const size_t rest = all.size() - lines.take_front(kLinesShown).size();
  return rest > 0
             ? shown + llvm::formatv("  | ({0} more lines; --keep=DIR saves them)\n", rest).str()
             : shown;
}

void showBuildLog(const Records& records, const std::string& folder, Console console) {
  const std::string log = textOrEmpty(joinPath(folder, "results/build.log"));
  if (!log.empty())
    console.err << "cudalint: "
                << printable(records.failedBuild ? records.failedBuild->first : "nvcc")
                << " says:\n"
                << excerpt(log, records.failedBuild.has_value());
}

llvm::Expected<Records> recordsIn(const std::string& folder) {
  llvm::Expected<llvm::json::Value> json = readJson(joinPath(folder, "results/results.json"));
  return json ? readRecords(*json) : json.takeError();
}

/// Turns a bundle's results into findings with verdicts, and tells how the program itself did.
Results resultsOf(const Manifest& manifest, const Records& records, const std::string& folder,
                  Console console) {
  if (!records.missing.empty()) {
    const std::string cause = records.missing == "nvcc"     ? "nvcc was not found"
                              : records.missing == "driver" ? "no NVIDIA driver is installed"
                                                            : "there is no GPU";
    return {
        notRun(manifest.findings, cause),
        {{{},
          "cannot verify: " + cause + "; --bundle=DIR writes a folder to run on another machine"}}};
  }
  if (!records.isBuilt) {
    showBuildLog(records, folder, console);
    return {notRun(manifest.findings, "the program does not build"),
            {{{},
              records.failedBuild
                  ? "cannot verify: the build command " + quoted(records.failedBuild->first) + " " +
                        records.failedBuild->second
                  : "cannot verify: the program does not build with nvcc"}}};
  }
  Results results{judge(manifest, records), {}};
  if (const RunRecord* run = records.find(std::nullopt)) {
    const std::string output = textOrEmpty(joinPath(folder, "results/program.out")) +
                               textOrEmpty(joinPath(folder, "results/program.err"));
    const bool hasFailed = manifest.isProject && !run->endedWell();
    console.err << "cudalint: on the " << printable(records.gpuName)
                << (manifest.isProject ? ", the run command " : ", the program ") << run->ending()
                << (output.empty() ? "\n" : ", and printed:\n" + excerpt(output, hasFailed));
    if (hasFailed)
      results.errors.push_back({{}, "the run command " + run->ending()});
    else if (manifest.isProject && run->isUnprobed)
      results.errors.push_back(
          {{}, "cannot verify: the run command started nothing that the build commands had made"});
  }
  if (records.sanitizer == "missing")
    results.errors.push_back({{}, "--sanitizer: compute-sanitizer was not found"});
  for (const char* tool : {"memcheck", "racecheck", "initcheck", "synccheck"})
    mergeSanitizerLog(
        manifest, tool,
        textOrEmpty(joinPath(folder, llvm::formatv("results/sanitizer-{0}.log", tool).str())),
        results.findings);
  return results;
}

llvm::Expected<Records> runBundle(const Bundle& bundle, const std::string& folder,
                                  const std::string& project) {
  if (llvm::Error error = writeBundle(bundle, folder, project)) return error;
  // An interrupt reaches the runner too. Outliving it lets the temporary folder be removed.
  const auto previous = std::signal(SIGINT, [](int) {});
  std::string problem;
  const int status = llvm::sys::ExecuteAndWait(runnerPath(), {runnerPath(), folder}, std::nullopt,
                                               {}, 0, 0, &problem);
  std::ignore = std::signal(SIGINT, previous);
  if (status != 0)
    return failure("cannot verify: the run was cut short{0}",
                   problem.empty() ? "" : ": " + problem);
  return recordsIn(folder);
}

llvm::Expected<Results> verify(const Subject& subject, RunOptions run,
                               const std::string& keptFolder, Console console) {
  llvm::SmallString<128> temporary;
  if (const std::error_code error = fs::createUniqueDirectory("cudalint", temporary))
    return failure("cannot make a temporary folder: {0}", error.message());
  const llvm::scope_exit removal([&] { std::ignore = fs::remove_directories(temporary); });
  const std::string folder = keptFolder.empty() ? joinPath(temporary, "probed") : keptFolder;
  llvm::Expected<Bundle> bundle = makeBundle(subject, run);
  if (!bundle) return bundle.takeError();
  llvm::Expected<Records> records = runBundle(*bundle, folder, subject.root);
  if (!records) return records.takeError();
  // A command that hangs would only hang again.
  if (records->isBuilt || !records->missing.empty() ||
      (records->failedBuild && !records->failedBuild->second.starts_with("exited")))
    return resultsOf(bundle->manifest, *records, folder, console);

  // Build it again without probes, to show the error in the user's own text, or to learn that it is
  // ours.
  Subject plain = subject;
  plain.findings.clear();
  plain.calls.clear();
  plain.tensors.clear();
  run.buildsOnly = true;
  const std::string plainFolder = joinPath(temporary, "plain");
  llvm::Expected<Records> second =
      runBundle(cantFail(makeBundle(plain, run)), plainFolder, subject.root);
  if (!second) return second.takeError();
  if (!second->isBuilt) return resultsOf(bundle->manifest, *second, plainFolder, console);
  showBuildLog(*records, folder, console);
  return Results{
      notRun(subject.findings, "the probes do not compile in this program"),
      {{{},
        "cannot verify: the program builds, but not with cudalint's probes; please report this"}}};
}

/// The checkout that the working folder is in, or else that folder.
llvm::Expected<std::string> rootFor(const Options& options) {
  const std::string here = canonicalPath(".");
  const std::string root = checkoutOf(joinPath(here, "file")).value_or(here);
  for (const std::string& path : options.paths)
    if (!isWithin(canonicalPath(path), root))
      return failure("'{0}' is outside '{1}', which is copied for --build and --run; start "
                     "cudalint in the project's folder",
                     path, root);
  return root;
}

RunOptions runOptionsFor(const Options& options, const Toolkit& toolkit) {
  RunOptions run{.nvcc = toolkit.isInstalled() ? joinPath(toolkit.root, "bin/nvcc") : "",
                 .workingFolder = canonicalPath("."),
                 .arguments = splitArguments(options.runArguments),
                 .builds = options.buildCommands,
                 .run = options.runCommand,
                 .usesSanitizer = options.usesSanitizer};
  run.timeout = options.timeout != 0 ? options.timeout
                : run.run.empty()    ? kProgramSeconds
                                     : kCommandSeconds;
  return run;
}

} // namespace

std::optional<unsigned> presentGpu() {
  llvm::SmallString<128> output;
  if (fs::createTemporaryFile("cudalint", "txt", output)) return std::nullopt;
  const llvm::scope_exit removal([&] { std::ignore = fs::remove(output); });
  unsigned capability = 0;
  if (llvm::sys::ExecuteAndWait(runnerPath(), {runnerPath(), "--gpu"}, std::nullopt,
                                {llvm::StringRef(), output.str(), llvm::StringRef()}) != 0 ||
      llvm::StringRef(textOrEmpty(output.str().str())).trim().getAsInteger(10, capability))
    return std::nullopt;
  return capability;
}

llvm::Error verifyPrograms(llvm::ArrayRef<FileReport> reports, const Options& options,
                           Results& results, Console console) {
  const bool isProject = !options.runCommand.empty();
  std::vector<ProgramFiles> programs = programsOf(reports);
  if (isProject && !reports.empty()) {
    programs = {{}};
    for (const FileReport& report : reports) programs.front().push_back(&report);
  }
  const std::vector<Finding> findings = results.findings;
  if (options.bundle.empty()) results.findings = notRun(findings, "the program was not built");
  for (const auto& [index, program] : llvm::enumerate(programs)) {
    auto folderIn = [&](const std::string& named) {
      return named.empty() || programs.size() == 1 ? named
                                                   : joinPath(named, std::to_string(index + 1));
    };
    llvm::Expected<Subject> subject = subjectOf(
        program, findings, [&](const std::string& file) { return displayPath(file, options); });
    if (!subject) return subject.takeError();
    if (isProject)
      if (llvm::Error error = rootFor(options).moveInto(subject->root)) return error;
    const RunOptions run = runOptionsFor(options, program.front()->unit.toolkit);
    if (!options.bundle.empty()) {
      llvm::Expected<Bundle> bundle = makeBundle(*subject, run);
      if (llvm::Error error = bundle ? writeBundle(*bundle, folderIn(options.bundle), subject->root)
                                     : bundle.takeError())
        return error;
      console.err << "cudalint: wrote " << printable(folderIn(options.bundle))
                  << "; its README.txt says how to run it\n";
      continue;
    }
    llvm::Expected<Results> verified = verify(*subject, run, folderIn(options.keptFolder), console);
    if (!verified) return verified.takeError();
    for (const Note& error : verified->errors)
      if (!llvm::is_contained(results.errors, error)) results.errors.push_back(error);
    // A finding that several programs share keeps its strongest verdict.
    for (Finding& finding : verified->findings) {
      const auto known = llvm::find_if(results.findings, [&](const Finding& other) {
        return other.check == finding.check && other.location == finding.location;
      });
      if (known == results.findings.end())
        results.findings.push_back(std::move(finding));
      else if (finding.verdict && known->verdict && finding.verdict->kind <= known->verdict->kind)
        *known = std::move(finding);
    }
  }
  sortAndMerge(results.findings);
  return llvm::Error::success();
}

llvm::Expected<ExitStatus> runVerdicts(const Options& options, Console console) {
  Results all;
  for (const std::string& folder : options.paths) {
    llvm::Expected<llvm::json::Value> json = readJson(joinPath(folder, "manifest.json"));
    if (!json) return json.takeError();
    llvm::Expected<Manifest> manifest = readManifest(*json);
    if (!manifest) return failure("{0}: {1}", folder, toString(manifest.takeError()));
    if (!fs::exists(joinPath(folder, "results/results.json")))
      return failure("'{0}' has not been run; its README.txt says how", folder);
    llvm::Expected<Records> records = recordsIn(folder);
    if (!records) return failure("{0}: {1}", folder, toString(records.takeError()));
    if (records->id != manifest->id)
      return failure("the results in '{0}' are those of another bundle", folder);
    const Results results = resultsOf(*manifest, *records, folder, console);
    llvm::append_range(all.findings, results.findings);
    llvm::append_range(all.errors, results.errors);
  }
  return present(all, options, "", console);
}

} // namespace cudalint
