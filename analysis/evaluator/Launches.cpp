// Joins each form of launch to its kernel.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/evaluator/GridRules.h"
#include "analysis/source/Declarations.h"

#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {

Dimensions Evaluator::dimensionsAt(const Value& address) {
  Dimensions result;
  for (unsigned axis = 0; axis < 3; ++axis)
    result[axis] = machine_.asInteger(
        machine_.load(machine_.advance(address, int64_t(axis * sizeof(unsigned))),
                      ast_.UnsignedIntTy),
        kUnsigned);
  return result;
}

void Evaluator::launchBySyntax(const CUDAKernelCallExpr* expression) {
  LaunchRequest request{.kernel = expression->getDirectCallee(), .site = expression};
  if (request.kernel == nullptr) request.pointer = evaluate(expression->getCallee());
  const CallExpr* call = expression->getConfig();
  // In device code, a buffer for the arguments comes before the grid.
  const auto configuration =
      llvm::ArrayRef(call->getArgs(), call->getNumArgs()).drop_while([](const Expr* part) {
        return !part->getType()->isRecordType();
      });
  if (configuration.size() >= 3) {
    request.grid = dimensionsAt(evaluate(configuration[0]));
    request.block = dimensionsAt(evaluate(configuration[1]));
    request.sharedBytes = machine_.asInteger(evaluate(configuration[2]));
    if (configuration.size() > 3) request.stream = evaluate(configuration[3]);
  }
  for (const Expr* argument : expression->arguments())
    request.arguments.push_back(evaluate(argument));
  if (request.kernel != nullptr) return launch(request);
  forEachFunctionAt(request.pointer, [&](const FunctionDecl* kernel) {
    request.kernel = kernel;
    launch(request);
    return Value();
  });
}

/// What code calls a field of an accessor: ".sizes_[1]" is ".size(1)".
static std::string accessorPart(llvm::StringRef path) {
  const auto [list, index] = path.split("s_[");
  return index.empty() ? "" : (list + "(" + index.drop_back() + ")").str();
}

std::vector<KernelArgument> Evaluator::flatten(const LaunchRequest& request) {
  std::vector<KernelArgument> arguments;
  for (const auto& [index, value] : llvm::enumerate(request.arguments)) {
    if (request.kernel == nullptr || index >= request.kernel->getNumParams()) {
      arguments.push_back({"", value});
      continue;
    }
    const FunctionDecl* definition = request.kernel->getDefinition();
    const ParmVarDecl* parameter = (definition ? definition : request.kernel)->getParamDecl(index);
    const bool isAggregate = parameter->getType()->isRecordType();
    llvm::SmallVector<Leaf> leaves;
    machine_.leavesOf(parameter->getType(), leaves);
    for (const Leaf& leaf : leaves) {
      const Value part =
          isAggregate ? machine_.load(machine_.advance(value, leaf.offset), leaf.scalar) : value;
      arguments.push_back(
          {parameter->getNameAsString() +
               (isAccessor(parameter->getType()) ? accessorPart(leaf.path) : leaf.path),
           part.kind == Value::None ? machine_.unknown(leaf.scalar) : part, unsigned(index),
           unsigned(leaf.offset), leaf.scalar.size, leaf.scalar.type,
           !isAggregate && leaf.type.isRestrictQualified(),
           leaf.type->isPointerType() && leaf.type->getPointeeType().isConstQualified()});
      if (leaf.type->isPointerType())
        arguments.back().value = machine_.standInFor(
            arguments.back().value, leaf.type->getPointeeType(), arguments.back().name, parameter);
      const auto tried = options_.whatIf.arguments.find(arguments.back().name);
      if (tried != options_.whatIf.arguments.end() && part.kind == Value::Integer &&
          !dependsOn(part.term, Input))
        arguments.back().value = machine_.number(leaf.scalar.type.wrap(tried->second));
    }
  }
  return arguments;
}

llvm::StringRef Evaluator::obstacleTo(const LaunchRequest& request,
                                      llvm::ArrayRef<KernelArgument> arguments) {
  const FunctionDecl* kernel = request.kernel;
  if (kernel == nullptr) return "a kernel that is not known";
  if (!kernel->hasBody()) return "a kernel that is defined in another file";
  if (!hasUsableBody(*kernel) || request.arguments.size() != kernel->getNumParams())
    return "a kernel that does not compile";
  if (isSurplusInstance(*kernel->getDefinition())) return kTooManyInstances;
  std::vector<Term> numbers{request.sharedBytes};
  llvm::append_range(numbers, llvm::concat<const Term>(request.grid, request.block));
  for (const KernelArgument& argument : arguments) {
    const Buffer* buffer = machine_.wholeAllocation(argument.value);
    numbers.push_back(buffer != nullptr                       ? buffer->size
                      : argument.value.kind == Value::Integer ? argument.value.term
                                                              : argument.value.second);
  }
  LaunchHistory& history = histories_[{request.site, kernel}];
  StepBudget& steps = kernelSteps_[SourceMap::patternOf(kernel->getDefinition())];
  if (history.addExtreme(numbers))
    steps.renewForLaunch();
  else if (history.isLong())
    return "too many different runs of one launch";
  return steps.isSpent() ? "the budget of steps is spent" : "";
}

/// The extents that `__block_size__` or `__cluster_dims__` gives a kernel, by the name of the
/// dialect's annotation.
static std::optional<Shape> declaredShape(const FunctionDecl* kernel, llvm::StringRef annotation) {
  if (kernel == nullptr) return std::nullopt;
  for (const auto* mark : kernel->getMostRecentDecl()->specific_attrs<AnnotateAttr>()) {
    if (mark->getAnnotation() != annotation) continue;
    Shape shape{1, 1, 1};
    for (const auto& [extent, written] : llvm::zip(shape, mark->args()))
      if (const auto value = written->isValueDependent()
                                 ? std::nullopt
                                 : written->getIntegerConstantExpr(kernel->getASTContext()))
        extent = unsigned(value->getLimitedValue(UINT_MAX));
    return shape;
  }
  return std::nullopt;
}

std::shared_ptr<KernelRun> Evaluator::runKernel(const LaunchRequest& request,
                                                const std::vector<KernelArgument>& arguments) {
  auto run = std::make_shared<KernelRun>();
  const FunctionDecl* kernel = request.kernel;
  run->firstGiveUp = obstacleTo(request, arguments);
  const bool canRun = run->firstGiveUp.empty();
  if (canRun) kernel = kernel->getDefinition();
  run->name = kernel != nullptr ? kernel->getNameAsString() : "";
  run->kernel = kernel;
  run->sharedBytes = request.sharedBytes;
  run->arguments = arguments;
  run->cluster = declaredShape(kernel, "cudalint.cluster_dims").value_or(run->cluster);
  for (const KernelArgument& argument : arguments)
    for (const auto [buffer, condition] : machine_.program.targetsOf(argument.value))
      run->usesUnknownPointer |=
          buffer != nullptr && buffer->isStandIn && buffer->space == Space::External;
  if (const auto* bounds = kernel != nullptr ? kernel->getAttr<CUDALaunchBoundsAttr>() : nullptr;
      bounds && !bounds->getMaxThreads()->isValueDependent())
    if (const auto threads =
            bounds->getMaxThreads()->getIntegerConstantExpr(kernel->getASTContext());
        threads && !threads->isZero())
      run->launchBounds = unsigned(threads->getZExtValue());
  auto alias = [&](Meaning meaning, IntType type, std::string name, unsigned axis, Term value) {
    return terms_.alias(
        terms_.declare({.meaning = meaning, .type = type, .name = std::move(name), .axis = axis}),
        value);
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    run->gridDim[axis] = alias(Meaning::GridDim, kUnsigned, std::string("gridDim.") + "xyz"[axis],
                               axis, request.grid[axis]);
    run->gridRules[axis] = gridRuleOf(request.grid[axis]);
    run->blockDim[axis] = alias(Meaning::BlockDim, kUnsigned,
                                std::string("blockDim.") + "xyz"[axis], axis, request.block[axis]);
  }
  for (KernelArgument& argument : run->arguments)
    if (argument.value.kind == Value::Integer)
      argument.value.term =
          alias(Meaning::KernelArgument, argument.type, argument.name, 0, argument.value.term);
  if (!canRun) {
    run->isComplete = false;
    machine_.giveUp(request.site, run->firstGiveUp);
    return run;
  }

  const llvm::SaveAndRestore hostState(machine_.state, {machine_.state.memory});
  const llvm::SaveAndRestore onDevice(machine_.kernel, run.get());
  const llvm::SaveAndRestore stack(machine_.stack, static_cast<const CallStack*>(nullptr));
  const llvm::SaveAndRestore frame(frame_, static_cast<Frame*>(nullptr));
  const llvm::SaveAndRestore deaths(machine_.deaths);
  const llvm::SaveAndRestore steps(steps_, &kernelSteps_[SourceMap::patternOf(kernel)]);
  const llvm::SaveAndRestore late(machine_.lateAccesses, {});
  const llvm::SaveAndRestore unrolled(unrolled_, 1U);
  const llvm::SaveAndRestore polls(machine_.polls, 0U);
  machine_.firstFence = {};
  machine_.hasMadeBarrier = false;
  run->isKernel = isKernel(*kernel);
  run->firstSymbol = terms_.nextSymbolId();
  shared_.clear();
  machine_.trusted.clear();
  const Scope scope(*this);
  llvm::SmallVector<Value> bound = request.arguments;
  for (const auto& [parameter, value] : llvm::zip(kernel->parameters(), bound))
    if (parameter->getType()->isRecordType())
      value = machine_.pointerTo(machine_.declare(parameter->getType(), parameter, Fill::Data));
  for (const KernelArgument& argument : run->arguments) {
    if (kernel->getParamDecl(argument.parameter)->getType()->isRecordType())
      machine_.store(machine_.advance(bound[argument.parameter], int64_t(argument.offset)),
                     Scalar{argument.value.kind, argument.type, argument.size}, argument.value);
    else
      bound[argument.parameter] = argument.value;
  }
  Value self;
  if (const auto* method = dyn_cast<CXXMethodDecl>(kernel);
      method != nullptr && method->isInstance())
    self = machine_.unknown(ast_.VoidPtrTy);
  const size_t used = steps_->used();
  inlineCall(kernel, {}, self, bound, {});
  if (machine_.muted == 0) templateSteps_[SourceMap::patternOf(kernel)] += steps_->used() - used;
  if (machine_.firstFence.site && machine_.polls > 0) {
    run->hasHandshake = true;
    run->opaqueFrom = std::min(run->opaqueFrom, machine_.firstFence.order);
    machine_.program.giveUps.insert(
        {machine_.firstFence.site, "synchronization that is not modelled"});
  }
  return run;
}

static void tryShape(Terms& terms, const std::optional<Shape>& shape, Dimensions& extents) {
  for (unsigned axis = 0; shape && axis < 3; ++axis) extents[axis] = terms.constant((*shape)[axis]);
}

static std::optional<Shape> shapeOf(const Dimensions& extents) {
  Shape shape;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Wide extent = constantOf(extents[axis]).value_or(0);
    if (extent < 1) return std::nullopt;
    shape[axis] = unsigned(extent);
  }
  return shape;
}

/// A child kernel is analysed on its own, like one whose launch is out of sight, but for its shape.
void Evaluator::launchChild(const LaunchRequest& request) {
  for (const Value& argument : request.arguments) machine_.handOver(argument, nullptr, true, false);
  if (request.kernel == nullptr || !machine_.isRecording()) return;
  machine_.kernel->children.push_back({machine_.occurrence(request.site),
                                       request.kernel->getNameAsString(), request.grid,
                                       request.block});
  const ChildShape given{shapeOf(request.grid), shapeOf(request.block)};
  ChildShape& known =
      childShapes_.try_emplace(request.kernel->getCanonicalDecl(), given).first->second;
  if (known.grid != given.grid) known.grid.reset();
  if (known.block != given.block) known.block.reset();
}

void Evaluator::complete(LaunchRequest& request) {
  if (request.kernel != nullptr && !request.kernel->hasBody() && isLive() && !isSurveying_ &&
      machine_.muted == 0)
    request.kernel = linker_.definitionOf(request.kernel);
  // Such a kernel's launch counts clusters.
  tryShape(terms_, declaredShape(request.kernel, "cudalint.block_size"), request.block);
  const std::optional<Shape> cluster = declaredShape(request.kernel, "cudalint.cluster_size");
  for (unsigned axis = 0; cluster && !request.isAssumed && axis < 3; ++axis)
    if ((*cluster)[axis] != 1)
      request.grid[axis] = terms_.mul(request.grid[axis], (*cluster)[axis]);
  tryShape(terms_, options_.whatIf.grid, request.grid);
  tryShape(terms_, options_.whatIf.block, request.block);
}

void Evaluator::launch(LaunchRequest request) {
  complete(request);
  if (!isLive()) return;
  if (machine_.kernel != nullptr) {
    launchChild(request);
    return;
  }
  const std::vector<KernelArgument> arguments = flatten(request);
  llvm::SetVector<const Buffer*> written;
  auto mayWriteAll = [&] {
    for (const KernelArgument& argument : arguments)
      written.insert_range(machine_.reachableFrom(argument.value));
    for (const auto& [variable, address] : statics_)
      for (const Buffer* buffer : machine_.reachableFrom(address))
        if (buffer->space == Space::Device || buffer->space == Space::Managed)
          written.insert(buffer);
  };
  auto forgetWritten = [&] {
    for (const Buffer* buffer : written)
      if (isGlobal(*buffer)) machine_.scramble(*buffer);
  };
  tensors_.noteLaunch();
  if (isSurveying_) return surveyLaunch(request);
  if (machine_.muted != 0) {
    mayWriteAll();
    return forgetWritten();
  }

  std::vector<const void*> key{request.kernel,
                               request.sharedBytes ? request.sharedBytes->plain : nullptr};
  for (Term extent : llvm::concat<const Term>(request.grid, request.block))
    key.push_back(extent->plain);
  for (const KernelArgument& argument : arguments)
    for (Term part : {argument.value.term, argument.value.second})
      key.push_back(part ? part->plain : nullptr);
  const auto known = knownRuns_.find(key);
  std::shared_ptr<const KernelRun> run =
      known != knownRuns_.end() ? known->second : runKernel(request, arguments);

  for (const Access& access : run->accesses)
    if (access.writes()) written.insert(access.buffer);
  written.insert_range(run->handedOver);
  if (!run->isComplete) mayWriteAll();
  for (const Buffer* buffer :
       run->isComplete ? run->handedOver.getArrayRef() : written.getArrayRef())
    machine_.recordEscape(*buffer, false);
  for (const Access& access : run->accesses)
    if (access.writes()) machine_.forgetPointersUnder(access);
  forgetWritten();
  if (known == knownRuns_.end()) {
    // A value from the host is stale for one thread once another has written over it.
    if (llvm::any_of(written,
                     [&](const Buffer* buffer) { return machine_.trusted.contains(buffer); }))
      run = runKernel(request, arguments);
    if (machine_.trusted.empty()) knownRuns_[key] = run;
  }
  machine_.host->launches.push_back(
      {machine_.occurrence(request.site), run, request.isAssumed, request.isCall, request.stream});
  Launch& made = machine_.host->launches.back();
  made.device = tensors_.deviceInForce();
  made.ordinal = machine_.device();
  made.mayBeCooperative = request.mayBeCooperative;
  made.hasAttributes = request.hasAttributes;
  made.isNode = request.isNode;
}

} // namespace cudalint
