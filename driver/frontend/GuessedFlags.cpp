#include "driver/frontend/GuessedFlags.h"

#include "driver/Paths.h"
#include "driver/frontend/Outline.h"

#include <clang/Basic/CharInfo.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

/// One header can lead to the next.
constexpr int kMaxRounds = 12;
constexpr int kMaxMacros = 2;
constexpr size_t kMaxErrorsRead = 50;

constexpr auto kWindowsHeaders = std::to_array<llvm::StringLiteral>(
    {"windows.h",  "winbase.h",  "windef.h",   "winuser.h", "winnt.h",     "windowsx.h",
     "winsock.h",  "winsock2.h", "ws2tcpip.h", "conio.h",   "tchar.h",     "io.h",
     "direct.h",   "process.h",  "dos.h",      "crtdbg.h",  "intrin.h",    "mmsystem.h",
     "shellapi.h", "shlwapi.h",  "psapi.h",    "commdlg.h", "sdkddkver.h", "atlbase.h",
     "atlstr.h",   "atlimage.h", "stdafx.h"});

std::string withSlashes(llvm::StringRef name) {
  return llvm::sys::path::convert_to_slash(llvm::join(llvm::split(name, "\\\\"), "/"),
                                           llvm::sys::path::Style::windows);
}

/// Whether the toolkit or the system has a header. Those of C++ are in a folder for their version.
bool isInstalled(const std::string& name, const Toolkit& toolkit) {
  std::vector<std::string> folders = toolkit.includes;
  for (const char* root : {"/usr/include", "/usr/include/c++"}) {
    std::error_code error;
    folders.emplace_back(root);
    for (llvm::sys::fs::directory_iterator entry(root, error), end; !error && entry != end;
         entry.increment(error))
      if (entry->path().ends_with("-linux-gnu") || root == llvm::StringRef("/usr/include/c++"))
        folders.push_back(entry->path());
  }
  return llvm::any_of(folders, [&](const std::string& folder) {
    return llvm::sys::fs::exists(joinPath(folder, name));
  });
}

bool hasWord(llvm::StringRef text, llvm::StringRef word) {
  for (size_t at = text.find(word); at != llvm::StringRef::npos; at = text.find(word, at + 1))
    if ((at == 0 || !clang::isAsciiIdentifierContinue(text[at - 1])) &&
        (at + word.size() == text.size() ||
         !clang::isAsciiIdentifierContinue(text[at + word.size()])))
      return true;
  return false;
}

/// The macro whose skipped text has most of the names that the errors miss.
std::optional<std::string> enablingMacroOf(const Parse& parse) {
  std::set<llvm::StringRef> names;
  for (const llvm::StringRef message : llvm::map_range(
           llvm::ArrayRef(parse.errors).take_front(kMaxErrorsRead), std::mem_fn(&Note::message)))
    if (message.starts_with("use of undeclared") || message.starts_with("unknown type") ||
        message.starts_with("no member named") || message.starts_with("no template named"))
      names.insert(message.split('\'').second.split('\'').first);
  std::map<std::string, std::string> texts;
  std::map<std::string, std::set<llvm::StringRef>> votes;
  for (const Parse::Skipped& skipped :
       names.empty() ? llvm::ArrayRef<Parse::Skipped>() : llvm::ArrayRef(parse.skipped)) {
    const auto [text, isNew] = texts.try_emplace(skipped.file);
    if (isNew) text->second = textOrEmpty(skipped.file);
    for (const llvm::StringRef name : names)
      if (hasWord(llvm::StringRef(text->second).slice(skipped.begin, skipped.end), name))
        votes[skipped.macro].insert(name);
  }
  if (votes.empty()) return std::nullopt;
  return std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second.size(); })
      ->first;
}

/// Whether a `-D` option names a macro that is tested on the way to a missing header.
bool leadsTo(const Note& missing, llvm::StringRef option) {
  const Outline outline = readOutline(textOrEmpty(missing.location.file));
  return llvm::any_of(outline.conditionsOf(outline.branchAt(missing.location.offset)),
                      [&](const Outline::Branch* branch) {
                        return hasWord(branch->test, option.drop_front(2).split('=').first);
                      });
}

/// A unit with what parsing it gave.
struct Attempt {
  Unit unit;
  Parsed parse = {};
  std::vector<Note> notices = {};

  bool isWhole() const { return parse.errors.empty() && parse.missingHeaders.empty(); }
};

class Guesser {
public:
  Guesser(const std::string& text, const HeaderLookup& lookup,
          llvm::function_ref<Parsed(const Unit&)> parse)
      : text_(text), lookup_(lookup), parse_(parse) {}

  Attempt withHeaders(Attempt attempt) const {
    for (int round = 1;; ++round) {
      attempt.parse = {};
      detectTorch(attempt.unit, text_);
      attempt.parse = parse_(attempt.unit);
      bool isChanged = avoidTextures(attempt);
      for (const Note& missing : attempt.parse.missingHeaders)
        isChanged |= findHeader(attempt, missing);
      if (!isChanged || round == kMaxRounds) return attempt;
    }
  }

  /// An extension's build script may bring back the operators of `__half`. And a name of its own
  /// may clash with one of the shared headers that it does not include.
  Attempt withOwnTorch(Attempt best) const {
    auto tryWith = [&](bool TorchHeaders::* setting, bool value) {
      Attempt other{best.unit, {}, best.notices};
      if (std::exchange(other.unit.torch.*setting, value) == value) return;
      other = withHeaders(std::move(other));
      if (other.parse.errors.size() < best.parse.errors.size()) best = std::move(other);
    };
    auto says = [&](std::initializer_list<const char*> words) {
      return llvm::any_of(best.parse.errors, [&](const Note& error) {
        return llvm::any_of(
            words, [&](const char* word) { return llvm::StringRef(error.message).contains(word); });
      });
    };
    if (best.unit.torch.use == TorchHeaders::Unused) return best;
    if (!best.parse.errors.empty() && best.unit.language == Language::Cuda)
      tryWith(&TorchHeaders::hasHalfOperators, true);
    if (best.parse.missingHeaders.empty() &&
        says({"redefinition", "ambiguous", "conflicting", "different", "expected", "overloaded"}))
      tryWith(&TorchHeaders::isShared, false);
    return best;
  }

  /// Does without the build files' macros, if that makes the file compile: first those that ask for
  /// a missing header, and then all.
  Attempt withoutMacros(const Attempt& first) const {
    Attempt attempt = first;
    std::vector<std::string> dropped;
    while (!attempt.isWhole() && attempt.unit.guessedMacros > 0) {
      std::vector<std::string>& macros = attempt.unit.flags.macros;
      const auto end = macros.begin() + long(attempt.unit.guessedMacros);
      auto isCause = [&](const std::string& macro) {
        return llvm::any_of(attempt.parse.missingHeaders,
                            [&](const Note& missing) { return leadsTo(missing, macro); });
      };
      const size_t known = dropped.size();
      std::copy_if(macros.begin(), end, std::back_inserter(dropped), isCause);
      const bool dropsAll = dropped.size() == known;
      const auto kept = dropsAll ? macros.begin() : std::remove_if(macros.begin(), end, isCause);
      attempt.unit.guessedMacros = kept - macros.begin();
      macros.erase(kept, end);
      if (dropsAll) dropped = {"its macros"};
      attempt = withHeaders(std::move(attempt));
    }
    if (dropped.empty() || !attempt.isWhole()) return first;
    attempt.notices.push_back(
        {{},
         "some files do not compile here as the build file has it, and were read without " +
             llvm::join(dropped, " ")});
    return attempt;
  }

  /// Keeps the macros only if they end every error.
  Attempt withMacros(const Attempt& first) const {
    Attempt attempt = first;
    for (int count = 0; count < kMaxMacros && !attempt.parse.errors.empty(); ++count) {
      const std::optional<std::string> macro = enablingMacroOf(attempt.parse);
      if (!macro) break;
      attempt.unit.flags.macros.push_back("-D" + *macro);
      attempt.notices.push_back(
          {{},
           "some files compile only with -D" + *macro +
               ", and were read with it; pass it after '--' to read all files so"});
      attempt = withHeaders(std::move(attempt));
    }
    return attempt.parse.errors.empty() &&
                   attempt.parse.missingHeaders.size() <= first.parse.missingHeaders.size()
               ? attempt
               : first;
  }

private:
  /// The removed texture references are declared under names that a program may use itself.
  static bool avoidTextures(Attempt& attempt) {
    const std::string noTextures = "-D__CUDALINT_NO_TEXTURE_REFERENCES__";
    std::vector<std::string>& macros = attempt.unit.flags.macros;
    if (llvm::is_contained(macros, noTextures) ||
        llvm::none_of(attempt.parse.errors, [](const Note& error) {
          return llvm::StringRef(error.message).contains("'texture'") ||
                 llvm::StringRef(error.message).contains("'surface'");
        }))
      return false;
    macros.push_back(noTextures);
    return true;
  }

  bool findHeader(Attempt& attempt, const Note& missing) const {
    const std::string& written = missing.message;
    const std::string name = withSlashes(written);
    Unit& unit = attempt.unit;
    if (unit.aliases.contains(written)) return false;
    if (const TorchHeaders::Use use = torchUseOf(name); use != TorchHeaders::Unused &&
                                                        unit.torch.use == TorchHeaders::Unused &&
                                                        !unit.torch.folders.empty()) {
      unit.torch.use = use;
      return true;
    }
    const std::optional<std::string> found = lookup_ ? lookup_(name, unit.path) : std::nullopt;
    llvm::StringRef folder = found ? llvm::StringRef(*found) : "";
    if (found && name == written && folder.consume_back("/" + name)) {
      if (std::ranges::count(unit.flags.includes, folder, &BuildFlags::Folder::path) > 0)
        return false;
      unit.flags.includes.push_back({folder.str()});
      attempt.notices.push_back(
          {{},
           "no build file names the include folder '" + relativePath(folder, canonicalPath(".")) +
               "'; it was taken as the nearest with a header that was missing"});
      return true;
    }
    // Windows ignores case, and the libraries' own names are in lower case.
    const std::string lower = llvm::StringRef(name).lower();
    if (!found && (lower == written || !isInstalled(lower, unit.toolkit))) return false;
    if (found && !llvm::StringRef(*found).ends_with_insensitive(name))
      attempt.notices.push_back(
          {{},
           "'" + written + "' was taken to be '" + relativePath(*found, canonicalPath(".")) + "'"});
    unit.aliases[written] = found ? "\"" + *found + "\"" : "<" + lower + ">";
    return true;
  }

  const std::string& text_;
  const HeaderLookup& lookup_;
  llvm::function_ref<Parsed(const Unit&)> parse_;
};

} // namespace

bool isOnlyOnWindows(llvm::StringRef header) {
  return llvm::is_contained(kWindowsHeaders, llvm::StringRef(withSlashes(header)).lower());
}

Parsed parseAsWellAsPossible(Unit& unit, const std::string& text, const HeaderLookup& lookup,
                             std::vector<Note>& notices,
                             llvm::function_ref<Parsed(const Unit&)> parse) {
  const Guesser guesser(text, lookup, parse);
  Attempt best = guesser.withoutMacros(guesser.withOwnTorch(guesser.withHeaders({unit})));
  if (lookup) best = guesser.withMacros(best);
  unit = std::move(best.unit);
  llvm::append_range(notices, best.notices);
  return std::move(best.parse);
}

} // namespace cudalint
