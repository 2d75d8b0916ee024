#pragma once

#include "analysis/cuda/Architectures.h"
#include "analysis/facts/Effects.h"
#include "analysis/facts/Launch.h"
#include "analysis/facts/Tensor.h"
#include "analysis/facts/Transfer.h"
#include "analysis/linking/Linker.h"
#include "analysis/source/SourceMap.h"
#include "analysis/terms/Terms.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

#include <set>

namespace cudalint {

struct ApiCall : Occurrence {
  const ApiFunction* function = nullptr;
  std::vector<Value> arguments;
  Transfer transfer = {};
  const Buffer* allocated = nullptr;
  std::vector<Operand> operands = {};
  std::vector<Requirement> requirements = {};
  Term device = nullptr; ///< The current one.
};

/// A call of CUDA's libraries that is in no table, or a destructor that a library class runs. It
/// may do any work.
struct OtherCall : Occurrence {
  bool mayWait = true;
};

/// A value given to `printf` or to a stream.
struct Output : Occurrence {
  Value value;
  bool isStreamed = false;
};

/// Code that the evaluator does not follow gets a buffer, and may write it.
struct Escape : Occurrence {
  const Buffer* buffer = nullptr;
  bool isKept = false; ///< It may also release the buffer, at any time.
  bool mayWrite = true;
};

/// What the host does from one entry point.
struct HostRun {
  Site entry;
  /// Of a run on an object that cudalint has set up itself: the last function to release it.
  Site teardown = {};
  bool isMain = false;
  /// The entry's callers are in sight, but what they pass is not known. They may keep any rule.
  bool hasUnknownCallers = false;
  /// False if the evaluator lost a path, so that later events may be missing.
  bool isComplete = true;
  std::vector<Launch> launches;
  std::vector<ApiCall> calls;
  std::vector<Access> accesses;
  std::vector<Output> outputs;
  std::vector<Escape> escapes;
  std::vector<OtherCall> otherCudaCalls;
  std::vector<Occurrence> kernelCalls; ///< Through a pointer, with no `<<< >>>`.
  bool editsGraphs = false;            ///< A graph may do other work than was captured.
  bool resetsDevice = false;
  bool runsBrokenCode = false; ///< So a value that is not known may well be a constant.
  bool runsCodeAtExit = false; ///< By `atexit`, or as the destructor of a local static.
  /// The buffers that something still points to at the end, or nothing if the end is not reached.
  std::optional<llvm::DenseSet<const Buffer*>> reachableAtEnd;
  std::vector<Occurrence> callsOutOfSight; ///< Of the user's functions that have no body here.
  TorchFacts torch;
};

/// A place where the evaluator stopped following the program exactly.
struct GiveUp {
  Site site;
  llvm::StringRef reason;
  auto operator<=>(const GiveUp& other) const {
    return std::pair(site, std::string_view(reason)) <=>
           std::pair(other.site, std::string_view(other.reason));
  }
  bool operator==(const GiveUp&) const = default;
};

/// The facts of one file, the root, and of what it calls in others. They refer into the ASTs.
struct Program {
  explicit Program(TranslationUnit& root, OtherFiles* others = nullptr);

  clang::ASTContext& ast; ///< The root's.
  Linker linker;
  SourceMap source;
  std::vector<const clang::FunctionDecl*> functions; ///< All that the root's files define.
  /// Those of the root that no caller in another file speaks for, and those of other files that
  /// were run.
  std::vector<const clang::FunctionDecl*> inCharge;
  /// By `identityOf`, the functions that were followed to each of their launches, with its shape.
  /// By `lostCallOf`, those that were given tensors and not followed at all.
  std::vector<uint64_t> followed;
  Terms terms;
  Dimensions threadIdx = {}, blockIdx = {};
  Term deviceCount = nullptr;
  Term currentDevice = nullptr;

  /// By id. The first stands for null, and the next two for the streams whose handles are 1 and 2.
  std::deque<Buffer> buffers;
  static constexpr unsigned kLegacyStream = 1, kPerThreadStream = 2;
  const Buffer* defaultStream = nullptr; ///< One of those two, by the build's flags.
  std::deque<Tensor> tensors;
  /// The library functions that were called, each with a row like those of CUDA's own.
  llvm::StringMap<ApiFunction> libraryFunctions;
  std::vector<HostRun> runs; ///< An assumed launch is a run of its own.
  llvm::SetVector<GiveUp, std::vector<GiveUp>, std::set<GiveUp>> giveUps;
  llvm::StringSet<> launchedNames; ///< Of the kernels with a launch in the text, followed or not.
  /// The variable that an expression's value was first stored in.
  llvm::DenseMap<const clang::Stmt*, llvm::StringRef> variableNames;
  /// The 32-bit operations whose results the program keeps in 64-bit variables.
  llvm::DenseSet<const clang::Stmt*> widened;
  struct SizeOf {
    bool isOfPointer = false;
    bool isOfNumber = false;
  };
  /// The `sizeof` expressions, which are the origins of their constants.
  llvm::DenseMap<const clang::Stmt*, SizeOf> sizeOfs;
  llvm::BumpPtrAllocator arena; ///< Of paths, call stacks and subscripts.

  /// All the root's, and then those of other files that were run.
  std::vector<const clang::FunctionDecl*> functionsInSight() const;
  /// threadIdx.x to .z, then blockIdx.x to .z.
  Term coordinate(unsigned index) const {
    return index < 3 ? threadIdx[index] : blockIdx[index - 3];
  }
  /// The type of a buffer's elements as the user wrote it, or nothing.
  std::string elementName(const Buffer& buffer) const;

  struct Target {
    const Buffer* buffer; ///< Null where the pointer is not known.
    Term condition;
  };
  /// The buffers that a pointer may refer to. Null is left out.
  llvm::SmallVector<Target, 1> targetsOf(const Value& pointer);
};

/// The number of values that a launch gives a coordinate, by `Program::coordinate`'s index.
inline Term extentOf(const KernelRun& run, unsigned index) {
  return index < 3 ? run.blockDim[index] : run.gridDim[index - 3];
}

} // namespace cudalint
