#include "driver/frontend/GuessedInstances.h"

#include "analysis/cuda/Api.h"
#include "analysis/syntax/Walk.h"
#include "driver/frontend/Dialect.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateDeduction.h>
#include <llvm/ADT/ScopeExit.h>

using namespace clang;

namespace cudalint {
namespace {

struct ErrorCounter : DiagnosticConsumer {
  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& diagnostic) override {
    if (level >= DiagnosticsEngine::Error && !isAcceptedByNvcc(diagnostic)) ++NumErrors;
  }
};

/// Whether a template's body launches a kernel or calls CUDA's API.
bool usesCuda(const FunctionDecl& function) {
  bool found = false;
  walk(function.getBody(), [&](const Stmt* statement) {
    const auto* overloads = dyn_cast<UnresolvedLookupExpr>(statement);
    const auto* name = dyn_cast<DeclRefExpr>(statement);
    const std::string text = overloads != nullptr ? overloads->getName().getAsString()
                             : name != nullptr    ? nameOf(*name->getDecl()).str()
                                                  : "";
    found |= isa<CUDAKernelCallExpr>(statement) ||
             (text.starts_with("cu") && findApiFunction(text) != nullptr);
  });
  return found;
}

/// The first constant that some code gives a template in each place of its list of arguments.
using Uses = std::map<std::pair<const Decl*, size_t>, TemplateArgumentLoc>;

Uses usesIn(llvm::ArrayRef<const FunctionDecl*> functions) {
  Uses uses;
  for (const FunctionDecl* function : functions)
    walk(function->isDependentContext() ? function->getBody() : nullptr,
         [&](const Stmt* statement) {
           const auto* name = dyn_cast<OverloadExpr>(statement);
           if (name == nullptr) return;
           for (const auto& [index, given] : llvm::enumerate(name->template_arguments()))
             for (const NamedDecl* generic : name->decls())
               if (given.getArgument().getKind() == TemplateArgument::Expression &&
                   !given.getArgument().isInstantiationDependent())
                 uses.try_emplace({generic->getCanonicalDecl(), index}, given);
         });
  return uses;
}

size_t typesWithNoDefault(const TemplateDecl& generic) {
  const TemplateParameterList& parameters = *generic.getTemplateParameters();
  return llvm::count_if(parameters.asArray().take_front(parameters.getMinRequiredArguments()),
                        llvm::IsaPred<TemplateTypeParmDecl>);
}

/// The first `reals` types are `float`, and the others `int`. Nothing if a value has neither a
/// default nor a use.
std::optional<TemplateArgumentListInfo> argumentsFor(Sema& sema, const TemplateDecl& generic,
                                                     size_t reals, const Uses& uses) {
  ASTContext& ast = sema.getASTContext();
  size_t types = 0;
  const SourceLocation place = generic.getLocation();
  const TemplateParameterList& parameters = *generic.getTemplateParameters();
  TemplateArgumentListInfo arguments(place, place);
  for (const auto& [index, parameter] :
       llvm::enumerate(parameters.asArray().take_front(parameters.getMinRequiredArguments()))) {
    const auto* value = dyn_cast<NonTypeTemplateParmDecl>(parameter);
    if (isa<TemplateTypeParmDecl>(parameter))
      arguments.addArgument(sema.getTrivialTemplateArgumentLoc(
          QualType(types++ < reals ? ast.FloatTy : ast.IntTy), {}, place));
    else if (const auto use = uses.find({generic.getCanonicalDecl(), index});
             value != nullptr && use != uses.end())
      arguments.addArgument(use->second);
    else
      return std::nullopt;
  }
  return arguments;
}

/// The function with these arguments, or the methods of the class.
std::vector<FunctionDecl*> declareInstance(Sema& sema, TemplateDecl& generic,
                                           TemplateArgumentListInfo& arguments) {
  const SourceLocation place = generic.getLocation();
  if (auto* function = dyn_cast<FunctionTemplateDecl>(&generic)) {
    sema::TemplateDeductionInfo deduction(place);
    FunctionDecl* instance = nullptr;
    if (sema.DeduceTemplateArguments(function, &arguments, instance, deduction, true) !=
        TemplateDeductionResult::Success)
      return {};
    return {instance};
  }
  const QualType type = sema.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(&generic), place, arguments, nullptr, false);
  std::vector<FunctionDecl*> methods;
  if (!type.isNull() && sema.isCompleteType(place, type))
    for (CXXMethodDecl* method : type->getAsCXXRecordDecl()->methods())
      if (const FunctionDecl* pattern = method->getInstantiatedFromMemberFunction();
          pattern != nullptr && pattern->hasBody())
        methods.push_back(method);
  return methods;
}

/// Returns whether the template compiles with those arguments.
bool instantiate(Sema& sema, TemplateDecl& generic, size_t reals, const Uses& uses) {
  std::optional<TemplateArgumentListInfo> arguments = argumentsFor(sema, generic, reals, uses);
  if (!arguments) return false;
  DiagnosticsEngine& diagnostics = sema.getDiagnostics();
  ErrorCounter errors;
  const llvm::scope_exit restore(
      [&, usual = diagnostics.getClient()] { diagnostics.setClient(usual, false); });
  diagnostics.setClient(&errors, false);
  const std::vector<FunctionDecl*> instances = declareInstance(sema, generic, *arguments);
  for (FunctionDecl* instance : instances)
    sema.InstantiateFunctionDefinition(generic.getLocation(), instance, /*Recursive=*/true,
                                       /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
  return errors.getNumErrors() == 0 && llvm::any_of(instances, [](const FunctionDecl* instance) {
           return hasUsableBody(*instance);
         });
}

/// The template that a function or its class is, if nothing has instantiated it.
TemplateDecl* unusedTemplateOf(const FunctionDecl& function) {
  const auto* owner = dyn_cast<CXXRecordDecl>(function.getDeclContext());
  if (FunctionTemplateDecl* generic = function.getDescribedFunctionTemplate())
    return !function.getDeclContext()->isDependentContext() &&
                   llvm::none_of(
                       generic->specializations(),
                       [](const FunctionDecl* instance) { return hasUsableBody(*instance); })
               ? generic
               : nullptr;
  ClassTemplateDecl* generic = owner != nullptr ? owner->getDescribedClassTemplate() : nullptr;
  return generic != nullptr && !owner->getDeclContext()->isDependentContext() &&
                 generic->specializations().empty()
             ? generic
             : nullptr;
}

/// Hides from the analysis the functions that have appeared since `known` was listed.
void discardAllBut(ASTContext& ast, llvm::ArrayRef<const FunctionDecl*> known) {
  const llvm::DenseSet<const FunctionDecl*> kept(known.begin(), known.end());
  for (const FunctionDecl* function : userFunctions(ast))
    if (!kept.contains(function))
      const_cast<FunctionDecl*>(function)->setInvalidDecl(); // NOLINT(*-const-cast): it is ours
}

} // namespace

TranslationUnit::Functions guessInstances(Sema& sema) {
  ASTContext& ast = sema.getASTContext();
  const std::vector<const FunctionDecl*> written = userFunctions(ast);
  // Callers come after what they call, and give it better arguments than a guess. In a whole
  // program, host code that nothing uses never runs.
  const bool hasMain = llvm::any_of(written, std::mem_fn(&FunctionDecl::isMain));
  std::vector<const FunctionDecl*> candidates;
  for (const bool wantsKernels : {false, true})
    llvm::copy_if(
        llvm::reverse(written), std::back_inserter(candidates), [&](const FunctionDecl* function) {
          return function->isDependentContext() &&
                 ast.getSourceManager().isInMainFile(function->getLocation()) &&
                 (wantsKernels ? isKernel(*function)
                               : !hasMain && !isDeviceOnly(*function) && usesCuda(*function));
        });
  const Uses uses = candidates.empty() ? Uses() : usesIn(written);
  bool hasGuessed = false;
  for (const FunctionDecl* function : candidates) {
    TemplateDecl* generic = unusedTemplateOf(*function);
    if (generic == nullptr) continue;
    const std::vector<const FunctionDecl*> known = userFunctions(ast);
    // The types of indices tend to come after those of values.
    for (size_t reals = typesWithNoDefault(*generic) + 1; reals-- > 0;) {
      if (instantiate(sema, *generic, reals, uses)) {
        hasGuessed = true;
        break;
      }
      discardAllBut(ast, known);
    }
  }

  TranslationUnit::Functions guessed;
  if (hasGuessed) guessed.insert_range(userFunctions(ast));
  for (const FunctionDecl* function : written) guessed.erase(function);
  return guessed;
}

} // namespace cudalint
