#include "analysis/source/SourceMap.h"

#include "analysis/source/Declarations.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace cudalint {
namespace {

constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

SourceRange rangeOf(Site site) {
  if (site.stmt != nullptr) return site.stmt->getSourceRange();
  return site.decl != nullptr ? site.decl->getSourceRange() : SourceRange();
}

bool isUserText(const SourceManager& sources, SourceLocation position) {
  return position.isValid() && position.isFileID() && !sources.isInSystemHeader(position) &&
         sources.getFileEntryRefForID(sources.getFileID(position)).has_value();
}

/// The token as spelled, or else the use of the library's macro that made it.
SourceLocation userToken(const SourceManager& sources, SourceLocation position) {
  while (position.isMacroID() && !isUserText(sources, sources.getSpellingLoc(position)))
    position = sources.isMacroArgExpansion(position)
                   ? sources.getImmediateSpellingLoc(position)
                   : sources.getImmediateExpansionRange(position).getBegin();
  return sources.getSpellingLoc(position);
}

/// The places that a token stands for, from its spelling out to the outermost macro's use. The
/// list ends where the token is not at the `first` or the last edge of what a macro expands to.
llvm::SmallVector<SourceLocation, 4> enclosingUses(const SourceManager& sources,
                                                   const LangOptions& language,
                                                   SourceLocation position, bool first) {
  llvm::SmallVector<SourceLocation, 4> uses{position};
  while (position.isMacroID()) {
    const unsigned length =
        Lexer::MeasureTokenLength(sources.getSpellingLoc(position), sources, language);
    if (!(first ? sources.isAtStartOfImmediateMacroExpansion(position)
                : sources.isAtEndOfImmediateMacroExpansion(position.getLocWithOffset(int(length)))))
      break;
    const CharSourceRange use = sources.getImmediateExpansionRange(position);
    position = first ? use.getBegin() : use.getEnd();
    uses.push_back(position);
  }
  return uses;
}

/// Whether a macro's body accesses a buffer that its argument names, as in `AS_FLOAT4(a[i])`.
bool accessesArgument(const SourceManager& sources, Site site) {
  const auto* unary = dyn_cast_or_null<UnaryOperator>(site.stmt);
  if (!isa_and_nonnull<ArraySubscriptExpr>(site.stmt) &&
      (unary == nullptr || unary->getOpcode() != UO_Deref))
    return false;
  const Site pointer = SourceMap::pointerOf(site).site;
  const auto* cast = dyn_cast_or_null<ExplicitCastExpr>(
      pointer.stmt != nullptr ? llvm::cast<Expr>(pointer.stmt)->IgnoreParens() : nullptr);
  if (cast == nullptr || !sources.isMacroBodyExpansion(cast->getBeginLoc())) return false;
  const Expr* object = cast->IgnoreParenCasts();
  if (const auto* address = dyn_cast<UnaryOperator>(object))
    object = address->getSubExpr()->IgnoreParenImpCasts();
  return sources.isMacroArgExpansion(object->getBeginLoc());
}

} // namespace

Location SourceMap::at(const ASTContext& ast, SourceLocation position, unsigned length) {
  const SourceManager& sources = ast.getSourceManager();
  if (!isUserText(sources, position)) return {};
  const auto [file, offset] = sources.getDecomposedLoc(position);
  const llvm::StringRef content = sources.getBufferData(file);
  size_t lineStart = offset - (sources.getColumnNumber(file, offset) - 1);
  if (lineStart == 0 && offset != 0 && content.starts_with(kByteOrderMark))
    lineStart = kByteOrderMark.size();
  llvm::StringRef name = sources.getFilename(position);
  name.consume_front("./");
  return {name.str(),
          sources.getLineNumber(file, offset),
          unsigned(offset - lineStart + 1),
          offset,
          length,
          content.slice(lineStart, content.find_first_of("\r\n", offset)).str()};
}

Location SourceMap::expansionOf(Site site) const {
  const ASTContext& ast = trees_.of(site);
  const SourceManager& sources = ast.getSourceManager();
  const CharSourceRange range = sources.getExpansionRange(rangeOf(site));
  if (range.isInvalid()) return {};
  const bool isWhole = sources.isWrittenInSameFile(range.getBegin(), range.getEnd()) &&
                       range.getBegin() <= range.getEnd();
  return at(ast, range.getBegin(),
            isWhole ? sources.getFileOffset(range.getEnd()) + 1 -
                          sources.getFileOffset(range.getBegin())
                    : 1);
}

unsigned SourceMap::spellingOf(Site site) const {
  const ASTContext& ast = trees_.of(site);
  return ast.getSourceManager().getDecomposedSpellingLoc(rangeOf(site).getEnd()).second;
}

Location SourceMap::mainFile() const {
  const ASTContext& ast = trees_.root();
  const SourceManager& sources = ast.getSourceManager();
  const SourceLocation start = sources.getLocForStartOfFile(sources.getMainFileID());
  const bool marked = sources.getBufferData(sources.getMainFileID()).starts_with(kByteOrderMark);
  return at(ast, start.getLocWithOffset(marked ? int(kByteOrderMark.size()) : 0), 0);
}

std::optional<Location> SourceMap::extent(const ASTContext& ast, SourceRange range) {
  if (range.isInvalid()) return std::nullopt;
  const SourceManager& sources = ast.getSourceManager();
  const LangOptions& language = ast.getLangOpts();
  auto stretch = [&](SourceLocation begin, SourceLocation end) -> std::optional<Location> {
    if (!isUserText(sources, begin) || !sources.isWrittenInSameFile(begin, end) || end < begin)
      return std::nullopt;
    return at(ast, begin, sources.getFileOffset(end) - sources.getFileOffset(begin));
  };
  // A macro that expands to just this site is a better place to edit than its use.
  if (!sources.isMacroBodyExpansion(range.getBegin()) || range.getBegin() == range.getEnd()) {
    const CharSourceRange direct =
        Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources, language);
    if (direct.isValid()) return stretch(direct.getBegin(), direct.getEnd());
  }
  for (const SourceLocation begin : enclosingUses(sources, language, range.getBegin(), true))
    for (const SourceLocation end : enclosingUses(sources, language, range.getEnd(), false)) {
      if (sources.getFileID(begin) != sources.getFileID(end)) continue;
      if (sources.isMacroArgExpansion(begin))
        return extent(
            ast, {sources.getImmediateSpellingLoc(begin), sources.getImmediateSpellingLoc(end)});
      if (auto found = stretch(
              sources.getSpellingLoc(begin),
              Lexer::getLocForEndOfToken(sources.getSpellingLoc(end), 0, sources, language)))
        return found;
    }
  if (!sources.isMacroArgExpansion(range.getBegin()) ||
      !sources.isMacroArgExpansion(range.getEnd()) ||
      sources.getImmediateExpansionRange(range.getBegin()).getBegin() !=
          sources.getImmediateExpansionRange(range.getEnd()).getBegin()) {
    const CharSourceRange direct =
        Lexer::makeFileCharRange(CharSourceRange::getTokenRange(range), sources, language);
    return direct.isValid() ? stretch(direct.getBegin(), direct.getEnd()) : std::nullopt;
  }
  return extent(ast, {sources.getImmediateSpellingLoc(range.getBegin()),
                      sources.getImmediateSpellingLoc(range.getEnd())});
}

std::optional<Location> SourceMap::extent(Site site) const {
  return extent(trees_.of(site), rangeOf(site));
}

std::optional<Location> SourceMap::statementExtent(Site site) const {
  std::optional<Location> whole = extent(site);
  if (!whole) return std::nullopt;
  Location rest = whole->end();
  rest.length = ~0U - rest.offset;
  const llvm::StringRef after = text(rest);
  const size_t next = after.find_first_not_of(" \t\r\n");
  if (next == llvm::StringRef::npos || after[next] != ';') return std::nullopt;
  whole->length += next + 1;
  return whole;
}

std::optional<Location> SourceMap::operatorToken(Site site) const {
  const ASTContext& ast = trees_.of(site);
  const auto* binary = dyn_cast_or_null<BinaryOperator>(site.stmt);
  if (binary == nullptr) return std::nullopt;
  const Location token = at(ast, ast.getSourceManager().getSpellingLoc(binary->getOperatorLoc()),
                            binary->getOpcodeStr().size());
  return token.isValid() ? std::optional(token) : std::nullopt;
}

Location SourceMap::locate(Site site) const {
  const ASTContext& ast = trees_.of(site);
  if (!site) return {};
  if (const auto* binary = dyn_cast_or_null<BinaryOperator>(site.stmt);
      binary != nullptr && binary->isComparisonOp())
    if (auto token = operatorToken(site)) return *token;
  const SourceManager& sources = ast.getSourceManager();
  if (accessesArgument(sources, site)) {
    const CharSourceRange use = sources.getExpansionRange(rangeOf(site));
    if (auto whole = extent(ast, use.getAsRange())) return *whole;
  }
  if (site.stmt != nullptr)
    if (auto whole = extent(site)) return *whole;
  const SourceLocation token = userToken(sources, site.stmt != nullptr ? site.stmt->getBeginLoc()
                                                                       : site.decl->getLocation());
  return token.isValid()
             ? at(ast, token, Lexer::MeasureTokenLength(token, sources, ast.getLangOpts()))
             : Location{};
}

llvm::StringRef SourceMap::text(const Location& location) const {
  llvm::StringRef& whole = texts_[location.file];
  for (const ASTContext* ast : whole.empty() ? trees_.all() : std::vector<ASTContext*>()) {
    const SourceManager& sources = ast->getSourceManager();
    const OptionalFileEntryRef entry = sources.getFileManager().getOptionalFileRef(location.file);
    if (const FileID file = entry ? sources.translateFile(*entry) : FileID(); file.isValid()) {
      whole = sources.getBufferData(file);
      break;
    }
  }
  return whole.substr(location.offset, location.length);
}

std::string SourceMap::text(Site site) const {
  const ASTContext& ast = trees_.of(site);
  std::string written;
  if (auto whole = extent(site)) {
    written = text(*whole).str();
  } else if (site.stmt != nullptr) {
    llvm::raw_string_ostream stream(written);
    site.stmt->printPretty(stream, nullptr, ast.getPrintingPolicy());
  }
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(written, words);
  llvm::erase(words, "\\");
  return llvm::join(words, " ");
}

Site SourceMap::operand(Site site, unsigned index) {
  const Expr* result = nullptr;
  if (const auto* binary = dyn_cast_or_null<BinaryOperator>(site.stmt))
    result = index == 0 ? binary->getLHS() : binary->getRHS();
  else if (const auto* subscript = dyn_cast_or_null<ArraySubscriptExpr>(site.stmt))
    result = index == 0 ? subscript->getBase() : subscript->getIdx();
  else if (const auto* call = dyn_cast_or_null<CallExpr>(site.stmt);
           call != nullptr && index < call->getNumArgs())
    result = call->getArg(index);
  else if (const auto* deletion = dyn_cast_or_null<CXXDeleteExpr>(site.stmt))
    result = deletion->getArgument();
  return result != nullptr ? Site(result->IgnoreImpCasts()) : Site();
}

std::optional<Location> SourceMap::castVariable(Site site) const {
  const auto* cast = dyn_cast_or_null<ExplicitCastExpr>(site.stmt);
  const auto* name = cast != nullptr ? dyn_cast<DeclRefExpr>(cast->IgnoreParenCasts()) : nullptr;
  if (name == nullptr || isa<ParmVarDecl>(name->getDecl()) || !name->getType()->isPointerType() ||
      !name->getType()->getPointeeType()->isArithmeticType())
    return std::nullopt;
  return extent(name);
}

Site SourceMap::withoutParentheses(Site site) {
  const auto* expression = dyn_cast_or_null<Expr>(site.stmt);
  return expression != nullptr ? Site(expression->IgnoreParenImpCasts()) : site;
}

std::optional<uint64_t> SourceMap::lengthAt(Site subscript) {
  const auto* base = dyn_cast_or_null<Expr>(operand(subscript, 0).stmt);
  const auto* array =
      base != nullptr ? dyn_cast_or_null<ConstantArrayType>(base->getType()->getAsArrayTypeUnsafe())
                      : nullptr;
  return array != nullptr ? std::optional(array->getZExtSize()) : std::nullopt;
}

bool SourceMap::isText(Site site) { return isa_and_nonnull<StringLiteral>(site.stmt); }

bool SourceMap::pointsToPointer(Site site) {
  const auto* expression = dyn_cast_or_null<Expr>(site.stmt);
  const QualType pointee = expression != nullptr
                               ? expression->IgnoreParenCasts()->getType()->getPointeeType()
                               : QualType();
  return !pointee.isNull() && pointee->isPointerType();
}

unsigned SourceMap::pointeeSize(Site site) const {
  const auto* expression = dyn_cast_or_null<Expr>(site.stmt);
  const QualType pointee = expression != nullptr
                               ? expression->IgnoreParenCasts()->getType()->getPointeeType()
                               : QualType();
  return !pointee.isNull() && pointee->isArithmeticType()
             ? unsigned(trees_.of(site).getTypeSizeInChars(pointee).getQuantity())
             : 0;
}

bool SourceMap::namesObject(Site site) {
  const auto* expression = dyn_cast_or_null<Expr>(site.stmt);
  return expression != nullptr && expression->IgnoreParenCasts()->isLValue();
}

bool SourceMap::isFloating(Site site) {
  const auto* expression = dyn_cast_or_null<Expr>(site.stmt);
  return expression != nullptr && expression->getType()->isRealFloatingType();
}

bool SourceMap::isNonZeroReal(Site site) const {
  llvm::APFloat value(0.0);
  return isFloating(site) && !cast<Expr>(site.stmt)->isValueDependent() &&
         cast<Expr>(site.stmt)->EvaluateAsFloat(value, trees_.of(site)) && !value.isZero();
}

bool SourceMap::isNamedNumber(Site variable) {
  const auto* declared = dyn_cast_or_null<VarDecl>(variable.decl);
  return declared != nullptr && declared->getType().isConstQualified() &&
         declared->getType()->isArithmeticType() && declared->getAnyInitializer() != nullptr;
}

SourceMap::Pointer SourceMap::pointerOf(Site access) {
  const auto* expression = dyn_cast_or_null<Expr>(access.stmt);
  while (expression != nullptr) {
    expression = expression->IgnoreParenImpCasts();
    const auto* member = dyn_cast<MemberExpr>(expression);
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(expression)) {
      const Expr* base = subscript->getBase()->IgnoreParenImpCasts();
      if (!isa<ArraySubscriptExpr>(base) || !base->getType()->isArrayType()) return {base, true};
      expression = base;
    } else if (member != nullptr && !member->isArrow()) {
      expression = member->getBase();
    } else if (member != nullptr) {
      return {member->getBase()->IgnoreImpCasts(), false};
    } else if (const auto* unary = dyn_cast<UnaryOperator>(expression)) {
      return {unary->getSubExpr()->IgnoreImpCasts(), false};
    } else {
      const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(expression);
      if (isa<CXXMemberCallExpr>(expression) ||
          (overloaded && overloaded->getOperator() != OO_Subscript))
        return {};
      // The row of a tensor's accessor is a temporary.
      const auto* row = overloaded != nullptr
                            ? dyn_cast<CXXOperatorCallExpr>(overloaded->getArg(0)->IgnoreImplicit())
                            : nullptr;
      if (row == nullptr || row->getOperator() != OO_Subscript || !row->isPRValue())
        return {operand(expression, 0), overloaded != nullptr};
      expression = row;
    }
  }
  return {};
}

Site SourceMap::receiverOf(Site call) {
  const auto* expression = dyn_cast_or_null<Expr>(call.stmt);
  const auto* method = dyn_cast_or_null<CXXMemberCallExpr>(
      expression != nullptr ? expression->IgnoreParenCasts() : nullptr);
  const Expr* object = method != nullptr ? method->getImplicitObjectArgument() : nullptr;
  return object != nullptr && !object->getType()->isPointerType() ? object->IgnoreImplicit()
                                                                  : nullptr;
}

Site SourceMap::objectOf(Site access) {
  return isa_and_nonnull<DeclRefExpr, MemberExpr>(access.stmt) &&
                 !cast<Expr>(access.stmt)->refersToBitField()
             ? access
             : Site();
}

Site SourceMap::patternOf(Site function) {
  const auto* instance = dyn_cast_or_null<FunctionDecl>(function.decl);
  const FunctionDecl* pattern =
      instance != nullptr ? instance->getTemplateInstantiationPattern() : nullptr;
  return pattern != nullptr ? Site(pattern) : function;
}

Site SourceMap::calleeOf(Site call) {
  const auto* expression = dyn_cast_or_null<CallExpr>(call.stmt);
  return expression != nullptr ? Site(expression->getCallee()->IgnoreImpCasts()) : Site();
}

Site SourceMap::variableOf(Site expression) {
  const auto* written = dyn_cast_or_null<Expr>(expression.stmt);
  const auto* name =
      written != nullptr ? dyn_cast<DeclRefExpr>(written->IgnoreUnlessSpelledInSource()) : nullptr;
  return name != nullptr ? Site(name->getDecl()) : Site();
}

Site SourceMap::shapeVariable(Site launch, bool ofBlock) {
  const auto* call = dyn_cast_or_null<CUDAKernelCallExpr>(launch.stmt);
  return call != nullptr ? variableOf(call->getConfig()->getArg(ofBlock ? 1 : 0)) : Site();
}

std::vector<Site> SourceMap::configurationOf(Site launch) {
  std::vector<Site> written;
  if (const auto* call = dyn_cast_or_null<CUDAKernelCallExpr>(launch.stmt))
    for (const Expr* value : call->getConfig()->arguments())
      if (!isa<CXXDefaultArgExpr>(value)) written.emplace_back(value);
  return written;
}

std::optional<Location> SourceMap::bodyStart(Site function) const {
  const Stmt* body = function.decl != nullptr ? function.decl->getBody() : nullptr;
  if (!isa_and_nonnull<CompoundStmt>(body) || !body->getBeginLoc().isFileID()) return std::nullopt;
  return at(trees_.of(function), body->getBeginLoc(), 1).end();
}

bool SourceMap::isLibrarysCall(Site call) const {
  const auto* expression = dyn_cast_or_null<CallExpr>(call.stmt);
  return expression != nullptr &&
         trees_.of(call).getSourceManager().isInSystemMacro(expression->getRParenLoc());
}

bool SourceMap::isUnsizedArray(Site variable) {
  const auto* declared = dyn_cast_or_null<VarDecl>(variable.decl);
  return declared != nullptr && declared->getType()->isIncompleteArrayType();
}

bool SourceMap::isParameterOf(Site parameter, Site function) {
  const auto* owner = dyn_cast_or_null<FunctionDecl>(function.decl);
  return owner != nullptr && llvm::is_contained(owner->parameters(), parameter.decl);
}

Site SourceMap::unusedStreamOf(Site function) {
  const auto* owner = dyn_cast_or_null<FunctionDecl>(patternOf(function).decl);
  if (owner == nullptr || owner->getDefinition() == nullptr) return {};
  for (const ParmVarDecl* parameter : owner->getDefinition()->parameters())
    if (const CXXRecordDecl* pointee =
            parameter->getType().getNonReferenceType()->getPointeeCXXRecordDecl();
        pointee != nullptr && cudalint::nameOf(*pointee) == "CUstream_st" &&
        !parameter->isReferenced() && !parameter->getName().empty() &&
        !parameter->hasAttr<UnusedAttr>())
      return parameter;
  return {};
}

std::string SourceMap::nameOf(Site function) {
  const auto* named = dyn_cast_or_null<NamedDecl>(function.decl);
  return named != nullptr && !isLambdaCallOperator(dyn_cast<DeclContext>(named))
             ? named->getNameAsString()
             : "";
}

Location SourceMap::firstInclude(const Location& within) const {
  const llvm::StringRef before = text(Location{within.file, 1, 1, 0, within.offset});
  const size_t start = before.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const size_t found = before.substr(start).starts_with("#include") ? llvm::StringRef::npos
                                                                    : before.find("\n#include");
  const size_t offset = found != llvm::StringRef::npos ? found + 1 : start;
  return {within.file, unsigned(before.take_front(offset).count('\n')) + 1, 1, unsigned(offset)};
}

std::optional<Location> SourceMap::declarationEnd(Site variable) const {
  const ASTContext& ast = trees_.of(variable);
  const auto* local = dyn_cast_or_null<VarDecl>(variable.decl);
  if (local == nullptr || !local->isLocalVarDecl() || !local->getEndLoc().isFileID())
    return std::nullopt;
  const SourceManager& sources = ast.getSourceManager();
  for (auto token = Lexer::findNextToken(local->getEndLoc(), sources, ast.getLangOpts());
       token && token->isNot(tok::eof);
       token = Lexer::findNextToken(token->getLocation(), sources, ast.getLangOpts()))
    if (token->is(tok::semi)) return at(ast, token->getLocation(), 1).end();
  return std::nullopt;
}

std::string SourceMap::addressOf(Site kernel) const {
  const ASTContext& ast = trees_.of(kernel);
  const auto* function = dyn_cast_or_null<FunctionDecl>(kernel.decl);
  if (function == nullptr || !function->hasAttr<CUDAGlobalAttr>()) return "";
  PrintingPolicy policy = ast.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream stream(name);
  stream << "static_cast<"
         << ast.getPointerType(function->getType().getCanonicalType()).getAsString(policy) << ">(";
  function->getNameForDiagnostic(stream, policy, true);
  stream << ")";
  // A type that is local to a function cannot be named outside it.
  bool isLocal = false;
  if (const TemplateArgumentList* arguments = function->getTemplateSpecializationArgs())
    for (const TemplateArgument& argument : arguments->asArray())
      if (argument.getKind() == TemplateArgument::Type)
        if (const CXXRecordDecl* record = argument.getAsType()->getAsCXXRecordDecl())
          isLocal |= record->isLambda() || record->isLocalClass() != nullptr;
  return isLocal ? "" : name;
}

bool SourceMap::isInDeviceCode(Site site, llvm::ArrayRef<const FunctionDecl*> functions) const {
  const ASTContext& ast = trees_.of(site);
  const SourceManager& sources = ast.getSourceManager();
  const SourceLocation position = sources.getExpansionLoc(rangeOf(site).getBegin());
  return position.isValid() && llvm::any_of(functions, [&](const FunctionDecl* function) {
           if (&function->getASTContext() != &ast) return false;
           const CharSourceRange range = sources.getExpansionRange(function->getSourceRange());
           return isDeviceOnly(*function) && range.isValid() &&
                  sources.isPointWithin(position, range.getBegin(), range.getEnd());
         });
}

std::optional<SourceMap::MacroUse> SourceMap::macroUse(Site site) const {
  const ASTContext& ast = trees_.of(site);
  const SourceManager& sources = ast.getSourceManager();
  SourceLocation position = rangeOf(site).getBegin();
  if (const auto* binary = dyn_cast_or_null<BinaryOperator>(site.stmt))
    position = binary->getOperatorLoc();
  if (!position.isMacroID()) return std::nullopt;
  const CharSourceRange use = sources.getExpansionRange(position);
  const unsigned length = Lexer::MeasureTokenLength(use.getBegin(), sources, ast.getLangOpts());
  const Location name = at(ast, use.getBegin(), length);
  const Location found = locate(site);
  if (!name.isValid() || (found.file == name.file && found.offset >= name.offset &&
                          found.offset <= sources.getFileOffset(use.getEnd())))
    return std::nullopt;
  return MacroUse{text(name).str(), name};
}

} // namespace cudalint
