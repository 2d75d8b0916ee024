#pragma once

#include "analysis/Analysis.h"
#include "analysis/evaluator/Budgets.h"
#include "analysis/evaluator/CallGraph.h"
#include "analysis/evaluator/Lifecycle.h"
#include "analysis/models/torch/TensorStore.h"

#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/MapVector.h>

#include <map>

namespace cudalint {

/// The parts of a `for`, `while`, `do` or range loop.
struct Loop {
  const clang::Stmt* site = nullptr;
  const clang::Stmt* conditionVariable = nullptr;
  const clang::Expr* condition = nullptr;
  const clang::Stmt* element = nullptr; ///< A range loop's variable.
  const clang::Stmt* body = nullptr;
  const clang::Expr* increment = nullptr;
};

/// Runs the AST of host and device code on the Machine.
class Evaluator {
public:
  Evaluator(Program& program, CallGraph& calls, const AnalysisOptions& options)
      : machine_(program), terms_(program.terms), ast_(program.ast), linker_(program.linker),
        calls_(calls), options_(options) {}

  // EntryPoints.cpp. Parameters are inputs if nothing in the file calls the function, and unknown
  // if something does.
  void runOnHost(const clang::FunctionDecl& function, Fill::Kind parameters);
  void runOnDevice(const clang::FunctionDecl& function, Fill::Kind parameters);
  bool hasVisited(const clang::FunctionDecl& function) const {
    return visited_.contains(&function);
  }
  /// Whether a call of a function was met, and a budget kept it from being followed.
  bool isCutOff(const clang::FunctionDecl& function) const { return cutOff_.contains(&function); }
  /// Runs the kernels of other files that device code has launched, since their shapes are known
  /// here.
  void runForeignChildren();
  /// Runs on its own each function whose callers lead it to a launch with no known shape.
  void runUnsizedLaunchers();
  /// The same for each kernel whose threads meet, and whose launches still have no known block.
  void runUnsizedKernels();
  /// Adds to the program which functions were run, and which of them need no other run.
  void listFollowed();
  /// Whether device code that has been run launches a kernel.
  bool isChild(const clang::FunctionDecl& kernel) const {
    return childShapes_.contains(kernel.getCanonicalDecl());
  }

private:
  friend class LoopSummary;
  struct LaunchRequest;

  /// Where `break` or `continue` goes, and the states that went there.
  struct Jumps {
    size_t scopeDepth = 0;
    std::vector<State> states = {};
  };

  /// One inlined call.
  struct Frame {
    const clang::FunctionDecl* function = nullptr;
    Frame* caller = nullptr;
    unsigned depth = 0;
    /// The address of each variable, or of what a reference refers to.
    llvm::DenseMap<const clang::Decl*, Value> variables{};
    llvm::DenseMap<const clang::OpaqueValueExpr*, Value> bound{};
    Value self = {}, result = {};
    Jumps returns = {};
    Jumps* breaks = nullptr;
    Jumps* continues = nullptr;
    std::map<const clang::LabelDecl*, std::vector<State>> gotos = {};
    unsigned gotoCount = 0;
  };

  /// Ends the lifetimes of what is declared while it exists.
  class Scope {
  public:
    explicit Scope(Evaluator& evaluator)
        : evaluator_(evaluator), depth_(evaluator.machine_.owned.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      evaluator_.unwind(depth_);
      evaluator_.machine_.owned.resize(depth_);
    }

  private:
    Evaluator& evaluator_;
    size_t depth_;
  };

  bool isLive() const { return machine_.state.isLive; }
  bool isSurplusInstance(const clang::FunctionDecl& function);
  void beginRun(const clang::FunctionDecl& function);
  void runFromOutside(const clang::FunctionDecl& function, Fill::Kind parameters);
  /// The shapes that suit the tensors of a function, by a trial run.
  std::vector<ShapePlan> planTensors(const clang::FunctionDecl& function, Fill::Kind parameters);
  llvm::SmallVector<Value> entryArguments(const clang::FunctionDecl& function, Fill::Kind fill);
  /// Calls a function as its caller out of sight would. Returns the result.
  Value callFromOutside(const clang::FunctionDecl& function, const Value& self,
                        llvm::ArrayRef<Value> arguments);
  void endRun();
  /// These calls may have launches that are not followed, or not with their sizes.
  void loseTrack(const CallStack* stack);

  // Lifecycles.cpp
  /// Runs a function on an object that its type's own functions have set up, and then releases the
  /// object. Returns false if the function works on no object that owns buffers.
  bool runInLifecycle(const clang::FunctionDecl& function);
  const Lifecycle* lifecycleOf(clang::QualType type, const clang::FunctionDecl& user);
  void chooseSetups(Lifecycle& life, llvm::ArrayRef<const clang::FunctionDecl*> operations);
  void surveyOperations(Lifecycle& life, llvm::ArrayRef<const clang::FunctionDecl*> operations);
  /// A survey runs no kernel, and takes it to write what it is given to write.
  void surveyLaunch(const LaunchRequest& request);
  Value makeObject(const Lifecycle& life);
  Value operate(const clang::FunctionDecl& operation, const Lifecycle& life, const Value& object);
  /// Leaves to a caller the fields of one kind that are still blank, but for those at `kept`.
  void openBlankFields(const Value& object, Value::Kind kind, llvm::ArrayRef<int64_t> kept = {});
  /// The allocations that an object leads to.
  std::vector<const Buffer*> buffersOf(const Value& object);
  void endLifecycle(const Lifecycle& life, const clang::FunctionDecl& user, const Value& object);

  // Expressions.cpp
  /// A scalar's value, or the address of an lvalue or of an aggregate.
  Value evaluate(const clang::Expr* expression);
  Value evaluateNode(const clang::Expr* expression);
  Value evaluateCast(const clang::CastExpr* cast);
  Value evaluateMember(const clang::MemberExpr* member);
  Value evaluateConstant(const clang::Expr* expression);
  Value evaluateUnmodelled(const clang::Expr* expression);
  Value choose(const clang::AbstractConditionalOperator* choice,
               llvm::function_ref<Value(const clang::Expr*)> side);
  Value toBase(Value address, const clang::CastExpr* cast);
  Value convert(const Value& value, clang::QualType type, const clang::Stmt* origin);
  Value fieldOf(const Value& object, const clang::FieldDecl* field);
  Term test(const clang::Expr* condition);

  // Operators.cpp
  Value evaluateUnary(const clang::UnaryOperator* unary);
  Value evaluateBinary(const clang::BinaryOperator* binary);
  Value evaluateAssignment(const clang::BinaryOperator* assignment);
  Value arithmetic(clang::BinaryOperatorKind kind, clang::QualType type, Value a, Value b,
                   const clang::Expr* origin);
  Value compare(const clang::BinaryOperator* comparison, Value a, Value b);

  // Variables.cpp
  Value addressOf(const clang::DeclRefExpr* reference);
  Value staticVariable(const clang::VarDecl* variable);
  Value sharedVariable(const clang::VarDecl* variable);
  std::optional<Value> builtinMember(const clang::Expr* expression);
  Value constantObject(Site site, Space space, clang::QualType type);
  void declare(const clang::VarDecl* variable);
  void nameValue(const Value& value, const clang::NamedDecl* variable, clang::QualType type);
  /// An allocation with no type takes that of the first pointer to its start. Returns it.
  Buffer* adoptElementType(const Value& pointer, clang::QualType type);

  // Objects.cpp
  void initialize(const Value& address, clang::QualType type, const clang::Expr* initializer);
  /// Returns false if the expression is not one that builds its aggregate in place.
  bool buildInPlace(const Value& address, const clang::Expr* expression);
  void initializeList(const Value& address, clang::QualType type,
                      llvm::ArrayRef<const clang::Expr*> parts);
  void initializeLambda(const Value& address, const clang::LambdaExpr* lambda);
  void construct(const Value& address, const clang::CXXConstructExpr* construction);
  void initializeMembers(const clang::CXXConstructorDecl* constructor);
  void copyRecorded(const Value& target, const clang::Expr* targetSite, const Value& source,
                    const clang::Expr* sourceSite);
  Value temporary(const clang::Expr* expression);
  Value evaluateNew(const clang::CXXNewExpr* allocation);
  /// The type whose destructor `delete` runs.
  clang::QualType destroyedType(const Value& pointer, clang::QualType written);
  void destroy(const Value& address, clang::QualType type, Site site);
  void unwind(size_t depth);
  void setVirtualTable(const Value& address, const clang::CXXConstructExpr* construction);

  // Owners.cpp
  /// What the library's smart pointers do that runs the user's code.
  std::optional<Value> performOwnership(const Call& call);
  std::optional<Value> makeOwned(const Call& call);
  /// Returns false if the constructor that a factory would call cannot be told, or has no body.
  bool constructFrom(const Call& call, const Value& address, clang::QualType type);
  void adopt(const Value& owner, clang::QualType type, const Value& held,
             const Call::Argument* deleter, Site site);
  void disown(const Value& owner, clang::QualType type, Site site);
  void runDeleter(const clang::FunctionDecl* deleter, const Value& closure, const Value& held,
                  Site site);
  void destroyOwner(const Value& address, clang::QualType type, Site site);

  // Forwarding.cpp
  /// Runs the function of a new `std::thread` at once, if that is a way in which it can run.
  bool runThread(const Call& call);
  /// A library's function passes these arguments on. Nothing if they do not suit the parameters.
  std::optional<llvm::SmallVector<Value>> forward(const Call& call, size_t first,
                                                  const clang::FunctionDecl& callee);

  // Calls.cpp
  Value evaluateCall(const clang::CallExpr* expression, const Value& slot);
  void bindArguments(Call& call, llvm::ArrayRef<const clang::Expr*> arguments);
  const clang::FunctionDecl* functionAt(const Value& pointer);
  /// Runs `use` for each function that a pointer may be, on the path that chooses it. It gets null
  /// for one that is not known.
  Value forEachFunctionAt(const Value& pointer,
                          llvm::function_ref<Value(const clang::FunctionDecl*)> use);
  Value callThroughPointer(const clang::CallExpr* expression, const Value& slot);
  /// Whether the running side can call a function with so many arguments.
  bool canCall(const clang::FunctionDecl& callee, size_t arguments) const;
  bool isBuiltOnHost(const Value& object);
  /// Null if it is not known.
  clang::QualType dynamicTypeOf(const Value& object);
  Value perform(const Call& call);
  Value performLibrary(const Call& call);
  bool invokeInOneThread(const Call& call);
  bool canInline(const clang::FunctionDecl* function, Site site);
  Value inlineCall(const clang::FunctionDecl* function, Site site, const Value& self,
                   llvm::ArrayRef<Value> arguments, const Value& slot);
  void bindCaptures(const clang::CXXMethodDecl* method);

  // Statements.cpp
  void execute(const clang::Stmt* statement);
  void executeBlock(const clang::CompoundStmt* block);
  void executeChain(llvm::ArrayRef<const clang::IfStmt*> arms);
  void executeIf(const clang::IfStmt* statement);
  void executeSwitch(const clang::SwitchStmt* statement);
  void executeReturn(const clang::ReturnStmt* statement);
  void executeGoto(const clang::GotoStmt* statement);
  void executeAssembly(const clang::AsmStmt* statement);
  void jump(Jumps& target);
  /// Rises whenever a path leaves the running statement by another way than its end.
  size_t exitCount() const;

  // Loops.cpp
  void executeLoop(const clang::Stmt* statement);
  void runLoop(const Loop& loop);
  unsigned unrollLimit(const Loop& loop);
  bool runsOnce(const Loop& loop);
  Term testLoop(const Loop& loop);
  /// Runs the body and the increment.
  void runIteration(const Loop& loop, Jumps& breaks);

  // LaunchCalls.cpp
  bool launchByCall(const Call& call, const ApiFunction& api);
  bool launchByCall(const Call& call, const ApiFunction& api, LaunchRequest request,
                    const Value& array);
  /// Reads the shape and the stream. Returns the array of the arguments' addresses, if there is
  /// one.
  Value configure(LaunchRequest& request, const Call& call, const ApiFunction& api);
  void takeArguments(LaunchRequest& request, const Call& call, const ApiFunction& api,
                     const Value& array);

  // Launches.cpp
  struct LaunchRequest {
    const clang::FunctionDecl* kernel = nullptr;
    Site site = {};
    Value pointer = {}; ///< To the kernel, if the launch does not name it.
    Dimensions grid = {}, block = {};
    Term sharedBytes = nullptr;
    Value stream = {};
    llvm::SmallVector<Value> arguments = {};
    bool isCall = false, isAssumed = false;
    bool mayBeCooperative = false, hasAttributes = false, isNode = false;
  };
  void launchBySyntax(const clang::CUDAKernelCallExpr* expression);
  Dimensions dimensionsAt(const Value& address);
  /// Finds the kernel's definition, and the shape that it or the options impose.
  void complete(LaunchRequest& request);
  void launch(LaunchRequest request);
  void launchChild(const LaunchRequest& request);
  std::vector<KernelArgument> flatten(const LaunchRequest& request);
  /// Why a launch's kernel is not run, or nothing.
  llvm::StringRef obstacleTo(const LaunchRequest& request,
                             llvm::ArrayRef<KernelArgument> arguments);
  std::shared_ptr<KernelRun> runKernel(const LaunchRequest& request,
                                       const std::vector<KernelArgument>& arguments);

  Machine machine_;
  TensorStore tensors_{machine_};
  Terms& terms_;
  clang::ASTContext& ast_; ///< The root's, for built-in types.
  Linker& linker_;
  CallGraph& calls_;
  const AnalysisOptions& options_;

  Frame* frame_ = nullptr;
  llvm::SetVector<const clang::FunctionDecl*> entered_;
  llvm::DenseSet<const clang::FunctionDecl*> visited_; ///< For their own sake, and not to set up.
  llvm::DenseSet<const clang::Decl*> cutOff_, followedInPart_;
  /// By type and maker. Null where that sets up no buffer.
  std::map<std::pair<const void*, const void*>, std::unique_ptr<Lifecycle>> lifecycles_;
  bool isSurveying_ = false, isSettingUp_ = false;
  std::map<Site, const Buffer*> constants_; ///< Functions and string literals.
  std::map<Site, size_t> templateSteps_;    ///< What each template's instances have taken.
  // These start afresh with each entry point.
  llvm::DenseMap<const clang::Decl*, Value> statics_;
  std::map<std::vector<const void*>, std::shared_ptr<const KernelRun>> knownRuns_;
  std::map<std::pair<Site, Site>, LaunchHistory> histories_; ///< By launch and kernel.
  /// The constant shape that all of a kernel's launches from device code have.
  struct ChildShape {
    std::optional<Shape> grid, block;
  };
  llvm::MapVector<const clang::FunctionDecl*, ChildShape> childShapes_;
  llvm::DenseSet<const Buffer*> heldAtEnd_;
  StepBudget hostSteps_;
  std::map<Site, StepBudget> kernelSteps_; ///< The instances of a template share one.
  StepBudget* steps_ = &hostSteps_;
  // These start afresh with each kernel.
  llvm::DenseMap<const clang::Decl*, Value> shared_; ///< Null is the key of dynamic shared memory.
  unsigned unrolled_ = 1; ///< The product of the trip counts of the enclosing unrolled loops.
  unsigned nesting_ = 0;
};

} // namespace cudalint
