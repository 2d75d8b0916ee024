// Where evaluation starts, and with what.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/evaluator/ForeignSizes.h"
#include "analysis/source/Declarations.h"
#include "analysis/source/LaunchedNames.h"

#include <clang/AST/ASTLambda.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {
namespace {

constexpr Wide kMaxArgumentCount = 4096;
constexpr unsigned kMaxLauncherLevels = 2;

/// The value of a `const` member with an initializer of its own, unless a constructor replaces it,
/// or one out of sight has parameters to do so with.
std::optional<int64_t> fixedValueOf(const FieldDecl& field, const CXXRecordDecl& record) {
  const Expr* initializer = field.getInClassInitializer();
  if (initializer == nullptr || initializer->isValueDependent() ||
      !field.getType().isConstQualified() || !field.getType()->isIntegerType() ||
      field.isBitField() || record.isAggregate())
    return std::nullopt;
  auto maySet = [&](const CXXConstructorDecl* constructor) {
    const auto* definition = cast_or_null<CXXConstructorDecl>(constructor->getDefinition());
    if (definition == nullptr)
      return !constructor->param_empty() && !constructor->isCopyOrMoveConstructor();
    return llvm::any_of(definition->inits(), [&](const CXXCtorInitializer* given) {
      return given->isWritten() && given->getMember() == &field;
    });
  };
  if (llvm::any_of(record.ctors(), maySet)) return std::nullopt;
  const auto value = initializer->getIntegerConstantExpr(field.getASTContext());
  return value ? value->tryExtValue() : std::nullopt;
}

bool hasShape(const KernelRun& run) {
  return llvm::none_of(llvm::concat<const Term>(run.gridDim, run.blockDim),
                       [](Term extent) { return dependsOn(extent, kUnprovable); });
}

/// Whether a caller has lost what a launch's own file could make up: its shape, or the buffers of
/// the object whose method it is in.
bool lacksSizes(const Launch& launch) {
  const KernelRun& run = *launch.run;
  for (const CallStack* call = launch.stack; run.usesUnknownPointer && call != nullptr;
       call = call->outer)
    if (isa<CXXMethodDecl>(call->function.decl)) return true;
  return !hasShape(run);
}

void findDeviceTests(Program& program) {
  llvm::DenseSet<Term> devices;
  for (const Tensor& tensor : program.tensors)
    if (tensor.source == Tensor::Argument) devices.insert(tensor.deviceType->plain);
  for (HostRun& host : program.runs)
    for (const TensorUse& use : host.torch.uses)
      host.torch.testsDevices |=
          hasNode(conditionsOf(use.path), [&](Term term) { return devices.contains(term->plain); });
}

} // namespace

void Evaluator::beginRun(const FunctionDecl& function) {
  machine_.resetMemory();
  tensors_.reset();
  machine_.host =
      &machine_.program.runs.emplace_back(HostRun{.entry = &function, .isMain = function.isMain()});
  statics_.clear();
  knownRuns_.clear();
  histories_.clear();
  heldAtEnd_.clear();
  hostSteps_ = {};
  kernelSteps_.clear();
}

llvm::SmallVector<Value> Evaluator::entryArguments(const FunctionDecl& function, Fill::Kind fill) {
  llvm::SmallVector<Value> arguments;
  for (const ParmVarDecl* parameter : function.parameters()) {
    const QualType type = parameter->getType();
    const Value holder = machine_.pointerTo(machine_.declare(type, parameter, fill));
    arguments.push_back(type->isRecordType() ? holder : machine_.load(holder, type));
  }
  return arguments;
}

Value Evaluator::callFromOutside(const FunctionDecl& function, const Value& self,
                                 llvm::ArrayRef<Value> arguments) {
  const QualType returned = function.getReturnType();
  const Value slot = returned->isRecordType()
                         ? machine_.pointerTo(machine_.declare(returned, &function, Fill::Input))
                         : Value();
  return inlineCall(&function, {}, self, arguments, slot);
}

bool Evaluator::isSurplusInstance(const FunctionDecl& function) {
  const Site pattern = SourceMap::patternOf(&function);
  return pattern != &function && !hasVisited(function) &&
         templateSteps_[pattern] > kStepsPerTemplate;
}

void Evaluator::runOnHost(const FunctionDecl& function, Fill::Kind parameters) {
  if (isSurplusInstance(function))
    return void(machine_.program.giveUps.insert({&function, kTooManyInstances}));
  // Other files are worth a parse only to code that gets to CUDA.
  const llvm::SaveAndRestore alone(linker_.isPaused, !calls_.reachesCuda(&function));
  if (parameters == Fill::Input && !linker_.isPaused && runInLifecycle(function)) return;
  for (ShapePlan& plan : planTensors(function, parameters)) {
    const llvm::SaveAndRestore planned(tensors_.plan, std::move(plan));
    runFromOutside(function, parameters);
    templateSteps_[SourceMap::patternOf(&function)] +=
        std::max(hostSteps_.used(), kLeastStepsPerEntry);
  }
}

std::vector<ShapePlan> Evaluator::planTensors(const FunctionDecl& function, Fill::Kind parameters) {
  ShapeSurvey survey;
  if (!linker_.isPaused && includesTorch(ast_)) {
    const llvm::SaveAndRestore surveying(tensors_.survey, &survey);
    const llvm::SaveAndRestore unrecorded(machine_.muted, machine_.muted + 1);
    runFromOutside(function, parameters);
    if (survey.launches.empty()) survey.launches.push_back(machine_.state.path);
    machine_.program.runs.pop_back();
  }
  return planShapes(terms_, survey);
}

void Evaluator::runFromOutside(const FunctionDecl& function, Fill::Kind parameters) {
  beginRun(function);
  machine_.host->torch.isRegistered = calls_.isRegistered(&function);
  machine_.host->torch.hasLostCaller = includesTorch(ast_) && linker_.hasLostCaller(function);
  llvm::SmallVector<Value> arguments =
      entryArguments(function, function.isMain() ? Fill::Data : parameters);
  if (function.isMain() && !arguments.empty())
    arguments[0] = Value::integer(terms_.fresh({.kind = Input,
                                                .meaning = Meaning::ArgumentCount,
                                                .name = function.getParamDecl(0)->getNameAsString(),
                                                .range = Range{1, kMaxArgumentCount}}));
  if (function.isMain() && arguments.size() > 1)
    arguments[1] =
        machine_.external(function.getParamDecl(1)->getType()->getPointeeType(),
                          function.getParamDecl(1)->getNameAsString(), function.getParamDecl(1));
  Value self;
  if (const auto* method = dyn_cast<CXXMethodDecl>(&function);
      method != nullptr && method->isInstance()) {
    self = parameters == Fill::Input
               ? machine_.external(method->getFunctionObjectParameterType(), "this", method)
               : machine_.unknown(ast_.VoidPtrTy);
    for (const FieldDecl* field : method->getParent()->fields())
      if (const auto value = fixedValueOf(*field, *method->getParent());
          value && parameters == Fill::Input)
        machine_.store(fieldOf(self, field), field->getType(), machine_.number(*value));
  }
  heldAtEnd_.insert_range(machine_.reachableFrom(callFromOutside(function, self, arguments)));
  endRun();
}

void Evaluator::endRun() {
  if (!isLive()) return;
  // Of the variables, only the global ones and the caller's are left.
  for (const auto& [id, contents] : machine_.state.memory.entries())
    if (const Buffer& buffer = machine_.program.buffers[id];
        buffer.isVariable || buffer.space == Space::External)
      heldAtEnd_.insert_range(machine_.reachableFrom(machine_.pointerTo(buffer)));
  heldAtEnd_.insert_range(machine_.forgotten);
  // What is allocated only on paths that exit is not lost on those that return.
  llvm::DenseSet<Term> ruledOut;
  for (Term condition : conditionsOf(machine_.state.path))
    ruledOut.insert(terms_.negate(condition)->plain);
  for (const ApiCall& call : machine_.host->calls)
    if (call.allocated != nullptr && llvm::any_of(conditionsOf(call.path), [&](Term condition) {
          return ruledOut.contains(condition->plain);
        }))
      heldAtEnd_.insert(call.allocated);
  machine_.host->reachableAtEnd = heldAtEnd_;
}

void Evaluator::runOnDevice(const FunctionDecl& function, Fill::Kind parameters) {
  if (isSurplusInstance(function))
    return void(machine_.program.giveUps.insert({&function, kTooManyInstances}));
  beginRun(function);
  LaunchRequest request{.kernel = &function, .site = &function, .isAssumed = true};
  request.arguments = entryArguments(function, parameters);
  auto shape = [&](const std::optional<Shape>& given, Meaning meaning, const Shape& limits,
                   const std::array<bool, 6>* reads) {
    Dimensions extents;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const bool isRead = reads == nullptr || (*reads)[axis] || (*reads)[axis + 3];
      extents[axis] =
          given ? terms_.constant((*given)[axis])
          : isRead
              ? terms_.fresh(
                    {.kind = Input,
                     .meaning = meaning,
                     .type = kUnsigned,
                     .name = std::string(meaning == Meaning::GridDim ? "gridDim." : "blockDim.") +
                             "xyz"[axis],
                     .range = Range{1, limits[axis]},
                     .axis = axis})
              : terms_.constant(1);
    }
    return extents;
  };
  const ChildShape child = childShapes_.lookup(function.getCanonicalDecl());
  const std::optional<Shape> grid = options_.grid ? options_.grid : child.grid;
  const std::optional<Shape> block = options_.block ? options_.block : child.block;
  // A first run shows which axes the kernel reads. The others are 1.
  request.grid = shape(grid, Meaning::GridDim, kMaxGrid, nullptr);
  request.block = shape(block, Meaning::BlockDim, kMaxBlock, nullptr);
  ++machine_.muted;
  const std::array<bool, 6> reads = runKernel(request, flatten(request))->reads;
  --machine_.muted;
  request.grid = shape(grid, Meaning::GridDim, kMaxGrid, &reads);
  request.block = shape(block, Meaning::BlockDim, kMaxBlock, &reads);
  launch(request);
}

void Evaluator::runForeignChildren() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
  for (size_t i = 0; i < childShapes_.size(); ++i)
    if (const FunctionDecl* child = childShapes_.begin()[long(i)].first->getDefinition();
        child != nullptr && hasUsableBody(*child) && !hasVisited(*child) &&
        !machine_.program.source.isInRoot(child))
      runOnDevice(*child, Fill::Unknown);
}

void Evaluator::runUnsizedLaunchers() {
  Program& program = machine_.program;
  std::set<Site> tried;
  for (const HostRun& host : program.runs) tried.insert(host.entry);
  // The innermost function comes first. A wrapper that is given its shape leaves it to its caller.
  for (unsigned level = 0; level < kMaxLauncherLevels; ++level) {
    std::set<Site> sized;
    for (const HostRun& host : program.runs)
      for (const Launch& launch : host.launches)
        if (hasShape(*launch.run)) sized.insert(SourceMap::patternOf(launch.run->kernel));
    llvm::SetVector<const FunctionDecl*> launchers;
    for (const HostRun& host : program.runs)
      for (const Launch& launch : host.launches) {
        const CallStack* call = launch.stack;
        while (call != nullptr && (call->callee.empty() || tried.contains(call->function)))
          call = call->outer;
        if (call != nullptr && launch.run->isComplete && program.source.isInRoot(call->function) &&
            sized.insert(SourceMap::patternOf(launch.run->kernel)).second)
          launchers.insert(cast<FunctionDecl>(call->function.decl));
      }
    for (const FunctionDecl* launcher : launchers) {
      tried.insert(launcher);
      const size_t first = program.runs.size();
      runOnHost(*launcher, Fill::Input);
      for (HostRun& host : llvm::drop_begin(program.runs, first)) host.hasUnknownCallers = true;
    }
  }
}

void Evaluator::runUnsizedKernels() {
  Program& program = machine_.program;
  std::set<Site> sized;
  llvm::SetVector<const FunctionDecl*> kernels;
  for (const HostRun& host : program.runs)
    for (const Launch& launch : host.launches)
      if (llvm::none_of(launch.run->blockDim,
                        [](Term side) { return dependsOn(side, kUnprovable); }))
        sized.insert(SourceMap::patternOf(launch.run->kernel));
      else if (launch.run->isComplete && !launch.run->syncPoints.empty())
        kernels.insert(cast<FunctionDecl>(launch.run->kernel.decl));
  const size_t first = program.runs.size();
  for (const FunctionDecl* kernel : kernels)
    if (program.source.isInRoot(kernel) && sized.insert(SourceMap::patternOf(kernel)).second)
      runOnDevice(*kernel, Fill::Input);
  for (HostRun& host : llvm::drop_begin(program.runs, first)) host.hasUnknownCallers = true;
}

void Evaluator::loseTrack(const CallStack* stack) {
  for (; stack != nullptr; stack = stack->outer) followedInPart_.insert(stack->function.decl);
}

void Evaluator::listFollowed() {
  Program& program = machine_.program;
  for (HostRun& host : program.runs)
    for (Launch& launch : host.launches)
      if (lacksSizes(launch)) {
        loseTrack(launch.stack);
        launch.isProvisional = !program.source.isInRoot(launch.site);
      }
  for (const FunctionDecl* function : entered_) {
    if (!program.source.isInRoot(function) || linker_.hasCaller(*function))
      program.inCharge.push_back(function);
    if (visited_.contains(function) && !followedInPart_.contains(function))
      program.followed.push_back(identityOf(*function));
  }
}

void evaluateProgram(Program& program, const AnalysisOptions& options) {
  std::vector<const FunctionDecl*> functions;
  CallGraph calls(program);
  // A template goes with its instances.
  std::set<Site> spokenFor;
  for (const FunctionDecl* function : program.functions)
    if (hasUsableBody(*function) && program.linker.hasCaller(*function))
      spokenFor.insert({function, SourceMap::patternOf(function)});
  llvm::copy_if(program.functions, std::back_inserter(program.inCharge),
                [&](const FunctionDecl* function) { return !spokenFor.contains(function); });
  for (const FunctionDecl* function : program.inCharge) {
    if (isRegistrar(*function)) continue;
    if (hasUsableBody(*function))
      functions.push_back(function);
    else if (const FunctionTemplateDecl* generic = function->getDescribedFunctionTemplate();
             generic != nullptr && isKernel(*function) &&
             llvm::none_of(generic->specializations(),
                           [](const FunctionDecl* instance) { return hasUsableBody(*instance); }))
      program.giveUps.insert({function, "a kernel template that nothing instantiates"});
  }
  const SourceManager& sources = program.ast.getSourceManager();
  program.launchedNames = launchedNamesIn(program.ast, program.functions);
  const llvm::StringSet<> inBrokenCode = namesInBrokenCode(program.ast);
  auto isCalled = [&](const FunctionDecl* function) {
    if (calls.isRegistered(function)) return false;
    return calls.isCalled(function) || isLambdaCallOperator(function) ||
           inBrokenCode.contains(nameOf(*function)) ||
           (isKernel(*function) && program.launchedNames.contains(nameOf(*function)));
  };
  Evaluator evaluator(program, calls, options);
  auto runEach = [&](auto isWanted) {
    for (const FunctionDecl* function : functions) {
      if (evaluator.hasVisited(*function) || !isWanted(function)) continue;
      const Fill::Kind parameters =
          isCalled(function) && !evaluator.isCutOff(*function) ? Fill::Unknown : Fill::Input;
      if (isDeviceOnly(*function))
        evaluator.runOnDevice(*function, parameters);
      else
        evaluator.runOnHost(*function, parameters);
    }
  };
  // A header's helpers that this file does not use are left to the files that do.
  auto matters = [&](const FunctionDecl* function) {
    return sources.isInMainFile(function->getLocation()) || calls.usesCuda(function) ||
           isKernel(*function) || calls.isRegistered(function);
  };
  runEach([](const FunctionDecl* function) { return function->isMain(); });
  runEach([&](const FunctionDecl* function) {
    return !isDeviceOnly(*function) && !isCalled(function) && matters(function);
  });
  // Where a path was lost, the highest function that was not reached knows most of the sizes.
  for (size_t known = 0; std::exchange(known, program.runs.size()) < program.runs.size();)
    runEach([&](const FunctionDecl* function) { return evaluator.isCutOff(*function); });
  runEach([&](const FunctionDecl* function) {
    return !isDeviceOnly(*function) && calls.usesCuda(function);
  });
  adoptForeignSizes(program);
  evaluator.runUnsizedLaunchers();
  const size_t firstAssumed = program.runs.size();
  evaluator.runUnsizedKernels();
  runEach([](const FunctionDecl* function) { return isKernel(*function); });
  for (HostRun& run : llvm::drop_begin(program.runs, firstAssumed))
    for (Launch& launch : run.launches)
      launch.isSwitchedOff = program.launchedNames.contains(launch.run->name) &&
                             !inBrokenCode.contains(launch.run->name) &&
                             !evaluator.isChild(*cast<FunctionDecl>(run.entry.decl));
  runEach([&](const FunctionDecl* function) {
    return isDeviceOnly(*function) && !isCalled(function) && matters(function);
  });
  evaluator.runForeignChildren();
  adoptForeignSizes(program);
  findDeviceTests(program);
  evaluator.listFollowed();
}

} // namespace cudalint
