// Statements other than loops.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/models/WarpEffects.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {

/// Parts of the names of the PTX instructions by which threads can order their accesses.
static constexpr auto kOrderingInstructions = std::to_array<llvm::StringLiteral>(
    {"bar", "fence", "sync", "wait", "atom", "red.", "acquire", "release", "relaxed", "volatile"});

size_t Evaluator::exitCount() const {
  auto count = [](const Jumps* jumps) { return jumps != nullptr ? jumps->states.size() : 0; };
  return machine_.deaths + frame_->gotoCount + count(&frame_->returns) + count(frame_->breaks) +
         count(frame_->continues);
}

void Evaluator::jump(Jumps& target) {
  unwind(target.scopeDepth);
  if (isLive()) target.states.push_back(machine_.state);
  machine_.state.isLive = false;
}

void Evaluator::execute(const Stmt* statement) {
  if (const auto* label = dyn_cast_or_null<LabelStmt>(statement)) {
    if (auto arrivals = frame_->gotos.extract(label->getDecl()))
      machine_.joinAll(std::move(arrivals.mapped()));
    return execute(label->getSubStmt());
  }
  if (statement == nullptr || !isLive()) return;
  steps_->step(statement);
  if (steps_->isOverdrawn()) {
    machine_.giveUp(statement, "the budget of steps is spent", true);
    return machine_.die();
  }
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    const Scope scope(*this);
    evaluate(expression);
    return;
  }
  switch (statement->getStmtClass()) {
  case Stmt::CompoundStmtClass: return executeBlock(cast<CompoundStmt>(statement));
  case Stmt::IfStmtClass: return executeIf(cast<IfStmt>(statement));
  case Stmt::SwitchStmtClass: return executeSwitch(cast<SwitchStmt>(statement));
  case Stmt::ReturnStmtClass: return executeReturn(cast<ReturnStmt>(statement));
  case Stmt::GotoStmtClass: return executeGoto(cast<GotoStmt>(statement));
  case Stmt::BreakStmtClass: return jump(*frame_->breaks);
  case Stmt::ContinueStmtClass: return jump(*frame_->continues);
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
  case Stmt::CXXForRangeStmtClass: return executeLoop(statement);
  case Stmt::AttributedStmtClass: return execute(cast<AttributedStmt>(statement)->getSubStmt());
  // Handlers are error paths, like the code that follows a failed call.
  case Stmt::CXXTryStmtClass: return execute(cast<CXXTryStmt>(statement)->getTryBlock());
  case Stmt::GCCAsmStmtClass: return executeAssembly(cast<AsmStmt>(statement));
  case Stmt::NullStmtClass: return;
  case Stmt::DeclStmtClass:
    for (const Decl* declaration : cast<DeclStmt>(statement)->decls())
      if (const auto* variable = dyn_cast<VarDecl>(declaration); variable && isLive())
        declare(variable);
    return;
  default:
    machine_.giveUp(statement, "a statement that is not modelled", true);
    return machine_.die();
  }
}

void Evaluator::executeBlock(const CompoundStmt* block) {
  const Scope scope(*this);
  for (const Stmt* statement : block->body()) execute(statement);
}

/// The `if`s of an `else if` chain that declare nothing.
static llvm::SmallVector<const IfStmt*> armsOf(const IfStmt* arm) {
  llvm::SmallVector<const IfStmt*> arms;
  for (; arm != nullptr && arm->getInit() == nullptr && arm->getConditionVariable() == nullptr &&
         !arm->isConsteval();
       arm = dyn_cast_or_null<IfStmt>(arm->getElse()))
    arms.push_back(arm);
  return arms;
}

/// Nested, each arm would merge again what all the later ones have changed.
void Evaluator::executeChain(llvm::ArrayRef<const IfStmt*> arms) {
  const Path* before = machine_.state.path;
  const size_t exits = exitCount();
  Term isOpen = terms_.constant(1);
  auto runIf = [&](Term condition, llvm::function_ref<void()> body) {
    machine_.branch(
        condition,
        [&] {
          const Scope inner(*this);
          body();
          return Value();
        },
        [] { return Value(); });
    if (exitCount() == exits) machine_.state.path = before;
  };
  for (const IfStmt* arm : arms) {
    Term holds = terms_.constant(0);
    runIf(isOpen, [&] { holds = test(arm->getCond()); });
    runIf(terms_.both(isOpen, holds), [&] { execute(arm->getThen()); });
    isOpen = terms_.both(isOpen, terms_.negate(holds));
  }
  runIf(isOpen, [&] { execute(arms.back()->getElse()); });
}

void Evaluator::executeIf(const IfStmt* statement) {
  constexpr size_t kMaxNestedArms = 128;
  if (const auto arms = armsOf(statement); arms.size() > kMaxNestedArms) return executeChain(arms);
  const Scope scope(*this);
  execute(statement->getInit());
  execute(statement->getConditionVariableDeclStmt());
  if (statement->isConsteval())
    return execute(statement->isNegatedConsteval() ? statement->getThen() : statement->getElse());
  auto run = [&](const Stmt* side) {
    const Scope inner(*this);
    execute(side);
    return Value();
  };
  Term condition = test(statement->getCond());
  const Path* before = machine_.state.path;
  const size_t exits = exitCount();
  machine_.branch(
      condition, [&] { return run(statement->getThen()); },
      [&] { return run(statement->getElse()); });
  if (exitCount() == exits) machine_.state.path = before;
}

void Evaluator::executeSwitch(const SwitchStmt* statement) {
  const Scope scope(*this);
  execute(statement->getInit());
  execute(statement->getConditionVariableDeclStmt());
  Term value = machine_.asInteger(evaluate(statement->getCond()));
  if (!isLive()) return;

  llvm::DenseMap<const SwitchCase*, Term> conditions;
  std::vector<Term> misses;
  const SwitchCase* fallback = nullptr;
  for (const SwitchCase* label = statement->getSwitchCaseList(); label;
       label = label->getNextSwitchCase()) {
    const auto* match = dyn_cast<CaseStmt>(label);
    if (match == nullptr) {
      fallback = label;
      continue;
    }
    Term low = machine_.asInteger(evaluate(match->getLHS()));
    conditions[label] =
        match->getRHS() == nullptr
            ? terms_.equal(value, low)
            : terms_.both(terms_.lessEqual(low, value),
                          terms_.lessEqual(value, machine_.asInteger(evaluate(match->getRHS()))));
    misses.push_back(terms_.negate(conditions[label]));
  }
  conditions[fallback] = terms_.all(misses);

  const State entry = machine_.state;
  std::vector<Term> known;
  for (Term condition : conditionsOf(entry.path))
    llvm::append_range(known, conjunctsOf(condition->plain));
  auto isOtherValue = [&](Term condition) {
    Term plain = condition->plain;
    return plain->op == Op::Equal && llvm::any_of(known, [&](Term fact) {
             return fact != plain && fact->op == Op::Equal &&
                    fact->operands[0] == plain->operands[0] && constantOf(fact->operands[1]) &&
                    constantOf(plain->operands[1]);
           });
  };
  auto enter = [&](const SwitchCase* label) {
    State fallingThrough = std::exchange(machine_.state, entry);
    // The way here may have ruled a case out.
    Term condition = conditions.lookup(label);
    machine_.assume(llvm::is_contained(known, terms_.negate(condition)->plain) ||
                            isOtherValue(condition)
                        ? terms_.constant(0)
                        : condition);
    conditions.erase(label);
    machine_.state = machine_.join(std::move(machine_.state), std::move(fallingThrough));
  };
  const size_t exits = exitCount();
  Jumps breaks{machine_.owned.size()};
  {
    const llvm::SaveAndRestore target(frame_->breaks, &breaks);
    const Scope inner(*this);
    machine_.state.isLive = false;
    const auto* block = dyn_cast<CompoundStmt>(statement->getBody());
    const Stmt* only = statement->getBody();
    for (const Stmt* part : block ? llvm::ArrayRef<const Stmt*>(block->body_begin(), block->size())
                                  : llvm::ArrayRef(only)) {
      for (; isa<SwitchCase>(part); part = cast<SwitchCase>(part)->getSubStmt())
        enter(cast<SwitchCase>(part));
      execute(part);
    }
  }
  machine_.joinAll(std::move(breaks.states));
  if (fallback == nullptr) enter(nullptr);
  if (!conditions.empty()) {
    machine_.giveUp(statement, "a case label in a nested statement", true);
    ++machine_.deaths;
  }
  if (exitCount() == exits) machine_.state.path = entry.path;
}

void Evaluator::executeReturn(const ReturnStmt* statement) {
  const Expr* value = statement->getRetValue();
  const VarDecl* named = statement->getNRVOCandidate();
  if (value != nullptr && frame_->result.kind == Value::None)
    evaluate(value);
  else if (value != nullptr && (named == nullptr || !named->isNRVOVariable()))
    initialize(frame_->result, frame_->function->getReturnType(), value);
  if (frame_->depth == 0 || frame_->function->getReturnType()->isVoidType())
    machine_.recordExit(statement, frame_->depth == 0);
  jump(frame_->returns);
}

void Evaluator::executeGoto(const GotoStmt* statement) {
  const LabelStmt* label = statement->getLabel()->getStmt();
  if (label == nullptr || machine_.astOf(statement).getSourceManager().isBeforeInTranslationUnit(
                              label->getBeginLoc(), statement->getBeginLoc())) {
    machine_.giveUp(statement, "a goto that jumps back", true);
    return machine_.die();
  }
  ++frame_->gotoCount;
  frame_->gotos[statement->getLabel()].push_back(machine_.state);
  machine_.state.isLive = false;
}

void Evaluator::executeAssembly(const AsmStmt* statement) {
  const Scope scope(*this);
  const std::string text = cast<GCCAsmStmt>(statement)->getAsmString();
  llvm::SmallVector<PtxOperand> operands;
  for (unsigned i = 0; i < statement->getNumOutputs(); ++i) {
    const Expr* output = statement->getOutputExpr(i)->IgnoreParens();
    const Value address = evaluate(output);
    operands.push_back({statement->isOutputPlusConstraint(i)
                            ? machine_.load(address, output->getType(), output)
                            : Value(),
                        address, output->getType(), output});
  }
  for (unsigned i = 0; i < statement->getNumInputs(); ++i) {
    // Clang leaves a reference as it is, though a register gets its value.
    const Expr* input = statement->getInputExpr(i);
    const Value value = evaluate(input);
    const bool isLoaded = input->isGLValue() && statement->getInputConstraint(i) != "m";
    operands.push_back({isLoaded ? machine_.load(value, input->getType(), input) : value});
  }
  if (!isLive() || (machine_.kernel != nullptr && modelPtx(machine_, text, operands, statement)))
    return;

  if (llvm::any_of(kOrderingInstructions,
                   [&](llvm::StringRef part) { return llvm::StringRef(text).contains(part); }))
    machine_.recordOpaqueSync(statement);
  else if (machine_.kernel != nullptr && !text.empty())
    machine_.giveUp(statement, "a PTX instruction that is not modelled");
  if (llvm::StringRef(text).contains("exit;") || llvm::StringRef(text).contains("trap;"))
    machine_.recordExit(statement, true);
  for (const PtxOperand& operand : operands) {
    machine_.handOver(operand.value, nullptr, true, false);
    if (operand.address.kind != Value::None)
      machine_.store(operand.address, operand.type, {}, operand.site);
  }
}

} // namespace cudalint
