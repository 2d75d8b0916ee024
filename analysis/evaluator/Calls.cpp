// Finding a call's target, and inlining it or handing it to a model.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/models/WarpEffects.h"
#include "analysis/source/Declarations.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {

static constexpr unsigned kMaxCallDepth = 24;
/// Enough for a helper that calls itself once to finish a job, too few for a recursive algorithm.
static constexpr unsigned kMaxRecursion = 2;

static QualType objectType(const Expr* object) {
  const QualType type = object->IgnoreParenImpCasts()->getType();
  return type->isPointerType() ? type->getPointeeType() : type;
}

/// The value of `typeid(A) == typeid(B)` or `!=`, if the compiler knows both types.
static std::optional<bool> compareTypeIds(const CallExpr* expression, const ASTContext& ast) {
  const auto* comparison = dyn_cast<CXXOperatorCallExpr>(expression);
  if (comparison == nullptr ||
      (comparison->getOperator() != OO_EqualEqual && comparison->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  llvm::SmallVector<QualType, 2> types;
  for (const Expr* argument : comparison->arguments()) {
    const auto* id = dyn_cast<CXXTypeidExpr>(argument->IgnoreParenImpCasts());
    if (id == nullptr || id->isPotentiallyEvaluated()) return std::nullopt;
    types.push_back(id->isTypeOperand() ? id->getTypeOperand(ast)
                                        : id->getExprOperand()->getType());
  }
  return ASTContext::hasSameUnqualifiedType(types[0], types[1]) ==
         (comparison->getOperator() == OO_EqualEqual);
}

void Evaluator::bindArguments(Call& call, llvm::ArrayRef<const Expr*> arguments) {
  if (call.callee != nullptr) call.name = nameOf(*call.callee);
  for (const Expr* argument : arguments) call.arguments.push_back({evaluate(argument), argument});
}

const FunctionDecl* Evaluator::functionAt(const Value& pointer) {
  const auto targets = machine_.program.targetsOf(pointer);
  if (targets.size() != 1 || targets[0].buffer == nullptr ||
      targets[0].buffer->space != Space::Code)
    return nullptr;
  return dyn_cast<FunctionDecl>(targets[0].buffer->origin.site.decl);
}

QualType Evaluator::dynamicTypeOf(const Value& object) {
  const auto targets = machine_.program.targetsOf(object);
  if (targets.size() != 1 || targets[0].buffer == nullptr || !isFalse(object.second) ||
      targets[0].buffer->size == nullptr)
    return {};
  const QualType type = QualType::getFromOpaquePtr(targets[0].buffer->elementType);
  const CXXRecordDecl* record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && record->isPolymorphic() ? type
                                                                                 : QualType();
}

Value Evaluator::forEachFunctionAt(const Value& pointer,
                                   llvm::function_ref<Value(const FunctionDecl*)> use) {
  const auto targets = machine_.program.targetsOf(pointer);
  std::function<Value(size_t)> from = [&](size_t index) {
    auto useIt = [&] {
      const Buffer* target = targets[index].buffer;
      return use(target != nullptr ? functionAt(machine_.pointerTo(*target)) : nullptr);
    };
    return index + 1 == targets.size()
               ? useIt()
               : machine_.branch(targets[index].condition, useIt, [&] { return from(index + 1); });
  };
  return targets.empty() ? use(nullptr) : from(0);
}

/// Device code that is called with no launch does not run on the host.
bool Evaluator::canCall(const FunctionDecl& callee, size_t arguments) const {
  return callee.getNumParams() <= arguments && !isKernel(callee) &&
         (machine_.kernel != nullptr || isLibrary(callee) || !isDeviceOnly(callee) ||
          callee.isConstexpr());
}

Value Evaluator::callThroughPointer(const CallExpr* expression, const Value& slot) {
  const Value pointer = evaluate(expression->getCallee());
  if (functionAt(pointer) != nullptr) machine_.recordUse(PointerUse::Calls, pointer, expression);
  Call call{.site = expression, .slot = slot};
  bindArguments(call, llvm::ArrayRef(expression->getArgs(), expression->getNumArgs()));
  if (!isLive()) return {};
  return forEachFunctionAt(pointer, [&](const FunctionDecl* callee) {
    if (callee != nullptr && isKernel(*callee) && machine_.kernel == nullptr &&
        machine_.isRecording())
      machine_.host->kernelCalls.push_back(machine_.occurrence(expression));
    call.callee = callee != nullptr && canCall(*callee, call.arguments.size()) ? callee : nullptr;
    call.name = call.callee != nullptr ? nameOf(*callee) : "";
    return perform(call);
  });
}

/// An object that the host has constructed starts with the address of the host's virtual table.
bool Evaluator::isBuiltOnHost(const Value& object) {
  return llvm::any_of(machine_.program.targetsOf(machine_.load(object, ast_.VoidPtrTy)),
                      [](const Program::Target& table) {
                        return table.buffer != nullptr && table.buffer->space == Space::Code &&
                               isa<CXXRecordDecl>(table.buffer->origin.site.decl);
                      });
}

Value Evaluator::evaluateCall(const CallExpr* expression, const Value& slot) {
  if (const auto* launched = dyn_cast<CUDAKernelCallExpr>(expression)) {
    launchBySyntax(launched);
    return {};
  }
  Call call{.site = expression, .callee = expression->getDirectCallee(), .slot = slot};
  llvm::ArrayRef<const Expr*> arguments(expression->getArgs(), expression->getNumArgs());
  const auto* member = dyn_cast<MemberExpr>(expression->getCallee()->IgnoreParenImpCasts());
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(call.callee);
  const Expr* object = nullptr;
  if (method != nullptr && member != nullptr)
    object = member->getBase();
  else if (method != nullptr && isa<CXXOperatorCallExpr>(expression) &&
           !method->isExplicitObjectMemberFunction())
    object = arguments.consume_front();
  else if (isa<CXXPseudoDestructorExpr>(expression->getCallee()->IgnoreParens()))
    return {};
  else if (call.callee == nullptr)
    return callThroughPointer(expression, slot);
  if (!canCall(*call.callee, arguments.size())) call.callee = nullptr;
  if (const std::optional<bool> isTrue = compareTypeIds(expression, machine_.astOf(expression)))
    return machine_.number(*isTrue ? 1 : 0);

  if (object != nullptr) {
    call.self = evaluate(object);
    call.selfType = objectType(object);
  }
  bindArguments(call, arguments);
  if (!isLive()) return {};
  if (object == nullptr) return perform(call);

  if (method->isTrivial() &&
      (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())) {
    copyRecorded(call.self, object, call.arguments[0].value, arguments[0]);
    return call.self;
  }
  if (method->isVirtual() && !(member != nullptr && member->hasQualifier()) &&
      !isLibrary(*method)) {
    if (machine_.kernel != nullptr && method->getDevirtualizedMethod(object, false) == nullptr &&
        isBuiltOnHost(call.self))
      machine_.recordUse(PointerUse::CallsVirtual, call.self, expression);
    const QualType type = dynamicTypeOf(call.self);
    const FunctionDecl* actual =
        type.isNull() ? nullptr : linker_.overriderIn(*type->getAsCXXRecordDecl(), *method);
    if (actual == nullptr) {
      machine_.giveUp(expression, "a virtual call on an object of unknown type");
      return modelOutOfSight(machine_, call);
    }
    call.callee = actual;
  }
  return perform(call);
}

/// A method of an object that nothing is known of, given no buffer, learns nothing from its caller.
/// Its own file has it analysed at least as well.
static bool isWorthLinking(Machine& machine, const Call& call) {
  if (call.callee == nullptr || call.callee->hasBody() || machine.kernel != nullptr ||
      call.self.kind != Value::Pointer || !call.callee->getReturnType()->isVoidType())
    return true;
  auto isKnown = [&](const Value& pointer) {
    return pointer.kind == Value::Pointer &&
           llvm::any_of(machine.program.targetsOf(pointer), [](const Program::Target& target) {
             return target.buffer != nullptr && target.buffer->space != Space::External;
           });
  };
  return isKnown(call.self) || llvm::any_of(call.arguments, [&](const Call::Argument& argument) {
           return argument.type()->isPointerType() && isKnown(argument.value);
         });
}

Value Evaluator::perform(const Call& call) {
  const FunctionDecl* callee =
      isWorthLinking(machine_, call) ? linker_.definitionOf(call.callee) : call.callee;
  Value result;
  if (callee == nullptr) {
    machine_.giveUp(call.site, "a call through a pointer that is not known");
    return modelOutOfSight(machine_, call);
  }
  if (call.name == kBrokenCode) {
    machine_.host->runsBrokenCode = true;
    machine_.giveUp(call.site, "code that does not compile", machine_.kernel != nullptr);
  }
  // GoogleTest's assertions are taken to hold, as `assert`'s are.
  if (const auto* test = dyn_cast<CXXConversionDecl>(callee);
      test != nullptr && nameOf(*test->getParent()) == "AssertionResult" &&
      outerNamespace(*test) == "testing")
    return Value::integer(machine_.isNonZero(machine_.number(1)));
  // Libraries that are not installed with the toolkit may come without the mark of a system header.
  if (isLibrary(*callee) ||
      (callee->isExternC() && !callee->hasBody() &&
       (statusTypeOf(callee->getReturnType()) || call.name.starts_with("MPI_")))) {
    result = performLibrary(call);
  } else if (canInline(callee, call.site)) {
    llvm::SmallVector<Value> arguments;
    for (const Call::Argument& argument : call.arguments) arguments.push_back(argument.value);
    result = inlineCall(callee, call.site, call.self, arguments,
                        call.isConstruction() ? Value() : call.slot);
  } else {
    result = modelOutOfSight(machine_, call);
  }
  if (callee->isNoReturn() || call.callee->isNoReturn()) machine_.die();
  return result;
}

/// `cg::invoke_one` does not say which thread it picks. The first stands for any.
bool Evaluator::invokeInOneThread(const Call& call) {
  if (machine_.kernel == nullptr || call.name != "invoke_one" || call.arguments.size() != 2 ||
      libraryClassName(call.arguments[0].type()) != "thread_block")
    return false;
  const CXXRecordDecl* closure = call.arguments[1].type()->getAsCXXRecordDecl();
  if (closure == nullptr || !closure->isLambda() ||
      !canInline(closure->getLambdaCallOperator(), call.site))
    return false;
  machine_.branch(
      terms_.equal(rankInBlock(machine_), Wide(0)),
      [&] {
        inlineCall(closure->getLambdaCallOperator(), call.site, call.arguments[1].value, {}, {});
        return Value();
      },
      [] { return Value(); });
  return true;
}

Value Evaluator::performLibrary(const Call& call) {
  if (const ApiFunction* api = findApiFunction(call.name);
      api && api->launches() && launchByCall(call, *api))
    return machine_.number(0);
  // Filling or reading one of Thrust's vectors is a copy that waits.
  if (machine_.kernel == nullptr && machine_.isRecording() &&
      outerNamespace(*call.callee) == "thrust" &&
      libraryClassName(call.selfType).ends_with("_vector") &&
      (call.isConstruction() || call.overloaded() != OO_None))
    machine_.recordOtherCall(call.site);
  if (invokeInOneThread(call) || runThread(call)) return {};
  if (const std::optional<Value> result = performOwnership(call)) return *result;
  if (const std::optional<Value> result = modelTorch(tensors_, call)) return *result;
  for (auto* model :
       {modelLibraries, modelHostApi, modelWarpLibrary, modelAsyncLibrary, modelSynchronization,
        modelDeviceLibrary, modelStandardLibrary, modelInputOutput, modelText, modelContainer,
        modelMap, modelPointerClass, modelOptional, modelSmallFloats})
    if (const std::optional<Value> result = model(machine_, call)) return *result;

  // Library types that a kernel reads or assigns whole, such as a complex number, are still memory.
  if (machine_.kernel != nullptr && !call.selfType.isNull() && !call.isConstruction() &&
      call.self.subscript != nullptr &&
      (call.overloaded() == OO_Equal || isa<CXXConversionDecl>(call.callee)))
    machine_.recordAccess(call.overloaded() == OO_Equal ? Access::Write : Access::Read, call.self,
                          machine_.sizeOf(call.selfType), call.self.subscript->site);
  Expr::EvalResult folded;
  if ((call.callee->isConstexpr() || call.callee->getBuiltinID() != 0) && call.site->isPRValue() &&
      call.site->getType()->isArithmeticType() &&
      call.site->EvaluateAsRValue(folded, machine_.astOf(call.site)) && !folded.HasSideEffects)
    return evaluateConstant(call.site);
  return modelOutOfSight(machine_, call);
}

bool Evaluator::canInline(const FunctionDecl* function, Site site) {
  if (!hasUsableBody(*function)) {
    if (machine_.kernel == nullptr && linker_.candidatesFor(*function).mayUseCuda) {
      loseTrack(machine_.stack);
      if (llvm::any_of(function->parameters(), [](const ParmVarDecl* parameter) {
            return isTensor(parameter->getType().getNonReferenceType());
          }))
        machine_.program.followed.push_back(lostCallOf(*function));
    }
    return false;
  }
  unsigned recursion = 0;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller)
    recursion += frame->function == function->getDefinition() ? 1 : 0;
  const char* reason = recursion >= kMaxRecursion ? "recursion"
                       : frame_ != nullptr && frame_->depth >= kMaxCallDepth
                           ? "calls nest too deeply"
                       : steps_->isSpent() ? "the budget of steps is spent"
                       : machine_.kernel == nullptr && calls_.isBulk(function->getDefinition())
                           ? "a call into a large body of code with no CUDA in it"
                           : nullptr;
  if (reason != nullptr) machine_.giveUp(site, reason, machine_.kernel != nullptr);
  if (reason != nullptr && machine_.kernel == nullptr && recursion == 0 &&
      calls_.reachesCuda(function->getDefinition())) {
    cutOff_.insert(function->getDefinition());
    loseTrack(machine_.stack);
  }
  return reason == nullptr;
}

void Evaluator::bindCaptures(const CXXMethodDecl* method) {
  llvm::DenseMap<const ValueDecl*, FieldDecl*> fields;
  FieldDecl* thisField = nullptr;
  method->getParent()->getCaptureFields(fields, thisField);
  const Value closure = frame_->self;
  for (const auto& [variable, field] : fields) {
    const Value address = fieldOf(closure, field);
    frame_->variables[variable] =
        field->getType()->isReferenceType() ? machine_.load(address, field->getType()) : address;
  }
  if (thisField == nullptr) return;
  const Value address = fieldOf(closure, thisField);
  frame_->self = thisField->getType()->isPointerType()
                     ? machine_.load(address, thisField->getType())
                     : address;
}

Value Evaluator::inlineCall(const FunctionDecl* function, Site site, const Value& self,
                            llvm::ArrayRef<Value> arguments, const Value& slot) {
  const Stmt* body = function->getBody(function);
  if (machine_.muted == 0 && !isSurveying_) {
    entered_.insert(function);
    if (machine_.kernel != nullptr) linker_.unitOf(function->getASTContext()).hasRunOnDevice = true;
    if (!isSettingUp_) visited_.insert(function);
  }
  const Scope scope(*this);
  Frame frame{.function = function,
              .caller = frame_,
              .depth = frame_ ? frame_->depth + 1 : 0,
              .self = self};
  const QualType returned = function->getReturnType();
  const bool returnsScalar = machine_.scalarOf(returned).kind != Value::None;
  frame.result =
      returnsScalar ? machine_.pointerTo(machine_.declare(returned, site, Fill::Unknown)) : slot;
  for (const auto& [parameter, argument] : llvm::zip(function->parameters(), arguments)) {
    const QualType type = parameter->getType();
    Value address = argument;
    if (!type->isReferenceType() && !type->isRecordType()) {
      address = machine_.pointerTo(machine_.declare(type, parameter));
      machine_.store(address, type, argument);
    }
    frame.variables[parameter] = address;
  }
  for (const Value& extra :
       arguments.drop_front(std::min<size_t>(function->getNumParams(), arguments.size())))
    machine_.handOver(extra, nullptr, true, false);

  const llvm::SaveAndRestore inFrame(frame_, &frame);
  const llvm::SaveAndRestore called(machine_.stack,
                                    site ? machine_.push(site, *function) : machine_.stack);
  if (isLambdaCallOperator(function)) bindCaptures(cast<CXXMethodDecl>(function));
  frame.returns.scopeDepth = machine_.owned.size();
  const Path* before = machine_.state.path;
  const unsigned deaths = machine_.deaths;
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function))
    initializeMembers(constructor);
  execute(body);
  if (!frame.gotos.empty()) {
    machine_.giveUp(function, "a goto into a nested statement", true);
    ++machine_.deaths;
  }
  machine_.joinAll(std::move(frame.returns.states));
  if (machine_.deaths == deaths) machine_.state.path = before;
  return returnsScalar && isLive() ? machine_.load(frame.result, returned) : slot;
}

} // namespace cudalint
