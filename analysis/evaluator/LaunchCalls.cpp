// Launches that are calls: of the runtime, of the driver, and those that add a node to a graph.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/source/Declarations.h"

using namespace clang;

namespace cudalint {

static constexpr int64_t kDim3Size = 3 * sizeof(unsigned), kWord = sizeof(void*);

/// The position of the array of the kernel's arguments, or of the struct that has it.
static unsigned positionOfArray(const ApiFunction& api) {
  return api.role == ApiFunction::LaunchesByDriver ? 9
         : api.role == ApiFunction::AddsKernelNode ? 4
         : api.role == ApiFunction::Launches       ? 3
                                                   : 2;
}

Value Evaluator::configure(LaunchRequest& request, const Call& call, const ApiFunction& api) {
  auto load = [&](const Value& record, int64_t offset, QualType type) {
    return machine_.load(machine_.advance(record, offset), type);
  };
  const Value array = call.scalar(machine_, positionOfArray(api));
  request.mayBeCooperative = api.isCooperative;
  if (api.role == ApiFunction::AddsKernelNode) {
    // cudaKernelNodeParams has the kernel, the grid, the block, the shared size and the arguments.
    request.pointer = load(array, 0, ast_.VoidPtrTy);
    request.grid = dimensionsAt(machine_.advance(array, kWord));
    request.block = dimensionsAt(machine_.advance(array, kWord + kDim3Size));
    request.sharedBytes =
        machine_.asInteger(load(array, kWord + (2 * kDim3Size), ast_.UnsignedIntTy));
    request.isNode = request.mayBeCooperative = true;
    request.stream = machine_.unknown(ast_.VoidPtrTy);
    return load(array, (2 * kWord) + (2 * kDim3Size), ast_.VoidPtrTy);
  }
  const bool isConfigured =
      api.role == ApiFunction::LaunchesEx || api.role == ApiFunction::LaunchesExC;
  request.pointer = call.scalar(machine_, isConfigured ? 1 : 0);
  if (isConfigured) {
    // cudaLaunchConfig_t has the grid, the block, the shared size, the stream and the attributes.
    const Value configuration = call.scalar(machine_, 0);
    request.grid = dimensionsAt(configuration);
    request.block = dimensionsAt(machine_.advance(configuration, kDim3Size));
    request.sharedBytes =
        machine_.asInteger(load(configuration, 2 * kDim3Size, ast_.getSizeType()));
    request.stream = load(configuration, (2 * kDim3Size) + kWord, ast_.VoidPtrTy);
    request.mayBeCooperative = request.hasAttributes =
        !isFalse(load(configuration, (2 * kDim3Size) + (3 * kWord), ast_.UnsignedIntTy).term);
  } else if (api.role == ApiFunction::LaunchesByDriver) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      request.grid[axis] = call.integer(machine_, 1 + axis);
      request.block[axis] = call.integer(machine_, 4 + axis);
    }
    request.sharedBytes = call.integer(machine_, 7);
    request.stream = call.scalar(machine_, 8);
  } else {
    request.grid = dimensionsAt(call.arguments[1].value);
    request.block = dimensionsAt(call.arguments[2].value);
    request.sharedBytes = call.integer(machine_, 4);
    request.stream = call.scalar(machine_, 5);
  }
  return array;
}

/// CUDA copies each argument from the host, with the size of the kernel's parameter.
void Evaluator::takeArguments(LaunchRequest& request, const Call& call, const ApiFunction& api,
                              const Value& array) {
  ApiCall misuse{machine_.occurrence(call.site), &api};
  for (const auto [index, parameter] : llvm::enumerate(request.kernel->parameters())) {
    const QualType type = parameter->getType();
    const Value address =
        machine_.load(machine_.advance(array, int64_t(index) * kWord), ast_.VoidPtrTy);
    request.arguments.push_back(type->isRecordType() ? address : machine_.load(address, type));
    const auto targets = machine_.program.targetsOf(address);
    const Buffer* holder = targets.size() == 1 ? targets[0].buffer : nullptr;
    Term size = terms_.constant(machine_.sizeOf(type));
    if (holder != nullptr && holder->space == Space::Device)
      misuse.operands.push_back({.side = Operand::Host,
                                 .argument = positionOfArray(api),
                                 .start = address,
                                 .bytes = size,
                                 .isDense = false,
                                 .isQueued = false});
    else if (holder != nullptr && holder->isVariable &&
             constantOf(holder->size).value_or(INT_MAX) < size->value)
      misuse.requirements.push_back(
          {Requirement::Bytes, positionOfArray(api), holder->size, size, nameOf(*parameter)});
  }
  if ((!misuse.operands.empty() || !misuse.requirements.empty()) && machine_.isRecording())
    machine_.host->calls.push_back(std::move(misuse));
}

bool Evaluator::launchByCall(const Call& call, const ApiFunction& api) {
  const bool isDirect = api.role == ApiFunction::LaunchesEx;
  if (machine_.kernel != nullptr ||
      call.arguments.size() < positionOfArray(api) + (isDirect ? 0 : 1))
    return false;
  LaunchRequest request{.site = call.site, .isCall = true};
  const Value array = configure(request, call, api);
  bool isLaunched = false;
  forEachFunctionAt(request.pointer, [&](const FunctionDecl* kernel) {
    request.kernel = kernel;
    isLaunched |= launchByCall(call, api, request, array);
    return Value();
  });
  return isLaunched;
}

bool Evaluator::launchByCall(const Call& call, const ApiFunction& api, LaunchRequest request,
                             const Value& array) {
  const bool isDirect = api.role == ApiFunction::LaunchesEx;
  // A module's kernel is out of sight, and the driver also takes arguments packed into one buffer.
  if ((request.kernel == nullptr && api.role != ApiFunction::Launches &&
       api.role < ApiFunction::LaunchesEx) ||
      (api.role == ApiFunction::LaunchesByDriver && isFalse(array.term)))
    return false;
  if (request.isNode) {
    machine_.host->editsGraphs = true;
    call.storeAt(machine_, 0, {});
  }
  if (request.kernel == nullptr) {
    machine_.handOver(isDirect ? Value() : array, nullptr, false, true);
  } else if (!isDirect) {
    takeArguments(request, call, api, array);
  } else {
    if (call.arguments.size() < request.kernel->getNumParams() + 2) return false;
    for (const auto [index, parameter] : llvm::enumerate(request.kernel->parameters()))
      request.arguments.push_back(
          parameter->getType()->isRecordType()
              ? call.arguments[index + 2].value
              : convert(call.scalar(machine_, index + 2), parameter->getType(), nullptr));
  }
  launch(request);
  return true;
}

} // namespace cudalint
