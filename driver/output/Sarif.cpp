// SARIF 2.1.0. Clang's SarifDocumentWriter needs a live SourceManager and cannot write fixes.
#include "checks/Check.h"
#include "driver/JsonFile.h"
#include "driver/output/Formats.h"
#include "driver/project/Baseline.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

using llvm::json::Array;
using llvm::json::Object;

namespace cudalint {
namespace {

Object textOf(llvm::StringRef text) { return Object{{"text", jsonText(text)}}; }

/// In a message, SARIF reads square brackets as links and braces as placeholders.
Object messageOf(llvm::StringRef text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '{' || c == '}'   ? std::string(2, c)
               : c == '[' || c == ']' ? std::string{'\\', c}
                                      : std::string(1, c);
  return textOf(escaped);
}

Object artifactOf(const std::string& file) {
  std::string uri = llvm::sys::path::is_absolute(file) ? "file://" : "";
  for (const char c : file)
    uri += llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c)
               ? std::string(1, c)
               : "%" + llvm::toHex(llvm::StringRef(&c, 1));
  return Object{{"uri", uri}};
}

Object locationOf(const Location& at) {
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifactOf(at.file)},
                                  {"region", Object{{"startLine", at.line},
                                                    {"startColumn", utf16Column(at)},
                                                    {"endColumn", utf16Column(at, true)}}}}}};
}

Object fixOf(const Fix& fix) {
  std::map<std::string, Array> replacements;
  for (const auto& [at, text] : fix.edits)
    replacements[at.file].push_back(
        Object{{"deletedRegion", Object{{"byteOffset", at.offset}, {"byteLength", at.length}}},
               {"insertedContent", textOf(text)}});
  Array changes;
  for (auto& [file, list] : replacements)
    changes.push_back(
        Object{{"artifactLocation", artifactOf(file)}, {"replacements", std::move(list)}});
  return Object{{"description", messageOf(fix.description)},
                {"artifactChanges", std::move(changes)},
                {"properties", Object{{"safe", fix.isSafe}}}};
}

Object resultOf(const Finding& finding, unsigned occurrence) {
  Array related;
  for (const Note& note : notesOf(finding)) {
    Object place = locationOf(note.location);
    place["id"] = related.size();
    place["message"] = messageOf(note.message);
    related.push_back(std::move(place));
  }
  Object result{{"ruleId", finding.check},
                {"level", nameOf(finding.severity)},
                {"message", messageOf(finding.message)},
                {"locations", Array{locationOf(finding.location)}},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints", Object{{"cudalint/v1", fingerprintOf(finding) + ":" +
                                                                   std::to_string(occurrence)}}}};
  if (finding.fix) result["fixes"] = Array{fixOf(*finding.fix)};
  return result;
}

Object toolOf(llvm::ArrayRef<Check> checks) {
  Array rules;
  for (const Check& check : checks) {
    const std::string page = textOrEmpty(resourcePath("checks/" + check.name.str() + ".md"));
    const llvm::StringRef opening =
        llvm::StringRef(page).split("## What it does").second.ltrim().split("\n\n").first;
    // A paragraph that ends in a colon leads up to a list.
    const bool isWhole = opening.ends_with(".");
    Object rule{{"id", check.name},
                {"shortDescription", textOf(check.summary)},
                {"fullDescription", textOf(isWhole ? llvm::join(llvm::split(opening, '\n'), " ")
                                                   : "Reports " + check.summary.str() + ".")}};
    if (!page.empty()) rule["help"] = Object{{"text", page}, {"markdown", page}};
    rules.push_back(std::move(rule));
  }
  return Object{
      {"driver",
       Object{{"name", "cudalint"}, {"version", CUDALINT_VERSION}, {"rules", std::move(rules)}}}};
}

Object invocationOf(const Results& results) {
  Array notifications;
  for (const auto& [level, notes] :
       {std::pair("error", &results.errors), std::pair("note", &results.notices)})
    for (const Note& note : *notes) {
      Object notification{{"level", level}, {"message", messageOf(note.message)}};
      if (note.location.isValid()) notification["locations"] = Array{locationOf(note.location)};
      notifications.push_back(std::move(notification));
    }
  return Object{{"executionSuccessful", results.errors.empty()},
                {"toolExecutionNotifications", std::move(notifications)}};
}

/// Writes one result at a time: as a tree, each takes tens of kilobytes.
void writeRun(const Results& results, llvm::json::OStream& json) {
  json.object([&] {
    json.attribute("columnKind", "utf16CodeUnits");
    json.attributeArray("invocations", [&] { json.value(invocationOf(results)); });
    if (results.coverage) json.attribute("properties", Object{{"coverage", *results.coverage}});
    json.attributeArray("results", [&] {
      std::map<std::pair<std::string, std::string>, unsigned> occurrences;
      for (const Finding& finding : results.findings)
        json.value(
            resultOf(finding, ++occurrences[{finding.location.file, fingerprintOf(finding)}]));
    });
    json.attribute("tool", toolOf(allChecks()));
  });
}

} // namespace

void printSarif(const Results& results, llvm::raw_ostream& out) {
  llvm::json::OStream json(out, /*IndentSize=*/2);
  json.object([&] {
    json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.attributeArray("runs", [&] { writeRun(results, json); });
    json.attribute("version", "2.1.0");
  });
  out << '\n';
}

} // namespace cudalint
