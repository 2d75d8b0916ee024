// Which loops are unrolled, and their unrolling. LoopSummary takes the rest.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/evaluator/LoopSummary.h"
#include "analysis/source/Declarations.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {
namespace {

/// Enough for a loop that halves or doubles a 32-bit number.
constexpr unsigned kMaxScalingTrips = 34;
constexpr unsigned kMaxCountingTrips = 16;
constexpr unsigned kMaxRegisterArray = 8;
/// Enough for a loop that halves or doubles a number of threads.
constexpr unsigned kMaxTreeDepth = 11;
/// Bounds the product of the trip counts of nested unrolled loops.
constexpr unsigned kMaxUnrolled = 256;

bool isScaling(BinaryOperatorKind kind) {
  return kind == BO_Mul || kind == BO_Div || kind == BO_Shl || kind == BO_Shr;
}

bool restsOnInputs(Term condition) { return condition->plain->kinds == Input; }

bool refersTo(const Stmt* statement, const ValueDecl* variable) {
  const auto* reference = dyn_cast_or_null<DeclRefExpr>(statement);
  if (reference != nullptr) return reference->getDecl() == variable;
  return statement != nullptr && llvm::any_of(statement->children(), [&](const Stmt* child) {
           return refersTo(child, variable);
         });
}

/// Whether a statement multiplies or divides an integer variable in place, which has no closed
/// form.
bool scalesAVariable(const Stmt* statement) {
  if (statement == nullptr || isa<ForStmt, WhileStmt>(statement)) return false;
  if (const auto* assignment = dyn_cast<BinaryOperator>(statement);
      assignment != nullptr && assignment->isAssignmentOp() &&
      assignment->getType()->isIntegerType())
    if (const auto* target = dyn_cast<DeclRefExpr>(assignment->getLHS()->IgnoreParens())) {
      if (assignment->isCompoundAssignmentOp())
        return isScaling(BinaryOperator::getOpForCompoundAssignment(assignment->getOpcode()));
      const auto* value = dyn_cast<BinaryOperator>(assignment->getRHS()->IgnoreParenImpCasts());
      return value != nullptr && isScaling(value->getOpcode()) &&
             refersTo(value, target->getDecl());
    }
  return llvm::any_of(statement->children(), scalesAVariable);
}

/// Whether a statement indexes a thread's own short array of signed numbers, such as offsets. Only
/// a constant index keeps what is in that.
bool usesRegisterArray(const Stmt* statement) {
  if (statement == nullptr || isa<ForStmt, WhileStmt, AsmStmt>(statement)) return false;
  const auto* subscript = dyn_cast<ArraySubscriptExpr>(statement);
  const auto* name = subscript != nullptr
                         ? dyn_cast<DeclRefExpr>(subscript->getBase()->IgnoreImpCasts())
                         : nullptr;
  if (const auto* array = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
      array != nullptr && array->hasLocalStorage() && !hasSpecifier(*array, Specifier::Shared) &&
      subscript->getType()->isSignedIntegerType())
    if (const auto* type = dyn_cast<ConstantArrayType>(array->getType().getCanonicalType());
        type != nullptr && type->getZExtSize() <= kMaxRegisterArray)
      return true;
  return llvm::any_of(statement->children(), usesRegisterArray);
}

} // namespace

void Evaluator::executeLoop(const Stmt* statement) {
  const llvm::SaveAndRestore inLoop(machine_.isInLoop, true);
  const Scope scope(*this);
  if (const auto* counted = dyn_cast<ForStmt>(statement)) {
    execute(counted->getInit());
    runLoop({statement, counted->getConditionVariableDeclStmt(), counted->getCond(), nullptr,
             counted->getBody(), counted->getInc()});
  } else if (const auto* plain = dyn_cast<WhileStmt>(statement)) {
    runLoop({statement, plain->getConditionVariableDeclStmt(), plain->getCond(), nullptr,
             plain->getBody()});
  } else if (const auto* range = dyn_cast<CXXForRangeStmt>(statement)) {
    for (const Stmt* start : std::array<const Stmt*, 4>{range->getInit(), range->getRangeStmt(),
                                                        range->getBeginStmt(), range->getEndStmt()})
      execute(start);
    runLoop({statement, nullptr, range->getCond(), range->getLoopVarStmt(), range->getBody(),
             range->getInc()});
  } else {
    const auto* trailing = cast<DoStmt>(statement);
    const Loop loop{statement, nullptr, trailing->getCond(), nullptr, trailing->getBody()};
    const Path* before = machine_.state.path;
    const size_t exits = exitCount();
    Jumps breaks{machine_.owned.size()};
    runIteration(loop, breaks);
    bool repeats = true;
    if (loop.condition->isValueDependent() ||
        !loop.condition->EvaluateAsBooleanCondition(repeats, machine_.astOf(statement)) || repeats)
      runLoop(loop);
    machine_.joinAll(std::move(breaks.states));
    if (exitCount() == exits) machine_.state.path = before;
  }
}

Term Evaluator::testLoop(const Loop& loop) {
  execute(loop.conditionVariable);
  return loop.condition != nullptr ? test(loop.condition) : terms_.constant(1);
}

void Evaluator::runIteration(const Loop& loop, Jumps& breaks) {
  const Path* before = machine_.state.path;
  const size_t exits = exitCount() + breaks.states.size();
  Jumps continues{machine_.owned.size()};
  {
    const llvm::SaveAndRestore breakTarget(frame_->breaks, &breaks);
    const llvm::SaveAndRestore continueTarget(frame_->continues, &continues);
    const Scope scope(*this);
    execute(loop.element);
    execute(loop.body);
  }
  machine_.joinAll(std::move(continues.states));
  if (exitCount() + breaks.states.size() == exits) machine_.state.path = before;
  execute(loop.increment);
}

/// A loop that repeats a barrier's `try_wait` ends at once, since that is taken to block.
bool Evaluator::runsOnce(const Loop& loop) {
  if (machine_.kernel == nullptr || loop.increment != nullptr || loop.condition == nullptr ||
      !machine_.hasMadeBarrier)
    return false;
  const llvm::SaveAndRestore unchanged(machine_.state);
  const llvm::SaveAndRestore unrecorded(machine_.muted, machine_.muted + 1);
  const llvm::SaveAndRestore deaths(machine_.deaths);
  const llvm::SaveAndRestore returns(frame_->returns, {frame_->returns.scopeDepth});
  const llvm::SaveAndRestore gotos(frame_->gotos, {});
  const llvm::SaveAndRestore gotoCount(frame_->gotoCount);
  const Scope scope(*this);
  if (!isTrue(testLoop(loop))) return false;
  Jumps breaks{machine_.owned.size()};
  runIteration(loop, breaks);
  return isLive() && isFalse(testLoop(loop));
}

/// The number of iterations to unroll. Device loops that only count keep their closed form, which
/// is exact and shows the checks their shape.
unsigned Evaluator::unrollLimit(const Loop& loop) {
  const bool scales = scalesAVariable(loop.increment) || scalesAVariable(loop.body);
  const bool counts =
      loop.increment != nullptr && (machine_.kernel == nullptr || usesRegisterArray(loop.body));
  if (steps_->isSpent()) return 0;
  if (!scales && !counts) return runsOnce(loop) ? 1 : 0;
  const unsigned limit = std::min(scales                       ? kMaxScalingTrips
                                  : machine_.kernel != nullptr ? kMaxRegisterArray
                                                               : kMaxCountingTrips,
                                  kMaxUnrolled / unrolled_);
  if (loop.increment == nullptr && machine_.kernel == nullptr) return limit;

  // Run the loop's head alone, to see whether it ends soon.
  const llvm::SaveAndRestore unchanged(machine_.state);
  const llvm::SaveAndRestore unrecorded(machine_.muted, machine_.muted + 1);
  const llvm::SaveAndRestore deaths(machine_.deaths);
  for (unsigned trips = 0; trips <= limit && isLive(); ++trips) {
    const Scope scope(*this);
    Term condition = testLoop(loop);
    // A tree over a block of any size is unrolled too, each level under its own test.
    if (machine_.kernel != nullptr && restsOnInputs(condition) &&
        (loop.increment == nullptr || scalesAVariable(loop.increment)))
      return std::min(limit, kMaxTreeDepth);
    if (loop.increment == nullptr) return limit;
    if (!isTrue(condition)) return isFalse(condition) ? trips : 0;
    execute(loop.increment);
  }
  return 0;
}

void Evaluator::runLoop(const Loop& loop) {
  if (!isLive()) return;
  const Path* before = machine_.state.path;
  const size_t exits = exitCount();
  const unsigned limit = unrollLimit(loop);
  Jumps breaks{machine_.owned.size()};
  bool hasEnded = false;
  for (unsigned trips = 0; isLive(); ++trips) {
    const State untested = machine_.state;
    Term condition = nullptr;
    {
      const llvm::SaveAndRestore unrecorded(machine_.muted, machine_.muted + 1);
      condition = testLoop(loop);
    }
    machine_.state = untested;
    hasEnded = isFalse(condition);
    const bool isOpen =
        machine_.kernel != nullptr && limit <= kMaxTreeDepth && restsOnInputs(condition);
    if (!hasEnded && ((!isTrue(condition) && !isOpen) || trips >= limit)) break;
    condition = testLoop(loop);
    if (hasEnded) break;

    if (isOpen)
      machine_.branch(
          condition, [] { return Value(); },
          [&] {
            jump(breaks);
            return Value();
          });
    const llvm::SaveAndRestore nested(unrolled_, unrolled_ * limit);
    const Path* outside = machine_.state.path;
    const Path* within = machine_.state.path = machine_.extend(outside, condition);
    runIteration(loop, breaks);
    if (machine_.state.path == within) machine_.state.path = outside;
  }
  if (!hasEnded && isLive()) LoopSummary(*this, loop).run();
  machine_.joinAll(std::move(breaks.states));
  if (exitCount() == exits) machine_.state.path = before;
}

} // namespace cudalint
