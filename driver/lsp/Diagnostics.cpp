#include "driver/lsp/Diagnostics.h"

#include "driver/JsonFile.h"
#include "driver/fixes/EditedFile.h"
#include "driver/output/Formats.h"

#include <llvm/Support/Path.h>

namespace path = llvm::sys::path;
using llvm::json::Array;
using llvm::json::Object;

namespace cudalint {
namespace {

/// As far as the first line goes.
llvm::lsp::Range rangeOf(const Location& at) {
  return {{int(at.line) - 1, int(utf16Column(at)) - 1},
          {int(at.line) - 1, int(utf16Column(at, true)) - 1}};
}

Object action(const std::string& title, llvm::ArrayRef<Edit> edits, llvm::json::Value diagnostic,
              const Overlay& overlay, const Uris& uris) {
  std::map<std::string, Array> byFile;
  for (const auto& [at, text] : edits) {
    const auto open = overlay.find(at.file);
    const std::string content = open != overlay.end() ? open->second : textOrEmpty(at.file);
    byFile[uris.of(at.file)].push_back(
        Object{{"range", llvm::lsp::Range(positionOf(content, at.offset),
                                          positionOf(content, at.offset + at.length))},
               {"newText", jsonText(withLineEndsOf(content, text))}});
  }
  Object changes;
  for (auto& [uri, list] : byFile) changes[uri] = std::move(list);
  return Object{{"title", jsonText(title)},
                {"kind", "quickfix"},
                {"diagnostics", Array{std::move(diagnostic)}},
                {"edit", Object{{"changes", std::move(changes)}}}};
}

Edit suppression(const Finding& finding) {
  const Location& at = finding.isInMacro ? finding.notes.front().location : finding.location;
  const llvm::StringRef line = at.lineText;
  Location start = at.begin();
  start.offset -= at.column - 1;
  return {start, line.take_front(line.size() - line.ltrim().size()).str() +
                     "// NOLINTNEXTLINE(cudalint-" + finding.check + ")\n"};
}

} // namespace

void Uris::add(const llvm::lsp::URIForFile& uri) {
  const std::string file = canonicalPath(uri.file());
  documents_[file] = uri.uri();
  // The folders that differ between the two names are a link and its target.
  llvm::StringRef given = uri.file();
  llvm::StringRef real = file;
  while (real != given && path::filename(real) == path::filename(given)) {
    real = path::parent_path(real);
    given = path::parent_path(given);
  }
  if (real != given && real != file) links_[real.str()] = given;
}

std::string Uris::of(const std::string& file) const {
  if (const auto open = documents_.find(file); open != documents_.end()) return open->second;
  std::string name = file;
  for (const auto& [target, link] : links_)
    if (isWithin(file, target)) name = joinPath(link, relativePath(file, target));
  const std::optional<llvm::lsp::URIForFile> uri =
      expectedToOptional(llvm::lsp::URIForFile::fromFile(name));
  return uri ? uri->uri().str() : "";
}

llvm::lsp::Position positionOf(llvm::StringRef content, size_t offset) {
  const llvm::StringRef before = content.take_front(offset);
  const std::string line =
      before.substr(before.find_last_of("\r\n") + 1).ltrim("\xEF\xBB\xBF").str();
  return {int(before.count('\n') + before.count('\r') - before.count("\r\n")),
          int(utf16Column({.column = unsigned(line.size()) + 1, .lineText = line})) - 1};
}

const Location* placeIn(const Finding& finding, const std::string& file) {
  if (finding.location.file == file) return &finding.location;
  const auto note =
      llvm::find_if(finding.notes, [&](const Note& other) { return other.location.file == file; });
  return note == finding.notes.end() ? nullptr : &note->location;
}

llvm::json::Value diagnosticOf(const Finding& finding, const Location& place, const Uris& uris) {
  std::vector<Note> notes = finding.notes;
  if (place != finding.location)
    notes.insert(notes.begin(), {finding.location, "the finding is here"});
  Array related;
  for (const auto& [at, message] : notes)
    related.push_back(
        Object{{"location", Object{{"uri", uris.of(at.file)}, {"range", rangeOf(at)}}},
               {"message", jsonText(message)}});
  using llvm::lsp::DiagnosticSeverity;
  return Object{
      {"range", rangeOf(place)},
      {"severity", int(finding.severity == Severity::Error ? DiagnosticSeverity::Error
                                                           : DiagnosticSeverity::Warning)},
      {"source", "cudalint"},
      {"code", finding.check},
      {"codeDescription",
       Object{{"href", uris.of(resourcePath("checks/" + finding.check + ".md"))}}},
      {"message", jsonText(finding.message)},
      {"relatedInformation", std::move(related)}};
}

llvm::json::Value problemOf(llvm::StringRef message) {
  return Object{{"range", llvm::lsp::Range()},
                {"severity", int(llvm::lsp::DiagnosticSeverity::Information)},
                {"source", "cudalint"},
                {"message", jsonText(message)}};
}

Array actionsFor(const Finding& finding, const Location& place, const Overlay& overlay,
                 const Uris& uris) {
  Array actions;
  if (finding.fix) {
    Object fix =
        action("cudalint: " + finding.fix->description + (finding.fix->isSafe ? "" : " (unsafe)"),
               finding.fix->edits, diagnosticOf(finding, place, uris), overlay, uris);
    fix["isPreferred"] = finding.fix->isSafe;
    actions.push_back(std::move(fix));
  }
  actions.push_back(action("cudalint: suppress " + finding.check + " here", suppression(finding),
                           diagnosticOf(finding, place, uris), overlay, uris));
  return actions;
}

} // namespace cudalint
