#pragma once

#include "analysis/source/Location.h"
#include "analysis/source/SyntaxTrees.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <optional>

namespace clang {
class ASTContext;
class FunctionDecl;
class SourceLocation;
class SourceRange;
} // namespace clang

namespace cudalint {

/// The positions and the text of sites, for code that does not see Clang's AST.
class SourceMap {
public:
  explicit SourceMap(const SyntaxTrees& trees) : trees_(trees) {}

  /// Where to point a reader: at an operator, at a declaration's name, or at the whole expression.
  /// Code from one of the user's macros is found in the macro's definition.
  Location locate(Site site) const;
  /// All of a site's text, if it is written in one piece.
  std::optional<Location> extent(Site site) const;
  /// The same, with the semicolon that follows.
  std::optional<Location> statementExtent(Site site) const;
  /// The token of a binary operator, if the user wrote it.
  std::optional<Location> operatorToken(Site site) const;
  /// A site's text on one line.
  std::string text(Site site) const;
  /// The bytes of a stretch.
  llvm::StringRef text(const Location& location) const;
  /// An operand of a binary operator or a subscript (base, then index), or an argument of a call.
  static Site operand(Site site, unsigned index);
  /// The local variable within an explicit cast, if that is all of a site and it points to numbers.
  std::optional<Location> castVariable(Site site) const;
  static Site withoutParentheses(Site site);

  static bool isFloating(Site site);
  /// Whether an expression is a floating constant other than zero.
  bool isNonZeroReal(Site site) const;
  static bool isText(Site site);
  /// Whether an expression, under its casts, has an address.
  static bool namesObject(Site site);
  /// Whether an expression, under its casts, is the address of a pointer.
  static bool pointsToPointer(Site site);
  /// The size of the numbers that an expression, under its casts, points to. Zero for anything
  /// else.
  unsigned pointeeSize(Site site) const;
  /// Whether a variable is a constant number, which each side's compiler puts in for its name.
  static bool isNamedNumber(Site variable);
  /// The number of elements of the array that a subscript indexes, if its type says.
  static std::optional<uint64_t> lengthAt(Site subscript);
  /// The pointer or array that a memory access goes through.
  struct Pointer {
    Site site;
    bool isSubscripted = false;
  };
  static Pointer pointerOf(Site access);
  /// The access itself, if it names a variable or a field whose address can be taken.
  static Site objectOf(Site access);
  /// The template that a function is an instance of, or else the function.
  static Site patternOf(Site function);
  /// The name of the function that a call names.
  static Site calleeOf(Site call);
  /// The object whose method an expression calls, under any casts.
  static Site receiverOf(Site call);
  /// The variable whose name is all of an expression, if there is one.
  static Site variableOf(Site expression);
  /// The variable that a launch names as its block or its grid, if it names one.
  static Site shapeVariable(Site launch, bool ofBlock);
  /// The values that are written between a launch's `<<<` and `>>>`.
  static std::vector<Site> configurationOf(Site launch);
  /// The place just after the brace that opens a function, unless a macro has that.
  std::optional<Location> bodyStart(Site function) const;
  /// Whether a library's macro has written a call, as of the lambda that it is given.
  bool isLibrarysCall(Site call) const;
  /// Whether a variable is declared as `name[]`.
  static bool isUnsizedArray(Site variable);
  /// Whether a declaration is one of a function's parameters.
  static bool isParameterOf(Site parameter, Site function);
  /// A function's named parameter for a stream, if its body never mentions that.
  static Site unusedStreamOf(Site function);
  /// Empty for a lambda.
  static std::string nameOf(Site function);
  /// The start of the line of the first `#include` in a location's file, or else of the file.
  Location firstInclude(const Location& within) const;
  /// The place just after the statement that declares a local variable.
  std::optional<Location> declarationEnd(Site variable) const;
  /// An expression for a kernel's address that is valid at the end of the file, if there is one.
  std::string addressOf(Site kernel) const;

  /// Whether a site is in one of the functions that run only on the device.
  bool isInDeviceCode(Site site, llvm::ArrayRef<const clang::FunctionDecl*> functions) const;

  struct MacroUse {
    std::string name;
    Location location;
  };
  /// The use of the macro, for a site that `locate` finds in a macro's definition.
  std::optional<MacroUse> macroUse(Site site) const;

  /// Where the compiler meets a site: its own text, or the use of the outermost macro around it.
  Location expansionOf(Site site) const;
  /// The offset of a site's last token in the file that spells it.
  unsigned spellingOf(Site site) const;

  /// The start of the root's main file.
  Location mainFile() const;
  /// Whether a site is in the root or its headers, and not in a file that is linked to it.
  bool isInRoot(Site site) const { return &trees_.of(site) == &trees_.root(); }
  /// A character of a file that is not a system header.
  static Location at(const clang::ASTContext& ast, clang::SourceLocation position, unsigned length);

private:
  static std::optional<Location> extent(const clang::ASTContext& ast, clang::SourceRange range);

  const SyntaxTrees& trees_;
  mutable llvm::StringMap<llvm::StringRef> texts_; ///< By file.
};

} // namespace cudalint
