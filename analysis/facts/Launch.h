#pragma once

#include "analysis/cuda/Api.h"
#include "analysis/facts/SyncPoint.h"
#include "analysis/facts/Value.h"

#include <memory>

namespace cudalint {

struct DeviceSwitch;

/// An allocation or a variable.
struct Buffer {
  unsigned id = 0;
  Space space = Space::Host;
  Term size = nullptr; ///< In bytes, or null if it is not known.
  std::string name = {};
  Occurrence origin = {};
  const ApiFunction* allocator = nullptr; ///< Null for variables and for containers' storage.
  const Buffer* storedIn = nullptr;       ///< Where a CUDA allocator put the pointer to it.
  const Buffer* displaced = nullptr;      ///< What that pointer held before.
  bool isParameter = false;
  bool isVariable = false;
  bool isDynamicShared = false;
  /// It stands for a buffer that the evaluator lost track of, which other ids may also stand for.
  bool isStandIn = false;
  /// Of a tensor's elements: the id of the first buffer for them. Each element size has its own.
  unsigned storage = 0;
  /// Its size may be a multiple of `size`: a tensor may have dimensions that the code never reads.
  bool mayBeLarger = false;
  bool mayBeOriginal = false; ///< It is a copy that is made only if the tensor needs converting.
  unsigned firstVersion = 0;  ///< Of what it holds before anything writes it.
  unsigned elementSize = 1;
  const void* elementType = nullptr; ///< Opaque here. See `Program::elementName`.
  unsigned alignment = 0;            ///< What the declaration of a shared variable asks for.
  Site recast = {}; ///< The first pointer variable that takes it for a type that needs more.
  Term pitch = nullptr, rowBytes = nullptr; ///< Of an allocation whose rows are padded.
  Term device = nullptr;                    ///< The one that was current when CUDA made it.
};

/// Whether all the threads of a launch share the buffer.
inline bool isGlobal(const Buffer& buffer) {
  return buffer.space != Space::Shared && buffer.space != Space::Local;
}

/// Whether two buffers come from one place in the program, with one size.
inline bool areAlike(const Buffer& a, const Buffer& b) {
  return a.origin.site == b.origin.site && a.size != nullptr && b.size != nullptr &&
         a.size->plain == b.size->plain;
}

struct Access : Occurrence {
  enum Kind : uint8_t { Read, Write, Atomic };
  Kind kind = Read;
  const Buffer* buffer = nullptr;
  Term offset = nullptr; ///< In bytes from the start of the buffer.
  unsigned size = 0;
  const Subscript* subscript = nullptr;
  bool isCertain = true; ///< The pointer refers to this buffer on every path.
  Term value = nullptr;  ///< What is loaded or stored, as one term. Null if it is not known.
  // Of an atomic access.
  enum Effect : uint8_t { Updates, Loads, Replaces };
  Effect effect = Updates;
  bool isBlockScoped = false;
  bool isAsync = false;       ///< A write that happens at some time before its thread waits for it.
  bool endsAtBarrier = false; ///< Of those: the wait is for the phase of the next BarrierStep.
  bool isReadOnly = false; ///< A read through the cache that does not see the kernel's own writes.
  unsigned alignment = 1;  ///< What the type needs of the address.

  bool writes() const { return kind == Write || (kind == Atomic && effect != Loads); }
};

/// A loop variable that is `start + counter * step`.
struct Induction : Occurrence {
  llvm::StringRef name;
  const Symbol* counter = nullptr;
  Term start = nullptr;
  Term step = nullptr;
};

struct KernelArgument {
  std::string name; ///< The parameter, or `parameter.field`.
  Value value;
  unsigned parameter = 0;
  unsigned offset = 0; ///< In bytes, within the parameter.
  unsigned size = 0;
  IntType type = {};
  bool isRestricted = false;
  bool pointsToConstant = false;
};

using Dimensions = std::array<Term, 3>;

/// How the host computed one extent of a grid, which shows the sizes that the code expects.
struct GridRule {
  bool roundsUp = false; ///< So the work need not fill its blocks.
  /// If it is some work divided by a constant tile and rounded up, those two.
  Term work = nullptr;
  Wide tile = 0;
  /// The blocks that the work asks for, if the launch takes the lesser of that and a cap.
  Term cappedWork = nullptr;
};

/// What device code does with a pointer, other than to access a buffer.
struct PointerUse : Occurrence {
  enum Kind : uint8_t { Frees, Prints, Calls, CallsVirtual, AccessesNull, AccessesUnset };
  Kind kind = Frees;
  /// For a virtual call, the object. Only one that the host has constructed is listed.
  const Buffer* buffer = nullptr;
};

/// A launch from device code.
struct ChildLaunch : Occurrence {
  std::string name;
  Dimensions grid = {}, block = {};
};

/// What the threads of a launch do. Launches with the same shape and arguments share one.
struct KernelRun {
  std::string name;
  Site kernel;
  /// Aliases, like the integer arguments, so that a check can ask about another launch.
  Dimensions gridDim = {}, blockDim = {};
  std::array<GridRule, 3> gridRules = {};
  Term sharedBytes = nullptr;
  std::vector<KernelArgument> arguments;
  std::vector<Access> accesses;
  std::vector<Induction> inductions;
  std::vector<SyncPoint> syncPoints;
  std::vector<Exit> exits;
  std::vector<Carry> carries;
  std::vector<CopyStep> copySteps;
  std::vector<BarrierStep> barrierSteps;
  std::vector<PointerUse> pointerUses;
  std::vector<ChildLaunch> children;
  /// Matrix products that add to a fragment which nothing has filled.
  std::vector<Occurrence> unfilledSums;
  /// Branches on a thread's coordinates that no thread can take, outside loops.
  std::vector<Occurrence> closedBranches;
  /// The order from which on synchronization that is not modelled may order accesses.
  unsigned opaqueFrom = ~0U;
  /// Fences go with atomic or volatile flags, which may order any access to global memory.
  bool hasHandshake = false;
  bool isKernel = true;     ///< False for a `__device__` function that is run on its own.
  unsigned firstSymbol = 0; ///< Older symbols are the host's.
  /// Buffers that were handed to code out of sight, which may have used any element.
  llvm::SmallSetVector<const Buffer*, 4> handedOver;
  /// Whether each of threadIdx.x to .z, then blockIdx.x to .z, is read.
  std::array<bool, 6> reads = {};
  /// False if there may be accesses that are not listed.
  bool isComplete = true;
  llvm::StringRef firstGiveUp; ///< Why that is.
  bool usesUnknownPointer = false;
  bool prints = false;
  unsigned staticSharedBytes = 0;
  std::optional<unsigned> launchBounds;
  std::array<unsigned, 3> cluster = {1, 1, 1}; ///< In blocks.

  /// The first access to a buffer, or null.
  const Access* firstAccessTo(const Buffer& buffer) const {
    const auto first = std::ranges::find(accesses, &buffer, &Access::buffer);
    return first != accesses.end() ? &*first : nullptr;
  }
  bool uses(const Buffer& buffer) const { return firstAccessTo(buffer) != nullptr; }
};

/// Whether a kernel is told a value, or one that is computed from it.
inline bool isArgument(const KernelRun& run, const Symbol* value) {
  return llvm::any_of(run.arguments, [&](const KernelArgument& argument) {
    return argument.value.kind == Value::Integer && mentions(argument.value.term, value);
  });
}

struct Launch : Occurrence {
  std::shared_ptr<const KernelRun> run;
  /// No launch is in sight: the shape is given by options or is an input.
  bool isAssumed = false;
  /// By `cudaLaunchKernel` or its like, which return the launch's status.
  bool isCall = false;
  Value stream = {};
  /// The file does launch the kernel, but only in code that its constants or `#if`s switch off.
  bool isSwitchedOff = false;
  /// It is in another file, and the way to it has lost sizes that a run from there may have.
  bool isProvisional = false;
  const DeviceSwitch* device = nullptr; ///< The latest of PyTorch's that is still in force.
  Term ordinal = nullptr;               ///< Of the current device.
  bool mayBeCooperative = false;
  bool hasAttributes = false; ///< Which may record an event, or let it start early.
  bool isNode = false;        ///< It is added to a graph, and does not run yet.
};

} // namespace cudalint
