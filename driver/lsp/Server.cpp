// One thread reads messages, and another analyses the documents that have changed, newest text
// only, and answers the requests that need an analysis. Messages are dispatched here because LLVM's
// own loop ends at the first one that is malformed.
#include "driver/lsp/Server.h"

#include "driver/FileKinds.h"
#include "driver/Paths.h"
#include "driver/fixes/Vetting.h"
#include "driver/lsp/Diagnostics.h"
#include "driver/lsp/Hover.h"
#include "driver/project/Baseline.h"
#include "driver/project/Scope.h"

#include <llvm/Support/LSP/Transport.h>

#include <condition_variable>
#include <deque>
#include <thread>

namespace lsp = llvm::lsp;
using llvm::json::Array;
using llvm::json::Object;
using Json = llvm::json::Value;

namespace cudalint {
namespace {

/// Not every client reports changes on disk.
constexpr std::chrono::milliseconds kPollInterval{500};

llvm::Error protocolError(const std::string& message, lsp::ErrorCode code) {
  return llvm::make_error<lsp::LSPError>(message, code);
}

class Server {
public:
  Server(const Overrides& overrides, std::FILE* in, llvm::raw_ostream& out)
      : overrides_(overrides), input_(in), output_(in, out) {}

  bool run() {
    std::thread worker([this] { work(); });
    for (std::string text; !hasExited_ && !input_.isEndOfInput() && !input_.hasError();
         text.clear())
      if (succeeded(input_.readMessage(text))) {
        const std::scoped_lock lock(mutex_);
        receive(text);
      }
    {
      const std::scoped_lock lock(mutex_);
      isStopping_ = true;
    }
    wake_.notify_one();
    worker.join();
    return hasShutDown_;
  }

private:
  /// What one text of a document gave. Only the worker looks into it.
  struct Analysis {
    FileReport report;
    std::vector<FileReport> reports; ///< With those of its callers.
    Overlay overlay;
    std::vector<Finding> findings;
    bool hasSettledFixes = false;
    std::map<std::string, std::pair<llvm::sys::TimePoint<>, uint64_t>> stamps = {}; ///< On disk.
  };

  struct Document {
    std::string path; ///< The client's, whose extension may differ from that of a link's target.
    int64_t version = 0;
    uint64_t edit = 0;                  ///< Counts changes, so that a stale result is known.
    std::shared_ptr<Analysis> analysis; ///< For the present text, or none.
    std::vector<std::string> files;
  };

  struct Request {
    Json id;
    std::function<llvm::Expected<Json>()> answer; ///< Runs on the worker, without the lock.
  };

  void receive(const std::string& text) {
    llvm::Expected<Json> message = llvm::json::parse(text);
    if (!message)
      return output_.reply(
          nullptr, protocolError(toString(message.takeError()), lsp::ErrorCode::ParseError));
    const Object none;
    const Object& fields = message->getAsObject() != nullptr ? *message->getAsObject() : none;
    const Json* id = fields.get("id");
    const std::optional<llvm::StringRef> method = fields.getString("method");
    const Json parameters = fields.get("params") != nullptr ? *fields.get("params") : Json(nullptr);
    if (!method)
      output_.reply(id != nullptr ? *id : Json(nullptr),
                    protocolError("a request needs a method", lsp::ErrorCode::InvalidRequest));
    else if (id != nullptr)
      takeRequest(*id, *method, parameters);
    else if (llvm::Error error = take(*method, parameters))
      output_.notify("window/logMessage",
                     Object{{"type", 1}, {"message", toString(std::move(error))}});
  }

  template <typename Parameters>
  static llvm::Expected<Parameters> parse(const Json& json, llvm::StringRef method) {
    return lsp::MessageHandler::parse<Parameters>(json, method, "message");
  }

  void takeRequest(const Json& id, llvm::StringRef method, const Json& parameters) {
    auto refuse = [&](const std::string& message, lsp::ErrorCode code) {
      output_.reply(id, protocolError(message, code));
    };
    if (hasShutDown_) return refuse("the server has shut down", lsp::ErrorCode::InvalidRequest);
    if (method == "initialize" && isInitialized_)
      return refuse("the server is initialized already", lsp::ErrorCode::InvalidRequest);
    if (method != "initialize" && !isInitialized_)
      return refuse("the server is not initialized", lsp::ErrorCode::ServerNotInitialized);
    if (method == "textDocument/hover") return takeHover(id, method, parameters);
    if (method == "textDocument/codeAction") return takeCodeAction(id, method, parameters);
    if (method == "shutdown") {
      hasShutDown_ = true;
      pending_.clear();
      return output_.reply(id, Json(nullptr));
    }
    if (method != "initialize")
      return refuse("unknown method " + method.str(), lsp::ErrorCode::MethodNotFound);
    isInitialized_ = true;
    output_.reply(
        id,
        Object{{"capabilities",
                Object{{"textDocumentSync", Object{{"openClose", true},
                                                   {"change", int(lsp::TextDocumentSyncKind::Full)},
                                                   {"save", true}}},
                       {"codeActionProvider", Object{{"codeActionKinds", Array{"quickfix"}}}},
                       {"hoverProvider", true}}},
               {"serverInfo", Object{{"name", "cudalint"}, {"version", CUDALINT_VERSION}}}});
  }

  void takeCodeAction(const Json& id, llvm::StringRef method, const Json& parameters) {
    auto request = parse<lsp::CodeActionParams>(parameters, method);
    if (!request) return output_.reply(id, request.takeError());
    const auto document = documents_.find(canonicalPath(request->textDocument.uri.file()));
    const std::vector<std::string>& kinds = request->context.only;
    if (document == documents_.end() || !document->second.analysis ||
        (!kinds.empty() && !llvm::is_contained(kinds, "quickfix") &&
         !llvm::is_contained(kinds, "")))
      return output_.reply(id, Array());
    requests_.push_back({id, [this, file = document->first, analysis = document->second.analysis,
                              range = request->range,
                              uris = uris_] { return actionsIn(file, *analysis, range, uris); }});
    wake_.notify_one();
  }

  llvm::Expected<Json> actionsIn(const std::string& file, Analysis& analysis, lsp::Range range,
                                 const Uris& uris) {
    Array actions;
    for (const Finding& finding : analysis.findings) {
      const Location* place = placeIn(finding, file);
      if (place == nullptr || range.start.line >= int(place->line) ||
          int(place->line) > range.end.line + 1)
        continue;
      // Trying fixes takes another parse, so it waits until somebody asks.
      if (llvm::Error error = openProject()) return error;
      if (!std::exchange(analysis.hasSettledFixes, true))
        if (llvm::Error error = settleFixes(analysis.findings, analysis.reports, *project_,
                                            analysis.overlay, FixUse::Editor))
          return error;
      for (Json& action : actionsFor(finding, *place, analysis.overlay, uris))
        actions.push_back(std::move(action));
    }
    return actions;
  }

  void takeHover(const Json& id, llvm::StringRef method, const Json& parameters) {
    auto request = parse<lsp::TextDocumentPositionParams>(parameters, method);
    if (!request) return output_.reply(id, request.takeError());
    const std::string path = request->textDocument.uri.file().str();
    const auto open = overlay_.find(canonicalPath(path));
    const std::optional<Chevrons> chevrons =
        open != overlay_.end() ? chevronsAt(open->second, request->position) : std::nullopt;
    if (!chevrons) return output_.reply(id, Json(nullptr));
    requests_.push_back({id, [this, path, chevrons, overlay = overlay_] {
                           return hoverAt(path, *chevrons, overlay);
                         }});
    wake_.notify_one();
  }

  llvm::Error take(llvm::StringRef method, const Json& parameters) {
    hasExited_ = method == "exit";
    if (!isInitialized_ || hasShutDown_) return llvm::Error::success();
    if (method == "textDocument/didOpen") {
      auto opened = parse<lsp::DidOpenTextDocumentParams>(parameters, method);
      if (!opened) return opened.takeError();
      reloadsProject_ = true;
      update(opened->textDocument.uri, opened->textDocument.version, opened->textDocument.text);
    } else if (method == "textDocument/didChange") {
      auto changed = parse<lsp::DidChangeTextDocumentParams>(parameters, method);
      if (!changed) return changed.takeError();
      if (!changed->contentChanges.empty())
        update(changed->textDocument.uri, changed->textDocument.version,
               changed->contentChanges.back().text);
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      // The configuration or the build's flags may have changed on disk too.
      reloadsProject_ = true;
      for (const auto& [file, document] : documents_) schedule(file);
    } else if (method == "textDocument/didClose") {
      auto closed = parse<lsp::DidCloseTextDocumentParams>(parameters, method);
      if (!closed) return closed.takeError();
      const std::string file = canonicalPath(closed->textDocument.uri.file());
      documents_.erase(file);
      overlay_.erase(file);
      invalidateReadersOf(file);
      output_.notify("textDocument/publishDiagnostics",
                     Object{{"uri", closed->textDocument.uri}, {"diagnostics", Array()}});
    }
    return llvm::Error::success();
  }

  void update(const lsp::URIForFile& uri, int64_t version, const std::string& text) {
    const std::string changed = canonicalPath(uri.file());
    overlay_[changed] = text;
    uris_.add(uri);
    documents_[changed].path = uri.file();
    documents_[changed].version = version;
    invalidateReadersOf(changed);
  }

  void invalidateReadersOf(const std::string& changed) {
    for (auto& [file, document] : documents_)
      // An analysis that is under way may be about to read it.
      if (file == changed || !document.analysis || llvm::is_contained(document.files, changed)) {
        document.edit = ++edits_;
        document.analysis.reset();
        schedule(file);
      }
  }

  /// Finds a header that differs on disk from what a document's analysis read.
  std::optional<std::string> changedOnDisk() {
    for (const Document& document : llvm::make_second_range(documents_))
      for (const std::string& file :
           document.analysis ? document.files : std::vector<std::string>()) {
        llvm::sys::fs::file_status status;
        if (overlay_.contains(file)) continue;
        if (llvm::sys::fs::status(file, status)) return file;
        const std::pair stamp(status.getLastModificationTime(), status.getSize());
        if (std::exchange(document.analysis->stamps[file], stamp) != stamp &&
            hashOfSource(textOrEmpty(file)) != document.analysis->report.hashes[file])
          return file;
      }
    return std::nullopt;
  }

  void schedule(const std::string& file) {
    pending_.insert(file);
    wake_.notify_one();
  }

  void work() {
    for (std::unique_lock lock(mutex_);;) {
      if (!wake_.wait_for(lock, kPollInterval,
                          [&] { return isStopping_ || !pending_.empty() || !requests_.empty(); })) {
        if (const std::optional<std::string> file = hasShutDown_ ? std::nullopt : changedOnDisk())
          invalidateReadersOf(*file);
        continue;
      }
      if (std::exchange(reloadsProject_, false)) project_.reset();
      // Someone is waiting, and every request is owed an answer.
      if (!requests_.empty()) {
        const Request request = std::move(requests_.front());
        requests_.pop_front();
        lock.unlock();
        llvm::Expected<Json> answer = request.answer();
        lock.lock();
        output_.reply(request.id, std::move(answer));
        continue;
      }
      if (isStopping_) return;
      const std::string file = pending_.extract(pending_.begin()).value();
      std::erase_if(preambles_, [&](const auto& entry) {
        return documents_.empty() ||
               (llvm::StringRef(entry.first).starts_with(kOwnPreambleKey) &&
                llvm::none_of(llvm::make_first_range(documents_), [&](const std::string& open) {
                  return llvm::StringRef(entry.first).contains(open);
                }));
      });
      if (!documents_.contains(file)) continue;
      const uint64_t edit = documents_[file].edit;
      const std::string path = documents_[file].path;
      const auto analysis = std::make_shared<Analysis>(Analysis{.overlay = overlay_});
      lock.unlock();
      const std::string problem = toString(analyse(path, file, *analysis));
      lock.lock();
      if (documents_.contains(file) && documents_[file].edit == edit && !hasShutDown_)
        publish(file, analysis, problem);
    }
  }

  llvm::Error openProject() {
    return project_ ? llvm::Error::success() : Project::open(overrides_, {}).moveInto(project_);
  }

  llvm::Expected<Job> jobFor(const std::string& path) {
    if (llvm::Error error = openProject()) return error;
    return project_->jobFor(path);
  }

  llvm::Expected<Json> hoverAt(const std::string& path, const Chevrons& chevrons,
                               const Overlay& overlay) {
    llvm::Expected<Job> job = jobFor(path);
    if (!job) return job.takeError();
    job->options.checks.clear();
    job->options.pictures = {.line = chevrons.line()};
    project_->unlink();
    FileReport report = project_->analyse(*job, overlay, &preambles_);
    return hoverOf(chevrons, job->unit.path, std::move(report.result.pictures));
  }

  llvm::Error analyse(const std::string& path, const std::string& file, Analysis& analysis) {
    const std::string& text = analysis.overlay.at(file);
    const bool isCuda = usesCuda(path, text);
    // A text as it is saved is linked with its project, and one that is being edited stands alone.
    const bool isSaved = kindOf(path) < FileKind::CudaHeader &&
                         hashOfSource(textOrEmpty(file)) == hashOfSource(text);
    // Editors that have no file type for CUDA send all of C++.
    if (!isCuda && !isSaved) return llvm::Error::success();
    llvm::Expected<Job> job = jobFor(path);
    if (!job) return job.takeError();
    Selection selection{.sources = {file}};
    if (isCuda) selection.jobs.push_back(*job);
    project_->unlink();
    if (isSaved)
      if (llvm::Error error = project_->link(selection, Linking::Project, analysis.overlay))
        return error;
    const bool isLinked = project_->index() != nullptr;
    if (isLinked) sortRoots(selection.jobs, *project_->index());
    std::vector<FileReport> reports;
    project_->analyseEach(
        selection.jobs, analysis.overlay,
        [&](FileReport report) {
          const bool isOwn = report.unit.path == file;
          if (isOwn) analysis.report = report;
          if (isLinked) narrowToSelection(report, selection, !isOwn);
          reports.push_back(std::move(report));
        },
        {}, isLinked ? nullptr : &preambles_);
    analysis.reports = reports;
    if (llvm::Error error =
            project_->findingsOf(reports, analysis.overlay).moveInto(analysis.findings))
      return error;
    llvm::Expected<std::set<std::string>> baselines = project_->baselinesOf(*job);
    if (!baselines) return baselines.takeError();
    for (const std::string& name : *baselines) {
      llvm::Expected<Baseline> baseline = Baseline::read(name);
      if (!baseline) return baseline.takeError();
      baseline->removeFrom(analysis.findings);
    }
    return llvm::Error::success();
  }

  void publish(const std::string& file, const std::shared_ptr<Analysis>& analysis,
               const std::string& problem) {
    Document& document = documents_[file];
    FileReport& report = analysis->report;
    document.analysis = analysis;
    document.files = report.files;
    for (const auto& [source, files] : report.linked) llvm::append_range(document.files, files);
    Array diagnostics;
    if (!problem.empty()) diagnostics.push_back(problemOf(problem));
    // Syntax errors are clangd's to show. One line keeps silence from looking like approval.
    if (!report.errors.empty())
      diagnostics.push_back(
          problemOf("not all of this file was checked: " + report.errors.front().message));
    if (const std::optional<Note>& note = report.switchedOff[file])
      diagnostics.push_back(problemOf(note->message));
    for (const Finding& finding : analysis->findings)
      if (const Location* place = placeIn(finding, file))
        diagnostics.push_back(diagnosticOf(finding, *place, uris_));
    output_.notify("textDocument/publishDiagnostics",
                   Object{{"uri", uris_.of(file)},
                          {"version", document.version},
                          {"diagnostics", std::move(diagnostics)}});
  }

  const Overrides& overrides_;
  lsp::JSONTransportInputOverFile input_;
  bool hasExited_ = false;

  // The worker's own.
  std::unique_ptr<Project> project_;
  Preambles preambles_;

  std::mutex mutex_; ///< Guards all that follows.
  std::condition_variable wake_;
  lsp::JSONTransport output_;
  std::map<std::string, Document> documents_;
  Overlay overlay_;
  std::set<std::string> pending_;
  std::deque<Request> requests_;
  Uris uris_;
  uint64_t edits_ = 0;
  bool isInitialized_ = false, hasShutDown_ = false, reloadsProject_ = false, isStopping_ = false;
};

} // namespace

bool serve(const Overrides& overrides, std::FILE* in, llvm::raw_ostream& out) {
  return Server(overrides, in, out).run();
}

} // namespace cudalint
