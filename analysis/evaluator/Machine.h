#pragma once

#include "analysis/evaluator/Memory.h"
#include "analysis/facts/Program.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <map>
#include <span>

namespace cudalint {

/// All the paths that reach a point, merged.
struct State {
  Memory memory;
  const Path* path = nullptr;
  bool isLive = true;
};

/// A scalar within a struct or an array.
struct Leaf {
  int64_t offset;
  Scalar scalar;
  clang::QualType type;
  std::string path; ///< Such as ".size.x".
};

/// The abstract machine that both sides' code runs on: values, memory, paths, and the recording of
/// facts. It knows types, and nothing of statements or expressions.
class Machine {
public:
  explicit Machine(Program& facts) : program(facts), terms(facts.terms), ast(facts.ast) {}

  Program& program;
  Terms& terms;
  clang::ASTContext& ast; ///< The root's, for built-in types.
  clang::ASTContext& astOf(Site site) const { return program.linker.trees.of(site); }
  clang::ASTContext& astOf(clang::QualType type) const { return program.linker.trees.of(type); }

  State state;
  const CallStack* stack = nullptr;
  const Repetition* loop = nullptr;
  HostRun* host = nullptr;
  KernelRun* kernel = nullptr; ///< Set while a kernel runs.
  /// Above zero during trial runs of a loop, which record no facts.
  unsigned muted = 0;
  /// Counts paths that ended by `exit`, `throw` or a failed assertion.
  unsigned deaths = 0;
  /// Counts atomic accesses and volatile loads, by which threads can wait for each other.
  unsigned polls = 0;
  Occurrence firstFence; ///< Of the running kernel.
  /// A variable that holds the ordinal of the host thread's current device.
  Value currentDevice;
  bool hasMadeBarrier = false; ///< The running kernel has set up an mbarrier.
  bool isInLoop = false;
  /// How often each site has been recorded since the running code's accesses became too many.
  std::map<Site, unsigned> lateAccesses;
  /// The buffers whose values from the host the running kernel has read.
  llvm::SmallPtrSet<const Buffer*, 4> trusted;

  /// What the texts of the command line have been parsed to, by their address and the size of the
  /// result.
  llvm::DenseMap<std::pair<Term, int64_t>, Value> parsedArguments;
  /// The variables and temporaries of the open scopes, oldest first.
  struct Owned {
    unsigned buffer;
    clang::QualType destroyAs; ///< Null if no destructor is to run.
  };
  std::vector<Owned> owned;
  /// For each store at a place that is not followed, its buffer and the allocation that it stored.
  std::vector<std::pair<const Buffer*, const Buffer*>> scattered;
  /// Those whose pointers a kernel has stored, or were in memory that may have been overwritten.
  /// They may still be there.
  llvm::DenseSet<const Buffer*> forgotten;

  // Values.cpp
  Scalar scalarOf(clang::QualType type) const;
  /// Zero for a type that has no constant size.
  int64_t sizeOf(clang::QualType type) const;
  /// The scalars of a type, up to a limit. Returns whether that is all of them.
  bool leavesOf(clang::QualType type, llvm::SmallVectorImpl<Leaf>& leaves) const;
  std::optional<Leaf> leafAt(clang::QualType type, int64_t offset) const;
  Value number(Wide value) { return Value::integer(terms.constant(value)); }
  Value zero(Scalar scalar);
  Value unknown(Scalar scalar, SymbolKind kind = Unknown, Term basis = nullptr);
  Value unknown(clang::QualType type) { return unknown(scalarOf(type)); }
  /// A result that is not known but for what it depends on.
  Value resultOf(const Symbol* function, Scalar scalar, llvm::ArrayRef<Value> arguments);
  /// The one data function of that name, for arithmetic that is not followed.
  const Symbol* functionNamed(llvm::StringRef name, IntType type = kLong);
  Term asInteger(const Value& value, IntType type = kLong);
  /// One term that identifies any value.
  Term token(const Value& value);
  /// The same for the struct at an address.
  Term token(const Value& address, clang::QualType type);
  Term isNonZero(const Value& value);
  Value select(Term condition, const Value& a, const Value& b);
  Value pointerTo(const Buffer& buffer);
  Value advance(const Value& pointer, Term bytes);
  Value advance(const Value& pointer, int64_t bytes);
  /// The address of `pointer[index]`, marked as written at `site`.
  Value element(const Value& pointer, Term index, int64_t elementSize, Site site);

  // Storage.cpp
  Buffer& allocate(Space space, Term size, clang::QualType element, Site site, Fill::Kind fill);
  /// A variable or a temporary of the running side.
  Buffer& declare(clang::QualType type, Site site, Fill::Kind fill = Fill::Unset);
  /// Memory of a caller out of sight, which exists on every path.
  Value external(clang::QualType pointee, std::string name, Site site);
  /// Makes a buffer's present contents those of every path that has not written it.
  void makeInitial(const Buffer& buffer);
  const Contents* contentsIn(const Memory& memory, unsigned buffer) const;
  Value read(const Buffer& buffer, const Contents& contents, int64_t offset, Scalar scalar);
  /// A site makes the load or the store a fact.
  Value load(const Value& address, Scalar scalar, Site site = {});
  Value load(const Value& address, clang::QualType type, Site site = {}) {
    return load(address, scalarOf(type), site);
  }
  void store(const Value& address, Scalar scalar, const Value& given, Site site = {});
  void store(const Value& address, clang::QualType type, const Value& value, Site site = {}) {
    store(address, scalarOf(type), value, site);
  }
  void copyObject(const Value& target, const Value& source, clang::QualType type);
  /// `bytes` is null where the extent is not known.
  void copyBytes(const Value& target, const Value& source, Term bytes);
  void refill(const Value& target, Term bytes, Fill::Kind fill);
  /// Forgets the numbers in a buffer that a kernel writes. Its pointers are taken to stay.
  void scramble(const Buffer& buffer);
  /// A kernel has made a store, which may have replaced a pointer that the host put there.
  void forgetPointersUnder(const Access& store);
  Contents& edit(const Buffer& buffer);
  Fill freshFill(Fill::Kind kind) {
    return {.kind = kind, .version = kind == Fill::Zero ? 0 : ++versions_};
  }
  /// Forgets all that refers to the last entry point's buffers.
  void resetMemory();

  // StandIns.cpp
  /// The allocation of a known size that a pointer certainly points to the start of, or null.
  const Buffer* wholeAllocation(const Value& pointer) const;
  /// A pointer from a table of allocations.
  Value entryOf(Fill table, Term offset);
  /// A store at a place that is not followed.
  void storeAnywhere(const Buffer& buffer, Term offset, const Value& value);
  /// The pointer itself, unless nothing is known of its buffer.
  Value standInFor(const Value& pointer, clang::QualType pointee, llvm::StringRef name, Site site);

  // Escapes.cpp
  /// The buffers that a pointer refers to, directly or through pointers stored in them.
  std::vector<const Buffer*> reachableFrom(const Value& pointer);
  /// Code out of sight gets the pointer, and writes `bytes` there (null for any number of them).
  void handOver(const Value& pointer, Term bytes, bool mayWrite, bool mayKeep);
  /// The analysis has lost track of a copy of the pointer.
  void escape(const Value& pointer);
  bool hasEscaped(const Buffer& buffer) const { return escaped_.contains(buffer.id); }
  /// Something may have written through a pointer that was lost.
  void forgetEscaped();
  /// The user's own code runs out of sight. It can reach every variable of the program.
  void callOutOfSight(Site site);
  bool hasCalledOutOfSight() const { return calledOutOfSight_; }

  // Paths.cpp
  const Path* extend(const Path* path, Term condition);
  void assume(Term condition);
  void die();
  /// Whether a condition holds, if it is a constant or the running path has tested it.
  std::optional<bool> decide(Term condition);
  /// A pointer, without the choices that the running path has made.
  Value onPath(Value pointer);
  /// Runs both sides of a condition and merges them.
  Value branch(Term condition, llvm::function_ref<Value()> yes, llvm::function_ref<Value()> no);
  State join(State a, State b);
  /// Joins states that left one construct in this order, and the running one, into that.
  void joinAll(std::vector<State> states);
  Memory merge(Term condition, const Memory& a, const Memory& b);

  // Facts, in Paths.cpp.
  bool isRecording() const { return muted == 0 && state.isLive; }
  const CallStack* push(Site call, const clang::FunctionDecl& callee);
  Occurrence occurrence(Site site) { return {site, stack, state.path, ++order_, loop}; }
  /// Returns the facts that it added.
  std::span<Access> recordAccess(Access::Kind kind, const Value& address, int64_t size, Site site,
                                 Term stored = nullptr);
  void recordExit(Site site, bool endsThread);
  void recordFence(Site site);
  void recordOpaqueSync(Site site);
  void recordCall(const ApiFunction& function, std::vector<Value> arguments, Site site);
  void recordEscape(const Buffer& buffer, bool isKept, bool mayWrite = true);
  void recordOtherCall(Site site, bool mayWait = true);
  void recordUse(PointerUse::Kind kind, const Value& pointer, Site site);
  /// The ordinal of the current device.
  Term device() { return asInteger(load(currentDevice, ast.IntTy), kInt); }
  /// With `losesFacts`, what follows or what is skipped goes unrecorded.
  void giveUp(Site site, llvm::StringRef reason, bool losesFacts = false);

private:
  Value readFill(const Buffer& buffer, Fill fill, Term offset, Scalar scalar);
  Value readAnywhere(const Buffer& buffer, const Contents& contents, Term offset, Scalar scalar);
  /// Copies a large struct that fills its buffer, so that its unread fields stay the same values.
  bool copyWhole(const Value& target, const Value& source, int64_t size);
  void markEscaped(const Buffer& buffer);
  /// Whether other threads can change the buffer under the running code.
  bool isContended(const Buffer& buffer) const;
  ContentsPointer mergeContents(const Buffer& buffer, Term condition, const Contents& a,
                                const Contents& b);

  llvm::DenseMap<unsigned, ContentsPointer> initial_;
  /// By version, offset (or -1 for a function of it) and the scalar's shape.
  llvm::DenseMap<std::tuple<unsigned, int64_t, unsigned>, Value> fillValues_;
  /// By a place in a table and the table's version, or by an unknown pointer and 0.
  llvm::DenseMap<std::pair<Term, unsigned>, Value> standIns_;
  llvm::StringMap<const Symbol*> functions_;
  llvm::DenseSet<unsigned> escaped_;
  std::vector<unsigned> escapedInitial_; ///< Those with initial contents to forget, in order.
  bool calledOutOfSight_ = false;
  unsigned versions_ = 0;
  unsigned order_ = 0;
};

} // namespace cudalint
