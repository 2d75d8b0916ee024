#pragma once

#include <llvm/Support/Error.h>

#include <optional>

namespace cudalint {

std::string joinPath(llvm::StringRef folder, llvm::StringRef name);
/// Absolute and without dots. A relative path starts at `base`, or else at the working folder.
std::string absolutePath(llvm::StringRef path, llvm::StringRef base = "");
/// Absolute, with links resolved, so that one file has one name.
std::string canonicalPath(llvm::StringRef path);
/// The way from an absolute folder to an absolute path.
std::string relativePath(llvm::StringRef path, llvm::StringRef folder);
/// The nearest folder at or above `folder` that has an entry of that name.
std::optional<std::string> folderWith(llvm::StringRef folder, llvm::StringRef name);
/// Whether an absolute path is a folder or lies below it.
bool isWithin(llvm::StringRef path, llvm::StringRef folder);
/// The nearest folder at or above `folder` that holds `path`.
std::string commonFolder(llvm::StringRef folder, llvm::StringRef path);
/// The root of the git checkout that holds a canonical path.
std::optional<std::string> checkoutOf(llvm::StringRef file);

llvm::Expected<std::string> readFile(llvm::StringRef path);
/// For a file whose absence is no error.
inline std::string textOrEmpty(llvm::StringRef path) {
  return expectedToOptional(readFile(path)).value_or("");
}

/// A file or folder that is installed with cudalint, under share/cudalint.
std::string resourcePath(llvm::StringRef name);

} // namespace cudalint
